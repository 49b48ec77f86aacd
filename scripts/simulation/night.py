"""One seeded game night in which things go wrong, and the promises that must hold after it."""

import random
import sqlite3
import tempfile
from collections import Counter
from contextlib import closing
from pathlib import Path

import trio
import trio.testing

from client.storage.seats import Owner, SeatFile
from netcards.bots import make_bot
from netcards.engine import events, record
from netcards.hearts import Rules
from netcards.io import unattended
from netcards.io.session import Session
from netcards.io.tasks import Notifier, background
from netcards.protocol import log, moves
from netcards.protocol.messages import SeatRequest, Setup
from scripts.simulation.network import KEY, Network, fix_chance

_TIME_LIMIT = 1800
_LOOK_AGAIN = 60
_FAULTS = {
    "reset": 3, "silence": 2, "client crash": 4, "lobby crash": 4, "leave": 2, "gone for good": 1,
}  # fmt: skip
# Most of a game's traffic is cards, so the short steps need better odds to be hit as often.
_CHANCE_IN_PLAY, _CHANCE_OTHERWISE = 0.003, 0.015
_MOST_FAULTS = 8


class Broken(AssertionError):
    """A promise did not hold."""


class Person:
    """Someone who runs the same command again each time that the client dies."""

    def __init__(self, night: "Night", name: str) -> None:
        self.night, self.name = night, name
        self.session: Session | None = None
        self.is_gone = False
        self._run = trio.CancelScope()
        self._wants_to_leave = trio.Event()
        self._bot = make_bot("easy", night.rng.getrandbits(32))

    def crash(self) -> None:
        self.night.network.cut(self.name, silently=self.night.rng.random() < 0.3)
        self._run.cancel()

    def leave(self) -> None:
        if self.session and self.session.seat:
            self._wants_to_leave.set()

    async def live(self) -> None:
        while not self.is_gone:
            self._wants_to_leave = trio.Event()
            with trio.CancelScope() as self._run:
                await self._run_client()
            self.session = None
            await trio.sleep(self.night.rng.uniform(0.1, 8))

    async def _run_client(self) -> None:
        night = self.night
        where = night.folder, Owner(KEY, self.name, self.name), None
        file = SeatFile.find(*where) or SeatFile.create(*where, night.rng.randbytes(32))
        session = self.session = Session(
            night.network.connector(self.name), file, self.name, night.wish
        )
        try:
            async with background() as nursery:
                nursery.start_soon(session.run)
                nursery.start_soon(unattended.play, session, self._bot, night.network.offload)
                nursery.start_soon(self._observe, session)
                await self._wants_to_leave.wait()
                await session.leave()
        finally:
            night.seen.append(list(session.seat.lines) if session.seat else [])
            file.close()

    async def _observe(self, session: Session) -> None:
        night = self.night
        while True:
            redeals = 0
            for event, _table in session.events:
                redeals += isinstance(event, events.Voted) and event.carried
                if isinstance(event, events.Dealt) and event.cards:
                    night.dealt.add((self.name, event.number, redeals, event.cards))
            self._vote_on_the_missing(session)
            night.changed.notify()
            # Someone who was already away can give up for good, and no message says so.
            with trio.move_on_after(_LOOK_AGAIN):
                await session.changed.wait()

    def _vote_on_the_missing(self, session: Session) -> None:
        seat = session.seat
        if seat and seat.in_control and session.online and session.is_settled:
            game, gone = seat.game, {p.name for p in self.night.people if p.is_gone}
            out = tuple(s for s in sorted(session.away()) if game.log.holders[s].name in gone)
            is_free = seat.number not in game.deal.due and seat.number not in game.log.votes
            if out and is_free and not game.result:
                session.submit(moves.Vote(out))


