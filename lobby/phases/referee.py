"""The tests that only a lobby can apply to a change of seats, since it alone sees who is there."""

from lobby.phases.bot_keys import BotKeys
from lobby.phases.members import Members
from netcards.game.game import Game
from netcards.protocol import moves
from netcards.protocol.charter import Player
from netcards.protocol.entries import Body


class Referee:
    def __init__(self, game: Game, members: Members, table_secret: bytes, now: float) -> None:
        self.bots = BotKeys(table_secret, game)
        self._game = game
        self._roster = game.roster
        self._members = members
        self._table_secret = table_secret
        self._players_known = len(game.roster.everyone)
        self._advanced_at = game.deal.advanced_at
        self._due_since = now

    def follow(self, now: float) -> None:
        """Take in whatever has just changed in the game."""
        if self._game.deal.advanced_at != self._advanced_at:
            self._advanced_at = self._game.deal.advanced_at
            self.restart_clock(now)
        if len(self._roster.everyone) != self._players_known:
            self._players_known = len(self._roster.everyone)
            self.bots = BotKeys(self._table_secret, self._game)

    def restart_clock(self, now: float) -> None:
        self._due_since = now

    def absent(self) -> tuple[bytes, ...]:
        """The holders and owners who are not connected, and any other lobby's bots."""
        claimants = [*self._roster.holders, *self._roster.owners]
        keys = dict.fromkeys(player.key for player in claimants if player)
        return tuple(
            key for key in keys if key not in self.bots.secrets and not self._members.is_here(key)
        )

    def names_our_bots(self, motion: moves.Motion) -> bool:
        return all(self.bots.is_offered(named.seat, named.player) for named in motion.bots)

    def allows_leave(self, body: Body, leave: moves.Leave, uploaded: int) -> bool:
        # A leave that was signed before the game came here names a bot of the earlier lobby.
        if body.cites <= uploaded:
            return True
        seat = self._roster.seat_of(body.by[0])
        return seat is not None and self.bots.is_offered(seat, leave.bot)

    def allows_motion(self, motion: moves.Motion, now: float, *, is_gathering: bool) -> bool:
        """Whether each seat that the motion gives to a bot is at fault or gone, and its newcomer
        may be admitted. No seat is overdue while `is_gathering`, since nobody can move."""
        patience = self._game.log.charter.options.patience
        is_overdue = now - self._due_since >= patience and not is_gathering
        at_fault = set(self._game.deal.due) if is_overdue else set()
        if self._game.verdict:
            at_fault |= self._game.verdict.culprits
        for named in motion.bots:
            holder = self._roster.holders[named.seat]
            if named.seat not in at_fault and not self._is_gone(holder, now):
                return False
        may_admit = motion.admit is None or self._may_admit(motion.admit, now)
        return may_admit and self.names_our_bots(motion)

    def has_seat_to_give(self) -> bool:
        """Whether a vote could admit someone: to a bot's seat, or to that of an absent owner."""
        owners = self._roster.owners
        return any(owner is None or not self._members.is_here(owner.key) for owner in owners)

    def _may_admit(self, admit: moves.Seated, now: float) -> bool:
        """Only someone who is knocking, and never in place of an owner who wants the seat."""
        knocker = self._members.find(admit.player.key)
        if knocker is None or not knocker.knocks or knocker.player != admit.player:
            return False
        owner = self._roster.owners[admit.seat]
        if owner is None or owner.key in self._roster.barred or self._is_gone(owner, now):
            return True
        return owner.key in self._roster.left and not self._members.is_here(owner.key)

    def _is_gone(self, player: Player, now: float) -> bool:
        if player.hosted:
            return player.key not in self.bots.secrets
        return self._members.is_gone(player.key, now)
