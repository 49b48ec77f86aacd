"""Who is keeping the table waiting, by one player's own clock."""

from math import inf

from netcards.game.game import Game
from netcards.protocol.messages import Room

SECONDS_UNTIL_GONE = 30


class Lateness:
    """Tracks which seats are late or disconnected, and for how long.

    A seat is *away* as soon as its holder is disconnected, and *gone* after `SECONDS_UNTIL_GONE`.
    It is *slow* once it has been due for longer than the table's patience option allows. It is
    *overdue* once there is fair cause to vote it out.
    """

    def __init__(self, game: Game, key: bytes, *, asked_to_resume: bool) -> None:
        """`key` is this player's. `asked_to_resume` is as in `Role`."""
        self.now = 0.0
        """The time of the latest `observe`."""
        self.due_since = 0.0
        """When the hand last advanced."""
        self.away: dict[int, float] = {}
        """The seats whose holders the lobby says are not connected, and since when."""
        self._game = game
        self._key = key
        self._asked_to_resume = asked_to_resume
        self._length_at_last_step = 0
        """The log's length when the hand last advanced."""
        self._arrived_at: float | None = None
        """The time at which this player was first online."""

    def observe(self, room: Room | None, now: float) -> None:
        """Catch up with the log and the clock. `room` is None while this player is offline."""
        game = self._game
        self.now = now
        if self._length_at_last_step != game.deal.length_at_last_step:
            self._length_at_last_step = game.deal.length_at_last_step
            self.due_since = now
        if room and self._arrived_at is None:
            self._arrived_at = now
        absent = room.absent if room and not game.result else ()
        self.away = {
            seat: self.away.get(seat, now)
            for seat, holder in enumerate(game.roster.holders)
            if holder.key in absent and holder.key != self._key
        }

    def long_absent_seats(self) -> set[int]:
        """The seats that are *gone*: they have been away for long enough to be replaced."""
        return {seat for seat, since in self.away.items() if self.now >= since + SECONDS_UNTIL_GONE}

    def slow(self) -> set[int]:
        """The seats that have been due for longer than the table's patience."""
        is_too_long = self.now >= self.due_since + self._patience
        return set(self._game.deal.due) if is_too_long else set()

    def overdue_seats(self) -> set[int]:
        """The seats that there is fair cause to vote out.

        They are the slow seats, and those that are gone and have been due for `SECONDS_UNTIL_GONE`.
        If this player asked to resume the game here, they also include the seats that are gone and
        have been away ever since this player arrived, whether or not they are due.
        """
        overdue = self.slow()
        if self.now >= self.due_since + SECONDS_UNTIL_GONE:
            overdue |= self._game.deal.due & self.long_absent_seats()
        if self._asked_to_resume:
            overdue |= {
                seat for seat in self.long_absent_seats() if self.away[seat] == self._arrived_at
            }
        return overdue

    def next_change(self) -> float:
        """The next time at which a seat may become gone, slow or overdue."""
        times = [since + SECONDS_UNTIL_GONE for since in (self.due_since, *self.away.values())]
        times.append(self.due_since + self._patience)
        return min((time for time in times if time > self.now), default=inf)

    @property
    def _patience(self) -> int:
        return self._game.log.charter.options.patience
