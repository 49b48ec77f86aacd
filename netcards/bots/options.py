"""The network's inputs for each legal card. `hands` says which hand each of `cards` is in."""

from typing import Any

import numpy as np

from netcards.bots import bits, scoring
from netcards.bots.bits import Array
from netcards.bots.knowledge import Knowledge, by_side
from netcards.hearts.rules import QUEEN_POINTS

_FOUR = np.arange(4)[:, None]


def describe_options(seat: Knowledge, hands: Array, cards: Array) -> Array:
    """A row for each card."""
    parts = (_standing, _consequences, _suit_after, _suit_history)
    return bits.rows(cards.shape, *(row for part in parts for row in part(seat, hands, cards))).T


def _standing(seat: Knowledge, hands: Array, cards: Array) -> list[Any]:
    """How each card stands among those left in its suit, which matters more than its rank."""
    batch, jack = seat.batch, seat.rules.jack_of_diamonds
    held, unseen, given = seat.held[hands], seat.unseen[hands], seat.given[hands]
    card, above, below = bits.CARD[cards], bits.ABOVE[cards], bits.BELOW[cards]
    near = bits.count(np.array([unseen & above, unseen & below, held & above, held & below]))
    best, following = batch.best[hands], batch.place > 0
    beats = following & (card & bits.ABOVE[best] != 0)
    ducks = following & (card & bits.BELOW[best] != 0)
    voids_to_play = seat.voids[1 : seat.rules.players - batch.place].sum(axis=0)
    suit, queens_suit = bits.SUIT[cards], bits.SUIT_OF[cards] & bits.QUEEN
    return [
        near / 4,
        near == 0,
        near[:2] == 1,
        suit == _FOUR,
        bits.RANK[cards] / 6,
        beats,
        ducks,
        following & ~beats & ~ducks,
        ducks & (held & above & bits.BELOW[best] == 0),
        beats * scoring.points(seat.rules, batch.trick[hands] | card) / 6,
        voids_to_play[suit, hands],
        bits.count(given & above) / 2,
        bits.count(given & below) / 2,
        unseen & queens_suit != 0,
        held & queens_suit != 0,
        (card & bits.ABOVE_QUEEN != 0) & (unseen & bits.QUEEN != 0),
        jack and unseen & below & bits.JACK != 0,
        jack and card == bits.JACK,
    ]


def _consequences(seat: Knowledge, hands: Array, cards: Array) -> list[Any]:
    """What each card may do to the trick, to a moon and to the game."""
    batch, rules, card = seat.batch, seat.rules, bits.CARD[cards]
    playing, best = batch.move >= 0, batch.best[hands]
    ahead = playing & ((batch.place == 0) | (card & bits.ABOVE[best] != 0))
    behind = playing & ~ahead
    odds = seat.suits.trick_odds(hands, np.where(behind, best, cards))
    takes = ahead * odds.stands
    # Where to look up, in an array by seat, the seat that is winning after this card.
    taker = behind * seat.winner[hands] * len(batch) + hands
    in_trick = batch.trick[hands] | card
    worth = playing * scoring.points(rules, in_trick)
    own_worth = scoring.points(rules, card) / 6
    exposure = (worth + odds.discards + QUEEN_POINTS * odds.queen) / 6
    costly = in_trick & bits.PENALTY != 0
    threat = ((seat.takers == 1) & ~seat.penalised[0])[hands]
    feeds = threat & seat.may_shoot.take(taker)
    ends = playing & (seat.running.take(taker) + worth >= rules.target)
    leads = seat.lead[hands] > ahead * worth
    suit = bits.SUIT[cards] * len(batch) + hands
    no_exit = seat.suits.no_other_exit.take(suit)
    interest = seat.interest[0].take(taker)
    return [
        takes,
        ahead * odds.unbeatable,
        behind * odds.stands,
        takes * odds.discards,
        takes * odds.queen * 2,
        takes * exposure,
        takes * no_exit,
        no_exit,
        behind * own_worth,
        seat.suits.summary.reshape(len(seat.suits.summary), -1).take(suit, axis=1),
        feeds & costly,
        (threat & ~feeds & costly) * odds.stands,
        seat.may_shoot[0][hands] * takes / (1 + seat.suits.losers[hands]),
        seat.may_shoot[0][hands] & behind & costly,
        interest * odds.stands * exposure,
        interest * behind * own_worth,
        (ends & leads) * odds.stands,
        (ends & ~leads) * odds.stands,
        rules.zero_tricks_bonus and (seat.taken[0][hands] == 0) * takes,
        rules.zero_tricks_bonus and behind & (seat.taken.take(taker) == 0),
    ]


def _suit_after(seat: Knowledge, hands: Array, cards: Array) -> list[Any]:
    """What is left of each card's suit once it has gone."""
    suit, others = bits.SUIT_OF[cards], seat.rules.players - 1
    theirs, kept = seat.unseen[hands] & suit, seat.held[hands] & suit & ~bits.CARD[cards]
    lowest = bits.lowest_few(kept, 3)
    under = bits.count(theirs & (lowest - (lowest != 0))).astype(np.float32)
    higher = kept & bits.ABOVE[cards]
    return [
        bits.count(kept) <= _FOUR[:3],
        bits.count(theirs) < others * _FOUR[1:3],
        bits.count(theirs) <= _FOUR[:3],
        under / 4,
        (under[0] == 0) & (kept != 0),
        # Each round of the suit draws out one low card from every other seat.
        np.maximum(under - others * _FOUR[:3].astype(np.float32), 0).max(axis=0) / 3,
        bits.count(theirs & bits.BELOW[cards]) < others,
        bits.count(theirs & bits.ABOVE[cards] & ((higher & -higher) - 1)) / np.float32(3),
        kept > theirs,
    ]


def _suit_history(seat: Knowledge, hands: Array, cards: Array) -> list[Any]:
    """How the other sides have treated each card's suit."""
    suit = bits.SUIT_OF[cards]
    played = by_side(seat.played)[1:].take(hands, axis=1) & suit
    voids = by_side(seat.voids, np.bitwise_and)[1:].reshape(3, -1)
    return [
        voids.take(bits.SUIT[cards] * len(seat.batch) + hands, axis=1),
        bits.count(played) / np.float32(2),
        played > bits.CARD[cards],
        by_side(seat.led)[1:].take(hands, axis=1) & suit != 0,
        seat.received[hands] & bits.CARD[cards] != 0,
        bits.count(seat.received[hands] & suit) / np.float32(2),
        bits.count(seat.passed[hands] & suit) / np.float32(2),
    ]
