"""A gallery of dishonest lobbies. Each is blamed itself, and no player is named."""

from contextlib import suppress

import pytest
import trio
from msgspec.structs import replace

from lobby.net.pipe import pipe
from netcards.game import events
from netcards.hearts import Rules
from netcards.io.connect import Connector, KeyChanged, OpenStream, OtherVersion
from netcards.io.link import MAX_FRAME, LinkLost, open_link
from netcards.io.session import Session
from netcards.io.tasks import background
from netcards.player.errors import LobbyFault, LobbyOffence, RefusedByLobby
from netcards.player.journal import Journal
from netcards.player.machine import PlayerMachine
from netcards.player.role import Role
from netcards.protocol import entries, messages, moves
from netcards.protocol.charter import TableOptions
from netcards.protocol.charter_line import write_charter
from netcards.protocol.greeting import GREETING
from netcards.protocol.messages import Joined, Line, SeatRequest
from tests.support.memory import until, with_bots, world
from tests.support.memory_game import MemoryGame


@pytest.fixture(scope="module")
def table():
    table = MemoryGame()
    return table.run(until=lambda: len(table.lines) > 40)


async def at_once(work):
    return work()


def joined_at(table, length):
    return Joined(1, length, None, table.game.log.head(length))


async def visit(table, frames, saved=0, unsent=None, greeting=GREETING, pinned=None):
    """Seat 0 meets a lobby that sends `frames`. Returns its player, its error and what it sent."""
    journal, heard = Journal(table.secrets[0], table.lines[:saved], unsent=unsent), []

    async def serve(stream):
        with suppress(LinkLost):
            async with open_link(stream) as link:
                link.send_frame(greeting)
                link.send(messages.Welcome(bytes(32), ""))
                for frame in frames:
                    (link.send_frame if isinstance(frame, bytes) else link.send)(frame)
                    await link.drain()
                while True:
                    heard.append(await link.receive_message())

    async with background() as nursery:

        async def open_pipe():
            ours, theirs = pipe()
            nursery.start_soon(serve, theirs)
            return OpenStream(ours, bytes(32))

        player = PlayerMachine(journal, Role("Ann", SeatRequest()))
        try:
            with trio.move_on_after(300):
                await Session(Connector(open_pipe, pinned, offload=at_once), player).run()
        except (LobbyFault, KeyChanged, OtherVersion, RefusedByLobby) as error:
            return player, error, heard
    return player, None, heard


def body_of(table, line):
    return entries.parse(line, entries.BODY).body


def signed_by(identity, body):
    return entries.write(body, [identity.sign(entries.to_sign(body))])


def forged_by_the_lobby(table):
    body = replace(body_of(table, table.lines[30]), move=moves.Reveal(None))
    return [*table.lines[:30], signed_by(table.identities[4], body)]


def shown_another_log(table):
    """Two commitments in the other order, which is harmless until someone cites one order."""
    lines, game = table.lines, table.game.log.game_id
    early = [
        signed_by(table.identities[s], replace(body_of(table, lines[s + 1]), cites=1, head=game))
        for s in (1, 0)
    ]
    return [lines[0], *early, *lines[3:]]


def from_another_game(table):
    other = MemoryGame(1)
    other.step()
    return other.lines[1]


TAMPERING = {
    "alters a card": (
        lambda c: [*c.lines[:25], c.lines[25].replace('"2C"', '"AC"')],
        LobbyOffence.FORGED,
    ),
    "signs for a player": (forged_by_the_lobby, LobbyOffence.FORGED),
    "drops a move": (lambda c: c.lines[:30] + c.lines[31:], LobbyOffence.FORKED),
    "reorders moves": (lambda c: [*c.lines[:30], c.lines[31], c.lines[30]], LobbyOffence.FORKED),
    "forks the log": (shown_another_log, LobbyOffence.FORKED),
    "changes the rules": (
        lambda c: [write_charter(replace(c.charter, rules=Rules())), *c.lines[1:]],
        LobbyOffence.FORKED,
    ),
    "replays another game": (lambda c: [c.lines[0], from_another_game(c)], LobbyOffence.FORGED),
}


