"""A real player's machine that is told the lines of a `MemoryGame`, as by a lobby."""

from netcards.hearts import Rules
from netcards.player.journal import Journal
from netcards.player.machine import PlayerMachine
from netcards.player.role import Role
from netcards.protocol import entries, messages
from tests.support.memory_game import MemoryGame

ONE_HAND = Rules(hands=1)


def playing(rules=ONE_HAND, **options):
    table = MemoryGame(rules=rules, **options)
    return table.run(until=lambda: table.game.deal.board)


def breach_of(table, line):
    return table.game.breach(table.game.check(line))


def with_people(count, players=4):
    """A game in which the other seats' people have left, for bots."""
    table = playing(Rules(hands=2, players=players))
    for seat in range(count, players):
        table.leave(seat)
    return table


class Follower:
    """It has Ann's key, in seat 0. What it sends is kept, and logged only on request."""

    def __init__(self, table, *, absent=(), knocking=(), joined=None, seeds=None, **role):
        self._table = table
        self._absent = tuple(table.charter.players[seat].key for seat in absent)
        self._watchers = tuple(messages.Watcher(player, wants_seat=True) for player in knocking)
        self._now = 0.0
        self._told = 0
        self.sent = []
        # The table's own Ann derives her seeds, so this machine needs the same ones.
        ann = table.identities[0]
        derived = {serial: ann.seed(table.game.log.game_id, serial) for serial in range(1, 9)}
        journal = Journal(table.secrets[0], seeds=seeds or derived)
        self.machine = PlayerMachine(journal, Role("Ann", messages.SeatRequest(), **role))
        self.machine.connected(bytes(32), self._now)
        length = len(table.lines)
        self.receive(joined or messages.Joined(1, length, None, table.game.log.head(length)))
        self.catch_up()

    @property
    def shown(self):
        return self.machine.snapshot

    @property
    def signed(self):
        """The move of each entry and vote that it has sent."""
        found = []
        for message in self.sent:
            if isinstance(message, messages.Line):
                found.append(entries.parse(message.text, entries.BODY).body.move)
            elif isinstance(message, messages.Vote) and message.signature:
                found.append(message.motion.move)
        return found

    def receive(self, message):
        self.machine.receive(message, self._now)
        if self.machine.game and self.machine.game.audit_due:
            self.machine.conclude(self.machine.game.audit(), self._now)
        self._listen()

    def catch_up(self):
        charter = self._table.charter
        room = messages.Room(
            charter.name,
            charter.rules,
            private=False,
            players=charter.players,
            stand_ins=tuple(self._table.stand_ins),
            absent=self._absent,
            watchers=self._watchers,
            carried=charter.carried,
        )
        self.receive(room)
        for line in self._table.lines[self._told :]:
            self._told += 1
            self.receive(messages.Line(line))

    def do(self, command):
        self.machine.command(command, self._now)
        self._listen()

    def wait(self, seconds):
        self._now += seconds
        self.machine.tick(self._now)
        self._listen()

    def log_what_was_sent(self):
        for message in self.sent:
            if isinstance(message, messages.Line):
                self._table.post(message.text)
        self.catch_up()

    def _listen(self):
        self.sent += self.machine.take_output().messages
