"""A hostile host: the lobby, every bot and up to three of the people, against real players."""

import copy
import random
from collections import Counter, defaultdict
from contextlib import suppress

from netcards.game.deal import Step
from netcards.game.events import Proposal
from netcards.hearts import Rules
from netcards.player.commands import Unavailable
from netcards.player.errors import LobbyFault, RefusedByLobby
from netcards.player.journal import Journal
from netcards.player.role import Role
from netcards.protocol import entries, messages
from netcards.protocol.charter import Charter, TableOptions
from netcards.protocol.charter_line import write_charter
from netcards.protocol.identity import Identity
from tests.support.hostile_host.branch import Branch, Keyring
from tests.support.hostile_host.person import WatchedMachine, answer
from tests.support.hostile_host.promises import Promises
from tests.support.hostile_host.secrecy import Secrecy

HONEST_NAMES = ("Ann", "Bob", "Chloé")


class Person:
    """An honest player as the host's connections see it."""

    def __init__(self, name: str, rng: random.Random, secrecy: Secrecy, *, knocks: bool) -> None:
        self.journal = Journal(rng.randbytes(32))
        self.backup = copy.deepcopy(self.journal)
        self.role = Role(name, messages.SeatRequest(knock=knocks), attended=rng.random() < 0.5)
        self.player = Identity(self.journal.secret).player(name)
        self.promises = Promises(self.player, secrecy, attended=self.role.attended)
        self.branch: Branch | None = None
        self.true_room: messages.Room | None = None
        self.stopped_by: Exception | None = None
        self._rng = rng
        self._secrecy = secrecy
        self.start()

    @property
    def has(self) -> int:
        return len(self.machine.seat.lines) if self.machine.seat else 0

    def start(self) -> None:
        self.machine = WatchedMachine(
            self.journal, self.role, self._rng, self.promises, self._secrecy
        )
        self.is_connected = False
        self.stopped_by = None


