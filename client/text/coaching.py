"""The coach's hints, and its verdicts on single moves, as sentences.

In each function, `names` are the players' names by seat, and `spell` writes cards either as short
labels or in whole words.
"""

from collections.abc import Sequence

from client.text import ideas, rules
from client.text.cards import labels
from client.text.ideas import Spell
from client.text.language import N_, _, ngettext, pgettext
from netcards.bots.coach import Explanation, Grade, Hint, Idea, MoveVerdict, SecondTry, Theme, Topic
from netcards.cards import Cards

_OUTCOMES = {
    Topic.WIN_GAME: N_("this hand wins you the game {figure}"),
    Topic.LOSE_GAME: N_("this hand loses you the game {figure}"),
    Topic.SHOOT_MOON: N_("you shoot the moon {figure}"),
    Topic.MOON_AGAINST: N_("someone else shoots the moon {figure}"),
    Topic.QUEEN: N_("you take the queen {figure}"),
    Topic.HEARTS: N_("you take {figure} hearts on average"),
    Topic.POINTS: N_("you score {figure} points on average"),
    Topic.JACK: N_("you take the jack of diamonds {figure}"),
    Topic.NO_TRICK: N_("you earn the bonus for no trick {figure}"),
    Topic.QUEEN_TO_RIVAL: N_("{name}, your main rival, takes the queen {figure}"),
}
# For each fault, the ideas that make the same point. The fault is left out if the reason given for
# the better move is one of them.
_SAID_AGAIN_BY = {
    Theme.MISSED_VOID: (Theme.VOID_SUIT, Theme.VOID_FOR_BIG),
    Theme.MISSED_FLUSH: (Theme.FLUSH,),
    Theme.MISSED_FREE_TRICK: (Theme.TAKE_LAST,),
    Theme.TOOK_POINTS: (Theme.DUCK_POINTS,),
    Theme.PLAYED_BIG_TO_WIN: (Theme.HOLD_BIG,),
    Theme.HIT_PARTNER: (Theme.SPARE_PARTNER,),
}
_MOST_CARDS_AS_GOOD = 3
# In characters. It is what fits in four rows of the narrowest screen, after word wrapping.
_LONGEST_ANSWER = 250
_CHANCE_LOST_WORTH_TELLING = 0.03


def hint(advice: Hint, names: Sequence[str], spell: Spell = labels) -> str:
    """The move and its idea, and then how it compares with the others."""
    said = [_("Hint: {cards}.").format(cards=spell(advice.cards))]
    if advice.is_toss_up:
        said.append(_("Here your cards are about as good as each other."))
        return _as_much_as_fits([*said, *_sentences(advice.ideas, names, spell)], spell)
    said += _sentences(advice.ideas, names, spell)
    if advice.why:
        said.append(_comparison(advice.why, advice.cards, advice.instead_of, names, spell))
    elif not advice.ideas:
        said.append(_("No one reason stands out."))
    if advice.as_good:
        others = ideas.the(advice.as_good[:_MOST_CARDS_AS_GOOD], spell)
        said.append(_("Just as good: {cards}.").format(cards=others))
    return _as_much_as_fits(said, spell)


def why(verdict: MoveVerdict, names: Sequence[str], spell: Spell = labels) -> str:
    """The answer to "why?": the idea behind a good move, or the fault and the better move."""
    said = [_graded(verdict, spell)]
    if not verdict.is_good:
        return _as_much_as_fits([*said, *_correction(verdict, names, spell)], spell)
    said += _sentences(verdict.ideas, names, spell)
    if verdict.better != verdict.chosen:
        sentence = _("The coach's choice, {cards}, is about as good.")
        said.append(sentence.format(cards=_move(verdict.better, spell)))
    elif verdict.why:
        said.append(_comparison(verdict.why, verdict.chosen, verdict.instead_of, names, spell))
    elif not verdict.ideas:
        said.append(_("No one reason stands out."))
    return _as_much_as_fits(said, spell)


def judgement(verdict: MoveVerdict, spell: Spell = labels) -> str:
    """The grade of a move in a finished hand and, unless it was good, what it cost.

    It does not give the better move away.
    """
    if verdict.is_good:
        return _graded(verdict, spell)
    if verdict.points_lost < 1 and verdict.chance_lost >= _CHANCE_LOST_WORTH_TELLING:
        cost = _("It cost little this time, but risked the game.")
    elif verdict.points_lost > 0:
        cost = _("Cost in points: {points}.").format(points=rules.decimal(verdict.points_lost))
    else:
        cost = _("It cost you no points this time.")
    return f"{_graded(verdict, spell)} {cost}"


