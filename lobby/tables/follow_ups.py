"""Opens the tables that follow from another table.

A rematch follows a finished game. A second table is for the people who found no seat at the first.
"""

from dataclasses import replace
from weakref import WeakKeyDictionary

import trio
from msgspec import structs

from lobby.phases.kept_seats import KeptSeat
from lobby.phases.seating import Seating, new_seating
from lobby.tables.registry import Registry
from lobby.tables.table import Table
from netcards.hearts import Rules
from netcards.protocol.charter import MOST_SEATS, hosted_levels
from netcards.protocol.messages import Setup


class FollowUps:
    def __init__(self, tables: Registry) -> None:
        self._tables = tables
        self._second_tables = WeakKeyDictionary[Table, int]()
        """For each table that has overflowed, the id of its second table."""
        tables.listeners.append(self._update_kept_seats)

    def rematch(self, earlier: Table, setup: Setup | None, address: str) -> Table:
        """The table that follows a finished game. A new one is opened if the game has no rematch
        that is waiting or being played."""
        table = self._rematch_of(earlier)
        if table is None:
            table = self._tables.add(self._seating_for_rematch(earlier, setup), address)
            self._update_kept_seats(earlier)
        return table

    def second_table(self, first: Table, address: str) -> Table:
        """The waiting room for the people who have no seat at `first`, opened if need be.

        It has the rules of `first`, except that its size is chosen to seat those people.
        """
        table = self._unended_table(self._second_tables.get(first))
        if table and table.waiting and table.waiting.free_seats(trio.current_time()):
            return table
        seating = first.seating
        # Add one for the person who asks. They have just left the first table, so it no longer
        # counts them.
        people = 1 + len(first.phase.left_out) if first.phase else 1
        setup = Setup(_resized_for(seating.rules, people), (), seating.private, seating.options)
        name = self._tables.free_code() if seating.private else self._tables.free_name(seating.name)
        table = self._tables.open(name, setup, address)
        self._second_tables[first] = table.id

        def tell_first(second: Table) -> None:
            if first.phase:
                is_open = second.waiting is not None and not second.seating.is_full
                first.phase.note_second_table(len(second.seating.people) if is_open else 0)
                first.apply()

        table.listeners.append(tell_first)
        return table

    def _rematch_of(self, earlier: Table) -> Table | None:
        if not earlier.is_over:
            return None
        open_tables = (table for table in self._tables if not table.has_ended)
        game = earlier.seating.game
        return next((table for table in open_tables if table.seating.rematch_of == game), None)

    def _update_kept_seats(self, earlier: Table) -> None:
        """Tell this table's rematch, if it has one, who is still at this table."""
        table = self._rematch_of(earlier)
        if table and table.waiting:
            still_there = {member.key for member in earlier.members}
            table.waiting.kept.follow(still_there, trio.current_time())
            table.apply()

    def _unended_table(self, table_id: int | None) -> Table | None:
        table = None if table_id is None else self._tables.get(table_id)
        return table if table and not table.has_ended else None

    def _seating_for_rematch(self, earlier: Table, setup: Setup | None) -> Seating:
        """The seating of a new rematch, with seats kept for the finished game's people.

        The bots sit where bots sat, unless that seat is kept for someone who knocked, or `setup`
        asks for fewer bots. The rules and options are those of `setup` if it is for the same number
        of players, and otherwise those of the finished game.
        """
        assert earlier.game is not None
        before = earlier.seating
        players = earlier.game.roster.players
        name = before.name
        if self._tables.is_name_in_use(name):
            name = self._tables.free_code() if before.private else self._tables.free_name(name)
        nonce = self._tables.services.entropy(32)
        terms = Setup(before.rules, (), before.private, before.options)
        if setup and setup.rules.players == before.rules.players:
            terms = Setup(setup.rules, (), before.private, setup.options)
        seating = new_seating(name, terms, self._tables.secret_for(nonce), nonce)
        kept = _seats_to_keep(earlier)
        seating = structs.replace(seating, rematch_of=before.game, kept=tuple(kept))
        bots_wanted = len(setup.bots) if setup else len(hosted_levels(players))
        kept_seats = {kept_seat.seat for kept_seat in kept}
        bots = [
            (seat, player.bot)
            for seat, player in enumerate(players)
            if player.hosted and player.bot and seat not in kept_seats
        ]
        for seat, level in bots[max(len(bots) - bots_wanted, 0) :]:
            seating = seating.with_bot(seat, level)
        return seating


def _seats_to_keep(earlier: Table) -> list[KeptSeat]:
    """Each owner who has not gone keeps their seat.

    People who knocked get the other seats: first the seats of owners who have gone, then the bots'.
    """
    assert earlier.playing is not None
    now = trio.current_time()
    kept = []
    deserted = []
    bot_seats = []
    for seat, owner in enumerate(earlier.playing.game.roster.owners):
        if owner is None:
            bot_seats.append(seat)
        elif earlier.members.is_gone(owner.key, now):
            deserted.append(seat)
        else:
            is_opener = owner.key == earlier.seating.opened_by
            kept.append(KeptSeat(seat, owner.key, owner.name, is_opener))
    for seat, knocker in zip([*deserted, *bot_seats], earlier.playing.knockers(), strict=False):
        kept.append(KeptSeat(seat, knocker.key, knocker.name))
    return kept


def _resized_for(rules: Rules, people: int) -> Rules:
    """These rules, for the smallest table that seats this many people, or else the largest table.

    With fewer than three people, the size is left as it is.
    """
    if people < 3:
        return rules
    size = min(people, MOST_SEATS)
    if rules.partners:
        size += size % 2
    return replace(rules, players=size)
