"""Draws the waiting room, with each seat where it will be in the game.

A seat's plate is the area for its name and notes.
"""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import trio

from client.actions.action import Choice
from client.screens.any_table.presenter import Presenter
from client.screens.card_table import parts
from client.screens.card_table.layout import Layout
from client.screens.card_table.notice import Notice
from client.screens.common import buttons, scores
from client.screens.waiting.seating import ArrangeSeat
from client.text import narration, rules
from client.text.language import _, ngettext
from client.ui import widgets
from client.ui.canvas import Box, Canvas, fit, width_of, wrap
from client.ui.widgets import Line
from netcards.player.snapshot import Snapshot
from netcards.protocol.messages import Room

_MOST_ROWS_ABOVE_THE_SEATS = 6
_MOST_ROOM_NEWS_ROWS = 2


@dataclass(frozen=True)
class Renderer:
    presenter: Presenter
    wins: Mapping[str, int]
    """Games won this evening, by name."""

    def draw(
        self,
        canvas: Canvas,
        notice: Notice | None,
        choices: Sequence[Choice],
        focused: Choice | None,
    ) -> None:
        snapshot = self.presenter.controller.snapshot
        room = snapshot.room
        # A game against bots starts at once, so its waiting room is never drawn.
        if room is None or self.presenter.controller.is_solo:
            lost = _("Connection lost. Reconnecting…")
            widgets.draw_notice(
                canvas, lost if snapshot.failed_connections else _("Taking your seat…")
            )
            return
        title = _("Private room {name}") if room.private else _("Table {name}")
        widgets.title_bar(
            canvas, title.format(name=room.name), narration.all_rules(room.rules, room.options)
        )
        layout = self._draw_top(canvas, snapshot, room, notice)
        for seat in room.rules.seats:
            _draw_seat(canvas, layout, snapshot, room, seat)
        middle = layout.table.middle
        width = layout.table.width - 2
        status = self.presenter.reply or self._status(snapshot, room)
        parts.draw_line(canvas, layout, layout.news_y, status)
        y = layout.prompt_y
        for row in buttons.rows(choices, layout.table.width):
            buttons.draw(canvas, middle, y, row, focused)
            y += 1
        for line in self._room_news(room, width)[:_MOST_ROOM_NEWS_ROWS]:
            canvas.centre(middle, y, line, "felt.soft")
            y += 1
        self._draw_chat(canvas, Box(0, y, layout.table.width, layout.table.bottom - y))
        if layout.sidebar:
            _draw_rules(canvas, layout.sidebar, room)

    def _draw_top(
        self, canvas: Canvas, snapshot: Snapshot, room: Room, notice: Notice | None
    ) -> Layout:
        """Any notice, then the invitation. Returns the layout of what is left below them."""
        width = Layout.table_width(canvas)
        notice_rows = notice.rows(width) if notice else 0
        lines = self._invitation(room, width - 2)[: _MOST_ROWS_ABOVE_THE_SEATS - notice_rows]
        layout = Layout(canvas, room.rules.players, snapshot.seat or 0, notice_rows + len(lines))
        if notice:
            notice.draw(canvas, layout.notice._replace(height=notice_rows))
        for y, line in enumerate(lines, start=layout.notice.y + notice_rows):
            canvas.centre(layout.table.middle, y, line, "felt.strong")
        return layout

    def _invitation(self, room: Room, width: int) -> list[str]:
        label = _("Friends join with:")
        command = self.presenter.lobby.command(room)
        if width_of(f"{label} {command}") <= width:
            return [f"{label} {command}"]
        return [label, *wrap(command, width)]

    def _status(self, snapshot: Snapshot, room: Room) -> Line:
        if not snapshot.online:
            return _("Connection lost. Reconnecting…"), "alarm"
        if snapshot.starts_at is not None:
            seconds = max(math.ceil(snapshot.starts_at - trio.current_time()), 1)
            if seconds > 1:
                self.presenter.display.refresh_at(snapshot.starts_at - seconds + 1)
            return _("The game starts in {seconds} s.").format(seconds=seconds), "felt.news"
        if None in room.players:
            waiting = ngettext(
                "Waiting for {count} more player.",
                "Waiting for {count} more players.",
                room.players.count(None),
            )
            return waiting, "felt.news"
        if room.held_by:
            return _("{name} is holding the start.").format(name=room.held_by), "felt.news"
        away = rules.listed(
            player.name for player in room.players if player and player.key in room.absent
        )
        return _("Waiting for {names}.").format(names=away) if away else "", "felt"

    def _room_news(self, room: Room, width: int) -> list[str]:
        """Who is waiting or watching, any scores carried on, and the evening's wins."""
        waiting = ", ".join(watcher.player.name for watcher in room.watchers if watcher.wants_seat)
        watching = ", ".join(
            watcher.player.name for watcher in room.watchers if not watcher.wants_seat
        )
        news = []
        if waiting:
            news.append(_("Waiting for a seat: {names}").format(names=waiting))
        if watching:
            news.append(_("Watching: {names}").format(names=watching))
        if room.carried:
            sentence = _("This game carries on from these scores, at hand {number}.")
            news.append(sentence.format(number=room.carried.hands + 1))
        if self.wins:
            news.append(scores.evening_tally(self.wins))
        return wrap(" · ".join(news), width) if news else []

    def _draw_chat(self, canvas: Canvas, box: Box) -> None:
        chat = self.presenter.chat
        inside = box.inside(1, 0)
        canvas.fill(box, "panel")
        rows = box.height - (2 if chat.notice else 1)
        chat.draw_recent(canvas, inside._replace(height=rows), "panel", fades=False)
        canvas.write(inside.x, box.bottom - 2, fit(chat.notice, inside.width), "panel.alarm")
        chat.draft.draw(canvas, inside._replace(y=box.bottom - 1), "panel.strong")
        if not chat.has_draft:
            canvas.write(inside.x + 4, box.bottom - 1, _("Type to chat"), "panel.soft")


