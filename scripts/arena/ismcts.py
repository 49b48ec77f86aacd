"""OpenSpiel's information-set search, as an opponent at four seats in the standard game."""

_EXPLORATION = 10.0
_SIMULATIONS = 1000


class Ismcts:
    """It searches a state of its own, and so must be told the deal and every move."""

    def __init__(self, seed: int) -> None:
        import pyspiel

        rollouts = pyspiel.RandomRolloutEvaluator(1, seed)
        policy = pyspiel.ISMCTSFinalPolicyType.MAX_VISIT_COUNT
        # The binding takes no keywords: no limit on sampled deals, and neither of its two options.
        defaults = (-1, policy, False, False)
        self._bot = pyspiel.ISMCTSBot(seed, rollouts, _EXPLORATION, _SIMULATIONS, *defaults)

    def follow(self, deal, history) -> None:
        self._deal = deal
        self._history = history

    def choose_pass(self, view):
        # It crashes if asked to pass after its giver has, so it is always asked as seat 0.
        return self._search(view, self._deal[view.seat :] + self._deal[: view.seat], [], moves=3)

    def choose_play(self, view):
        return self._search(view, self._deal, self._history, moves=1)[0]

    def _search(self, view, deal, history, moves):
        from tests.support.referee.spiel import CARD_OF, SpielHand

        hand = SpielHand(view.rules, deal, view.number)
        chosen = []
        hand.move(history)
        for _ in range(moves):
            legal = hand.state.legal_actions()
            chosen.append(CARD_OF[legal[0] if len(legal) == 1 else self._bot.step(hand.state)])
            hand.move(chosen[-1:])
        return chosen
