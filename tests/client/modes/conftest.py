import pytest

from tests.support.plain import Console


@pytest.fixture
def console(monkeypatch):
    return Console(monkeypatch)
