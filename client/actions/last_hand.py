"""Proposing to end a game early, in a way that still gives it a winner."""

from dataclasses import dataclass

from client.actions.action import CannotDo
from client.actions.kinds import Command
from client.actions.needs import TableNeed, is_playing, table_of
from client.controller import Controller
from client.text.language import N_, NP_, _
from netcards.game.events import Proposal
from netcards.player import commands
from netcards.player.snapshot import Snapshot

_AFTER_THIS_HAND = Proposal(last="hand")
_AT_ONCE = Proposal(last="now")
_PLAYING = TableNeed(
    lambda controller: is_playing(controller.snapshot),
    N_("That is only for someone who is playing a game."),
    "cannot_vote",
)


@dataclass(frozen=True)
class LastHand(Command):
    """Proposes, or agrees, that the game ends early with a winner."""

    now: bool = False
    """If true, the game ends before this hand is played. Otherwise it ends after this hand."""

    label = N_("Make this the last hand")
    words = NP_("command", "last hand")
    help = N_("If everyone agrees, the game ends after this hand with a winner, and counts.")
    json_name = "last_hand"
    needs = (_PLAYING,)

    @classmethod
    def is_available(cls, place: Controller) -> bool:
        return _is_offered(_AFTER_THIS_HAND, place.snapshot)

    async def perform(self, controller: Controller) -> str | None:
        table = table_of(controller)
        if self.now and not table.sheets and not table.charter.carried:
            raise CannotDo(_("No hand has been scored yet, so nobody could win."), "cannot_vote")
        if self.now and table.board and (table.board.tricks or table.board.trick.cards):
            raise CannotDo(_("A card has been played, so this hand goes on."), "cannot_vote")
        if not self.now and table.is_last:
            return _("This hand is already the last.")
        controller.send(commands.Agree(_AT_ONCE if self.now else _AFTER_THIS_HAND))
        return None


@dataclass(frozen=True)
class EndNow(LastHand):
    """`LastHand` with `now`, as a menu row and a typed command of its own.

    It has no `json_name`, because a script sends `last_hand` with `now` set.
    """

    now: bool = True

    label = N_("End the game now")
    words = NP_("command", "last hand now, end now")
    help = N_("If everyone agrees, the game ends with the totals as they stand, and counts.")
    json_name = ""

    @classmethod
    def is_available(cls, place: Controller) -> bool:
        return _is_offered(_AT_ONCE, place.snapshot)


def _is_offered(proposal: Proposal, snapshot: Snapshot) -> bool:
    """Whether menus offer this vote.

    Everyone who holds a seat must agree, so it is not offered while one of them is away.
    """
    return not snapshot.away and any(ballot.proposal == proposal for ballot in snapshot.offers)
