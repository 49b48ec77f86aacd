"""The waiting room."""

from collections.abc import Hashable

from client import assist
from client.connect.lobby import LobbyAccess
from client.screens import chat, pages
from client.text import narration, rules
from client.text.language import N_, _, ngettext
from client.ui import widgets
from client.ui.canvas import Box, Canvas, fit, wrap
from client.ui.display import Display, Quit
from client.ui.menu import Item, Menu
from client.ui.widgets import Key, enter_key, escape_key
from netcards.io.session import Session
from netcards.io.tasks import background
from netcards.protocol import messages
from netcards.protocol.charter import Level
from netcards.protocol.fingerprint import table_words
from netcards.protocol.messages import Room


class WaitingRoom:
    def __init__(
        self, display: Display, lobby: LobbyAccess, session: Session, talk: chat.Chat
    ) -> None:
        self._display, self._lobby, self._session, self._chat = display, lobby, session, talk
        self._cursor: int | None = None

    async def run(self) -> bool:
        """True once the game has begun; False if the player would rather sit elsewhere."""
        display, session = self._display, self._session
        with display.layer(self._draw):
            wants_out = False
            async with background() as nursery:

                async def until_started() -> None:
                    await session.changed.until(
                        lambda: session.seat and (session.online or session.retries)
                    )
                    nursery.cancel_scope.cancel()

                nursery.start_soon(until_started)
                nursery.start_soon(display.follow, session.changed)
                while not await self._gives_up_seat(key := await display.input()):
                    await self._press(key)
                wants_out = True
            if wants_out:
                await session.leave()
                if key == "q":
                    raise Quit
        return not wants_out

    async def _gives_up_seat(self, key: Hashable) -> bool:
        room = self._session.room
        if key not in ("escape", "q") or room is None or not room.private:
            return key in ("escape", "q")
        intro = _("A private room closes, and its code stops working, when its last player leaves.")
        items = [Item(_("Stay"), False), Item(_("Leave"), True)]
        return bool(await Menu(N_("Leave the room?"), lambda: items, intro).pick(self._display))

    @property
    def _open_seats(self) -> list[int]:
        """The seats where this player may add or remove a bot."""
        room, mine = self._session.room, self._session.seat_number
        if room is None or mine is None or mine != room.opener:
            return []
        return [seat for seat, player in enumerate(room.players) if not player or player.hosted]

    @property
    def _selected(self) -> int | None:
        seats = self._open_seats
        return self._cursor if self._cursor in seats else next(iter(seats), None)

    async def _press(self, key: Hashable) -> None:
        room, seats, selected = self._session.room, self._open_seats, self._selected
        if key == "/":
            await self._chat.write()
        elif key == "?" and room:
            await pages.show_help(self._display, room.rules)
        elif room is None or selected is None:
            return
        elif key == "b":
            assist.fill_with_bots(self._session, self._display.user.profile.bot_level)
        elif key in ("up", "down"):
            step = 1 if key == "down" else -1
            self._cursor = seats[(seats.index(selected) + step) % len(seats)]
        elif key in ("delete", "backspace"):
            self._session.tell(messages.SetBot(selected, None))
        elif isinstance(key, int):
            self._cursor = key
            self._step_bot(room, key, 1)
        elif key in ("enter", " ", "right", "left"):
            self._step_bot(room, selected, -1 if key == "left" else 1)

    def _step_bot(self, room: Room, seat: int, by: int) -> None:
        """An empty seat gets the player's usual level; then come the other levels, then no bot."""
        usual = self._display.user.profile.bot_level
        cycle: list[Level | None] = [None, usual, *(lv for lv in rules.levels() if lv != usual)]
        player = room.players[seat]
        level = cycle[(cycle.index(player.bot if player else None) + by) % len(cycle)]
        self._session.tell(messages.SetBot(seat, level))

    def _draw(self, canvas: Canvas) -> None:
        room = self._session.room
        widgets.title_bar(canvas, _("Hearts"), _("Waiting room"))
        if room is None or None not in room.players:
            lost = _("Connection lost. Reconnecting…")
            widgets.draw_notice(canvas, lost if self._session.retries else _("Taking your seat…"))
            return
        title = _("Private room {name}") if room.private else _("Table {name}")
        box = widgets.panel(canvas, title.format(name=room.name), 72, 20)
        canvas.centre(box.middle, box.y, narration.capitalised(rules.summary(room.rules)), "panel")
        for seat in range(4):
            self._draw_seat(canvas, Box(box.x, box.y + 2 + seat, box.width, 1), room, seat)
        canvas.centre(box.middle, box.y + 7, *self._status(room))
        canvas.write(box.x, box.y + 9, _("Friends join with:"), "panel.soft")
        command = wrap(self._lobby.command(room), box.width - 2)
        widgets.write_lines(
            canvas, Box(box.x + 2, box.y + 10, box.width, 2), command, "panel.strong"
        )
        words = table_words(room.name, room.rules, room.players, room.stand_ins)
        caption = _("Fingerprint of those seated so far, the same on every screen:")
        canvas.write(box.x, box.y + 12, caption, "panel.soft")
        canvas.write(box.x + 2, box.y + 13, words, "panel")
        chat.draw_remarks(canvas, Box(box.x, box.y + 15, box.width, 5), self._session, "panel")
        keys: list[Key] = [enter_key(_("bot")), ("b", _("fill with bots"), "b")]
        keys = keys * bool(self._open_seats)
        keys += [("/", _("chat"), "/"), ("?", _("help"), "?"), escape_key(_("tables"))]
        widgets.key_bar(canvas, [*keys, ("q", _("quit"), "q")])

    def _draw_seat(self, canvas: Canvas, row: Box, room: Room, seat: int) -> None:
        player, is_on = room.players[seat], seat == self._selected
        canvas.fill(row, look := "lit" if is_on else "panel")
        name = fit(player.name, 28) if player else _("empty seat")
        canvas.write(row.x, row.y, f"{'▶' if is_on else ' '} {seat + 1}. {name}", look)
        notes = [
            _("you") * (seat == self._session.seat_number),
            narration.who_runs(player) if player else "",
            _("away") * (player is not None and not room.connected[seat]),
        ]
        canvas.right(row.right - 1, row.y, ", ".join(filter(None, notes)), look)
        if seat in self._open_seats:
            canvas.target(row, seat)

    def _status(self, room: Room) -> tuple[str, str]:
        if not self._session.online:
            return _("Connection lost. Reconnecting…"), "alarm"
        missing = room.players.count(None)
        status = ngettext(
            "Waiting for {count} more player.", "Waiting for {count} more players.", missing
        )
        if room.watching:
            status += " " + ngettext("{count} is watching.", "{count} are watching.", room.watching)
        return status, "panel.good"
