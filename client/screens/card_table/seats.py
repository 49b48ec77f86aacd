"""What is written at each seat: a name, a score, the cards that count, and a note."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass

from client.screens.card_table.layout import Layout
from client.text.cards import label
from client.text.language import _
from client.ui.canvas import Box, Canvas, fit, width_of
from client.ui.widgets import Line
from netcards.cards import Card, Cards, Suit
from netcards.hearts import Board, Rules, View

_MOST_HEARTS_DRAWN = 4
_NO_NOTE = ("", "felt.soft")


@dataclass(frozen=True, slots=True)
class Plate:
    """What is written at one seat. `is_lit` highlights the name, as when it is that seat's turn."""

    name: str
    total: int
    note: Line = _NO_NOTE
    is_lit: bool = False


def partner_note(rules: Rules, names: Sequence[str], seat: int, my_seat: int | None) -> Line:
    partners = [other for other in rules.side_of(seat) if other != seat]
    if not partners:
        return _NO_NOTE
    if partners[0] == my_seat:
        return _("your partner"), "felt.news"
    return _("with {name}").format(name=names[partners[0]]), "felt.soft"


def draw_from_view(
    canvas: Canvas, layout: Layout, view: View, names: Sequence[str], lit: int | None
) -> None:
    """Draw the seats for the guided hand or the coach, with no note but who partners whom.

    `lit` is the seat to highlight.
    """
    plates = []
    for seat, name in enumerate(names):
        note = partner_note(view.rules, names, seat, view.seat)
        plates.append(Plate(name, view.totals[seat], note, is_lit=seat == lit))
    draw(canvas, layout, plates, view.rules, view.board)


def draw(
    canvas: Canvas, layout: Layout, plates: Sequence[Plate], rules: Rules, board: Board | None
) -> None:
    taken: Sequence[Cards] = board.taken() if board else [()] * rules.players
    taken_by_side = rules.pooled(taken)
    for seat, plate in enumerate(plates):
        score = _("this hand {points} · total {total}").format(
            points=rules.points(taken_by_side[seat]), total=plate.total
        )
        _draw_plate(canvas, layout, seat, plate, score, _taken_labels(taken[seat], rules))


def _draw_plate(
    canvas: Canvas, layout: Layout, seat: int, plate: Plate, score: str, taken_labels: list[Line]
) -> None:
    box = layout.name_and_score_box(seat)
    if plate.is_lit:
        name = (f" ▶ {fit(plate.name, box.width - 4)} ", "lit")
    else:
        name = (f" {fit(plate.name, box.width - 2)} ", "felt.strong")
    if box.height == 1:
        # The name stays in line with the seat's card.
        x = box.middle - width_of(name[0]) // 2 - width_of(score) - 1
        _write(canvas, box, max(x, box.x), [(score, "felt"), name, *taken_labels, plate.note])
        return
    if layout.is_top_or_bottom(seat):
        rows = [[name, plate.note], [(score, "felt"), *taken_labels]]
    elif width_of(score) <= box.width:
        rows = [[name], [(score, "felt")], taken_labels, [plate.note]]
    else:
        this_hand, _dot, total = score.partition(" · ")
        rows = [[name], [(this_hand, "felt")], [(total, "felt"), *taken_labels], [plate.note]]
        if _width(rows[2]) > box.width:
            # The cards matter more than the note, which then shows only if there is a spare row.
            rows[2:3] = [[(total, "felt")], taken_labels]
    for y, row in zip(range(box.y, box.bottom), filter(None, rows), strict=False):
        _centre(canvas, box._replace(y=y), row)


def _taken_labels(taken: Collection[Card], rules: Rules) -> list[Line]:
    """Labels for the scoring cards that a seat has taken: a count of hearts, then the others."""
    counted = sorted((card for card in taken if rules.points([card])), key=_spades_first)
    hearts = sum(card.suit is Suit.HEARTS for card in counted)
    taken_labels = []
    if hearts:
        drawn = "♥" * hearts if hearts <= _MOST_HEARTS_DRAWN else f"♥x{hearts}"
        taken_labels.append((drawn, "face.HEARTS"))
    for card in counted:
        if card.suit is not Suit.HEARTS:
            taken_labels.append((label(card), f"face.{card.suit.name}"))
    return taken_labels


def _spades_first(card: Card) -> tuple[int, int]:
    return -card.suit, card.rank


def _centre(canvas: Canvas, box: Box, pieces: Sequence[Line]) -> None:
    _write(canvas, box, max(box.middle - _width(pieces) // 2, box.x), pieces)


def _width(pieces: Sequence[Line]) -> int:
    return width_of(" ".join(text for text, _look in pieces if text))


def _write(canvas: Canvas, box: Box, x: int, pieces: Sequence[Line]) -> None:
    for text, look in pieces:
        if text and box.right - x > 1:
            x = canvas.write(x, box.y, fit(text, box.right - x), look) + 1
