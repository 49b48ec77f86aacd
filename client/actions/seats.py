"""Taking a seat, and the votes that change who holds one or that end the game unfinished."""

from dataclasses import dataclass
from typing import Annotated

import msgspec
import trio

from client.actions import needs
from client.actions.action import CannotDo, Choice
from client.actions.kinds import Command, Submenu
from client.actions.needs import TableNeed, table_of
from client.controller import Controller
from client.text import narration, voting
from client.text.language import N_, NP_, _
from netcards import text
from netcards.game.events import Proposal
from netcards.player import commands
from netcards.player.snapshot import Ballot, Snapshot, Status

_UNSEATED = (Status.REPLACED, Status.LEFT, Status.LEAVING)
"""The statuses of a player who has lost or given up their seat, and may ask for it back."""


class Sit(Command):
    """A watcher asks for a seat, or a player takes their own seat back from a bot."""

    label = N_("Ask for a seat")
    words = NP_("command", "sit, back")
    help = N_("Asks for a seat, or takes yours back from a bot.")
    json_name = "sit"

    @classmethod
    def is_available(cls, place: Controller) -> bool:
        snapshot = place.snapshot
        if snapshot.table is None:
            return snapshot.room is not None and snapshot.status is Status.WATCHING
        if snapshot.status is Status.WATCHING:
            return narration.has_a_seat_to_give(snapshot)
        return snapshot.status in _UNSEATED and not snapshot.table.result

    @classmethod
    def label_at(cls, place: Controller) -> str:
        snapshot = place.snapshot
        if snapshot.status in _UNSEATED:
            return _("I'm back")
        has_empty_seat = (
            snapshot.table is None and snapshot.room is not None and None in snapshot.room.players
        )
        return _("Take a seat") if has_empty_seat else _(cls.label)

    async def perform(self, controller: Controller) -> str | None:
        snapshot = controller.snapshot
        # `snapshot` is from before the command: it shows whether they had a seat, or had asked.
        controller.send(commands.Sit())
        if snapshot.status is Status.SEATED:
            return _("You already have a seat.")
        if snapshot.status is Status.KNOCKING:
            return narration.knocking(snapshot)
        return None


@dataclass(frozen=True)
class Agree(Command):
    """Proposes something, or votes for it."""

    proposal: Proposal

    async def perform(self, controller: Controller) -> None:
        controller.send(commands.Agree(self.proposal))


@dataclass(frozen=True)
class Decline(Command):
    """Says no to a proposal, or withdraws this player's agreement to it."""

    proposal: Proposal

    async def perform(self, controller: Controller) -> None:
        controller.send(commands.Decline(self.proposal))


class Vote(Submenu):
    label = N_("Propose a vote")
    words = NP_("command", "vote")
    help = N_("Proposes a change of player, or to stop unfinished. The others must all agree.")
    needs = (
        needs.WITH_PEOPLE,
        # This need refuses nothing that the next would allow. It only gives a more exact reason.
        TableNeed(
            lambda controller: (
                not controller.snapshot.shortfall or _votes_to_propose(controller.snapshot)
            ),
            N_("Too few of this game's people are here to vote on that."),
        ),
        TableNeed(
            lambda controller: _votes_to_propose(controller.snapshot),
            N_("There is nothing to vote on."),
        ),
    )

    def choices(self, controller: Controller) -> list[Choice]:
        snapshot = controller.snapshot
        choices = []
        for ballot in _votes_to_propose(snapshot):
            label = narration.capitalised(voting.proposal(ballot, table_of(controller)))
            question = voting.question(ballot, snapshot, trio.current_time())
            explanation = f"{question} {voting.still_to_agree(ballot, snapshot.me)}".rstrip()
            choices.append(Choice(label, Agree(ballot.proposal), explanation))
        return choices


@dataclass(frozen=True)
class Replace(Command):
    """Proposes that bots take these seats. It is for scripts: a person uses the `Vote` menu."""

    seats: Annotated[tuple[int, ...], msgspec.Meta(max_length=64)] = ()

    json_name = "replace"

    async def perform(self, controller: Controller) -> None:
        snapshot = controller.snapshot
        size = snapshot.room.rules.players if snapshot.room else 0
        others = set(range(size)) - {snapshot.seat}
        if not self.seats or not others.issuperset(self.seats):
            sentence = _("Give a list of other seats than your own, from 0 to {last}.")
            raise CannotDo(sentence.format(last=max(size - 1, 0)), "cannot_vote")
        controller.send(commands.Agree(Proposal(tuple(sorted(set(self.seats))))))


@dataclass(frozen=True)
class Admit(Command):
    """Proposes to give a seat to someone who has knocked. It is for scripts, like `Replace`."""

    name: str = ""

    json_name = "admit"

    async def perform(self, controller: Controller) -> None:
        snapshot = controller.snapshot
        wanted = text.fold(self.name)
        for ballot in (*snapshot.offers, *snapshot.ballots):
            newcomer = ballot.proposal.admit
            if newcomer and text.fold(newcomer.player.name) == wanted:
                controller.send(commands.Agree(ballot.proposal))
                return
        if any(text.fold(person.name) == wanted for person in snapshot.knocks):
            sentence = _("There is no bot's seat for you to give to {name}.")
        else:
            sentence = _("Nobody called “{name}” has asked for a seat.")
        name = text.clean(self.name)[: text.NAME_LENGTH]
        raise CannotDo(sentence.format(name=name), "cannot_vote")


def _votes_to_propose(snapshot: Snapshot) -> list[Ballot]:
    """What the `Vote` menu lists: every vote that this player could agree to now.

    Votes on a last hand are left out, because they have their own actions.
    """
    return [ballot for ballot in snapshot.offers if not ballot.proposal.last]
