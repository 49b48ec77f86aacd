"""What the player is in the middle of: the card under the cursor, those picked, what is typed."""

from dataclasses import dataclass, field

from netcards.cards import Card, Cards, Suit
from netcards.hearts import View
from netcards.hearts.rules import PASS_SIZE

# Black and red take turns, so that two suits never run together.
_SUIT_ORDER = (Suit.CLUBS, Suit.DIAMONDS, Suit.SPADES, Suit.HEARTS)


def arranged(cards: Cards) -> Cards:
    return tuple(sorted(cards, key=lambda card: (_SUIT_ORDER.index(card.suit), card.rank)))


def open_cards(view: View) -> Cards:
    return arranged(view.cards if view.board is None else view.legal_moves())


@dataclass
class Choice:
    cursor: Card | None = None
    picked: list[Card] = field(default_factory=list)
    typed: str = ""
    objection: str = ""
    advice: str = ""
    deadline: float | None = None
    """When the turn timer runs out."""
    _view: View | None = None

    def begin(self, view: View) -> bool:
        """Start on a question, unless it is the same one as before a reconnection."""
        if view == self._view:
            return False
        self._view, self.cursor, self.picked = view, open_cards(view)[0], []
        self.objection = self.advice = ""
        return True

    def move(self, view: View, by: int) -> None:
        cards = open_cards(view)
        at = cards.index(self.cursor) if self.cursor in cards else 0
        self.cursor = cards[(at + by) % len(cards)]

    def toggle(self, card: Card) -> bool:
        """False if the pass is already complete."""
        self.cursor = card
        if card in self.picked:
            self.picked.remove(card)
        elif len(self.picked) < PASS_SIZE:
            self.picked.append(card)
        else:
            return False
        return True
