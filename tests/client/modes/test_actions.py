"""The screen, `--plain` and `--json` all present the same actions, in every language."""

import ast
import importlib
import pkgutil
import sys
from pathlib import Path

import pytest

import client.actions
from client.actions import last_hand, main_menu, playing, room, seats, table, talking
from client.actions.action import Action, CannotDo
from client.actions.groups import evening
from client.actions.kinds import Command, Page
from client.modes import json_input
from client.modes.plain import pages, words
from client.modes.plain.home import MainMenu
from client.text import card_parser, fields, language
from netcards.cards import DECK
from netcards.game.events import Proposal
from netcards.hearts import Rules
from netcards.player.snapshot import Ballot
from tests.support.plain import Console
from tests.support.staged import StagedSession, waiting_room

CLIENT = Path(client.actions.__file__).parent.parent
MODULES = [
    importlib.import_module(module.name)
    for module in pkgutil.walk_packages(client.actions.__path__, "client.actions.")
]


def is_kind(value):
    return isinstance(value, type) and issubclass(value, Action)


def names_used_in(folder):
    nodes = (
        node for path in folder.rglob("*.py") for node in ast.walk(ast.parse(path.read_bytes()))
    )
    return {getattr(node, "attr", None) or getattr(node, "id", None) for node in nodes}


DEFINED = [value for module in MODULES for value in vars(module).values()]
LISTS = [
    value
    for module in MODULES
    for name, value in vars(module).items()
    if isinstance(value, tuple) and value and all(map(is_kind, value)) and name[0] != "_"
]
KINDS = {kind for kind in DEFINED if is_kind(kind)}
BASES = {base for kind in KINDS for base in kind.__bases__ if not getattr(base, "words", "")}
TYPED = {kind for kinds in LISTS for kind in kinds if kind.words}

IN_A_ROOM = {
    room.SetBot: "bot 3 expert",
    room.SetRules: "rules --hands 4",
    room.Rename: "name Annie",
    room.PartnerWith: "partner Bob",
    talking.Mute: "mute Bob",
}
IN_A_VOTE = {seats.Agree: "yes", seats.Decline: "no"}
"""These have no words of their own, and are reached by typing those of another action."""


def read_from_other_words():
    """The actions that some typed action's `read` makes, as "name Ann" makes a `Rename`."""
    made = set()
    for kind in TYPED:
        names = vars(sys.modules[kind.__module__])
        made |= {names[name] for name in kind.read.__code__.co_names if is_kind(names.get(name))}
    return made


def test_every_action_of_the_screen_can_be_typed():
    used = names_used_in(CLIENT / "screens")
    on_screen = {kind for kind in KINDS - BASES if kind.label or kind.__name__ in used}
    assert len(on_screen) > 40
    untyped = on_screen - TYPED - IN_A_ROOM.keys() - IN_A_VOTE.keys()
    # Cards are typed with no word before them, and `Left` only reports another action's outcome.
    assert untyped - read_from_other_words() == {playing.Play, evening.Left}


@pytest.mark.parametrize(("kind", "line"), [*IN_A_ROOM.items(), *IN_A_VOTE.items()])
async def test_an_action_with_no_words_is_reached_through_another(
    kind, line, monkeypatch, autojump_clock
):
    done = []

    async def perform(action, controller):
        done.append(action)

    monkeypatch.setattr(kind, "perform", perform)
    session = waiting_room("Ann", "Bob", None, None, rules=Rules(partners=True))
    if kind in IN_A_VOTE:
        session = StagedSession()
        bob = session.charter.players[1]
        session.change(vote=Ballot(Proposal(last="hand"), (bob,), (), voids_hand=False))
    console = Console(monkeypatch)
    async with console.at(session):
        await console.type(line)
    assert [type(action) for action in done] == [kind]


def test_no_screen_or_mode_sends_anything_but_through_an_action():
    for folder in ("screens", "modes"):
        for path in (CLIENT / folder).rglob("*.py"):
            assert "controller.send(" not in path.read_text(encoding="utf-8"), path


