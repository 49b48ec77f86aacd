"""The live list of a lobby's tables."""

from collections.abc import Awaitable, Callable
from functools import partial

from client.actions import action, table_list
from client.actions.table_list import ListAction, TableList
from client.connect import invitation
from client.connect.lobby import LobbyAccess, Resume, has_seat, list_tables
from client.evening import Sitting
from client.screens.common import hosting
from client.screens.common.rules_form import new_table
from client.text import narration
from client.text.language import N_, _, ngettext
from client.ui import widgets
from client.ui.display import Display
from client.ui.menu import Item, Menu
from netcards.io.tasks import background
from netcards.protocol.messages import Listed, SeatRequest

_RowValue = Sitting | Callable[[], Awaitable[Sitting | None]]
"""What a row leads to: a table to sit at, or a function that asks the player more."""


async def choose_table(display: Display, lobby: LobbyAccess) -> Sitting | None:
    """Show the list until the player chooses a table. None if they leave the lobby."""
    await display.user.look_for_unfinished()
    tables = _Tables(display, lobby)
    menu = Menu(N_("Tables"), tables.items, width=74)
    async with background() as nursery:
        nursery.start_soon(list_tables, lobby, tables.show)
        while True:
            row = await hosting.confirming_quit(display, lobby, partial(menu.pick, display))
            if row is None:
                if await hosting.may_stop(display, lobby):
                    return None
                continue
            sitting = row if isinstance(row, Sitting) else await row()
            if sitting:
                return sitting
    return None


class _Tables:
    def __init__(self, display: Display, lobby: LobbyAccess) -> None:
        self._display = display
        self._lobby = lobby
        self._has_seat = has_seat(display.user, lobby)
        self._listed: tuple[Listed, ...] | None = ()
        """None while the lobby cannot be reached."""

    def show(self, listed: tuple[Listed, ...] | None) -> None:
        self._listed = listed
        self._display.refresh()

    def items(self) -> list[Item[_RowValue]]:
        rows: dict[ListAction, _RowValue] = {
            table_list.BackToSeat(): Sitting(SeatRequest(), Resume.HERE),
            table_list.QuickJoin(): Sitting(SeatRequest()),
            table_list.NewTable(): self._new_table,
            table_list.JoinTable(): self._ask_code,
            table_list.MyLobby(): self._manage,
        }
        choices = action.menu(table_list.ACTIONS, TableList(self._has_seat, self._lobby.hosting))
        items = [Item(choice.label, rows[choice.action], choice.help) for choice in choices]
        if self._listed is None:
            return [*items, Item(_("Connection lost. Reconnecting…"))]
        return [*items, *map(self._row, self._listed)]

    def _row(self, table: Listed) -> Item[_RowValue]:
        free_seats = table.rules.players - len(table.names) - table.bots
        details = [ngettext("{count} bot", "{count} bots", table.bots)] if table.bots else []
        if free_seats > 0:
            details.append(ngettext("{count} seat free", "{count} seats free", free_seats))
        else:
            details.append(_("playing"))
        label = _("Table {name}").format(name=table.name) + " · " + ", ".join(table.names)
        hint = narration.capitalised(narration.all_rules(table.rules, table.options))
        is_mine = self._has_seat and self._display.user.name in table.names
        row = (
            _sitting_for(SeatRequest(table.name))
            if free_seats > 0 or is_mine
            else partial(self._watch_or_knock, table)
        )
        return Item(label, row, hint, ", ".join(details))

    async def _new_table(self) -> Sitting | None:
        """Open the form for a new table.

        It starts from the first listed table's rules, since the player most likely wants the same
        game.
        """
        start = None
        if self._listed and not self._display.user.options.rules:
            start = (self._listed[0].rules, self._listed[0].options)
        request = await new_table(self._display, N_("New table"), start)
        return Sitting(request) if request else None

    async def _manage(self) -> None:
        await hosting.manage(self._display, self._lobby)

    async def _watch_or_knock(self, table: Listed) -> Sitting | None:
        knock_hint = _(
            "You watch meanwhile. If the players agree, you take a bot's seat at the next deal."
        )
        watch = _sitting_for(SeatRequest(table.name, watch=True))
        items = [
            Item(_("Watch"), watch, _("You see nobody's cards.")),
            Item(
                _("Ask for a seat"), _sitting_for(SeatRequest(table.name, knock=True)), knock_hint
            ),
        ]
        return await Menu(N_("This table is playing"), lambda: items, width=56).pick(self._display)

    async def _ask_code(self) -> Sitting | None:
        hint = _("The digits shown in your friend's waiting room.")
        typed: str | None = ""
        while True:
            typed = await widgets.ask(
                self._display, _("Room code"), hint, invitation.LONGEST, typed or ""
            )
            if not typed:
                return None
            code = invitation.code_in(typed)
            if code:
                return _sitting_for(SeatRequest(code))
            hint = _("A code has nine digits, as in 482-913-057.")


def _sitting_for(request: SeatRequest) -> Sitting:
    """Make this request, but take back the player's own seat if they have one at that table."""
    return Sitting(request, Resume.HERE)
