"""Decides whether a game's log that a client uploads extends, replaces or loses to the lobby's own.

A lobby plays only one copy of each game. Two copies can differ if the game went on at two lobbies.
"""

from collections.abc import Sequence

import trio
from msgspec.structs import replace

from lobby.phases.bot_keys import BotKeys
from lobby.phases.playing import Playing
from lobby.phases.seating import HIDDEN_CODE, Seating
from lobby.tables.registry import Registry
from lobby.tables.table import Table
from netcards.game.copies import are_tied, outweighs, shared_length
from netcards.game.game import Game
from netcards.protocol.charter import MOST_SEATS
from netcards.protocol.messages import HeldLog, Refusal, Whereabouts
from netcards.protocol.table_names import as_code


class Copies:
    def __init__(self, tables: Registry) -> None:
        self._tables = tables
        self._with_other_endings: list[Table] = []
        """The tables that hold a copy of their game that was finished elsewhere, oldest first."""

    async def find(self, game: bytes) -> Table | None:
        """This game's table, ready for a request. If its log is damaged, `table.game` is None."""
        while True:
            table = self._tables.table_of_game(game)
            if table is None:
                return None
            await table.wait_until_ready()
            if table in self._tables:
                return table

    async def adopt(self, game: Game, lines: Sequence[str], address: str, code: str | None) -> None:
        """Go on with an uploaded log that has been checked, unless the lobby has a copy of the game
        and `_should_accept` prefers that.

        `code` is the room code by which the uploader knows the game. If the game is private and new
        to this lobby, it keeps that code, provided that no other table has it.
        """
        table = await self.find(game.log.game_id)
        playing = table.playing if table else None
        if table and playing:
            _merge_result_signatures(playing, game, lines)
            table.apply()
            if not _should_accept(game, playing):
                if game.result and (outweighs(game, playing.game) or are_tied(game, playing.game)):
                    self._show_other_ending(table, lines)
                return
            if shared_length(game.log, playing.game.log) == len(playing.game.log):
                self._extend(table, playing, game, lines)
                return
            table.note("another copy of this game has gone further, and replaces it")
        if table:
            code = table.seating.name
            self._tables.delete(table, Refusal.WENT_ON_ELSEWHERE)
        self._delete_its_waiting_room(game)
        seating = self._seating_for(game, code)
        table = self._tables.add(seating, address)
        table.continue_with(seating, game, lines)
        table.note(f"moved here from {address}")

    def _show_other_ending(self, table: Table, lines: Sequence[str]) -> None:
        """The table keeps its own game, but its players must learn that others have finished it."""
        table.note("another copy of this game has been finished elsewhere")
        table.show_other_ending(lines)
        earlier = [other for other in self._with_other_endings if other is not table]
        if len(earlier) >= self._tables.services.limits.other_endings:
            earlier.pop(0).show_other_ending(())
        self._with_other_endings = [*earlier, table]

    def _extend(self, table: Table, playing: Playing, game: Game, lines: Sequence[str]) -> None:
        """Go on at the same table with an upload that only adds lines to its log."""
        seating = replace(table.seating, uploaded=len(lines))
        if _brings_other_bots(playing, game):
            # The upload has bots that this lobby does not run, so the uploader may be running them.
            # Change the secret, so that this lobby stops running its own bots in this game. If they
            # played on beside the uploader's bots, that would help the uploader.
            seating = replace(seating, secret=self._tables.services.entropy(32))
            self._tables.services.store.note_copy_discarded(game.log.game_id)
        if game.result:
            seating = replace(seating, closed=False)
        table.continue_with(seating, game, lines)

    def _delete_its_waiting_room(self, game: Game) -> None:
        """Delete the waiting room in which this game began, if the lobby still has it.

        That happens if the lobby was restored from a backup made before the game began. The room
        would keep the game from having its table name.
        """
        for table in self._tables:
            is_room_from_disk = table.waiting is not None and not table.opened_from
            if is_room_from_disk and table.seating.nonce == game.log.charter.nonce:
                self._tables.delete(table)

    def _seating_for(self, game: Game, code: str | None) -> Seating:
        """The seating of a new table for an uploaded game, made from the game's charter."""
        tables = self._tables
        charter = game.log.charter
        # Version 2 wrote a private room's code in its charter.
        is_private = charter.name in (HIDDEN_CODE, as_code(charter.name))
        if is_private:
            name = as_code(code or "") or as_code(charter.name)
            if name is None or tables.is_name_in_use(name):
                name = tables.free_code()
        else:
            name = tables.free_name(charter.name)
        # If this lobby once had another copy of the game, use new bots. With the same bots, playing
        # one copy would show their cards in the other.
        if tables.services.store.was_copy_discarded(game.log.game_id):
            secret = tables.services.entropy(32)
        else:
            secret = tables.secret_for(charter.nonce)
        people = [player for player in charter.players if not player.hosted]
        return Seating(
            name=name,
            rules=charter.rules,
            private=is_private,
            secret=secret,
            players=charter.players,
            nonce=charter.nonce,
            options=charter.options,
            opened_by=people[0].key if people else None,
            carried=charter.carried,
            game=game.log.game_id,
            uploaded=len(game.log),
        )