def answer(verdict: MoveVerdict, names: Sequence[str], spell: Spell = labels) -> str:
    """What is wrong with a move, and the better one with its idea."""
    return _as_much_as_fits(_correction(verdict, names, spell), spell)


def second_try(outcome: SecondTry, cards: Cards) -> str:
    """What to tell a player who has tried `cards` in place of a mistake, in the review."""
    sentence = {
        SecondTry.NO_BETTER: _("{cards}: no better than your move in the game."),
        SecondTry.BETTER: _("{cards}: better, but you can do better still."),
        SecondTry.GOOD: _("{cards}: a good choice."),
    }[outcome]
    return sentence.format(cards=labels(cards))


def grade(given: Grade) -> str:
    return {
        Grade.GOOD: pgettext("a move's grade", "good"),
        Grade.INACCURACY: _("inaccuracy"),
        Grade.MISTAKE: _("mistake"),
        Grade.BLUNDER: _("blunder"),
    }[given]


def _correction(verdict: MoveVerdict, names: Sequence[str], spell: Spell) -> list[str]:
    # Trick 0 is the pass.
    sentence = _("The coach plays {cards}.") if verdict.trick else _("The coach passes {cards}.")
    fault = _sentences(_fault_worth_telling(verdict), names, spell)
    reasons = _sentences(verdict.ideas[:1], names, spell)
    if verdict.why:
        reasons.append(_comparison(verdict.why, verdict.better, verdict.chosen, names, spell))
    if not (fault or reasons):
        reasons.append(_("It does a little better in several ways, and none stands out."))
    return [*fault, sentence.format(cards=_move(verdict.better, spell)), *reasons]


def _fault_worth_telling(verdict: MoveVerdict) -> list[Idea]:
    if verdict.fault is None:
        return []
    repeats = _SAID_AGAIN_BY.get(verdict.fault.theme, ())
    return [] if verdict.ideas and verdict.ideas[0].theme in repeats else [verdict.fault]


def _move(cards: Cards, spell: Spell) -> str:
    """A move, for the middle of a sentence. One card gets "the"; the three of a pass do not."""
    return ideas.the(cards, spell) if len(cards) == 1 else spell(cards)


def _as_much_as_fits(sentences: Sequence[str], spell: Spell) -> str:
    """Join the sentences, dropping the last ones if the screen has no room for them.

    Text whose cards are spelt in whole words is read aloud, so it is never shortened.
    """
    said = list(sentences)
    while spell is labels and len(" ".join(said)) > _LONGEST_ANSWER:
        said.pop()
    return " ".join(said)


def _comparison(
    why: Explanation, better: Cards, worse: Cards, names: Sequence[str], spell: Spell
) -> str:
    """A sentence that compares two moves by the figure in `why`, from the coach's simulations."""
    # The move with the larger figure comes first and gets the full clause, as in "With the K♠, you
    # take the queen about 4 times in 10; with the 7♠, almost never."
    (low, other), (high, first) = sorted([(why.better, better), (why.worse, worse)])
    is_count = why.topic in (Topic.HEARTS, Topic.POINTS)
    more, less = map(rules.decimal, (high, low)) if is_count else _chances(high, low)
    rival = "" if why.rival is None else names[why.rival]
    outcome = _(_OUTCOMES[why.topic]).format(figure=more, name=rival)
    if len(first) > 1:
        sentence = _("Passing {first}, {outcome}; passing {other}, {figure}.")
    else:
        sentence = _("With {first}, {outcome}; with {other}, {figure}.")
    return sentence.format(
        first=_move(first, spell), outcome=outcome, other=_move(other, spell), figure=less
    )


def _graded(verdict: MoveVerdict, spell: Spell) -> str:
    sentence = _("{cards}: a good choice.") if verdict.is_good else _("{cards}: {grade}.")
    said = sentence.format(cards=spell(verdict.chosen), grade=grade(verdict.grade))
    return said[0].upper() + said[1:]


def _sentences(found: Sequence[Idea], names: Sequence[str], spell: Spell) -> list[str]:
    return [ideas.sentence(idea, names, spell) for idea in found]


def _chances(high: float, low: float) -> tuple[str, str]:
    """Two probabilities in words, as "about 4 times in 10".

    They are given as percentages if rounding to tenths would hide or exaggerate the difference.
    """
    if high - low >= 0.1 and round(10 * high) > round(10 * low):
        return _in_tenths(high), _in_tenths(low)
    sentence = _("{percent}% of the time")
    return sentence.format(percent=round(100 * high)), sentence.format(percent=round(100 * low))


def _in_tenths(chance: float) -> str:
    tenths = round(10 * chance)
    if tenths == 0:
        return _("almost never")
    if tenths == 10:
        return _("nearly every time")
    return ngettext("about {count} time in 10", "about {count} times in 10", tenths)
