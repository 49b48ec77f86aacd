"""A game under way, as its lobby follows it: which lines it logs, and when a vote carries.

It follows whose move is due, and audits a hand only when a seat is about to change.
"""

from collections.abc import Callable, Sequence
from itertools import count

import trio

from lobby.tables.members import Members
from lobby.tables.seating import Seating, bot_secret, stand_in
from netcards.game import stored
from netcards.game.game import Game
from netcards.protocol import entries, messages, moves
from netcards.protocol.charter import Player
from netcards.protocol.entries import Body
from netcards.protocol.identity import Identity, is_signed

_OPEN_MOTIONS_EACH = 2
# Earlier lines are cited by later ones, so their hashes show any damage.
_LAST_LINES_VERIFIED = 12


def follow(lines: Sequence[str]) -> Game:
    return stored.replay(lines)


class Referee:
    def __init__(self, game: Game, members: Members, seating: Callable[[], Seating]) -> None:
        self.game, self.roster = game, game.roster
        self._members, self._seating = members, seating
        self._advanced = game.deal.advanced_at, trio.current_time()
        self._votes: dict[entries.Body, dict[bytes, bytes]] = {}
        """For each open motion, the signatures so far, its proposer's first."""
        self._reports: set[bytes] = set()
        self.arrived = {member.key for member in members}
        self.secrets: dict[bytes, bytes] = {}
        """By key, the secret of each bot in the log that this lobby can run."""
        self.offered: tuple[Player, ...] = ()
        self._find_bots()

    @property
    def is_gathering(self) -> bool:
        """After an upload, someone who is still to arrive may bring more of the log."""
        if len(self.game.log) != self._seating().uploaded or self.game.result:
            return False
        people = (holder for holder in self.roster.holders if not holder.hosted)
        return not self.arrived.issuperset(person.key for person in people)

    @property
    def is_finished(self) -> bool:
        if self.game.log.charter.version > 1:
            return self.game.is_closed
        people = {holder.key for holder in self.roster.holders if not holder.hosted}
        return bool(self._reports) and len(self._reports & people) >= min(2, len(people))

    def absent(self) -> tuple[bytes, ...]:
        claimants = dict.fromkeys(filter(None, [*self.roster.holders, *self.roster.owners]))
        keys = (player.key for player in claimants if player.key not in self.secrets)
        return tuple(key for key in keys if not self._members.is_here(key))

    def allows(self, body: Body) -> bool:
        """Whether a line that `counts` passes the tests that only a lobby can apply."""
        author = self.roster.everyone[body.by[0]]
        if self.game.breach(body):
            return False
        if author.hosted and author.key not in self.secrets:
            return False
        match body.move:
            case moves.Leave(bot):
                # One signed before the game came here names a bot of its last lobby.
                return bot in self.offered or body.cites <= self._seating().uploaded
            case moves.Motion(bots, admit):
                are_offered = all(self.offered[bot.seat] == bot.player for bot in bots)
                are_at_fault = all(self._is_at_fault(bot.seat) for bot in bots)
                return are_offered and are_at_fault and (admit is None or self._may_admit(admit))
            case _:
                return True

    def add(self, line: str, body: Body) -> None:
        game, known = self.game, len(self.roster.everyone)
        game.add(line, body)
        if game.audit_due:
            game.conclude(game.audit())
        if game.deal.advanced_at != self._advanced[0]:
            self._advanced = game.deal.advanced_at, trio.current_time()
        if len(self.roster.everyone) != known:
            self._find_bots()
        self._votes = {motion: it for motion, it in self._votes.items() if game.counts(motion)}

    def report(self, key: bytes, totals: tuple[int, ...]) -> None:
        if self.game.result and totals == self.game.totals and key in self.roster.everyone:
            self._reports.add(key)

    def take_vote(self, key: bytes, vote: messages.Vote) -> bool:
        """False if its motion has lapsed, which can happen to an honest voter."""
        motion, signature = vote.motion, vote.signature
        if self.game.log.charter.version == 1 or not isinstance(motion.move, moves.Motion):
            return False
        if key not in motion.by or not self.game.counts(motion):
            return False
        if signature is None:
            self._votes.pop(motion, None)
            return True
        are_offered = all(self.offered[bot.seat] == bot.player for bot in motion.move.bots)
        if not are_offered or not is_signed(key, signature, entries.to_sign(motion)):
            return False
        self._votes.setdefault(motion, {})[key] = signature
        opened = [motion for motion, votes in self._votes.items() if next(iter(votes)) == key]
        for motion in opened[:-_OPEN_MOTIONS_EACH]:
            del self._votes[motion]
        return True

    def tallies(self) -> messages.Votes:
        votes = self._votes.items()
        return messages.Votes(tuple(messages.Tally(m, tuple(map(it.get, m.by))) for m, it in votes))

    def agreed(self) -> list[tuple[str, Body]]:
        """Each motion that all its voters have signed, as a line."""
        complete = ((m, votes) for m, votes in self._votes.items() if len(votes) == len(m.by))
        return [(entries.write(m, (votes[key] for key in m.by)), m) for m, votes in complete]

    def _is_at_fault(self, seat: int) -> bool:
        game, holder = self.game, self.roster.holders[seat]
        waited = trio.current_time() - self._advanced[1]
        is_slow = seat in game.deal.due and waited >= game.log.charter.options.patience
        is_cheat = game.verdict is not None and seat in game.verdict.culprits
        return self._is_gone(holder) or is_cheat or (is_slow and not self.is_gathering)

    def _may_admit(self, admit: moves.Seated) -> bool:
        """Only someone who is knocking, and never in place of an owner who wants the seat."""
        knocker, owner = self._members.find(admit.player.key), self.roster.owners[admit.seat]
        if knocker is None or not knocker.knocks or knocker.player != admit.player:
            return False
        if owner is None or owner.key in self.roster.barred or self._is_gone(owner):
            return True
        return owner.key in self.roster.left and not self._members.is_here(owner.key)

    def _is_gone(self, holder: Player) -> bool:
        return (
            holder.key not in self.secrets if holder.hosted else self._members.is_gone(holder.key)
        )

    def _find_bots(self) -> None:
        table_secret, everyone, offered = self._seating().secret, self.roster.everyone, []
        for seat, first in enumerate(self.game.log.charter.players):
            if (
                first.hosted
                and Identity(secret := bot_secret(table_secret, seat, 0)).key == first.key
            ):
                self.secrets[first.key] = secret
            for generation in count(1):
                if (bot := stand_in(table_secret, seat, generation)).key not in everyone:
                    break
                self.secrets[bot.key] = bot_secret(table_secret, seat, generation)
            offered.append(bot)
        self.offered = tuple(offered)
