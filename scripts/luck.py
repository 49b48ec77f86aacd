"""Shows that the coach's luck averages zero over fair deals: `python -m scripts.luck`."""

import argparse
import random
import statistics

from tqdm import trange

from netcards.bots import make_bot
from netcards.bots.coach.luck import DEALS, worth_of_cards, worth_of_pass
from netcards.hearts import Hand, Rules
from netcards.hearts.rules import SIZES
from tests.support.referee.trials import random_deal

_PASS_CYCLES = 60


def luck_of_a_deal(rules: Rules, seed: int, deals: int) -> tuple[float, float]:
    """What seat 0's cards are worth, and the pass that it receives from `normal`."""
    dealt = random_deal(random.Random(seed), rules)
    mine = tuple(dealt[0])
    # Sixty hands are a whole number of passing cycles, at every size of table.
    number = seed % _PASS_CYCLES + 1
    hand = Hand(rules, dealt, number)
    if rules.direction(number):
        bot = make_bot("normal")
        for seat in rules.seats:
            hand.pass_cards(seat, bot.choose_pass(hand.view(seat)))
    view = hand.view(0)
    return (
        worth_of_cards(rules, number, mine, deals),
        worth_of_pass(rules, number, mine, view.passed, view.received, deals),
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--hands", type=int, default=1000)
    parser.add_argument("--players", type=int, choices=SIZES, default=4)
    parser.add_argument("--deals", type=int, default=DEALS, help="playouts for each estimate")
    options = parser.parse_args()
    rules = Rules(players=options.players)
    samples = [luck_of_a_deal(rules, n, options.deals) for n in trange(options.hands, disable=None)]
    for name, values in zip(("cards", "passes"), zip(*samples, strict=True), strict=True):
        mean = statistics.mean(values)
        spread = statistics.stdev(values)
        error = spread / len(values) ** 0.5
        print(f"{name}: {mean:+.2f} ± {error:.2f} points a hand; one hand varies by {spread:.1f}")


if __name__ == "__main__":
    main()