@pytest.mark.parametrize("name", TAMPERING)
async def test_a_lobby_that_tampers_with_the_log(autojump_clock, table, name):
    tamper, offence = TAMPERING[name]
    player, error, _ = await visit(table, [Joined(1, 99, None), *map(Line, tamper(table))])
    assert error.offence is offence
    assert not any(isinstance(event, events.Halted) for event, *_ in player.happenings)


@pytest.mark.parametrize(
    ("joined", "offence"),
    [(Joined(1, 29, None), LobbyOffence.SHRUNK), (Joined(1, 30, bytes(32)), LobbyOffence.FORKED)],
)
async def test_a_lobby_that_rolls_the_log_back_gets_no_move(autojump_clock, table, joined, offence):
    player, error, heard = await visit(table, [joined], saved=30)
    assert (error.offence, player.seat.lines) == (offence, table.lines[:30])
    assert not any(b'"line"' in frame for frame in heard)


@pytest.mark.parametrize(
    "frame", [b"\x1b[2J", b"x" * (MAX_FRAME + 9), b'{"a":' + b"[" * 9000, Joined(1, 0, None)]
)
async def test_a_lobby_that_talks_nonsense(autojump_clock, table, frame):
    _, error, _ = await visit(table, [Joined(1, 0, None), frame])
    assert error.offence is LobbyOffence.NONSENSE


async def test_a_flood_of_chat_is_bounded_and_carries_no_escape_codes(autojump_clock, table):
    chat = b'{"type":"chat","name":"\\u001b]0;x","text":"\\u001b[2J\\u009b\\u202ehi","seat":0}'
    player, _, _ = await visit(table, [Joined(1, 0, None), *[chat] * 500])
    assert [it.message for it in player.snapshot.remarks] == [
        messages.Chat("]0;x", "[2Jhi", 0)
    ] * 100


async def test_nothing_is_sent_to_a_lobby_whose_key_has_changed(autojump_clock, table):
    _, error, heard = await visit(table, [], pinned=b"1" * 32)
    assert (type(error), heard) == (KeyChanged, [])


async def test_a_person_in_a_game_learns_that_the_key_has_changed(autojump_clock, tmp_path):
    async with world(tmp_path) as w:
        ann = await w.seated("Ann", with_bots(3), attended=True)
        await until(ann.question)
        pinned = w.network.key
        w.network.key = b"1" * 32
        w.network.cut("Ann")
        await until(lambda: ann.has_lobby_key_changed)
        assert not ann.online
        w.network.key = pinned
        await until(lambda: ann.online)
        assert not ann.has_lobby_key_changed


async def test_a_saved_entry_that_is_already_in_the_log_is_not_waited_for(autojump_clock, table):
    player, _, _ = await visit(table, [], saved=30, unsent=table.lines[1])
    assert player.is_settled


async def test_another_protocol_version(autojump_clock, table):
    _, error, _ = await visit(table, [], greeting=b"netcards 4")
    assert error.theirs == 4


def signed(table, heard):
    """The kinds of all the entries and votes that the client signed."""
    requests = [messages.read_request(frame) for frame in heard if frame.startswith(b"{")]
    lines = [it.text for it in requests if isinstance(it, Line)]
    votes = [it.motion.move for it in requests if isinstance(it, messages.Vote)]
    return [type(move) for move in [*(body_of(table, line).move for line in lines), *votes]]


def room_of(table, **changes):
    it = table.charter
    room = messages.Room(
        it.name, it.rules, private=False, players=it.players, stand_ins=tuple(table.stand_ins)
    )
    return replace(room, **changes)


def whole_log(table, *more):
    return [joined_at(table, len(table.lines)), *map(Line, table.lines), *more]


