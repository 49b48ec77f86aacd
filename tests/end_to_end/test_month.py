"""A month of one group, with the real programs and one hand to a game."""

import json
import subprocess
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack

import pytest

from tests.support.programs import ROOT, Lobby, Script, command


class Month:
    def __init__(self, folder, stack):
        self.folder = folder
        self.stack = stack

    def come(self, name, *flags, laptop=None):
        data = self.folder / (laptop or name)
        arguments = ("--group", "Friday", "--name", name, "--data", data, *flags)
        return self.stack.enter_context(Script(*arguments))

    def lobby(self, name, port=0):
        return self.stack.enter_context(Lobby(self.folder / name, port=port))

    def standings(self, laptop, *flags):
        line = command("client", "--standings", "--group", "friday", "--data", self.folder / laptop)
        ran = subprocess.run([*line, *flags], cwd=ROOT, capture_output=True, text=True, check=True)
        return ran.stdout


def each(scripts, work):
    with ThreadPoolExecutor(len(scripts)) as pool:
        return list(pool.map(work, scripts))


def until(script, event, condition=lambda event: True):
    while not condition(found := script.play_until(event)):
        pass
    return found


def gather(scripts):
    """Until all of them are there, and ready to be drawn."""

    def is_ready(evening):
        ready = [it for it in evening["present"] if not (it["playing"] or it["sits_out"])]
        return len(ready) == len(scripts)

    until(scripts[0], "evening", is_ready)


def start(scripts):
    scripts[0].send({"do": "start"})
    return [script.play_until("seated") for script in scripts]


def finish(scripts):
    return each(scripts, lambda script: script.play_until("game_over"))


def go_home(scripts, games):
    """Once each has every one of the evening's `games`, counted by seats."""
    for script in scripts:
        until(script, "evening", lambda it: sum(row["games"] for row in it["tally"]) == games)
    for script in scripts:
        script.send({"do": "leave"})
    assert [script.process.wait() for script in scripts] == [0] * len(scripts)


def pairs(seatings):
    return {(a, b) for it in seatings for a in it["players"] for b in it["players"] if a < b}


@pytest.mark.timeout(300)
def test_a_month(tmp_path):
    with ExitStack() as stack:
        month = Month(tmp_path, stack)
        first_week(month)
        second_week(month)
        third_week(month)
        fourth_week(month)


def first_week(month):
    """Four friends make the group, and play again in the same seats."""
    lobby = month.lobby("at-anns")
    names = ("Ann", "Bob", "Chloé", "Dan")
    scripts = [month.come(name, lobby.address, "--hands", 1, "--stay") for name in names]
    gather(scripts)
    first = start(scripts)
    finish(scripts)
    gather(scripts)
    assert start(scripts)[0]["players"] == first[0]["players"]
    finish(scripts)
    go_home(scripts, games=8)
    lobby.kill()


def second_week(month):
    """Ann is away, two are new, and nobody gives the rules. A script exits after its game."""
    lobby = month.lobby("at-bobs")
    eve = month.come("Eve", lobby.address)
    eve.play_until("waiting")
    others = [month.come(name, lobby.address) for name in ("Bob", "Chloé", "Dan", "Farid")]
    scripts = [*others, eve]
    gather(scripts)
    rules = start(scripts)[0]["rules"]
    assert (rules["players"], rules["hands"]) == (5, 1)
    finish(scripts)
    assert [script.process.wait() for script in scripts] == [0] * 5
    lobby.kill()


def third_week(month):
    """Ivo comes late, Dan goes early, and the lobby is killed in the middle of a round."""
    lobby = month.lobby("at-eves")
    scripts = [month.come(name, lobby.address, "--stay") for name in ("Ann", "Bob", "Chloé")]
    gather(scripts)
    scripts += [
        month.come(name, lobby.address, "--stay") for name in ("Eve", "Farid", "Gus", "Hana")
    ]
    scripts += [month.come(name, lobby.address) for name in ("Dan", "Jo")]
    gather(scripts)
    first = start(scripts)
    tables = {seated["table"]: len(seated["players"]) for seated in first}
    assert sorted(tables.values()) == [4, 5]

    questions = [script.play_until("ask_pass") for script in scripts]
    lobby.kill()
    lobby = month.lobby("at-eves", lobby.port)
    ivo = month.come("Ivo", lobby.address, "--stay")
    until(ivo, "evening", lambda it: sum(person["playing"] for person in it["present"]) == 9)
    for script, question in zip(scripts, questions, strict=True):
        script.answer(question)
    finish(scripts)
    assert [script.process.wait() for script in scripts[-2:]] == [0, 0]

    scripts = [*scripts[:-2], ivo, month.come("Jo", lobby.address, "--stay")]
    gather(scripts)
    second = start(scripts)
    assert len(pairs(first) & pairs(second)) <= 6
    scripts[0].send({"do": "say", "text": "Good luck at both tables"})
    finish(scripts)
    assert all(script.all("chat")[0]["text"] == "Good luck at both tables" for script in scripts)
    go_home(scripts, games=18)
    lobby.kill()


def fourth_week(month):
    """Bob has a new laptop, Chloé is now Clo, and Dan has missed a round."""
    lobby = month.lobby("at-dans")
    scripts = [month.come("Ann", lobby.address), month.come("Dan", lobby.address)]
    gather(scripts)
    scripts.append(month.come("Bob", lobby.address, laptop="new"))
    scripts.append(month.come("Clo", lobby.address, laptop="Chloé"))
    gather(scripts)
    start(scripts)
    finish(scripts)
    assert [script.process.wait() for script in scripts] == [0] * 4
    lobby.kill()

    seasons = [json.loads(month.standings(it, "--json")) for it in ("Ann", "Dan", "new", "Chloé")]
    assert all(season == seasons[0] for season in seasons)
    assert seasons[0]["group"] == "Friday"
    games = ", ".join(sorted(f"{row['name']} {row['games']}" for row in seasons[0]["rows"]))
    assert games == "Ann 5, Bob 6, Clo 6, Dan 5, Eve 3, Farid 3, Gus 2, Hana 2, Ivo 1, Jo 2"
    assert month.standings("Ann").startswith("Friday, season 1: 8 games\n1. ")
