"""Draws the waiting room, with each seat where it will be in the game."""

import math
from collections.abc import Mapping, Sequence

import trio

from client.connect.lobby import LobbyAccess
from client.screens.card_table.layout import Layout
from client.screens.common.chat import Chat
from client.screens.waiting.actions import Action, SeatAt
from client.text import narration, rules
from client.text.language import _, ngettext
from client.ui import widgets
from client.ui.canvas import Box, Canvas, fit, width_of, wrap
from client.ui.display import Display
from netcards.player.snapshot import Snapshot
from netcards.protocol.messages import Room

_MOST_NOTICE_ROWS = 6
_Line = tuple[str, str]
"""A text and its look."""


class Renderer:
    def __init__(
        self, display: Display, lobby: LobbyAccess, chat: Chat, wins: Mapping[str, int]
    ) -> None:
        self._display, self._lobby, self._chat, self._wins = display, lobby, chat, wins

    def draw(
        self,
        canvas: Canvas,
        now: Snapshot,
        buttons: Sequence[Action],
        focused: Action | None,
    ) -> None:
        room = now.room
        if room is None or self._lobby.solo:
            lost = _("Connection lost. Reconnecting…")
            widgets.draw_notice(canvas, lost if now.retries else _("Taking your seat…"))
            return
        title = _("Private room {name}") if room.private else _("Table {name}")
        widgets.title_bar(
            canvas, title.format(name=room.name), narration.all_rules(room.rules, room.options)
        )
        notices = self._notices(now, room, Layout.table_width(canvas) - 2, focused is Action.START)
        layout = Layout(canvas, room.rules.players, now.seat or 0, len(notices))
        for y, (line, look) in enumerate(notices, start=layout.notice.y):
            canvas.centre(layout.table.middle, y, line, look)
        for seat in room.rules.seats:
            self._draw_seat(canvas, layout, now, room, seat)
        middle, width = layout.table.middle, layout.table.width - 2
        status, look = self._status(now, room)
        canvas.centre(middle, layout.news_y, fit(status, width), look)
        _draw_buttons(canvas, middle, layout.prompt_y, buttons, focused)
        top = layout.prompt_y + 1
        for line in widgets.paragraphs(self._company(room), width)[:2]:
            canvas.centre(middle, top, line, "felt.soft")
            top += 1
        self._draw_chat(canvas, Box(0, top, layout.table.width, layout.table.bottom - top))
        if layout.sidebar:
            _draw_rules(canvas, layout.sidebar, room)

    def _notices(self, now: Snapshot, room: Room, width: int, about_to_start: bool) -> list[_Line]:
        """The invitation and the fingerprint, then whatever a player should know before playing."""
        label, command = _("Friends join with:"), self._lobby.command(room)
        invitation = [f"{label} {command}"]
        if width_of(invitation[0]) > width:
            invitation = [label, *wrap(command, width)]
        warnings = [
            "" if self._lobby.hosting else _host_sees_all(room, now.seat, about_to_start),
            narration.rules_differ(room, self._display.user.options.rule_flags)
            if not now.is_opener
            else "",
        ]
        lines = [(line, "felt.strong") for line in invitation]
        warned = widgets.paragraphs(list(filter(None, warnings)), width)
        return [*lines, *((line, "felt.news") for line in warned)][-_MOST_NOTICE_ROWS:]

    def _status(self, now: Snapshot, room: Room) -> _Line:
        if not now.online:
            return _("Connection lost. Reconnecting…"), "alarm"
        if now.starts_at is not None:
            seconds = max(math.ceil(now.starts_at - trio.current_time()), 1)
            if seconds > 1:
                self._display.refresh_at(now.starts_at - seconds + 1)
            return _("The game starts in {seconds} s.").format(seconds=seconds), "felt.news"
        if missing := room.players.count(None):
            one_or_more = ngettext(
                "Waiting for {count} more player.", "Waiting for {count} more players.", missing
            )
            return one_or_more, "felt.news"
        if room.held_by:
            return _("{name} is holding the start.").format(name=room.held_by), "felt.news"
        away = [player.name for player in room.players if player and player.key in room.absent]
        return _("Waiting for {names}.").format(names=narration.listed(away)) * bool(away), "felt"

    def _company(self, room: Room) -> list[str]:
        waiting = [it.player.name for it in room.watchers if it.wants_seat]
        watching = [it.player.name for it in room.watchers if not it.wants_seat]
        ranked = sorted(self._wins.items(), key=lambda pair: -pair[1])
        wins = ", ".join(f"{name} {count}" for name, count in ranked)
        parts = [
            _("Waiting for a seat: {names}").format(names=", ".join(waiting)) * bool(waiting),
            _("Watching: {names}").format(names=", ".join(watching)) * bool(watching),
            _("Games won this evening: {wins}").format(wins=wins) * bool(wins),
        ]
        if room.watching and not room.watchers:
            parts[1] = ngettext("{count} is watching.", "{count} are watching.", room.watching)
        return [" · ".join(filter(None, parts))] * any(parts)

    def _draw_seat(
        self, canvas: Canvas, layout: Layout, now: Snapshot, room: Room, seat: int
    ) -> None:
        player, card, plate = room.players[seat], layout.card_at(seat), layout.plate_at(seat)
        canvas.frame(card, "face" if player else "felt.soft", dotted=not player)
        canvas.write(
            card.middle,
            card.y + (card.height - 1) // 2,
            str(seat + 1),
            "face" if player else "felt.soft",
        )
        name = player.name if player else _("empty seat")
        look = "felt.news" if seat == now.seat else "felt.strong" if player else "felt.soft"
        notes = [
            _("you") * (seat == now.seat),
            _("opener") * (seat == room.opener),
            narration.who_runs(player) if player else "",
            _("away") * (player is not None and player.key in room.absent),
        ]
        note = ", ".join(filter(None, notes))
        if layout.is_at_an_end(seat):
            start = plate.middle - width_of(f"{name}  {note}".rstrip()) // 2
            end = canvas.write(canvas.write(start, plate.y, name, look) + 2, plate.y, note, "felt")
            plate = Box(start, plate.y, end - start, 1)
        else:
            lines = [
                (fit(name, plate.width), look),
                *((n, "felt") for n in wrap(note, plate.width)),
            ]
            top = card.y + max(card.height - len(lines), 0) // 2
            for y, (line, line_look) in enumerate(lines[: card.height], start=top):
                is_left = plate.x < card.x
                x = plate.right - width_of(line) if is_left else plate.x
                canvas.write(x, y, line, line_look)
        if now.is_opener:
            canvas.target(card, SeatAt(seat))
            canvas.target(plate, SeatAt(seat))

    def _draw_chat(self, canvas: Canvas, box: Box) -> None:
        chat, inside = self._chat, box.inside(1, 0)
        canvas.fill(box, "panel")
        rows = box.height - 1 - bool(chat.problem)
        chat.draw_recent(canvas, inside._replace(height=rows), "panel", fades=False)
        canvas.write(inside.x, box.bottom - 2, fit(chat.problem, inside.width), "panel.alarm")
        chat.draft.draw(canvas, inside._replace(y=box.bottom - 1), "panel.strong")
        if not chat.has_draft:
            canvas.write(inside.x + 4, box.bottom - 1, _("Type to chat"), "panel.soft")


