import pytest

from client.words import language


@pytest.fixture(autouse=True)
def _english_afterwards():
    yield
    language.speak("en")
