"""Draws the card table: one small function for each part of it."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass

from client.screens.common import cards
from client.screens.playing.choice import Choice
from client.screens.playing.layout import Layout
from client.text import rules
from client.text.cards import label
from client.text.language import _, pgettext
from client.ui import keys
from client.ui.canvas import Box, Canvas, fit, width_of
from netcards.cards import JACK_OF_DIAMONDS, QUEEN_OF_SPADES, Card, Cards, Suit
from netcards.hearts import Board, Direction, Rules, Trick, View

Span = tuple[str, str]
"""Some text and its look."""
_NARROWEST_CARD = 4
_TYPED_WIDTH = 44
_MOST_HEARTS_DRAWN = 4
_ARROWS = {
    Direction.LEFT: " ←",
    Direction.RIGHT: " →",
    Direction.ACROSS: " ↑",
    Direction.SECOND_LEFT: " ↖",
    Direction.SECOND_RIGHT: " ↗",
}


@dataclass(frozen=True, slots=True)
class Plate:
    """What is written at a seat."""

    name: str
    total: int
    taken: Cards = ()
    note: Span = ("", "felt.soft")
    is_lit: bool = False


@dataclass(frozen=True, slots=True)
class Flight:
    """Cards on their way: the last one to the trick, or the whole trick to its taker."""

    to_taker: bool
    progress: float


def heading(table_rules: Rules, number: int, board: Board | None) -> str:
    way = table_rules.direction(number)
    words = [_("Hand {number}").format(number=number), rules.direction(way) + _ARROWS.get(way, "")]
    if table_rules.must_break_hearts:
        words.append(_("♥ broken") if board and board.hearts_broken else _("♥ not broken"))
    return " · ".join(words)


def plain_plates(view: View, names: Sequence[str], lit: int | None) -> list[Plate]:
    """For a table that is not live, so that no seat has a note."""
    taken = view.board.taken() if view.board else ((),) * view.rules.players
    return [
        Plate(name, view.totals[seat], taken[seat], is_lit=seat == lit)
        for seat, name in enumerate(names)
    ]


def draw_seats(canvas: Canvas, layout: Layout, plates: Sequence[Plate], table_rules: Rules) -> None:
    for seat, plate in enumerate(plates):
        box = layout.plate_at(seat)
        name = f" {'▶ ' * plate.is_lit}{fit(plate.name, box.width - 4)} "
        named = [(name, "lit" if plate.is_lit else "felt.strong")]
        score = _("this hand {points} · total {total}").format(
            points=table_rules.points(plate.taken), total=plate.total
        )
        taken = _taken(plate.taken, table_rules)
        if box.height == 1:
            # The name stays in line with the seat's card.
            x = box.middle - width_of(name) // 2 - width_of(score) - 1
            _write(canvas, box, max(x, box.x), [(score, "felt"), *named, *taken, plate.note])
            continue
        if layout.is_at_an_end(seat):
            rows = [[*named, plate.note], [(score, "felt"), *taken]]
        elif width_of(score) <= box.width:
            rows = [named, [(score, "felt")], taken, [plate.note]]
        else:
            now, _dot, total = score.partition(" · ")
            rows = [named, [(now, "felt")], [(total, "felt"), *taken], [plate.note]]
        for y, row in zip(range(box.y, box.bottom), filter(None, rows), strict=False):
            _centre(canvas, box._replace(y=y), row)


def _taken(taken: Cards, table_rules: Rules) -> list[Span]:
    hearts = sum(card.suit is Suit.HEARTS for card in taken)
    marks = [("♥" * hearts if hearts <= _MOST_HEARTS_DRAWN else f"♥x{hearts}", "face.HEARTS")]
    for card in (QUEEN_OF_SPADES, JACK_OF_DIAMONDS):
        if card in taken and table_rules.points([card]):
            marks.append((label(card), f"face.{card.suit.name}"))
    if table_rules.zero_tricks_bonus and not taken:
        marks.append((_("no trick"), "felt.soft"))
    return [mark for mark in marks if mark[0]]


def _centre(canvas: Canvas, box: Box, spans: Sequence[Span]) -> None:
    width = width_of(" ".join(text for text, _look in spans if text))
    _write(canvas, box, max(box.middle - width // 2, box.x), spans)


def _write(canvas: Canvas, box: Box, x: int, spans: Sequence[Span]) -> None:
    for text, look in spans:
        if text and box.right - x > 1:
            x = canvas.write(x, box.y, fit(text, box.right - x), look) + 1


def draw_trick(
    canvas: Canvas, layout: Layout, players: int, trick: Trick | None, flight: Flight | None = None
) -> None:
    for seat in range(players):
        canvas.frame(layout.card_at(seat), "felt.line", dotted=True)
    if trick is None:
        return
    taker = trick.winner if trick.is_complete else None
    # The best card goes last, so that it stays on top as the trick is gathered.
    for seat, card in sorted(trick.plays(), key=lambda play: play[0] == taker):
        box = layout.card_at(seat)
        if flight and flight.to_taker:
            box = _between(box, layout.home_of(trick.winner), flight.progress)
        elif flight and card == trick.cards[-1]:
            box = _between(layout.home_of(seat), box, flight.progress)
        cards.draw_card(canvas, box, card, "chosen" if seat == taker else "face")
        if seat == taker:
            canvas.write(box.middle, box.y, "★", "chosen.SPADES")
        elif seat == trick.leader:
            canvas.centre(box.middle, box.y, pgettext("the first card of a trick", "led"), "face")


def _between(start: Box, end: Box, progress: float) -> Box:
    return start._replace(
        x=start.x + round((end.x - start.x) * progress),
        y=start.y + round((end.y - start.y) * progress),
    )


def draw_pass(canvas: Canvas, layout: Layout, receiver: int, picked: Collection[Card]) -> None:
    """The cards to pass, in front of whoever will get them."""
    box = layout.card_at(receiver)
    canvas.frame(box, "felt.news", dotted=True)
    for y, card in enumerate(picked, start=box.y + (box.height - 3) // 2):
        cards.draw_chips(canvas, box.middle - 1, y, [card], picked)


def draw_hand(canvas: Canvas, layout: Layout, view: View, choice: Choice, is_asked: bool) -> None:
    held, (width, height) = choice.arranged(view.cards), layout.card
    room = (layout.table.width - 2 - width) // max(len(held) - 1, 1)
    step = max(min(room, width + 1), _NARROWEST_CARD)
    x = layout.table.middle - (step * (len(held) - 1) + width) // 2
    legal = view.legal_moves() if is_asked and view.board else held
    is_early = view.board is not None and not view.board.tricks
    for card in held:
        is_picked = is_asked and card in choice.picked
        is_under_cursor = is_asked and card == choice.cursor
        is_raised = is_picked or (is_under_cursor and view.board is not None)
        box = Box(x, layout.hand_y - is_raised, width, height)
        face = "chosen" if is_picked else "face" if card in legal else "dim"
        covered = 0 if card == held[-1] else max(width - step, 0)
        cards.draw_card(canvas, box, card, face, covered)
        canvas.target(box, card)
        if is_early and card in view.received:
            new = _("new")[:step]
            canvas.write(x + (len(new) < step), box.y, new, "lit")
        if is_picked:
            canvas.write(x + 2, box.y, "✓", "chosen.SPADES")
        if is_under_cursor:
            canvas.write(x + 1, layout.hand_y + height - 1, " ▲ ", "lit")
        x += step


def draw_line(canvas: Canvas, layout: Layout, y: int, line: Span) -> Box:
    text, look = line
    shown = f" {fit(text, layout.table.width - 2)} " if text else ""
    return canvas.centre(layout.table.middle, y, shown, look)


def draw_prompt(
    canvas: Canvas, layout: Layout, prompt: Span, choice: Choice, is_asked: bool
) -> None:
    text, look = prompt
    if choice.typed.text:
        typed = choice.typed.shown(_TYPED_WIDTH)
        text = f"{fit(text, layout.table.width - width_of(typed) - 8)}  > {typed}"
    box = draw_line(canvas, layout, layout.prompt_y, (text, look))
    if is_asked and choice.is_pass_ready:
        canvas.target(box, keys.PLAY)
