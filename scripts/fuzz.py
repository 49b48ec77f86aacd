"""Feeds each parser damaged copies of real input. Only its own kind of error may come out."""

import argparse
import random
import time
from contextlib import suppress
from functools import cache

import trio
import trio.testing

from netcards import codec
from netcards.codec import Malformed
from netcards.engine import record
from netcards.io.link import MAX_FRAME, LinkLost, open_link
from netcards.protocol import log, messages
from netcards.protocol.charter import Charter
from scripts.memory_game import MemoryGame

_SPLICES = [
    b"[" * 5000, b'{"a":' * 3000, b"\\ud800", b"\\u001b[2J", b"\xff", b"\x00", b"\n", b"\r", b'"',
    b"null", b"-1", b"1e999", b"9" * 5000, b"{}", b"[]", b'""', b'" "', b"true", b"x" * 40_000,
]  # fmt: skip


@cache
def table() -> MemoryGame:
    played = MemoryGame()
    return played.run(until=lambda: len(played.lines) > 28)


@cache
def samples() -> dict[str, list[bytes]]:
    charter, lines = table().charter, table().lines
    wish = messages.SeatRequest("den", messages.Setup(bots=("easy",)))
    room = messages.Room(
        "den", charter.rules, False, charter.players, charter.stand_ins, (True,) * 4, 0
    )
    said = [
        messages.Login("secret"), messages.Join(charter.players[0], bytes(64), wish), room,
        messages.Say("hello"), messages.Chat("Ann", "hello", 0), messages.SetBot(1, "easy"),
        messages.Tables((messages.Listed("den", charter.rules, ("Ann",), 1),)),
        messages.Finished((1, 2, 3, 4)), messages.Line(lines[1]), messages.Joined(1, 2, bytes(32)),
        messages.Welcome(bytes(32), "lan:1"), messages.Refused(messages.Refusal.TABLE_FULL),
    ]  # fmt: skip
    frames = [codec.encode(message) for message in said]
    return {
        "frames": [b"\n".join(frames) + b"\n"],
        "messages": frames,
        "entries": [line.encode() for line in lines],
        "records": [record.dump(lines[:6]), record.dump(lines)],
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
    for read in (messages.read_request, messages.read_reply):
        with suppress(Malformed):
            message = read(data)
            assert read(codec.encode(message)) == message
            if not isinstance(message, messages.Line | messages.Login):
                assert b"\\u001b" not in codec.encode(message)


def check_entries(data: bytes) -> None:
    line = data.decode(errors="replace")
    with suppress(Malformed):
        assert all(player.name.isprintable() for player in Charter.parse(line).players)
    with suppress(Malformed, log.Forged, log.Forked):
        table().game.log.check(line)
        assert line in table().lines


def check_records(data: bytes) -> None:
    with suppress(record.BadRecord):
        game = record.load(data).game
        assert (game.verdict, game.result) == (None, None)


CHECKS = {
    "frames": check_frames,
    "messages": check_messages,
    "entries": check_entries,
    "records": check_records,
}


def fuzz(parser: str, seed: int) -> None:
    rng = random.Random(seed)
    CHECKS[parser](damage(rng.choice(samples()[parser]), rng))


if __name__ == "__main__":
    arguments = argparse.ArgumentParser(description=__doc__)
    arguments.add_argument("--seconds", type=float, default=60, help="for each parser")
    seconds = arguments.parse_args().seconds
    for name in CHECKS:
        deadline, seed = time.monotonic() + seconds, 0
        while time.monotonic() < deadline:
            try:
                fuzz(name, seed)
            except Exception as error:
                raise SystemExit(f"{name}, seed {seed}: {error!r}") from error
            seed += 1
        print(f"{name}: {seed} inputs, no failure", flush=True)
