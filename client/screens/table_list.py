"""The live list of a lobby's tables, and the form for a new one."""

from dataclasses import replace
from typing import Any, NoReturn

import trio

from client.connect.lobby import LobbyAccess
from client.text import narration, rules
from client.text.language import N_, _, ngettext
from client.ui import widgets
from client.ui.display import Display
from client.ui.menu import Item, Menu, setting
from netcards import text
from netcards.hearts import Rules
from netcards.hearts.rules import OPTIONS
from netcards.io import connect
from netcards.io.link import LinkLost
from netcards.io.tasks import background
from netcards.protocol import messages
from netcards.protocol.messages import Listed, SeatRequest, Setup

_RETRY = 2


async def choose_table(display: Display, lobby: LobbyAccess) -> SeatRequest | None:
    tables: tuple[Listed, ...] | None = ()

    async def follow() -> NoReturn:
        nonlocal tables
        while True:
            try:
                async with lobby.connector.connect() as visit:
                    visit.link.send(messages.Browse())
                    while isinstance(
                        reply := await connect.receive_reply(visit.link), messages.Tables
                    ):
                        tables = reply.tables
                        display.refresh()
            except (LinkLost, connect.Unreachable):
                pass
            tables = None
            display.refresh()
            await trio.sleep(_RETRY)

    def items() -> list[Item[SeatRequest | str]]:
        return [
            Item(_("Quick join"), SeatRequest(), _("Sit at the fullest open table, or open one.")),
            Item(_("New table…"), "new", _("Choose the rules and the bots. It can be private.")),
            Item(_("Join with a code…"), "code", _("For a private room.")),
            *([Item(_("Connection lost. Reconnecting…"))] if tables is None else map(_row, tables)),
        ]

    menu, wish = Menu(N_("Tables"), items, width=74), None
    async with background() as nursery:
        nursery.start_soon(follow)
        while wish is None and (chosen := await menu.pick(display)):
            if isinstance(chosen, SeatRequest):
                wish = chosen
            else:
                wish = await (new_table(display) if chosen == "new" else _ask_code(display))
    return wish


def _row(table: Listed) -> Item[SeatRequest | str]:
    free = 4 - len(table.names) - table.bots
    bots = [ngettext("{count} bot", "{count} bots", table.bots)] * bool(table.bots)
    state = ngettext("{count} seat free", "{count} seats free", free) if free > 0 else _("watch")
    label = _("Table {name}").format(name=table.name) + " · " + ", ".join(table.names)
    hint = narration.capitalised(rules.summary(table.rules))
    return Item(label, SeatRequest(table.name, watch=free <= 0), hint, ", ".join([*bots, state]))


async def _ask_code(display: Display) -> SeatRequest | None:
    hint = _("The six digits shown in your friend's waiting room.")
    while typed := await widgets.ask(display, _("Room code"), hint, 12):
        if code := messages.as_code(typed):
            return SeatRequest(code)
        hint = _("A code has six digits, as in 482-913.")
    return None


class _Form:
    def __init__(self, display: Display, solo: bool) -> None:
        options = display.user.options
        self.user, self.solo = display.user, solo
        self.rules, self.name, self.private = options.rules or Rules(), "", False
        self.bots = 3 if solo else 0

    def items(self) -> list[Item[str]]:
        now, yes_no = self.rules, {False: _("no"), True: _("yes")}
        passing = {"alternate": _("alternate"), "none": _("no passing")}
        targets = {target: str(target) for target in OPTIONS["target"]}
        start = _("Deal") if self.solo else _("Open the table")
        moons = {"old": _("old moon"), "new": _("new moon")}
        rows: list[Item[str]] = [
            Item(start, "open", _("Start with the settings below.")),
            setting(
                _("Bots"), rules.levels(), self.user.profile.bot_level,
                lambda level: self.user.remember(bot_level=level),
                _("Easy follows rules of thumb; normal is strong; expert also looks ahead."),
            ),
            self._rule("target", _("Target"), targets, rules.explain_target(now)),
            self._rule("passing", _("Passing"), passing, rules.explain_passing(now)),
            self._rule("jack_of_diamonds", _("J♦ −10"), yes_no, rules.explain_jack(now)),
            self._rule("moon", _("Moon"), moons, rules.explain_moon(now)),
        ]  # fmt: skip
        if self.solo:
            return rows
        rows.insert(
            1,
            setting(
                _("Seats for bots"), {n: str(n) for n in range(4)}, self.bots,
                lambda bots: setattr(self, "bots", bots), _("You can add more while you wait."),
            ),
        )  # fmt: skip
        hint = _("A private room is not listed, and is joined with a code.")
        rows.append(
            setting(
                _("Private"), yes_no, self.private, lambda on: setattr(self, "private", on), hint
            )
        )
        if not self.private:
            rows.append(
                Item(_("Name"), "name", _("Shown in the list of tables."), self.name or "…")
            )
        return rows

    def wish(self) -> SeatRequest:
        setup = Setup(self.rules, (self.user.profile.bot_level,) * self.bots, self.private)
        return SeatRequest(None if self.private else self.name or None, setup, must_be_new=True)

    def _rule(self, option: str, label: str, choices: dict[Any, str], hint: str) -> Item[str]:
        def change(value: Any) -> None:
            self.rules = replace(self.rules, **{option: value})

        return setting(label, choices, getattr(self.rules, option), change, hint)


async def new_table(display: Display, solo: bool = False) -> SeatRequest | None:
    form = _Form(display, solo)
    menu = Menu(N_("Play against bots") if solo else N_("New table"), form.items, width=74)
    while (chosen := await menu.pick(display)) == "name":
        hint, limit = _("Shown in the list of tables."), text.TABLE_NAME_LENGTH
        name = await widgets.ask(display, _("Name"), hint, limit, form.name)
        form.name = form.name if name is None else name
    return form.wish() if chosen else None
