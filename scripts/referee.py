"""Check the rules against another model: `python -m scripts.referee plain`, or `openspiel`."""

import argparse
from collections import Counter

from tqdm import trange

from netcards.hearts.rules import SIZES
from tests.support.referee.plain import PlainHand
from tests.support.referee.trials import compare


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("referee", choices=["openspiel", "plain"])
    parser.add_argument("--hands", type=int, default=100_000, help="shared among the sizes")
    parser.add_argument("--players", type=int, nargs="+", choices=SIZES, default=SIZES)
    options = parser.parse_args()
    referee = PlainHand
    sizes = options.players
    if options.referee == "openspiel":
        if 4 not in sizes:
            parser.error("OpenSpiel has only four seats")
        from tests.support.referee.spiel import SpielHand

        referee = SpielHand
        sizes = [4]
    for players in sizes:
        seen = Counter()
        hands = options.hands // len(sizes)
        for seed in trange(hands, unit="hand", disable=None):
            compare(referee, players, seed, seen)
        counts = ", ".join(f"{count} {what}" for what, count in sorted(seen.items()) if count)
        print(f"{hands} hands agree at {players} seats: {counts}", flush=True)


if __name__ == "__main__":
    main()
