"""The command line. Its flags are public: once released, they keep working."""

import argparse
import sys
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, fields, replace
from pathlib import Path
from typing import Any, get_args

from client.storage.profile import MAX_TURN_TIMER, Pace
from client.text import language, rule_flags
from client.text.fields import number_reader, read_address, read_name, text_reader
from client.text.language import _
from client.text.rule_flags import RuleFlags
from netcards import text
from netcards.bots import LEVELS
from netcards.groups.keys import as_group_code
from netcards.hearts import Rules
from netcards.hearts.rules import SIZES
from netcards.io import machine
from netcards.io.address import EVERYWHERE, Address
from netcards.io.disk import typed_path
from netcards.protocol.charter import Level, TableOptions

_EXCLUSIVE = [
    ("resume", "new_game"),
    ("resume", "watch"),
    ("resume", "take_seat"),
    ("carry_on", "resume"),
    ("carry_on", "watch"),
    ("carry_on", "take_seat"),
    ("group", "carry_on"),
    ("group", "resume"),
    ("group", "take_seat"),
    ("standings", "autoplay"),
    ("standings", "verify"),
    ("standings", "find"),
    ("take_seat", "watch"),
    ("take_seat", "private"),
]
"""Pairs of flags that cannot be given together. `_check_combinations` refuses some more."""


@dataclass(frozen=True)
class Options:
    """The parsed command line. Each field is named after its flag, and `--help` explains it.

    `address` is the positional argument, and `rule_flags` holds all the flags that set rules.
    """

    data: Path
    address: Address | None = None
    host: Address | None = None
    name: str | None = None
    lang: str | None = None
    password: str | None = None
    trust_new_key: bool = False
    table: str | None = None
    group: str | None = None
    stay: bool = False
    private: bool = False
    watch: bool = False
    new_game: bool = False
    resume: bool = False
    take_seat: bool = False
    carry_on: Path | None = None
    bots: int | None = None
    level: Level | None = None
    rule_flags: RuleFlags = field(default_factory=RuleFlags)
    record: Path | None = None
    pace: Pace | None = None
    turn_timer: int | None = None
    letters: bool = False
    plain: bool = False
    json: bool = False
    autoplay: bool = False
    verify: Path | None = None
    strict: bool = False
    find: bool = False
    standings: bool = False

    @property
    def has_destination(self) -> bool:
        """Whether the flags say where to play, so that the main menu is skipped."""
        return bool(self.address or self.host or self.carry_on or self.group)

    @property
    def rules(self) -> Rules | None:
        """The rules that the flags ask for. None if no flag chose a rule."""
        return self.rule_flags.change_rules(Rules()) if self.rule_flags.rules else None

    @property
    def table_options(self) -> TableOptions | None:
        """The table options that the flags ask for. None if they are all at their defaults."""
        chosen = self.rule_flags.change_options(TableOptions())
        return None if chosen == TableOptions() else chosen


def peek(arguments: Sequence[str]) -> tuple[Path, str | None]:
    """Reads only the data folder and the language from the arguments.

    They are needed before the full parse, so that its help and errors are in the right language.
    """
    parser = argparse.ArgumentParser(add_help=False, allow_abbrev=False)
    parser.add_argument("--data", nargs="?", type=typed_path)
    parser.add_argument("--lang", nargs="?", type=text.fold)
    found, _others = parser.parse_known_args(arguments)
    data = found.data or machine.data_folder()
    if data is None:
        language.speak(found.lang)
        raise SystemExit(_("You have no home folder: say where to keep your games with --data."))
    return data, found.lang


def parse(arguments: Sequence[str], data: Path) -> Options:
    """Exits with a message if the flags are wrong. `data` is the folder that `peek` found."""
    # argparse translates its own messages through its global `_`. Python ships no translations of
    # them, so that function is replaced with ours.
    vars(argparse)["_"] = _translate_argparse_message
    parser = _parser()
    given = vars(parser.parse_args(arguments))
    given["data"] = data
    given["rule_flags"] = RuleFlags.of(given)
    options = Options(**{option.name: given[option.name] for option in fields(Options)})
    try:
        _check_combinations(options)
        _check_exclusive_pairs(given)
        _check_bots(options)
    except argparse.ArgumentTypeError as error:
        parser.error(str(error))
    return options


