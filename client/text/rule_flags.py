"""The flags that choose a table's rules, on the command line or typed in a waiting room."""

import argparse
from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass, field, fields
from typing import Any, NoReturn, get_args

import msgspec

from client.text.fields import number_reader, read_keyword
from client.text.language import _
from netcards.hearts import Rules
from netcards.hearts.card_values import SCORINGS
from netcards.hearts.rules import (
    FIXED_LENGTHS,
    PARTNER_SIZES,
    PRESETS,
    SIZES,
    TARGETS,
    Moon,
    Passing,
)
from netcards.protocol.charter import CLOCKS, TableOptions


@dataclass(frozen=True)
class RuleFlags:
    """The rules and table options that the flags chose. One that no flag mentioned is absent."""

    rules: Mapping[str, Any] = field(default_factory=dict)
    """By the name of a field of `Rules`."""
    options: Mapping[str, Any] = field(default_factory=dict)
    """By the name of a field of `TableOptions`."""

    @classmethod
    def of(cls, given: Mapping[str, Any]) -> "RuleFlags":
        """Build from `vars()` of argparse's result.

        A preset is applied first, then single flags.
        """
        rules = {}
        if given["preset"]:
            rules = asdict(PRESETS[given["preset"]])
            # A preset does not set the number of players, the number of hands or the partnerships.
            for name in ("players", "hands", "partners"):
                del rules[name]
        for rule in fields(Rules):
            if given[rule.name] is not None:
                rules[rule.name] = given[rule.name]
        options = {
            name: given[name]
            for name in TableOptions.__struct_fields__
            if given.get(name) is not None
        }
        return cls(rules, options)

    def change_rules(self, before: Rules) -> Rules:
        """Raises `argparse.ArgumentTypeError` if the result would make no sense."""
        after = asdict(before) | dict(self.rules)
        if after["partners"] and after["players"] not in PARTNER_SIZES:
            sentence = _("partners sit opposite each other, so they need four or six players")
            raise argparse.ArgumentTypeError(sentence)
        return Rules(**after)

    def change_options(self, before: TableOptions) -> TableOptions:
        return msgspec.structs.replace(before, **self.options)

    def fit(self, rules: Rules, options: TableOptions) -> bool:
        """Whether a table is as the flags asked."""
        has_rules = all(getattr(rules, name) == value for name, value in self.rules.items())
        return has_rules and self.change_options(options) == options


def read(arguments: Sequence[str]) -> RuleFlags:
    """Flags typed while the client runs. A mistake raises `argparse.ArgumentTypeError`."""
    return RuleFlags.of(vars(typed_parser().parse_args(arguments)))


def typed_parser() -> argparse.ArgumentParser:
    """A parser for flags typed while the client runs. It raises an error instead of exiting."""
    parser = _RaisingParser(add_help=False, allow_abbrev=False)
    add_to(parser)
    return parser


def explain() -> list[str]:
    """A line for each flag."""
    lines = []
    # argparse has no public way to list a parser's flags.
    for flag in typed_parser()._actions:
        if flag.help != argparse.SUPPRESS:
            values = f" ({', '.join(map(str, flag.choices))})" if flag.choices else ""
            line = _("{name}: {text}").format(name=flag.option_strings[0], text=flag.help)
            lines.append(f"{line}{values}.")
    return lines


def add_to(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument_group(_("the rules")).add_argument
    add("--players", type=int, choices=SIZES, help=_("how many play"))
    add("--preset", type=read_keyword, choices=PRESETS, help=_("a well-known set of rules"))
    add(
        "--target",
        type=number_reader(TARGETS),
        metavar=_("POINTS"),
        help=_("the score that ends the game"),
    )
    add(
        "--hands",
        type=number_reader(FIXED_LENGTHS),
        metavar="N",
        help=_("play this many hands, whatever the scores"),
    )
    add("--scoring", type=read_keyword, choices=SCORINGS, help=_("what the penalty cards are"))
    add(
        "--passing",
        type=read_keyword,
        choices=get_args(Passing),
        help=_("where cards are passed"),
    )
    add(
        "--moon",
        type=read_keyword,
        choices=get_args(Moon),
        help=_("a moon adds to the others' scores, or takes from the shooter's"),
    )
    add(
        "--clock",
        type=number_reader(range(CLOCKS.stop)),
        metavar=_("SECONDS"),
        help=_("the time for a turn"),
    )
    for flag, meaning in _switches().items():
        name = flag.removeprefix("--").removeprefix("no-")
        is_on = not flag.startswith("--no-")
        destination = name.replace("-", "_")
        add(flag, dest=destination, action="store_const", const=is_on, help=meaning)
        # The opposite is the default, so it is needed only to undo a preset or an earlier choice.
        opposite = f"--no-{name}" if is_on else f"--{name}"
        add(
            opposite,
            dest=destination,
            action="store_const",
            const=not is_on,
            help=argparse.SUPPRESS,
        )


def _switches() -> dict[str, str]:
    """Each flag that turns a rule or option away from its default, with its help."""
    return {
        "--partners": _("each player scores as one with the player opposite"),
        "--jack-of-diamonds": _("J♦ scores −10"),
        "--no-queen-breaks-hearts": _("only a heart breaks hearts"),
        "--no-must-break-hearts": _("hearts may be led after the first trick"),
        "--first-trick-points": _("points may fall on the first trick"),
        "--zero-tricks-bonus": _("taking no trick scores −5"),
        "--sun": _("taking every trick doubles the moon"),
        "--no-hints": _("nobody may ask for a hint"),
        "--all-tricks": _("anyone may look back at every trick of the hand"),
    }


class _RaisingParser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise argparse.ArgumentTypeError(message)
