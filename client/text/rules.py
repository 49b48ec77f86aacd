"""The rules in words."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any

from client.text.cards import label, labels, rank_name, suit_name
from client.text.language import _, ngettext, pgettext
from netcards.cards import TWO_OF_CLUBS, Card, Suit
from netcards.hearts import Direction, IllegalMove, Reason, Rules
from netcards.hearts.rules import PRESETS, SIZES
from netcards.protocol.charter import Level, TableOptions

_USUAL_TARGETS = (25, 50, 75, 100, 150, 200, 300, 500)


@dataclass(frozen=True, slots=True)
class Option:
    """One row of the rules form."""

    label: str
    choices: dict[Any, str]
    explanation: str
    """One line, about the value that is chosen now."""


def points(count: int) -> str:
    return ngettext("{count} point", "{count} points", count)


def decimal(number: float, signed: bool = False) -> str:
    return f"{number:{'+' * signed}.1f}".replace(".", pgettext("decimal mark", "."))


def levels() -> dict[Level, str]:
    return {"easy": _("easy"), "normal": _("normal"), "expert": _("expert")}


def level(bot: Level) -> str:
    return levels()[bot]


def direction(way: Direction) -> str:
    return {
        Direction.NONE: _("no pass"),
        Direction.LEFT: _("pass left"),
        Direction.RIGHT: _("pass right"),
        Direction.ACROSS: _("pass across"),
        Direction.SECOND_LEFT: _("pass second left"),
        Direction.SECOND_RIGHT: _("pass second right"),
    }[way]


def size(players: int) -> str:
    return ngettext("{count} player", "{count} players", players)


def summary(rules: Rules, with_size: bool = True) -> str:
    """The target, the moon, and whatever else differs from the usual game."""
    differences = {
        size(rules.players): with_size and rules.players != Rules().players,
        _("to {target}").format(target=rules.target): True,
        _moons()[rules.moon]: True,
        _("sun"): rules.sun,
        _("J♦ −10"): rules.jack_of_diamonds,
        _("no tricks −5"): rules.zero_tricks_bonus,
        _("only ♥ breaks ♥"): rules.must_break_hearts and not rules.queen_breaks_hearts,
        _("♥ led freely"): not rules.must_break_hearts,
        _("points on trick 1"): rules.first_trick_points,
        # Last, because a narrow title bar cuts the end, and its heading already gives the pass.
        _("always pass"): rules.passing == "no-hold",
        _("no passing"): rules.passing == "none",
    }
    return ", ".join(words for words, applies in differences.items() if applies)


def explain(rules: Rules) -> list[str]:
    """The whole game at this table, a sentence or two at a time."""
    trick = _("{card} leads. Follow suit if you can. The highest card of the suit led wins.")
    sentences = [
        _("Avoid points: each heart you take is 1, and Q♠ is 13."),
        explain_size(rules),
        explain_passing(rules),
        trick.format(card=label(rules.first_lead)),
        _explain_first_trick(rules),
        _explain_heart_lead(rules),
        explain_jack(rules) if rules.jack_of_diamonds else "",
        _explain_zero_tricks(rules) if rules.zero_tricks_bonus else "",
        explain_moon(rules),
        _explain_sun(rules) if rules.sun else "",
        explain_target(rules),
    ]
    return [sentence for sentence in sentences if sentence]


def explain_table(rules: Rules, options: TableOptions) -> list[str]:
    """The game, and then the hints and any clock."""
    rows = [hints_option(options.hints), *[clock_option(options.clock)] * bool(options.clock)]
    return [*explain(rules), *(row.explanation for row in rows)]


def presets() -> dict[str, tuple[str, str]]:
    """The label and the explanation of each preset, by its name in `PRESETS`."""
    return {
        "dame-de-pique": (_("Dame de Pique"), _("The usual game: a heart or Q♠ breaks hearts.")),
        "classic": (_("Classic"), _("Only a heart breaks hearts.")),
        "omnibus": (_("Omnibus"), _("J♦ scores −10, and taking no trick scores −5.")),
    }


def preset_of(rules: Rules) -> str | None:
    """The preset that these rules are, whatever their size and target."""
    plain = replace(rules, players=Rules().players, target=Rules().target)
    return next((name for name, preset in PRESETS.items() if preset == plain), None)


def options(rules: Rules) -> dict[str, Option]:
    """A row for each field of `Rules`, by the field's name."""
    targets = {target: str(target) for target in sorted({*_USUAL_TARGETS, rules.target})}
    passes = {"alternate": _("alternate"), "no-hold": _("always pass"), "none": _("no passing")}
    return {
        "players": Option(_("Players"), {n: str(n) for n in SIZES}, explain_size(rules)),
        "target": Option(_("Target"), targets, explain_target(rules)),
        "passing": Option(_("Passing"), passes, explain_passing(rules)),
        "must_break_hearts": _switch(_("Hearts must be broken"), _explain_heart_lead(rules)),
        "queen_breaks_hearts": _switch(_("Q♠ breaks hearts"), _explain_queen(rules)),
        "first_trick_points": _switch(_("Points on the first trick"), _explain_first_trick(rules)),
        "jack_of_diamonds": _switch(_("J♦ −10"), explain_jack(rules)),
        "zero_tricks_bonus": _switch(_("No tricks −5"), _explain_zero_tricks(rules)),
        "moon": Option(_("Moon"), _moons(), explain_moon(rules)),
        "sun": _switch(_("Sun"), _explain_sun(rules)),
    }