def with_table_flags(options: Options, arguments: Sequence[str]) -> Options:
    """A copy of `options` with more flags for a new table, which were typed at a prompt.

    A mistake raises `argparse.ArgumentTypeError`.
    """
    parser = rule_flags.typed_parser()
    _add_new_table_flags(parser.add_argument)
    given = vars(parser.parse_args(arguments))
    typed = RuleFlags.of(given)
    before = options.rule_flags
    changed = replace(
        options,
        table=given["table"] or options.table,
        private=given["private"] or options.private,
        bots=options.bots if given["bots"] is None else given["bots"],
        rule_flags=RuleFlags({**before.rules, **typed.rules}, {**before.options, **typed.options}),
    )
    _check_combinations(changed)
    _check_bots(changed)
    return changed


def _check_combinations(options: Options) -> None:
    has_lobby = options.address or options.host
    mistakes = [
        (options.address and options.host, _("give an address to join, or --host, but not both")),
        (options.watch and not options.address, _("--watch needs the address of a lobby")),
        (
            options.private and options.table and not options.group,
            _("a private room has a code and no name: give --private or --table"),
        ),
        (options.take_seat and not options.address, _("--take-seat needs the address of a lobby")),
        (options.resume and not has_lobby, _("--resume needs the address of a lobby, or --host")),
        (
            options.carry_on and (options.rules or options.table_options),
            _("a game that is carried on keeps its rules: give no others with --carry-on"),
        ),
        (
            options.group and options.table and not as_group_code(options.table),
            _("a group's tables are drawn: give --group or --table"),
        ),
        # `--table` is enough, because it may be a group's code.
        (options.stay and not (options.group or options.table), _("--stay needs --group")),
        (options.strict and not options.verify, _("--strict needs --verify")),
    ]
    for is_mistaken, sentence in mistakes:
        if is_mistaken:
            raise argparse.ArgumentTypeError(sentence)


def _check_exclusive_pairs(given: dict[str, Any]) -> None:
    for first, second in _EXCLUSIVE:
        if given[first] and given[second]:
            sentence = _("give {one} or {two}, but not both")
            raise argparse.ArgumentTypeError(sentence.format(one=_flag(first), two=_flag(second)))


def _check_bots(options: Options) -> None:
    players = (options.rules or Rules()).players
    # The size of a game that is carried on is in its record.
    if options.bots is not None and not options.carry_on and options.bots >= players:
        sentence = _("a table of {players} has room for {most} bots at most")
        raise argparse.ArgumentTypeError(sentence.format(players=players, most=players - 1))


def _flag(name: str) -> str:
    return "--" + name.replace("_", "-")


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        "hearts-client",
        usage=_("%(prog)s [HOST[:PORT]] [options]"),
        description=_("Hearts in the terminal. With no address: play bots, host, or join."),
        allow_abbrev=False,
    )
    # The single executable that scripts/package builds holds both the client and the lobby.
    if getattr(sys, "frozen", False):
        parser.epilog = _("With --lobby as its first argument, this file is hearts-lobby.")
    _add_general_flags(parser)
    _add_table_flags(parser)
    rule_flags.add_to(parser)
    _add_comfort_flags(parser)
    _add_modes(parser)
    return parser


