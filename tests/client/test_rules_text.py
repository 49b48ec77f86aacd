from dataclasses import fields, replace

import pytest

from client.text import language, rule_options, rules
from netcards.cards import SUITS, Suit
from netcards.hearts import Board, Direction, IllegalMove, Rules
from netcards.hearts.card_values import SCORINGS, CardValues
from netcards.hearts.rules import PRESETS, SIZES
from netcards.protocol.charter import TableOptions
from tests.support.positions import cards


def every_choice(base):
    for field, option in rule_options.options(base).items():
        yield field, [replace(base, **{field: value}) for value in option.choices]


def test_the_form_has_every_rule_and_preset():
    assert set(rule_options.options(Rules())) == {field.name for field in fields(Rules)}
    assert list(rule_options.presets()) == list(PRESETS)
    assert list(rules.scorings()) == list(SCORINGS)
    assert set(rules.table_options(TableOptions())) == set(TableOptions.__struct_fields__)


@pytest.mark.parametrize("code", ["en", "fr"])
def test_each_choice_changes_the_summary_the_help_and_its_own_line(code):
    language.speak(code)
    for field, variants in every_choice(Rules()):
        assert len({rules.summary(variant) for variant in variants}) == len(variants), field
        assert len({tuple(rules.explain(variant)) for variant in variants}) == len(variants), field
        lines = {rule_options.options(variant)[field].explanation for variant in variants}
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


@pytest.mark.parametrize(
    ("scoring", "values", "moon"),
    [
        (
            "standard",
            "each ♥ is 1 and the Q♠ is 13.",
            "every ♥ and the Q♠, and each of the others scores 26",
        ),
        (
            "black-maria",
            "each ♥ is 1, the Q♠ is 13, the K♠ is 10 and the A♠ is 7.",
            "the K♠ and the A♠, and each of",
        ),
        (
            "spot",
            "each ♥ is its rank (J 11, Q 12, K 13, A 14) and the Q♠ is 25.",
            "others scores 129",
        ),
    ],
)
def test_the_help_gives_each_scorings_values(scoring, values, moon):
    said = " ".join(rules.explain(Rules(scoring=scoring)))
    assert values in said and moon in said


def test_another_table_of_values_needs_no_sentence_of_its_own(monkeypatch):
    values = CardValues(dict.fromkeys(SUITS[Suit.DIAMONDS], 2) | {cards("JC")[0]: 5})
    monkeypatch.setitem(SCORINGS, "ours", values)
    said = " ".join(rules.explain(Rules(scoring="ours", sun=True)))
    assert "J♣ is 5 and each ♦ is 2." in said
    assert "Take every ♦ and the J♣, and each of the others scores 31." in said
    assert "doubles the moon, to 62." in said


def test_the_form_refuses_partners_at_an_odd_table_and_says_why():
    partners = rule_options.options(Rules(players=5))["partners"]
    players = rule_options.options(Rules(partners=True))["players"]
    assert (list(partners.choices), list(players.choices)) == ([False], [4, 6])
    assert "four or six players" in partners.explanation
    assert "four or six players" in players.explanation


def test_a_preset_brings_its_target_unless_the_player_chose_one():
    spot = rule_options.with_preset(Rules(players=6, partners=True), "spot")
    assert (spot.target, spot.players, spot.partners) == (500, 6, True)
    assert rule_options.with_preset(spot, "classic").target == 100
    assert rule_options.with_preset(Rules(target=50), "spot").target == 50


def test_a_named_game_is_summed_up_by_its_name():
    assert rules.summary(replace(PRESETS["black-maria"], hands=8)) == "Black Maria, 8 hands"
    assert rules.summary(Rules(scoring="black-maria")) == "to 100 points, Black Maria scoring"


def test_each_direction_has_words_of_its_own():
    assert len(set(map(rules.direction, Direction))) == len(Direction)
