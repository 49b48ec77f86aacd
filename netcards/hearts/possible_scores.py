"""Checks scores that come with no log: could so many hands have given these totals?

A *side* is a pair of partners, or else a single player.
"""

from collections.abc import Sequence
from math import gcd

from netcards.hearts.rules import JACK_POINTS, ZERO_TRICKS_POINTS, Rules


def could_follow(rules: Rules, before: Sequence[int], after: Sequence[int], hands: int) -> bool:
    """False if `hands` hands cannot have taken the totals from `before` to `after`.

    Only each side's gain and the sum of the gains are tested, so some impossible totals pass.
    """
    gains = [after[side[0]] - before[side[0]] for side in rules.sides]
    least, most = _limits_for_a_side(rules)
    are_within_limits = all(hands * least <= gain <= hands * most for gain in gains)
    return are_within_limits and _is_possible_sum(rules, sum(gains), hands)


def _moon_values(rules: Rules) -> list[int]:
    """What shooting the moon can be worth. With the `sun` rule, taking every trick doubles it."""
    total = rules.values.total
    return [total, 2 * total] if rules.sun else [total]


def _limits_for_a_side(rules: Rules) -> tuple[int, int]:
    """The lowest and the highest score that one side can get in one hand."""
    moon = max(_moon_values(rules))
    least = 0 if rules.moon == "old" else -moon
    if rules.jack_of_diamonds:
        least += JACK_POINTS
    if rules.zero_tricks_bonus:
        least = min(least, ZERO_TRICKS_POINTS)
    most = rules.values.total if rules.moon == "new" else moon
    return least, most


def _is_possible_sum(rules: Rules, total: int, hands: int) -> bool:
    sums = _sums_of_one_hand(rules)
    least = min(sums)
    # Any hand's sum is the least, plus a whole number of these steps.
    step = gcd(*(hand_sum - least for hand_sum in sums)) or 1
    is_within_limits = hands * least <= total <= hands * max(sums)
    return is_within_limits and (total - hands * least) % step == 0


def _sums_of_one_hand(rules: Rules) -> set[int]:
    """What the sides' scores for one hand can add up to."""
    other_sides = len(rules.sides) - 1
    penalties = {rules.values.total}
    if rules.moon != "new":
        penalties.update(other_sides * moon for moon in _moon_values(rules))
    if rules.moon != "old":
        penalties.update(-moon for moon in _moon_values(rules))
    jack = JACK_POINTS if rules.jack_of_diamonds else 0
    bonus = ZERO_TRICKS_POINTS if rules.zero_tricks_bonus else 0
    return {
        penalty + jack + bonus * sides_with_no_trick
        for penalty in penalties
        for sides_with_no_trick in range(other_sides + 1)
    }
