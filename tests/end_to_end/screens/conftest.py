"""The full-screen client in a real terminal, in each language."""

import re
import sys

import pytest
from msgspec.structs import replace

from client.storage import profile
from client.text.language import catalogue
from tests.support.programs import Window


@pytest.fixture(autouse=True, scope="session")
def _only_with_a_terminal():
    if sys.platform == "win32":
        pytest.skip("needs a pseudo-terminal")


@pytest.fixture(params=["en", "fr"])
def language(request):
    return request.param


@pytest.fixture
def t(language):
    """The longest fixed part of a message, as this language shows it."""

    def translate(message):
        parts = re.split(r"\{\w+\}", catalogue(language).gettext(message).replace("\u00a0", " "))
        return max(parts, key=len).strip()

    return translate


@pytest.fixture
def open_window(start, tmp_path, language):
    def open_one(*arguments, name="Ann", lang=language, **options):
        # A card that played itself would race with the test's own keys.
        profile.update(tmp_path / name, lambda saved: replace(saved, finish_quickly=False))
        own = ("--name", name, "--data", tmp_path / name, "--lang", lang, "--pace", "instant")
        return start(Window(*arguments, *own, **options))

    return open_one
