"""Taking a seat, and the votes that change who holds one."""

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


class Sit(Command):
    label = N_("Ask for a seat")
    words = NP_("command", "sit, back")
    help = N_("Asks for a seat, or takes yours back from a bot.")
    json_name = "sit"

    @classmethod
    def is_available(cls, place: Controller) -> bool:
        now = place.snapshot
        if now.table is None:
            return now.room is not None and now.status is Status.WATCHING
        if now.status is Status.WATCHING:
            return narration.has_a_seat_to_give(now)
        return now.status in _UNSEATED and not now.table.result

    @classmethod
    def label_at(cls, place: Controller) -> str:
        now = place.snapshot
        if now.status in _UNSEATED:
            return _("I'm back")
        has_empty_seat = now.table is None and now.room is not None and None in now.room.players
        return _("Take a seat") if has_empty_seat else _(cls.label)

    async def perform(self, controller: Controller) -> str | None:
        now = controller.snapshot
        controller.send(commands.Sit())
        if now.status is Status.SEATED:
            return _("You already have a seat.")
        if now.status is Status.KNOCKING:
            return narration.knocking(now)
        return None


@dataclass(frozen=True)
class Agree(Command):
    """Proposes something, or votes for it."""

    proposal: Proposal

    async def perform(self, controller: Controller) -> None:
        controller.send(commands.Agree(self.proposal))


@dataclass(frozen=True)
class Decline(Command):
    proposal: Proposal

    async def perform(self, controller: Controller) -> None:
        controller.send(commands.Decline(self.proposal))


class Vote(Submenu):
    label = N_("Propose a vote")
    words = NP_("command", "vote")
    help = N_("Proposes a change of player, or to stop unfinished. The others must all agree.")
    needs = (
        needs.WITH_PEOPLE,
        TableNeed(
            lambda controller: not controller.snapshot.shortfall or _on_seats(controller.snapshot),
            N_("Too few of this game's people are here to vote on that."),
        ),
        TableNeed(
            lambda controller: _on_seats(controller.snapshot), N_("There is nothing to vote on.")
        ),
    )

    def choices(self, controller: Controller) -> list[Choice]:
        now = controller.snapshot
        choices = []
        for ballot in _on_seats(now):
            label = narration.capitalised(voting.proposal(ballot, table_of(controller)))
            question = voting.question(ballot, now, trio.current_time())
            explanation = f"{question} {voting.still_to_agree(ballot, now.me)}".rstrip()
            choices.append(Choice(label, Agree(ballot.proposal), explanation))
        return choices


@dataclass(frozen=True)
class Replace(Command):
    """A script's way to propose bots for these seats. A person chooses from `Vote`."""

    seats: Annotated[tuple[int, ...], msgspec.Meta(max_length=64)] = ()

    json_name = "replace"

    async def perform(self, controller: Controller) -> None:
        now = controller.snapshot
        size = now.room.rules.players if now.room else 0
        others = set(range(size)) - {now.seat}
        if not self.seats or not others.issuperset(self.seats):
            sentence = _("Give a list of other seats than your own, from 0 to {last}.")
            raise CannotDo(sentence.format(last=max(size - 1, 0)), "cannot_vote")
        controller.send(commands.Agree(Proposal(tuple(sorted(set(self.seats))))))


@dataclass(frozen=True)
class Admit(Command):
    """A script's way to propose a seat for someone who has asked for one."""

    name: str = ""

    json_name = "admit"

    async def perform(self, controller: Controller) -> None:
        now = controller.snapshot
        wanted = text.fold(self.name)
        for ballot in (*now.offers, *now.ballots):
            admit = ballot.proposal.admit
            if admit and text.fold(admit.player.name) == wanted:
                controller.send(commands.Agree(ballot.proposal))
                return
        if any(text.fold(person.name) == wanted for person in now.knocks):
            sentence = _("There is no bot's seat for you to give to {name}.")
        else:
            sentence = _("Nobody called “{name}” has asked for a seat.")
        name = text.clean(self.name)[: text.NAME_LENGTH]
        raise CannotDo(sentence.format(name=name), "cannot_vote")


def _on_seats(now: Snapshot) -> list[Ballot]:
    """The offers other than cutting the game short, which has an action of its own."""
    return [ballot for ballot in now.offers if not ballot.proposal.last]
