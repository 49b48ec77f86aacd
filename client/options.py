"""The command line. Its flags are public: once released, they keep working."""

import argparse
from collections.abc import Callable, Sequence
from dataclasses import asdict, dataclass, fields
from pathlib import Path
from typing import Any, NoReturn, get_args

import platformdirs

from client.storage.profile import MAX_TURN_TIMER, Pace
from client.text import language
from client.text.language import _
from netcards import text
from netcards.bots import LEVELS
from netcards.hearts import Rules
from netcards.hearts.rules import PRESETS, SIZES, TARGETS, Moon, Passing
from netcards.io.address import EVERYWHERE, Address
from netcards.io.disk import typed_path
from netcards.protocol.charter import CLOCKS, Level, TableOptions

_EXCLUSIVE = {"resume": ("new_game", "watch", "take_seat"), "take_seat": ("watch", "private")}


@dataclass(frozen=True)
class Options:
    data: Path
    address: Address | None = None
    host: Address | None = None
    name: str | None = None
    lang: str | None = None
    password: str | None = None
    trust_new_key: bool = False
    table: str | None = None
    private: bool = False
    watch: bool = False
    new_game: bool = False
    resume: bool = False
    take_seat: bool = False
    bots: int | None = None
    level: Level | None = None
    rules: Rules | None = None
    rule_flags: frozenset[str] = frozenset()
    """The fields of `rules` that a flag or a preset chose."""
    table_options: TableOptions | None = None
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


def peek(arguments: Sequence[str]) -> tuple[Path, str | None]:
    """The data folder and the language, which are needed before anything can be said."""
    parser = argparse.ArgumentParser(add_help=False, allow_abbrev=False)
    parser.add_argument("--data", nargs="?", type=typed_path)
    parser.add_argument("--lang", nargs="?", type=text.fold)
    found = parser.parse_known_args(arguments)[0]
    return found.data or platformdirs.user_data_path("netcards", appauthor=False), found.lang


def parse(arguments: Sequence[str], data: Path) -> Options:
    # argparse looks up its own words with this name, and Python ships no translation of them.
    vars(argparse)["_"] = _argparse_word
    return _read(_parser(argparse.ArgumentParser), arguments, data)


def read_rules(arguments: Sequence[str], data: Path) -> Options:
    """Flags typed while the client runs. A mistake raises `argparse.ArgumentTypeError`."""
    return _read(_parser(_RaisingParser), arguments, data)


def read_name(typed: str) -> str:
    return _text(text.NAME_LENGTH)(typed)


class _RaisingParser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise argparse.ArgumentTypeError(message)

    def exit(self, status: int = 0, message: str | None = None) -> NoReturn:
        self.error(message or "")


def _read(parser: argparse.ArgumentParser, arguments: Sequence[str], data: Path) -> Options:
    given = vars(parser.parse_args(arguments))
    if given["address"] and given["host"]:
        parser.error(_("give an address to join, or --host, but not both"))
    if given["watch"] and not given["address"]:
        parser.error(_("--watch needs the address of a lobby"))
    if given["private"] and given["table"]:
        parser.error(_("a private room has a code and no name: give --private or --table"))
    if given["take_seat"] and not given["address"]:
        parser.error(_("--take-seat needs the address of a lobby"))
    if given["resume"] and not (given["address"] or given["host"]):
        parser.error(_("--resume needs the address of a lobby, or --host"))
    if given["strict"] and not given["verify"]:
        parser.error(_("--strict needs --verify"))
    for flag, others in _EXCLUSIVE.items():
        for other in (other for other in others if given[flag] and given[other]):
            one, two = (f"--{name.replace('_', '-')}" for name in (flag, other))
            parser.error(_("give {one} or {two}, but not both").format(one=one, two=two))
    given |= _table(given) | {"data": data}
    if (given["bots"] or 0) >= (players := (given["rules"] or Rules()).players):
        sentence = _("a table of {players} has room for {most} bots at most")
        parser.error(sentence.format(players=players, most=players - 1))
    return Options(**{field.name: given[field.name] for field in fields(Options)})


def _table(given: dict[str, Any]) -> dict[str, object]:
    """A preset comes first, and single flags change it."""
    preset, usual = (
        asdict(PRESETS[given["preset"]] if given["preset"] else Rules()),
        asdict(Rules()),
    )
    chosen = {
        rule: value for rule, value in preset.items() if given["preset"] and rule != "players"
    }
    chosen |= {rule: given[rule] for rule in usual if given[rule] is not None}
    has_options = given["no_hints"] or given["clock"]
    return {
        "rules": Rules(**chosen) if chosen else None,
        "rule_flags": frozenset(chosen),
        "table_options": TableOptions(not given["no_hints"], given["clock"] or 0)
        if has_options
        else None,
    }


def read_address(typed: str) -> Address:
    try:
        return Address.parse(typed)
    except ValueError:
        sentence = _(
            "“{typed}” is not an address: write HOST or HOST:PORT, as in 192.168.1.20:5213."
        )
        raise argparse.ArgumentTypeError(sentence.format(typed=text.clean(typed))) from None


