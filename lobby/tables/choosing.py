"""Chooses the table for someone who asks for a seat, or to watch, and is not yet at a table."""

import trio

from lobby.limits import BucketsByAddress, Refuse
from lobby.phases.members import Member
from lobby.tables.follow_ups import FollowUps
from lobby.tables.registry import Registry
from lobby.tables.table import Table
from netcards.protocol.messages import Refusal, SeatRequest, Setup
from netcards.protocol.table_names import CODE_DIGITS, as_code


class TableChooser:
    def __init__(self, tables: Registry, wrong_codes: BucketsByAddress) -> None:
        self._tables = tables
        self._wrong_codes = wrong_codes
        self._follow_ups = FollowUps(tables)

    async def choose(self, request: SeatRequest, member: Member) -> Table:
        """Find the table that the request asks for, or open a new one, or raise `Refuse`."""
        table = await self._finished_table(request) or self._existing(request, member)
        if table is None:
            return self._open(request, member)
        if table.is_over:
            table = self._follow_ups.rematch(table, request.setup, member.address)
        elif request.second_table:
            table = self._follow_ups.second_table(table, member.address)
        if table.waiting and table.waiting.has_removed(member):
            raise Refuse(Refusal.REMOVED)
        # A script that asked for a seat is refused at a game under way. Anyone else may watch it.
        if not (table.waiting or request.watch or request.knock or member.attended):
            raise Refuse(Refusal.TABLE_FULL)
        return table

    async def _finished_table(self, request: SeatRequest) -> Table | None:
        """If the request is for a rematch, the table of the finished game that it names."""
        earlier = self._tables.table_of_game(request.rematch.game) if request.rematch else None
        if earlier is None or not earlier.is_over:
            return None
        # Anyone with the record knows the game's id, so a private room still needs its code.
        if earlier.seating.private and as_code(request.table or "") != earlier.seating.name:
            return None
        await earlier.wait_until_ready()
        return earlier if earlier.game else None

    def _existing(self, request: SeatRequest, member: Member) -> Table | None:
        if request.table:
            return self._named(request.table, request, member)
        if request.must_be_new or (request.setup and request.setup.private):
            return None
        return self._best_public(request, member)

    def _named(self, name: str, request: SeatRequest, member: Member) -> Table | None:
        """The table with this name or code. None means that a new table may have the name."""
        table = self._tables.named(name)
        if table and not self._is_reached_by_name(table, request, member):
            table = None
        if as_code(name):
            self._wrong_codes.count(member.address, spends=table is None)
            # An unknown code is refused, unless the request also has the setup of a private room.
            # That is how a room's own players open it again after it has been deleted.
            is_reopening = request.setup and request.setup.private
            if table is None and not is_reopening and _is_meant_as_a_code(name, member):
                raise Refuse(Refusal.NO_SUCH_TABLE)
        if table and request.must_be_new:
            raise Refuse(Refusal.NAME_TAKEN)
        # Someone who carries on from a game's scores must not be seated at a table that has other
        # scores.
        if table and request.setup and request.setup.carried:
            if table.is_over:
                return None
            if not table.seating.fits(request.setup):
                raise Refuse(Refusal.NAME_TAKEN)
        return table

    def _is_reached_by_name(self, table: Table, request: SeatRequest, member: Member) -> bool:
        """Whether asking for this table's name leads to it. If not, the name is treated as free.

        A finished game is reached only by a person who could join its rematch, and a closed game by
        nobody. A deserted game is reached only by someone who knocks.
        """
        if table.has_ended:
            size = table.seating.rules.players
            wants_another_size = request.setup is not None and request.setup.rules.players != size
            wants_this = member.attended and not (request.must_be_new or wants_another_size)
            return wants_this and _may_have_a_rematch(table)
        return request.knock or not table.is_deserted

    def _best_public(self, request: SeatRequest, member: Member) -> Table | None:
        """The public table that suits this request and has the most people."""
        tables = [table for table in self._tables.public() if not _has_removed(table, member)]
        if request.watch or request.knock:
            suitable = [table for table in tables if not table.has_ended]
        else:
            rooms = [table for table in tables if _has_seat_for(table, request.setup)]
            # A person who asked for no particular rules wants to join whoever is here, even if
            # their table has no free seat.
            has_come_for_friends = member.attended and request.setup is None
            others = [table for table in tables if _has_people(table)]
            suitable = rooms or (others if has_come_for_friends else [])
        return max(suitable, key=lambda table: len(table.members.people), default=None)

    def _open(self, request: SeatRequest, member: Member) -> Table:
        if request.second_table:
            raise Refuse(Refusal.NO_SUCH_TABLE)
        if (request.knock or request.watch) and not (request.table and request.setup):
            raise Refuse(Refusal.NO_SUCH_TABLE)
        setup = request.setup or Setup()
        if setup.private:
            name = as_code(request.table or "") or self._tables.free_code()
        else:
            name = request.table or self._tables.free_number()
        return self._tables.open(name, setup, member.address)


def _is_meant_as_a_code(name: str, member: Member) -> bool:
    """Whether a name that has the form of a room code must be taken as one.

    Digits with no separators can also be a table's name. But a person who types nine digits means a
    code.
    """
    return not name.isdigit() or (member.attended and len(name) == CODE_DIGITS)


def _may_have_a_rematch(table: Table) -> bool:
    """Whether the game is over, and a person at a keyboard is still at its table."""
    return table.is_over and any(member.attended for member in table.members)


def _has_people(table: Table) -> bool:
    """Whether a newcomer would find company: in a rematch, or at a table that is not deserted."""
    return _may_have_a_rematch(table) if table.has_ended else not table.is_deserted


def _has_removed(table: Table, member: Member) -> bool:
    return table.waiting is not None and table.waiting.has_removed(member)


def _has_seat_for(table: Table, setup: Setup | None) -> bool:
    if table.waiting is None:
        return False
    if setup is None:
        return bool(table.waiting.free_seats(trio.current_time()))
    # A seat at a carried-on table may be this person's own, though someone else is in it.
    has_seat = bool(setup.carried or table.waiting.free_seats(trio.current_time()))
    return has_seat and table.seating.fits(setup)
