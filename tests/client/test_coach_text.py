import subprocess
import sys
from dataclasses import replace

import pytest

from client.text import coaching
from client.text.cards import spoken_list
from netcards.bots.coach import Explanation, Grade, Hint, Topic, Verdict
from tests.support.positions import cards

NAMES = ("Ann", "{Bob}", "Chloé", "Dev")


def hint(topic, better, worse, move="7S", instead_of="KS"):
    advice = Hint(cards(move), cards(instead_of), Explanation(topic, better, worse, rival=1))
    return coaching.hint(advice, NAMES)


@pytest.mark.parametrize(
    ("topic", "better", "worse", "reason"),
    [
        (
            Topic.QUEEN,
            0.02,
            0.4,
            "With K♠, you take the queen about 4 times in 10; with 7♠, almost never.",
        ),
        (
            Topic.SHOOT_MOON,
            0.97,
            0.12,
            "With 7♠, you shoot the moon nearly every time; with K♠, about 1 time in 10.",
        ),
        (
            Topic.QUEEN,
            0.14,
            0.17,
            "With K♠, you take the queen 17% of the time; with 7♠, 14% of the time.",
        ),
        (Topic.HEARTS, 1.24, 3.0, "With K♠, you take 3.0 hearts on average; with 7♠, 1.2."),
        (
            Topic.QUEEN_TO_RIVAL,
            0.5,
            0.2,
            "With 7♠, {Bob}, your main rival, takes the queen about 5 times in 10;"
            " with K♠, about 2 times in 10.",
        ),
    ],
)
def test_a_hint_gives_its_reason(topic, better, worse, reason):
    assert hint(topic, better, worse) == f"Hint: 7♠. {reason}"


def test_a_pass_and_a_hint_with_no_reason():
    assert hint(Topic.QUEEN, 0.1, 0.3, "QS KS AS", "2C KS AS") == (
        "Hint: Q♠ K♠ A♠. Passing 2♣ K♠ A♠, you take the queen about 3 times in 10;"
        " passing Q♠ K♠ A♠, about 1 time in 10."
    )
    assert coaching.hint(Hint(cards("QS")), NAMES, spoken_list) == "Hint: queen of spades."


def test_every_topic_and_grade_has_words_of_its_own():
    assert len({hint(topic, 0.1, 0.9) for topic in Topic}) == len(Topic)
    assert len(set(map(coaching.grade, Grade))) == len(Grade)


def test_a_judgement_keeps_the_better_card_to_itself():
    verdict = Verdict(2, 5, cards("KS"), cards("7S"), Grade.BLUNDER, 99, 0.4, 0.041, None, 6.14)
    assert coaching.judgement(verdict) == "K♠: blunder. Cost in points: 6.1; in chance to win: 4%."
    saves_points = replace(verdict, points_lost=-2)
    assert coaching.judgement(saves_points) == "K♠: blunder. Cost in chance to win: 4%."
    assert coaching.answer(verdict, NAMES).startswith("The coach plays 7♠.")
    good = replace(verdict, grade=Grade.GOOD)
    assert coaching.tally([good, verdict, good]) == "3 real choices: 2 good, 1 blunder."


def test_the_words_and_the_replay_load_without_numpy():
    modules = "client.text.coaching, client.screens.looking_back.replay"
    script = f"import sys, {modules}; exit('numpy' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", script], check=False).returncode == 0
