import subprocess
import sys
from dataclasses import replace

import pytest

from client.text import coaching, ideas, language, reviewing
from client.text.cards import labels, spoken_list
from client.ui.canvas import wrap
from netcards.bots.coach import (
    Explanation,
    Grade,
    Hint,
    Idea,
    Luck,
    MoveVerdict,
    Report,
    Theme,
    Topic,
)
from netcards.cards import Card, Suit
from tests.support.positions import cards

NAMES = ("Ann", "{Bob}", "Chloé", "Dev")
DUCK = Idea(Theme.DUCK_BIG, cards("QS"), Card.parse("9S"))
FAULTS = list(Theme)[list(Theme).index(Theme.KEPT_UNGUARDED) :]


def hint(topic, better, worse, move="7S", instead_of="KS"):
    advice = Hint(cards(move), (), cards(instead_of), Explanation(topic, better, worse, rival=1))
    return coaching.hint(advice, NAMES)


@pytest.mark.parametrize(
    ("topic", "better", "worse", "reason"),
    [
        (
            Topic.QUEEN,
            0.02,
            0.4,
            "With the K♠, you take the queen about 4 times in 10; with the 7♠, almost never.",
        ),
        (
            Topic.SHOOT_MOON,
            0.97,
            0.12,
            "With the 7♠, you shoot the moon nearly every time; with the K♠, about 1 time in 10.",
        ),
        (
            Topic.QUEEN,
            0.14,
            0.17,
            "With the K♠, you take the queen 17% of the time; with the 7♠, 14% of the time.",
        ),
        (Topic.HEARTS, 1.24, 3.0, "With the K♠, you take 3.0 hearts on average; with the 7♠, 1.2."),
        (
            Topic.QUEEN_TO_RIVAL,
            0.5,
            0.2,
            "With the 7♠, {Bob}, your main rival, takes the queen about 5 times in 10;"
            " with the K♠, about 2 times in 10.",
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
    assert coaching.hint(Hint(cards("QS")), NAMES) == "Hint: Q♠. No one reason stands out."


def test_every_topic_and_grade_has_words_of_its_own():
    assert len({hint(topic, 0.1, 0.9) for topic in Topic}) == len(Topic)
    assert len(set(map(coaching.grade, Grade))) == len(Grade)


@pytest.mark.parametrize(
    ("tongue", "spell", "said"),
    [
        ("en", labels, "Hint: 7♠. Duck under the 9♠: the Q♠ could still fall on this trick."),
        (
            "en",
            spoken_list,
            "Hint: 7 of spades. Duck under the 9 of spades:"
            " the queen of spades could still fall on this trick.",
        ),
        (
            "fr",
            spoken_list,
            "Conseil : 7 de pique. Passez sous le 9 de pique :"
            " la dame de pique peut encore tomber sur ce pli.",
        ),
    ],
)
def test_an_idea_is_a_sentence_on_the_screen_and_aloud(tongue, spell, said):
    language.speak(tongue)
    assert coaching.hint(Hint(cards("7S"), (DUCK,)), NAMES, spell).split() == said.split()


def test_cards_that_do_as_well_are_named():
    advice = Hint(cards("7S"), (DUCK,), as_good=cards("5S 6S"))
    assert coaching.hint(advice, NAMES).endswith("trick. Just as good: the 5♠ and the 6♠.")
    assert "as good as each other" in coaching.hint(replace(advice, is_toss_up=True), NAMES)


def wordiest(theme):
    return Idea(theme, cards("TS KS AS"), Card.parse("QS"), Suit.DIAMONDS, (0, 2), 13)


@pytest.mark.parametrize("tongue", ["en", "fr"])
def test_every_idea_has_a_sentence_of_its_own_and_any_answer_fits_the_table(tongue):
    language.speak(tongue)
    sentences = {theme: ideas.sentence(wordiest(theme), NAMES, labels) for theme in Theme}
    assert len(set(sentences.values())) == len(Theme)
    reason = wordiest(max(Theme, key=lambda theme: len(sentences[theme])))
    fault = wordiest(max(FAULTS, key=lambda theme: len(sentences[theme])))
    move = cards("TC TD TH")
    why = Explanation(Topic.QUEEN_TO_RIVAL, 0.5, 0.2, rival=1)
    bad = MoveVerdict(1, 0, move, move, Grade.INACCURACY, why=why, ideas=(reason,), fault=fault)
    answers = [
        coaching.hint(Hint(move, (reason,), move, why), NAMES),
        coaching.hint(Hint(move, (reason, reason), move, why), NAMES),
        coaching.why(bad, NAMES),
        coaching.why(replace(bad, fault=None), NAMES),
        coaching.why(MoveVerdict(1, 0, move, cards("2C TD TH"), ideas=(reason, reason)), NAMES),
    ]
    # The banner of the narrowest table has four rows of 69 columns.
    assert max(len(wrap(answer, 69)) for answer in answers) <= 4
    assert all(labels(move) in answer for answer in answers)


def test_a_judgement_keeps_the_better_card_to_itself():
    fault = Idea(Theme.RISKED_CATCHING, cards("KS"), Card.parse("QS"))
    verdict = MoveVerdict(
        2, 5, cards("KS"), cards("7S"), Grade.BLUNDER, points_lost=6.1, ideas=(DUCK,), fault=fault
    )
    assert coaching.judgement(verdict) == "K♠: blunder. Cost in points: 6.1."
    unpunished = replace(verdict, points_lost=0)
    assert coaching.judgement(unpunished) == "K♠: blunder. It cost you no points this time."
    assert coaching.judgement(replace(unpunished, chance_lost=0.1)).endswith("risked the game.")
    assert coaching.why(verdict, NAMES) == (
        "K♠: blunder. That lets someone drop the Q♠ under the K♠. The coach plays the 7♠."
        " Duck under the 9♠: the Q♠ could still fall on this trick."
    )
    good = replace(verdict, grade=Grade.GOOD)
    assert reviewing.tally([good, verdict, good]) == "3 real choices: 2 good, 1 blunder."


def test_a_fault_that_the_idea_repeats_is_not_said():
    fault = Idea(Theme.MISSED_VOID, suit=Suit.CLUBS)
    idea = Idea(Theme.VOID_SUIT, suit=Suit.CLUBS)
    verdict = MoveVerdict(1, 5, cards("2H"), cards("7C"), Grade.MISTAKE, ideas=(idea,), fault=fault)
    assert coaching.answer(verdict, NAMES) == (
        "The coach plays the 7♣. Void your clubs, so that you can discard when they are led."
    )


def game(hands, *themes):
    faults = [Idea(theme, other=Card.parse("AS")) for theme in themes]
    verdicts = tuple(MoveVerdict(1, 0, (), (), Grade.MISTAKE, fault=fault) for fault in faults)
    return Report(verdicts, (Luck(1, 0, 0, 0),) * hands)


def test_a_habit_is_named_and_followed_over_games():
    unguarded = game(8, *[Theme.KEPT_UNGUARDED] * 3)
    assert reviewing.habit(unguarded, [], spoken_list) == [
        "Your habit in this game: three times you kept the ace of spades unguarded."
    ]
    assert reviewing.habit(unguarded, [game(4, *[Theme.KEPT_UNGUARDED] * 4)])[1] == (
        "That is three times in 8 hands, better than in your earlier games: 4 times in 4 hands."
    )
    assert reviewing.habit(game(5), [unguarded]) == [
        "In your earlier games, three times you kept the A♠ unguarded. In this one: not once."
    ]
    assert reviewing.habit_over_games([game(5, Theme.KEPT_UNGUARDED), unguarded]) == (
        "Your main habit: 4 times you kept the A♠ unguarded."
        " Lately: once in 5 hands. Before that: three times in 8 hands."
    )
    assert reviewing.habit(game(5, Theme.LED_HIGH), []) == []


def test_every_fault_can_be_named_as_a_habit():
    assert len({reviewing.habit(game(1, fault, fault), [])[0] for fault in FAULTS}) == len(FAULTS)


def test_the_words_and_the_replay_load_without_numpy():
    modules = "client.text.coaching, client.screens.looking_back.replay"
    script = f"import sys, {modules}; exit('numpy' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", script], check=False).returncode == 0
