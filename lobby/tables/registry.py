"""All of a lobby's tables: finding the one that a player wants, and clearing old ones away."""

import time
from collections.abc import Callable, Iterator

from lobby.limits import GuessLimiter, Limits, Refuse
from lobby.storage.store import Store, Stored
from lobby.tables.seating import Seating
from lobby.tables.table import Table
from netcards import codec
from netcards.protocol import messages
from netcards.protocol.messages import Join, Refusal, SeatRequest, Setup

Entropy = Callable[[int], bytes]


class Registry:
    """Holds every unfinished table. A finished one is read back from the store when asked for."""

    def __init__(
        self, store: Store, limits: Limits, guesses: GuessLimiter, entropy: Entropy,
        changed: Callable[[Table], None],
    ) -> None:  # fmt: skip
        self._store, self._limits, self._guesses = store, limits, guesses
        self._entropy, self._tell_changed = entropy, changed
        self._by_id: dict[int, Table] = {}
        self._by_name: dict[str, Table] = {}
        self._waiting: dict[int, Table] = {}
        self._listing: bytes | None = None
        for stored in store.unfinished():
            self._hold(stored)

    def __len__(self) -> int:
        return len(self._by_id)

    def place(self, join: Join, address: str) -> Table:
        """The table for this request, with the player seated at it unless it only watches."""
        if table := self._former_table(join):
            return table
        if join.have:
            raise Refuse(Refusal.GAME_GONE)
        wish = join.wish
        table = self._named(wish.table, wish, address) if wish.table else self._any(wish)
        if table is None and wish.watch:
            raise Refuse(Refusal.NO_SUCH_TABLE)
        table = table or self._open(wish, address)
        if not wish.watch:
            table.seat(join.player)
        return table

    def listing(self) -> bytes:
        """The public tables, as a message: those with a free seat first."""
        if self._listing is None:
            plans = (table.seating for table in self._public())
            shown = sorted(plans, key=lambda seating: seating.is_full)[: messages.MAX_LISTED]
            self._listing = codec.encode(messages.Tables(tuple(map(_listed, shown))))
        return self._listing

    def free_dropped_seats(self) -> None:
        for table in list(self._waiting.values()):
            if not table.seating.is_full:
                table.free_dropped_seats()

    def clear_old(self) -> None:
        now = time.time()
        for table_id in self._store.finished_before(now - self._limits.seconds_finished_is_kept):
            if table_id not in self._by_id:
                self._store.delete(table_id)
        for table in list(self._by_id.values()):
            if not table.members and table.moved_at < now - self._limits.seconds_idle_is_kept:
                table.note("cleared away, as nobody has played for too long")
                self._delete(table)

    def _public(self) -> Iterator[Table]:
        return (
            table for table in self._by_name.values() if table.members and not table.seating.private
        )

    def _former_table(self, join: Join) -> Table | None:
        key = join.player.key
        table_id = join.table_id if join.wish.watch else None
        # The store knows a seat once its game has begun; until then the table is waiting.
        for table in self._waiting.values():
            if table.seating.seat_of(key) is not None:
                return table
        stored = self._store.find(key, table_id)
        if stored is None:
            return None
        return self._by_id.get(stored.id) or (self._hold(stored) if stored.finished else None)

    def _named(self, name: str, wish: SeatRequest, address: str) -> Table | None:
        table = self._by_name.get(messages.table_key(name))
        # Its players come back by their keys, so a deserted game need not keep its name.
        if table and table.has_begun and all(map(table.is_gone, table.seating.people)):
            table = None
        if messages.as_code(name):
            self._guesses.count(address, right=table is not None)
            # Only a rematch may open a room by its code. Bare digits can also be a table's name.
            if table is None and not (wish.setup and wish.setup.private) and not name.isdigit():
                raise Refuse(Refusal.NO_SUCH_TABLE)
        if table and wish.must_be_new:
            raise Refuse(Refusal.NAME_TAKEN)
        return table

    def _any(self, wish: SeatRequest) -> Table | None:
        if wish.must_be_new or (wish.setup and wish.setup.private):
            return None
        if wish.watch:
            return next(self._public(), None)
        fitting = [
            table
            for table in self._waiting.values()
            if not table.seating.private and not table.seating.is_full
            if wish.setup is None or table.seating.fits(wish.setup)
        ]
        return max(fitting, key=lambda table: len(table.members), default=None)

    def _open(self, wish: SeatRequest, address: str) -> Table:
        theirs = sum(table.opened_from == address for table in self._by_id.values())
        if len(self._by_id) >= self._limits.tables or theirs >= self._limits.tables_per_address:
            raise Refuse(Refusal.TOO_MANY_TABLES)
        setup = wish.setup or Setup()
        code = messages.as_code(wish.table or "")
        name = (code or self._free_code()) if setup.private else (wish.table or self._free_name())
        seating = Seating.lay(name, setup, self._entropy(32))
        table = self._hold(Stored(int.from_bytes(self._entropy(6)), seating))
        table.opened_from = address
        return table

    def _free_code(self) -> str:
        while True:
            code = messages.as_code(f"{int.from_bytes(self._entropy(8)) % 10**6:06}")
            if code and code not in self._by_name:
                return code

    def _free_name(self) -> str:
        numbers = range(1, len(self._by_name) + 2)
        return next(str(number) for number in numbers if str(number) not in self._by_name)

    def _hold(self, stored: Stored) -> Table:
        table = self._by_id[stored.id] = Table(stored, self._store, self._limits, self._changed)
        if not table.finished:
            self._by_name[messages.table_key(table.seating.name)] = table
        if not table.seating.is_full:
            self._waiting[table.id] = table
        return table

    def _changed(self, table: Table) -> None:
        if self._by_id.get(table.id) is not table:
            return
        self._listing = None
        if table.has_begun:
            self._waiting.pop(table.id, None)
        if table.finished:
            self._free_up_name(table)
            if not table.members and table.log is None:
                del self._by_id[table.id]
        elif not table.seating.people:
            for member in table.members:
                member.link.hang_up()
            self._delete(table)
        self._tell_changed(table)

    def _delete(self, table: Table) -> None:
        self._store.delete(table.id)
        self._free_up_name(table)
        self._waiting.pop(table.id, None)
        del self._by_id[table.id]
        self._listing = None

    def _free_up_name(self, table: Table) -> None:
        if self._by_name.get(name := messages.table_key(table.seating.name)) is table:
            del self._by_name[name]


def _listed(seating: Seating) -> messages.Listed:
    seated = sum(player is not None for player in seating.players)
    names = tuple(player.name for player in seating.people)
    return messages.Listed(seating.name, seating.rules, names, bots=seated - len(names))
