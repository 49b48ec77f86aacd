import pytest

from tests.support.simulation.network import fix_chance


@pytest.fixture(autouse=True)
def _the_same_every_time():
    fix_chance(0)
