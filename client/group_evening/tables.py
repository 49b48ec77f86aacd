"""One table of a round. It is an ordinary table, whose result goes into the season."""

import math
from functools import partial

import trio

from client.actions import leaving
from client.actions.groups.kinds import visit_of
from client.actions.groups.seasons import ShowSeason
from client.actions.kinds import Exit
from client.connect.lobby import LobbyAccess
from client.controller import Controller, TableGroup
from client.evening import Evening, NextSeat
from client.group_evening.front import FrontWrapper, GroupFront
from client.groups.place import GroupPlace
from client.storage import summary
from client.storage.groups import Seating
from client.text.language import _
from netcards.groups.facts import ID_SIZE
from netcards.groups.messages import Round, RoundTable
from netcards.io.tasks import background
from netcards.player.table_view import TableView

_SECONDS_TO_GATHER = 10
"""How long to wait for the game to begin before the waiting room is shown."""
_SECONDS_FOR_OTHER_TABLES = 15
_SECONDS_FOR_RESULTS = 3


class RoundFront(FrontWrapper):
    """Wraps a table's front for a game in a round, and enters the result in the season."""

    def __init__(
        self,
        front: GroupFront,
        place: GroupPlace,
        this_round: Round,
        table: RoundTable,
        *,
        is_last_game: bool,
    ) -> None:
        """With `is_last_game`, the player goes home as this game ends."""
        super().__init__(front.tables(place, self._finish))
        self._waits_for_the_round = is_last_game
        self._is_first_table = True
        """False from the second call of `play`, which comes if the game is moved or carried on."""
        self._group_front = front
        self._place = place
        self._round = this_round
        self._table = table

    async def play(self, evening: Evening, controller: Controller) -> Exit:
        controller.group = as_seen_at_a_table(self._place)
        async with background() as nursery:
            nursery.start_soon(self._enter_in_season, controller)
            if self._is_first_table:
                self._is_first_table = False
                await self._gather(evening, controller)
            way_out = await super().play(evening, controller)
        if _has_ended(controller.snapshot.table):
            await self._finish()
        # A group has no rematches, because the next round's draw decides the tables.
        return leaving.MainMenu() if isinstance(way_out, leaving.Rematch) else way_out

    async def choose_table(self, lobby: LobbyAccess) -> NextSeat | None:
        """Always None, because the round's draw decides the table."""
        return None

    async def _gather(self, evening: Evening, controller: Controller) -> None:
        """Wait for the game to begin, so that the waiting room shows only if someone is missing.

        It also gives the table each member's wins so far this evening, to count on from.
        """
        evening.wins.update({row.member.name: row.wins for row in self._place.tally() if row.wins})
        async with self._group_front.waiting(_("Taking your seat…")):
            with trio.move_on_after(_SECONDS_TO_GATHER):
                await controller.changed.until(lambda: controller.snapshot.table)

    async def _finish(self) -> None:
        """If the player is about to go home, wait for the rest of the round. It waits only once."""
        if self._waits_for_the_round:
            self._waits_for_the_round = False
            await _wait_for_the_round(self._place, self._round)

    async def _enter_in_season(self, controller: Controller) -> None:
        """Note the game as the group's when it begins, and add its result when it ends.

        Nothing is noted for a member who only watches this table.
        """
        await controller.changed.until(lambda: controller.snapshot.table)
        table = controller.snapshot.table
        assert table is not None
        if self._place.kept.me not in self._table.members:
            return
        await self._place.kept.begin_game(self._seating(table))
        await controller.changed.until(lambda: _has_ended(controller.snapshot.table))
        await controller.finish()
        await self._place.kept.add_my_results()

    def _seating(self, table: TableView) -> Seating:
        """Which member each name at this table stands for."""
        drawn = zip(table.charter.players, self._table.members, strict=False)
        members = {player.name: member for player, member in drawn if not player.hosted}
        me = self._place.kept.me
        # Whatever the lobby says, this player's result is that of their own seat.
        if me and table.seat is not None:
            members = {name: member for name, member in members.items() if member != me}
            members[table.players[table.seat].name] = me
        game = summary.of_table(table).game[:ID_SIZE]
        return Seating(game, self._round.started_at, self._round.season, tuple(members.items()))


def as_seen_at_a_table(place: GroupPlace) -> TableGroup:
    """What a table's screens need of the group: its name, and its season as sentences."""
    return TableGroup(place.kept.key.name, partial(ShowSeason().sentences, place))


async def hand_in_result(place: GroupPlace) -> None:
    """Add this player's result to the group, and give the lobby a moment to receive it.

    The player may be about to go home.
    """
    await place.kept.add_my_results()
    visit = visit_of(place)
    with trio.move_on_after(_SECONDS_FOR_RESULTS):
        await visit.changed.until(lambda: visit.is_synced or not visit.is_online)


async def _wait_for_the_round(place: GroupPlace, this_round: Round) -> None:
    """Wait for the other tables' results, so that a player who is leaving has the whole round.

    A guest waits only briefly. A host waits for as long as it takes, since the other tables are at
    their lobby.
    """
    visit = visit_of(place)

    def tables() -> tuple[RoundTable, ...]:
        latest = place.evening.round if place.evening else None
        return latest.tables if latest and latest.number == this_round.number else ()

    def is_playing() -> bool:
        return bool(tables()) and place.evening is not None and place.evening.is_playing

    def has_every_result() -> bool:
        ended = (table.game[:ID_SIZE] for table in tables() if table.game and table.is_over)
        return all(game in place.kept.group.summaries for game in ended)

    await hand_in_result(place)
    is_host = place.lobby is not None and place.lobby.hosting
    with trio.move_on_after(math.inf if is_host else _SECONDS_FOR_OTHER_TABLES):
        await visit.changed.until(lambda: not (visit.is_online and is_playing()))
    with trio.move_on_after(_SECONDS_FOR_RESULTS):
        await visit.changed.until(lambda: has_every_result() or not visit.is_online)
    await place.kept.save()


def _has_ended(table: TableView | None) -> bool:
    return table is not None and table.result is not None
