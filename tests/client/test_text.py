import ast
import re

import polib
import pytest

from client.text import card_parser, glyphs, language, narration, problems, rules
from client.text.cards import label, spoken
from netcards.cards import DECK
from netcards.game.record import BadRecord, RecordFailure
from netcards.game.verdict import Offence, Proof, Verdict
from netcards.hearts import IllegalMove, Reason
from netcards.io import connect
from netcards.io.disk import StorageError, StorageFailure
from netcards.player.commands import CommandFailure, Unavailable
from netcards.player.errors import LobbyFault, LobbyOffence, RefusedByLobby
from netcards.protocol.greeting import WIRE_VERSION
from netcards.protocol.messages import Refusal
from scripts.catalogue import CLIENT, compiled, wanted
from tests.support.memory_game import MemoryGame
from tests.support.positions import cards


@pytest.mark.parametrize("code", language.available()[1:])
def test_every_message_is_translated_with_its_placeholders(code):
    def placeholders(text):
        return sorted(re.findall(r"\{\w+\}|%(?:\(\w+\))?[sr]", text))

    entries = polib.pofile(str(CLIENT / "locale" / f"{code}.po"))
    needed = {(m.context, m.id[0] if m.pluralizable else m.id) for m in wanted() if m.id}
    assert {(entry.msgctxt, entry.msgid) for entry in entries.translated_entries()} == needed
    for entry in entries:
        for form, translation in (entry.msgstr_plural or {0: entry.msgstr}).items():
            source = entry.msgid_plural if form else entry.msgid
            assert placeholders(translation) == placeholders(source)


@pytest.mark.parametrize("source", sorted(CLIENT.glob("locale/*.po")), ids=lambda path: path.stem)
def test_each_language_is_compiled_from_its_latest_source(source):
    assert source.with_suffix(".mo").read_bytes() == compiled(source)


def test_no_message_hides_in_an_f_string_where_it_would_not_be_extracted():
    for path in CLIENT.rglob("*.py"):
        tree = ast.parse(path.read_text(encoding="utf-8"))
        for text in (node for node in ast.walk(tree) if isinstance(node, ast.JoinedStr)):
            called = {ast.unparse(n.func) for n in ast.walk(text) if isinstance(n, ast.Call)}
            assert not called & {"_", "ngettext", "pgettext"}, f"{path}:{text.lineno}"


@pytest.mark.parametrize(
    ("code", "expected"),
    [
        ("en", ["0 points", "1 point", "2 points", "-1 point"]),
        ("fr", ["0 point", "1 point", "2 points", "-1 point"]),
    ],
)
def test_plurals(code, expected):
    language.speak(code)
    assert [rules.points(count) for count in (0, 1, 2, -1)] == expected


@pytest.mark.parametrize(
    ("setting", "queen"),
    [({"LANG": "fr_BE.UTF-8"}, "D♠"), ({"LANGUAGE": "de:fr"}, "D♠"), ({"LANG": "ja_JP"}, "Q♠")],
)
def test_the_language_follows_the_system(setting, queen, monkeypatch):
    for name, value in setting.items():
        monkeypatch.setenv(name, value)
    language.speak(None)
    assert label(*cards("QS")) == queen


@pytest.mark.parametrize("code", ["en", "fr"])
def test_every_card_can_be_typed_as_it_is_shown_or_spoken(code):
    language.speak(code)
    for card in DECK:
        assert card_parser.read(f"{label(card)}, {spoken(card).upper()}", DECK) == [
            (card,),
            (card,),
        ]


@pytest.mark.parametrize(
    ("code", "text", "held", "meanings"),
    [
        ("en", "10c tc 10♣ ♣10 10 C", "TC TH TD", ["TC"] * 5),
        ("en", "qs Q♠ ♠Q Queen of Spades dame de pique dp", "QS QH", ["QS"] * 6),
        ("en", "as", "AS AH", ["AS"]),
        ("fr", "valet de coeur  ROI DE CŒUR 10 trefle 7k", "", ["JH", "KH", "TC", "7D"]),
        ("fr", "qs queen of spades", "QS", ["QS", "QS"]),
        ("fr", "dc", "QH QD QS", ["QD QH"]),
        ("fr", "dc", "QH QS", ["QH"]),
        ("fr", "10c", "TC TH", ["TC TH"]),
        ("fr", "as", "AS AH", ["AH AS"]),
        ("fr", "dk rk et ap", "QD KD AS", ["QD", "KD", "AS"]),
        ("en", "dk, qs and 2c", "QD KD", ["KD", "QS", "2C"]),
    ],
)
def test_typed_cards_and_the_ambiguous_ones(code, text, held, meanings):
    language.speak(code)
    assert card_parser.read(text, cards(held)) == [cards(meaning) for meaning in meanings]


def test_a_word_that_is_no_card_is_named():
    with pytest.raises(card_parser.NotUnderstood, match="“banana” is not a card"):
        card_parser.read("qs banana", DECK)
    with pytest.raises(card_parser.NotUnderstood, match="“d” is not a card"):
        card_parser.read("d", cards("QC"))
    with pytest.raises(card_parser.NotUnderstood, match="do not hold that card: queen"):
        card_parser.read("queen", cards("2C"))


@pytest.mark.parametrize("code", ["en", "fr"])
def test_each_offence_reason_and_trouble_has_a_sentence_of_its_own(code, tmp_path):
    language.speak(code)
    players = MemoryGame().charter.players
    verdicts = {
        narration.verdict(Verdict(1, Proof(9, 2, players[2], offence), ()), players)
        for offence in Offence
    }
    assert len(verdicts) == len(Offence)
    assert all(sentence.startswith("Chloé") for sentence in verdicts)
    assert len({rules.objection(IllegalMove(reason)) for reason in Reason}) == len(Reason)
    errors = [
        *map(connect.Unreachable, connect.ConnectFailure),
        *map(LobbyFault, LobbyOffence),
        *map(BadRecord, RecordFailure),
        *(StorageError(failure, tmp_path) for failure in StorageFailure),
        *map(connect.OtherVersion, (WIRE_VERSION - 1, WIRE_VERSION + 1)),
        *map(Unavailable, CommandFailure),
        *map(RefusedByLobby, Refusal),
    ]
    assert len({problems.describe(error) for error in errors}) == len(errors)


@pytest.mark.parametrize("encoding", ["ascii", "cp1252", "cp437"])
def test_a_code_page_without_suits_gets_letters(encoding):
    assert "Q♠ 5♥ cœur ▶".encode(encoding, glyphs.ERRORS).decode(encoding) in (
        "QS 5H coeur >",
        "QS 5H cœur >",
    )
