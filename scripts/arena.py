"""Bots against bots, two against two, on duplicate deals: `python -m scripts.arena normal easy`.

Each deal is played twice with the sides swapped, and that pair is one sample.
"""

import argparse
import os
import random
import statistics
import time
from concurrent.futures import ProcessPoolExecutor
from functools import partial

from tqdm import tqdm

from netcards.bots import LEVELS, make_bot
from netcards.cards import DECK
from netcards.hearts import Hand, Rules
from netcards.hearts.rules import NO_SCORE, SEATS, shooter


class Ismcts:
    """OpenSpiel's information-set search at 1,000 simulations, which needs a state of its own."""

    def __init__(self, seed: int) -> None:
        import pyspiel

        rollouts = pyspiel.RandomRolloutEvaluator(1, seed)
        policy = pyspiel.ISMCTSFinalPolicyType.MAX_VISIT_COUNT
        self._bot = pyspiel.ISMCTSBot(seed, rollouts, 10.0, 1000, -1, policy, False, False)

    def follow(self, deal, history) -> None:
        self._deal, self._history = deal, history

    def choose_pass(self, view):
        # It crashes if asked to pass after its giver has, so it is always asked as seat 0.
        return self._search(view, self._deal[view.seat :] + self._deal[: view.seat], [], moves=3)

    def choose_play(self, view):
        return self._search(view, self._deal, self._history, moves=1)[0]

    def _search(self, view, deal, history, moves):
        from scripts.referee import CARD_OF, action, spiel_state

        state, chosen = spiel_state(deal, view.rules, view.number), []
        for card in history:
            state.apply_action(action(card))
        for _ in range(moves):
            legal = state.legal_actions()
            chosen.append(legal[0] if len(legal) == 1 else self._bot.step(state))
            state.apply_action(chosen[-1])
        return [CARD_OF[number] for number in chosen]


def seat_bots(sides, seed: int, swap: int):
    levels = [sides[(seat + swap) % 2] for seat in SEATS]
    return [
        Ismcts(4 * seed + seat) if level == "ismcts" else make_bot(level, 4 * seed + seat)
        for seat, level in enumerate(levels)
    ]


def play_hand(bots, rules: Rules, rng: random.Random, number: int, totals, times) -> Hand:
    deck = rng.sample(DECK, 52)
    deal, history = [deck[seat::4] for seat in SEATS], []
    hand = Hand(rules, deal, number, totals)
    for bot in bots:
        if isinstance(bot, Ismcts):
            bot.follow(deal, history)

    def timed(seat, choose):
        view, started = hand.view(seat), time.process_time()
        choice = choose(view)
        if len(view.legal_moves()) != 1:
            times[seat].append(time.process_time() - started)
        return choice

    for seat in SEATS if rules.direction(number) else ():
        cards = timed(seat, bots[seat].choose_pass)
        hand.pass_cards(seat, cards)
        history += cards
    while not hand.over:
        history.append(timed(hand.turn, bots[hand.turn].choose_play))
        hand.play(history[-1])
    return hand


def duplicate(sides, rules: Rules, whole_game: bool, seed: int):
    """The first side's margin or share of the wins, the moons of each side, and its move times."""
    result, moons, own_times = 0.0, [0, 0], []
    for swap in (0, 1):
        bots, rng, times = seat_bots(sides, seed, swap), random.Random(seed), [[] for _ in SEATS]
        totals, number = NO_SCORE, 1 if whole_game else seed % 4 + 1
        while True:
            hand = play_hand(bots, rules, rng, number, totals, times)
            totals, number = tuple(map(sum, zip(totals, hand.scores(), strict=True))), number + 1
            if (moon := shooter(hand.view(0).board.taken())) is not None:
                moons[(moon + swap) % 2] += 1
            if not whole_game or rules.winners(totals):
                break
        if whole_game:
            result += statistics.mean(seat % 2 == swap for seat in rules.winners(totals)) / 2
        else:
            result += (sum(totals[1 - swap :: 2]) - sum(totals[swap::2])) / 4
        own_times += times[swap] + times[swap + 2]
    return result, moons, own_times


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("sides", nargs=2, choices=[*LEVELS, "ismcts"])
    parser.add_argument("--count", type=int, default=1000, help="hands, or games with --games")
    parser.add_argument("--games", action="store_true", help="whole games to 100")
    parser.add_argument("--jack-of-diamonds", action="store_true")
    parser.add_argument("--moon", choices=["old", "new"], default="old")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--jobs", type=int)
    options = parser.parse_args()
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    rules = Rules(jack_of_diamonds=options.jack_of_diamonds, moon=options.moon)
    seeds = range(options.seed, options.seed + options.count // 2)
    with ProcessPoolExecutor(options.jobs) as pool:
        pairs = pool.map(partial(duplicate, options.sides, rules, options.games), seeds)
        results, moons, times = zip(*tqdm(pairs, total=len(seeds), disable=None), strict=True)
    mean, error = statistics.mean(results), statistics.stdev(results) / len(results) ** 0.5
    measure = "share of games won" if options.games else "points a hand"
    cuts = statistics.quantiles([1000 * time for pair in times for time in pair], n=20)
    print(
        f"{' against '.join(options.sides)}, {2 * len(seeds)} played, {rules}:",
        f"{mean:.3f} ± {error:.3f} {measure}; moons {list(map(sum, zip(*moons, strict=True)))};",
        f"CPU for a choice: median {cuts[9]:.1f} ms, p95 {cuts[18]:.1f} ms",
    )


if __name__ == "__main__":
    main()