def hints_option(allowed: bool) -> Option:
    if allowed:
        return _switch(_("Hints"), _("Anyone may ask for a hint. The score sheet counts them."))
    return _switch(_("Hints"), _("No hints at this table."))


def clock_option(seconds: int) -> Option:
    """`seconds` is 0 at a table with no clock."""
    times = {s: f"{s} s" if s else _("off") for s in sorted({0, 15, 30, 60, 120, seconds})}
    if not seconds:
        return Option(_("Clock"), times, _("Everyone takes the time that they need."))
    sentence = _("After {seconds} s on your turn, a card is played for you.")
    return Option(_("Clock"), times, sentence.format(seconds=seconds))


def explain_size(rules: Rules) -> str:
    if rules.removed:
        sentence = _("{players} players hold {count} cards each. Taken out: {cards}.")
    else:
        sentence = _("{players} players hold {count} cards each.")
    cards = labels(rules.removed)
    return sentence.format(players=rules.players, count=rules.hand_size, cards=cards)


def explain_target(rules: Rules) -> str:
    sentence = _("The game ends when someone reaches {target} points; the lowest total wins.")
    return sentence.format(target=rules.target)


def explain_passing(rules: Rules) -> str:
    if rules.passing == "none":
        return _("Nobody passes: you play the cards you are dealt.")
    words = {
        Direction.NONE: pgettext("where a pass goes", "none"),
        Direction.LEFT: pgettext("where a pass goes", "left"),
        Direction.RIGHT: pgettext("where a pass goes", "right"),
        Direction.ACROSS: pgettext("where a pass goes", "across"),
        Direction.SECOND_LEFT: pgettext("where a pass goes", "2nd left"),
        Direction.SECOND_RIGHT: pgettext("where a pass goes", "2nd right"),
    }
    cycle = dict.fromkeys(rules.direction(number) for number in range(1, len(Direction) + 1))
    return _("Pass three cards: {ways}.").format(ways=", ".join(words[way] for way in cycle))


def explain_jack(rules: Rules) -> str:
    if rules.jack_of_diamonds:
        return _("Whoever takes J♦ scores −10.")
    return _("J♦ is an ordinary card.")


def explain_moon(rules: Rules) -> str:
    return {
        "old": _("Take every heart and Q♠, and each of the others scores 26."),
        "new": _("Take every heart and Q♠, and you score −26."),
        "auto": _("Every heart and Q♠: the others score 26, or you −26 if that would lose."),
    }[rules.moon]


def _explain_sun(rules: Rules) -> str:
    if rules.sun:
        return _("Taking every trick doubles the moon, to 52.")
    return _("Taking every trick is an ordinary moon.")


def _explain_zero_tricks(rules: Rules) -> str:
    if rules.zero_tricks_bonus:
        return _("Whoever takes no trick scores −5.")
    return _("Taking no trick scores nothing.")


def _explain_first_trick(rules: Rules) -> str:
    if rules.first_trick_points:
        return _("A heart or Q♠ may be discarded on the first trick.")
    return _("No heart and no Q♠ on the first trick.")


def _explain_heart_lead(rules: Rules) -> str:
    if not rules.must_break_hearts:
        return _("A heart may be led at any time after the first trick.")
    if rules.queen_breaks_hearts:
        return _("No heart may be led until a heart or Q♠ has fallen.")
    return _("No heart may be led until a heart has fallen.")


def _explain_queen(rules: Rules) -> str:
    if rules.must_break_hearts:
        return _explain_heart_lead(rules)
    return _("This changes nothing while hearts need not be broken.")


def _moons() -> dict[str, str]:
    return {"old": _("old moon"), "new": _("new moon"), "auto": _("auto moon")}


def _switch(name: str, explanation: str) -> Option:
    return Option(name, {False: _("no"), True: _("yes")}, explanation)


def objection(illegal: IllegalMove, name: Callable[[Card], str] = label) -> str:
    sentence = {
        Reason.NOT_NOW: _("It is not your turn."),
        Reason.NOT_HELD: _("You do not hold that card: {card}."),
        Reason.PASS_THREE: _("You must pass exactly three cards."),
        Reason.PASS_REPEATS: _("You must pass three different cards."),
        Reason.LEAD_TWO_OF_CLUBS: _("You must lead the {rank} of clubs."),
        Reason.FOLLOW_SUIT: _("You must follow {suit}."),
        Reason.POINTS_ON_FIRST_TRICK: _("No heart and no queen of spades on the first trick."),
        Reason.HEARTS_NOT_BROKEN: _("You cannot lead a heart until hearts are broken."),
        Reason.CLAIM_UNCERTAIN: _("You can claim only on lead, with every card a sure winner."),
    }[illegal.reason]
    card = name(illegal.card) if illegal.card else ""
    rank = rank_name((illegal.wanted or TWO_OF_CLUBS).rank)
    return sentence.format(card=card, rank=rank, suit=suit_name(illegal.suit or Suit.CLUBS))
