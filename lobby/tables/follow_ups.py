"""Tables that follow from another: its rematch, and a second table for those it cannot seat."""

from dataclasses import replace
from weakref import WeakKeyDictionary

import trio
from msgspec import structs

from lobby.phases.kept_seats import KeptSeat
from lobby.phases.seating import Seating, lay_table
from lobby.tables.registry import Registry
from lobby.tables.table import Table
from netcards.hearts import Rules
from netcards.protocol.charter import MOST_SEATS, hosted_levels
from netcards.protocol.messages import Setup


class FollowUps:
    def __init__(self, tables: Registry) -> None:
        self._tables = tables
        self._second_tables = WeakKeyDictionary[Table, int]()
        tables.listeners.append(self._keep_seats_for_those_at)

    def rematch(self, earlier: Table, setup: Setup | None, address: str) -> Table:
        """The table that follows a finished game. It is opened if nobody has asked before."""
        table = self._rematch_of(earlier)
        if table is None:
            table = self._tables.add(self._lay_rematch(earlier, setup), address)
            self._keep_seats_for_those_at(earlier)
        return table

    def second_table(self, first: Table, address: str) -> Table:
        """A waiting room with the same rules, and a seat for each person whom `first` left out."""
        table = self._open_table(self._second_tables.get(first))
        if table and table.waiting and table.waiting.free_seats(trio.current_time()):
            return table
        seating = first.seating
        # Whoever asks has just left the first table, and so is not among those left out.
        people = 1 + len(first.phase.left_out) if first.phase else 1
        setup = Setup(_sized(seating.rules, people), (), seating.private, seating.options)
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

    def _keep_seats_for_those_at(self, earlier: Table) -> None:
        table = self._rematch_of(earlier)
        if table and table.waiting:
            still_there = {member.key for member in earlier.members}
            table.waiting.kept.follow(still_there, trio.current_time())
            table.apply()

    def _open_table(self, table_id: int | None) -> Table | None:
        table = None if table_id is None else self._tables.get(table_id)
        return table if table and not table.has_ended else None

    def _lay_rematch(self, earlier: Table, setup: Setup | None) -> Seating:
        """The bots sit where bots sat, unless that seat is kept for someone who knocked."""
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
        seating = lay_table(name, terms, self._tables.secret_for(nonce), nonce)
        kept = _seats_to_keep(earlier)
        seating = structs.replace(seating, rematch_of=before.game, kept=tuple(kept))
        bots_wanted = len(setup.bots) if setup else len(hosted_levels(players))
        kept_seats = {each.seat for each in kept}
        bots = [
            (seat, player.bot)
            for seat, player in enumerate(players)
            if player.hosted and player.bot and seat not in kept_seats
        ]
        for seat, level in bots[max(len(bots) - bots_wanted, 0) :]:
            seating = seating.with_bot(seat, level)
        return seating


def _seats_to_keep(earlier: Table) -> list[KeptSeat]:
    """Each owner keeps their seat. Those who knocked get the others, the deserted ones first."""
    assert earlier.playing is not None
    now = trio.current_time()
    kept = []
    deserted = []
    bots = []
    for seat, owner in enumerate(earlier.playing.game.roster.owners):
        if owner is None:
            bots.append(seat)
        elif earlier.members.is_gone(owner.key, now):
            deserted.append(seat)
        else:
            is_opener = owner.key == earlier.seating.opened_by
            kept.append(KeptSeat(seat, owner.key, owner.name, is_opener))
    for seat, knocker in zip([*deserted, *bots], earlier.playing.knockers(), strict=False):
        kept.append(KeptSeat(seat, knocker.key, knocker.name))
    return kept


def _sized(rules: Rules, people: int) -> Rules:
    """These rules at the smallest size that seats everyone. Too few people keep the usual size."""
    if people < 3:
        return rules
    size = min(people, MOST_SEATS)
    if rules.partners:
        size += size % 2
    return replace(rules, players=size)
