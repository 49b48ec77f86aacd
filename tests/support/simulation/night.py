"""One seeded game in which things go wrong, and then the same people's next evening."""

import random
import tempfile
from collections import Counter
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from types import SimpleNamespace
from unittest import mock

import trio
import trio.testing

from client.connect import carrying_on
from client.storage import archive
from client.storage.endings import StoredGame
from client.storage.summary import Summary
from netcards.cards import Cards, Suit, in_order
from netcards.hearts import Rules
from netcards.hearts.rules import PASS_SIZE, SIZES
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
_LATE_FRIEND = "Zoé"
_SHARE_WITH_A_LAST_HAND = 0.35
_SHARE_WITH_SHORT_HANDS = 0.75
_SECONDS_TO_ASK_AGAIN = 12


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
        self._hands = rng.choice([1, 1, 1, 2])
        """How many are meant to be played."""
        self._is_cut_short = rng.random() < _SHARE_WITH_A_LAST_HAND
        if plan is not None:
            self._is_cut_short = any(step == "last hand" for _length, step in plan)
        hands = self._hands + self._is_cut_short
        self._rules = Rules(players=size, passing=passing, hands=hands)
        self._request = SeatRequest("den", Setup(self._rules, ("easy",) * bots))
        self.has_short_hands = rng.random() < _SHARE_WITH_SHORT_HANDS and plan is None
        self._people = [Person(name, folder, rng) for name in _NAMES[: size - bots]]

    async def run(self) -> None:
        first = await self._first_evening()
        game_id = first.game_id
        # These have had no chance yet to hear of the others. They are compared after they have.
        cut_off = [
            host
            for host in first.have_slept
            if host.finished_at is not first.machine and promises.has_signed_alone(host, game_id)
        ]
        others = [person for person in first.people if person not in cut_off]
        finished = self._check_first_evening(first, others)
        for owner_of_files in (*first.people, *self._machines.values()):
            owner_of_files.let_days_pass(7)
        machine = self._rng.choice([first.machine, *self._machines.values()])
        has_copy = game_id is not None and machine.has_copy_of(game_id)
        await self._next_evening(machine, first)
        if cut_off and finished and not has_copy:
            self.counts["a third evening, as the second lobby did not know the game"] += 1
            await self._start_afresh(first.machine, first)
        if any(copy.summary.me.name != _LATE_FRIEND for copy in finished) and has_copy:
            self._check_everyone_was_told(first)
        compared = [host for host in cut_off if not self._is_tied(host, first, finished)]
        promises.check_one_result([*others, *compared], game_id)

    async def _next_evening(self, machine: Machine, first: Evening) -> None:
        everyone = (*self._people, *first.people)
        copies = {person: promises.copy_of(person, first.game_id) for person in everyone}
        has_ended = any(copy and copy.summary.is_over for copy in copies.values())
        if has_ended or self._rng.random() < 0.25:
            await self._start_afresh(machine, first)
            self.counts["next evening: a new game"] += 1
        elif _is_a_score_disputed(copies, first.have_slept):
            await self._start_afresh(machine, first)
            self.counts["next evening: a new game, as a cut-off host had other scores"] += 1
        else:
            await self._carry_on(machine, copies)

    def _is_tied(self, host: Person, first: Evening, finished: list[StoredGame]) -> bool:
        """Whether a host and the only other player have each signed an ending of their own.

        Neither may give way, because the other could be a loser who has played the hand again. The
        host must still have been given the other ending.
        """
        if not finished:
            return False
        has_two_endings = len(promises.endings_held(host, first.game_id)) > 1
        is_own_kept = promises.has_signed_alone(host, first.game_id)
        if has_two_endings and not is_own_kept:
            self.counts["a host signed alone, and then took the others' ending"] += 1
        is_tied = has_two_endings and is_own_kept and host in first.left_by_one
        self.counts["a host signed alone, one against one, and each kept their own"] += is_tied
        return is_tied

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
        late_friend = Person(_LATE_FRIEND, self._folder, self._rng)
        watcher = Person("Wes", self._folder, self._rng)
        async with evening_at(self._new_machine()) as evening:
            plan = self._plan or self._random_plan()
            self.faults = Faults(evening, self._rng, self._new_machine, late_friend, watcher, plan)
            evening.on_traffic = self.faults.strike_if_due
            for person in self._people:
                evening.invite(person, self._request)
            await evening.until_everyone_has_gone()
        self.counts["nights with the whole deck"] += not self.has_short_hands
        for fault, step in self.faults.struck:
            self.counts.update(["all faults", f"fault: {fault}", f"step: {step}"])
        if watcher in evening.people:
            promises.check_watcher(watcher)
            copy = promises.copy_of(watcher, evening.game_id)
            self.counts["watcher: came"] += 1
            self.counts["watcher: saw the ending"] += bool(copy and copy.summary.is_over)
        self.counts["a host was told at the old table"] += sum(
            host.was_told_at_a_table for host in evening.have_slept
        )
        return evening

    def _random_plan(self) -> Plan:
        rules = self._rules
        lines_a_hand = len(rules.deck) - 1 + rules.players * (5 if rules.passing == "none" else 7)
        lines = self._hands * lines_a_hand + 2
        plan = list(random_plan(self._rng, lines))
        if self._is_cut_short:
            # Asked for after the hand's last card, it is agreed for "now" as the next is dealt.
            plan.append((self._rng.randint(lines - lines_a_hand, lines + 5), "last hand"))
        return plan

    def _check_first_evening(self, evening: Evening, people: list[Person]) -> list[StoredGame]:
        finished = promises.check_one_result(people, evening.game_id)
        if not finished:
            if not (evening.was_cut_short or evening.is_over):
                raise Broken("everyone has gone, and nobody finished the game")
            self.counts["ending: unfinished"] += 1
            return finished
        longest = max(finished, key=lambda copy: copy.summary.lines)
        game = promises.check_record(longest, has_moved=self.faults.has_struck(MOVE_THE_GAME))
        if not self.faults.has_struck(LOSE_THE_LOBBYS_LOG):
            promises.check_nothing_was_lost(people, archive.saved_lines(longest.record))
        self.counts["ending: signed by all" if game.is_confirmed else "ending: signed by some"] += 1
        if len(game.sheets) < game.rules.hands:
            how = "as the last hand" if game.sheets[-1].is_last else "now"
            self.counts[f"ending: cut short by agreement, {how}"] += 1
        self.counts["lines"] += len(game.log)
        return finished

    async def _start_afresh(self, machine: Machine, first: Evening) -> None:
        """Everyone runs the usual command, in any order, and must meet at one new game."""
        for person in self._people:
            person.plays = False
        async with evening_at(machine) as evening:
            await self._arrive(evening, dict.fromkeys(self._people, self._request))
            await evening.until(lambda: all(person.game for person in self._people))
            games = {person.game.log.game_id for person in self._people}
            if len(games) > 1 or first.game_id in games:
                raise Broken("the next evening did not start with one new game")
            if first.have_slept or first.machine is not machine:
                await trio.sleep(_SECONDS_TO_ASK_AGAIN)
            await evening.send_everyone_home()

    async def _carry_on(self, machine: Machine, copies: dict[Person, StoredGame]) -> None:
        players = [person for person, copy in copies.items() if copy and copy.can_carry_on]
        opener = max(players, key=lambda person: _progress(copies[person].summary))
        earlier = copies[opener].summary
        request = carrying_on.request(opener.user(), copies[opener].record, solo=False, table="den")
        people = [person for person in copies if person.name in earlier.names]
        guests = [person for person in people if person is not opener]
        async with evening_at(machine) as evening:
            await self._arrive(evening, {opener: request})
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


