"""Detects when a bot that the lobby runs has spoiled a deal, which counts as the lobby's fault."""

from math import inf

from netcards.game.events import Proposal
from netcards.player.errors import LobbyFault, LobbyOffence
from netcards.player.proposals import Proposals

# A late bot gets this much more time before the lobby is blamed. If this program was suspended,
# the bot may have moved on time, and its lines may be waiting unread.
_GRACE_SECONDS = 10


class BotWatch:
    """Blames the lobby when its own bots spoil a deal.

    Voting them out would be no remedy: a lobby can always supply new bots, and so could have any
    number of deals dropped.
    """

    def __init__(self) -> None:
        self.blames_at = inf
        """The time at which the lobby will be blamed, if its bots are still holding up the deal."""

    def reset(self) -> None:
        """Stop the countdown to `blames_at`."""
        self.blames_at = inf

    def check(self, proposals: Proposals) -> None:
        """Raise `LobbyFault` if one of this lobby's bots has cheated, or withholds its seed.

        A bot that is only slow, and whose seed the deal needs, gets `_GRACE_SECONDS` more first.
        """
        verdict = proposals.game.verdict
        if verdict and verdict.proof and proposals.is_own_bot(verdict.proof.signer):
            raise LobbyFault(LobbyOffence.BOT_CHEATED)
        if _lacks_a_bots_seed(proposals, proposals.culprits):
            raise LobbyFault(LobbyOffence.BOT_WITHHELD)
        # A game that was just moved here stands still until its people arrive, so no bot is late.
        is_gathering = proposals.room is not None and proposals.room.gathering
        if is_gathering or not _lacks_a_bots_seed(proposals, proposals.lateness.slow()):
            self.reset()
            return
        now = proposals.lateness.now
        self.blames_at = min(self.blames_at, now + _GRACE_SECONDS)
        if now >= self.blames_at:
            raise LobbyFault(LobbyOffence.BOT_WITHHELD)


def _lacks_a_bots_seed(proposals: Proposals, seats: set[int] | frozenset[int]) -> bool:
    """Whether replacing these seats would drop the deal because a seed is missing from one of this
    lobby's bots.
    """
    missing = proposals.game.missing_seeds(Proposal(tuple(sorted(seats))))
    return any(proposals.is_own_bot(seated.player) for seated in missing)
