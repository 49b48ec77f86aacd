"""Names and words, as people read them."""

import random

import pytest
import regex
from hypothesis import given
from hypothesis import strategies as st

from netcards import text
from netcards.protocol.table_names import as_code, new_code, table_key

EVERY_CHARACTER = "".join(map(chr, range(0x110000)))
TRICKY = "aAeéΣς ß\u0301\u0345\u200c\u200d\ufe0f\u3164\u2800\u20e31\t\x1b\x1fケ\u3099ﬁ¨ⓐی❤İǅ\ud800"


def test_no_character_that_unicode_calls_ignorable_makes_a_name_or_changes_one():
    for character in regex.findall(r"\p{Default_Ignorable_Code_Point}", EVERY_CHARACTER):
        assert text.clean(character) == ""
        assert text.clean(f"An{character}n") == "Ann"
        assert text.fold(f"ケ{character}ン") == "ケン"


@pytest.mark.parametrize("name", ["\u3164", "\u2800\u2800", "\u0301", " \u3000\u200d\ufe0f\u20e3"])
def test_a_name_that_shows_nothing_is_empty(name):
    assert text.clean(name) == ""


@pytest.mark.parametrize("said", ["❤️", "👩🏽‍🚀", "🏳️‍🌈", "1️⃣", "می‌خواهم", "क्‍ष", "葛󠄀", "Zoé"])
def test_what_shapes_a_script_or_an_emoji_is_kept(said):
    assert text.clean(said) == said


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("Café", "cafe"),
        ("CAFE\u0301 ", "café"),
        ("Straße", "STRASSE"),
        ("Cœur", "COEUR"),
        ("Καφές", "ΚΑΦΕΣ"),
        ("İzmir", "izmir"),
        ("ｹﾞﾝ", "ゲン"),
        ("ＤＥＮ", "den"),
        ("Мой", "МОИ\u0306"),
    ],
)
def test_two_spellings_name_one_table(one, other):
    assert table_key(one) == table_key(other)


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("ケン", "ゲン"),
        ("はは", "ぱぱ"),
        ("мой", "мои"),
        ("їсти", "істи"),
        ("कम", "कुम"),
        ("कर्म", "करम"),
        ("ป่า", "ป้า"),
        ("أمل", "امل"),
        ("a=b", "a≠b"),
        ("corn", "com"),
    ],
)
def test_two_words_name_two_tables(one, other):
    assert table_key(one) != table_key(other)


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("Alice", "Аlice"),
        ("Alice", "AIice"),
        ("Alice", "ALICE"),
        ("Alice", "аLICE"),
        ("BOB", "ΒΟΒ"),
        ("BOB", "B0B"),
        ("Tom", "Torn"),
        ("Zoé", "Zoе\u0301"),
        ("Ann", "𝐀𝐧𝐧"),
        ("Ann", "Ann\u3164"),
        ("カ", "力"),
        ("lol", "lסl"),
        ("a\ue000", "a\ue001"),
    ],
)
def test_names_that_look_alike(one, other):
    assert text.look_alike(one, other) and text.look_alike(other, one)


@pytest.mark.parametrize(
    ("one", "other"),
    [("Ali", "All"), ("Ann", "Ann 2"), ("ケン", "ゲン"), ("Han", "Nan"), ("Иван", "Ivan")],
)
def test_names_that_can_be_told_apart(one, other):
    assert not text.look_alike(one, other)


@given(st.text(TRICKY) | st.text())
def test_cleaning_or_folding_twice_changes_nothing_more(said):
    cleaned = text.clean(said)
    assert text.clean(cleaned) == cleaned
    assert not regex.search(r"[\p{Cc}\p{Cs}]|  |^ | $", cleaned)
    assert text.fold(text.fold(said)) == text.fold(said) == text.fold(cleaned)
    assert text.look_alike(said, cleaned)


def test_a_code_has_nine_digits_and_a_stored_one_six():
    code = new_code(random.Random(0).randbytes)
    assert regex.fullmatch(r"\d{3}-\d{3}-\d{3}", code)
    assert as_code(code.replace("-", " – ")) == as_code(code.replace("-", "")) == code
    assert as_code("４８２ 913") == "482-913"
    assert as_code("1234567") is None
