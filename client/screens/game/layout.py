"""Draws the card table: one small function for each part of it."""

from collections.abc import Collection

from client.screens import cards
from client.screens.game.choice import Choice, arranged
from client.text import narration, rules
from client.text.language import _
from client.ui.canvas import Box, Canvas, fit, width_of
from client.ui.frame_window import Size
from netcards.engine.deal import Step
from netcards.engine.table_view import TableView
from netcards.hearts import Trick, View
from netcards.hearts.rules import SEATS

_SIDEBAR = 40
_ME, _LEFT, _ACROSS, _RIGHT = range(4)


class Layout:
    """Where things go. From the top: title, seats and trick, news, prompt, hand, marks, keys."""

    def __init__(self, canvas: Canvas) -> None:
        has_sidebar = canvas.width >= 80 + _SIDEBAR
        self.table = Box(0, 1, canvas.width - has_sidebar * _SIDEBAR, canvas.height - 2)
        self.sidebar = (
            Box(self.table.right, 1, _SIDEBAR, self.table.height) if has_sidebar else None
        )
        is_roomy = self.table.width >= 96 and canvas.height >= 34
        self.card: Size = cards.LARGE if is_roomy else cards.SMALL
        spare = canvas.height - 3 * self.card.height - 9
        self.gap = min(spare // 6, 2)
        self.hand_y = self.table.bottom - self.card.height - 1 - min(self.gap, 1)
        self.prompt_y = self.hand_y - 2 - min(self.gap, 1)
        self.news_y = self.prompt_y - 1
        self.centre_y = (self.table.y + self.news_y + 1) // 2

    def card_at(self, side: int) -> Box:
        (width, height), x, y = self.card, self.table.middle - self.card.width // 2, self.centre_y
        reach, halfway = width + 1 + self.gap, y - (height + 1) // 2
        left, top = [(x, y), (x - reach, halfway), (x, y - height), (x + reach, halfway)][side]
        return Box(left, top, width, height)

    def plate_at(self, side: int) -> Box:
        card, width = self.card_at(side), min(self.card_at(_LEFT).x - 2, 30)
        return [
            Box(self.table.middle - width // 2, card.bottom + self.gap, width, 1),
            Box(card.x - width - 1, card.y + card.height // 2 - 1, width, 4),
            Box(self.table.middle - width // 2, card.y - 2 - self.gap, width, 2),
            Box(card.right + 1, card.y + card.height // 2 - 1, width, 4),
        ][side]


def side_of(table: TableView, seat: int) -> int:
    return (seat - (table.seat or 0)) % 4


def draw_seats(
    canvas: Canvas, layout: Layout, table: TableView, lit: Collection[int], away: Collection[int],
    is_solo: bool,
) -> None:  # fmt: skip
    taken = table.board.taken() if table.board else [() for _seat in SEATS]
    for seat in SEATS:
        side, player = side_of(table, seat), table.holders[seat]
        box = layout.plate_at(side)
        name = f" {'▶ ' * (seat in lit)}{fit(player.name, box.width - 4)} "
        score = _("{points} · total {total}").format(
            points=rules.points(table.rules.points(taken[seat])), total=table.totals[seat]
        )
        note = _("away") if seat in away else _bot_note(table, seat, is_solo)
        note_look = "alarm" if seat in away else "felt.soft"
        name_look = "lit" if seat in lit else "felt.strong"
        if side in (_LEFT, _RIGHT):
            canvas.centre(box.middle, box.y, name, name_look)
            canvas.centre(box.middle, box.y + 1, score, "felt")
            canvas.centre(box.middle, box.y + 2, fit(note, box.width), note_look)
            continue
        after = score if side == _ME else fit(note, box.width - 4)
        x = box.middle - width_of(f"{name} {after}" if after else name) // 2
        x = canvas.write(x, box.y, name, name_look)
        canvas.write(x + 1, box.y, after, "felt" if side == _ME else note_look)
        if side == _ACROSS:
            canvas.centre(box.middle, box.y + 1, score, "felt")


def _bot_note(table: TableView, seat: int, is_solo: bool) -> str:
    holder, player = table.holders[seat], table.charter.players[seat]
    if holder != player:
        return _("bot for {name}").format(name=player.name)
    if holder.bot is None:
        return ""
    note = _("host's {level} bot") if holder.hosted and not is_solo else _("{level} bot")
    return note.format(level=rules.level(holder.bot))


def draw_trick(canvas: Canvas, layout: Layout, table: TableView, trick: Trick | None) -> None:
    played = dict(trick.plays()) if trick else {}
    for seat in SEATS:
        box = layout.card_at(side_of(table, seat))
        if seat not in played:
            canvas.frame(box, "felt.line", dotted=True)
            continue
        has_won = trick is not None and len(played) == 4 and seat == trick.winner
        cards.draw_card(canvas, box, played[seat], "chosen" if has_won else "face")
        if has_won:
            canvas.write(box.middle, box.y, "★", "chosen.SPADES")


def draw_hand(canvas: Canvas, layout: Layout, view: View, choice: Choice, is_asked: bool) -> None:
    held, (width, height) = arranged(view.cards), layout.card
    step = min((layout.table.width - 2 - width) // 12, width)
    x = layout.table.middle - (step * (len(held) - 1) + width) // 2
    legal = view.legal_moves() if is_asked and view.board else held
    is_early = view.board is not None and not view.board.tricks
    for card in held:
        is_picked = is_asked and card in choice.picked
        is_under_cursor = is_asked and card == choice.cursor
        is_raised = is_picked or (is_under_cursor and view.board is not None)
        box = Box(x, layout.hand_y - is_raised, width, height)
        face = "chosen" if is_picked else "face" if card in legal else "dim"
        cards.draw_card(canvas, box, card, face, overlapped=step < width and card != held[-1])
        canvas.target(box, card)
        if is_early and card in view.received:
            canvas.write(x + 1, box.y, _("new")[: step - 1], "lit")
        if is_picked:
            canvas.write(x + 2, box.y, "✓", "chosen.SPADES")
        if is_under_cursor:
            canvas.write(x + 2, layout.hand_y + height, "▲", "felt.news")
        x += step


def draw_last_trick(canvas: Canvas, box: Box, table: TableView, look: str) -> None:
    if table.board and table.board.tricks:
        trick = table.board.tricks[-1]
        heading = _("Last trick: {name}").format(name=table.holders[trick.winner].name)
        canvas.write(box.x, box.y, fit(heading, box.width), look)
        cards.draw_chips(canvas, box.x, box.y + 1, trick.cards, [trick.best])


def heading(table: TableView) -> str:
    is_broken = table.board is not None and table.board.hearts_broken
    parts = [
        _("Hand {number}").format(number=table.number),
        rules.direction(table.direction) + ["", " ←", " ↑", " →"][table.direction],
        _("♥ broken") if is_broken else _("♥ not broken"),
    ]
    return " · ".join(parts)


def waiting_for(table: TableView) -> str:
    names = narration.names(table.holders, table.due - {table.seat} or table.due)
    match table.step:
        case Step.PLAY:
            return _("{names} to play").format(names=names)
        case Step.PASS:
            return _("Waiting for {names} to pass").format(names=names)
        case Step.REVEAL | Step.DONE:
            return _("Checking the deal: waiting for {names}").format(names=names)
        case Step.DELIVER | Step.SEAL:
            return _("Sealing the hands: waiting for {names}").format(names=names)
        case _:
            return _("Shuffling: waiting for {names}").format(names=names)
