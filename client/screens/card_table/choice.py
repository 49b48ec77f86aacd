"""What the player is in the middle of: the card under the cursor, those picked, what is typed."""

from dataclasses import dataclass, field

from client.screens.common.cards import arranged
from client.ui.editor import LineEditor
from netcards.cards import Card, Cards
from netcards.hearts import View
from netcards.hearts.rules import PASS_SIZE
from netcards.text import CHAT_LENGTH


@dataclass
class Choice:
    high_to_low: bool = False
    cursor: Card | None = None
    picked: list[Card] = field(default_factory=list)
    typed: LineEditor = field(default_factory=lambda: LineEditor(CHAT_LENGTH))
    objection: str = ""
    advised: Cards = ()
    reason: str = ""
    """The hint in a sentence, if the coach has a reason for it."""
    _view: View | None = None

    @property
    def is_pass_ready(self) -> bool:
        return len(self.picked) == PASS_SIZE

    def arranged(self, cards: Cards) -> Cards:
        return arranged(cards, high_to_low=self.high_to_low)

    def open_cards(self, view: View) -> Cards:
        return self.arranged(view.cards if view.board is None else view.legal_moves())

    def begin(self, view: View) -> None:
        """Start on a question, unless it is the same one as before a reconnection."""
        if view != self._view:
            self._view, self.cursor, self.picked = view, self.open_cards(view)[0], []
            self.objection, self.advised, self.reason = "", (), ""

    def move(self, view: View, by: int) -> None:
        cards = self.open_cards(view)
        at = cards.index(self.cursor) if self.cursor in cards else 0
        self.cursor = cards[(at + by) % len(cards)]

    def toggle(self, card: Card) -> bool:
        """False if the pass is already complete."""
        self.cursor = card
        if card in self.picked:
            self.picked.remove(card)
        elif self.is_pass_ready:
            return False
        else:
            self.picked.append(card)
        return True

    def advise(self, cards: Cards) -> None:
        self.advised, self.cursor = cards, cards[0]
        self.picked = list(cards) if len(cards) > 1 else []
