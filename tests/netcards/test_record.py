import pytest

from netcards.codec import Malformed
from netcards.table import record
from netcards.table.record import BadRecord, Damage
from netcards.table.seat import Seat
from scripts.circle import Circle


@pytest.fixture(scope="module")
def circle():
    circle = Circle(1)
    return circle.run(until=lambda: circle.game.sheets)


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
def test_a_record_survives_mail_and_editors(circle, save):
    assert record.load(save(record.dump(circle.lines).decode())).game.sheets == circle.game.sheets


@pytest.mark.parametrize("lost", [5, 200, 3000])
def test_a_cut_off_record_gives_the_game_so_far(circle, lost):
    game = record.load(record.dump(circle.lines)[:-lost]).game
    assert (game.result, game.sheets, game.verdict) == (None, (), None)


@pytest.mark.parametrize(
    ("edit", "damage", "line"),
    [
        (lambda ls: [*ls[:25], ls[25].replace('"2C"', '"3C"'), *ls[26:]], Damage.FORGED, 27),
        (lambda ls: [ls[0].replace("Ann", "Eve"), *ls[1:]], Damage.FORKED, 3),
        (lambda ls: ls[:30] + ls[31:], Damage.FORKED, 32),
        (lambda ls: [*ls[:30], ls[31], ls[30], *ls[32:]], Damage.FORKED, 32),
        (lambda ls: [*ls[:5], "hello", *ls[5:]], Damage.MALFORMED, 7),
    ],
)
def test_an_altered_record_names_the_line(circle, edit, damage, line):
    with pytest.raises(BadRecord) as bad:
        record.load(record.dump(edit(circle.lines)))
    assert (bad.value.damage, bad.value.line) == (damage, line)


@pytest.mark.parametrize(
    ("data", "damage"),
    [
        (b"", Damage.NOT_A_RECORD),
        (b"\x89PNG\xff\xfe", Damage.NOT_A_RECORD),
        (b"netcards-record 2\n", Damage.NEWER),
        (b'netcards-record 1\n{"name":"de', Damage.CUT_OFF),
    ],
)
def test_files_that_are_no_game(data, damage):
    with pytest.raises(BadRecord) as bad:
        record.load(data)
    assert bad.value.damage is damage


@pytest.mark.parametrize("rules", ['"moon":"old","queen":26', '"moon":"old","players":4'])
def test_a_charter_with_an_unknown_rule_is_no_game(circle, rules):
    with pytest.raises(Malformed):
        Seat(circle.lines[0].replace('"moon":"old"', rules))
