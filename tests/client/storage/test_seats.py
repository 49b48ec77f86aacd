import pytest

from client.storage import seats
from client.storage.seats import SavedSeat, SeatFile, SeatFileOwner
from netcards.io.disk import StorageError, StorageFailure
from netcards.player.journal import Journal, Save
from tests.support.stored import LOBBY, copy_of_release

CHLOE = SeatFileOwner(LOBBY, "Chloé")


@pytest.fixture
def seat(tmp_path, finished):
    file = SeatFile.create(tmp_path, CHLOE, None, finished.secrets[0])
    file.save([Save(finished.lines[:5], (1, bytes(32)), finished.lines[5], length_when_moved=3)])
    file.close()
    return file


def waiting_seat(folder, owner):
    file = SeatFile.create(folder, owner, None, bytes(32))
    file.save([])
    file.close()
    return file


def paths_for(folder, owner):
    found, _errors = seats.saved_seats(folder)
    return [seat.path for seat in seats.owned_by(found, owner)]


def test_a_seat_opens_as_it_was_saved_and_in_one_client_at_a_time(seat, finished):
    lines = finished.lines
    with SeatFile.unless_in_use(seat.path) as file:
        assert file.journal == Journal(finished.secrets[0], lines[:5], {1: bytes(32)}, lines[5], 3)
        assert (SeatFile.open(seat.path), SavedSeat.read(seat.path).is_in_use()) == (None, True)
    assert not SavedSeat.read(seat.path).is_in_use()


def test_a_seat_is_known_by_its_name_lobby_and_table(tmp_path, seat):
    assert paths_for(tmp_path, SeatFileOwner(LOBBY, "Bob", "Bob")) == []
    assert paths_for(tmp_path, SeatFileOwner(LOBBY, " chloe", " chloe")) == [seat.path]
    with SeatFile.unless_in_use(seat.path) as file:
        file.note_lobby(b"1" * 32)
    saved = SavedSeat.read(seat.path)
    assert [saved.is_at_table(table) for table in ("DEN", None, "attic")] == [True, True, False]
    assert [saved.was_at(key) for key in (LOBBY, b"1" * 32, b"2" * 32)] == [True, True, False]


def test_the_same_command_finds_its_seat_after_the_remembered_name_changes(tmp_path, seat):
    named = waiting_seat(tmp_path, SeatFileOwner(LOBBY, "Bob", "Bob"))
    assert paths_for(tmp_path, SeatFileOwner(LOBBY, "Bob")) == [seat.path, named.path]
    assert paths_for(tmp_path, SeatFileOwner(LOBBY, "Bob", "Bob")) == [named.path]


def test_a_game_under_way_comes_before_a_later_seat_in_a_waiting_room(tmp_path, seat):
    later = waiting_seat(tmp_path, CHLOE)
    assert paths_for(tmp_path, CHLOE) == [seat.path, later.path]


def test_a_write_cut_short_by_a_crash_is_ignored_and_then_mended(tmp_path, seat, finished):
    with seat.path.open("ab") as file:
        file.write(f"log {finished.lines[5]}\nlog ".encode() + b"0" * 9000)
    found = SeatFile.open(seat.path)
    found.save([Save(finished.lines[6:7], unsent=finished.lines[7])])
    found.close()
    assert SavedSeat.read(seat.path).lines == finished.lines[:7]


@pytest.mark.parametrize(
    ("edit", "failure"),
    [
        (lambda data: data.replace(b'"version":3', b'"version":4', 1), StorageFailure.NEWER),
        (lambda data: data[:20], StorageFailure.DAMAGED),
        (lambda data: data[: data.rindex(b"send ")], StorageFailure.DAMAGED),
        (lambda data: data + b"\xff\n", StorageFailure.DAMAGED),
    ],
)
def test_a_bad_seat_file_is_named_and_left_alone(tmp_path, seat, edit, failure):
    spoilt = edit(seat.path.read_bytes())
    seat.path.write_bytes(spoilt)
    with pytest.raises(StorageError) as error:
        SeatFile.open(seat.path)
    assert (error.value.failure, error.value.path) == (failure, seat.path)
    assert seat.path.read_bytes() == spoilt


def test_a_wrong_secret_in_a_version_2_seat_is_blamed_on_the_file(tmp_path):
    [path] = copy_of_release(2, tmp_path).glob("seats/*.seat")
    path.write_bytes(path.read_bytes().replace(b'"secret":"a', b'"secret":"c'))
    found, [error] = seats.saved_seats(path.parent)
    assert (found, error.path) == ([], path)


def test_a_seat_keeps_the_code_and_the_password_that_its_log_lacks(tmp_path, seat):
    found = SeatFile.open(seat.path)
    found.note_table("123-456-789", "sesame", is_hosting=False)
    found.close()
    assert seats.password_of_game_to_move(tmp_path, "Chloé", None) == "sesame"
    assert SavedSeat.read(seat.path).is_at_table("123-456-789")
