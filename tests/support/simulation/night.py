"""One seeded game in which things go wrong, and then the same people's next evening."""

import random
import tempfile
from collections import Counter
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from unittest import mock

import trio
import trio.testing

from client.connect import carrying_on
from client.storage import archive
from client.storage.endings import StoredGame
from netcards.hearts import Rules
from netcards.io.address import Address
from netcards.io.connect import OpenStream
from netcards.protocol.messages import SeatRequest, Setup
from tests.support.fast_masks import fast_masks
from tests.support.simulation import promises
from tests.support.simulation.evening import Broken, Evening, evening_at
from tests.support.simulation.faults import (
    LOSE_THE_LOBBYS_LOG,
    MOVE_THE_GAME,
    Faults,
    Plan,
    random_plan,
)
from tests.support.simulation.machine import Machine
from tests.support.simulation.network import fix_chance
from tests.support.simulation.person import AnyLegalCard, Person

_NAMES = ("Ann", "Bob", "Cy", "Dev", "Eli", "Flo")


class Night:
    def __init__(self, seed: int, folder: Path, plan: Plan | None) -> None:
        self.counts = Counter[str]()
        """What happened."""
        self.faults: Faults | None = None
        rng = random.Random(seed)
        self._rng = rng
        self._folder = folder
        self._plan = plan
        self._machines: dict[str, Machine] = {}
        size = rng.choice([3, 3, 3, 4, 4, 4, 5, 6])
        bots = rng.choice([0, 0, 1, size - 2])
        passing = rng.choice(["alternate", "alternate", "none"])
        self._rules = Rules(players=size, passing=passing, hands=rng.choice([1, 1, 2]))
        self._request = SeatRequest("den", Setup(self._rules, ("easy",) * bots))
        self._people = [Person(name, folder, rng) for name in _NAMES[: size - bots]]

    async def run(self) -> None:
        evening = await self._first_evening()
        self._set_apart_hosts_who_finished_alone(evening)
        finished = self._check_first_evening(evening)
        for owner_of_files in (*evening.people, *self._machines.values()):
            owner_of_files.let_days_pass(7)
        machine = self._rng.choice([evening.machine, *self._machines.values()])
        everyone = (*self._people, *evening.people)
        copies = {person: promises.copy_of(person, evening.game_id) for person in everyone}
        if any(copy and copy.summary.is_over for copy in copies.values()):
            await self._start_afresh(machine, evening)
            if machine is evening.machine and finished:
                self._check_everyone_was_told(evening)
        elif self._rng.random() < 0.25:
            await self._start_afresh(machine, evening)
        else:
            await self._carry_on(machine, copies)
        promises.check_one_result(evening.people, evening.game_id)

    async def open_tls(self, address: Address) -> OpenStream:
        """Stands in for a connection to a lobby that a client knows only by its address."""
        network = self._machines[address.host].network
        await network.delay()
        return OpenStream(network.connect("a friend"), network.key)

    def _new_machine(self) -> Machine:
        machine = Machine(f"lobby{len(self._machines)}", self._folder, self._rng)
        self._machines[machine.address] = machine
        return machine

    async def _first_evening(self) -> Evening:
        rules = self._rules
        lines_a_hand = 51 + rules.players * (5 if rules.passing == "none" else 7)
        late_friend = Person("Zoé", self._folder, self._rng)
        async with evening_at(self._new_machine()) as evening:
            plan = self._plan or random_plan(self._rng, rules.hands * lines_a_hand + 2)
            self.faults = Faults(evening, self._rng, self._new_machine, late_friend, plan)
            evening.on_traffic = self.faults.strike_if_due
            for person in self._people:
                evening.invite(person, self._request)
            await evening.until_everyone_has_gone()
        for fault, step in self.faults.struck:
            self.counts.update(["all faults", f"fault: {fault}", f"step: {step}"])
        return evening

    def _set_apart_hosts_who_finished_alone(self, evening: Evening) -> None:
        """A host can be cut off with all the last seeds, and sign an ending that nobody else saw.

        Nothing can tell the others so, and they may deal that hand again.
        """
        for host in evening.have_slept:
            copy = promises.copy_of(host, evening.game_id)
            signers = [it.name for it in copy.summary.people if it.has_signed] if copy else []
            if signers == [host.name] and len(evening.people) > 1:
                evening.people.remove(host)
                self.counts["ending: a host who was cut off signed alone"] += 1

    def _check_first_evening(self, evening: Evening) -> list[StoredGame]:
        finished = promises.check_one_result(evening.people, evening.game_id)
        if not finished:
            if not (evening.was_cut_short or evening.is_over):
                raise Broken("everyone has gone, and nobody finished the game")
            self.counts["ending: unfinished"] += 1
            return finished
        longest = max(finished, key=lambda copy: copy.summary.lines)
        game = promises.check_record(longest, has_moved=self.faults.has_struck(MOVE_THE_GAME))
        if not self.faults.has_struck(LOSE_THE_LOBBYS_LOG):
            promises.check_nothing_was_lost(evening.people, archive.saved_lines(longest.record))
        self.counts["ending: signed by all" if game.is_confirmed else "ending: signed by some"] += 1
        self.counts["ending: by an agreed last hand"] += game.is_agreed_last
        self.counts["lines"] += len(game.log)
        return finished

    async def _start_afresh(self, machine: Machine, first: Evening) -> None:
        """Everyone runs the usual command, in any order, and must meet at one new game."""
        for person in self._people:
            person.plays = False
        async with evening_at(machine) as evening:
            await self._arrive(evening, dict.fromkeys(self._people, self._request))
            await evening.until(lambda: all(person.game for person in self._people))
            games = {person.game.log.game for person in self._people}
            if len(games) > 1 or first.game_id in games:
                raise Broken("the next evening did not start with one new game")
            await evening.send_everyone_home()
        self.counts["next evening: a new game"] += 1

    async def _carry_on(self, machine: Machine, copies: dict[Person, StoredGame]) -> None:
        players = [person for person, copy in copies.items() if copy and copy.can_carry_on]
        opener = max(players, key=lambda person: copies[person].summary.lines)
        earlier = copies[opener].summary
        request = carrying_on.request(opener.user(), copies[opener].record, solo=False, table="den")
        people = [person for person in copies if person.name in earlier.names]
        guests = [person for person in people if person is not opener]
        async with evening_at(machine) as evening:
            evening.invite(opener, request)
            await evening.until(lambda: opener.is_seated or opener.is_done)
            if opener.is_done:
                self.counts["next evening: told that the game had ended"] += 1
                return
            await self._arrive(evening, dict.fromkeys(guests, SeatRequest("den")))
            await evening.until_everyone_has_gone()
        finished = promises.check_one_result(people, evening.game_id)
        if len(finished) != len(people):
            raise Broken("not everyone finished the game that was carried on")
        game = finished[0].summary
        if game.carried_from != earlier.game or game.totals_after(0) != earlier.totals:
            raise Broken("the game was not carried on from its scores")
        for person in people:
            promises.check_counted_once(person)
        self.counts["next evening: carried on"] += 1

    async def _arrive(self, evening: Evening, requests: dict[Person, SeatRequest]) -> None:
        await evening.until(lambda: evening.machine.is_serving)
        for person in self._rng.sample(list(requests), len(requests)):
            evening.invite(person, requests[person])
            await trio.sleep(self._rng.uniform(0, 1))

    def _check_everyone_was_told(self, first: Evening) -> None:
        for person in self._people:
            copy = promises.copy_of(person, first.game_id)
            if copy is None or not copy.summary.is_over:
                raise Broken(f"{person.name} never learned how the game ended")


