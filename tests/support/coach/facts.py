"""The facts of a position, worked out afresh to check the coach's ideas.

Nothing here comes from the coach. The card values are written out again, and so is all the
reasoning. Unlike the coach, this sees every hand, so that a claim of certainty is also checked
against where the cards really lie.
"""

from netcards.cards import Card, Suit

SPADES = Suit.SPADES
HEARTS = Suit.HEARTS
JACK = Card.parse("JD")
_SPADE_VALUES = {"standard": {12: 13}, "black-maria": {12: 13, 13: 10, 14: 7}, "spot": {12: 25}}


class Facts:
    """`hand` is an engine `Hand`, at the moment when `seat` is about to pass or play `move`."""

    def __init__(self, hand, seat, move):
        view = hand.view(seat)
        self.view = view
        self.rules = view.rules
        self.me = seat
        self.move = set(move)
        self.card = move[0]
        self.is_pass = view.board is None
        self.hands = [set(hand.view(other).cards) for other in range(self.rules.players)]
        self.mine = self.hands[seat]
        self.kept = self.mine - self.move
        self.theirs = set().union(*self.hands) - self.mine
        self.legal = self.mine if self.is_pass else set(view.legal_moves())
        plays = [] if self.is_pass else list(view.board.plays())
        size = self.rules.players
        tricks = [plays[start : start + size] for start in range(0, len(plays) + 1, size)]
        self.finished = tricks[:-1]
        self.trick = tricks[-1]
        self.on_table = [card for _seat, card in self.trick]
        self.is_lead = not self.is_pass and not self.trick
        self.after_me = [(seat + step) % size for step in range(1, size - len(self.trick))]
        self.led = self.on_table[0].suit if self.trick else None
        self.winner, self.best = _top(self.trick) if self.trick else (None, None)

    def side(self, seat):
        size = self.rules.players
        return {seat, (seat + size // 2) % size} if self.rules.partners else {seat}

    def is_opponent(self, seat):
        return seat is not None and seat not in self.side(self.me)

    def is_partner(self, seat):
        return seat != self.me and seat in self.side(self.me)

    def penalty(self, card):
        if card.suit == HEARTS:
            return int(card.rank) if self.rules.scoring == "spot" else 1
        return _SPADE_VALUES[self.rules.scoring].get(card.rank, 0) if card.suit == SPADES else 0

    def worth(self, *cards):
        bonus = -10 if JACK in cards and self.rules.jack_of_diamonds else 0
        return sum(map(self.penalty, cards)) + bonus

    def is_big_spade(self, card):
        return card.suit == SPADES and self.penalty(card) > 0

    def taken_by(self, seat):
        """The cards that this seat's side has taken."""
        won = [trick for trick in self.finished if _top(trick)[0] in self.side(seat)]
        return [card for trick in won for _seat, card in trick]

    def has_points(self, seat):
        return any(map(self.penalty, self.taken_by(seat)))

    def total(self, seat):
        return self.view.totals[seat] + self.worth(*self.taken_by(seat))

    def out(self, suit):
        return of_suit(self.theirs, suit)

    def above(self, card):
        return {other for other in self.out(card.suit) if other.rank > card.rank}

    def below(self, card):
        return {other for other in self.out(card.suit) if other.rank < card.rank}

    def beats_most(self, card):
        return 2 * len(self.below(card)) > len(self.out(card.suit))

    def loses_to_most(self, card):
        return 2 * len(self.above(card)) > len(self.out(card.suit))

    def chance_to_win(self, card):
        """Against one card of its suit, drawn from those that are out."""
        return 1 - len(self.above(card)) / max(len(self.out(card.suit)), 1)

    def tops(self, card):
        """Whether the card would be winning the trick once it is played."""
        return not self.trick or (card.suit == self.led and card.rank > self.best.rank)

    def is_equal(self, card, other):
        low, high = sorted([card.rank, other.rank])
        live = of_suit([*self.theirs, *self.on_table], card.suit)
        is_adjacent = not any(low < it.rank < high for it in live)
        return card.suit == other.suit and is_adjacent and self.worth(card) == self.worth(other)

    def showed_out(self, seat, suit):
        led = [
            trick for trick in [*self.finished, self.trick] if trick and trick[0][1].suit == suit
        ]
        return any(who == seat and card.suit != suit for trick in led for who, card in trick)

    def could_come(self, card):
        """Whether, for all that I have seen, someone who plays after me holds this card."""
        seats = [seat for seat in self.after_me if not self.showed_out(seat, card.suit)]
        if card in self.view.passed:
            seats = [seat for seat in seats if card in self.hands[seat]]
        return card in self.theirs and bool(seats)

    def really_after_me(self):
        return set().union(*(self.hands[seat] for seat in self.after_me))

    def can_catch(self, card, big):
        return self.is_big_spade(big) and big in self.below(card)

    def is_dangerous(self, card):
        """Whether it is a big spade, or could take one."""
        return self.is_big_spade(card) or any(map(self.is_big_spade, self.below(card)))

    def low_spades(self, cards):
        bigs = [card for card in self.mine | self.theirs if self.is_big_spade(card)]
        spades = of_suit(cards, SPADES)
        return {card for card in spades if bigs and all(card.rank < big.rank for big in bigs)}


def of_suit(cards, suit):
    return {card for card in cards if card.suit == suit}


def _top(trick):
    """The seat that is winning a trick, and its card."""
    following = [play for play in trick if play[1].suit == trick[0][1].suit]
    return max(following, key=lambda play: play[1].rank)
