"""The live list of a lobby's tables."""

from collections.abc import Awaitable, Callable
from functools import partial

from client.actions import action, table_list
from client.actions.table_list import GoToTable, JoinTable, ListAction, TableList, Watch
from client.connect import invitation
from client.connect.lobby import LobbyAccess, list_tables
from client.evening import NextSeat
from client.screens.common import hosting
from client.screens.common.rules_form import new_table
from client.text import narration
from client.text.language import N_, _, ngettext
from client.ui import widgets
from client.ui.display import Display
from client.ui.menu import Item, Menu
from netcards.io.tasks import background
from netcards.protocol.messages import Listed

_RowValue = GoToTable | Callable[[], Awaitable[GoToTable | None]]
"""What a row leads to: a table to sit at, or a function that asks the player more."""


async def choose_table(display: Display, lobby: LobbyAccess) -> NextSeat | None:
    """Show the list until the player chooses a table. None if they leave the lobby."""
    await display.user.look_for_unfinished()
    tables = _Tables(display, lobby)
    menu = Menu(N_("Tables"), tables.items, width=74)
    async with background() as nursery:
        nursery.start_soon(list_tables, lobby, tables.show)
        while True:
            row = await hosting.confirming_quit(display, lobby, partial(menu.pick, display))
            if row is None:
                if await hosting.confirm_leaving(display, lobby):
                    return None
                continue
            chosen = row if isinstance(row, GoToTable) else await row()
            if chosen:
                return NextSeat(chosen.request, chosen.resume)
    return None


class _Tables:
    def __init__(self, display: Display, lobby: LobbyAccess) -> None:
        self._display = display
        self._place = TableList(display.user, lobby)

    def show(self, listed: tuple[Listed, ...] | None) -> None:
        """Take the latest list of tables, or None while the lobby cannot be reached."""
        self._place.tables = listed
        self._display.refresh()

    def items(self) -> list[Item[_RowValue]]:
        rows: dict[ListAction, _RowValue] = {
            table_list.BackToSeat(): table_list.BackToSeat(),
            table_list.QuickJoin(): table_list.QuickJoin(),
            table_list.NewTable(): self._new_table,
            JoinTable(): self._ask_code,
            table_list.MyLobby(): self._manage,
        }
        choices = action.menu(table_list.ACTIONS, self._place)
        items = [Item(choice.label, rows[choice.action], choice.help) for choice in choices]
        if self._place.tables is None:
            return [*items, Item(_("Connection lost. Reconnecting…"))]
        return [*items, *map(self._row, self._place.tables)]

    def _row(self, table: Listed) -> Item[_RowValue]:
        free_seats = table.rules.players - len(table.names) - table.bots
        details = [ngettext("{count} bot", "{count} bots", table.bots)] if table.bots else []
        if free_seats > 0:
            details.append(ngettext("{count} seat free", "{count} seats free", free_seats))
        else:
            details.append(_("playing"))
        label = _("Table {name}").format(name=table.name) + " · " + ", ".join(table.names)
        hint = narration.capitalised(narration.all_rules(table.rules, table.options))
        # The list gives only names, so this is a guess at the table of the player's unfinished
        # game.
        is_mine = self._place.has_seat and self._display.user.name in table.names
        row: _RowValue = partial(self._watch_or_knock, table)
        if free_seats > 0 or is_mine:
            row = JoinTable.named(table.name)
        return Item(label, row, hint, ", ".join(details))

    async def _new_table(self) -> GoToTable | None:
        request = await new_table(self._display, N_("New table"), self._place.tables or ())
        return table_list.NewTable(request) if request else None

    async def _manage(self) -> None:
        await hosting.manage(self._display, self._place.lobby)

    async def _watch_or_knock(self, table: Listed) -> GoToTable | None:
        knock_hint = _(
            "You watch meanwhile. If the players agree, you take a bot's seat at the next deal."
        )
        items: list[Item[GoToTable]] = [
            Item(_("Watch"), Watch.named(table.name), _(Watch.help)),
            Item(_("Ask for a seat"), JoinTable.named(table.name), knock_hint),
        ]
        return await Menu(N_("This table is playing"), lambda: items, width=56).pick(self._display)

    async def _ask_code(self) -> GoToTable | None:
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
                return JoinTable.named(code)
            hint = _("A code has nine digits, as in 482-913-057.")
