"""The coach in `--plain`: the review, and "why?" in a replay."""

import re

import pytest

from client.modes.plain.looking_back import LookingBack
from client.options import Options
from client.text import language
from client.user import User
from tests.support.stored import copy_of_release


@pytest.fixture
def looking_back(tmp_path):
    """At a data folder whose one game the coach has already gone over."""
    return LookingBack(User(Options(copy_of_release(2, tmp_path))))


@pytest.mark.parametrize(
    ("tongue", "habit"),
    [
        ("en", "three times you let a chance of the moon slip."),
        ("fr", "trois fois, vous avez laissé filer une chance de Grand Chelem."),
    ],
)
async def test_the_review_is_in_whole_words(looking_back, capsys, tongue, habit):
    language.speak(tongue)
    await looking_back.coach()
    said = capsys.readouterr().out
    assert habit in said
    assert not re.search(r"[^\w\s.,:;%'’-]", said)


async def test_why_is_about_my_card_unless_another_is_named(looking_back, capsys):
    await looking_back.replay("2 9")
    bobs_card = re.search(r"Bob, (\w+ of \w+)", capsys.readouterr().out)[1]
    await looking_back.why("")
    assert capsys.readouterr().out.startswith("3 of hearts: blunder.")
    await looking_back.why("kh")
    assert capsys.readouterr().out.startswith("King of hearts: a good choice. Go for the moon")
    await looking_back.why(bobs_card)
    assert capsys.readouterr().out.startswith(f"If you were Bob:\n{bobs_card.capitalize()}: ")
