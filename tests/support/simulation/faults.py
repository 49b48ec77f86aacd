"""What goes wrong during a game, and when."""

import random
from collections.abc import Callable, Sequence

import trio

from netcards.protocol.messages import SeatRequest
from tests.support.simulation.evening import LONGEST_SLEEP, Evening
from tests.support.simulation.machine import Machine
from tests.support.simulation.person import Person

_WEIGHTS = {
    "reset": 2,
    "silence": 1.5,
    "client crash": 4,
    "lobby crash": 2.5,
    "leaves and returns": 1.5,
    "leaves early": 2,
    "gone for good": 2,
    "late friend": 1.5,
    "lobby moved": 1.5,
    "database lost": 1,
    "backup restored": 2.5,
    "host sleeps": 2,
    "bedtime": 2,
}
LOSE_THE_LOBBYS_LOG = {"lobby moved", "database lost", "backup restored", "host sleeps"}
"""Only these may lose lines that a player saw but had not yet saved."""
MOVE_THE_GAME = {"lobby moved", "host sleeps"}
NOT_FAULTS = {"backup", "watcher", "last hand"}
_MOST_FAULTS = 5
_SHARE_WITH_A_WATCHER = 0.25

Plan = Sequence[tuple[int, str]]
"""Each fault, after the length of the log at which it is to strike."""


def random_plan(rng: random.Random, lines: int) -> Plan:
    """For a game whose log should end at about `lines`."""
    plan = []
    count = rng.randint(1, _MOST_FAULTS)
    for fault in rng.choices(list(_WEIGHTS), list(_WEIGHTS.values()), k=count):
        is_near_the_end = rng.random() < 0.2
        length = rng.randint(lines - 12 if is_near_the_end else 0, lines)
        plan.append((length, fault))
        if fault == "backup restored":
            plan.append((max(rng.randint(-10, length), 0), "backup"))
    if rng.random() < _SHARE_WITH_A_WATCHER:
        plan.append((rng.randint(0, lines), "watcher"))
    return plan


class Faults:
    def __init__(
        self,
        evening: Evening,
        rng: random.Random,
        new_machine: Callable[[], Machine],
        late_friend: Person,
        watcher: Person,
        plan: Plan,
    ) -> None:
        self.struck: list[tuple[str, str]] = []
        """Each with the step of the deal at which it struck."""
        self._evening = evening
        self._rng = rng
        self._new_machine = new_machine
        self._late_friend = late_friend
        self._watcher = watcher
        self._absent: set[Person] = set()
        self._plan = sorted(plan, reverse=True)

    def has_struck(self, faults: set[str]) -> bool:
        return any(fault in faults for fault, _step in self.struck)

    def strike_if_due(self, _data: bytes) -> None:
        """Called whenever the network carries something."""
        if not self._plan or self._rng.random() < 0.7:
            return
        game = self._evening.furthest_game()
        length, fault = self._plan[-1]
        if (len(game.log) if game else 0) < length:
            return
        self._plan.pop()
        if fault == "backup":
            self._evening.machine.back_up()
        elif fault == "watcher":
            self._evening.invite(self._watcher, SeatRequest("den", watch=True))
        elif fault == "last hand":
            self._rng.choice(self._founders).propose_last_hand()
        elif self._strike(fault):
            step = "result" if game and game.result else game.deal.step.value if game else "waiting"
            self.struck.append((fault, step))

    def _strike(self, fault: str) -> bool:
        """False if it cannot happen now."""
        machine = self._evening.machine
        here = [person for person in self._evening.people if self._is_here(person)]
        if not here:
            return False
        person = self._rng.choice(here)
        if fault in ("reset", "silence"):
            machine.network.cut(person.name, silently=fault == "silence")
        elif fault == "client crash":
            person.crash()
        elif fault == "lobby crash":
            machine.crash()
        else:
            is_under_way = all(each.has_signed_a_move for each in here if each in self._founders)
            players = [each for each in here if each is not self._watcher]
            can_strike = is_under_way and players and not self._evening.is_over
            return bool(can_strike) and self._strike_game(fault, self._rng.choice(players))
        return True

    def _strike_game(self, fault: str, person: Person) -> bool:
        strike = {
            "leaves and returns": self._leave_and_return,
            "leaves early": self._leave_early,
            "gone for good": self._go_for_good,
            "late friend": self._bring_late_friend,
            "lobby moved": self._move,
            "database lost": self._lose_database,
            "backup restored": lambda _person: self._evening.machine.restore(),
            "host sleeps": self._put_host_to_sleep,
            "bedtime": self._stop_for_the_night,
        }[fault]
        return strike(person)

    @property
    def _founders(self) -> list[Person]:
        return [person for person in self._evening.players if person is not self._late_friend]

    def _is_here(self, person: Person) -> bool:
        return not person.is_done and person not in self._absent

    def _lose(self, person: Person) -> bool:
        """Count someone as absent, unless that leaves too few people for a vote."""
        staying = [each for each in self._founders if each not in (person, *self._absent)]
        if 2 * len(staying) < len(self._founders) or person is self._late_friend:
            return False
        self._absent.add(person)
        return True

    def _leave_and_return(self, person: Person) -> bool:
        # While they are away, a lobby that lost its database would not be healed by them.
        if self._absent or len(self._founders) < 3:
            return False
        person.leave()
        return True

    def _leave_early(self, person: Person) -> bool:
        if not self._lose(person):
            return False
        person.leave()
        person.is_done = True
        return True

    def _go_for_good(self, person: Person) -> bool:
        if not self._lose(person):
            return False
        person.is_done = True
        person.crash()
        return True

    def _bring_late_friend(self, _person: Person) -> bool:
        if self._late_friend in self._evening.people:
            return False
        self._evening.invite(self._late_friend, SeatRequest("den", knock=True))
        return True

    def _lose_database(self, _person: Person) -> bool:
        self._evening.machine.lose_database()
        return True

    def _stop_for_the_night(self, _person: Person) -> bool:
        self._evening.was_cut_short = True
        for person in self._evening.people:
            person.quit()
        return True

    def _move(self, _person: Person) -> bool:
        old = self._evening.machine
        self._move_everyone_here()
        old.switch_off()
        return True

    def _move_everyone_here(self) -> None:
        self._evening.move_to(self._new_machine())
        for person in filter(self._is_here, self._evening.people):
            person.follow(self._evening.machine)

    def _put_host_to_sleep(self, host: Person) -> bool:
        """The host's own client and bots play on, so their log parts from the others'."""
        if not self._lose(host):
            return False
        old = self._evening.machine
        old.network.only_for = host.name
        for person in self._evening.people:
            if person is not host:
                old.network.cut(person.name, silently=True)
        host.answers_votes = False
        self._evening.sleepers.add(host)
        self._evening.have_slept.add(host)
        if (
            sum(each.has_signed_a_move for each in self._evening.players if self._is_here(each))
            == 1
        ):
            self._evening.left_by_one.add(host)
        self._move_everyone_here()
        self._evening.nursery.start_soon(self._wake, host, old)
        return True

    async def _wake(self, host: Person, old: Machine) -> None:
        await trio.sleep(self._rng.uniform(5, LONGEST_SLEEP))
        old.network.only_for = None
        if self._rng.random() < 0.5 and not host.is_done:
            host.follow(self._evening.machine)
            host.answers_votes = True
            self._absent.remove(host)
            self._evening.sleepers.remove(host)
