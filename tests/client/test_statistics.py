import datetime
import json
import shutil
from pathlib import Path

import pytest
from msgspec.structs import replace

from client import standings
from client.screens.looking_back.history import statistics
from client.standings import Company
from client.storage import archive
from client.storage.archive import VERSION, HandSummary, PlayedGame, Summary
from netcards.game.record import BadRecord
from netcards.hearts import Rules
from netcards.io.disk import StorageError
from tests.support.memory_game import MemoryGame

V1_GAMES = Path(__file__).parents[1] / "fixtures/v1/client/games"
SAVED = datetime.datetime(2026, 1, 1, tzinfo=datetime.UTC)


def game(names, *hands, seat=0, bots=(), finished=True):
    """Each hand is its points, or a pair of its points and its stand-ins."""
    pairs = [hand if isinstance(hand[0], tuple) else (hand, ()) for hand in hands]
    hands = tuple(HandSummary(points, 1, None, stand_ins) for points, stand_ins in pairs)
    summary = Summary(VERSION, SAVED, tuple(names.split()), seat, hands, (), bots)
    lowest = tuple(s for s, total in enumerate(summary.totals) if total == min(summary.totals))
    return replace(summary, winners=lowest * finished)


MINE, A_BOTS = (2, 24, 0), ((0, 13, 13), (0,))


def test_only_the_hands_that_the_player_played_count():
    nothing = ["You have not played a game yet."]
    assert statistics([game("A B C", A_BOTS, A_BOTS)]) == nothing
    assert statistics([game("A B C", (0, 13, 13), bots=(0,))]) == nothing
    lines = statistics([game("A B C", MINE, A_BOTS, A_BOTS), game("A B C", MINE, A_BOTS)])
    assert lines[:4] == ["Games finished: 1", "Wins: 1", "Hands: 2", "Points a hand: 2.0"]


def test_neither_sizes_nor_company_are_mixed():
    lines = statistics(
        [
            game("A B C D E F", (26, 0, 0, 0, 0, 0)),
            game("A B C", MINE, MINE),
            game("A B C", MINE),
            game("A B C", MINE, bots=(1, 2)),
            game("A B C", (MINE, (1,)), bots=(2,)),
        ]
    )
    assert [line for line in lines if line.endswith("players") or line.startswith("Hands")] == [
        "# With friends · 3 players",
        "Hands: 3",
        "# With friends · 6 players",
        "Hands: 1",
        "# Against bots · 3 players",
        "Hands: 2",
    ]


def test_the_table_of_friends():
    table = standings.table(
        [
            game("Zoé Ann Elsa", (0, 6, 20), seat=1, bots=(2,)),
            game("Ann ZOE Bob", (3, 3, 20), (0, 0, 26)),
            game("Ann Bob zoe", (20, 6, 0), finished=False),
            game("Ann Bob Zoé", ((1, 0, 25), (1,))),
        ]
    )
    assert [
        (it.name, it.is_me, it.places, it.wins, it.points, it.behind_me, it.ahead_of_me)
        for it in table
    ] == [
        ("Zoé", False, [1, 1, 3], 2, [0, 3, 0, 0, 25], 1, 1),
        ("Ann", True, [2, 1, 2], 1, [6, 3, 0, 20, 1], 0, 0),
        ("Bob", False, [3], 0, [20, 26, 6], 1, 0),
    ]


def test_a_shared_folder_and_a_change_of_name():
    saved = {
        "aa-seat1": game("Ann Bob C", MINE, seat=1),
        "aa-seat0-2": game("Ann Bob C", MINE, MINE),
        "aa-seat0": game("Ann Bob C", MINE),
        "bb-seat0": game("Bob X Y", MINE),
        "cc-seat0": game("Annie X Y", MINE),
        "dd-watched": game("Ann X Y", MINE, seat=None),
    }
    mine = standings.my_games([(Path(stem), it) for stem, it in saved.items()], "ann")
    assert [path.stem for path, _game in mine] == ["aa-seat0-2", "cc-seat0"]


def test_a_summary_knows_which_hands_a_bot_finished(tmp_path):
    table = MemoryGame(0, Rules(players=3))
    table.run(until=lambda: table.game.sheets)
    mine = table.seats[0]
    table.leave(0)
    table.seats.append(mine)
    table.run(until=lambda: len(table.game.sheets) == 2)
    path = archive.save(tmp_path, mine.table_view(), mine.lines)
    [(_, summary)], _ = archive.past_games(tmp_path)
    assert [list(summary.played_at(seat)) for seat in range(3)] == [[1], [1, 2], [1, 2]]
    assert PlayedGame.of_record(path, summary).summary == summary
    assert PlayedGame.of_table(tmp_path, mine.table_view()).path == path


@pytest.fixture
def old(tmp_path):
    shutil.copytree(V1_GAMES, tmp_path, dirs_exist_ok=True)
    [saved], _ = archive.past_games(tmp_path)
    return saved


def test_a_version_1_summary_is_completed_from_its_record_and_kept(old, tmp_path):
    path, before = old
    after = archive.migrate(*old)
    assert (standings.company(before), standings.company(after)) == (Company.UNKNOWN, Company.BOTS)
    assert after == replace(before, version=VERSION, bots=(1, 2, 3))
    assert archive.past_games(tmp_path) == ([(path, after)], [])


@pytest.mark.parametrize("kept_lines", [0, 200])
def test_a_spoilt_record_costs_its_summary_nothing(old, kept_lines):
    path, _summary = old
    path.write_bytes(b"".join(path.read_bytes().splitlines(keepends=True)[:kept_lines]))
    with pytest.raises((StorageError, BadRecord)):
        archive.migrate(*old)
    assert json.loads(path.with_suffix(".json").read_bytes())["version"] == 1
