"""The heading, the trick, the hand and the prompt: one small function draws each."""

from collections.abc import Collection
from dataclasses import dataclass

from client.screens.card_table.choice import PendingMove
from client.screens.card_table.layout import Layout
from client.screens.common import cards
from client.text import rules
from client.text.cards import labels
from client.text.language import _, ngettext, pgettext
from client.ui import keys, widgets
from client.ui.canvas import Box, Canvas, fit, width_of
from client.ui.widgets import Line
from netcards.cards import Card
from netcards.hearts import Board, Direction, Rules, Trick, View
from netcards.hearts.rules import PASS_SIZE

_NARROWEST_CARD = 4
_TYPED_WIDTH = 44
_ARROWS = {
    Direction.LEFT: " ←",
    Direction.RIGHT: " →",
    Direction.ACROSS: " ↑",
    Direction.SECOND_LEFT: " ↖",
    Direction.SECOND_RIGHT: " ↗",
}


@dataclass(frozen=True, slots=True)
class Flight:
    """An animation: the latest card moving to the trick, or the whole trick moving to its taker."""

    to_taker: bool
    progress: float
    """From 0 to 1."""


def heading(table_rules: Rules, number: int, board: Board | None, *, is_last: bool = False) -> str:
    """The title bar's text for the hand with this `number`. `board` is None before play begins."""
    direction = table_rules.direction(number)
    words = [
        rules.hand_heading(table_rules, number, is_last=is_last),
        rules.direction(direction) + _ARROWS.get(direction, ""),
    ]
    if table_rules.must_break_hearts:
        words.append(_("♥ broken") if board and board.hearts_broken else _("♥ not broken"))
    return " · ".join(words)


def question(view: View, choice: PendingMove, receiver: str) -> str:
    """What the player is asked to do now. `receiver` is the name of whoever gets their pass."""
    if view.board is not None:
        return _("Your turn") if view.board.trick.cards else _("Your lead")
    if choice.is_pass_ready:
        sentence = _("Press Enter or click here to pass {cards} to {name}")
        return sentence.format(cards=labels(choice.picked), name=receiver)
    missing = PASS_SIZE - len(choice.picked)
    wanted = ngettext("Choose {count} card", "Choose {count} cards", missing)
    return _("{choose} to pass to {name}").format(choose=wanted, name=receiver)


def draw_trick(
    canvas: Canvas,
    layout: Layout,
    table_rules: Rules,
    trick: Trick | None,
    flight: Flight | None = None,
) -> None:
    for seat in table_rules.seats:
        canvas.frame(layout.card_at(seat), "felt.line", dotted=True)
    if trick is None:
        return
    taker = trick.winner if trick.is_complete else None
    # The winning card is drawn last, so that it stays on top as the trick is gathered.
    for seat, card in sorted(trick.plays(), key=lambda play: play[0] == taker):
        box = layout.card_at(seat)
        if flight and flight.to_taker:
            box = _between(box, layout.animation_box(trick.winner), flight.progress)
        elif flight and card == trick.cards[-1]:
            box = _between(layout.animation_box(seat), box, flight.progress)
        face = "chosen" if seat == taker else "face"
        cards.draw_card(canvas, box, card, face)
        _draw_value(canvas, box, card, face, table_rules)
        if seat == taker:
            canvas.write(box.middle, box.y, "★", "chosen.SPADES")
        elif seat == trick.leader:
            canvas.centre(box.middle, box.y, pgettext("the first card of a trick", "led"), "face")


def _between(start: Box, end: Box, progress: float) -> Box:
    return start._replace(
        x=start.x + round((end.x - start.x) * progress),
        y=start.y + round((end.y - start.y) * progress),
    )


def _draw_value(canvas: Canvas, box: Box, card: Card, face: str, table_rules: Rules) -> None:
    """Write a card's points on it, if any, except in standard scoring, which everyone knows."""
    points = table_rules.values.points.get(card)
    if points and table_rules.scoring != Rules().scoring:
        y = box.bottom - 2 if box.height >= cards.SMALL.height else box.bottom - 1
        canvas.write(box.x + 1, y, f"{points:+}", f"{face}.{card.suit.name}")


def draw_pass(canvas: Canvas, layout: Layout, receiver: int, picked: Collection[Card]) -> None:
    """The cards to pass, in front of whoever will get them."""
    box = layout.card_at(receiver)
    canvas.frame(box, "felt.news", dotted=True)
    for y, card in enumerate(picked, start=box.y + (box.height - PASS_SIZE) // 2):
        cards.draw_chips(canvas, box.middle - 1, y, [card], picked)


def draw_hand(
    canvas: Canvas, layout: Layout, view: View, choice: PendingMove, *, is_asked: bool
) -> None:
    """The player's own cards. `is_asked` says that it is their turn to pass or play."""
    held = choice.arranged(view.cards)
    width, height = layout.card
    widest_step = (layout.table.width - 2 - width) // max(len(held) - 1, 1)
    step = max(min(widest_step, width + 1), _NARROWEST_CARD)
    x = layout.table.middle - (step * (len(held) - 1) + width) // 2
    legal = view.legal_moves() if is_asked and view.board else held
    is_first_trick = view.board is not None and not view.board.tricks
    for card in held:
        is_picked = is_asked and card in choice.picked
        is_under_cursor = is_asked and card == choice.cursor
        is_raised = is_picked or (is_under_cursor and view.board is not None)
        box = Box(x, layout.hand_y - 1 if is_raised else layout.hand_y, width, height)
        face = "face" if card in legal else "dim"
        if is_picked:
            face = "chosen"
        covered = 0 if card == held[-1] else max(width - step, 0)
        cards.draw_card(canvas, box, card, face, covered)
        _draw_value(canvas, box, card, face, view.rules)
        canvas.target(box, card)
        if is_first_trick and card in view.received:
            new = _("new")[:step]
            canvas.write(x + 1 if len(new) < step else x, box.y, new, "lit")
        if is_picked:
            canvas.write(x + 2, box.y, "✓", "chosen.SPADES")
        if is_under_cursor:
            canvas.write(x + 1, layout.hand_y + height - 1, " ▲ ", "lit")
        x += step


def draw_line(canvas: Canvas, layout: Layout, y: int, line: Line) -> Box:
    return widgets.write_upwards(canvas, layout.table._replace(y=y, height=1), line)


def draw_prompt(
    canvas: Canvas, layout: Layout, prompt: Line, choice: PendingMove, *, is_asked: bool
) -> None:
    text, look = prompt
    if choice.typed.text:
        typed = choice.typed.shown(_TYPED_WIDTH)
        text = f"{fit(text, layout.table.width - width_of(typed) - 8)}  > {typed}"
    box = draw_line(canvas, layout, layout.prompt_y, (text, look))
    # Clicking the prompt then makes the pass.
    if is_asked and choice.is_pass_ready:
        canvas.target(box, keys.PLAY)
