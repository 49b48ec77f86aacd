"""The network's inputs for each legal card. As in `features`, a new input goes at the end."""

from typing import Any

import numpy as np

from netcards.bots import bits, scoring
from netcards.bots.bits import Array
from netcards.bots.knowledge import Knowledge, by_direction

_ZERO_TO_THREE = np.arange(4)[:, None]


def describe_options(seat: Knowledge, hands: Array, cards: Array) -> Array:
    """A row for each of `cards`. `hands` says which hand each is in."""
    options = _Options(seat, hands, cards)
    inputs = [
        *options.standing(),
        *options.consequences(),
        *options.suit_after(),
        *options.suit_history(),
        *options.values(),
        *options.partner(),
        *options.habits(),
    ]
    return bits.rows(cards.shape, *inputs).T


class _Options:
    """Every array has a value for each card. Points are standard points."""

    def __init__(self, seat: Knowledge, hands: Array, cards: Array) -> None:
        batch = seat.batch
        self._seat = seat
        self._hands = hands
        self._numbers = cards
        self._card = bits.CARD[cards]
        self._suit = bits.SUIT_OF[cards]
        self._above = bits.ABOVE[cards]
        self._below = bits.BELOW[cards]
        self._held = seat.held[hands]
        self._unseen = seat.unseen[hands]
        self._best = batch.best[hands]
        self._trick = batch.trick[hands] | self._card
        self._worth = seat.points(self._card)
        self._suit_index = bits.SUIT[cards] * len(batch) + hands
        """Where the card's suit is, in a flattened array by suit and hand."""

        is_playing = batch.move >= 0
        self._beats = (batch.place > 0) & (self._card & bits.ABOVE[self._best] != 0)
        self._is_ahead = is_playing & ((batch.place == 0) | self._beats)
        self._is_behind = is_playing & ~self._is_ahead
        self._trick_worth = is_playing * seat.points(self._trick)
        self._winner = self._is_behind * seat.winner[hands]
        """The seat that is winning the trick once the card is played."""
        self._odds = seat.suits.trick_odds(hands, np.where(self._is_behind, self._best, cards))
        self._takes = self._is_ahead * self._odds.stands
        """The chance that the card takes the trick."""
        self._exposure = (
            self._trick_worth
            + seat.points(bits.HEARTS) / bits.RANKS * self._odds.discards
            + seat.points(bits.QUEEN) * self._odds.queen
        )
        """What the trick can be expected to hold once the others have discarded."""

    def standing(self) -> list[Any]:
        """How each card stands among those left in its suit, which matters more than its rank."""
        seat = self._seat
        unseen = self._unseen
        held = self._held
        above = self._above
        below = self._below
        given = seat.given[self._hands]
        near = bits.count(np.array([unseen & above, unseen & below, held & above, held & below]))
        is_following = seat.batch.place > 0
        ducks = is_following & (self._card & bits.BELOW[self._best] != 0)
        voids_to_play = seat.voids[1 : seat.rules.players - seat.batch.place].sum(axis=0)
        has_jack = seat.rules.jack_of_diamonds
        return [
            near / 4,
            near == 0,
            near[:2] == 1,
            bits.SUIT[self._numbers] == _ZERO_TO_THREE,
            bits.RANK[self._numbers] / 6,
            self._beats,
            ducks,
            is_following & ~self._beats & ~ducks,
            ducks & (held & above & bits.BELOW[self._best] == 0),
            self._beats * self._trick_worth / 6,
            voids_to_play.take(self._suit_index),
            bits.count(given & above) / 2,
            bits.count(given & below) / 2,
            unseen & self._suit & bits.QUEEN != 0,
            held & self._suit & bits.QUEEN != 0,
            (self._card & bits.ABOVE_QUEEN != 0) & (unseen & bits.QUEEN != 0),
            has_jack and unseen & below & bits.JACK != 0,
            has_jack and self._card == bits.JACK,
        ]

    def consequences(self) -> list[Any]:
        """What each card may do to the trick, to a moon and to the game."""
        seat = self._seat
        hands = self._hands
        odds = self._odds
        takes = self._takes
        is_behind = self._is_behind
        has_bonus = seat.rules.zero_tricks_bonus
        is_costly = self._trick & scoring.penalty_cards(seat.rules) != 0
        moon_threatens = ((seat.penalised_sides == 1) & ~seat.penalised[0])[hands]
        feeds_moon = moon_threatens & self._of_winner(seat.may_shoot)
        reaches_target = self._of_winner(seat.room) <= self._trick_worth
        ends_game = (seat.batch.move >= 0) & (reaches_target | seat.is_last[hands])
        is_ours = self._is_ahead | (seat.rules.partners & (self._winner == seat.partner))
        keeps_lead = seat.lead[hands] > is_ours * self._trick_worth
        no_exit = seat.suits.no_other_exit.take(self._suit_index)
        interest = self._of_winner(seat.interest[0])
        summary = seat.suits.summary
        return [
            takes,
            self._is_ahead * odds.unbeatable,
            is_behind * odds.stands,
            takes * odds.discards,
            takes * odds.queen * 2,
            takes * self._exposure / 6,
            takes * no_exit,
            no_exit,
            is_behind * self._worth / 6,
            summary.reshape(len(summary), -1).take(self._suit_index, axis=1),
            feeds_moon & is_costly,
            (moon_threatens & ~feeds_moon & is_costly) * odds.stands,
            seat.may_shoot[0][hands] * takes / (1 + seat.suits.losers[hands]),
            seat.may_shoot[0][hands] & is_behind & is_costly,
            interest * odds.stands * self._exposure / 6,
            interest * is_behind * self._worth / 6,
            (ends_game & keeps_lead) * odds.stands,
            (ends_game & ~keeps_lead) * odds.stands,
            has_bonus and (seat.taken[0][hands] == 0) * takes,
            has_bonus and is_behind & (self._of_winner(seat.taken) == 0),
        ]

    def suit_after(self) -> list[Any]:
        """What is left of each card's suit once it has gone."""
        others = self._seat.rules.players - 1
        theirs = self._unseen & self._suit
        kept = self._held & self._suit & ~self._card
        lowest = bits.lowest_few(kept, 3)
        under = bits.count(theirs & (lowest - (lowest != 0))).astype(np.float32)
        higher = kept & self._above
        below_my_next = (higher & -higher) - 1
        return [
            bits.count(kept) <= _ZERO_TO_THREE[:3],
            bits.count(theirs) < others * _ZERO_TO_THREE[1:3],
            bits.count(theirs) <= _ZERO_TO_THREE[:3],
            under / 4,
            (under[0] == 0) & (kept != 0),
            # Each round of the suit draws out one low card from every other seat.
            np.maximum(under - others * _ZERO_TO_THREE[:3].astype(np.float32), 0).max(axis=0) / 3,
            bits.count(theirs & self._below) < others,
            bits.count(theirs & self._above & below_my_next) / np.float32(3),
            kept > theirs,
        ]

    def suit_history(self) -> list[Any]:
        """How the other seats have treated each card's suit."""
        seat = self._seat
        hands = self._hands
        played = by_direction(seat.played)[1:].take(hands, axis=1) & self._suit
        voids = by_direction(seat.voids, np.bitwise_and)[1:].reshape(3, -1)
        return [
            voids.take(self._suit_index, axis=1),
            bits.count(played) / np.float32(2),
            played > self._card,
            by_direction(seat.led)[1:].take(hands, axis=1) & self._suit != 0,
            seat.received[hands] & self._card != 0,
            bits.count(seat.received[hands] & self._suit) / np.float32(2),
            bits.count(seat.passed[hands] & self._suit) / np.float32(2),
        ]

    def values(self) -> list[Any]:
        """How much more each card, and those around it, count than in the standard game."""
        rules = self._seat.rules
        kept = self._held & self._suit & ~self._card
        sets = np.array([self._card, self._unseen & self._below, self._unseen & self._above, kept])
        card, below, above, in_kept = scoring.surplus(rules, sets)
        other_honours = self._unseen & scoring.honours(rules) & ~bits.QUEEN & ~self._suit
        may_be_joined = self._seat.batch.place < rules.players - 1
        return [
            card / 2,
            self._is_ahead * card / 2,
            self._is_behind * card / 2,
            below / 3,
            above / 3,
            in_kept / 3,
            may_be_joined * self._takes * below / 2,
            self._takes * self._odds.discards * self._seat.points(other_honours) / 4,
            self._seat.may_take_sun[0][self._hands] * self._takes,
        ]

    def partner(self) -> list[Any]:
        seat = self._seat
        if not seat.rules.partners:
            return [0] * 10
        partner_wins = seat.winner[self._hands] == seat.partner
        leaves_to_partner = partner_wins & self._is_behind
        is_to_play = seat.batch.move >= 0 and seat.batch.place < seat.partner
        has_no_moon = ~seat.may_shoot[0][self._hands]
        return [
            leaves_to_partner * self._odds.stands,
            leaves_to_partner * self._odds.stands * self._exposure / 3,
            leaves_to_partner * self._worth / 2,
            leaves_to_partner * has_no_moon * self._worth / 2,
            partner_wins & self._is_ahead,
            (partner_wins & self._is_ahead) * self._trick_worth / 3,
            is_to_play & seat.voids[seat.partner].take(self._suit_index),
            is_to_play * self._is_behind * self._worth / 3,
            (seat.batch.move < 0 and seat.batch.receiver == seat.partner) * self._worth / 3,
            seat.may_shoot[0][self._hands] * self._takes,
        ]

    def habits(self) -> list[Any]:
        """Which of the others seem to hold lower or higher cards, if they play cautiously."""
        skipped = by_direction(self._seat.skipped, np.bitwise_and)[1:].take(self._hands, axis=1)
        likely = self._unseen & ~skipped
        lower = bits.count(likely & self._below)
        higher = bits.count(likely & self._above)
        return [
            (lower == 0) & (self._unseen & self._below != 0),
            (higher == 0) & (self._unseen & self._above != 0),
            bits.count(self._unseen & skipped & self._suit) / np.float32(3),
        ]

    def _of_winner(self, by_seat: Array) -> Array:
        values: Array = by_seat[self._winner, self._hands]
        return values
