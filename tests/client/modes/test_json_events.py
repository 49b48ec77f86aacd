"""The events that `--json` writes about the state of a table."""

import json
from dataclasses import replace

from client.modes.json_events import StateReporter
from netcards.game.events import Proposal
from netcards.player.snapshot import Ballot, Shortfall
from tests.support.staged import StagedSession


def written(capsys):
    return [json.loads(line) for line in capsys.readouterr().out.splitlines()]


async def test_a_script_left_alone_is_told_why_once_for_each_time(capsys):
    playing = StagedSession().snapshot
    stuck = replace(playing, shortfall=Shortfall(1, 2, playing.table.holders[1:]))
    reporter = StateReporter()
    for now in (stuck, stuck, replace(stuck, online=False), stuck, playing, stuck):
        reporter.report(now, warning="")
    first, second = written(capsys)
    assert (first, first["event"], first["missing"]) == (second, "stuck", ["Bob", "Chloé", "Dev"])
    assert "carry on from these scores" in first["message"]


async def test_a_vote_names_the_missing_seeds(capsys):
    playing = StagedSession().snapshot
    ann, bob, chloe, dev = playing.table.holders
    ballot = Ballot(Proposal((1, 2)), (), (ann, dev), voids_hand=True, missing_seeds=(bob, chloe))
    StateReporter().report(replace(playing, vote=ballot), warning="")
    [vote] = written(capsys)
    assert (vote["event"], vote["seats"]) == ("vote", [1, 2])
    assert vote["missing_seeds"] == ["Bob", "Chloé"] and "Bob and Chloé" in vote["message"]