def contains(table: Table | None, held: HeldLog, length: int) -> bool:
    """Whether a table's log begins with the one that a client holds."""
    return table is not None and table.game is not None and table.game.log.head(length) == held.head


def whereabouts(table: Table | None) -> Whereabouts:
    """The answer to a client that asks what has become of this table's game."""
    game = table.game if table else None
    if table is None or game is None or not table.log.durable_length:
        return Whereabouts("unknown")
    length = table.log.durable_length
    players_here = sum(member.key in game.roster.everyone for member in table.members.people)
    playing = Whereabouts(
        "playing", length, game.log.head(length), players_here, len(table.other_ending)
    )
    if game.result:
        return replace(playing, state="over")
    return replace(playing, state="closed") if table.seating.closed else playing


def _merge_result_signatures(playing: Playing, upload: Game, lines: Sequence[str]) -> None:
    """Add the upload's signatures on the result to ours, if both copies have ended.

    Players may have signed the same result at different lobbies.
    """
    if playing.game.result and upload.result:
        # The signatures on a result are the last lines of a log, and there is at most one per seat.
        for line in lines[1:][-MOST_SEATS:]:
            playing.add_signature(line, trio.current_time())


def _should_accept(upload: Game, playing: Playing) -> bool:
    """Whether the upload should replace or extend the copy that is being played here.

    If the upload has diverged from our copy, changes who holds the seat of someone who is here, or
    brings bots that we do not run, then the people who are playing here count as supporters of our
    copy. The exception is an upload that only adds lines while our game is still waiting for its
    players to arrive.
    """
    now = trio.current_time()
    ours = playing.game
    only_adds = shared_length(upload.log, ours.log) == len(ours.log)
    if only_adds and playing.is_gathering(now):
        return outweighs(upload, ours)
    present = {
        seat: holder
        for seat, holder in enumerate(ours.roster.holders)
        if not holder.hosted and not playing.members.is_gone(holder.key, now)
    }
    holders = upload.roster.holders
    # The keys to which the upload gives the seats of people who are playing here.
    successors = {holders[seat].key for seat, person in present.items() if holders[seat] != person}
    # If one of those keys is a bot of ours, the vote was held here. This lobby logs such a motion
    # only once the seat is at fault, and uploading the signed motion must not get round that rule.
    if successors & BotKeys(playing.seating.secret, upload).secrets.keys():
        return False
    if only_adds and not successors and not _brings_other_bots(playing, upload):
        return outweighs(upload, ours)
    return outweighs(upload, ours, {person.key for person in present.values()})


def _brings_other_bots(playing: Playing, upload: Game) -> bool:
    """Whether the upload names a bot that is not in our copy, and that this lobby cannot run."""
    ours = BotKeys(playing.seating.secret, upload).secrets
    known = playing.game.roster.everyone
    return any(
        player.hosted and key not in known and key not in ours
        for key, player in upload.roster.everyone.items()
    )
