"""This player's copy of a group: the shared facts, and the results from their own records."""

import dataclasses
import os
import time
from collections.abc import Iterable, Sized
from functools import partial
from pathlib import Path
from typing import NamedTuple

import trio
from msgspec.structs import replace

from client.groups import results
from client.groups.results import MyGame
from client.storage import endings, groups, summary
from client.storage.groups import GroupEntry, SeasonFile, Seating
from client.text.language import _
from client.text.problems import Problem
from netcards import text
from netcards.crypto.primitives import derive
from netcards.groups import season
from netcards.groups.facts import ID_SIZE, Fact, GameSummary, Membership, SeasonStart, UsualRules
from netcards.groups.group import Group
from netcards.groups.keys import SECRET_SIZE, GroupKey, as_group_code
from netcards.groups.season import OwnRecords, SeasonGame, Standing
from netcards.hearts import Rules
from netcards.io.tasks import Notifier, Offload
from netcards.player.table_view import TableView


class Season(NamedTuple):
    games: list[SeasonGame]
    standings: list[Standing]


class KeptGroup:
    """A group that is kept in this player's data folder. Its methods read it, change it and save
    it.
    """

    def __init__(self, data: Path, key: GroupKey, offload: Offload) -> None:
        """This blocks while it reads the disk, so use `load`. `data` is the data folder."""
        stored = groups.read_season(data, key)
        self.key = key
        self.data = data
        self.entry = groups.read_entry(data, key) or GroupEntry(key, int(time.time()))
        """What the main menu knows of the group, such as where and when it last met."""
        self.me = self.entry.me[0] if self.entry.me else None
        """The id of this player's member. None until they have joined."""
        self.group = Group([*stored.facts, *stored.own])
        self.changed = Notifier()
        self._own_summaries = {own.game: own for own in stored.own}
        """The summaries made from this player's records, by the game's id."""
        self._seatings = {seating.game: seating for seating in stored.seatings}
        """For each game that this player has entered in the group: which member each name is."""
        self._unfinished: set[bytes] = set()
        """The games of which this player has a record, but one that gives no result to count."""
        self._offload = offload
        self._sizes_when_saved = self._sizes
        self._sizes_when_cached: object = None
        self._games: list[SeasonGame] = []
        self._seasons: dict[int, Season] = {}

    @classmethod
    async def load(
        cls, data: Path, key: GroupKey, offload: Offload = trio.to_thread.run_sync
    ) -> "KeptGroup":
        kept = await offload(partial(cls, data, key, offload))
        await kept.add_my_results()
        return kept

    @property
    def games(self) -> list[SeasonGame]:
        """The games of every season, oldest first."""
        if self._sizes_when_cached != self._sizes:
            self._sizes_when_cached = self._sizes
            own = OwnRecords(self.entry.me, self._own_summaries, self._unfinished)
            self._games = season.all_games(self.group, own)
            self._seasons.clear()
        return self._games

    def season(self, number: int) -> Season:
        """One season. It is cached until something changes, since a screen asks at every key."""
        all_games = self.games
        if number not in self._seasons:
            games = season.games_in_season(self.group, all_games, number)
            self._seasons[number] = Season(games, season.standings(self.group, games))
        return self._seasons[number]

    @property
    def is_saved(self) -> bool:
        return self._sizes_when_saved == self._sizes

    def name_of(self, member: bytes | None) -> str:
        known = self.group.members.get(member or b"")
        return known.name if known else "?"

    def add(self, *facts: Fact) -> None:
        for fact in facts:
            self.group.add(fact)
        self.changed.notify()

    def note_seating(self, seating: Seating) -> None:
        """Note that a game is this group's.

        `add_my_results` enters it in the season, once this player's record has a result that
        counts.
        """
        self._seatings.setdefault(seating.game, seating)
        self.changed.notify()

    async def begin_game(self, seating: Seating) -> None:
        """Note that this player has begun a game with the group.

        If they left the group's previous game unfinished, it is set aside, so that they are no
        longer offered their seat in it.
        """
        last_game = self.entry.last_game
        self.note_seating(seating)
        await self.update_entry(last_game=seating.game)
        if last_game and last_game != seating.game:
            await self._offload(partial(endings.set_aside_game, self.data, last_game))

    async def play_as(self, member: bytes) -> None:
        """Make this member the one that the player is, now and by default next time."""
        self.me = member
        me = tuple(dict.fromkeys([member, *self.entry.me]))
        await self.update_entry(me=me, has_left=False, last_met=int(time.time()))

    async def update_entry(self, **changes: object) -> None:
        self.entry = replace(self.entry, **changes)
        await self._offload(partial(groups.save_entry, self.data, self.entry))

    async def save(self) -> None:
        sizes = self._sizes
        if sizes != self._sizes_when_saved:
            facts = tuple(self.group.facts.values())
            stored = SeasonFile(
                facts, tuple(self._own_summaries.values()), tuple(self._seatings.values())
            )
            await self._offload(partial(groups.save_season, self.data, self.key, stored))
            self._sizes_when_saved = sizes

    async def read_my_games(self) -> dict[bytes, MyGame]:
        return await self._offload(partial(results.my_games, self.data / "games"))

    async def add_my_results(self) -> None:
        """Add a summary for each of the group's games that has ended in this player's records."""
        # The games that are known only from other members' summaries.
        reported = {game.summary.game: game.summary for game in self.games if not game.is_mine}
        naming_me = {game for game in reported if self._names_me(game)}
        to_summarise = (naming_me | self._seatings.keys()) - self._own_summaries.keys()
        if not to_summarise:
            return
        played = await self.read_my_games()
        for game in (played[game_id] for game_id in to_summarise & played.keys()):
            seating = self._seatings.get(game.id) or self._seating_from_summary(
                game, reported[game.id]
            )
            result = results.summarise(game, seating, self.group)
            if result and await self._is_fair(game):
                self.group.add(self._own_summaries.setdefault(game.id, result))
            else:
                self._unfinished.add(game.id)
        self.changed.notify()

    async def start_from_table(self, table: TableView) -> None:
        """Start the group with a finished table's people, its rules, and its game as the first.

        The member ids are derived from the game, so each player's client writes the same
        memberships.
        """
        assert table.seat is not None
        game = summary.of_table(table).game
        ids = [derive(game, "group member id", seat, size=ID_SIZE) for seat in table.rules.seats]
        people = [
            (player.name, ids[seat])
            for seat, player in enumerate(table.players)
            if not player.hosted
        ]
        self.add(*(Membership(member, 0, name) for name, member in people))
        rules_of_default_size = dataclasses.replace(table.rules, players=Rules().players)
        least_seats = table.rules.players if len(people) < table.rules.players else None
        self.add(
            UsualRules(0, rules_of_default_size, table.charter.options, least_seats=least_seats)
        )
        await self.play_as(ids[table.seat])
        first_part = await self._first_part_of(game)
        await self.add_games([Seating(first_part, int(time.time()), 1, tuple(people))])

    async def earlier_games(self) -> list[tuple[MyGame, Seating]]:
        """This player's finished games that are not in the group, but were between its members."""
        found = []
        for game in (await self.read_my_games()).values():
            if self.me and game.id not in self.group.summaries:
                seating = results.seating_by_names(game, self.group, self.me)
                if seating and await self._is_fair(game):
                    found.append((game, seating))
        return sorted(found, key=lambda pair: pair[1].played_at, reverse=True)

    async def add_games(self, seatings: Iterable[Seating]) -> None:
        for seating in seatings:
            self.note_seating(seating)
        await self.add_my_results()
        await self.save()

    async def start_season(self) -> None:
        self.add(SeasonStart(self.group.season + 1, int(time.time())))
        await self.save()

    async def strike(self, game: bytes, *, is_struck: bool) -> None:
        """Take a game out of the standings, or put it back."""
        assert self.me is not None
        self.add(self.group.new_strike(game, self.me, is_struck=is_struck))
        await self.save()

    async def leave(self) -> None:
        """Leave the group. Its files stay, so the season can be read, and the player can rejoin."""
        if self.me in self.group.members:
            self.add(self.group.new_membership(self.me, self.name_of(self.me), has_left=True))
        await self.save()
        await self.update_entry(has_left=True)

    @property
    def _sizes(self) -> tuple[int, ...]:
        """The sizes of everything that makes up the group. They only grow, so any change shows."""
        parts: list[Sized] = [
            self.group.facts,
            self._own_summaries,
            self._seatings,
            self._unfinished,
        ]
        return (*map(len, parts), len(self.entry.me))

    async def _is_fair(self, game: MyGame) -> bool:
        return await self._offload(partial(results.is_fair, game))

    async def _first_part_of(self, game: bytes) -> bytes:
        """The id under which a game counts. If it was carried on, that is its first part's id."""
        for played in (await self.read_my_games()).values():
            if any(part.game == game for part in played.parts):
                return played.id
        return game[:ID_SIZE]

    def _names_me(self, game: bytes) -> bool:
        """Whether any summary of this game lists a member that this data folder has played as."""
        return any(
            me in summary.members for summary in self.group.summaries[game] for me in self.entry.me
        )

    def _seating_from_summary(self, game: MyGame, reported: GameSummary) -> Seating:
        me = next(
            (member for member in self.entry.me if member in reported.members), self.entry.me[0]
        )
        return results.seating_from_summary(game, reported, self.group, me)


def new_key(name: str, *, is_private: bool) -> GroupKey:
    return GroupKey(name, os.urandom(SECRET_SIZE), is_private)


def new_member() -> bytes:
    return os.urandom(ID_SIZE)


def find_entry(data: Path, wanted: str) -> GroupEntry | None:
    """This player's group that has `wanted` as its name or code. This reads the disk.

    Of two groups with one name, it gives the one that met last, and prefers one not yet left.
    """
    entries, errors = groups.entries(data)
    code = as_group_code(wanted)
    for entry in sorted(entries, key=lambda stored: stored.has_left):
        if entry.key.code == code or text.fold(entry.key.name) == text.fold(wanted):
            return entry
    # A file that cannot be read may be this group's. With None the caller would make a new group
    # of that name, and the player would not learn of the damage.
    if errors:
        raise errors[0]
    return None


def require_group_entry(data: Path, wanted: str) -> GroupEntry:
    entry = find_entry(data, wanted)
    if entry is None:
        sentence = _("You have no group called “{name}”: check the name, and --data.")
        raise Problem(sentence.format(name=wanted))
    return entry
