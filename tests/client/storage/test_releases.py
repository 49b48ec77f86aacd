"""Whatever a release stored in a client's folder opens whole."""

import json

import pytest
from msgspec.structs import replace

from client import standings
from client.storage import analyses, archive, endings, groups, profile
from client.storage.endings import State
from netcards.hearts import Rules
from tests.support.stored import copy_of_release


@pytest.mark.parametrize("version", [1, 2])
def test_a_profile_is_upgraded_at_its_next_change_and_keeps_everything(tmp_path, version):
    folder = copy_of_release(version, tmp_path)
    before = profile.load(folder)
    assert not profile.was_changed_outside(folder)
    assert (before.name, before.language, before.four_colours) == ("Chloé", "fr", True)
    assert before.rules == {1: Rules(), 2: Rules(players=5, sun=True, target=75)}[version]
    assert len(before.key_of("127.0.0.1:5213")) == 32
    profile.update(folder, lambda saved: replace(saved, bell=False))
    assert json.loads((folder / "profile.json").read_bytes())["version"] == 3
    assert profile.load(folder) == replace(before, bell=False)


@pytest.mark.parametrize("has_record", [True, False])
@pytest.mark.parametrize(
    ("version", "date", "totals", "people"),
    [
        (1, "2026-12-25T02:25:51+00:00", (20, 48, 8, 54), ["Chloé"]),
        (2, "2026-12-25T19:43:39+00:00", (42, 3, 7), ["Bob", "Chloé", "Ann"]),
    ],
)
def test_a_finished_game_still_counts(tmp_path, has_record, version, date, totals, people):
    games = copy_of_release(version, tmp_path) / "games"
    if not has_record:
        next(games.glob("*.hearts")).unlink()
    [(_path, summary)], errors = archive.past_games(games)
    assert (errors, summary.last_advanced_at.isoformat(), summary.totals) == ([], date, totals)
    assert standings.outcome(summary) is standings.Outcome.LOST
    assert [person.name for person in standings.table([summary])] == people
    assert archive.past_games(games)[0][0].summary == summary


def test_a_wrong_figure_in_an_old_summary_gives_way_to_the_record(tmp_path):
    [path] = copy_of_release(2, tmp_path).glob("games/*.json")
    path.write_bytes(path.read_bytes().replace(b"[19,3,4]", b"[11,3,4]"))
    [(_path, summary)], _errors = archive.past_games(path.parent)
    assert summary.totals == (42, 3, 7)


def test_a_version_1_seat_becomes_a_past_game_that_can_be_carried_on(tmp_path):
    folder = copy_of_release(1, tmp_path)
    [seat] = folder.glob("seats/*.seat")
    stored = seat.read_bytes()
    survey = endings.survey(folder)
    [game] = [game for game in survey.games if game.can_carry_on]
    assert (game.state, game.summary.seat, survey.errors) == (State.DROPPED, 0, [])
    assert (folder / "seats/retired" / seat.name).read_bytes() == stored
    assert (seat.exists(), len(endings.survey(folder).games)) == (False, 2)


def test_a_version_2_seat_can_be_gone_back_to(tmp_path):
    [game] = endings.survey(copy_of_release(2, tmp_path)).unfinished
    assert (game.state, game.summary.rules.players) == (State.LIVE, 5)


def test_a_version_3_folder(tmp_path):
    folder = copy_of_release(3, tmp_path)
    assert not profile.was_changed_outside(folder)
    assert profile.load(folder).rules == Rules(hands=5, scoring="spot", partners=True)
    survey = endings.survey(folder)
    assert survey.errors == []
    assert [(game.state, game.summary.totals) for game in survey.games] == [
        (State.LIVE, (0, 0, 0)),
        (State.OVER, (38, 48, 38, 48)),
        (State.CARRIED_ON, (38, 5, 38, 5)),
        (State.OVER, (0, 5, 21)),
    ]
    me = standings.mine(game.summary for game in survey.games)
    assert (me.games, me.wins, me.points) == (2, 2, [38, 0, 0])
    assert len(analyses.load(survey.games[1].record)) == 1
    [entry], errors = groups.entries(folder)
    [game] = groups.read_season(folder, entry.key).own
    assert (entry.key.name, errors, [seat.total for seat in game.seats]) == (
        "Friday",
        [],
        [0, 5, 21],
    )
