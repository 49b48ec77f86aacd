"""What the saved games add up to. A person answers only for the hands that they played."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from enum import IntEnum
from pathlib import Path
from statistics import fmean

from client.storage import archive
from client.storage.archive import Summary
from netcards.text import fold

Saved = tuple[Path, Summary]


class Company(IntEnum):
    FRIENDS = 0
    BOTS = 1
    UNKNOWN = 2
    """A version 1 summary whose record cannot be read."""


@dataclass
class Standing:
    """One person, over games of one size."""

    name: str = ""
    is_me: bool = False
    places: list[int] = field(default_factory=list)
    """In each game that counts for them."""
    wins: int = 0
    points: list[int] = field(default_factory=list)
    """In each hand that they played."""
    moons: int = 0
    queens: int = 0
    behind_me: int = 0
    ahead_of_me: int = 0

    def add(self, game: Summary, seat: int) -> None:
        self.name = self.name or game.names[seat]
        for hand in game.played_at(seat).values():
            self.points.append(hand.points[seat])
            self.moons += hand.moon == seat
            self.queens += hand.queen == seat
        if not counts_for(game, seat):
            return
        totals = game.totals
        self.places.append(1 + sum(total < totals[seat] for total in totals))
        self.wins += seat in game.winners
        if game.seat is not None and counts_for(game, game.seat):
            self.behind_me += totals[seat] > totals[game.seat]
            self.ahead_of_me += totals[seat] < totals[game.seat]


def counts_for(game: Summary, seat: int) -> bool:
    """A result is a person's own if the game was finished and they played half of it or more."""
    return bool(game.winners) and 2 * len(game.played_at(seat)) >= max(len(game.hands), 1)


def company(game: Summary) -> Company:
    if game.bots is None:
        return Company.UNKNOWN
    others = (seat for seat in range(len(game.names)) if seat != game.seat)
    return Company.FRIENDS if any(map(game.played_at, others)) else Company.BOTS


def my_games(saved: Sequence[Saved], my_name: str) -> list[Saved]:
    """Those in which I played a hand, each once and in the same order.

    People can share a folder, and can change their name. So a seat under another name is mine,
    unless that name has sat at a table with me.
    """
    seated = [(path, game, game.seat) for path, game in saved if game.seat is not None]
    others = {
        fold(name)
        for _path, game, seat in seated
        if fold(game.names[seat]) == fold(my_name)
        for other, name in enumerate(game.names)
        if other != seat and game.played_at(other)
    } - {fold(my_name)}
    latest: dict[str, Saved] = {}
    for path, game, seat in seated:
        if game.played_at(seat) and fold(game.names[seat]) not in others:
            latest.setdefault(archive.game_of(path), (path, game))
    return list(latest.values())


def mine(games: Iterable[Summary]) -> Standing:
    me = Standing(is_me=True)
    for game in games:
        if game.seat is not None:
            me.add(game, game.seat)
    return me


def table(games: Sequence[Summary]) -> list[Standing]:
    """Me and everyone who has played with me, by average place. `games` are latest first."""
    friends = defaultdict[str, Standing](Standing)
    for game in games:
        for seat, name in enumerate(game.names):
            if seat != game.seat and game.played_at(seat):
                friends[fold(name)].add(game, seat)
    return sorted([mine(games), *friends.values()], key=_rank)


def _rank(person: Standing) -> tuple[bool, float, int, float]:
    return not person.places, fmean(person.places or [0]), -person.wins, fmean(person.points or [0])