def _add_general_flags(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add(
        "address",
        nargs="?",
        type=read_address,
        metavar=_("HOST[:PORT]"),
        help=_("the lobby to join"),
    )
    add("--name", metavar=_("NAME"), type=read_name, help=_("your name at the table"))
    add("--lang", type=text.fold, choices=language.available(), help=_("the language"))
    add("--data", metavar=_("DIR"), help=_("where to keep your keys and games"))
    add("--record", type=typed_path, metavar=_("FILE"), help=_("also write the game's record here"))
    add(
        "--password",
        metavar=_("PASSWORD"),
        type=text_reader(text.PASSWORD_LENGTH),
        default=machine.password(),
        help=_("the lobby's password (default: NETCARDS_PASSWORD)"),
    )
    add(
        "--trust-new-key",
        action="store_true",
        help=_("accept the changed key that the last run showed"),
    )
    add(
        "--host",
        nargs="?",
        type=read_address,
        const=EVERYWHERE,
        metavar=_("ADDRESS:PORT"),
        help=_("host a lobby for friends, and play in it"),
    )


def _add_table_flags(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument_group(_("the table")).add_argument
    _add_new_table_flags(add)
    add(
        "--group",
        metavar=_("NAME"),
        type=text_reader(text.TABLE_NAME_LENGTH),
        help=_("play with this group, which is made if it is new; or give a group's code"),
    )
    add("--stay", action="store_true", help=_("a script stays for a group's further rounds"))
    add("--watch", action="store_true", help=_("watch instead of playing"))
    add("--new-game", action="store_true", help=_("do not go back to an unfinished game"))
    add("--take-seat", action="store_true", help=_("ask for a bot's seat in a game under way"))
    add("--resume", action="store_true", help=_("carry my latest unfinished game to this lobby"))
    add(
        "--carry-on",
        type=typed_path,
        metavar=_("RECORD"),
        help=_("start a game from the scores of an unfinished one"),
    )
    add("--level", type=text.fold, choices=LEVELS, help=_("how well the bots play"))


def _add_new_table_flags(add: Callable[..., object]) -> None:
    """The flags that can also be typed at a prompt, as well as given on the command line."""
    add(
        "--table",
        metavar=_("NAME"),
        type=text_reader(text.TABLE_NAME_LENGTH),
        help=_("a table's name or a room's code"),
    )
    add("--private", action="store_true", help=_("a new room or group is joined by a code"))
    add(
        "--bots", type=int, choices=range(SIZES[-1]), help=_("seats to give to bots at a new table")
    )


def _add_comfort_flags(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument_group(_("comfort")).add_argument
    add("--pace", type=text.fold, choices=get_args(Pace), help=_("how fast cards are shown"))
    add(
        "--turn-timer",
        type=number_reader(range(MAX_TURN_TIMER + 1)),
        metavar=_("SECONDS"),
        help=_("play for me after this long"),
    )
    add("--letters", action="store_true", help=_("letters instead of suit symbols"))


def _add_modes(parser: argparse.ArgumentParser) -> None:
    modes = parser.add_argument_group(_("other modes"))
    add = modes.add_mutually_exclusive_group().add_argument
    add("--plain", action="store_true", help=_("play line by line, as for a screen reader"))
    add("--json", action="store_true", help=_("one JSON object a line, for scripts"))
    add("--autoplay", action="store_true", help=_("a bot plays my seat and tells the story"))
    add("--verify", type=typed_path, metavar=_("FILE"), help=_("check a game's record, offline"))
    add("--find", action="store_true", help=_("list the lobbies on this network"))
    modes.add_argument("--standings", action="store_true", help=_("print the standings, and exit"))
    modes.add_argument(
        "--strict", action="store_true", help=_("with --verify, fail if the record is unconfirmed")
    )


def _translate_argparse_message(message: str) -> str:
    return {
        "usage: ": _("usage: "),
        "options": _("options"),
        "positional arguments": _("arguments"),
        "show this help message and exit": _("show this help"),
        "%(prog)s: error: %(message)s\n": _("%(prog)s: error: %(message)s") + "\n",
        "unrecognized arguments: %s": _("unknown arguments: %s"),
        "expected one argument": _("needs a value"),
        "not allowed with argument %s": _("cannot be used with %s"),
        "invalid %(type)s value: %(value)r": _("%(value)r is not a whole number"),
        "invalid choice: %(value)r (choose from %(choices)s)": _(
            "%(value)r is not one of %(choices)s"
        ),
    }.get(message, message)