def _parser(kind: type[argparse.ArgumentParser]) -> argparse.ArgumentParser:
    parser = kind(
        "hearts-client",
        usage=_("%(prog)s [HOST[:PORT]] [options]"),
        description=_("Hearts in the terminal. With no address: play bots, host, or join."),
        allow_abbrev=False,
    )
    add, on = parser.add_argument, "store_true"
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
        type=_text(text.PASSWORD_LENGTH),
        help=_("the lobby's password"),
    )
    add("--trust-new-key", action=on, help=_("accept a lobby whose key has changed"))
    add(
        "--host",
        nargs="?",
        type=read_address,
        const=EVERYWHERE,
        metavar=_("ADDRESS:PORT"),
        help=_("host a lobby for friends, and play in it"),
    )

    add = parser.add_argument_group(_("the table")).add_argument
    add(
        "--table",
        metavar=_("NAME"),
        type=_text(text.TABLE_NAME_LENGTH),
        help=_("a table's name or a room's code"),
    )
    add("--private", action=on, help=_("open an unlisted room, joined by a code"))
    add("--watch", action=on, help=_("watch instead of playing"))
    add("--new-game", action=on, help=_("do not go back to an unfinished game"))
    add("--take-seat", action=on, help=_("ask for a bot's seat in a game under way"))
    add("--resume", action=on, help=_("carry my latest unfinished game to this lobby"))
    add(
        "--bots", type=int, choices=range(SIZES[-1]), help=_("seats to give to bots at a new table")
    )
    add("--level", type=text.fold, choices=LEVELS, help=_("how well the bots play"))
    add("--no-hints", action=on, help=_("nobody may ask for a hint"))
    seconds = _("SECONDS")
    add("--clock", type=_number(range(CLOCKS.stop)), metavar=seconds, help=_("the time for a turn"))

    add = parser.add_argument_group(_("the rules")).add_argument
    add("--players", type=int, choices=SIZES, help=_("how many play"))
    add("--preset", type=_preset, choices=PRESETS, help=_("a well-known set of rules"))
    add(
        "--target",
        type=_number(TARGETS),
        metavar=_("POINTS"),
        help=_("the score that ends the game"),
    )
    add("--passing", type=text.fold, choices=get_args(Passing), help=_("whether cards are passed"))
    add("--jack-of-diamonds", action=on, default=None, help=_("J♦ scores −10"))
    add("--moon", type=text.fold, choices=get_args(Moon), help=_("+26 to the others, or −26"))
    for flag, meaning in [
        ("--no-queen-breaks-hearts", _("only a heart breaks hearts")),
        ("--no-must-break-hearts", _("hearts may be led after the first trick")),
        ("--first-trick-points", _("points may fall on the first trick")),
        ("--zero-tricks-bonus", _("taking no trick scores −5")),
        ("--sun", _("taking every trick doubles the moon")),
    ]:
        rule, is_on = flag.removeprefix("--").removeprefix("no-"), not flag.startswith("--no-")
        add(flag, dest=rule.replace("-", "_"), action="store_const", const=is_on, help=meaning)

    add = parser.add_argument_group(_("comfort")).add_argument
    add("--pace", type=text.fold, choices=get_args(Pace), help=_("how fast cards are shown"))
    add(
        "--turn-timer",
        type=_number(range(MAX_TURN_TIMER + 1)),
        metavar=seconds,
        help=_("play for me after this long"),
    )
    add("--letters", action=on, help=_("letters instead of suit symbols"))

    modes = parser.add_argument_group(_("other modes"))
    add = modes.add_mutually_exclusive_group().add_argument
    add("--plain", action=on, help=_("play line by line, as for a screen reader"))
    add("--json", action=on, help=_("one JSON object a line, for scripts"))
    add("--autoplay", action=on, help=_("a bot plays my seat and tells the story"))
    add("--verify", type=typed_path, metavar=_("FILE"), help=_("check a game's record, offline"))
    add("--find", action=on, help=_("list the lobbies on this network"))
    modes.add_argument("--strict", action=on, help=_("also require everyone's word on the result"))
    return parser


def _argparse_word(message: str) -> str:
    return {
        "usage: ": _("usage: "),
        "options": _("options"),
        "positional arguments": _("arguments"),
        "show this help message and exit": _("show this help"),
        "%(prog)s: error: %(message)s\n": _("%(prog)s: error: %(message)s") + "\n",
        "unrecognized arguments: %s": _("unknown arguments: %s"),
        "expected one argument": _("needs a value"),
        "not allowed with argument %s": _("cannot be used with %s"),
        "invalid %(type)s value: %(value)r": _("%(value)r is not a number"),
        "invalid choice: %(value)r (choose from %(choices)s)": _(
            "%(value)r is not one of %(choices)s"
        ),
    }.get(message, message)


def _text(limit: int) -> Callable[[str], str]:
    def read(typed: str) -> str:
        if not 0 < len(cleaned := text.clean(typed)) <= limit:
            raise argparse.ArgumentTypeError(_("use 1 to {limit} characters").format(limit=limit))
        return cleaned

    return read


def _number(allowed: range) -> Callable[[str], int]:
    def read(typed: str) -> int:
        if int(typed) not in allowed:
            sentence = _("use a number from {least} to {most}")
            raise argparse.ArgumentTypeError(sentence.format(least=allowed[0], most=allowed[-1]))
        return int(typed)

    return read


def _preset(typed: str) -> str:
    return text.fold(typed).replace(" ", "-").replace("_", "-")
