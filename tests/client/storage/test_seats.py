import pytest

from client.storage import seats
from client.storage.seats import Owner, SeatFile
from netcards.io.disk import StorageError, StorageFailure
from netcards.player.journal import Journal, Save
from tests.support.stored import LOBBY, copy_of_release

CHLOE = Owner(LOBBY, "Chloé")


@pytest.fixture
def seat(tmp_path, finished):
    file = SeatFile.create(tmp_path, CHLOE, None, finished.secrets[0])
    file.save([Save(finished.lines[:5], (1, bytes(32)), finished.lines[5])])
    file.close()
    return file


def waiting_seat(folder, owner):
    file = SeatFile.create(folder, owner, None, bytes(32))
    file.save([])
    file.close()
    return file


def test_a_seat_is_found_only_by_its_lobby_name_and_table_and_only_once(tmp_path, seat, finished):
    assert SeatFile.find(tmp_path, Owner(b"another lobby", "Chloé"), None) is None
    assert SeatFile.find(tmp_path, Owner(LOBBY, "Bob", "Bob"), None) is None
    assert SeatFile.find(tmp_path, CHLOE, "attic") is None
    found = SeatFile.find(tmp_path, Owner(LOBBY, " chloe", " chloe"), "DEN")
    lines = finished.lines
    assert found.journal == Journal(finished.secrets[0], lines[:5], {1: bytes(32)}, lines[5])
    assert SeatFile.find(tmp_path, CHLOE, None) is None


def test_the_same_command_finds_its_seat_after_the_remembered_name_changes(tmp_path, seat):
    named = waiting_seat(tmp_path, Owner(LOBBY, "Bob", "Bob"))
    assert SeatFile.find(tmp_path, Owner(LOBBY, "Bob"), None).path == seat.path
    assert SeatFile.find(tmp_path, Owner(LOBBY, "Bob", "Bob"), None).path == named.path


def test_a_game_under_way_comes_before_a_later_seat_in_a_waiting_room(tmp_path, seat):
    waiting_seat(tmp_path, CHLOE)
    assert SeatFile.find(tmp_path, CHLOE, None).path == seat.path


def test_a_write_cut_short_by_a_crash_is_ignored_and_then_mended(tmp_path, seat, finished):
    with seat.path.open("ab") as file:
        file.write(f"log {finished.lines[5]}\nlog ".encode() + b"0" * 9000)
    found = SeatFile.find(tmp_path, CHLOE, None)
    found.save([Save(finished.lines[6:7], unsent=finished.lines[7])])
    found.close()
    assert SeatFile.find(tmp_path, CHLOE, None).journal.lines == finished.lines[:7]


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
        SeatFile.find(tmp_path, CHLOE, None)
    assert (error.value.failure, error.value.path) == (failure, seat.path)
    assert seat.path.read_bytes() == spoilt


def test_a_wrong_secret_in_a_version_2_seat_is_blamed_on_the_file(tmp_path):
    [path] = copy_of_release(2, tmp_path).glob("seats/*.seat")
    path.write_bytes(path.read_bytes().replace(b'"secret":"a', b'"secret":"c'))
    found, [error] = seats.saved_seats(path.parent)
    assert (found, error.path) == ([], path)


def test_a_game_is_found_at_any_lobby_only_when_it_is_moved_and_then_at_both(tmp_path, seat):
    elsewhere = CHLOE._replace(lobby=b"1" * 32)
    assert SeatFile.find(tmp_path, elsewhere, None) is None
    assert SeatFile.find(tmp_path, Owner(b"1" * 32, "Bob", "Bob"), None, anywhere=True) is None
    for owner, anywhere in [(elsewhere, True), (elsewhere, False), (CHLOE, False)]:
        found = SeatFile.find(tmp_path, owner, None, anywhere=anywhere)
        assert (found.path, len(found.journal.lines)) == (seat.path, 5)
        found.close()


def test_a_seat_keeps_the_code_and_the_password_that_its_log_lacks(tmp_path, seat):
    found = SeatFile.find(tmp_path, CHLOE, None)
    found.note_table("123-456-789", "sesame", is_hosting=False)
    found.close()
    assert seats.password_of_game_to_move(tmp_path, "Chloé", None) == "sesame"
    assert len(SeatFile.find(tmp_path, CHLOE, "123-456-789").journal.lines) == 5
