"""Seeded positions for the coach, from hands that bots play under every kind of rules."""

import random
from dataclasses import replace

from netcards.bots import make_bot
from netcards.bots.coach import Topic, reasons
from netcards.bots.coach.position import Position
from netcards.bots.coach.reasons.faults import faults
from netcards.hearts import Hand
from netcards.hearts.rules import PRESETS, SIZES
from tests.support.coach.claims import is_true
from tests.support.referee.trials import random_deal

_PRESETS = ["dame-de-pique", "dame-de-pique", "classic", "omnibus", "black-maria", "spot"]


def random_table(rng):
    """Rules, a hand's number, and the totals before it. Half the tables seat four."""
    players = rng.choice([*SIZES, 4, 4])
    rules = replace(
        PRESETS[rng.choice(_PRESETS)],
        players=players,
        partners=players % 2 == 0 and rng.random() < 0.3,
        hands=rng.choice([0, 0, 0, 4]),
        moon=rng.choice(["old", "old", "new", "auto"]),
        sun=rng.random() < 0.2,
    )
    number = rng.randint(1, 4)
    highest = 0 if number == 1 else rng.randrange(rules.target)
    totals = {side: rng.randint(highest // 2, highest) for side in rules.sides}
    return rules, number, [totals[rules.side_of(seat)] for seat in rules.seats]


def turns(seed, levels=("easy", "normal", "normal")):
    """The hand and the seat, before each pass and card of one seeded hand."""
    rng = random.Random(seed)
    rules, number, totals = random_table(rng)
    hand = Hand(rules, random_deal(rng, rules), number, totals)
    bots = [make_bot(rng.choice(levels), seed) for _seat in rules.seats]
    if rules.direction(number):
        # Everyone chooses before any card leaves a hand, so that `Facts` sees the whole deal.
        for seat in rules.seats:
            yield hand, seat
        for seat in rules.seats:
            hand.pass_cards(seat, bots[seat].choose_pass(hand.view(seat)))
    while not hand.over:
        yield hand, hand.turn
        hand.play(bots[hand.turn].choose_play(hand.view(hand.turn)))


def every_idea(hand, seat, rng):
    """Each idea that the coach could give here, whatever the playouts say, and its move."""
    view = hand.view(seat)
    if view.board:
        moves = [(card,) for card in view.legal_moves()]
    else:
        moves = [tuple(sorted(rng.sample(view.cards, 3))) for _ in range(10)]
    no_choice = reasons.why_no_choice(view)
    if no_choice:
        yield no_choice, moves[0]
        return
    position = Position(view)
    for move in moves:
        plans = reasons.plans_behind(position, move, list(Topic))
        for idea in {
            *plans,
            *reasons.everyday_reasons(position, move),
            *reasons.ideas_behind(view, move),
        }:
            yield idea, move
        better = rng.choice(moves)
        if better != move:
            for idea in faults(position, move, better, list(Topic)):
                yield idea, move


def false_ideas(seed, seen):
    """The false ones among all the ideas of a hand. `seen` counts every idea by its theme."""
    rng = random.Random(seed)
    for hand, seat in turns(seed, levels=["easy"]):
        for idea, move in every_idea(hand, seat, rng):
            seen[idea.theme] += 1
            if not is_true(idea, hand, seat, move):
                yield idea, move, hand.view(seat)
