"""The lobby's files: damage, a full disk, and that they hold no player's secret."""

import base64
import logging
import sqlite3
from contextlib import closing

import pytest
import trio

from lobby.net import certificate
from lobby.storage import database
from netcards.bots import make_bot
from netcards.crypto import masks
from netcards.game.seat_secrets import SeatSecrets
from netcards.io import turns
from netcards.io.disk import StorageError, StorageFailure
from netcards.player.commands import Choose
from netcards.protocol import entries
from netcards.protocol.messages import Refusal, SeatRequest
from tests.support.memory import game, run_sql, until, with_bots, world


def cut_in_half(path):
    path.write_bytes(path.read_bytes()[: path.stat().st_size // 2])


@pytest.mark.parametrize(
    ("spoil", "failure"),
    [
        (lambda path: path.write_bytes(b"my shopping list" * 100), StorageFailure.DAMAGED),
        (cut_in_half, StorageFailure.DAMAGED),
        (lambda path: run_sql(path, "PRAGMA application_id = 7"), StorageFailure.DAMAGED),
        (lambda path: run_sql(path, "PRAGMA user_version = 4"), StorageFailure.NEWER),
    ],
)
def test_a_bad_database_is_named_and_left_alone(tmp_path, spoil, failure):
    path = tmp_path / "lobby.db"
    database.connect(path).close()
    spoil(path)
    before = path.read_bytes()
    with pytest.raises(StorageError) as error:
        database.connect(path)
    assert (error.value.failure, path.read_bytes()) == (failure, before)


def test_the_certificate_is_kept_and_a_damaged_one_is_not_replaced(tmp_path):
    path = tmp_path / "lobby.pem"
    assert certificate.load(path)[1] == certificate.load(path)[1]
    cut_in_half(path)
    with pytest.raises(StorageError):
        certificate.load(path)
    assert "END CERTIFICATE" not in path.read_text()


async def test_a_full_disk_stops_the_lobby_with_nothing_relayed(tmp_path, autojump_clock):
    with pytest.raises(StorageError) as error:
        async with world(tmp_path) as w:
            ann = await w.seated("Ann", with_bots(3), plays=True)
            w.lobby.tables.services.store._writer.execute("PRAGMA max_page_count = 20")
            await trio.sleep(600)
    assert error.value.failure is StorageFailure.FULL
    with closing(sqlite3.connect(tmp_path / "lobby.db")) as connection:
        stored = [text for (text,) in connection.execute("SELECT text FROM lines ORDER BY place")]
    assert ann.seat.lines == stored[: len(ann.seat.lines)]


async def test_a_damaged_log_stops_only_its_own_table(tmp_path, autojump_clock):
    async with world(tmp_path) as w:
        ann = await w.seated("Ann", with_bots(3))
        await until(ann.question)
    run_sql(tmp_path / "lobby.db", "DELETE FROM lines WHERE place = 3")
    async with world(tmp_path) as w:
        assert (await w.seated("Ann", secret=ann.secret)).error is Refusal.GAME_GONE
        assert (await w.seated("Bob", SeatRequest("attic"))).error is None


async def test_no_secret_or_unplayed_card_reaches_the_lobby_or_a_peer(
    tmp_path, autojump_clock, caplog, real_masks
):
    """Everything on every wire, in the database and in the lobby's log, half-way through a hand."""
    caplog.set_level(logging.DEBUG)
    wire = []
    async with world(tmp_path) as w:
        w.network.carried = wire.append
        ann = await w.seated("Ann")
        bot = make_bot("easy")
        players = [ann] + [await w.seated(name, plays=True) for name in ("Bob", "Cy", "Dev")]
        # It stops on Ann's turn, so that no card is on its way.
        while len((view := await until(ann.question)).cards) > 7:
            ann.send(Choose(turns.choose(bot, view)))
        stored = b"".join(path.read_bytes() for path in tmp_path.glob("lobby.db*"))
    seen = b"".join(wire) + stored + caplog.text.encode()
    deal = game(ann).deal
    made = [entries.parse(line, entries.BODY).body for line in ann.seat.lines[1:]]
    fields = [getattr(body.move, name) for body in made for name in body.move.__struct_fields__]
    binary = b"".join(field for field in fields if isinstance(field, bytes))

    def is_exposed(secret):
        forms = (secret, secret.hex().encode(), base64.b64encode(secret))
        return secret in binary or any(form in seen for form in forms)

    assert is_exposed(deal.commits[1].commitment)
    assert b'"2C\\"' in seen
    assert not any(map(is_exposed, masks.unmasked_deck()))
    for player in players:
        own = SeatSecrets(deal, player.seat.number, player.journal.seeds[1])
        pair_keys = [own._pair_key(seat) for seat in range(4) if seat != own.seat]
        private = [own.keys._private_key.private_bytes_raw(), own.keys._scalar.to_bytes(32)]
        for secret in [player.secret, own.keys.seed, own.keys.pass_key, *pair_keys, *private]:
            assert not is_exposed(secret)
        assert bytes(card.number for card in own.passed) != deal.passes[own.seat].box[:3]
        for card in own.cards & deal.board.unplayed:
            assert not is_exposed(own.pads.open([card]))
            assert f'"{card}'.encode() + b'\\"' not in seen
