"""Drawing cards."""

from collections.abc import Collection, Iterable

from client.text.cards import label, rank_letter
from client.ui.canvas import Box, Canvas
from client.ui.frame_window import Size
from netcards.cards import Card

SMALL, LARGE = Size(7, 5), Size(11, 7)


def draw_card(
    canvas: Canvas, box: Box, card: Card, face: str = "face", overlapped: bool = False
) -> None:
    """`face` is face, dim or chosen. A dim card is also dotted, for those who see no colour."""
    ink, symbol = f"{face}.{card.suit.name}", card.suit.symbol
    canvas.frame(box, face, dotted=face == "dim")
    canvas.write(box.x + 1, box.y + 1, label(card), ink)
    canvas.write(box.middle, box.y + box.height // 2, symbol, ink)
    if not overlapped:
        canvas.right(box.right - 1, box.bottom - 2, rank_letter(card.rank), ink)


def draw_chips(
    canvas: Canvas, x: int, y: int, cards: Iterable[Card], chosen: Collection[Card] = ()
) -> int:
    """Cards in one row of text, four cells each. Returns the column after them."""
    for card in cards:
        face = "chosen" if card in chosen else "face"
        x = canvas.write(x, y, label(card).rjust(3), f"{face}.{card.suit.name}") + 1
    return x
