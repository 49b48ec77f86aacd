import random
from collections import Counter
from itertools import combinations

import pytest

from netcards.crypto.keys import DealKeys
from netcards.crypto.primitives import xor
from netcards.game.deal import Step
from netcards.hearts import Rules
from tests.support.memory_game import MemoryGame

GAME = bytes(32)
every_size = pytest.mark.parametrize("players", [3, 4, 6])


def final_order(seeds, cards, game=GAME):
    """Which card lies at each place once every seat has shuffled."""
    order = list(range(cards))
    for seat, seed in enumerate(seeds):
        order = [order[place] for place in DealKeys(seed, game, 1, seat, cards).permutation]
    return order


@every_size
def test_the_cards_dealt_are_the_permutations_composed(players):
    table = MemoryGame(rules=(rules := Rules(players=players)))
    table.run(until=lambda: table.game.deal.step is Step.PASS)
    seen = tuple(seat.question().cards for seat in table.seats)
    [sheet] = table.run(until=lambda: table.game.sheets).game.sheets
    order = [
        rules.deck[at] for at in final_order(sheet.seeds, len(rules.deck), table.game.log.game_id)
    ]
    assert sheet.dealt == seen == tuple(tuple(sorted(order[s::players])) for s in rules.seats)


@pytest.mark.parametrize(("players", "honest"), [(4, 0), (4, 3), (3, 1), (6, 5)])
def test_deals_are_uniform_when_all_other_seats_fix_their_seeds(players, honest):
    rng, deals, counts = random.Random(honest), 2600, Counter()
    cards = len(Rules(players=players).deck)
    for _ in range(deals):
        seeds = [rng.randbytes(32) if seat == honest else bytes(32) for seat in range(players)]
        counts.update(enumerate(final_order(seeds, cards)))
    expected, freedom = deals / cards, (cards - 1) ** 2
    cells = (counts[place, card] for place in range(cards) for card in range(cards))
    chi_square = sum((count - expected) ** 2 / expected for count in cells) * (cards - 1) / cards
    # This allows four standard deviations each way.
    assert abs(chi_square - freedom) < 4 * (2 * freedom) ** 0.5


@every_size
def test_one_seats_mask_reads_no_other_seats_card_in_any_deck(players):
    table = MemoryGame(rules=(rules := Rules(players=players)))
    table.run(until=lambda: table.game.deal.step is Step.PLAY)
    deal = table.game.deal
    cards = set(deal.decks[0])
    for seat in rules.seats:
        keys = table.seats[seat].secrets.keys
        # The first deck holds only the first shuffler's own mask, and other shuffles follow it.
        for number, deck in enumerate(list(deal.decks)[2:], start=2):
            readable = {at for at, point in enumerate(keys.unmask(deck)) if point in cards}
            assert cards.isdisjoint(deck)
            assert readable <= set(range(seat, len(deck), players))
            assert len(readable) == rules.hand_size or number < 2 * players


@every_size
def test_an_escrow_opens_only_with_every_other_seats_part(players):
    table = MemoryGame(rules=Rules(players=players))
    table.run(until=lambda: table.game.deal.step is Step.PASS)
    own, *others = (seat.secrets for seat in table.seats)
    parts = [other.escrow_part_for(0) for other in others]
    opened = {
        size: {xor(table.game.deal.escrows[0], *some) for some in combinations(parts, size)}
        for size in range(players)
    }
    assert [size for size in opened if own.keys.seed in opened[size]] == [players - 1]
    # What seat 1 releases for seat 0 is not a part of its own escrow.
    assert own.escrow_part_for(1) not in parts
