"""Feeds each parser damaged copies of real input. Only its own kind of error may come out."""

import argparse
import json
import random
import time
from contextlib import suppress
from functools import cache
from ipaddress import ip_interface
from pathlib import Path

import msgspec
import trio
import trio.testing

from client.actions.action import CannotDo
from client.actions.table import ACTIONS
from client.modes import json_input
from client.text import season as season_text
from netcards import codec, text
from netcards.codec import Malformed
from netcards.crypto.pake import MESSAGE_SIZE, PasswordExchange
from netcards.crypto.primitives import Unreadable
from netcards.game import record
from netcards.groups import messages as group_messages
from netcards.groups import season
from netcards.groups.group import Group
from netcards.io import discovery, mdns
from netcards.io.adapters import Adapter
from netcards.io.link import MAX_FRAME, LinkLost, open_link
from netcards.protocol import entries, log, messages
from netcards.protocol.charter_line import read_charter
from netcards.protocol.greeting import GREETING, version_in
from netcards.protocol.moves import Seated
from tests.support import seasons
from tests.support.memory_game import MemoryGame

_SPLICES = [
    b"[" * 5000,
    b'{"a":' * 3000,
    b"\\ud800",
    b"\\u001b[2J",
    b"\xff",
    b"\x00",
    b"\n",
    b"\r",
    b'"',
    b"null",
    b"-1",
    b"1e999",
    b"9" * 5000,
    b"{}",
    b"[]",
    b'""',
    b'" "',
    b"true",
    b"x" * 40_000,
]
_VERSION_1_RECORD = Path(__file__).parents[1] / "tests/fixtures/v1/records/vote.hearts"


@cache
def table() -> MemoryGame:
    """A hand's first cards, and each way in which a seat changes."""
    played = MemoryGame()
    played.run(until=lambda: len(played.lines) > 28)
    played.leave(1)
    played.carry(last="hand")
    played.carry(2, admit=Seated(1, played.newcomer("Zoé")))
    played.step()
    return played


@cache
def samples() -> dict[str, list[bytes]]:
    new = table()
    old = _VERSION_1_RECORD.read_text().splitlines()[1:31]
    charter = new.charter
    ann = charter.players[0]
    rules = charter.rules
    request = messages.SeatRequest("den", messages.Setup(bots=("easy",)))
    motion = entries.parse(new.motion(3, by=[0]), entries.BODY)
    room = messages.Room(
        "den",
        rules,
        private=False,
        players=charter.players,
        stand_ins=tuple(new.stand_ins),
        absent=(ann.key,),
        watching=1,
        watchers=(messages.Watcher(ann, wants_seat=True),),
        opener=0,
        countdown=2.5,
        held_by="Ann",
        hints=(0, 1, 0, 0),
    )
    said = [
        messages.Login(bytes(33), bytes(32)),
        messages.LobbyProof(bytes(33), bytes(32)),
        messages.ClientProof(bytes(32)),
        room,
        messages.Say("hello"),
        messages.Chat("Ann", "hello", 0),
        messages.Join(ann, bytes(64), request, 1, 2, messages.HeldLog(bytes(32), bytes(32))),
        messages.Tables((messages.Listed("den", rules, ("Ann",), 1),)),
        messages.SetBot(1, "easy"),
        messages.Line(new.lines[1]),
        messages.Upload(3),
        messages.Joined(1, 2, bytes(32)),
        messages.Welcome(bytes(32), "lan:1"),
        messages.Refused(messages.Refusal.TABLE_FULL),
        messages.Lines(tuple(new.lines[:3])),
        messages.Vote(motion.body, bytes(64)),
        messages.Declined("Ann", motion.body),
        messages.Votes((messages.Tally(motion.body, tuple(motion.signatures)),)),
        messages.SetRules(rules, charter.options),
        messages.Swap(0, 1),
        messages.Rename("Zoé"),
        messages.SwapIn(ann.key, 1),
        messages.Nudged("Ann"),
        messages.Start("easy"),
    ]
    frames = [codec.encode(message) for message in said]
    announced = discovery.Announcement(
        bytes(32), "Ann", ("Zoé",), has_password=True, groups=(bytes(16),)
    )
    commands = ['"replace","seats":[2]', '"admit","name":"Zoé"', '"say","text":"hi"', '"leave"']
    commands += ['"last_hand","now":true', '"start"', '"carry_on"']
    return {
        "frames": [b"\n".join(frames) + b"\n"],
        "messages": frames,
        "groups": seasons.sample_frames(),
        "entries": [line.encode() for line in (*new.lines, *old)],
        "records": [
            record.dump(lines[:length]) for lines in (new.lines, old) for length in (6, None)
        ],
        "exchanges": [_exchange(is_lobby=False).message],
        "greetings": [GREETING],
        "announcements": [json.dumps(discovery.write_properties(announced)).encode()],
        "commands": [f'{{"do":{command}}}'.encode() for command in commands],
    }


