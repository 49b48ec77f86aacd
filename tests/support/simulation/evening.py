"""Some people and a lobby, from their first command until they have all gone."""

from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager

import trio

from netcards.io.tasks import background
from netcards.player.snapshot import Snapshot
from netcards.protocol.messages import SeatRequest
from tests.support.simulation.machine import Machine
from tests.support.simulation.person import Person

_SECONDS_BETWEEN_LOOKS = 2
_LONGEST_STALL = 300
LONGEST_SLEEP = 60
_SECONDS_FOR_NEWS = 30


class Broken(AssertionError):
    """A promise did not hold."""


class Evening:
    def __init__(self, nursery: trio.Nursery, machine: Machine) -> None:
        self.nursery = nursery
        self.people: list[Person] = []
        self.sleepers: set[Person] = set()
        """Hosts whom the game has left behind. Nobody waits for them."""
        self.have_slept: set[Person] = set()
        self.left_by_one: set[Person] = set()
        """Those of them whose game only one other person was left to go on with."""
        self.was_cut_short = False
        self.on_traffic: Callable[[bytes], None] = lambda data: None
        self.game_id: bytes | None = None
        self.is_over = False
        """Someone has seen the result."""
        self._running: set[Person] = set()
        self.move_to(machine)

    @property
    def players(self) -> list[Person]:
        return [person for person in self.people if not person.only_watches]

    def move_to(self, machine: Machine) -> None:
        self.machine = machine
        machine.network.carried = lambda data: self.on_traffic(data)
        self.nursery.start_soon(machine.run)

    def invite(self, person: Person, request: SeatRequest) -> None:
        self.people.append(person)
        self._running.add(person)
        person.machine = self.machine
        person.is_done = False
        person.only_watches = request.watch
        self.nursery.start_soon(self._attend, person, request)

    def furthest_game(self):
        games = [person.game for person in self.people if person not in self.sleepers]
        game = max(filter(None, games), key=lambda game: len(game.log), default=None)
        if game:
            self.game_id = self.game_id or game.log.game_id
            self.is_over = self.is_over or game.result is not None
        return game

    async def until(self, condition: Callable[[], object]) -> None:
        """Raises `Broken` if the game stalls first."""
        length = 0
        advanced_at = trio.current_time()
        while not condition():
            await trio.sleep(_SECONDS_BETWEEN_LOOKS)
            game = self.furthest_game()
            if game and len(game.log) != length:
                length = len(game.log)
                advanced_at = trio.current_time()
            if trio.current_time() - advanced_at > _LONGEST_STALL:
                raise Broken("the game is stuck")

    async def until_everyone_has_gone(self) -> None:
        await self.until(lambda: all(map(self._has_finished, self.players)))
        if self.is_over and not self.was_cut_short:
            await self._wait_for_news_to_spread()
        await self.send_everyone_home()

    async def send_everyone_home(self) -> None:
        for person in self.people:
            person.quit()
        await self.until(lambda: not self._running)

    def _has_finished(self, person: Person) -> bool:
        return person not in self._running or person in self.sleepers or person.is_lingering

    async def _wait_for_news_to_spread(self) -> None:
        """Whoever is still at a table must hear of the ending, if anyone can tell them."""
        has_messenger = any(person.is_lingering for person in self.players)

        def uninformed() -> list[str]:
            return [
                person.name
                for person in self.people
                if person.game and person.game.log.game_id == self.game_id
                if not (person.game.result or person.was_told_at_a_table)
                if person.only_watches or has_messenger
            ]

        deadline = trio.current_time() + LONGEST_SLEEP + _SECONDS_FOR_NEWS
        await self.until(lambda: not uninformed() or trio.current_time() > deadline)
        if uninformed():
            raise Broken(
                f"{uninformed()} sat at the table, and never heard that the game had ended"
            )

    async def _attend(self, person: Person, request: SeatRequest) -> None:
        await person.spend_evening(request, self._is_another_game, lambda: bool(self.sleepers))
        self._running.remove(person)

    def _is_another_game(self, now: Snapshot) -> bool:
        """Whether someone is in a waiting room, though this evening's game has begun."""
        self.furthest_game()
        is_waiting = now.table is None and now.room is not None and not now.room.stand_ins
        return self.game_id is not None and is_waiting and None in now.room.players


@asynccontextmanager
async def evening_at(machine: Machine) -> AsyncIterator[Evening]:
    machine.network.only_for = None
    async with background() as nursery:
        yield Evening(nursery, machine)
