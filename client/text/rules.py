"""The rules in words."""

from collections.abc import Callable

from client.text.cards import label, suit_name
from client.text.language import _, ngettext, pgettext
from netcards.cards import Card, Suit
from netcards.hearts import Direction, IllegalMove, Reason, Rules
from netcards.protocol.charter import Level


def points(count: int) -> str:
    return ngettext("{count} point", "{count} points", count)


def decimal(number: float, signed: bool = False) -> str:
    return f"{number:{'+' * signed}.1f}".replace(".", pgettext("decimal mark", "."))


def levels() -> dict[Level, str]:
    return {"easy": _("easy"), "normal": _("normal"), "expert": _("expert")}


def level(bot: Level) -> str:
    return levels()[bot]


def direction(way: Direction) -> str:
    return [_("no pass"), _("pass left"), _("pass across"), _("pass right")][way]


def moon(rules: Rules) -> str:
    return _("old moon") if rules.moon == "old" else _("new moon")


def summary(rules: Rules) -> str:
    parts = [_("to {target}").format(target=rules.target), moon(rules)]
    if rules.jack_of_diamonds:
        parts.append(_("J♦ −10"))
    # Last, because a narrow title bar cuts the end, and its heading already says this.
    if rules.passing == "none":
        parts.append(_("no passing"))
    return ", ".join(parts)


def explain_target(rules: Rules) -> str:
    sentence = _("The game ends when someone reaches {target} points; the lowest total wins.")
    return sentence.format(target=rules.target)


def explain_passing(rules: Rules) -> str:
    if rules.passing == "none":
        return _("Nobody passes: you play the cards you are dealt.")
    return _("Each hand you pass three cards: left, right, across, then no pass.")


def explain_jack(rules: Rules) -> str:
    if rules.jack_of_diamonds:
        return _("Whoever takes J♦ scores −10.")
    return _("J♦ is an ordinary card.")


def explain_moon(rules: Rules) -> str:
    if rules.moon == "old":
        return _("Take every heart and Q♠, and each of the others scores 26.")
    return _("Take every heart and Q♠, and you score −26.")


def explain(rules: Rules) -> list[str]:
    return [
        _("Avoid points: each heart you take is 1, and Q♠ is 13."),
        explain_passing(rules),
        _("2♣ leads. Follow suit if you can. The highest card of the suit led takes the trick."),
        _("No points on the first trick. No heart may be led until a heart or Q♠ has fallen."),
        explain_jack(rules),
        explain_moon(rules),
        explain_target(rules),
    ]


def objection(illegal: IllegalMove, name: Callable[[Card], str] = label) -> str:
    sentence = {
        Reason.NOT_NOW: _("It is not your turn."),
        Reason.NOT_HELD: _("You do not hold that card: {card}."),
        Reason.PASS_THREE: _("You must pass exactly three cards."),
        Reason.PASS_REPEATS: _("You must pass three different cards."),
        Reason.LEAD_TWO_OF_CLUBS: _("You must lead the two of clubs."),
        Reason.FOLLOW_SUIT: _("You must follow {suit}."),
        Reason.POINTS_ON_FIRST_TRICK: _("No heart and no queen of spades on the first trick."),
        Reason.HEARTS_NOT_BROKEN: _("You cannot lead a heart until hearts are broken."),
        Reason.CLAIM_UNCERTAIN: _("You can claim only on lead, with every card a sure winner."),
    }[illegal.reason]
    card = name(illegal.card) if illegal.card else ""
    return sentence.format(card=card, suit=suit_name(illegal.suit or Suit.CLUBS))
