"""An honest player: the real state machine, its saved journal, and what its user has asked for."""

import copy
import random
from contextlib import suppress

from netcards.game.events import Proposal
from netcards.player import commands
from netcards.player.errors import LobbyFault, RefusedByLobby
from netcards.player.intent import Role
from netcards.player.journal import Journal
from netcards.player.machine import PlayerMachine
from netcards.player.snapshot import Status
from netcards.protocol import messages
from netcards.protocol.identity import Identity


class Person:
    def __init__(self, name: str, rng: random.Random, knocks: bool = False) -> None:
        self.rng, self.journal = rng, Journal(rng.randbytes(32))
        self.role = Role(name, messages.SeatRequest(knock=knocks), attended=rng.random() < 0.5)
        self.player = Identity(self.journal.secret).player(name)
        self.backup = copy.deepcopy(self.journal)
        self.agreed: set[Proposal] = set()
        self.has_left = False
        self.branch = self.true_room = None
        self.start()

    @property
    def seat(self):
        return self.machine.seat

    @property
    def has(self) -> int:
        return len(self.seat.lines) if self.seat else 0

    def start(self) -> None:
        self.machine = PlayerMachine(self.journal, self.role, self.rng.randbytes)
        self.is_connected = self.has_left = False
        self.back_at = 0 if self.role.attended else None
        """The log's length when its user last said "I'm back". A script's says so by running it."""
        self.advanced = (None, 0.0)
        """The hand's last move, and when this run first saw it."""

    def receive(self, message: messages.ToClient, now: float) -> None:
        try:
            self.machine.receive(message, now)
        except (LobbyFault, RefusedByLobby):
            self.start()

    def use(self, command: commands.Command, now: float) -> None:
        with suppress(commands.Unavailable):
            self.machine.command(command, now)
            match command:
                case commands.Agree(proposal):
                    self.agreed.add(proposal)
                case commands.Leave():
                    self.has_left = True
                case commands.Sit():
                    self.has_left, self.back_at = False, self.has

    def answer(self, now: float) -> None:
        """What a trusting user does with whatever is on the screen."""
        shown = self.machine.snapshot
        if view := shown.question:
            cards = self.rng.sample(view.legal_moves() or view.cards, 1 if view.board else 3)
            self.use(commands.Choose(tuple(cards)), now)
        elif shown.vote and self.role.attended and self.rng.random() < 0.6:
            self.use(commands.Agree(shown.vote.proposal), now)
        elif shown.status in (Status.REPLACED, Status.LEFT) and self.rng.random() < 0.1:
            self.use(commands.Sit(), now)
