"""The names that earlier releases published. Never edit these to pass."""

import json
import re

import msgspec

import netcards.bots
import netcards.cards
import netcards.hearts
from netcards.protocol import charter, entries, messages
from tests.support.programs import ROOT

V2 = ROOT / "tests/fixtures/v2"


def wire_names():
    """Each field of each message and move, after the tag by which the wire knows it."""
    kinds = [messages.ToLobby, messages.ToClient, messages.Welcome, entries.Body, charter.Charter]
    for schema in msgspec.json.schema_components(kinds)[1].values():
        fields = schema.get("properties", {})
        tags = [fields[name]["enum"][0] for name in ("type", "do") if name in fields]
        yield from (".".join([*tags, name]) for name in (*fields, *schema.get("enum", ())))


def test_version_3_drops_only_the_names_of_version_1_and_of_the_plain_password():
    dropped = set(json.loads((V2 / "wire.json").read_bytes())) - set(wire_names())
    assert dropped == {
        "finished.type",
        "finished.totals",
        "stand_ins",
        "room.version",
        "needs_update",
        "old_client_seated",
        "login.password",
    }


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
