"""Random tables and hands, and the comparison of one hand with a referee's."""

import random
from collections import Counter
from dataclasses import replace

from netcards.cards import Card, Suit
from netcards.hearts import Hand, Rules
from netcards.hearts.rules import PASS_SIZE, PENALTY_CARDS, shooter

_SWITCHES = (
    "jack_of_diamonds",
    "queen_breaks_hearts",
    "must_break_hearts",
    "first_trick_points",
    "zero_tricks_bonus",
    "sun",
)
_BIASES = (
    lambda card: card.suit,
    lambda card: card.rank / 4,
    lambda card: 3 * (card in PENALTY_CARDS),
    lambda card: 3 * (card.suit is Suit.CLUBS),
)


def random_rules(rng: random.Random, players: int) -> Rules:
    return Rules(
        players=players,
        target=rng.choice([25, 60, 100, 500]),
        passing=rng.choice(["alternate", "no-hold", "none"]),
        moon=rng.choice(["old", "new", "auto"]),
        **{switch: rng.random() < 0.5 for switch in _SWITCHES},
    )


def random_totals(rng: random.Random, rules: Rules) -> list[int]:
    """Totals near enough to the target that many hands end the game."""
    return [rules.target - rng.randint(1, 60) for _ in rules.seats]


def random_deal(rng: random.Random, rules: Rules, lopsided: bool = False) -> list[list[Card]]:
    """A lopsided deal has long suits, voids, or a hand of little but high or penalty cards."""
    bias, noise = rng.choice(_BIASES), rng.choice([0.01, 1, 2]) if lopsided else 1e9
    deck = sorted(rules.deck, key=lambda card: bias(card) + rng.gauss(0, noise))
    hands = [deck[seat * rules.hand_size :][: rules.hand_size] for seat in rules.seats]
    return rng.sample(hands, rules.players)


def compare(referee: type, players: int, seed: int, seen: Counter, **fixed) -> None:
    """Play a random hand under random rules, and raise where the referee disagrees."""
    rng = random.Random(seed)
    rules, number = replace(random_rules(rng, players), **fixed), rng.randint(1, 12)
    deal, totals = random_deal(rng, rules, lopsided=seed % 2 == 0), random_totals(rng, rules)
    ours, theirs = Hand(rules, deal, number, totals), referee(rules, deal, number, totals)

    def expect(what: str, mine: object, other: object) -> None:
        if mine != other:
            raise AssertionError(
                f"seed {seed}, {rules}: {what} {mine}, but the referee has {other}"
            )

    for seat in rules.seats if rules.direction(number) else ():
        cards = rng.sample(deal[seat], PASS_SIZE)
        ours.pass_cards(seat, cards)
        theirs.move(cards)
    while not ours.over:
        legal = ours.legal_moves()
        expect("the turn is", ours.turn, theirs.turn())
        expect("the legal cards are", set(legal), theirs.legal())
        card = rng.choice(legal)
        ours.play(card)
        theirs.move([card])
        seen["legal sets"] += 1
    expect("the scores are", list(ours.scores()), theirs.scores())
    taken = ours.view(0).board.taken()
    seen["moons"] += shooter(taken) is not None
    seen["suns"] += rules.sun and sum(map(bool, taken)) == 1
    seen["turned moons"] += ours.scores() != rules.scores(taken)