def _host_sees_all(room: Room, seat: int | None, about_to_start: bool) -> str:
    """One person and bots begin at once, so the warning has to come before the table is full."""
    others = [player for place, player in enumerate(room.players) if player and place != seat]
    if (
        seat is None
        or not all(player.hosted for player in others)
        or not (others or about_to_start)
    ):
        return ""
    return _("With bots in every other seat, the host can work out your cards and pass.")


def _draw_buttons(
    canvas: Canvas, middle: int, y: int, buttons: Sequence[Action], focused: Action | None
) -> None:
    labels = [_(action.value) for action in buttons]
    x = max(middle - sum(width_of(label) + 3 for label in labels) // 2, 0)
    for label, meaning in zip(labels, buttons, strict=True):
        text, look = (f"▶{label} ", "lit") if meaning == focused else (f" {label} ", "bar")
        end = canvas.write(x, y, text, look)
        canvas.target(Box(x, y, end - x, 1), meaning)
        x = end + 1


def _draw_rules(canvas: Canvas, sidebar: Box, room: Room) -> None:
    canvas.fill(sidebar, "panel")
    box = sidebar.inside(2, 1)
    canvas.write(box.x, box.y, _("The rules at this table"), "panel.strong")
    explained = rules.explain_table(room.rules, room.options)
    sentences = [part for sentence in explained for part in ("", sentence)]
    below = Box(box.x, box.y + 1, box.width, box.height - 1)
    widgets.write_lines(canvas, below, widgets.paragraphs(sentences, box.width), "panel")
