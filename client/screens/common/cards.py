"""Drawing cards."""

from collections.abc import Collection, Iterable, Sequence

from client.text.cards import label, rank_letter
from client.ui.canvas import Box, Canvas, fit, width_of
from client.ui.frame_window import Size
from netcards.cards import Card, Cards, Suit
from netcards.hearts import Trick

SMALL = Size(7, 5)
LARGE = Size(11, 7)
CHIP = 4
"""The columns that a chip takes. A chip is a card drawn as its label alone, such as Q♠."""
_COLUMNS_PER_PLAYER = 16
# Black and red take turns, so that neighbouring suits are easy to tell apart.
_SUIT_ORDER = (Suit.CLUBS, Suit.DIAMONDS, Suit.SPADES, Suit.HEARTS)


def arranged(cards: Iterable[Card], *, high_to_low: bool = False) -> Cards:
    sign = -1 if high_to_low else 1
    return tuple(sorted(cards, key=lambda card: (_SUIT_ORDER.index(card.suit), sign * card.rank)))


def draw_card(canvas: Canvas, box: Box, card: Card, face: str = "face", covered: int = 0) -> None:
    """Draw one card. `face` is its style: "face", "dim" or "chosen".

    A dim card is also dotted, for those who see no colour. `covered` is how many columns the next
    card will hide.
    """
    ink = f"{face}.{card.suit.name}"
    canvas.frame(box, face, dotted=face == "dim")
    canvas.write(box.x + 1, box.y + 1, label(card), ink)
    canvas.write(
        min(box.middle, box.right - covered - 2), box.y + box.height // 2, card.suit.symbol, ink
    )
    if not covered and box.height >= SMALL.height:
        canvas.right(box.right - 1, box.bottom - 2, rank_letter(card.rank), ink)


def draw_chips(
    canvas: Canvas,
    x: int,
    y: int,
    cards: Iterable[Card],
    chosen: Collection[Card] = (),
    *,
    is_tight: bool = False,
) -> int:
    """Draw cards as labels in one row. Returns the column after them.

    With `is_tight` the labels are not padded, so they take less room but do not line up in columns.
    """
    for card in cards:
        face = "chosen" if card in chosen else "face"
        text = label(card) if is_tight else label(card).rjust(CHIP - 1)
        x = canvas.write(x, y, text, f"{face}.{card.suit.name}") + 1
    return x


def draw_trick_in_a_row(
    canvas: Canvas, box: Box, trick: Trick, names: Sequence[str], look: str
) -> None:
    """Each card under its player's name, in the order played."""
    wanted_step = max(_COLUMNS_PER_PLAYER, *(width_of(name) + 1 for name in names))
    step = min(box.width // trick.players, wanted_step)
    left = box.middle - step * (trick.players - 1) // 2 - SMALL.width // 2
    for place, (seat, card) in enumerate(trick.plays()):
        card_box = Box(left + step * place, box.y + 1, *SMALL)
        canvas.centre(card_box.middle, box.y, fit(names[seat], step - 1), look)
        draw_card(canvas, card_box, card, "chosen" if seat == trick.winner else "face")
        if seat == trick.winner:
            canvas.write(card_box.middle, card_box.y, "★", "chosen.SPADES")