class Night:
    def __init__(self, seed: int, folder: Path) -> None:
        self.rng, self.folder = random.Random(seed), folder
        self.network = Network(self.rng)
        self.network.carried = self._carried
        bots = self.rng.choice([0, 0, 1, 2])
        rules = Rules(50, self.rng.choice(["alternate"] * 3 + ["none"]), self.rng.random() < 0.3)
        self.wish = SeatRequest("den", Setup(rules, ("easy",) * bots))
        self.hands = 1000 if seed % 50 == 0 else 1
        """Every fiftieth night plays a whole game. The others end as the second hand is played."""
        self.people = [Person(self, name) for name in ("Ann", "Bob", "Cy", "Dev")[bots:]]
        self.changed = Notifier()
        self.faults: list[tuple[str, str]] = []
        self.seen: list[list[str]] = []
        self.dealt: set[tuple] = set()
        self._lobby = trio.CancelScope()

    async def run(self) -> list[str]:
        """Returns the lobby's log."""
        with trio.move_on_after(_TIME_LIMIT) as limit:
            async with background() as nursery:
                nursery.start_soon(self._host)
                for person in self.people:
                    nursery.start_soon(person.live)
                await self.changed.until(self._is_over)
                self.network.carried = lambda data: None
        if limit.cancelled_caught:
            raise Broken(f"the game is stuck after {self.faults}")
        with closing(sqlite3.connect(self.folder / "lobby.db")) as database:
            lines = [row[0] for row in database.execute("SELECT text FROM lines ORDER BY place")]
        self._check(lines)
        return lines

    async def _host(self) -> None:
        while True:
            with trio.CancelScope() as self._lobby:
                async with self.network.lobby(self.folder / "lobby.db"):
                    await trio.sleep_forever()
            await trio.sleep(self.rng.uniform(0.1, 8))

    def _games(self) -> list:
        return [p.session.seat.game for p in self.people if p.session and p.session.seat]

    def _is_over(self) -> bool:
        done = sum(
            bool(game.result or (len(game.sheets) >= self.hands and game.deal.board))
            for game in self._games()
        )
        return done == sum(not person.is_gone for person in self.people)

    def _carried(self, _data: bytes) -> None:
        latest = max(self._games(), key=lambda game: len(game.log), default=None)
        step = latest.deal.step.value if latest else "waiting"
        chance = _CHANCE_IN_PLAY if step == "play" else _CHANCE_OTHERWISE
        if len(self.faults) < _MOST_FAULTS and self.rng.random() < chance:
            [fault] = self.rng.choices(list(_FAULTS), list(_FAULTS.values()))
            if self._inject(fault, self.rng.choice(self.people), has_begun=latest is not None):
                self.faults.append((fault, step))

    def _inject(self, fault: str, person: Person, has_begun: bool) -> bool:
        match fault:
            case "reset" | "silence":
                self.network.cut(person.name, silently=fault == "silence")
            case "client crash":
                person.crash()
            case "lobby crash":
                self.network.cut(silently=self.rng.random() < 0.3)
                self._lobby.cancel()
            case "leave" if has_begun:
                person.leave()
            case "gone for good" if has_begun and not any(p.is_gone for p in self.people):
                person.is_gone = True
                person.crash()
            case _:
                return False
        return True

    def _check(self, lines: list[str]) -> None:
        if any(seen != lines[: len(seen)] for seen in self.seen):
            raise Broken("a move that a player saw accepted is not in the lobby's log")
        game = record.load(record.dump(lines)).game
        if game.verdict or any(void.proof for void in game.voided):
            raise Broken("a hand stopped, or a player was named, though all were honest")
        if game.voided and not any(person.is_gone for person in self.people):
            raise Broken("a hand was dealt again with nobody voted out")
        if len({deal[:3] for deal in self.dealt}) != len(self.dealt):
            raise Broken("a player saw two deals of one hand with no vote between them")
        for file in self.folder.glob("*.seat"):
            signed = [line[5:] for line in file.read_text().splitlines() if line[:5] == "send "]
            # The last may be on its way still, and a vote overtakes what its target had signed.
            lost = [log.parse(line)[2] for line in set(signed[:-1]) - set(lines)]
            if not game.voided and not all(isinstance(body.move, moves.Vote) for body in lost):
                raise Broken(f"a signed move never reached the log: {lost[0]}")


def simulate(seed: int) -> tuple[list[str], Counter]:
    """The log, and how often each fault struck at each step. The same seed gives the same night."""
    fix_chance(seed)
    # In memory where possible: a simulated crash loses no file, so waiting on a disk buys nothing.
    fast = Path("/dev/shm") if Path("/dev/shm").is_dir() else None
    with tempfile.TemporaryDirectory(dir=fast) as folder:

        async def main() -> tuple[list[str], Counter]:
            night = Night(seed, Path(folder))
            return await night.run(), Counter(night.faults)

        return trio.run(main, clock=trio.testing.MockClock(autojump_threshold=0))
