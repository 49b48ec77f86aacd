import socket
from contextlib import ExitStack

import pytest

from tests.support.programs import Lobby


@pytest.fixture
def start():
    """Takes a program, and ends it with the test."""
    with ExitStack() as stack:
        yield stack.enter_context


@pytest.fixture
def lobby(start, tmp_path):
    return start(Lobby(tmp_path / "lobby"))


@pytest.fixture
def unused_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]
