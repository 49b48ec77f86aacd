"""All of a lobby's tables: opening them, looking them up, and clearing old ones away."""

import time
from collections.abc import Callable, Iterator, Sequence
from math import inf

import trio
from msgspec.structs import replace

from lobby.limits import DAY, Refuse
from lobby.phases import names
from lobby.phases.seating import Seating, new_seating
from lobby.storage.store import StoredTable
from lobby.tables.services import Services
from lobby.tables.table import Table
from netcards import codec
from netcards.crypto.primitives import derive
from netcards.protocol import messages
from netcards.protocol.messages import Refusal, Setup
from netcards.protocol.table_names import new_code, table_key

_SECONDS_UNUSED_IN_MEMORY = 30
_SECONDS_TO_FILL_A_DRAWN_TABLE = 60
"""How long the waiting room for a table of a group's round is kept while nobody is in it."""


class Registry:
    """Holds every table that has not ended. An ended one is read from the store when asked for.

    `len`, `in` and iteration cover the tables in memory, which include ended ones still in use.
    """

    def __init__(self, services: Services, secret: bytes) -> None:
        self.services = services
        self.listeners: list[Callable[[Table], None]] = []
        """Each is called once a change to any table's seats or members is durable."""
        self.started_at = trio.current_time()
        self._store = services.store
        self._limits = services.limits
        self._secret = secret
        self._by_id: dict[int, Table] = {}
        self._by_name: dict[str, Table] = {}
        self._by_game: dict[bytes, Table] = {}
        self._being_deleted: set[int] = set()
        """The ids of tables whose deletion is not on disk yet, and which must not be read back."""
        self._closed_rooms: set[int] = set()
        """The ids of waiting rooms that the host closed, so that their clients can be told so."""
        self._listing: bytes | None = None
        """The encoded list of public tables. None if it must be built again."""
        for stored in self._store.open_tables():
            self._add_to_memory(stored)

    def __len__(self) -> int:
        return len(self._by_id)

    def __iter__(self) -> Iterator[Table]:
        return iter(list(self._by_id.values()))

    def __contains__(self, table: Table) -> bool:
        return self._by_id.get(table.id) is table

    async def wait_until_durable(self) -> None:
        """Wait until everything done so far is durable."""
        await self._store.wait_until_durable()

    # Looking up.

    def get(self, table_id: int) -> Table | None:
        return self._by_id.get(table_id) or self._read_back(self._store.table(table_id))

    def table_of_game(self, game: bytes) -> Table | None:
        return self._by_game.get(game) or self._read_back(self._store.table_of_game(game))

    def table_of_person(self, key: bytes) -> Table | None:
        """The waiting room in which this key has a seat, or else the first game that it is in."""
        for table in self._by_id.values():
            if table.seating.seat_of(key) is not None and table.log.durable_length == 0:
                return table
        return next(filter(None, map(self.get, self._store.table_ids_of(key))), None)

    def named(self, name: str) -> Table | None:
        """The latest table to have had this name, while it is in memory. It may have ended."""
        return self._by_name.get(table_key(name))

    def was_closed_room(self, table_id: int | None) -> bool:
        return table_id in self._closed_rooms

    def public(self) -> list[Table]:
        """The tables that someone is at, other than private rooms."""
        tables = self._by_name.values()
        return [table for table in tables if table.members.people and not table.seating.private]

    def listing(self) -> bytes:
        """The encoded message that lists the public tables. Tables with an empty seat are first."""
        if self._listing is None:
            tables = [table for table in self.public() if not table.has_ended]
            tables.sort(key=lambda table: table.seating.is_full)
            listed = tuple(map(_listed, tables[: messages.MAX_LISTED]))
            self._listing = codec.encode(messages.Tables(listed))
        return self._listing

    # Opening.

    def open(self, name: str, setup: Setup, address: str) -> Table:
        nonce = self.services.entropy(32)
        return self.add(new_seating(name, setup, self.secret_for(nonce), nonce), address)

    def open_round_table(self, setup: Setup, people: Sequence[str], address: str) -> Table:
        """Open a private room for a table that a group's round has drawn.

        Seat k is for the person called `people[k]`. The game begins once they are all there.
        """
        nonce = self.services.entropy(32)
        seating = new_seating(self.free_code(), setup, self.secret_for(nonce), nonce)
        drawn = replace(seating, private=True, names=tuple(people))
        return self.add(drawn.with_bots_renamed_to_avoid(list(people)), address)

    def add(self, seating: Seating, address: str) -> Table:
        """Open a table. It counts against the limit on tables for `address`."""
        self._make_room(address)
        table_id = int.from_bytes(self.services.entropy(6))
        self._store.save_seating(table_id, seating)
        table = self._add_to_memory(StoredTable(table_id, seating))
        table.opened_from = address
        return table

    def secret_for(self, nonce: bytes) -> bytes:
        """A table's secret, derived from the nonce in its charter.

        So a lobby that has lost its database can work out its bots' keys from an uploaded log.
        """
        return derive(self._secret, "table", nonce)

    def free_code(self) -> str:
        while True:
            code = new_code(self.services.entropy)
            if self.named(code) is None:
                return code

    def free_number(self) -> str:
        """The lowest number that is not in use as a table's name."""
        numbers = (str(number) for number in range(1, len(self._by_name) + 2))
        return next(number for number in numbers if not self.is_name_in_use(number))

    def free_name(self, wanted: str) -> str:
        """`wanted`, if it is free. Otherwise "den" becomes "den 2", and "1" a free number."""
        if wanted.isdecimal() and self.is_name_in_use(wanted):
            return self.free_number()
        return names.numbered(wanted, self.is_name_in_use)

    def is_name_in_use(self, name: str) -> bool:
        """Whether a table that has not ended, and is not deserted, has this name.

        A deserted game need not keep its name, since its players come back to it by their keys.
        """
        table = self.named(name)
        return table is not None and not table.has_ended and not table.is_deserted

    # Closing and clearing away.

    def close(self, table: Table) -> None:
        """Close a table for the host, and send its people away. A game that has ended is left
        alone.

        A waiting room is deleted. A game is kept for a while, so that its players can resume it.
        """
        if table.waiting:
            self._closed_rooms.add(table.id)
            self.delete(table, Refusal.TABLE_CLOSED)
        elif not table.has_ended:
            table.set_closed(closed=True)
            table.send_away(table.members.people, Refusal.TABLE_CLOSED)

    def reopen(self, table: Table) -> None:
        table.set_closed(closed=False)
        if not self.is_name_in_use(table.seating.name):
            self._by_name[table_key(table.seating.name)] = table

    def delete(self, table: Table, why: Refusal | None = None) -> None:
        """Delete a table and disconnect its clients. If `why` is given, they are told it first."""
        for reader in table.log.readers.values():
            if why:
                reader.link.send(messages.Refused(why))
            reader.link.hang_up()
        self._remove_from_memory(table)
        self._delete_stored(StoredTable(table.id, table.seating), is_damaged=table.is_damaged)
        self._on_table_changed(table)

    def tidy(self) -> None:
        """Free the memory of games that nobody has been at for a while, and delete empty waiting
        rooms."""
        unused_since = trio.current_time() - _SECONDS_UNUSED_IN_MEMORY
        for table in self:
            if table.waiting:
                self._delete_if_empty(table)
            elif not table.members and table.used_at <= unused_since:
                self._unload(table)

    def delete_expired(self) -> None:
        """Delete the games that have been kept for long enough, and the oldest ended games if there
        are too many of those."""
        limits = self._limits
        now = time.time()
        ended_before = self._store.ended_before
        expired = ended_before(inf)[limits.ended_games :]
        expired += (
            stored
            for stored in ended_before(now - limits.seconds_confirmed_is_kept)
            if stored.seating.confirmed
        )
        # The long time limits apply only once the lobby has run for a day, so that a clock that is
        # wrong at start-up deletes no game that someone still needs.
        if trio.current_time() - self.started_at >= min(limits.seconds_idle_is_kept, DAY):
            expired += ended_before(now - limits.seconds_ended_is_kept)
            self._delete_idle_since(now - limits.seconds_idle_is_kept)
        for stored in expired:
            if stored.id not in self._by_id:
                self._delete_stored(stored)

    def _delete_idle_since(self, moment: float) -> None:
        for table in self:
            if not table.members and not table.has_ended and table.log.last_move_at < moment:
                table.note("cleared away, as nobody has played for too long")
                self.delete(table)

    def _make_room(self, address: str) -> None:
        """If a limit on tables has been reached, delete the deserted game whose last move is
        oldest.

        Its players can upload it again. Raises `Refuse` if no game is deserted.
        """
        limits = self._limits
        theirs = [table for table in self if table.opened_from == address]
        for tables, limit in ((theirs, limits.tables_per_address), (list(self), limits.tables)):
            in_play = [table for table in tables if table in self and not table.has_ended]
            if len(in_play) < limit:
                continue
            deserted = [table for table in in_play if table.is_deserted and not table.members]
            if not deserted:
                raise Refuse(Refusal.TOO_MANY_TABLES)
            oldest = min(deserted, key=lambda table: table.log.last_move_at)
            oldest.note("cleared away, to make room for another table")
            self.delete(oldest)

    def _read_back(self, stored: StoredTable | None) -> Table | None:
        if stored is None or stored.id in self._being_deleted:
            return None
        return self._by_id.get(stored.id) or self._add_to_memory(stored)

    def _add_to_memory(self, stored: StoredTable) -> Table:
        table = Table(stored, self.services)
        table.listeners.append(self._on_table_changed)
        self._by_id[table.id] = table
        if table.seating.game:
            self._by_game[table.seating.game] = table
        if not table.has_ended:
            self._by_name[table_key(table.seating.name)] = table
        return table

    def _on_table_changed(self, table: Table) -> None:
        self._listing = None
        if table in self and table.seating.game:
            self._by_game[table.seating.game] = table
        elif table in self:
            self._delete_if_empty(table)
        for listener in self.listeners:
            listener(table)

    def _delete_if_empty(self, room: Table) -> None:
        is_new = trio.current_time() < room.used_at + _SECONDS_TO_FILL_A_DRAWN_TABLE
        is_wanted = room.seating.people or any(not member.has_stood_up for member in room.members)
        if not is_wanted and not (room.seating.is_drawn and is_new):
            self.delete(room)

    def _unload(self, table: Table) -> None:
        """Free the memory of a table's game, unless it has an audit or a write still to finish."""
        game = table.game
        if game and (game.audit_due or len(game.log) > table.log.durable_length):
            return
        table.unload()
        if table.has_ended:
            self._remove_from_memory(table)

    def _remove_from_memory(self, table: Table) -> None:
        table.unload()
        del self._by_id[table.id]
        if self.named(table.seating.name) is table:
            del self._by_name[table_key(table.seating.name)]
        if table.seating.game:
            self._by_game.pop(table.seating.game, None)

    def _delete_stored(self, stored: StoredTable, *, is_damaged: bool = False) -> None:
        """Delete a table from the store.

        The store remembers that a copy of its game was discarded, so that the game gets new bots if
        it is uploaded again. A damaged game is exempt: its players will restore it, with the same
        bots.
        """
        self._store.delete(stored.id)
        self._being_deleted.add(stored.id)
        self._store.when_durable(lambda: self._being_deleted.discard(stored.id))
        if stored.seating.game and not is_damaged:
            self._store.note_copy_discarded(stored.seating.game)


def _listed(table: Table) -> messages.Listed:
    seating = table.seating
    people = tuple(player.name for player in table.players if not player.hosted)
    bots = len(table.players) - len(people)
    return messages.Listed(seating.name, seating.rules, people, bots, seating.options)