def _progress(game: Summary) -> tuple[int, int]:
    return game.hands_scored, game.lines


def _is_a_score_disputed(copies: dict[Person, StoredGame | None], hosts: set[Person]) -> bool:
    """Whether a host who was cut off scored a hand alone, and the others scored it otherwise.

    Nobody carries on from totals that differ from those that they saw.
    """
    games = {person: copy.summary for person, copy in copies.items() if copy}
    return any(
        mine.points != theirs.points
        for host in hosts & games.keys()
        for other in games.values()
        for mine, theirs in zip(games[host].hands, other.hands, strict=False)
    )


async def _never_choose(_seat, _chooser) -> None:
    await trio.sleep_forever()


def _short_deck(players: int) -> Cards:
    """The penalty cards, and the fewest clubs that give everyone a pass and a card to keep.

    Most of a hand's lines are cards, and a fault at one card is much like a fault at the next.
    """
    penalty_cards = Rules().values.penalty_cards
    cards_each = max(PASS_SIZE + 1, len(penalty_cards) // players + 1)
    clubs = [card for card in Rules(players=players).deck if card.suit is Suit.CLUBS]
    return in_order([*penalty_cards, *clubs[: cards_each * players - len(penalty_cards)]])


@contextmanager
def _simulated(night: Night, seed: int) -> Iterator[None]:
    """Seeded secrets, no socket, and cheap masks, bots and decks."""
    entropy = random.Random(seed).randbytes
    replacements = {
        "os.urandom": entropy,
        "random._urandom": entropy,
        "netcards.io.connect.open_tls": night.open_tls,
        "lobby.tables.hosted_bots.make_bot": lambda _level, seed: AnyLegalCard(seed),
        # These people play every card themselves, so the client has none to choose for them.
        "client.controller.turns": SimpleNamespace(take_turns=_never_choose),
    }
    if night.has_short_hands:
        replacements["netcards.hearts.rules._DECKS"] = {size: _short_deck(size) for size in SIZES}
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
