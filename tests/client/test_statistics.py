import datetime

from client.screens.history import statistics
from client.storage.archive import VERSION, HandSummary, Summary


def won(players, *is_mine):
    points = (2, 24, *[0] * (players - 2))
    hands = tuple(HandSummary(points, 1, None, mine) for mine in is_mine)
    saved = datetime.datetime(2026, 1, 1, tzinfo=datetime.UTC)
    return Summary(VERSION, saved, tuple("ABCDEF"[:players]), 0, hands, (0,))


def test_only_the_hands_that_the_player_played_count():
    assert statistics([won(4, False, False)]) == ["You have not played a game yet."]
    lines = statistics([won(4, True, False, False), won(4, True, False)])
    assert lines[:3] == ["Games finished: 1", "Wins: 1", "Hands: 2"]


def test_sizes_are_not_mixed():
    lines = statistics([won(6, True), won(3, True, True), won(3, True)])
    assert [line for line in lines if line.endswith("players") or line.startswith("Hands")] == [
        "# 3 players", "Hands: 3", "# 6 players", "Hands: 1",
    ]  # fmt: skip