@contextmanager
def _simulated(night: Night, seed: int) -> Iterator[None]:
    """Seeded secrets, no socket, and cheap masks and bots."""
    entropy = random.Random(seed).randbytes
    replacements = {
        "os.urandom": entropy,
        "random._urandom": entropy,
        "netcards.io.connect.open_tls": night.open_tls,
        "lobby.tables.hosted_bots.make_bot": lambda _level, seed: AnyLegalCard(seed),
    }
    with ExitStack() as stack:
        stack.enter_context(fast_masks())
        for name, replacement in replacements.items():
            stack.enter_context(mock.patch(name, replacement))
        yield


def simulate(seed: int, plan: Plan | None = None) -> Counter:
    """Raises `Broken`, or returns what happened. The same seed gives the same night."""
    fix_chance(seed)
    # In memory where possible: a simulated crash loses no file, so waiting on a disk buys nothing.
    in_memory = Path("/dev/shm") if Path("/dev/shm").is_dir() else None
    with tempfile.TemporaryDirectory(dir=in_memory) as folder:
        night = Night(seed, Path(folder), plan)
        try:
            with _simulated(night, seed):
                trio.run(night.run, clock=trio.testing.MockClock(autojump_threshold=0))
        except Broken as broken:
            raise Broken(f"{broken}, after {night.faults.struck}") from broken
    return night.counts