class Host:
    """It serves like a lobby, in an order of its own choosing. `attacks.py` has the rest."""

    def __init__(self, rng: random.Random) -> None:
        self.rng = rng
        self.now = 0.0
        self.keys = Keyring(rng)
        self.secrecy = Secrecy(self.keys)
        size = rng.choice([3, 3, 3, 4, 4, 4, 5, 6])
        hands = rng.choice([1, 1, 1, 1, 2])
        self.rules = Rules(players=size, hands=hands, passing=rng.choice(["alternate", "none"]))
        names = HONEST_NAMES[: rng.choice([1, 1, 2, min(size - 1, 3)])]
        self.people = [Person(name, rng, self.secrecy, knocks=False) for name in names]
        players = [person.player for person in self.people]
        accomplices = ("Max", "Nina", "Otto")[: min(rng.choice([0, 1, 2, 2, 3]), size - len(names))]
        players += [self.keys.new(name, hosted=False) for name in accomplices]
        bots = ("Ada", "Basile", "Colette", "Dario", "Jules")[: size - len(players)]
        players += [self.keys.new(name, hosted=True) for name in bots]
        if rng.random() < 0.1:
            self.people.append(Person("Zoé", rng, self.secrecy, knocks=True))
        self.charter = Charter(
            nonce=bytes(32),
            name="den",
            rules=self.rules,
            options=TableOptions(),
            players=tuple(rng.sample(players, size)),
        )
        self.branches = [Branch([write_charter(self.charter)], self.keys)]
        self.bots = [self._new_bot() for _ in range(size)]
        self.silent: set[bytes] = set()
        """Those of its keys that make no move for now."""
        self.said_absent: set[bytes] = set()
        self.offered: list[tuple[Person, str]] = []
        self.heard: list[str] = []
        self.overtaken: list[str] = []
        """Honest lines that no longer counted when their turn came."""
        self.votes: dict[entries.Body, dict[bytes, bytes]] = defaultdict(dict)
        self.counts = Counter()
        for person in self.people:
            person.branch = self.branches[0]

    def serve(self) -> None:
        for person in self.people:
            self._bring_up_to_date(person)
        while self.offered:
            author, line = self.offered.pop(self.rng.randrange(len(self.offered)))
            if author.branch.would_log(line):
                author.branch.append(line)
            else:
                self.overtaken.append(line)
        for branch in dict.fromkeys(person.branch for person in self.people):
            self._carry_motions(branch)
            self._take_back_seats(branch)
            branch.play_honestly(self.rng, self.silent)

    def wait(self, seconds: float) -> None:
        self.now += seconds
        for person in self.people:
            self.drive(person, person.machine.tick, self.now)

    def room(self, branch: Branch) -> messages.Room:
        for seat, bot in enumerate(self.bots):
            if any(bot.key in each.game.roster.everyone for each in self.branches):
                self.bots[seat] = self._new_bot()
        roster = branch.game.roster
        stopped = {person.player.key for person in self.people if person.stopped_by}
        absent = stopped | self.silent | self.said_absent
        claimants = dict.fromkeys(filter(None, [*roster.holders, *roster.owners]))
        knockers = [person.player for person in self.people if person.role.request.knock]
        return messages.Room(
            "den",
            self.rules,
            private=False,
            players=self.charter.players,
            stand_ins=tuple(self.bots),
            absent=tuple(player.key for player in claimants if player.key in absent),
            watchers=tuple(messages.Watcher(player, wants_seat=True) for player in knockers),
        )

    def send(self, person: Person, message: messages.ToClient) -> None:
        if person.is_connected:
            self.drive(person, person.machine.receive, message, self.now)
        game = person.machine.game
        if game and game.audit_due:
            self.drive(person, person.machine.conclude, game.audit(), self.now)

    def drive(self, person: Person, method, *arguments) -> None:
        """Give a player's machine one input, save as a client does, and take what it sends."""
        try:
            with suppress(Unavailable):
                method(*arguments)
        except (LobbyFault, RefusedByLobby) as error:
            person.stopped_by = error
            person.is_connected = False
            person.machine.disconnected(self.now)
        saves, sent = person.machine.take_output()
        for save in saves:
            person.journal.add(save)
        for message in sent:
            if isinstance(message, messages.Line):
                self.heard.append(message.text)
                self.offered.append((person, message.text))
            elif isinstance(message, messages.Vote) and message.signature:
                self.votes[message.motion][person.player.key] = message.signature

    def open_vote(self, branch: Branch, proposal: Proposal) -> None:
        motions = branch.game.motions
        voters = motions.voters(proposal, self.keys.own(branch.game.roster.owners))
        body = motions.body(proposal, voters, self.room(branch).stand_ins)
        if body:
            self.votes.setdefault(body, {})

    def _new_bot(self):
        return self.keys.new(self.rng.choice(["Elsa", "Ann"]), hosted=True)

    def _bring_up_to_date(self, person: Person) -> None:
        branch = person.branch
        if not person.is_connected and not person.stopped_by:
            person.is_connected = True
            person.true_room = None
            log = branch.game.log
            self.drive(person, person.machine.connected, bytes(32), self.now)
            joined = messages.Joined(1, len(log), log.head(person.has) or None, log.head(len(log)))
            self.send(person, joined)
        # A forged room stands until the true one changes.
        room = self.room(branch)
        if room != person.true_room:
            person.true_room = room
            self.send(person, room)
        while person.is_connected and person.has < len(branch.lines):
            self.send(person, messages.Line(branch.lines[person.has]))
        if person.is_connected:
            machine = person.machine
            answer(machine, self.rng, lambda it: self.drive(person, machine.command, it, self.now))

    def _take_back_seats(self, branch: Branch) -> None:
        """Accomplices come back at the next deal, so that they can try the same trick again."""
        game = branch.game
        if game.deal.step is Step.COMMIT and not game.result:
            for owner in self.keys.own(game.roster.owners):
                if owner not in game.roster.holders and game.may_commit(owner.key):
                    self.silent.discard(owner.key)
                    branch.sign(owner, branch.seat(owner).commit())

    def _carry_motions(self, branch: Branch) -> None:
        for motion, votes in list(self.votes.items()):
            if not branch.game.motions.is_current(motion):
                if len(self.branches) == 1:
                    del self.votes[motion]
                continue
            for key in self.keys.keys() & motion.by - votes.keys():
                votes[key] = self.keys[key].sign(entries.to_sign(motion))
            signatures = tuple(map(votes.get, motion.by))
            if all(signatures):
                del self.votes[motion]
                self.heard.append(entries.write(motion, signatures))
                if branch.would_log(self.heard[-1]):
                    branch.append(self.heard[-1])
            else:
                self._show_tally(motion, signatures)

    def _show_tally(self, motion: entries.Body, signatures) -> None:
        # It fills each gap with a false signature, in case a script counts that as a vote.
        tally = messages.Tally(motion, tuple(each or bytes(64) for each in signatures))
        for person in self.people:
            self.send(person, messages.Votes((tally,)))
