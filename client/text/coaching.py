"""The coach's findings in players' words."""

from collections import Counter
from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING

from client.text import rules
from client.text.cards import labels
from client.text.language import N_, _, ngettext, pgettext
from netcards.cards import Cards

# The coach brings in numpy, which a game does without until a hint is asked for. So topics and
# grades are looked up here by their values.
if TYPE_CHECKING:
    from netcards.bots.coach import Explanation, Grade, Hint, Verdict

Spell = Callable[[Cards], str]
_OUTCOMES = {
    "win_game": N_("this hand wins you the game {figure}"),
    "lose_game": N_("this hand loses you the game {figure}"),
    "shoot_moon": N_("you shoot the moon {figure}"),
    "moon_against": N_("someone else shoots the moon {figure}"),
    "queen": N_("you take the queen {figure}"),
    "hearts": N_("you take {figure} hearts on average"),
    "jack": N_("you take the jack of diamonds {figure}"),
    "no_trick": N_("you earn the bonus for no trick {figure}"),
    "queen_to_rival": N_("{name}, your main rival, takes the queen {figure}"),
}


def hint(advice: "Hint", names: Sequence[str], spell: Spell = labels) -> str:
    """The move, and the reason if the playouts show one. `names` are by seat."""
    move = _("Hint: {cards}.").format(cards=spell(advice.cards))
    if advice.why is None:
        return move
    return f"{move} {reason(advice.why, advice.cards, advice.instead_of, names, spell)}"


def reason(
    why: "Explanation", better: Cards, worse: Cards, names: Sequence[str], spell: Spell = labels
) -> str:
    # The larger figure comes first, because the second is told without its verb.
    (low, other), (high, first) = sorted([(why.better, better), (why.worse, worse)])
    more, less = map(rules.decimal, (high, low)) if why.topic == "hearts" else _chances(high, low)
    rival = "" if why.rival is None else names[why.rival]
    outcome = _(_OUTCOMES[why.topic]).format(figure=more, name=rival)
    if len(first) > 1:
        sentence = _("Passing {first}, {outcome}; passing {other}, {figure}.")
    else:
        sentence = _("With {first}, {outcome}; with {other}, {figure}.")
    return sentence.format(first=spell(first), outcome=outcome, other=spell(other), figure=less)


def _chances(high: float, low: float) -> tuple[str, str]:
    """In tenths, unless those would hide the difference or make much more of it."""
    if high - low >= 0.1 and round(10 * high) > round(10 * low):
        return _in_tenths(high), _in_tenths(low)
    sentence = _("{percent}% of the time")
    return sentence.format(percent=round(100 * high)), sentence.format(percent=round(100 * low))


def _in_tenths(chance: float) -> str:
    if (tenths := round(10 * chance)) in (0, 10):
        return _("nearly every time") if tenths else _("almost never")
    return ngettext("about {count} time in 10", "about {count} times in 10", tenths)


def grade(given: "Grade") -> str:
    return {
        "good": pgettext("a move's grade", "good"),
        "inaccuracy": _("inaccuracy"),
        "mistake": _("mistake"),
        "blunder": _("blunder"),
    }[given]


def tally(verdicts: Sequence["Verdict"]) -> str:
    counts = Counter(verdict.grade.value for verdict in verdicts)
    parts = {
        "good": ngettext("{count} good", "{count} good", counts["good"]),
        "inaccuracy": ngettext("{count} inaccuracy", "{count} inaccuracies", counts["inaccuracy"]),
        "mistake": ngettext("{count} mistake", "{count} mistakes", counts["mistake"]),
        "blunder": ngettext("{count} blunder", "{count} blunders", counts["blunder"]),
    }
    choices = ngettext("{count} real choice", "{count} real choices", len(verdicts))
    told = ", ".join(part for name, part in parts.items() if counts[name])
    return _("{name}: {text}").format(name=choices, text=told) + "." if told else f"{choices}."


def place(verdict: "Verdict") -> str:
    sentence = _("Hand {hand}, trick {trick}") if verdict.trick else _("Hand {hand}, the pass")
    return sentence.format(hand=verdict.number, trick=verdict.trick)


def move(verdict: "Verdict") -> str:
    sentence = _("you played {cards}") if verdict.trick else _("you passed {cards}")
    return sentence.format(cards=labels(verdict.chosen))


def judgement(verdict: "Verdict") -> str:
    """The grade and the cost. It does not give the better move away.

    A move can save points and still lose the game, so only what it did cost is told.
    """
    cards, percent = labels(verdict.chosen), round(100 * verdict.chance_lost)
    if verdict.grade == "good":
        return _("{cards}: a good choice.").format(cards=cards)
    sentence = {
        (True, True): _(
            "{cards}: {grade}. Cost in points: {points}; in chance to win: {percent}%."
        ),
        (True, False): _("{cards}: {grade}. Cost in points: {points}."),
        (False, True): _("{cards}: {grade}. Cost in chance to win: {percent}%."),
        (False, False): _("{cards}: {grade}."),
    }[round(verdict.points_lost, 1) > 0, percent > 0]
    points = rules.decimal(verdict.points_lost)
    return sentence.format(cards=cards, grade=grade(verdict.grade), points=points, percent=percent)


def answer(verdict: "Verdict", names: Sequence[str]) -> str:
    """The better move, and why."""
    sentence = _("The coach plays {cards}.") if verdict.trick else _("The coach passes {cards}.")
    if verdict.why is None:
        why = _("It does a little better in several ways, and none stands out.")
    else:
        why = reason(verdict.why, verdict.better, verdict.chosen, names)
    return f"{sentence.format(cards=labels(verdict.better))} {why}"
