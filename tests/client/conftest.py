import pytest

from client.text import language


@pytest.fixture(autouse=True)
def _english_afterwards():
    yield
    language.speak("en")
