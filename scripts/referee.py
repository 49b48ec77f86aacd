"""Check the rules: `python -m tests.support.referee openspiel`, or `plain --players 3 5 6`."""

import argparse
from collections import Counter

from tqdm import trange

from netcards.hearts.rules import SIZES
from tests.support.referee.plain import PlainHand
from tests.support.referee.trials import compare

parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("referee", choices=["openspiel", "plain"])
parser.add_argument("--hands", type=int, default=100_000)
parser.add_argument("--players", type=int, nargs="+", choices=SIZES, default=[4], help="in turn")
options = parser.parse_args()
referee, fixed = PlainHand, {}
if options.referee == "openspiel":
    if options.players != [4]:
        parser.error("OpenSpiel has only four seats")
    from tests.support.referee.spiel import SpielHand

    referee, fixed = SpielHand, {"moon": "old", "sun": False}
seen = Counter()
for seed in trange(options.hands, unit="hand", disable=None):
    compare(referee, options.players[seed // 2 % len(options.players)], seed, seen, **fixed)
print(f"{options.hands} hands agree:", ", ".join(f"{n} {what}" for what, n in seen.items() if n))
