"""The coach's review of a game as sentences: the count of each grade, luck, mistakes and habits."""

from collections import Counter
from collections.abc import Sequence

from client.text import coaching, ideas, rules
from client.text.cards import labels
from client.text.ideas import Spell
from client.text.language import N_, _, ngettext
from netcards.bots.coach import Grade, MoveVerdict, Report, Theme, habits
from netcards.bots.coach.habits import Habit

_HABITS = {
    Theme.KEPT_UNGUARDED: N_("you kept {spade} unguarded"),
    Theme.GAVE_UP_GUARD: N_("you gave up a low spade that you needed"),
    Theme.PASSED_GUARDED: N_("you passed {spade} when it was well guarded"),
    Theme.KEPT_HIGH: N_("you kept a high card that you could have got rid of"),
    Theme.MISSED_VOID: N_("you missed the chance to void a suit"),
    Theme.HELD_BIG: N_("you kept {spade} when you could have dropped it"),
    Theme.PLAYED_BIG_TO_WIN: N_("you played {spade} where it could win the trick"),
    Theme.RISKED_CATCHING: N_("you played a spade high enough to catch the queen"),
    Theme.TOOK_POINTS: N_("you went for a trick with points when you could duck"),
    Theme.DID_NOT_DUCK: N_("you played high when it was safer to duck"),
    Theme.MISSED_FREE_TRICK: N_("you ducked a safe trick instead of using up a high card"),
    Theme.LED_INTO_VOID: N_("you led a suit that an opponent was out of"),
    Theme.LED_HIGH: N_("you led high when you had a low card to lead"),
    Theme.MISSED_FLUSH: N_("you missed the chance to flush out the queen"),
    Theme.HIT_PARTNER: N_("you put points on your partner's trick"),
    Theme.ALLOWED_MOON: N_("you left the way open to an opponent's moon"),
    Theme.MISSED_MOON: N_("you let a chance of the moon slip"),
    Theme.MISSED_JACK: N_("you let the jack of diamonds slip"),
}


def summary(report: Report, earlier: Sequence[Report], spell: Spell = labels) -> list[str]:
    """The review as sentences, without the list of mistakes.

    `earlier` are the reports on the player's earlier games.
    """
    return [tally(report.verdicts), *habit(report, earlier, spell), _luck(report)]


def mistake(verdict: MoveVerdict, names: Sequence[str], spell: Spell = labels) -> str:
    """Where in the game a mistake was made, what it cost, and which move was better."""
    judgement = coaching.judgement(verdict, spell)
    return f"{place(verdict)}. {judgement} {coaching.answer(verdict, names, spell)}"


def habit(report: Report, earlier: Sequence[Report], spell: Spell = labels) -> list[str]:
    """Sentences on the commonest fault in this game, compared with the earlier games.

    If another fault was the commonest in the earlier games, a last sentence says how often that one
    occurred in this game. A fault counts only if it was made at least twice.
    """
    said = []
    current = habits.worst([report])
    former = habits.worst(earlier)
    if current:
        sentence = _("Your habit in this game: {times} {habit}.")
        said.append(sentence.format(times=_times(current.times), habit=_habit(current, spell)))
        if earlier:
            said.append(_trend(current, habits.count(current.theme, earlier)))
    if former and not (current and current.theme is former.theme):
        former_in_this_game = habits.count(former.theme, [report])
        sentence = _("In your earlier games, {times} {habit}. In this one: {now}.")
        words = _habit(former, spell)
        said.append(
            sentence.format(
                times=_times(former.times), habit=words, now=_times(former_in_this_game.times)
            )
        )
    return said


def habit_over_games(reports: Sequence[Report], spell: Spell = labels) -> str:
    """The commonest fault in these games, which are latest first. Empty if none recurs."""
    worst = habits.worst(reports)
    if worst is None:
        return ""
    sentence = _("Your main habit: {times} {habit}.")
    said = sentence.format(times=_times(worst.times), habit=_habit(worst, spell))
    half = len(reports) // 2
    if not half:
        return said
    recent = habits.count(worst.theme, reports[:half])
    older = habits.count(worst.theme, reports[half:])
    change = _("Lately: {recent}. Before that: {earlier}.")
    return f"{said} {change.format(recent=_rate(recent), earlier=_rate(older))}"


def tally(verdicts: Sequence[MoveVerdict]) -> str:
    """How many moves got each grade, as in "3 real choices: 2 good, 1 blunder"."""
    counts = Counter(verdict.grade for verdict in verdicts)
    good, inaccuracies, mistakes, blunders = (counts[grade] for grade in Grade)
    parts = {
        Grade.GOOD: ngettext("{count} good", "{count} good", good),
        Grade.INACCURACY: ngettext("{count} inaccuracy", "{count} inaccuracies", inaccuracies),
        Grade.MISTAKE: ngettext("{count} mistake", "{count} mistakes", mistakes),
        Grade.BLUNDER: ngettext("{count} blunder", "{count} blunders", blunders),
    }
    choices = ngettext("{count} real choice", "{count} real choices", len(verdicts))
    told = ", ".join(part for grade, part in parts.items() if counts[grade])
    return _("{name}: {text}").format(name=choices, text=told) + "." if told else f"{choices}."


def place(verdict: MoveVerdict) -> str:
    """Where in the game a move was made, as in "Hand 2, trick 5"."""
    sentence = _("Hand {hand}, trick {trick}") if verdict.trick else _("Hand {hand}, the pass")
    return sentence.format(hand=verdict.number, trick=verdict.trick)


def move(verdict: MoveVerdict) -> str:
    sentence = _("you played {cards}") if verdict.trick else _("you passed {cards}")
    return sentence.format(cards=labels(verdict.chosen))


def _luck(report: Report) -> str:
    luck = sum(hand.cards + hand.received for hand in report.luck)
    lost = sum(verdict.points_lost for verdict in report.verdicts)
    if luck >= 0:
        sentence = _("Your cards were {luck} points better than average; mistakes cost you {lost}.")
    else:
        sentence = _("Your cards were {luck} points worse than average; mistakes cost you {lost}.")
    return sentence.format(luck=rules.decimal(abs(luck)), lost=rules.decimal(lost))


def _habit(found: Habit, spell: Spell) -> str:
    spade = _("a high spade") if found.card is None else ideas.the([found.card], spell)
    return _(_HABITS[found.theme]).format(spade=spade)


def _trend(in_this_game: Habit, in_earlier_games: Habit) -> str:
    if not in_earlier_games.times:
        return _("It did not happen in your earlier games.")
    # This compares the two rates of faults per hand, without dividing.
    if in_this_game.times * in_earlier_games.hands < in_earlier_games.times * in_this_game.hands:
        sentence = _("That is {recent}, better than in your earlier games: {earlier}.")
    else:
        sentence = _("That is {recent}, no better than in your earlier games: {earlier}.")
    return sentence.format(recent=_rate(in_this_game), earlier=_rate(in_earlier_games))


def _rate(found: Habit) -> str:
    sentence = ngettext("{{times}} in {count} hand", "{{times}} in {count} hands", found.hands)
    return sentence.format(times=_times(found.times))


def _times(count: int) -> str:
    words = [_("not once"), _("once"), _("twice"), _("three times")]
    return words[count] if count < len(words) else _("{count} times").format(count=count)
