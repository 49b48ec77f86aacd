"""A lobby's list of tables in `--plain`: printing it, and choosing a table from it."""

import trio
from msgspec.structs import replace

from client import options
from client.actions import table_list
from client.actions.action import CannotDo
from client.actions.table_list import TableList
from client.connect import invitation
from client.connect.lobby import LobbyAccess, Resume, first_request, has_seat, list_tables
from client.evening import Sitting
from client.modes.plain import my_lobby, sentences, words
from client.output import say
from client.text import fields
from client.text.language import _
from client.user import User
from netcards import text
from netcards.io.tasks import background
from netcards.protocol.messages import Listed, SeatRequest, Setup


async def say_tables(lobby: LobbyAccess) -> None:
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


async def choose_table(user: User, lobby: LobbyAccess) -> Sitting | None:
    """Takes commands until one chooses a table. None if the player leaves the lobby instead."""
    await user.look_for_unfinished()
    place = TableList(has_seat(user, lobby), lobby.hosting)
    await say_tables(lobby)
    say(_("Type join and a table's name, or new, or help."))
    while True:
        line = await words.ask()
        with words.explaining_mistakes():
            typed = words.find(table_list.ACTIONS, line)
            if typed is None:
                say(*words.help_lines(table_list.ACTIONS, place))
                continue
            typed.kind.check(place)
            if typed.kind is table_list.Quit:
                return None
            sitting = await _act(user, lobby, typed)
            if sitting:
                return sitting


async def _act(user: User, lobby: LobbyAccess, typed: words.Typed) -> Sitting | None:
    match typed.kind():
        case table_list.BackToSeat():
            return Sitting(SeatRequest(), Resume.HERE)
        case table_list.QuickJoin():
            return Sitting(SeatRequest())
        case table_list.NewTable():
            user.options = options.with_table_flags(user.options, typed.rest.split())
            request = first_request(user)
            return Sitting(replace(request, setup=request.setup or Setup(), must_be_new=True))
        case table_list.JoinTable():
            return Sitting(SeatRequest(_table_name(typed.rest), knock=True), Resume.HERE)
        case table_list.Watch():
            return Sitting(SeatRequest(_table_name(typed.rest), watch=True))
        case table_list.MyLobby():
            await my_lobby.present(lobby, typed.rest)
        case _:
            await say_tables(lobby)
    return None


def _table_name(typed: str) -> str:
    if not typed:
        raise CannotDo(_("Add the table's name, or the room's code."))
    return invitation.code_in(typed) or fields.text_reader(text.TABLE_NAME_LENGTH)(typed)
