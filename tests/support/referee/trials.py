"""Random tables and hands, and the comparison of one hand with a referee's."""

import random
from collections import Counter
from dataclasses import replace

from netcards.cards import Card, Suit
from netcards.hearts import Hand, Rules
from netcards.hearts.card_values import SCORINGS
from netcards.hearts.rules import PARTNER_SIZES, PASS_SIZE, add_scores

_SWITCHES = (
    "jack_of_diamonds",
    "queen_breaks_hearts",
    "must_break_hearts",
    "first_trick_points",
    "zero_tricks_bonus",
    "sun",
)


def random_rules(rng: random.Random, players: int) -> Rules:
    return Rules(
        players=players,
        target=rng.choice([25, 60, 100, 500]),
        passing=rng.choice(["alternate", "no-hold", "none", "right"]),
        moon=rng.choice(["old", "new", "auto"]),
        hands=rng.choice([0, 0, 0, 0, 1, 3, 100]),
        scoring=rng.choice(list(SCORINGS)),
        partners=players in PARTNER_SIZES and rng.random() < 0.5,
        **{switch: rng.random() < 0.5 for switch in _SWITCHES},
    )


def random_number(rng: random.Random, rules: Rules) -> int:
    """An early hand, or sometimes the last that the rules allow."""
    return rules.last_hand if rng.random() < 0.1 else rng.randint(1, min(rules.last_hand, 12))


def random_totals(rng: random.Random, rules: Rules) -> list[int]:
    """Totals near enough to the target that many hands end the game."""
    by_side = [rules.target - rng.randint(1, 2 * rules.values.total + 8) for _ in rules.sides]
    return by_side * len(rules.sides[0])


def random_deal(rng: random.Random, rules: Rules, *, lopsided: bool = False) -> list[list[Card]]:
    """A lopsided deal has long suits, voids, or a hand of little but high or penalty cards."""
    biases = (
        lambda card: card.suit,
        lambda card: card.rank / 4,
        lambda card: 3 * (card in rules.values.penalty_cards),
        lambda card: 3 * (card.suit is Suit.CLUBS),
    )
    bias = rng.choice(biases)
    noise = rng.choice([0.01, 1, 2]) if lopsided else 1e9
    deck = sorted(rules.deck, key=lambda card: bias(card) + rng.gauss(0, noise))
    hands = [deck[seat * rules.hand_size :][: rules.hand_size] for seat in rules.seats]
    return rng.sample(hands, rules.players)


def compare(referee: type, players: int, seed: int, seen: Counter) -> None:
    """Play a random hand under random rules, and raise where the referee disagrees."""
    rng = random.Random(seed)
    rules = replace(random_rules(rng, players), **getattr(referee, "FIXED_RULES", {}))
    number = random_number(rng, rules)
    deal = random_deal(rng, rules, lopsided=seed % 2 == 0)
    totals = random_totals(rng, rules)
    is_agreed_last = rng.random() < 0.1
    ours = Hand(rules, deal, number, totals, is_agreed_last=is_agreed_last)
    theirs = referee(rules, deal, number, totals, is_agreed_last=is_agreed_last)

    def expect(what: str, mine: object, other: object) -> None:
        if mine != other:
            raise AssertionError(f"seed {seed}, {rules}: {what} {mine}; the referee has {other}")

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
    expect("the scores are", list(ours.scores()), theirs.scores())
    winners = rules.winners(add_scores(totals, ours.scores()), is_last=ours.view(0).is_last)
    if hasattr(theirs, "winners"):
        expect("the winners are", list(winners), theirs.winners())
    seen["ended games"] += bool(winners)
    _count_moons(ours, seen)


def _count_moons(hand: Hand, seen: Counter) -> None:
    rules = hand.rules
    taken = hand.view(0).board.taken()
    shooters = rules.shooters(taken)
    if shooters:
        seen["moons"] += 1
        seen[f"{rules.scoring} moons"] += 1
        seen["moons by a pair"] += rules.partners
        seen["suns"] += rules.sun and len(rules.pooled(taken)[shooters[0]]) == len(rules.deck)
        seen["automatic new moons"] += rules.moon == "auto" and hand.scores()[shooters[0]] < -15
