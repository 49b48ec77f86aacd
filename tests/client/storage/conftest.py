import pytest

from netcards.hearts import Rules
from tests.support.memory_game import MemoryGame


@pytest.fixture(scope="package")
def finished():
    """Two hands between three people, who all sign. It is shared, so it must not be changed."""
    return MemoryGame(rules=Rules(players=3, hands=2)).run()