def damage(data: bytes, rng: random.Random) -> bytes:
    for _ in range(rng.randint(1, 3)):
        start = rng.randrange(len(data) + 1)
        if rng.random() < 0.5:
            # Just after a colon, a splice replaces a value and often leaves valid JSON.
            start = data.find(b'":', start) + 2
            stop = max(data.find(b",", start), start)
        else:
            stop = start + rng.choice([0, 1, 1, 8, 200])
        patch = rng.choice([b"", rng.randbytes(1), rng.choice(_SPLICES), rng.choice(_SPLICES)])
        data = data[:start] + patch + data[stop:]
    return data


def read_frames(data: bytes, chunk: int = 1000) -> list[bytes]:
    async def read() -> list[bytes]:
        ours, theirs = trio.testing.memory_stream_pair()
        for start in range(0, len(data), chunk):
            await theirs.send_all(data[start : start + chunk])
        await theirs.send_eof()
        receive_some = ours.receive_stream.receive_some
        ours.receive_stream.receive_some = lambda _most=None: receive_some(chunk)
        frames = []
        with suppress(LinkLost, Malformed):
            async with open_link(ours) as link:
                while True:
                    frames.append(await link.receive())
        return frames

    return trio.run(read)


def check_frames(data: bytes) -> None:
    whole = data.split(b"\n")[:-1]
    fitting = next((n for n, frame in enumerate(whole) if len(frame) > MAX_FRAME), len(whole))
    assert read_frames(data) == whole[:fitting]


def check_messages(data: bytes) -> None:
    raw = messages.Line | messages.Lines
    for read in (messages.read_request, messages.read_reply):
        with suppress(Malformed):
            message = read(data)
            frame = codec.encode(message)
            assert read(frame) == message
            assert isinstance(message, raw) or b"\\u001b" not in frame


def check_groups(data: bytes) -> None:
    """Whatever facts get through must also add up to a season that can be shown."""
    for read in (group_messages.read_request, group_messages.read_reply):
        with suppress(Malformed):
            message = read(data)
            frame = codec.encode(message)
            assert read(frame) == message
            assert b"\\u001b" not in frame
            group = Group(getattr(message, "facts", ()))
            games = season.all_games(group, season.OwnRecords())
            lines = season_text.standings(season.standings(group, games))
            lines += [season_text.game_line(game, group) for game in games]
            assert not any("\n" in line for line in lines)


def check_entries(data: bytes) -> None:
    line = data.decode(errors="replace")
    with suppress(Malformed):
        assert all(player.name.isprintable() for player in read_charter(line).players)
    with suppress(Malformed, log.Forged, log.Forked):
        table().game.check(line)
        assert line in table().lines


def check_commands(data: bytes) -> None:
    line = data.decode(errors="replace")
    if json_input.is_command(line):
        with suppress(CannotDo):
            assert type(json_input.read_command(line, ACTIONS)) in ACTIONS


def check_records(data: bytes) -> None:
    with suppress(record.BadRecord):
        game = record.load(data).game
        assert (game.verdict, game.result) == (None, None)


def _exchange(*, is_lobby: bool) -> PasswordExchange:
    entropy = random.Random(is_lobby).randbytes
    return PasswordExchange("secret", "login", bytes(32), is_lobby=is_lobby, entropy=entropy)


def check_exchanges(data: bytes) -> None:
    """A damaged message is refused, or gives a key that its sender does not share."""
    client = _exchange(is_lobby=False)
    lobby = _exchange(is_lobby=True)
    # Few damaged messages keep their length, and only those reach the curve.
    theirs = data[:MESSAGE_SIZE].ljust(MESSAGE_SIZE, b"\0")
    with suppress(Unreadable):
        confirmation = lobby.finish(theirs).confirmation
        is_confirmed = client.finish(lobby.message).is_confirmed_by(confirmation)
        assert is_confirmed == (theirs == client.message)


def check_greetings(data: bytes) -> None:
    version = version_in(data)
    assert version is None or int(data.removeprefix(b"netcards ")) == version


def check_announcements(data: bytes) -> None:
    try:
        properties = msgspec.json.decode(data, type=dict[str, str])
    except (ValueError, RecursionError):
        return
    service = mdns.Service(("10.0.0.2",), 5213, properties)
    nearby = discovery.read_service(service, [Adapter("lan", ip_interface("10.0.0.1/24"))])
    if nearby:
        assert all(text.clean(name) == name for name in (nearby.host, *nearby.waiting))


CHECKS = {
    "exchanges": check_exchanges,
    "greetings": check_greetings,
    "announcements": check_announcements,
    "frames": check_frames,
    "messages": check_messages,
    "groups": check_groups,
    "entries": check_entries,
    "records": check_records,
    "commands": check_commands,
}


def fuzz(parser: str, seed: int) -> None:
    rng = random.Random(seed)
    CHECKS[parser](damage(rng.choice(samples()[parser]), rng))


if __name__ == "__main__":
    arguments = argparse.ArgumentParser(description=__doc__)
    arguments.add_argument("--seconds", type=float, default=60, help="for each parser")
    seconds = arguments.parse_args().seconds
    for name in CHECKS:
        deadline = time.monotonic() + seconds
        seed = 0
        while time.monotonic() < deadline:
            try:
                fuzz(name, seed)
            except Exception as error:
                raise SystemExit(f"{name}, seed {seed}: {error!r}") from error
            seed += 1
        print(f"{name}: {seed} inputs, no failure", flush=True)
