"""The policy network's inputs: only what the seat on turn may know, with that seat first.

"I" in the comments is that seat. `by_direction` turns values by seat into four: mine, and those of
the seats to my left, opposite and to my right. So `[1:]` after it keeps the other seats. Comparing
a number with `_ZERO_TO_THREE` gives one input for each of those values.

The weights depend on the order and scale of every column. A new input goes at the end, where
training gives it zero weights, so that the network keeps what it has learnt. The divisors only
bring each input near 1.
"""

from typing import Any, NamedTuple

import numpy as np

from netcards.bots import bits, scoring
from netcards.bots.batch import Batch, hearts_barred
from netcards.bots.bits import Array
from netcards.bots.knowledge import Knowledge, by_direction, directions
from netcards.bots.options import describe_options
from netcards.hearts.rules import SIZES

CARD_INPUTS = 8 * 52
"""The first inputs of a position are eight sets of cards, with one input for each card."""

_ZERO_TO_THREE = np.arange(4)[:, None]
_SUITS = bits.SUITS[:, None]


class Features(NamedTuple):
    position: Array
    """A row of inputs for each hand of the batch."""
    options: Array
    """A row of inputs for each option, which is one legal card in one hand."""
    hands: Array
    """The hand that each option belongs to."""
    cards: Array
    """The number of each option's card."""


def describe(batch: Batch) -> Features:
    seat = Knowledge(batch)
    hands, cards = bits.members(batch.legal())
    parts = (_suit_lengths, _trick, _score, _prospects, _clues, _values, _partner, _ending, _habits)
    numbers = bits.rows((len(batch),), *(row for part in parts for row in part(seat)))
    position = np.concatenate([_card_sets(seat), numbers.T], axis=1, dtype=np.float32)
    return Features(position, describe_options(seat, hands, cards), hands, cards)


def _card_sets(seat: Knowledge) -> Array:
    sets = [seat.held, seat.unseen, seat.batch.trick, seat.given, seat.received]
    played_by_others = by_direction(seat.played)[1:]
    return bits.spread(np.array([*sets, *played_by_others]).T).reshape(-1, CARD_INPUTS)


def _suit_lengths(seat: Knowledge) -> list[Any]:
    """Who is void in each suit, and how many of it I hold, are unseen, and each seat has played."""
    lengths = bits.count(seat.held & _SUITS)
    return [
        by_direction(seat.voids, np.bitwise_and),
        lengths / 4,
        lengths[:, None] == _ZERO_TO_THREE[:3],
        bits.count(seat.unseen & _SUITS) / 6,
        bits.count(by_direction(seat.played)[1:, None] & _SUITS) / 3,
    ]


def _trick(seat: Knowledge) -> list[Any]:
    """The stage of the hand, and the trick so far."""
    batch = seat.batch
    players = seat.rules.players
    is_following = batch.place > 0
    direction = directions(players)
    # At a table of any size: 0 if I lead, 3 if I play last, 2 if last but one, and otherwise 1.
    place = is_following * max(batch.place + 4 - players, 1)
    return [
        batch.is_passing,  # Passing.
        0 <= batch.move < players,  # The first trick.
        batch.move / 26,
        place == _ZERO_TO_THREE,
        # The suit, the seat and the rank of the card that is winning the trick.
        is_following & (bits.SUIT[batch.best] == _ZERO_TO_THREE),
        direction[seat.winner] == _ZERO_TO_THREE[1:],
        is_following * bits.RANK[batch.best] / 6,
        # The points in the trick, and whether it holds a penalty card.
        seat.points(batch.trick) / 6,
        batch.trick & scoring.penalty_cards(seat.rules) != 0,
        # Whether hearts may be led, and where the pass goes.
        np.logical_not(hearts_barred(seat.rules, bits.union(seat.played))),
        direction[batch.receiver] == _ZERO_TO_THREE,
    ]


def _score(seat: Knowledge) -> list[Any]:
    """The points taken in this hand, and the totals if this hand can end the game."""
    penalised = by_direction(seat.penalised)
    may_end = seat.batch.may_end_game()
    points_to_target = np.minimum(seat.target - by_direction(seat.totals, np.maximum), 40)
    ahead_of_others = by_direction(seat.totals - seat.totals[0], np.minimum)[1:]
    return [
        seat.points(by_direction(seat.taken)) / 8,
        penalised,
        # Who has all the penalty cards taken so far, and whether a moon is no longer possible.
        penalised & (seat.penalised_sides == 1),
        seat.penalised_sides > 1,
        seat.rules.jack_of_diamonds,
        seat.rules.moon == "new",
        may_end,
        may_end * points_to_target / 20,
        may_end * _clipped(ahead_of_others, 40) / 20,
    ]


