"""What each of the coach's sentences claims, written from the sentences and not from the coach.

An entry takes the `Facts` and the idea, and gives the claims, all of which must hold.
"""

from tests.support.coach import everyday, faults, plans
from tests.support.coach.facts import Facts

CLAIMS = everyday.CLAIMS | plans.CLAIMS | faults.CLAIMS


def is_true(idea, hand, seat, move):
    return all(CLAIMS[idea.theme](Facts(hand, seat, move), idea))


def is_real_choice(hand, seat):
    """Whether two of the moves that are open can lead to different scores, as far as is plain."""
    view = hand.view(seat)
    if view.board is None:
        return True
    facts = Facts(hand, seat, view.legal_moves()[:1])
    plain = ["all_alike", "all_winners", "nothing_at_stake"]
    return not any(all(CLAIMS[theme](facts, None)) for theme in plain)
