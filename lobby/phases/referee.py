"""The lobby's own checks on a change of seats.

They depend on who is connected and on the lobby's clock, so they cannot be made from the log.
"""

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
        self._length_at_last_step = game.deal.length_at_last_step
        """The length of the log when the deal last moved forward."""
        self._due_since = now
        """The time since which the table has been waiting for the seats that are due."""

    def follow(self, now: float) -> None:
        """Call after each change to the game, to bring the clock and the bots' keys up to date."""
        if self._game.deal.length_at_last_step != self._length_at_last_step:
            self._length_at_last_step = self._game.deal.length_at_last_step
            self.restart_clock(now)
        if len(self._roster.everyone) != self._players_known:
            self._players_known = len(self._roster.everyone)
            self.bots = BotKeys(self._table_secret, self._game)

    def restart_clock(self, now: float) -> None:
        """Give the seats that are due their full time again before they are overdue."""
        self._due_since = now

    def absent(self) -> tuple[bytes, ...]:
        """The keys of the holders and owners who are not connected, or have stood up.

        Another lobby's bots are included. This lobby's own bots never are.
        """
        claimants = [*self._roster.holders, *self._roster.owners]
        keys = dict.fromkeys(player.key for player in claimants if player)
        return tuple(
            key for key in keys if key not in self.bots.secrets and not self._members.is_here(key)
        )

    def names_only_offered_bots(self, motion: moves.Motion) -> bool:
        """Whether each bot that the motion would seat is this lobby's stand-in for that seat."""
        return all(self.bots.is_offered(named.seat, named.player) for named in motion.bots)

    def allows_leave(self, body: Body, leave: moves.Leave, length_at_upload: int) -> bool:
        """Whether this leave gives its seat to the bot that the lobby offers, or was signed before
        the game was uploaded here.

        `length_at_upload` is the length that the log had when it was last uploaded to this lobby.
        """
        # A leave that was signed before the game came here can only name a bot of the earlier
        # lobby, so it is allowed.
        if body.cites <= length_at_upload:
            return True
        seat = self._roster.seat_of(body.by[0])
        return seat is not None and self.bots.is_offered(seat, leave.bot)

    def allows_motion(self, motion: moves.Motion, now: float, *, is_gathering: bool) -> bool:
        """Whether a motion that has all its signatures may be logged now.

        Each seat that it gives to a bot must be overdue, blamed by an audit, or held by someone who
        has gone. Any newcomer whom it admits must pass `_may_admit`. No seat is overdue while
        `is_gathering`, because the game is then waiting for its players to arrive and nobody can
        move.
        """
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
        return may_admit and self.names_only_offered_bots(motion)

    def has_seat_to_give(self) -> bool:
        """Whether a vote could admit someone: to a seat that has no owner, or an absent one."""
        owners = self._roster.owners
        return any(owner is None or not self._members.is_here(owner.key) for owner in owners)

    def _may_admit(self, admit: moves.Seated, now: float) -> bool:
        """Whether a motion may give this seat to this newcomer, who must be knocking.

        Any owner of the seat must be a proved cheat, or gone, or absent after giving the seat up.
        """
        knocker = self._members.find(admit.player.key)
        if knocker is None or not knocker.knocks or knocker.player != admit.player:
            return False
        owner = self._roster.owners[admit.seat]
        if owner is None or owner.key in self._roster.proved_cheats or self._is_gone(owner, now):
            return True
        return owner.key in self._roster.left and not self._members.is_here(owner.key)

    def _is_gone(self, player: Player, now: float) -> bool:
        """Whether a person has been away too long, or a bot is one that this lobby cannot run."""
        if player.hosted:
            return player.key not in self.bots.secrets
        return self._members.is_gone(player.key, now)
