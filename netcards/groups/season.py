"""A season: which games count, and how each member has done in them."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

from netcards import text
from netcards.groups.facts import GameSummary, id_of
from netcards.groups.group import Group, Member

GAMES_TO_BE_RANKED = 3


class SeasonGame(NamedTuple):
    """A game of the group, and how far this player can trust its result."""

    summary: GameSummary
    is_mine: bool
    """The summary comes from this player's own record."""
    is_disputed: bool
    """Members have given different results for it."""
    lacks_my_record: bool
    """A summary says that this player was in the game, but they have no record of it."""
    struck_by: bytes | None
    """The id of the member who took the game out of the standings, if anyone has."""

    @property
    def counts(self) -> bool:
        """Whether the game counts in this player's standings."""
        return self.struck_by is None and (self.is_mine or not self.is_disputed)


@dataclass
class HeadToHead:
    """In how many games a member ended ahead of another, level, and behind."""

    ahead: int = 0
    level: int = 0
    behind: int = 0


@dataclass
class Standing:
    """One member's row in the standings."""

    member: Member
    games: int = 0
    wins: int = 0
    opponents: int = 0
    """The number of members played against in each game, summed over the games."""
    opponents_beaten: float = 0
    """How many of those this member ended ahead of, with a tie as half."""
    hands: int = 0
    points: int = 0
    moons: int = 0
    against: defaultdict[bytes, HeadToHead] = field(default_factory=lambda: defaultdict(HeadToHead))
    """The record against each opponent, by member id."""
    trend: list[float] = field(default_factory=list)
    """`share_beaten` after each game, from the first game against another member."""

    @property
    def share_beaten(self) -> float | None:
        """The share of opponents beaten, with a tie as half. None with no opponents yet."""
        return self.opponents_beaten / self.opponents if self.opponents else None

    @property
    def points_a_hand(self) -> float | None:
        return self.points / self.hands if self.hands else None

    @property
    def is_ranked(self) -> bool:
        return self.games >= GAMES_TO_BE_RANKED

    def add(self, game: GameSummary, seat_number: int) -> None:
        mine = game.seats[seat_number]
        self.games += 1
        self.wins += mine.total == min(seat.total for seat in game.seats)
        self.hands += game.hands
        self.points += mine.total
        self.moons += mine.moons
        for opponent in game.opponents(seat_number):
            assert opponent.member is not None
            self._compare(self.against[opponent.member], opponent.total - mine.total)
        if self.share_beaten is not None:
            self.trend.append(self.share_beaten)

    def _compare(self, record: HeadToHead, lead: int) -> None:
        """Count one opponent. `lead` is how many points fewer than them this member took."""
        self.opponents += 1
        if lead > 0:
            record.ahead += 1
            self.opponents_beaten += 1
        elif lead == 0:
            record.level += 1
            self.opponents_beaten += 0.5
        else:
            record.behind += 1


class OwnRecords(NamedTuple):
    """What a player knows from their own records, without trusting other members."""

    me: Collection[bytes] = ()
    """The ids of the members that this player's data folder has played as."""
    summaries: Mapping[bytes, GameSummary] = {}
    """The summaries made from this player's records, by the game's id."""
    unfinished: Collection[bytes] = ()
    """The games of which this player has a record, but one that gives no result to count."""


def all_games(group: Group, own: OwnRecords) -> list[SeasonGame]:
    """Every game once, oldest first."""
    games = []
    for game, summaries in group.summaries.items():
        summary = own.summaries.get(game) or _earliest(summaries)
        is_mine = game in own.summaries
        is_named = any(member in own.me for given in summaries for member in given.members)
        games.append(
            SeasonGame(
                summary,
                is_mine=is_mine,
                is_disputed=any(given.outcome != summary.outcome for given in summaries),
                lacks_my_record=is_named and not is_mine and game not in own.unfinished,
                struck_by=group.struck_by(game),
            )
        )
    return sorted(games, key=lambda game: (game.summary.played_at, game.summary.game))


def games_in_season(group: Group, games: Iterable[SeasonGame], number: int) -> list[SeasonGame]:
    """The games of one season. A game from a season that has not begun goes in the current one."""
    current = group.season
    return [game for game in games if min(game.summary.season, current) == number]


def standings(group: Group, games: Iterable[SeasonGame]) -> list[Standing]:
    """Best first, with those who have too few games after the rest.

    A member who has left is listed only if they played one of these games.
    """
    rows = {member.id: Standing(member) for member in group.members.values()}
    for game in games:
        if not game.counts:
            continue
        for number, seat in enumerate(game.summary.seats):
            if seat.member in rows:
                rows[seat.member].add(game.summary, number)
    shown = (row for row in rows.values() if row.games or not row.member.has_left)
    return sorted(shown, key=_rank)


def _earliest(summaries: list[GameSummary]) -> GameSummary:
    """The earliest summary. Everyone picks the same one, in whatever order they arrived."""
    if len(summaries) == 1:
        return summaries[0]
    return min(summaries, key=lambda summary: (summary.played_at, id_of(summary)))


def _rank(row: Standing) -> tuple[bool, float, int, int, str]:
    """The sort key. A member who has had no opponents comes after one who has beaten none."""
    beaten = -1 if row.share_beaten is None else row.share_beaten
    return not row.is_ranked, -beaten, -row.wins, -row.games, text.fold(row.member.name)
