"""A lobby's list of tables in `--plain`: printing it, and choosing a table from it."""

import trio

from client.actions import table_list
from client.actions.table_list import GoToTable, TableList
from client.connect.lobby import LobbyAccess, list_tables
from client.evening import NextSeat
from client.modes.plain import my_lobby, sentences, words
from client.output import say
from client.text.language import _
from client.user import User
from netcards.io.tasks import background
from netcards.protocol.messages import Listed


async def say_tables(lobby: LobbyAccess) -> tuple[Listed, ...] | None:
    """Prints the tables, and returns them. None if the lobby cannot be reached."""
    answers: list[tuple[Listed, ...] | None] = []
    has_answered = trio.Event()

    def note_answer(tables: tuple[Listed, ...] | None) -> None:
        answers.append(tables)
        has_answered.set()

    async with background() as nursery:
        nursery.start_soon(list_tables, lobby, note_answer)
        await has_answered.wait()
    tables = answers[-1]
    if tables is None:
        say(_("The connection to the lobby was lost: try again."))
    elif tables:
        say(*map(sentences.listed_table, tables))
    else:
        say(_("No table is open."))
    return tables


async def choose_table(user: User, lobby: LobbyAccess) -> NextSeat | None:
    """Takes commands until one chooses a table. None if the player leaves the lobby instead."""
    await user.look_for_unfinished()
    place = TableList(user, lobby, await say_tables(lobby))
    say(_("Type join and a table's name, or new, or help."))
    while True:
        line = await words.ask()
        with words.explaining_bad_input():
            typed = words.find(table_list.ACTIONS, line)
            if typed is None:
                say(*words.help_lines(table_list.ACTIONS, place))
                continue
            typed.kind.check(place)
            match typed.kind.read(typed.rest, place):
                case GoToTable() as action:
                    return NextSeat(action.request, action.resume)
                case table_list.Refresh():
                    place.tables = await say_tables(lobby)
                case table_list.MyLobby():
                    await my_lobby.present(lobby, typed.rest)
                case table_list.Quit():
                    if await my_lobby.confirm_leaving(lobby):
                        return None
                    say(_("You stay."))
