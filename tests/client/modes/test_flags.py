from pathlib import Path

import pytest

from client import options
from client.text import rule_flags
from netcards.hearts import Rules
from netcards.hearts.rules import PRESETS
from netcards.protocol.charter import TableOptions


def parse(line):
    return options.parse(line.split(), Path())


@pytest.mark.parametrize(
    ("line", "rules"),
    [
        ("", None),
        ("--hands 8", Rules(hands=8)),
        ("--scoring Black_Maria --passing RIGHT", Rules(scoring="black-maria", passing="right")),
        ("--partners --players 6", Rules(partners=True, players=6)),
        ("--preset black-maria", PRESETS["black-maria"]),
        ("--target 200 --preset spot", Rules(scoring="spot", target=200)),
    ],
)
def test_flags_choose_the_rules(line, rules):
    assert parse(line).rules == rules


@pytest.mark.parametrize(
    ("line", "reason"),
    [
        ("--partners --players 5", "four or six players"),
        ("--hands 101", "from 0 to 100"),
        ("--scoring gin", "is not one of"),
        ("--players 3 --bots 3", "2 bots at most"),
    ],
)
def test_flags_that_make_no_sense_are_refused_with_the_reason(line, reason, capsys):
    with pytest.raises(SystemExit):
        parse(line)
    assert reason in capsys.readouterr().err


def test_flags_typed_later_change_only_what_they_name():
    flags = rule_flags.read(["--no-partners", "--hints", "--preset", "omnibus"])
    changed = flags.change_rules(Rules(partners=True, players=6, hands=4))
    assert changed == Rules(players=6, hands=4, jack_of_diamonds=True, zero_tricks_bonus=True)
    assert flags.change_options(TableOptions(hints=False, clock=30)) == TableOptions(clock=30)
