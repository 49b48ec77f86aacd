"""Whole games between real `--json` programs, and the ways in which a script can end one."""

from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.support.commands import finish, run
from tests.support.programs import Script

NAMES = ("Ann", "Bob", "Chloé", "Dev", "Elsa", "Farid")


@pytest.fixture
def script(start, lobby, tmp_path):
    def open_one(name, *flags):
        return start(Script(lobby.address, "--name", name, "--data", tmp_path / name, *flags))

    return open_one


def play_and_agree(client, *, proposes):
    """Answers at once, and agrees to a last hand only when it hears of one."""
    while True:
        event = client.next()
        if event["event"] == "game_over":
            return event
        is_time = proposes and event["event"] == "ask_play" and len(client.all("ask_play")) == 3
        if is_time or event["event"] == "last_hand":
            client.send({"do": "last_hand"})
        client.answer(event)


@pytest.mark.parametrize(
    ("size", "rules", "points"),
    [
        (3, ("--preset", "black-maria"), (43, 2 * 43)),
        (5, ("--scoring", "spot"), (129, 4 * 129)),
        (6, ("--partners",), (2 * 26, 4 * 26)),
    ],
)
def test_a_whole_game_at_each_size(script, tmp_path, size, rules, points):
    clients = [script(name, "--players", size, "--hands", 1, *rules) for name in NAMES[:size]]
    ending = finish(*clients)
    assert sum(ending["totals"]) in points
    seatings = [client.all("seated")[0] for client in clients]
    assert sorted(seated["seat"] for seated in seatings) == list(range(size))
    assert len({(seated["fingerprint"], seated["table"]) for seated in seatings}) == 1
    assert seatings[0]["options"].items() >= {"hints": True, "clock": 0}.items()
    [record] = (tmp_path / "Ann").rglob("*.hearts")
    assert run("client", "--verify", record, "--strict")[0] == 0


def test_three_start_with_no_bot_and_agree_on_a_last_hand_while_playing_quickly(script, tmp_path):
    ann = script("Ann")
    ann.play_until("waiting")
    others = [script(name) for name in NAMES[1:3]]
    for other in others:
        other.play_until("waiting")
    others[0].send({"do": "start"})
    assert others[0].play_until("error")["code"] == "not_opener"
    others[0].send('{"do": "say", "text": "prêt ♥"}'.encode())
    assert ann.play_until("chat")["text"] == "prêt ♥"
    ann.send({"do": "start"})
    # Not a `with`: after a time-out that would wait for ever on the readers of a stalled game.
    pool = ThreadPoolExecutor()
    endings = list(pool.map(lambda it: play_and_agree(it, proposes=it is ann), [ann, *others]))
    pool.shutdown()
    assert endings[0]["winners"] and endings == [endings[0]] * 3
    assert sorted(ann.all("seated")[0]["players"]) == list(NAMES[:3])
    for other in others:
        assert [event["name"] for event in other.all("last_hand")] == ["Ann"]
        assert (len(other.all("last_hand_agreed")), len(other.all("scored"))) == (1, 1)
    assert (ann.all("last_hand"), ann.all("error"), ann.process.wait(30)) == ([], [], 0)
    [record] = (tmp_path / "Ann").rglob("*.hearts")
    assert run("client", "--verify", record)[0] == 0


def test_against_bots_the_game_ends_now_with_no_vote(start):
    client = start(Script("--level", "easy"))
    question = client.play_until("ask_pass")
    client.send({"do": "last_hand", "now": True})
    assert client.next()["code"] == "cannot_vote"
    client.answer(question)
    assert client.play_until("ask_pass")["hand"] == 2
    client.send({"do": "last_hand", "now": True})
    ending = client.play_until("game_over")
    assert ending["winners"] and ending["totals"] == client.all("scored")[0]["totals"]


def test_a_script_can_drop_its_game(script, tmp_path):
    ann = script("Ann", "--bots", 3, "--level", "easy")
    assert "could work out your cards" in ann.play_until("seated")["warning"]
    ann.send({"do": "carry_on"})
    assert ann.play_until("error")["code"] == "unavailable"
    ann.send({"do": "drop"})
    assert ann.process.wait(30) == 0
    kept = {path.suffix for path in (tmp_path / "Ann").rglob("*")}
    assert ".hearts" in kept and ".seat" not in kept
