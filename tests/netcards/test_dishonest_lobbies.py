"""A gallery of dishonest lobbies. Each is blamed itself, and no player is named."""

from contextlib import suppress

import pytest
import trio
from msgspec.structs import replace

from lobby.net.pipe import pipe
from netcards import codec
from netcards.engine import events
from netcards.engine.deal import Step
from netcards.hearts import Rules
from netcards.io.connect import Connector, KeyChanged, LobbyFault, LobbyOffence, OtherVersion
from netcards.io.link import MAX_FRAME, LinkLost, open_link
from netcards.io.session import Journal, Session
from netcards.io.tasks import background
from netcards.protocol import log, messages, moves
from netcards.protocol.messages import Joined, Line, SeatRequest
from scripts.memory_game import MemoryGame


@pytest.fixture(scope="module")
def table():
    table = MemoryGame()
    return table.run(until=lambda: len(table.lines) > 40)


async def visit(table, frames, saved=0, unsent=None, greeting=messages.GREETING, pinned=None):
    """Seat 0 meets a lobby that sends `frames`. Returns its session, its error and what it sent."""
    journal, heard = Journal(table.secrets[0]), []
    journal.lines, journal.unsent = table.lines[:saved], unsent

    async def serve(stream):
        async with open_link(stream) as link:
            link.send_frame(greeting)
            link.send(messages.Welcome(bytes(32), ""))
            for frame in frames:
                link.send_frame(frame if isinstance(frame, bytes) else codec.encode(frame))
                await link.drain()
            while True:
                heard.append(await link.receive_message())

    async def serve_quietly(stream):
        with suppress(LinkLost):
            await serve(stream)

    async with background() as nursery:

        async def open_pipe():
            ours, theirs = pipe()
            nursery.start_soon(serve_quietly, theirs)
            return ours, bytes(32)

        session = Session(Connector(open_pipe, pinned), journal, "Ann", SeatRequest())
        try:
            with trio.move_on_after(30):
                await session.run()
        except (LobbyFault, KeyChanged, OtherVersion) as error:
            return session, error, heard
    return session, None, heard


def forged_by_the_lobby(table):
    body = replace(log.parse(table.lines[30])[2], move=moves.Reveal(None))
    return [*table.lines[:30], log.sign(table.identities[4], body)]


def shown_another_log(table):
    """Two commitments in the other order, which is harmless until someone cites one order."""
    lines = table.lines
    early = [
        log.sign(
            table.identities[s],
            replace(log.parse(lines[s + 1])[2], cites=1, head=table.game.log.game),
        )
        for s in (1, 0)
    ]
    return [lines[0], *early, *lines[3:]]


TAMPERING = {
    "alters a card": (
        lambda c: [*c.lines[:25], c.lines[25].replace('"2C"', '"AC"')], LobbyOffence.FORGED),
    "signs for a player": (forged_by_the_lobby, LobbyOffence.FORGED),
    "drops a move": (lambda c: c.lines[:30] + c.lines[31:], LobbyOffence.FORKED),
    "reorders moves": (lambda c: [*c.lines[:30], c.lines[31], c.lines[30]], LobbyOffence.FORKED),
    "forks the log": (shown_another_log, LobbyOffence.FORKED),
    "changes the rules": (
        lambda c: [replace(c.charter, rules=Rules()).line(), *c.lines[1:]], LobbyOffence.FORKED),
    "replays another game": (lambda c: MemoryGame(1).lines, LobbyOffence.FORGED),
}  # fmt: skip


@pytest.mark.parametrize("name", TAMPERING)
async def test_a_lobby_that_tampers_with_the_log(autojump_clock, table, name):
    tamper, offence = TAMPERING[name]
    session, error, _ = await visit(table, [Joined(1, 99, None), *map(Line, tamper(table))])
    assert error.offence is offence
    assert not any(isinstance(event, events.Halted) for event, _ in session.events)


