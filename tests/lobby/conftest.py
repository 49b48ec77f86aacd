import pytest

from lobby.storage import database
from lobby.tables import hosted_bots
from tests.support import memory
from tests.support.fast_masks import fast_masks
from tests.support.simulation.network import fix_chance
from tests.support.simulation.person import AnyLegalCard


@pytest.fixture(autouse=True)
def _the_same_every_time():
    fix_chance(0)


@pytest.fixture(autouse=True)
def _cheap_bots_and_commits(monkeypatch):
    """These tests care neither how well a card is chosen, nor about a power cut."""
    for module in (hosted_bots, memory):
        monkeypatch.setattr(module, "make_bot", lambda _level, seed: AnyLegalCard(seed))
    monkeypatch.setattr(database, "_SETTINGS", (*database._SETTINGS, "synchronous=OFF"))


@pytest.fixture(autouse=True)
def _cheap_masks(request):
    """Use fast, insecure card masks. A test that needs the real ones asks for `real_masks`."""
    if "real_masks" in request.fixturenames:
        yield
    else:
        with fast_masks():
            yield


@pytest.fixture
def real_masks():
    return
