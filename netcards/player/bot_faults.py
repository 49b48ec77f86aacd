"""When a hosted bot's conduct is the fault of the lobby that runs it."""

from math import inf

from netcards.game.events import Proposal
from netcards.player.errors import LobbyFault, LobbyOffence
from netcards.player.proposals import Proposals

# After this program has been suspended, the bots' lines may be waiting unread.
_SECONDS_TO_MAKE_SURE = 10


class BotWatch:
    """Blames the lobby when its own bots spoil a deal.

    Voting them out would be no remedy: a lobby can always supply new bots, and so could have any
    number of deals dropped.
    """

    def __init__(self) -> None:
        self.blames_at = inf
        """When bots that are holding up a deal will count as withholding their seeds."""

    def reset(self) -> None:
        self.blames_at = inf

    def check(self, proposals: Proposals) -> None:
        """Raise `LobbyFault` if this lobby's own bot has cheated, or costs the table a deal."""
        verdict = proposals.game.verdict
        if verdict and verdict.proof and proposals.is_own_bot(verdict.proof.signer):
            raise LobbyFault(LobbyOffence.BOT_CHEATED)
        if _lacks_a_bots_seed(proposals, proposals.culprits):
            raise LobbyFault(LobbyOffence.BOT_WITHHELD)
        is_gathering = proposals.room is not None and proposals.room.gathering
        if is_gathering or not _lacks_a_bots_seed(proposals, proposals.lateness.slow()):
            self.reset()
            return
        now = proposals.lateness.now
        self.blames_at = min(self.blames_at, now + _SECONDS_TO_MAKE_SURE)
        if now >= self.blames_at:
            raise LobbyFault(LobbyOffence.BOT_WITHHELD)


def _lacks_a_bots_seed(proposals: Proposals, seats: set[int] | frozenset[int]) -> bool:
    """Whether replacing these seats would drop the deal, for want of such a bot's seed."""
    missing = proposals.game.missing_seeds(Proposal(tuple(sorted(seats))))
    return any(proposals.is_own_bot(seated.player) for seated in missing)