@pytest.mark.parametrize(
    ("joined", "offence"),
    [(Joined(1, 29, None), LobbyOffence.SHRUNK), (Joined(1, 30, bytes(32)), LobbyOffence.FORKED)],
)
async def test_a_lobby_that_rolls_the_log_back_gets_no_move(autojump_clock, table, joined, offence):
    session, error, heard = await visit(table, [joined], saved=30)
    assert (error.offence, session.seat.lines) == (offence, table.lines[:30])
    assert not any(b'"line"' in frame for frame in heard)


@pytest.mark.parametrize(
    "frame", [b"\x1b[2J", b"x" * (MAX_FRAME + 9), b'{"a":' + b"[" * 9000, Joined(1, 0, None)]
)
async def test_a_lobby_that_talks_nonsense(autojump_clock, table, frame):
    _, error, _ = await visit(table, [Joined(1, 0, None), frame])
    assert error.offence is LobbyOffence.NONSENSE


async def test_a_flood_of_chat_is_bounded_and_carries_no_escape_codes(autojump_clock, table):
    chat = b'{"type":"chat","name":"\\u001b]0;x","text":"\\u001b[2J\\u009b\\u202ehi","seat":0}'
    session, _, _ = await visit(table, [Joined(1, 0, None), *[chat] * 500])
    assert list(session.remarks) == [messages.Chat("]0;x", "[2Jhi", 0)] * 100


async def test_nothing_is_sent_to_a_lobby_whose_key_has_changed(autojump_clock, table):
    _, error, heard = await visit(table, [], pinned=b"1" * 32)
    assert (type(error), heard) == (KeyChanged, [])


async def test_a_saved_entry_that_is_already_in_the_log_is_not_waited_for(autojump_clock, table):
    session, _, _ = await visit(table, [], saved=30, unsent=table.lines[1])
    assert session.is_settled


async def test_another_protocol_version(autojump_clock, table):
    _, error, _ = await visit(table, [], greeting=b"netcards 2")
    assert error.theirs == 2


def signed(heard):
    requests = (messages.read_request(frame) for frame in heard if frame.startswith(b"{"))
    return [log.parse(line.text)[2].move for line in requests if isinstance(line, Line)]


async def test_a_room_that_lists_the_stand_ins_as_players_gets_no_seat(autojump_clock, table):
    it = table.charter
    room = messages.Room(it.name, it.rules, False, it.stand_ins, it.players, (True,) * 4, 0)
    _, _, heard = await visit(table, [Joined(1, 1, None), room, Line(table.lines[0])])
    assert [type(move) for move in signed(heard)] == [moves.Commit]


@pytest.mark.parametrize("lie", ["a stand-in", "hosted", "another box"])
async def test_a_charter_that_misstates_my_keys_is_refused(autojump_clock, table, lie):
    it = table.charter
    ann, *others = it.players
    charter = {
        "a stand-in": replace(
            it, players=(it.stand_ins[0], *others), stand_ins=(ann, *it.stand_ins[1:])
        ),
        "hosted": replace(it, players=(replace(ann, hosted=True), *others)),
        "another box": replace(it, players=(replace(ann, box=others[0].box), *others)),
    }[lie]
    _, error, heard = await visit(table, [Joined(1, 1, None), Line(charter.line())])
    assert (error.offence, signed(heard)) == (LobbyOffence.FORGED, [])


async def test_a_player_handed_a_deal_that_it_did_not_commit_to_hands_it_back(autojump_clock):
    table = MemoryGame()
    table.make(1, moves.Vote((0, 2, 3)))
    for seat in (0, 2, 3):
        table.seat_again(seat, table.identities[4 + seat])
    table.run(until=lambda: table.game.deal.step is Step.PASS)
    table.make(0, table.seats[0].hand_over())
    frames = [Joined(1, len(table.lines), None), *map(Line, table.lines)]
    session, _, heard = await visit(table, frames)
    assert session.seat.question() is None
    assert [type(move) for move in signed(heard)] == [moves.HandOver]
