"""OpenSpiel's Hearts as a referee. It has four seats, and one way to score."""

from functools import cache
from typing import ClassVar

import pyspiel

from netcards.cards import DECK, Card
from netcards.hearts import Rules


def action(card: Card) -> int:
    return (card.rank - 2) * 4 + card.suit


CARD_OF = {action(card): card for card in DECK}


@cache
def _game(rules: Rules):
    options = {
        "jd_bonus": rules.jack_of_diamonds,
        "qs_breaks_hearts": rules.queen_breaks_hearts,
        "must_break_hearts": rules.must_break_hearts,
        "no_pts_on_first_trick": not rules.first_trick_points,
        "avoid_all_tricks_bonus": rules.zero_tricks_bonus,
    }
    return pyspiel.load_game("hearts", options)


class SpielHand:
    FIXED_RULES: ClassVar = {"moon": "old", "sun": False, "scoring": "standard", "partners": False}

    def __init__(self, rules: Rules, deal, number: int, totals=None, *, is_agreed_last=False):
        self._rules = rules
        self.state = _game(rules).new_initial_state()
        self.state.apply_action(int(rules.direction(number)))
        for cards in zip(*deal, strict=True):
            self.move(cards)

    def move(self, cards) -> None:
        for card in cards:
            self.state.apply_action(action(card))

    def turn(self) -> int:
        return self.state.current_player()

    def legal(self) -> set[Card]:
        return {CARD_OF[number] for number in self.state.legal_actions()}

    def scores(self) -> list[float]:
        scores = [26 - value for value in self.state.returns()]
        # The one difference: OpenSpiel drops the bonus for taking no trick in a hand with a moon.
        if self._rules.zero_tricks_bonus and sum(scores) > 26:
            return [score - 5 * (seat not in self._takers()) for seat, score in enumerate(scores)]
        return scores

    def _takers(self) -> set[int]:
        plays = [(CARD_OF[play.action], play.player) for play in self.state.full_history()[-52:]]
        tricks = [plays[start : start + 4] for start in range(0, 52, 4)]
        return {max(p for p in trick if p[0].suit is trick[0][0].suit)[1] for trick in tricks}