def test_plain_presents_every_page_and_every_line_of_the_main_menu(monkeypatch):
    assert {kind for kind in table.ACTIONS if issubclass(kind, Page)} <= pages.PRESENTERS.keys()
    assert set(main_menu.ACTIONS) <= MainMenu(Console(monkeypatch).user).presenters.keys()


@pytest.mark.parametrize("code", language.available()[1:])
def test_every_action_has_words_and_help_in_every_language(code):
    translated = language.catalogue(code)._catalog
    for kind in TYPED:
        assert f"command\x04{kind.words}" in translated, kind
        assert kind.help in translated, kind


@pytest.mark.parametrize("code", language.available())
def test_each_phrase_means_one_action_and_no_card(code):
    language.speak(code)
    for kinds in LISTS:
        for kind in kinds:
            for phrase in words.phrases(kind.words):
                assert words.find(kinds, f"  {phrase.upper()} ") == (kind, "")
                assert not fields.is_yes(phrase) and not fields.is_no(phrase)
                with pytest.raises(card_parser.NotACard):
                    card_parser.read(phrase, DECK)


@pytest.mark.parametrize(
    ("line", "kind", "rest"),
    [
        ("last", playing.LastTrick, ""),
        ("Last_Hand", last_hand.LastHand, ""),
        ("last hand now", last_hand.EndNow, ""),
        ("DERNIERE  manche", last_hand.LastHand, ""),
        ("say last hand, anyone?", talking.Say, "last hand, anyone?"),
        ("regles --hands 2", None, "--hands 2"),
    ],
)
def test_the_longest_phrase_wins_whatever_its_case_and_accents(line, kind, rest):
    language.speak("fr")
    typed = words.find(table.ACTIONS, line)
    assert (typed.kind if kind else None, typed.rest) == (kind, rest)


def test_scripts_have_the_published_commands():
    by_name = {kind.json_name: kind for kind in table.ACTIONS if kind.json_name}
    assert by_name.keys() >= set("replace admit leave sit claim say last_hand start".split())
    assert all(issubclass(kind, Command) for kind in by_name.values())
    manual = (CLIENT.parent / "docs/scripting.md").read_text(encoding="utf-8")
    assert [name for name in by_name if f'{{"do": "{name}"' not in manual] == []


@pytest.mark.parametrize(
    ("line", "action"),
    [
        ('{"do": "Last_Hand", "why": "late"}', last_hand.LastHand(now=False)),
        ('{"do": "last_hand", "now": true}', last_hand.LastHand(now=True)),
        ('{"do": "replace", "seats": [2, 1]}', seats.Replace((2, 1))),
    ],
)
def test_a_command_is_read_with_its_fields(line, action):
    assert json_input.read_command(line, table.ACTIONS) == action


@pytest.mark.parametrize(
    "line",
    [
        '{"do": "dance"}',
        '{"do": 7}',
        '{"do": "partner"}',
        '{"do": "last_hand", "now": "yes"}',
        '{"do": "replace", "seats": [' + "1," * 64 + "1]}",
    ],
)
def test_a_command_that_cannot_be_read_is_refused(line):
    with pytest.raises(CannotDo) as refusal:
        json_input.read_command(line, table.ACTIONS)
    assert refusal.value.code == "unreadable"


def test_no_message_hides_from_the_catalogue_in_an_f_string():
    for path in CLIENT.rglob("*.py"):
        nodes = ast.walk(ast.parse(path.read_bytes()))
        inside = [it for node in nodes if isinstance(node, ast.JoinedStr) for it in ast.walk(node)]
        for call in (it for it in inside if isinstance(it, ast.Call)):
            is_lookup = getattr(call.func, "id", "") in ("_", "ngettext")
            assert not (is_lookup and isinstance(call.args[0], ast.Constant)), path
