"""Whether some hands could have taken the totals from one point to another."""

from collections.abc import Sequence
from math import gcd

from netcards.hearts.rules import JACK_POINTS, ZERO_TRICKS_POINTS, Rules


def could_follow(rules: Rules, before: Sequence[int], after: Sequence[int], hands: int) -> bool:
    """False if this many hands cannot have made the difference.

    It tests each side's gain, and the sum of the gains. So totals that pass may still be false.
    """
    gains = [after[side[0]] - before[side[0]] for side in rules.sides]
    least, most = _limits_for_a_side(rules)
    are_within_limits = all(hands * least <= gain <= hands * most for gain in gains)
    return are_within_limits and _is_possible_sum(rules, sum(gains), hands)


def _moons(rules: Rules) -> list[int]:
    """What a moon can be worth."""
    total = rules.values.total
    return [total, 2 * total] if rules.sun else [total]


def _limits_for_a_side(rules: Rules) -> tuple[int, int]:
    """The lowest and the highest score in one hand."""
    moon = max(_moons(rules))
    least = 0 if rules.moon == "old" else -moon
    if rules.jack_of_diamonds:
        least += JACK_POINTS
    if rules.zero_tricks_bonus:
        least = min(least, ZERO_TRICKS_POINTS)
    return least, rules.values.total if rules.moon == "new" else moon


def _is_possible_sum(rules: Rules, total: int, hands: int) -> bool:
    sums = _sums_of_one_hand(rules)
    least = min(sums)
    # Any hand's sum is the least, plus a whole number of these steps.
    step = gcd(*(each - least for each in sums)) or 1
    is_within_limits = hands * least <= total <= hands * max(sums)
    return is_within_limits and (total - hands * least) % step == 0


def _sums_of_one_hand(rules: Rules) -> set[int]:
    """What the sides' scores for one hand can add up to."""
    others = len(rules.sides) - 1
    penalties = {rules.values.total}
    if rules.moon != "new":
        penalties.update(others * moon for moon in _moons(rules))
    if rules.moon != "old":
        penalties.update(-moon for moon in _moons(rules))
    jack = JACK_POINTS if rules.jack_of_diamonds else 0
    bonus = ZERO_TRICKS_POINTS if rules.zero_tricks_bonus else 0
    return {
        penalty + jack + bonus * sides_with_no_trick
        for penalty in penalties
        for sides_with_no_trick in range(others + 1)
    }
