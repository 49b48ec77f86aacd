"""The player's unfinished move: the card under the cursor, the cards picked, and typed text."""

from dataclasses import dataclass, field

from client.screens.common.cards import arranged
from client.ui.editor import LineEditor
from netcards.cards import Card, Cards
from netcards.hearts import View
from netcards.hearts.rules import PASS_SIZE
from netcards.text import CHAT_LENGTH


@dataclass
class PendingMove:
    high_to_low: bool = False
    """Whether each suit is shown with its highest card first."""
    cursor: Card | None = None
    has_moved_cursor: bool = False
    """Whether the player put the cursor where it is."""
    picked: list[Card] = field(default_factory=list)
    """The cards picked to pass."""
    typed: LineEditor = field(default_factory=lambda: LineEditor(CHAT_LENGTH))
    objection: str = ""
    """Why the player's latest input was refused."""
    advice: str = ""
    """What the coach has said about this turn."""
    _position: object = None
    """Identifies the turn that this move belongs to."""

    @property
    def is_pass_ready(self) -> bool:
        return len(self.picked) == PASS_SIZE

    def arranged(self, cards: Cards) -> Cards:
        return arranged(cards, high_to_low=self.high_to_low)

    def selectable_cards(self, view: View) -> Cards:
        """The cards that the cursor can be on: any card in a pass, and the legal ones in play."""
        return self.arranged(view.cards if view.board is None else view.legal_moves())

    def selected_cards(self) -> Cards:
        """The cards picked to pass, or else the one under the cursor."""
        if self.picked:
            return tuple(self.picked)
        return (self.cursor,) if self.cursor else ()

    def begin(self, view: View) -> None:
        """Reset for a new turn. A turn that is asked again, as after a reconnection, is kept."""
        position = (view.number, view.cards, view.board)
        if position == self._position:
            return
        self._position = position
        self.cursor = self.selectable_cards(view)[0]
        self.has_moved_cursor = False
        self.picked = []
        self.objection = ""
        self.advice = ""

    def move(self, view: View, by: int) -> None:
        """Move the cursor `by` selectable cards to the right, wrapping round at either end."""
        cards = self.selectable_cards(view)
        at = cards.index(self.cursor) if self.cursor in cards else 0
        self.point_at(cards[(at + by) % len(cards)])

    def point_at(self, card: Card) -> None:
        self.cursor = card
        self.has_moved_cursor = True

    def toggle(self, card: Card) -> bool:
        """Pick a card to pass, or put it back. False if the pass has no room for it."""
        self.point_at(card)
        if card in self.picked:
            self.picked.remove(card)
        elif self.is_pass_ready:
            return False
        else:
            self.picked.append(card)
        return True

    def advise(self, cards: Cards) -> None:
        """Select the cards that the coach recommends."""
        self.point_at(cards[0])
        self.picked = list(cards) if len(cards) == PASS_SIZE else []
