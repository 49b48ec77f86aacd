"""The live list of a lobby's tables."""

from client.connect import invitation
from client.connect.lobby import LobbyAccess, Resume, has_seat, list_tables
from client.screens.common import hosting
from client.screens.common.rules_form import new_table
from client.text import narration
from client.text.language import N_, _, ngettext
from client.ui import widgets
from client.ui.display import Display
from client.ui.menu import Item, Menu
from netcards.io.tasks import background
from netcards.protocol.messages import Listed, SeatRequest

_Choice = SeatRequest | Listed | str


async def choose_table(display: Display, lobby: LobbyAccess) -> tuple[SeatRequest | None, Resume]:
    """The request is None to leave the lobby."""
    tables: tuple[Listed, ...] | None = ()
    user = display.user
    await user.look_for_unfinished()
    is_seated = has_seat(user, lobby)

    def show(listed: tuple[Listed, ...] | None) -> None:
        nonlocal tables
        tables = listed
        display.refresh()

    def items() -> list[Item[_Choice]]:
        back = Item[_Choice](_("Back to my seat"), "back", _("Your unfinished game at this lobby."))
        return [
            *[back] * is_seated,
            Item(_("Quick join"), SeatRequest(), _("Sit at the fullest open table, or open one.")),
            Item(_("New table…"), "new", _("Choose the size and the rules. It can be private.")),
            Item(_("Join with a code…"), "code", _("For a private room.")),
            *[Item[_Choice](_("My lobby…"), "host", _("Who is here, and what a host can do."))]
            * lobby.hosting,
            *([Item(_("Connection lost. Reconnecting…"))] if tables is None else map(_row, tables)),
        ]

    menu, request = Menu(N_("Tables"), items, width=74), None
    async with background() as nursery:
        nursery.start_soon(list_tables, lobby, show)
        while request is None:
            match await hosting.guarded(display, lobby, lambda: menu.pick(display)):
                case None if await hosting.may_stop(display, lobby):
                    break
                case SeatRequest() as chosen:
                    request = chosen
                case "back":
                    return SeatRequest(), Resume.HERE
                case Listed() as table if is_seated and user.name in table.names:
                    request = SeatRequest(table.name)
                case Listed() as table:
                    request = await _join_full_table(display, table)
                case "new":
                    request = await new_table(display, N_("New table"))
                case "host":
                    await hosting.manage(display, lobby)
                case "code":
                    request = await _ask_code(display)
    # Naming a table is also the way back to a seat there.
    is_named = request and request.table and not request.setup
    return request, Resume.HERE if is_named else Resume.NO


def _row(table: Listed) -> Item[_Choice]:
    free = table.rules.players - len(table.names) - table.bots
    bots = [ngettext("{count} bot", "{count} bots", table.bots)] * bool(table.bots)
    state = ngettext("{count} seat free", "{count} seats free", free) if free > 0 else _("playing")
    label = _("Table {name}").format(name=table.name) + " · " + ", ".join(table.names)
    hint = narration.capitalised(narration.all_rules(table.rules, table.options))
    choice = SeatRequest(table.name) if free > 0 else table
    return Item(label, choice, hint, ", ".join([*bots, state]))


async def _join_full_table(display: Display, table: Listed) -> SeatRequest | None:
    ask = _("You watch meanwhile. If the players agree, you take a bot's seat at the next deal.")
    items = [
        Item(_("Watch"), SeatRequest(table.name, watch=True), _("You see nobody's cards.")),
        Item(_("Ask for a seat"), SeatRequest(table.name, knock=True), ask),
    ]
    return await Menu(N_("This table is playing"), lambda: items, width=56).pick(display)


async def _ask_code(display: Display) -> SeatRequest | None:
    hint, typed = _("The six digits shown in your friend's waiting room."), ""
    while (
        typed := await widgets.ask(display, _("Room code"), hint, invitation.LONGEST, typed) or ""
    ):
        if code := invitation.code_in(typed):
            return SeatRequest(code)
        hint = _("A code has six digits, as in 482-913.")
    return None