def _draw_seat(canvas: Canvas, layout: Layout, snapshot: Snapshot, room: Room, seat: int) -> None:
    card = layout.card_at(seat)
    is_empty = room.players[seat] is None
    card_look = "felt.soft" if is_empty else "face"
    canvas.frame(card, card_look, dotted=is_empty)
    canvas.write(card.middle, card.y + (card.height - 1) // 2, str(seat + 1), card_look)
    name = _seat_name(snapshot, room, seat)
    note = ", ".join(_seat_notes(snapshot, room, seat))
    plate = layout.name_and_score_box(seat)
    if layout.is_top_or_bottom(seat):
        plate = _write_in_a_row(canvas, plate, name, note)
    else:
        _write_beside(canvas, plate, card, name, note)
    if snapshot.is_opener:
        canvas.target(card, ArrangeSeat(seat))
        canvas.target(plate, ArrangeSeat(seat))


def _seat_name(snapshot: Snapshot, room: Room, seat: int) -> Line:
    player = room.players[seat]
    if player:
        return player.name, "felt.news" if seat == snapshot.seat else "felt.strong"
    if room.kept_for and room.kept_for[seat]:
        return _("kept for {name}").format(name=room.kept_for[seat]), "felt.soft"
    return _("empty seat"), "felt.soft"


def _seat_notes(snapshot: Snapshot, room: Room, seat: int) -> list[str]:
    player = room.players[seat]
    notes = []
    if seat == snapshot.seat:
        notes.append(_("you"))
    elif snapshot.seat in room.rules.side_of(seat):
        notes.append(_("your partner"))
    if room.carried:
        notes.append(rules.points(room.carried.totals[seat]))
    # `names` says who had each seat in the game whose scores this table carries on.
    if room.names and player and player.name != room.names[seat]:
        notes.append(_("in place of {name}").format(name=room.names[seat]))
    if seat == room.opener:
        notes.append(_("opener"))
    if player and player.bot:
        notes.append(narration.describe_bot(player))
    if player and player.key in room.absent:
        notes.append(_("away"))
    return notes


def _write_in_a_row(canvas: Canvas, plate: Box, name: Line, note: str) -> Box:
    """Returns the part of the plate that was written on."""
    text, look = name
    start = plate.middle - width_of(f"{text}  {note}".rstrip()) // 2
    after_name = canvas.write(start, plate.y, text, look)
    end = canvas.write(after_name + 2, plate.y, note, "felt")
    return Box(start, plate.y, end - start, 1)


def _write_beside(canvas: Canvas, plate: Box, card: Box, name: Line, note: str) -> None:
    lines = scores.wrapped([name, (note, "felt")], plate.width)
    top = card.y + max(card.height - len(lines), 0) // 2
    for y, (line, look) in enumerate(lines[: card.height], start=top):
        if plate.x < card.x:
            canvas.right(plate.right, y, line, look)
        else:
            canvas.write(plate.x, y, line, look)


def _draw_rules(canvas: Canvas, sidebar: Box, room: Room) -> None:
    canvas.fill(sidebar, "panel")
    box = sidebar.inside(2, 1)
    canvas.write(box.x, box.y, _("The rules at this table"), "panel.strong")
    lines = []
    for sentence in rules.explain_table(room.rules, room.options):
        lines += ["", *wrap(sentence, box.width)]
    widgets.write_lines(canvas, Box(box.x, box.y + 1, box.width, box.height - 1), lines, "panel")
