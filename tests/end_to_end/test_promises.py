"""What earlier releases stored, and the names that they published. Never edit these to pass."""

import json
import re
import shutil

import msgspec

import netcards.bots
import netcards.cards
import netcards.hearts
from client.modes import verify
from netcards.protocol import charter, entries, messages
from tests.support.programs import ROOT, Lobby, Script

V1, V2 = ROOT / "tests/fixtures/v1", ROOT / "tests/fixtures/v2"


def test_a_version_2_lobby_and_seat_resume_their_game_with_its_stand_in(start, tmp_path):
    for folder in ("lobby", "client"):
        shutil.copytree(V2 / folder, tmp_path / folder)
    lobby = start(Lobby(tmp_path / "lobby"))
    client = start(Script(lobby.address, "--name", "Ann", "--data", tmp_path / "client"))
    client.answer(question := client.play_until("ask_play"))
    assert question["cards"] == "7H 8H TH QH 4S 6S JS".split()
    assert len(client.play_until("scored")["points"]) == 5
    assert [it["name"] for it in client.all("seat_changed")] == ["Félix"]


def wire_names():
    """Each field of each message and move, after the tag by which the wire knows it."""
    kinds = [messages.ToLobby, messages.ToClient, messages.Welcome, entries.Body, charter.Charter]
    for schema in msgspec.json.schema_components(kinds)[1].values():
        fields = schema.get("properties", {})
        tags = [fields[name]["enum"][0] for name in ("type", "do") if name in fields]
        yield from (".".join([*tags, name]) for name in (*fields, *schema.get("enum", ())))


def test_version_2_keeps_its_names_on_the_wire():
    assert set(json.loads((V2 / "wire.json").read_bytes())) <= set(wire_names())


def test_the_public_names():
    assert {"DECK", "Card", "Rank", "Suit", "UnreadableCard"} <= set(netcards.cards.__all__)
    assert {"LEVELS", "Bot", "make_bot"} <= set(netcards.bots.__all__)
    assert {"Board", "Direction", "Hand", "IllegalMove", "Reason", "Rules", "Trick", "View"} <= set(
        netcards.hearts.__all__
    )


def test_the_library_example_in_the_docs():
    page = (ROOT / "docs/scripting.md").read_text(encoding="utf-8")
    names = {}
    exec(re.search(r"```python\n(.*?)```", page, re.DOTALL)[1], names)
    assert sum(names["hand"].scores()) in (26, 78)


def test_a_version_1_record_keeps_its_fingerprint(capsys):
    assert verify.run(next(V1.glob("client/games/*.hearts"))) == 3
    assert "bronze nature nectar nectar lotus cinema" in capsys.readouterr().out