def _prospects(seat: Knowledge) -> list[Any]:
    """The house rules, the state of the game, and how the suits lie."""
    rules = seat.rules
    batch = seat.batch
    in_play = seat.held | seat.unseen | batch.trick
    points_left = seat.points(in_play & scoring.penalty_cards(rules))
    least_room = seat.room.min(axis=0)
    may_end = seat.is_last_hand | (least_room <= points_left)
    return [
        np.array([[rules.players == size] for size in SIZES if size != 4]),
        not rules.queen_breaks_hearts,
        rules.first_trick_points and batch.move < rules.players,
        rules.zero_tricks_bonus & by_direction(seat.taken == 0),
        seat.may_take_sun.any(axis=0),
        # What I gain if each seat takes many points, takes none, or shoots the moon.
        by_direction(seat.interest.swapaxes(0, 1), np.add),
        # How near each seat is to the target, and whether the points left could take it there.
        by_direction(1 - np.minimum(np.maximum(seat.room, 0), 30) / 30, np.maximum),
        by_direction(seat.room <= points_left),
        # Whether the game ends with this hand as things stand, and how I stand if it may end.
        seat.is_last_hand | (least_room <= 0),
        may_end * np.sign(seat.ahead_by),
        may_end * _clipped(seat.ahead_by, 15) / 8,
        points_left / 13,
        seat.suits.summary,
        seat.suits.losers / 4,
        # My hopes of a moon, which fall with each card of mine that can be beaten.
        seat.may_shoot[0] / (1 + seat.suits.losers),
    ]


def _clues(seat: Knowledge) -> list[Any]:
    """What the cards led and passed suggest, and where the queen and the jack may be."""
    locations = _card_locations(seat)
    queen_is_unplayed = (seat.held | seat.unseen) & bits.QUEEN != 0
    low_spades = bits.count(seat.held & bits.BELOW_QUEEN)
    has_discarded = by_direction(seat.voids.any(axis=1), np.bitwise_and)[1:]
    return [
        # The suits that each other seat has led, and the suits of the cards received and passed.
        by_direction(seat.led)[1:, None] & _SUITS != 0,
        bits.count(np.array([seat.received, seat.passed])[:, None] & _SUITS) / np.float32(2),
        # Where the queen of spades and the jack of diamonds are.
        locations & bits.QUEEN != 0,
        seat.rules.jack_of_diamonds & (locations & bits.JACK != 0),
        # The spades above the queen that I hold and that are unseen, and how few I hold below it.
        queen_is_unplayed * bits.count(locations[:2] & bits.ABOVE_QUEEN),
        queen_is_unplayed & (low_spades <= _ZERO_TO_THREE),
        # The seats that have discarded, and so could have thrown the queen if they had held it.
        (seat.unseen & bits.QUEEN != 0) & has_discarded,
    ]


def _values(seat: Knowledge) -> list[Any]:
    """How the scoring differs from the standard one, and where its points lie."""
    rules = seat.rules
    locations = _card_locations(seat)
    other_honours = scoring.honours(rules) & ~bits.QUEEN
    return [
        scoring.surplus(rules, np.array([[bits.HEARTS], [bits.QUEEN]])) / 5,
        seat.points(other_honours) / 6,
        # Zero if a hand has 26 points, and nearer to 1 the more it has.
        1 - 1 / scoring.unit(rules),
        seat.points(locations & other_honours) / 4,
        scoring.surplus(rules, locations & bits.HEARTS) / 3,
        not rules.must_break_hearts,
    ]


def _partner(seat: Knowledge) -> list[Any]:
    """What my partner has done and can do. All of these are zero in a game without partners."""
    batch = seat.batch
    partner = seat.partner
    inputs = [
        1,  # The game has partners.
        seat.winner == partner,
        not batch.is_passing and batch.place < partner,  # My partner is still to play.
        batch.receiver == partner,
        seat.voids[partner],
        seat.led[partner] & _SUITS != 0,
        seat.may_shoot[0] & seat.penalised[0],
        seat.penalised_sides > 1,
    ]
    return [seat.rules.partners * row for row in inputs]


def _ending(seat: Knowledge) -> list[Any]:
    """How near the game's last hand is, and whether I may still take every trick (the sun)."""
    return [
        seat.is_last_hand,
        1 / (1 + seat.batch.hands_left) * (seat.batch.hands_left < 8),
        seat.is_last_hand * _clipped(seat.ahead_by, 3) / 3,
        seat.may_take_sun[0] * (seat.taken[0] != 0),
        seat.may_take_sun[0] / (1 + seat.suits.losers),
    ]


def _habits(seat: Knowledge) -> list[Any]:
    """How cautiously the others have played, which hints at their cards and at how they go on."""
    # A surprise is a card that a seat has played, and that a cautious player would have played
    # earlier. It shows that the seat does not always play its safest card.
    surprises = by_direction(bits.count(seat.played & seat.skipped), np.maximum)[1:]
    skipped = by_direction(seat.skipped, np.bitwise_and)[1:]
    tricks = max(seat.batch.move, 0) // seat.rules.players
    led_by_others = bits.union(seat.led[1:])
    return [
        np.minimum(surprises, 4) / 2,
        (surprises == 0) * tricks / 6,
        np.minimum(surprises.sum(axis=0), 8) / 3,
        # The unseen cards that each seat cannot hold if it is cautious: by suit, and the queen.
        bits.count(skipped[:, None] & seat.unseen & _SUITS) / 3,
        skipped & seat.unseen & bits.QUEEN != 0,
        # Whether the others lead high or low cards, and how many high cards I was passed.
        bits.count(led_by_others & bits.HIGH) / 2,
        bits.count(led_by_others & ~bits.HIGH) / 2,
        bits.count(seat.received & bits.HIGH) / 2,
    ]


def _card_locations(seat: Knowledge) -> Array:
    """Four sets of cards: mine, the unseen, those I passed that are unplayed, and the trick."""
    return np.array([seat.held, seat.unseen, seat.given, seat.batch.trick])


def _clipped(values: Array, limit: int) -> Array:
    return np.maximum(np.minimum(values, limit), -limit)
