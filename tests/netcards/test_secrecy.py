import random
from collections import Counter

import pytest

from netcards.cards import DECK
from netcards.crypto import masks
from netcards.crypto.keys import DealKeys
from netcards.engine.deal import Step
from scripts.memory_game import MemoryGame

GAME = bytes(32)


def final_order(seeds):
    """Which card lies at each place once all four have shuffled."""
    order = list(range(52))
    for seat, seed in enumerate(seeds):
        order = [order[place] for place in DealKeys(seed, GAME, 1, seat).permutation]
    return order


def test_the_cards_dealt_are_the_four_permutations_composed():
    table = MemoryGame()
    table.run(until=lambda: table.game.sheets)
    order, sheet = list(DECK), table.game.sheets[0]
    for seat, seed in enumerate(sheet.seeds):
        order = [order[at] for at in DealKeys(seed, table.game.log.game, 1, seat).permutation]
    assert sheet.dealt == tuple(tuple(sorted(order[seat::4])) for seat in range(4))


@pytest.mark.parametrize("honest", [0, 3])
def test_deals_are_uniform_when_three_seats_fix_their_seeds(honest):
    rng, deals, counts = random.Random(honest), 2600, Counter()
    for _ in range(deals):
        seeds = [rng.randbytes(32) if seat == honest else bytes(32) for seat in range(4)]
        counts.update(enumerate(final_order(seeds)))
    expected = deals / 52
    cells = (counts[place, card] for place in range(52) for card in range(52))
    chi_square = sum((count - expected) ** 2 / expected for count in cells) * 51 / 52
    # 51 x 51 degrees of freedom, so a deviation is 72. This allows four of them each way.
    assert abs(chi_square - 2601) < 4 * 72


def test_one_seats_mask_reads_no_other_seats_card_in_any_deck():
    table = MemoryGame()
    table.run(until=lambda: table.game.deal.step is Step.PLAY)
    deal, cards = table.game.deal, set(masks.open_deck())
    for seat in range(4):
        keys = DealKeys(table.identities[seat].seed(deal.game, 1), deal.game, 1, seat)
        # The first deck holds only the first shuffler's own mask, and three shuffles follow it.
        for number, deck in enumerate(deal.decks[2:], start=2):
            readable = {at for at, point in enumerate(keys.unmask(deck)) if point in cards}
            assert cards.isdisjoint(deck)
            assert readable <= set(range(seat, 52, 4))
            assert len(readable) == 13 or number < 8
