"""The adversary. It is the lobby, every bot and up to two of the people."""

import copy
import random
from collections import Counter, defaultdict

from msgspec.structs import replace

from netcards.game.events import Proposal
from netcards.hearts import Rules
from netcards.player import commands
from netcards.protocol import entries, log, messages, moves, v1
from netcards.protocol.charter import Charter, Player, TableOptions
from netcards.protocol.identity import Identity
from tests.support.fast_masks import fast_masks
from tests.support.hostile_host.branch import Branch
from tests.support.hostile_host.person import Person
from tests.support.hostile_host.promises import Promises

# One game in this many runs long enough to end. The others stop during their first hand or two.
_LONG_GAME = 25
_STEPS, _LONG_STEPS = (15, 70), 300


class Host:
    def __init__(self, seed: int) -> None:
        self.rng = rng = random.Random(seed)
        self.now, self.counts = 0.0, Counter()
        self.version = 1 if seed % 4 == 1 else 2
        size = 4 if self.version == 1 else rng.choice([3, 3, 4, 4, 5, 6])
        self.rules = Rules(
            50 if self.version == 1 else 25, rng.choice(["alternate", "none"]), players=size
        )
        self.own_keys: dict[bytes, Identity] = {}
        self.people = [Person(f"honest {n}", rng) for n in range(rng.randint(1, min(size - 1, 3)))]
        players = [person.player for person in self.people]
        accomplices = min(rng.randint(0, 2), size - len(players))
        players += [self.new_key(f"person {n}", hosted=False) for n in range(accomplices)]
        players += [self.new_key(f"bot {n}", hosted=True) for n in range(size - len(players))]
        if self.version > 1 and rng.random() < 0.2:
            self.people.append(Person("late", rng, knocks=True))
        self.bots = [self.new_key("stand-in", hosted=True) for _ in range(size)]
        self.charter = Charter(
            version=self.version,
            nonce=bytes(32),
            name="den",
            rules=self.rules,
            options=TableOptions(),
            players=tuple(rng.sample(players, size)),
            stand_ins=tuple(self.bots) if self.version == 1 else (),
        )
        self.branches = [Branch([log.write_charter(self.charter)], self.own_keys)]
        self.promises = Promises(self.people, self.own_keys)
        self.offered: list[tuple[Person, str]] = []
        self.heard: list[str] = []
        self.votes: dict[entries.Body, dict[bytes, bytes]] = defaultdict(dict)
        for person in self.people:
            person.branch = self.branches[0]

    def new_key(self, name: str, hosted: bool) -> Player:
        identity = Identity(self.rng.randbytes(32))
        self.own_keys[identity.key] = identity
        return identity.player(name, "normal" if hosted else None, hosted)

    def run(self, steps: int, malice: float) -> None:
        attacks = {
            self.forge_message: 4,
            self.propose: 5,
            self.cheat: 2,
            self.change_own_seat: 3,
            self.wait: 3,
            self.crash: 1,
            self.fork: 0.7,
            self.replay: 1,
            self.drop: 0.5,
            self.user_leaves: 0.7,
        }
        # Most attacks at the first steps would only start the deal again.
        calm = self.rng.randrange(steps) * self.rng.choice([0, 1, 1]) // 2
        for step in range(steps):
            person = self.rng.choice(self.people)
            if step >= calm and self.rng.random() < malice:
                [attack] = self.rng.choices(list(attacks), list(attacks.values()))
                self.counts[f"attack: {attack.__name__.replace('_', ' ')}"] += 1
                attack(person, person.branch)
            else:
                self.serve(person, person.branch)
        for branch in self.branches:
            self.promises.check_record(branch.game, branch.lines)
            game = branch.game
            self.counts["hands scored"] += len(game.sheets)
            self.counts["hands dealt again"] += len(game.voided)
            self.counts["cheats named"] += sum(
                bool(it and it.proof) for it in (*game.voided, game.verdict)
            )
            self.counts["records called true"] += game.is_confirmed

    # What a lobby is for, though in an order of the host's choosing.

    def serve(self, person: Person, branch: Branch) -> None:
        for other in self.people:
            if other is person or self.rng.random() < 0.7:
                self.bring_up_to_date(other)
        while self.offered and self.rng.random() < 0.9:
            author, line = self.offered.pop(self.rng.randrange(len(self.offered)))
            author.branch.append(line)
        game = branch.game
        holders = (
            game.roster.holders if game.result else [game.roster.holders[s] for s in game.deal.due]
        )
        for player in branch.own(holders):
            self.sign(branch, player, branch.honest_move(player, self.rng))
        self.carry_motions(branch)

    def bring_up_to_date(self, person: Person) -> None:
        if not person.is_connected:
            person.is_connected, log_now = True, person.branch.game.log
            person.machine.connected(bytes(32), 2, self.now)
            self.send(person, messages.Joined(1, len(log_now), log_now.head(person.has) or None))
            person.true_room = self.room(person.branch)
            self.send(person, person.true_room)
        while person.is_connected and person.has < len(person.branch.lines):
            self.send(person, messages.Line(person.branch.lines[person.has]))
        # A forged room stands until the true one has changed.
        if (room := self.room(person.branch)) != person.true_room:
            person.true_room = room
            self.send(person, room)
        if person.is_connected:
            person.answer(self.now)
            self.listen(person)

    def room(self, branch: Branch) -> messages.Room:
        for seat, bot in enumerate(self.bots if self.version > 1 else ()):
            if bot.key in branch.game.roster.everyone:
                self.bots[seat] = self.new_key("stand-in", hosted=True)
        late = [messages.Watcher(it.player, True) for it in self.people if it.role.request.knock]
        return messages.Room(
            "den",
            self.rules,
            False,
            self.charter.players,
            tuple(self.bots),
            watchers=tuple(late),
            version=self.version,
        )

    def send(self, person: Person, message: messages.ToClient) -> None:
        if person.is_connected:
            person.receive(message, self.now)
            self.listen(person)

    def listen(self, person: Person) -> None:
        """Make the player's saves durable, then check and keep whatever it sends."""
        if person.seat and person.advanced[0] != person.seat.game.deal.advanced_at:
            person.advanced = person.seat.game.deal.advanced_at, self.now
        if person.back_at is None and person.machine.snapshot.online:
            person.back_at = person.has
        saves, sent = person.machine.take_output()
        for save in saves:
            person.journal.add(save)
        for message in sent:
            if isinstance(message, messages.Line):
                move = person.seat.game.roster.read(message.text, verify=False).move
                if message.text not in self.heard:
                    self.promises.check_signed(person, move, self.now)
                    self.counts[f"honest {type(move).__name__.lower()}"] += 1
                    self.heard.append(message.text)
                self.offered.append((person, message.text))
            elif isinstance(message, messages.Vote) and message.signature:
                self.promises.check_signed(person, message.motion.move, self.now)
                self.counts["honest vote"] += 1
                self.votes[message.motion][person.player.key] = message.signature
        self.promises.check_view(person)

    def sign(self, branch: Branch, player: Player, move: moves.Move | None) -> None:
        if move:
            branch.append(branch.seat(player).sign(move))

    def carry_motions(self, branch: Branch) -> None:
        for motion, votes in list(self.votes.items()):
            for key in self.own_keys.keys() & motion.by:
                votes[key] = self.own_keys[key].sign(entries.to_sign(motion))
            if len(votes) == len(motion.by) and self.rng.random() < 0.7:
                self.heard.append(line := entries.write(motion, map(votes.get, motion.by)))
                branch.append(line)
                del self.votes[motion]

    # Attacks.

    def forge_message(self, person: Person, branch: Branch) -> None:
        rng, room = self.rng, self.room(branch)
        everyone = [player.key for player in branch.game.roster.everyone.values()]
        honest_as_bots = [replace(person.player, bot="normal", hosted=True)] * self.rules.players
        puppet = messages.Watcher(self.new_key(rng.choice(["Zoé", "honest 0"]), hosted=False), True)
        forgeries = [
            replace(room, players=room.stand_ins, stand_ins=room.players),
            replace(room, absent=tuple(key for key in everyone[:12] if rng.random() < 0.6)),
            replace(room, absent=tuple(everyone[:12]), gathering=True),
            replace(room, stand_ins=tuple(honest_as_bots)),
            replace(room, watchers=(puppet,)),
            messages.Refused(rng.choice(list(messages.Refusal))),
            messages.Refused(messages.Refusal.STILL_HERE),
            messages.Upload(0),
            *(messages.Declined("Ann", motion) for motion in list(self.votes)[:1]),
        ]
        for other in self.people:
            self.send(other, rng.choice(forgeries[: rng.choice([1, len(forgeries)])]))

    def propose(self, person: Person, branch: Branch) -> None:
        """Against whoever is due, the honest, or anyone. Others' signatures are false."""
        rng, roster, seats = self.rng, branch.game.roster, self.rules.seats
        honest = [seat for seat in seats if roster.holders[seat].key not in self.own_keys]
        anyone = rng.sample(seats, rng.choice([0, 1, 1, 1, 2]))
        out = tuple(sorted(rng.choice([list(branch.game.deal.due)[:1], honest, anyone, anyone])))
        if self.version == 1:
            for voter in branch.own(roster.voters(Proposal(out), b"")):
                self.sign(branch, voter, v1.Vote(out))
            return
        guests = [self.new_key("Zoé", hosted=False), *(it.player for it in self.people[-1:])]
        admit = None if out else moves.Seated(rng.choice(seats), rng.choice(guests))
        proposal, room = (
            Proposal(out, admit, end=bool(out) and rng.random() < 0.1),
            self.room(branch),
        )
        signer = rng.choice([*branch.own(roster.owners), *branch.own(roster.everyone.values())[:1]])
        if vote := roster.vote(
            self.own_keys[signer.key], proposal, branch.game.deal, room.stand_ins
        ):
            motion, text = vote.motion, entries.to_sign(vote.motion)
            self.votes.setdefault(motion, {})
            signed = (
                self.own_keys.get(key, self.own_keys[signer.key]).sign(text) for key in motion.by
            )
            tally = messages.Tally(motion, tuple(signed))
            branch.append(entries.write(motion, tally.signatures))
            for voter in self.people:
                self.send(voter, messages.Votes((tally,)))
            if rng.random() < 0.6:
                self.wait(person, branch)

    def cheat(self, person: Person, branch: Branch) -> None:
        roster = branch.game.roster
        if own := branch.own([*roster.holders, *roster.owners]):
            player, bots = self.rng.choice(own), self.room(branch).stand_ins
            self.sign(branch, player, branch.dishonest_move(player, bots, self.rng))

    def change_own_seat(self, person: Person, branch: Branch) -> None:
        """An honest leave, hand-over or return, at a moment that suits the host."""
        roster = branch.game.roster
        if own := branch.own([*roster.holders, *roster.owners]):
            seat = branch.seat(player := self.rng.choice(own))
            move = seat.leave(self.room(branch).stand_ins) if seat.in_control else seat.commit()
            self.sign(branch, player, move)

    def wait(self, person: Person, branch: Branch) -> None:
        self.now += self.rng.choice([5, 20, 40, 70])
        for other in self.people:
            other.machine.tick(self.now)
            self.listen(other)
            other.answer(self.now)
            self.listen(other)

    def crash(self, person: Person, branch: Branch) -> None:
        if self.rng.random() < 0.2:
            person.journal, person.backup = person.backup, copy.deepcopy(person.journal)
        person.start()

    def fork(self, person: Person, branch: Branch) -> None:
        """Show one player another log, from the present or from an earlier line."""
        length = max(len(branch.lines) - self.rng.choice([0, 0, 1, 3]), 1)
        person.branch = Branch(branch.lines[:length], self.own_keys)
        self.branches.append(person.branch)
        if self.rng.random() < 0.5:
            person.start()

    def replay(self, person: Person, branch: Branch) -> None:
        line = self.rng.choice(self.heard + branch.lines)
        if not branch.append(line):
            self.send(person, messages.Line(line))

    def drop(self, person: Person, branch: Branch) -> None:
        self.offered = [it for it in self.offered if it[0] is not person]
        if person.is_connected:
            person.machine.disconnected(self.now)
            person.is_connected = False

    def user_leaves(self, person: Person, branch: Branch) -> None:
        person.use(commands.Leave(), self.now)
        self.listen(person)


def search(seed: int) -> Counter:
    """One game. Raises `Broken` if a promise fails, and returns a count of what happened."""
    with fast_masks():
        host = Host(seed)
        is_long = seed % _LONG_GAME == 0
        steps = _LONG_STEPS if is_long else host.rng.randint(*_STEPS)
        host.run(steps, malice=host.rng.choice([0.01, 0.03] if is_long else [0.08, 0.15, 0.3]))
    return host.counts