async def test_a_room_that_lists_the_stand_ins_as_players_gets_no_seat(autojump_clock, table):
    room = room_of(table, players=tuple(table.stand_ins), stand_ins=table.charter.players)
    for frames, moved in [
        ([room, Line(table.lines[0])], []),
        ([Line(table.lines[0]), room], [moves.Commit]),
    ]:
        _, _, heard = await visit(table, [joined_at(table, 1), *frames])
        assert signed(table, heard) == moved


@pytest.mark.parametrize("lie", [{"hosted": True}, {"box": bytes(32)}])
async def test_a_charter_that_misstates_my_keys_is_refused(autojump_clock, table, lie):
    ann, *others = table.charter.players
    charter = replace(table.charter, players=(replace(ann, **lie), *others))
    _, error, heard = await visit(table, [Joined(1, 1, None), Line(write_charter(charter))])
    assert (error.offence, signed(table, heard)) == (LobbyOffence.FORGED, [])


async def test_a_motion_that_seats_my_key_as_a_bot_is_refused(autojump_clock):
    table, watcher = MemoryGame(1), MemoryGame(0)
    table.stand_ins[2] = watcher.identities[0].player("Elsa", "normal", hosted=True)
    table.post(table.motion(2))
    _, error, heard = await visit(watcher, whole_log(table))
    assert (error.offence, signed(table, heard)) == (LobbyOffence.FORGED, [])


@pytest.mark.parametrize("why", messages.Refusal)
async def test_no_refusal_ends_a_players_claim_on_its_seat(autojump_clock, table, why):
    player, _, heard = await visit(table, [messages.Refused(why)], saved=30)
    assert (player.is_done, signed(table, heard)) == (False, [])


async def test_a_claimed_absence_and_a_forged_vote_get_no_vote(autojump_clock):
    table = MemoryGame()
    table.run(until=lambda: table.game.deal.board and table.game.deal.due == {1})
    real, unowed = (entries.parse(table.motion(seat), entries.BODY) for seat in (1, 2))
    tallies = (
        messages.Tally(real.body, (None, bytes(64), bytes(64))),
        messages.Tally(unowed.body, (None, *unowed.signatures[1:])),
    )
    room = room_of(table, absent=tuple(player.key for player in table.charter.players))
    _, _, heard = await visit(table, whole_log(table, room, messages.Votes(tallies)))
    assert signed(table, heard) == []

    followed = messages.Votes((messages.Tally(real.body, (None, *real.signatures[1:])),))
    _, _, heard = await visit(table, whole_log(table, room, followed))
    assert signed(table, heard) == [moves.Motion]


async def test_a_seat_file_from_a_backup_commits_to_a_new_seed(autojump_clock):
    table = MemoryGame()
    twice = [(await visit(table, whole_log(table)))[0]._own_log.pending for _ in range(2)]
    assert len({pending.body.move.commitment for pending in twice}) == 2


@pytest.mark.parametrize("term", ["rules", "options", "players"])
async def test_a_charter_on_other_terms_than_the_room_showed_is_refused(
    autojump_clock, table, term
):
    other = {
        "rules": Rules(target=150),
        "options": TableOptions(all_tricks=True),
        "players": (*table.charter.players[:3], table.stand_ins[3]),
    }
    room = replace(room_of(table), **{term: other[term]})
    _, error, heard = await visit(table, [joined_at(table, 1), room, Line(table.lines[0])])
    assert (error.offence, signed(table, heard)) == (LobbyOffence.FORGED, [])


async def test_a_charter_with_two_names_that_look_alike_is_refused(autojump_clock, table):
    twins = table.lines[0].replace('"Bob"', '"ANN"')
    _, error, heard = await visit(table, [joined_at(table, 1), Line(twins)])
    assert (error.offence, signed(table, heard)) == (LobbyOffence.FORGED, [])
