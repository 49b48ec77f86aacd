import json
from pathlib import Path

import pytest

from netcards import text
from netcards.codec import Malformed
from netcards.game import record
from netcards.game.record import BadRecord, RecordFailure
from netcards.hearts import Rules
from netcards.protocol.charter import UnknownRules
from netcards.protocol.charter_line import read_charter
from netcards.protocol.fingerprint import game_words
from tests.support.memory_game import MemoryGame


@pytest.fixture(scope="module")
def table():
    table = MemoryGame(1)
    return table.run(until=lambda: table.game.sheets)


@pytest.mark.parametrize(
    "save",
    [
        lambda it: it.replace("\n", "\r\n").encode(),
        lambda it: it.replace("\n", "\r").encode(),
        lambda it: it.encode("utf-8-sig"),
        lambda it: it.encode("utf-16"),
        lambda it: ("\n\n" + it.replace("\n", " \t\n\n  ")).encode(),
        lambda it: it.rstrip().encode("latin-1"),
        lambda it: it.encode() + b"\x1a",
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
        (b"netcards-record 4\n", RecordFailure.NEWER),
        (b'netcards-record 1\n{"name":"de', RecordFailure.CUT_OFF),
    ],
)
def test_files_that_are_no_game(data, failure):
    with pytest.raises(BadRecord) as bad:
        record.load(data)
    assert bad.value.failure is failure


@pytest.mark.parametrize("rules", ['"moon":"old","queen":26', '"moon":"blue"'])
def test_a_charter_with_an_unknown_rule_is_no_game(table, rules):
    for line in (table.lines[0], stored_lines("v1/records/vote")[0]):
        with pytest.raises(UnknownRules):
            read_charter(line.replace('"moon":"old"', rules))


def test_a_version_1_charter_cannot_have_a_later_rule():
    line = stored_lines("v1/records/vote")[0]
    with pytest.raises(Malformed):
        read_charter(line.replace('"moon":"old"', '"moon":"old","sun":true'))


def test_a_rule_at_its_default_adds_nothing_to_the_charter(table):
    assert not {"hands", "scoring", "partners"} & json.loads(table.lines[0])["rules"].keys()
    spot = Rules(hands=3, scoring="spot", partners=True)
    assert read_charter(MemoryGame(rules=spot).lines[0]).rules == spot


@pytest.mark.parametrize("name", ["\\u3164", "\\ud83f\\udffe", "ANN", " ", "\\u001b[2J"])
def test_no_name_makes_a_log_invalid_or_reaches_the_screen_raw(table, name):
    charter = read_charter(table.lines[0].replace('"Bob"', f'"{name}"'))
    shown = charter.players[1].name
    assert shown and text.clean(shown) == shown


@pytest.mark.parametrize(
    ("name", "totals", "fingerprint"),
    [
        ("v1/records/hand-over", (25, 7, 46, 52), "code motel satellite pizza wagon omelette"),
        ("v1/records/vote", (4, 1, 8, 13), "jazz veranda parking article bison camping"),
        ("v1/records/cheat", (23, 3, 0, 0), "bus dingo salon bravo totem cable"),
        ("v2/records/minority-vote", (0, 5, 39, 8), "radar pizza trampoline tango marathon atlas"),
        ("v2/records/lost-seeds", (14, 6, 6, 26), "sofa origami dessert canoe cactus match"),
    ],
)
def test_an_earlier_record_keeps_its_meaning_and_is_not_confirmed(name, totals, fingerprint):
    game = record.load(record.dump(stored_lines(name))).game
    assert (game.totals, game_words(game.log.charter)) == (totals, fingerprint)
    assert not game.is_confirmed


def test_a_version_1_record_shows_its_bots_its_votes_and_its_cheats():
    handed, voted, cheated = (
        record.load(record.dump(stored_lines(f"v1/records/{name}"))).game
        for name in ("hand-over", "vote", "cheat")
    )
    assert [sheet.players[1].name for sheet in handed.sheets[:2]] == ["Elsa", "Bob"]
    assert (len(voted.voided), voted.result.winners) == (2, ())
    proof = cheated.voided[0].proof
    assert (proof.signer.name, proof.offence) == ("Chloé", "false_shuffle")


def test_a_version_2_game_that_everyone_signed_is_confirmed():
    game = record.load(record.dump(stored_lines("v2/client/games/164f5d6b27e31e58-seat0"))).game
    assert game.is_confirmed
    assert game_words(game.log.charter) == "zinc flamenco module micro pelican octave"


def stored_lines(name):
    return (Path(__file__).parents[1] / f"fixtures/{name}.hearts").read_text().splitlines()[1:]
