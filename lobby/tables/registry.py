"""All of a lobby's tables: finding the one that a player wants, and clearing old ones away."""

import time
from collections.abc import Iterator, Sequence

import trio

from lobby.limits import DAY, BucketsByAddress, Refuse
from lobby.storage.store import Stored
from lobby.tables.members import Member
from lobby.tables.seating import Seating, free_name
from lobby.tables.services import Services
from lobby.tables.table import Table
from netcards import codec
from netcards.crypto.primitives import derive
from netcards.game.game import Game
from netcards.protocol import messages
from netcards.protocol.messages import Join, Refusal, SeatRequest, Setup
from netcards.protocol.table_names import as_code, new_code, table_key


class Registry:
    """Holds every unfinished table. A finished one is read back from the store when asked for."""

    def __init__(self, services: Services, guesses: BucketsByAddress, secret: bytes) -> None:
        self._tell_changed, self._services = (
            services.changed,
            services._replace(changed=self._changed),
        )
        self._store, self._limits, self._entropy = services.store, services.limits, services.entropy
        self._guesses, self._secret = guesses, secret
        self._started_at = trio.current_time()
        self._by_id: dict[int, Table] = {}
        self._by_name: dict[str, Table] = {}
        self._waiting: dict[int, Table] = {}
        self._listing: bytes | None = None
        for stored in self._store.unfinished():
            self._hold(stored)

    def __len__(self) -> int:
        return len(self._by_id)

    def __iter__(self) -> Iterator[Table]:
        return iter(list(self._by_id.values()))

    async def settle(self) -> None:
        """Wait until everything done so far is durable."""
        await self._store.settle()

    def find(self, join: Join) -> Table | None:
        """The table that this client was at, if the lobby has all the lines that it has."""
        key = join.player.key
        # The store knows a person once their game has begun; until then the table is waiting.
        for table in self._waiting.values():
            if table.seating.seat_of(key) is not None and not join.log:
                return table
        tables = [*filter(None, map(self._table, self._store.tables_of(key)))]
        if held := join.log:
            same_game = [it for it in tables if it.seating.game in (held.game, None)]
            tables = [it for it in same_game if _has(it, join.have, held.head)]
            # A version 1 game cannot be uploaded, so its client is shown what the lobby has.
            tables += [it for it in same_game if it.seating.version == 1]
            # Anyone in a game can upload a fork of it, so no fork draws a player from the original.
            return max(tables, key=lambda table: table.seating.played_here, default=None)
        watched = self._table(join.table_id) if join.table_id is not None else None
        if watched and (join.have or join.request.watch or watched.waiting):
            return watched
        return next(iter(tables), None)

    def choose(self, join: Join, member: Member) -> Table:
        """The table for someone who has none yet."""
        request, address = join.request, member.address
        table = self._named(request.table, request, address) if request.table else None
        if table and table.waiting and table.waiting.has_removed(member):
            raise Refuse(Refusal.REMOVED)
        if table and not (table.waiting or request.watch or request.knock or member.attended):
            raise Refuse(Refusal.TABLE_FULL)
        table = table if request.table else self._any(request, member)
        if (
            table is None
            and (request.knock or request.watch)
            and not (request.table and request.setup)
        ):
            raise Refuse(Refusal.NO_SUCH_TABLE)
        return table or self._open(request, address)

    def adopt(self, game: Game, lines: Sequence[str], address: str) -> Table:
        """The table for an uploaded log: one that it extends, or else a new one."""
        charter, log = game.log.charter, game.log
        same_game = [it for it in self if it.seating.game == log.game and it.load()]
        for table in same_game:
            length = len(table.referee.game.log) if table.referee else 0
            is_prefix = _has(table, min(length, len(log)), log.head(min(length, len(log))))
            if is_prefix and (length >= len(log) or table.extend(lines)):
                return table
        if len(same_game) >= self._limits.forks:
            raise Refuse(Refusal.TOO_MANY_TABLES)
        self._make_room(address)
        # If a second table had the same bots, playing at one would show their cards at the other.
        is_known = same_game or self._store.was_cleared(log.game)
        secret = self._entropy(32) if is_known else derive(self._secret, "table", charter.nonce)
        in_use = {name for name, table in self._by_name.items() if not table.is_deserted}
        code = as_code(charter.name)
        name = self._free_code() if code in in_use else free_name(charter.name, in_use)
        seating = Seating(
            name,
            charter.rules,
            code == charter.name,
            secret,
            charter.players,
            charter.nonce,
            charter.options,
        )
        table = self._new_table(seating, address)
        table.start_from(game, lines)
        table.note("moved here from %s", address)
        return table

    def listing(self) -> bytes:
        """The public tables, as a message: the waiting ones first."""
        if self._listing is None:
            tables = sorted(self._public(), key=lambda table: table.seating.is_full)
            shown = tables[: messages.MAX_LISTED]
            self._listing = codec.encode(messages.Tables(tuple(map(_listed, shown))))
        return self._listing

    def free_dropped_seats(self) -> None:
        for table in list(self._waiting.values()):
            table.free_dropped_seats()

    def clear_old(self) -> None:
        now, idle = time.time(), self._limits.seconds_idle_is_kept
        for table_id in self._store.finished_before(now - self._limits.seconds_finished_is_kept):
            if table_id not in self._by_id:
                self._store.delete(table_id)
        # A clock that is wrong at the start must not cost a game, so the lobby first runs a day.
        if trio.current_time() - self._started_at >= min(idle, DAY):
            for table in self:
                if not table.members and table.stored.moved_at < now - idle:
                    table.note("cleared away, as nobody has played for too long")
                    self.delete(table)

    def delete(self, table: Table) -> None:
        self._store.delete(table.id)
        if table.seating.game:
            self._store.note_cleared(table.seating.game)
        self._free_up_name(table)
        self._waiting.pop(table.id, None)
        del self._by_id[table.id]
        self._listing = None

    def _table(self, table_id: int) -> Table | None:
        if (
            table_id not in self._by_id
            and (stored := self._store.table(table_id))
            and stored.finished
        ):
            self._hold(stored).announce()
        return self._by_id.get(table_id)

    def _public(self) -> Iterator[Table]:
        tables = self._by_name.values()
        return (it for it in tables if it.members and not it.seating.private and not it.is_over)

    def _named(self, name: str, request: SeatRequest, address: str) -> Table | None:
        table = self._by_name.get(table_key(name))
        # Its players come back by their keys, so a deserted game need not keep its name.
        is_spent = table and (table.is_over or (table.is_deserted and not request.knock))
        table = None if is_spent else table
        if as_code(name):
            self._guesses.count(address, spends=table is None)
            # Only a rematch may open a room by its code. Bare digits can also be a table's name.
            is_rematch = request.setup and request.setup.private
            if table is None and not is_rematch and not name.isdigit():
                raise Refuse(Refusal.NO_SUCH_TABLE)
        if table and request.must_be_new:
            raise Refuse(Refusal.NAME_TAKEN)
        return table

    def _any(self, request: SeatRequest, member: Member) -> Table | None:
        setup = request.setup
        if request.must_be_new or (setup and setup.private):
            return None

        def is_open(table: Table) -> bool:
            is_removed = table.waiting and table.waiting.has_removed(member)
            return not is_removed and (table.suits_old_clients or not member.is_old)

        if request.watch or request.knock:
            return next(filter(is_open, self._public()), None)
        fitting = [
            table
            for table in filter(is_open, self._waiting.values())
            if table.waiting and not table.seating.private and not table.seating.is_full
            if setup is None or table.seating.fits(setup)
        ]
        # Someone who arrives with no wish of their own has come for the friends who are playing.
        if not fitting and member.attended and setup is None:
            fitting = list(filter(is_open, self._public()))
        return max(
            fitting, key=lambda table: sum(not m.is_bot for m in table.members), default=None
        )

    def _open(self, request: SeatRequest, address: str) -> Table:
        self._make_room(address)
        setup, nonce = request.setup or Setup(), self._entropy(32)
        code = as_code(request.table or "")
        name = (
            (code or self._free_code()) if setup.private else (request.table or self._free_name())
        )
        seating = Seating.lay(name, setup, derive(self._secret, "table", nonce), nonce)
        return self._new_table(seating, address)

    def _make_room(self, address: str) -> None:
        """At a limit, the game deserted longest makes way. Its players can upload it again."""
        theirs = [table for table in self if table.opened_from == address]
        for tables, limit in (theirs, self._limits.tables_per_address), (self, self._limits.tables):
            if len(tables) >= limit:
                deserted = (table for table in tables if table.is_deserted)
                if (
                    oldest := min(deserted, key=lambda it: it.stored.moved_at, default=None)
                ) is None:
                    raise Refuse(Refusal.TOO_MANY_TABLES)
                oldest.note("cleared away, to make room for another table")
                self.delete(oldest)

    def _new_table(self, seating: Seating, address: str) -> Table:
        table = self._hold(Stored(int.from_bytes(self._entropy(6)), seating))
        table.opened_from = address
        self._store.save_seating(table.id, seating)
        return table

    def _free_code(self) -> str:
        while True:
            code = new_code(self._entropy)
            if code not in self._by_name:
                return code

    def _free_name(self) -> str:
        numbers = range(1, len(self._by_name) + 2)
        return next(str(number) for number in numbers if str(number) not in self._by_name)

    def _hold(self, stored: Stored) -> Table:
        table = self._by_id[stored.id] = Table(stored, self._services)
        if not table.finished:
            self._by_name[table_key(table.seating.name)] = table
        if table.waiting:
            self._waiting[table.id] = table
        return table

    def _changed(self, table: Table) -> None:
        if self._by_id.get(table.id) is table:
            self._listing = None
            self._review(table)
        self._tell_changed(table)

    def _review(self, table: Table) -> None:
        if table.waiting is None:
            self._waiting.pop(table.id, None)
        elif not table.seating.people and all(member.has_stood for member in table.members):
            for member in table.members:
                member.link.hang_up()
            self.delete(table)
        if table.finished:
            self._free_up_name(table)
            if not table.members and table.referee is None:
                del self._by_id[table.id]

    def _free_up_name(self, table: Table) -> None:
        if self._by_name.get(name := table_key(table.seating.name)) is table:
            del self._by_name[name]


def _has(table: Table, length: int, head: bytes) -> bool:
    referee = table.load()
    return referee is not None and referee.game.log.head(length) == head


def _listed(table: Table) -> messages.Listed:
    seating, names = table.seating, tuple(p.name for p in table.players if not p.hosted)
    bots = len(table.players) - len(names)
    return messages.Listed(seating.name, seating.rules, names, bots, seating.options)
