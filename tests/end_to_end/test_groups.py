"""Keeping a group after a game, and a private group, with the real programs."""

import json
import subprocess
import sys

import pytest

from tests.support.programs import ROOT, Lobby, Script, Window, command


def standings(folder, group):
    line = command("client", "--standings", "--group", group, "--json", "--data", folder)
    return subprocess.run(line, cwd=ROOT, capture_output=True, text=True, check=False)


@pytest.mark.skipif(sys.platform == "win32", reason="needs a pseudo-terminal")
def test_one_player_keeps_the_group_and_next_week_it_is_one_key_away(tmp_path):
    def person(name, *flags):
        return Window("--name", name, "--data", tmp_path / name, "--pace", "instant", *flags)

    with Lobby(tmp_path / "lobby") as lobby:
        # Eight tricks at a second a turn: the hand plays itself.
        game = (lobby.address, "--hands", 1, "--players", 6, "--bots", 4, "--passing", "none")
        quick = (*game, "--turn-timer", 1, "--level", "easy")
        with person("Ann", *quick) as ann, person("Bob", *quick, "--plain") as bob:
            ann.see("Keep this group?")
            bob.see("Keep this group?")
            bob.press(*"keep Friday", "enter")
            bob.see("You are with the group Friday.")
            ann.see("to the group")
            ann.press("enter")
            ann.see("Next game: 2 people and 4 bots.")
        with person("Ann") as ann:
            ann.see("▶ Friday: join")
            ann.press("enter")
            ann.see("Here: 1")
    seasons = [json.loads(standings(tmp_path / name, "Friday").stdout) for name in ("Ann", "Bob")]
    assert seasons[0] == seasons[1]
    assert [row["games"] for row in seasons[0]["rows"]] == [1, 1]


def test_a_private_group_needs_its_code_once(tmp_path):
    def come(name, lobby, *flags):
        return Script(lobby.address, "--name", name, "--data", tmp_path / name, *flags)

    with Lobby(tmp_path / "lobby") as lobby, Lobby(tmp_path / "strange lobby") as strange:
        with come("Ann", lobby, "--group", "Club", "--private") as ann:
            code = ann.play_until("waiting")["table"]
            with come("Bob", lobby, "--table", code) as bob:
                assert bob.play_until("waiting")["group"] == "Club"
            with come("Zoe", lobby, "--group", "Club") as zoe:
                assert [it["name"] for it in zoe.play_until("evening")["present"]] == ["Zoe"]
        with come("Bob", lobby, "--group", "Club") as bob:
            assert bob.play_until("waiting")["table"] == code
        with come("Bob", strange, "--group", "Club") as bob:
            assert "was told nothing" in bob.play_until("error")["message"]
            assert bob.process.wait() == 1
        assert not (tmp_path / "strange lobby" / "groups").exists()
        assert code not in lobby.output()


def test_the_standings_of_an_unknown_group(tmp_path):
    ran = standings(tmp_path, "Friday")
    assert (ran.returncode, json.loads(ran.stdout)["code"]) == (1, "fatal")
    assert "You have no group called “Friday”" in ran.stderr


def test_a_script_that_hosts_and_stays_looks_after_the_season(tmp_path, unused_port):
    def ask(command, event="notice", **fields):
        script.send({"do": command, **fields})
        return script.play_until(event)

    flags = (
        "--host",
        f"127.0.0.1:{unused_port}",
        "--group",
        "Solo",
        "--stay",
        "--hands",
        1,
        "--level",
        "easy",
    )
    with Script(*flags, "--name", "Ann", "--data", tmp_path) as script:
        script.play_until("waiting")
        assert ask("strike", "error", game=1)["code"] == "unavailable"
        totals = ask("start", "game_over")["totals"]
        script.play_until("waiting")
        script.send({"do": "rename", "name": "Annie"})
        while script.play_until("evening")["name"] != "Annie":
            pass
        ask("strike", game=1)
        [game] = ask("games", "games")["games"]
        assert (game["players"], game["totals"]) == (["Annie", None, None, None], totals)
        assert game["struck_by"] == "Annie"
        ask("strike", game=1)
        ask("new_season")
        assert ask("standings", "standings")["rows"][0]["games"] == 0
        assert ask("standings", "standings", number=1)["rows"][0]["games"] == 1
        ask("start", "ask_pass")
        script.send({"do": "leave"})
        assert script.process.wait() == 0
