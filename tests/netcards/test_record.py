import pytest

from netcards.game import record
from netcards.game.record import BadRecord, RecordFailure
from netcards.player.seat import Seat
from netcards.protocol.charter import UnknownRules
from tests.support.memory_game import MemoryGame


@pytest.fixture(scope="module")
def table():
    table = MemoryGame(1)
    return table.run(until=lambda: table.game.sheets)


@pytest.mark.parametrize(
    "save",
    [
        lambda text: text.replace("\n", "\r\n").encode(),
        lambda text: text.replace("\n", "\r").encode(),
        lambda text: text.encode("utf-8-sig"),
        lambda text: text.encode("utf-16"),
        lambda text: ("\n\n" + text.replace("\n", " \t\n\n  ")).encode(),
        lambda text: text.rstrip().encode("latin-1"),
        lambda text: text.encode() + b"\x1a",
    ],
)
def test_a_record_survives_mail_and_editors(table, save):
    assert record.load(save(record.dump(table.lines).decode())).game.sheets == table.game.sheets


@pytest.mark.parametrize("lost", [5, 200, 3000])
def test_a_cut_off_record_gives_the_game_so_far(table, lost):
    game = record.load(record.dump(table.lines)[:-lost]).game
    assert (game.result, game.sheets, game.verdict) == (None, (), None)


@pytest.mark.parametrize(
    ("edit", "failure", "line"),
    [
        (lambda ls: [*ls[:25], ls[25].replace('"2C"', '"3C"'), *ls[26:]], RecordFailure.FORGED, 27),
        (lambda ls: [ls[0].replace("Ann", "Eve"), *ls[1:]], RecordFailure.FORKED, 3),
        (lambda ls: ls[:30] + ls[31:], RecordFailure.FORKED, 32),
        (lambda ls: [*ls[:30], ls[31], ls[30], *ls[32:]], RecordFailure.FORKED, 32),
        (lambda ls: [*ls[:5], "hello", *ls[5:]], RecordFailure.MALFORMED, 7),
    ],
)
def test_an_altered_record_names_the_line(table, edit, failure, line):
    with pytest.raises(BadRecord) as bad:
        record.load(record.dump(edit(table.lines)))
    assert (bad.value.failure, bad.value.line) == (failure, line)


@pytest.mark.parametrize(
    ("data", "failure"),
    [
        (b"", RecordFailure.NOT_A_RECORD),
        (b"\x89PNG\xff\xfe", RecordFailure.NOT_A_RECORD),
        (b"netcards-record 3\n", RecordFailure.NEWER),
        (b'netcards-record 1\n{"name":"de', RecordFailure.CUT_OFF),
    ],
)
def test_files_that_are_no_game(data, failure):
    with pytest.raises(BadRecord) as bad:
        record.load(data)
    assert bad.value.failure is failure


@pytest.mark.parametrize("version", [1, 2])
@pytest.mark.parametrize("rules", ['"moon":"old","queen":26', '"moon":"blue"'])
def test_a_charter_with_an_unknown_rule_is_no_game(version, rules):
    with pytest.raises(UnknownRules):
        Seat(MemoryGame(version=version).lines[0].replace('"moon":"old"', rules))


def test_a_version_1_charter_cannot_have_a_later_rule():
    with pytest.raises(UnknownRules):
        Seat(MemoryGame(version=1).lines[0].replace('"moon":"old"', '"moon":"old","sun":true'))
