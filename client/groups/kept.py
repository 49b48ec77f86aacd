"""A group as this player has it: what everyone shares, and what their own records say."""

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
    def __init__(self, data: Path, key: GroupKey, offload: Offload) -> None:
        """Reads the disk: use `load`."""
        stored = groups.read_season(data, key)
        self.key = key
        self.data = data
        self.entry = groups.read_entry(data, key) or GroupEntry(key, int(time.time()))
        self.me = self.entry.me[0] if self.entry.me else None
        self.group = Group([*stored.facts, *stored.own])
        self.changed = Notifier()
        self._own = {own.game: own for own in stored.own}
        self._seatings = {seating.game: seating for seating in stored.seatings}
        self._unfinished: set[bytes] = set()
        self._offload = offload
        self._saved = self._sizes
        self._worked_out_for: object = None
        self._games: list[SeasonGame] = []
        self._seasons: dict[int, Season] = {}

    @classmethod
    async def load(
        cls, data: Path, key: GroupKey, offload: Offload = trio.to_thread.run_sync
    ) -> "KeptGroup":
        kept = await offload(partial(cls, data, key, offload))
        await kept.take_in_my_games()
        return kept

    @property
    def games(self) -> list[SeasonGame]:
        """Those of every season, oldest first."""
        if self._worked_out_for != self._sizes:
            self._worked_out_for = self._sizes
            own = OwnRecords(self.entry.me, self._own, self._unfinished)
            self._games = season.all_games(self.group, own)
            self._seasons.clear()
        return self._games

    def season(self, number: int) -> Season:
        """Kept until something changes, since a screen asks for it at every key."""
        all_games = self.games
        if number not in self._seasons:
            games = season.of_season(self.group, all_games, number)
            self._seasons[number] = Season(games, season.standings(self.group, games))
        return self._seasons[number]

    @property
    def is_saved(self) -> bool:
        return self._saved == self._sizes

    def name_of(self, member: bytes | None) -> str:
        known = self.group.members.get(member or b"")
        return known.name if known else "?"

    def add(self, *facts: Fact) -> None:
        for fact in facts:
            self.group.add(fact)
        self.changed.notify()

    def note_seating(self, seating: Seating) -> None:
        """The game enters the season once this player's record of it has an ending."""
        self._seatings.setdefault(seating.game, seating)
        self.changed.notify()

    async def begin_game(self, seating: Seating) -> None:
        """A seat that the player left in the group's last game is no longer one to go back to."""
        last_game = self.entry.last_game
        self.note_seating(seating)
        await self.update_entry(last_game=seating.game)
        if last_game and last_game != seating.game:
            await self._offload(partial(endings.set_aside_game, self.data, last_game))

    async def play_as(self, member: bytes) -> None:
        self.me = member
        me = tuple(dict.fromkeys([member, *self.entry.me]))
        await self.update_entry(me=me, has_left=False, last_met=int(time.time()))

    async def update_entry(self, **changes: object) -> None:
        self.entry = replace(self.entry, **changes)
        await self._offload(partial(groups.save_entry, self.data, self.entry))

    async def save(self) -> None:
        sizes = self._sizes
        if sizes != self._saved:
            facts = tuple(self.group.facts.values())
            stored = SeasonFile(facts, tuple(self._own.values()), tuple(self._seatings.values()))
            await self._offload(partial(groups.save_season, self.data, self.key, stored))
            self._saved = sizes

    async def read_my_games(self) -> dict[bytes, MyGame]:
        return await self._offload(partial(results.my_games, self.data / "games"))

    async def take_in_my_games(self) -> None:
        """Summarise, from this folder's records, each of the group's games that has ended."""
        told = {game.summary.game: game.summary for game in self.games if not game.is_mine}
        named = {game for game in told if self._names_me(game)}
        wanted = (named | self._seatings.keys()) - self._own.keys()
        if not wanted:
            return
        played = await self.read_my_games()
        for game in (played[game_id] for game_id in wanted & played.keys()):
            seating = self._seatings.get(game.id) or self._seating_told(game, told[game.id])
            result = results.summarise(game, seating, self.group)
            if result and await self._is_fair(game):
                self.group.add(self._own.setdefault(game.id, result))
            else:
                self._unfinished.add(game.id)
        self.changed.notify()

    async def begin_with(self, table: TableView) -> None:
        """Make a finished table's people the members. Each of them works out the same facts."""
        assert table.seat is not None
        game = summary.of_table(table).game
        ids = [derive(game, "group member id", seat, size=ID_SIZE) for seat in table.rules.seats]
        people = [
            (player.name, ids[seat])
            for seat, player in enumerate(table.players)
            if not player.hosted
        ]
        self.add(*(Membership(member, 0, name) for name, member in people))
        any_size = dataclasses.replace(table.rules, players=Rules().players)
        least_seats = table.rules.players if len(people) < table.rules.players else None
        self.add(UsualRules(0, any_size, table.charter.options, least_seats=least_seats))
        await self.play_as(ids[table.seat])
        first_part = await self._first_part_of(game)
        await self.add_games([Seating(first_part, int(time.time()), 1, tuple(people))])

    async def earlier_games(self) -> list[tuple[MyGame, Seating]]:
        """This player's finished games that are not in the group, though all their people are."""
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
        await self.take_in_my_games()
        await self.save()

    async def start_season(self) -> None:
        self.add(SeasonStart(self.group.season + 1, int(time.time())))
        await self.save()

    async def strike(self, game: bytes, *, is_struck: bool) -> None:
        assert self.me is not None
        self.add(self.group.new_strike(game, self.me, is_struck=is_struck))
        await self.save()

    async def leave(self) -> None:
        """The files stay, so the season can still be read, and joining again restores it."""
        if self.me in self.group.members:
            self.add(self.group.new_membership(self.me, self.name_of(self.me), has_left=True))
        await self.save()
        await self.update_entry(has_left=True)

    @property
    def _sizes(self) -> tuple[int, ...]:
        """Each of these only grows, so their sizes tell whether anything has changed."""
        parts: list[Sized] = [self.group.facts, self._own, self._seatings, self._unfinished]
        return (*map(len, parts), len(self.entry.me))

    async def _is_fair(self, game: MyGame) -> bool:
        return await self._offload(partial(results.is_fair, game))

    async def _first_part_of(self, game: bytes) -> bytes:
        for played in (await self.read_my_games()).values():
            if any(part.game == game for part in played.parts):
                return played.id
        return game[:ID_SIZE]

    def _names_me(self, game: bytes) -> bool:
        return any(
            me in summary.members for summary in self.group.summaries[game] for me in self.entry.me
        )

    def _seating_told(self, game: MyGame, told: GameSummary) -> Seating:
        me = next((member for member in self.entry.me if member in told.members), self.entry.me[0])
        return results.seating_told(game, told, self.group, me)


def new_key(name: str, *, is_private: bool) -> GroupKey:
    return GroupKey(name, os.urandom(SECRET_SIZE), is_private)


def new_member() -> bytes:
    return os.urandom(ID_SIZE)


def find_entry(data: Path, wanted: str) -> GroupEntry | None:
    """By name or by code. Of two groups with one name, the one that met last. Reads the disk."""
    entries, errors = groups.entries(data)
    code = as_group_code(wanted)
    for entry in sorted(entries, key=lambda stored: stored.has_left):
        if entry.key.code == code or text.fold(entry.key.name) == text.fold(wanted):
            return entry
    # The file that cannot be read may be this group's, and making it anew would hide that.
    if errors:
        raise errors[0]
    return None


def require_entry(data: Path, wanted: str) -> GroupEntry:
    entry = find_entry(data, wanted)
    if entry is None:
        sentence = _("You have no group called “{name}”: check the name, and --data.")
        raise Problem(sentence.format(name=wanted))
    return entry
