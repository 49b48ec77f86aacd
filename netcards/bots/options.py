"""The policy network's inputs for each option, which is a card that the seat on turn may choose.

"I" in the comments is that seat. The weights depend on the order and scale of every input, so a new
input goes at the end. The divisors only bring each input near 1.
"""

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
    """Works out the inputs. Each public method gives one group of them.

    Every array has a value for each option, and "the card" is that option's card. Sets of cards are
    masks. Points are standard points, of which a hand has 26 under any scoring.
    """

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
        """The number of the card that is winning the trick before this one is played."""
        self._trick = batch.trick[hands] | self._card
        """The trick with the card added."""
        self._card_points = seat.points(self._card)
        self._suit_index = bits.SUIT[cards] * len(batch) + hands
        """Where the card's suit is, in a flattened array by suit and hand."""

        is_playing = not batch.is_passing
        self._beats_best = (batch.place > 0) & (self._card & bits.ABOVE[self._best] != 0)
        self._is_winning = is_playing & ((batch.place == 0) | self._beats_best)
        """Whether the card is the best in the trick so far. A lead always is."""
        self._is_losing = is_playing & ~self._is_winning
        self._trick_points = is_playing * seat.points(self._trick)
        self._winner = self._is_losing * seat.winner[hands]
        """The seat that is winning the trick once the card is played."""
        self._odds = seat.suits.trick_odds(hands, np.where(self._is_losing, self._best, cards))
        self._take_chance = self._is_winning * self._odds.stands
        """The chance that the card takes the trick."""
        self._expected_points = (
            self._trick_points
            + seat.points(bits.HEARTS) / bits.RANKS * self._odds.discards
            + seat.points(bits.QUEEN) * self._odds.queen
        )
        """The points that the trick can be expected to hold once the others have discarded."""

    def standing(self) -> list[Any]:
        """How each card stands among those left in its suit, which matters more than its rank."""
        seat = self._seat
        unseen = self._unseen
        held = self._held
        above = self._above
        below = self._below
        given = seat.given[self._hands]
        # Four counts in the card's suit: unseen above it, unseen below, mine above, and mine below.
        neighbours = bits.count(
            np.array([unseen & above, unseen & below, held & above, held & below])
        )
        is_following = seat.batch.place > 0
        ducks = is_following & (self._card & bits.BELOW[self._best] != 0)
        voids_to_play = seat.voids[1 : seat.rules.players - seat.batch.place].sum(axis=0)
        has_jack = seat.rules.jack_of_diamonds
        return [
            neighbours / 4,
            neighbours == 0,
            neighbours[:2] == 1,
            bits.SUIT[self._numbers] == _ZERO_TO_THREE,
            bits.RANK[self._numbers] / 6,
            self._beats_best,
            ducks,
            is_following & ~self._beats_best & ~ducks,  # A discard.
            ducks & (held & above & bits.BELOW[self._best] == 0),  # My highest card that ducks.
            self._beats_best * self._trick_points / 6,
            # How many seats that play after me have shown that they are void in the suit.
            voids_to_play.take(self._suit_index),
            # The unplayed cards that I passed, above and below the card.
            bits.count(given & above) / 2,
            bits.count(given & below) / 2,
            # How the card stands to the queen of spades, and then to the jack of diamonds.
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
        take_chance = self._take_chance
        is_losing = self._is_losing
        has_bonus = seat.rules.zero_tricks_bonus
        has_penalty = self._trick & scoring.penalty_cards(seat.rules) != 0
        # Another side has taken all the penalty cards so far.
        moon_threatens = ((seat.penalised_sides == 1) & ~seat.penalised[0])[hands]
        shooter_wins_trick = moon_threatens & self._for_trick_winner(seat.may_shoot)
        reaches_target = self._for_trick_winner(seat.room) <= self._trick_points
        ends_game = (not seat.batch.is_passing) & (reaches_target | seat.is_last_hand[hands])
        is_ours = self._is_winning | (seat.rules.partners & (self._winner == seat.partner))
        stays_ahead = seat.ahead_by[hands] > is_ours * self._trick_points
        no_exit = seat.suits.no_other_exit.take(self._suit_index)
        # How much I gain if the seat that is winning the trick takes many points.
        interest = self._for_trick_winner(seat.interest[0])
        summary = seat.suits.summary
        return [
            # Who takes the trick, and what the others may discard on it.
            take_chance,
            self._is_winning * odds.unbeatable,
            is_losing * odds.stands,
            take_chance * odds.discards,
            take_chance * odds.queen * 2,
            take_chance * self._expected_points / 6,
            # The risk that I take the trick, and then have no other suit in which to lose the lead.
            take_chance * no_exit,
            no_exit,
            is_losing * self._card_points / 6,
            # The rows of `SuitReading.summary` for the suit: my low and high cards, and my exit.
            summary.reshape(len(summary), -1).take(self._suit_index, axis=1),
            # Whether the card helps or stops another side's moon, and then my own moon.
            shooter_wins_trick & has_penalty,
            (moon_threatens & ~shooter_wins_trick & has_penalty) * odds.stands,
            seat.may_shoot[0][hands] * take_chance / (1 + seat.suits.losers[hands]),
            seat.may_shoot[0][hands] & is_losing & has_penalty,
            # What I gain from points that go to the trick's winner.
            interest * odds.stands * self._expected_points / 6,
            interest * is_losing * self._card_points / 6,
            # Whether this trick ends the game with me ahead, or with me not ahead.
            (ends_game & stays_ahead) * odds.stands,
            (ends_game & ~stays_ahead) * odds.stands,
            # Whether the trick costs me, or its winner, the bonus for taking no trick.
            has_bonus and (seat.taken[0][hands] == 0) * take_chance,
            has_bonus and is_losing & (self._for_trick_winner(seat.taken) == 0),
        ]

    def suit_after(self) -> list[Any]:
        """What is left of the card's suit once the card has gone."""
        others = self._seat.rules.players - 1
        theirs = self._unseen & self._suit
        my_rest = self._held & self._suit & ~self._card
        lowest = bits.lowest_few(my_rest, 3)
        # How many unseen cards are under each of the three lowest that I would still hold.
        under = bits.count(theirs & (lowest - (lowest != 0))).astype(np.float32)
        higher = my_rest & self._above
        below_my_next = (higher & -higher) - 1
        return [
            # How short I am in the suit, and how short the others are between them.
            bits.count(my_rest) <= _ZERO_TO_THREE[:3],
            bits.count(theirs) < others * _ZERO_TO_THREE[1:3],
            bits.count(theirs) <= _ZERO_TO_THREE[:3],
            under / 4,
            (under[0] == 0) & (my_rest != 0),
            # The most cards left under one of mine when its round comes, if I play from the bottom
            # and each round draws one low card from every other seat.
            np.maximum(under - others * _ZERO_TO_THREE[:3].astype(np.float32), 0).max(axis=0) / 3,
            # Whether there are too few lower cards for every other seat to play one.
            bits.count(theirs & self._below) < others,
            # The unseen cards between the card and my next higher one.
            bits.count(theirs & self._above & below_my_next) / np.float32(3),
            my_rest > theirs,  # I would still hold the highest card of the suit.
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
            played > self._card,  # The seat has played a higher card of the suit.
            by_direction(seat.led)[1:].take(hands, axis=1) & self._suit != 0,
            seat.received[hands] & self._card != 0,
            bits.count(seat.received[hands] & self._suit) / np.float32(2),
            bits.count(seat.passed[hands] & self._suit) / np.float32(2),
        ]

    def values(self) -> list[Any]:
        """How much more each card, and those around it, count than in the standard game."""
        rules = self._seat.rules
        my_rest = self._held & self._suit & ~self._card
        sets = np.array(
            [self._card, self._unseen & self._below, self._unseen & self._above, my_rest]
        )
        card, below, above, in_my_rest = scoring.surplus(rules, sets)
        other_honours = self._unseen & scoring.honours(rules) & ~bits.QUEEN & ~self._suit
        others_still_to_play = self._seat.batch.place < rules.players - 1
        return [
            card / 2,
            self._is_winning * card / 2,
            self._is_losing * card / 2,
            below / 3,
            above / 3,
            in_my_rest / 3,
            others_still_to_play * self._take_chance * below / 2,
            self._take_chance * self._odds.discards * self._seat.points(other_honours) / 4,
            self._seat.may_take_sun[0][self._hands] * self._take_chance,
        ]

    def partner(self) -> list[Any]:
        """What the card does to my partner. All of these are zero in a game without partners."""
        seat = self._seat
        if not seat.rules.partners:
            # One zero for each of the inputs below.
            return [0] * 10
        partner_wins = seat.winner[self._hands] == seat.partner
        leaves_to_partner = partner_wins & self._is_losing
        partner_plays_later = not seat.batch.is_passing and seat.batch.place < seat.partner
        cannot_shoot = ~seat.may_shoot[0][self._hands]
        return [
            leaves_to_partner * self._odds.stands,
            leaves_to_partner * self._odds.stands * self._expected_points / 3,
            leaves_to_partner * self._card_points / 2,
            leaves_to_partner * cannot_shoot * self._card_points / 2,
            partner_wins & self._is_winning,
            (partner_wins & self._is_winning) * self._trick_points / 3,
            partner_plays_later & seat.voids[seat.partner].take(self._suit_index),
            partner_plays_later * self._is_losing * self._card_points / 3,
            (seat.batch.is_passing and seat.batch.receiver == seat.partner) * self._card_points / 3,
            seat.may_shoot[0][self._hands] * self._take_chance,
        ]

    def habits(self) -> list[Any]:
        """Which of the others seem to hold lower or higher cards, if they play cautiously."""
        skipped = by_direction(self._seat.skipped, np.bitwise_and)[1:].take(self._hands, axis=1)
        # A cautious seat cannot hold a card that was safer than one that it played.
        likely = self._unseen & ~skipped
        lower = bits.count(likely & self._below)
        higher = bits.count(likely & self._above)
        return [
            (lower == 0) & (self._unseen & self._below != 0),
            (higher == 0) & (self._unseen & self._above != 0),
            bits.count(self._unseen & skipped & self._suit) / np.float32(3),
        ]

    def _for_trick_winner(self, by_seat: Array) -> Array:
        """From an array by seat and hand, the entry for the seat that is winning the trick."""
        values: Array = by_seat[self._winner, self._hands]
        return values
