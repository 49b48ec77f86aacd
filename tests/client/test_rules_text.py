from dataclasses import fields, replace

import pytest

from client.text import language, rules
from netcards.hearts import Board, Direction, IllegalMove, Rules
from netcards.hearts.rules import PRESETS, SIZES
from tests.support.positions import cards


def every_choice(base):
    for field, option in rules.options(base).items():
        yield field, [replace(base, **{field: value}) for value in option.choices]


def test_the_form_has_every_rule_and_preset():
    assert set(rules.options(Rules())) == {field.name for field in fields(Rules)}
    assert list(rules.presets()) == list(PRESETS)


@pytest.mark.parametrize("code", ["en", "fr"])
def test_each_choice_changes_the_summary_the_help_and_its_own_line(code):
    language.speak(code)
    for field, variants in every_choice(Rules()):
        assert len({rules.summary(each) for each in variants}) == len(variants), field
        assert len({tuple(rules.explain(each)) for each in variants}) == len(variants), field
        lines = {rules.options(each)[field].explanation for each in variants}
        assert len(lines) == len(variants), field


def test_help_names_the_cards_taken_out_the_first_lead_and_the_passes():
    said = " ".join(rules.explain(Rules(players=6, passing="no-hold")))
    assert "6 players hold 8 cards each. Taken out: 2♣ 3♣ 2♦ 2♠." in said
    assert "4♣ leads." in said
    assert "left, right, 2nd left, 2nd right, across." in said


@pytest.mark.parametrize(("players", "rank"), [(3, "two"), (5, "three"), (6, "four")])
def test_a_wrong_first_lead_is_told_the_right_one(players, rank):
    table = Rules(players=players)
    with pytest.raises(IllegalMove) as refused:
        Board.start(table, 0).check(*cards("AS"), (table.first_lead, *cards("AS")))
    assert rules.objection(refused.value) == f"You must lead the {rank} of clubs."


def test_a_preset_is_known_at_any_size_and_target():
    for players in SIZES:
        assert rules.preset_of(replace(PRESETS["omnibus"], players=players, target=50)) == "omnibus"
    assert rules.preset_of(Rules(sun=True)) is None


def test_each_direction_has_words_of_its_own():
    assert len(set(map(rules.direction, Direction))) == len(Direction)
