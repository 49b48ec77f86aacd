"""Opens the tables of a group's round, and reads their scores. They are ordinary private rooms."""

import random
import time
from collections.abc import Sequence

from msgspec.structs import replace

from lobby.groups.files import StoredEvening
from lobby.groups.services import GroupServices
from lobby.limits import Refuse
from lobby.tables.table import Table
from netcards.groups import rounds
from netcards.groups.group import Group
from netcards.groups.messages import Present, Round, RoundTable
from netcards.protocol.charter import Level
from netcards.protocol.messages import Refusal, Setup

_TABLES_REMEMBERED = 400


def open_round(
    services: GroupServices,
    group: Group,
    evening: StoredEvening,
    people: Sequence[Present],
    level: Level,
    address: str,
) -> StoredEvening:
    """Draw the people's seats, and open the tables. Returns the evening with its new round.

    If any table cannot be opened, this opens none and raises `Refuse`. `level` is for the bots that
    fill empty seats. The tables count against the limits of `address`.
    """
    names = {person.member: person.name for person in people}
    rng = random.Random(services.entropy(32))
    drawn = rounds.seat_people(group, list(names), evening.tables_so_far, rng)
    hands = rounds.hands_in_round(group.usual, len(people))
    tables: list[Table] = []
    try:
        for members in drawn:
            rules = rounds.rules_for(group.usual, len(members), hands)
            bots = (level,) * (rules.players - len(members))
            if bots and not services.has_room_for_bots(address):
                raise Refuse(Refusal.TOO_MANY_BOTS)
            setup = Setup(rules, bots, private=True, options=group.usual.options)
            seated = tuple(names[member] for member in members)
            tables.append(services.tables.open_round_table(setup, seated, address))
    except Refuse:
        for table in tables:
            services.tables.delete(table)
        raise
    last_round = evening.round
    # Games are matched to their round by its start time, so no two rounds may share one.
    started_at = max(
        int(time.time()), last_round.started_at + 1 if last_round else evening.began_at
    )
    listed = tuple(map(RoundTable, (table.seating.name for table in tables), drawn))
    return replace(
        evening,
        round=Round(
            last_round.number + 1 if last_round else 1, started_at, group.season, hands, listed
        ),
        table_ids=tuple(table.id for table in tables),
        tables_so_far=(*evening.tables_so_far, *drawn)[-_TABLES_REMEMBERED:],
    )


def with_latest_scores(services: GroupServices, evening: StoredEvening) -> StoredEvening:
    if evening.round is None:
        return evening
    tables = tuple(
        listed if listed.is_over else _updated(listed, services.tables.get(table_id))
        for listed, table_id in zip(evening.round.tables, evening.table_ids, strict=True)
    )
    return replace(evening, round=replace(evening.round, tables=tables))


def _updated(listed: RoundTable, table: Table | None) -> RoundTable:
    """The round's entry for a table, updated with that table's scores and whether it is over."""
    if table is None:
        return replace(listed, is_over=True)
    listed = replace(listed, game=table.seating.game, is_over=table.has_ended)
    if table.game is None:
        return listed
    return replace(listed, hands_scored=len(table.game.sheets), totals=table.game.totals)
