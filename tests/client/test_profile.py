import json
import shutil
from pathlib import Path

from msgspec.structs import replace

from client.storage import profile
from netcards.hearts import Rules

FIXTURES = Path(__file__).parent.parent / "fixtures"


def test_version_1_becomes_version_3_at_its_next_change_and_keeps_everything(tmp_path):
    path = Path(shutil.copy(FIXTURES / "v1/client/profile.json", tmp_path))
    before = json.loads(path.read_bytes())
    assert profile.load(tmp_path).rules == Rules()
    profile.update(tmp_path, lambda saved: replace(saved, high_to_low=True))
    after = json.loads(path.read_bytes())
    assert (
        after.items()
        >= (before | {"version": 3, "lobbies": after["lobbies"], "high_to_low": True}).items()
    )


def test_version_2_loads():
    loaded = profile.load(FIXTURES / "v2/client")
    assert loaded.rules == Rules(players=5, sun=True, target=75)
    assert (loaded.name, loaded.high_to_low, loaded.hints, loaded.clock) == (
        "Chloé",
        True,
        False,
        30,
    )
