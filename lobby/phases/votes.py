"""The signatures on open motions. They stay outside the log until a motion has them all."""

from collections.abc import Callable

from netcards.protocol import entries, messages
from netcards.protocol.entries import Body

# How many open motions one person may have proposed: enough for one about seats, one to admit
# someone, and one to end with this hand. A further motion withdraws their oldest.
_OPEN_MOTIONS_PER_PROPOSER = 3


class Votes:
    def __init__(self) -> None:
        self._signatures: dict[Body, dict[bytes, bytes]] = {}
        """For each open motion, the signatures so far by voter's key. The proposer's is first."""

    def __len__(self) -> int:
        return len(self._signatures)

    def add(self, motion: Body, key: bytes, signature: bytes) -> None:
        self._signatures.setdefault(motion, {})[key] = signature
        proposed = [body for body, signed in self._signatures.items() if next(iter(signed)) == key]
        for oldest in proposed[:-_OPEN_MOTIONS_PER_PROPOSER]:
            self.withdraw(oldest)
        for oldest in list(self._signatures)[: -messages.MAX_TALLIES]:
            self.withdraw(oldest)

    def withdraw(self, motion: Body) -> None:
        self._signatures.pop(motion, None)

    def keep_only(self, is_current: Callable[[Body], bool]) -> None:
        for motion in list(self._signatures):
            if not is_current(motion):
                self.withdraw(motion)

    def message(self) -> messages.Votes:
        tallies = (
            messages.Tally(motion, tuple(signed.get(voter) for voter in motion.by))
            for motion, signed in self._signatures.items()
        )
        return messages.Votes(tuple(tallies))

    def agreed(self) -> list[tuple[str, Body]]:
        """Each motion that all its voters have signed, as a pair: its log line, and its body."""
        return [
            (entries.write(motion, [signed[voter] for voter in motion.by]), motion)
            for motion, signed in self._signatures.items()
            if len(signed) == len(motion.by)
        ]
