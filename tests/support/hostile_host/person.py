"""An honest player: the real state machine, watched, and a trusting user at its keyboard."""

import random
from contextlib import suppress

from netcards.game import events
from netcards.game.events import Proposal
from netcards.player import commands
from netcards.player.journal import Journal
from netcards.player.machine import PlayerMachine
from netcards.player.role import Role
from netcards.player.snapshot import Status
from netcards.protocol import entries, messages
from tests.support.hostile_host.promises import Promises
from tests.support.hostile_host.secrecy import Secrecy


class WatchedMachine(PlayerMachine):
    """Tells `promises` all that it prints and signs, at the moment when it does."""

    def __init__(
        self, journal: Journal, role: Role, rng: random.Random, promises: Promises, secrecy: Secrecy
    ) -> None:
        self._promises = promises
        self._secrecy = secrecy
        self._has_been_online = False
        promises.restart()
        super().__init__(journal, role, rng.randbytes)

    def _queue_events(self, happened, seat) -> None:
        for event in happened:
            if isinstance(event, events.Dealt) and event.cards:
                self._secrecy.note_dealt(event.cards, seat.game.deal)
            if not isinstance(event, events.Played):
                self._promises.printed(event, seat.table_view())

    def _sign_and_send(self) -> None:
        if self._online and not self._has_been_online:
            self._has_been_online = True
            if not self.role.attended:
                self._promises.user_ran_the_script()
        outbox = self._conversation.outbox if self._conversation else []
        already_sent = len(outbox)
        super()._sign_and_send()
        for message in outbox[already_sent:]:
            if isinstance(message, messages.Line):
                move = entries.parse(message.text, entries.BODY).body.move
                self._promises.signed(move, self.game, self.seat.number)
                self._secrecy.overhear(move, self.game.deal, self.seat.number)
            elif isinstance(message, messages.Vote) and message.signature:
                self._promises.signed(message.motion.move, self.game, self.seat.number)
        if self.is_done:
            self._promises.deleted_seat()

    def command(self, command, now) -> None:
        if not isinstance(command, commands.Choose):
            self._promises.user_did(command, self.snapshot)
        super().command(command, now)


def answer(machine: PlayerMachine, rng: random.Random, send) -> None:
    """Do what a trusting user would with whatever is on the screen."""
    shown = machine.snapshot
    view = shown.question
    is_last_hand_open = any(ballot.proposal.last for ballot in shown.ballots)
    with suppress(commands.Unavailable):
        if shown.vote and (machine.role.attended or is_last_hand_open) and rng.random() < 0.8:
            send(commands.Agree(shown.vote.proposal))
        elif view:
            cards = rng.sample(view.legal_moves() or view.cards, 1 if view.board else 3)
            send(commands.Choose(tuple(cards)))
        elif shown.status is Status.REPLACED and rng.random() < 0.1:
            send(commands.Sit())


def a_whim(rng: random.Random) -> commands.Command:
    last_hand = commands.Agree(Proposal(last=rng.choice(["hand", "now"])))
    return rng.choice([commands.Leave(), commands.Sit(), last_hand])
