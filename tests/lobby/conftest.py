import pytest

from tests.support.fast_masks import fast_masks
from tests.support.simulation.network import fix_chance


@pytest.fixture(autouse=True)
def _the_same_every_time():
    fix_chance(0)


@pytest.fixture(autouse=True)
def _cheap_masks(request):
    """A test that needs the real ones asks for `real_masks`."""
    if "real_masks" in request.fixturenames:
        yield
    else:
        with fast_masks():
            yield


@pytest.fixture
def real_masks():
    return
