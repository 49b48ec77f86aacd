"""One seeded game night in which things go wrong, and the promises that must hold after it."""

import random
import sqlite3
import tempfile
from collections import Counter
from contextlib import closing
from pathlib import Path

import trio
import trio.testing

from netcards.game import record
from netcards.hearts import Rules
from netcards.io.tasks import Notifier, background
from netcards.protocol.messages import SeatRequest, Setup
from tests.support.fast_masks import fast_masks
from tests.support.simulation.network import Network, fix_chance
from tests.support.simulation.person import Person

_NAMES = ("Ann", "Bob", "Cy", "Dev", "Eli", "Flo")
_TIME_LIMIT = 3600
_FAULTS = {
    "reset": 3,
    "silence": 2,
    "client crash": 4,
    "lobby crash": 3,
    "leave": 2,
    "gone for good": 2,
    "late friend": 1.5,
    "lobby moved": 1.5,
    "database lost": 1,
}
# Only these may lose lines that a player saw but had not yet saved.
_LOSES_THE_LOBBYS_LOG = {"lobby moved", "database lost"}
_CHANCE_OF_A_FAULT = 0.022
_MOST_FAULTS = 6
_LINES_TO_RECOVER = 8


class Broken(AssertionError):
    """A promise did not hold."""


class Night:
    def __init__(self, seed: int, folder: Path) -> None:
        self.rng, self.folder = random.Random(seed), folder
        self.network = Network(self.rng)
        self.network.carried = self._carried
        size = self.rng.choice([3, 3, 4, 4, 5, 6])
        bots = self.rng.choice([0, 0, 1, size - 2])
        rules = Rules(25, self.rng.choice(["alternate"] * 3 + ["none"]), players=size)
        request = SeatRequest("den", Setup(rules, ("easy",) * bots))
        self.people = [Person(self, name, request) for name in _NAMES[: size - bots]]
        is_long = seed % 10 == 0
        self.lines = 10**6 if seed % 100 == 0 else self.rng.randint(5, 110 if is_long else 35)
        """Faults strike until the log is this long. One night in a hundred plays a whole game."""
        self.changed = Notifier()
        self.faults: list[tuple[str, str]] = []
        self.seen: list[list[str]] = []
        self.dealt: set[tuple] = set()
        self._calm_from = 0
        self._database = folder / "0.db"
        self._lobby = trio.CancelScope()

    async def run(self) -> list[str]:
        """Returns the lobby's log."""
        with trio.move_on_after(_TIME_LIMIT) as limit:
            async with background() as self._nursery:
                self._nursery.start_soon(self._host)
                for person in self.people:
                    self._nursery.start_soon(person.live)
                await self.changed.until(self._is_over)
                self.network.carried = lambda data: None
                final = [list(person.seat.lines) for person in self.people if not person.is_gone]
        if limit.cancelled_caught:
            raise Broken(f"the game is stuck after {self.faults}")
        with closing(sqlite3.connect(self._database)) as database:
            rows = database.execute("SELECT table_id, text FROM lines ORDER BY place").fetchall()
        if len({table for table, _ in rows}) > 1:
            raise Broken(f"honest players were split between tables after {self.faults}")
        self._check(lines := [line for _, line in rows], final)
        return lines

    async def _host(self) -> None:
        while True:
            with trio.CancelScope() as self._lobby:
                async with self.network.lobby(self._database):
                    await trio.sleep_forever()
            await trio.sleep(self.rng.uniform(0.1, 8))

    def _is_over(self) -> bool:
        """Once everyone who is still there has seen the game go on well past the last fault."""
        enough = max(self.lines, self._calm_from + _LINES_TO_RECOVER)
        return all(
            person.seat
            and person.session.snapshot.online
            and (len(person.seat.lines) >= enough or person.seat.game.result)
            for person in self.people
            if not person.is_gone
        )

    def _carried(self, _data: bytes) -> None:
        if len(self.faults) >= _MOST_FAULTS or self.rng.random() >= _CHANCE_OF_A_FAULT:
            return
        seats = [person.seat for person in self.people if person.seat]
        latest = max(seats, key=lambda seat: len(seat.lines), default=None)
        length = len(latest.lines) if latest else 0
        # A long night's faults are spread over its length, rather than spent at its start.
        if length >= self.lines or self.rng.random() > 40 / min(self.lines, 200):
            return
        [fault] = self.rng.choices(list(_FAULTS), list(_FAULTS.values()))
        here = [person for person in self.people if not person.is_gone]
        is_saved = length > 0 and all(self._has_saved_a_log(person) for person in here)
        if self._inject(fault, self.rng.choice(here), is_saved and not latest.game.result):
            self.faults.append((fault, latest.game.deal.step.value if latest else "waiting"))
            self._calm_from = max(self._calm_from, length)

    def _has_saved_a_log(self, person: Person) -> bool:
        """Someone who has never signed anything has no game to carry to another lobby."""
        game = person.seat.game if person.seat else None
        signers = (entry.signer for entry in game.deal.entries) if game else ()
        return game is not None and person.seat.me in signers

    def _inject(self, fault: str, person: Person, is_under_way: bool) -> bool:
        match fault:
            case "reset" | "silence":
                self.network.cut(person.name, silently=fault == "silence")
            case "client crash":
                person.crash()
            case "lobby crash":
                self._stop_lobby()
            case _ if not is_under_way:
                return False
            case "leave":
                person.leave()
            case "gone for good" if sum(not other.is_gone for other in self.people) > 1:
                person.is_gone = True
                person.crash()
            case "late friend" if not self._loses_log() and self.people[-1].name != "Zoé":
                self.people.append(friend := Person(self, "Zoé", SeatRequest("den", knock=True)))
                self._nursery.start_soon(friend.live)
            case "lobby moved" | "database lost":
                self._database = self.folder / f"{len(self.faults) + 1}.db"
                self._stop_lobby()
                if fault == "lobby moved":
                    self.network.key, self.network.secret = (
                        self.rng.randbytes(32),
                        self.rng.randbytes(32),
                    )
                    for other in self.people:
                        other.crash()
            case _:
                return False
        return True

    def _stop_lobby(self) -> None:
        self.network.cut(silently=self.rng.random() < 0.3)
        self._lobby.cancel()

    def _loses_log(self) -> bool:
        return any(fault in _LOSES_THE_LOBBYS_LOG for fault, _ in self.faults)

    def _check(self, lines: list[str], final: list[list[str]]) -> None:
        if any(seen != lines[: len(seen)] for seen in (final if self._loses_log() else self.seen)):
            raise Broken("a move that a player saw accepted is not in the lobby's log")
        for file in self.folder.glob("*.seat"):
            header, *rest = file.read_text(encoding="utf-8").splitlines()
            saved = [line.removeprefix("log ") for line in rest if line.startswith("log ")]
            is_there = any(f'"{it.name}"' in header for it in self.people if not it.is_gone)
            if is_there and saved != lines[: len(saved)]:
                raise Broken("a line that a player had saved is not in the lobby's log")
        game = record.load(record.dump(lines)).game
        if game.verdict or any(void.proof for void in game.voided):
            raise Broken("a hand stopped, or a player was named, though all were honest")
        if not game.result and any(person.came_too_late for person in self.people):
            raise Broken("a late friend was refused a game that is still going on")
        motions = sum('"do":"motion"' in line for line in lines)
        if len(game.voided) > motions:
            raise Broken("a hand was dealt again without a vote")
        if len({deal[:3] for deal in self.dealt}) != len(self.dealt) and not self._loses_log():
            raise Broken("a player saw two deals of one hand with no vote between them")


def simulate(seed: int) -> tuple[list[str], Counter]:
    """The log, and how often each fault struck at each step. The same seed gives the same night."""
    fix_chance(seed)
    # In memory where possible: a simulated crash loses no file, so waiting on a disk buys nothing.
    fast = Path("/dev/shm") if Path("/dev/shm").is_dir() else None
    with tempfile.TemporaryDirectory(dir=fast) as folder, fast_masks():

        async def main() -> tuple[list[str], Counter]:
            night = Night(seed, Path(folder))
            return await night.run(), Counter(night.faults)

        return trio.run(main, clock=trio.testing.MockClock(autojump_threshold=0))


def count_faults(seed: int) -> Counter:
    lines, faults = simulate(seed)
    counts = Counter({"lines": len(lines), "all faults": faults.total()})
    for (fault, step), count in faults.items():
        counts.update({f"fault: {fault}": count, f"step: {step}": count})
    return counts
