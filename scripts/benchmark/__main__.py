"""Run every row, or those named: `python -m scripts.benchmark start idle`."""

import argparse
import compileall
import os
import tempfile
import time
from pathlib import Path

from scripts.benchmark import cards, crowd, dealing, groups, history, process, soak
from tests.support.fast_masks import share_results
from tests.support.programs import ROOT

ROWS = {
    "score-sheet": dealing.score_sheet,
    "card": cards.card,
    "stalled-disk": cards.card_beside_stalled_disk,
    "bots-beside-experts": cards.bots_beside_experts,
    "start": process.start,
    "idle": process.idle,
    "crowd": crowd.measure,
    "history": history.measure,
    "season": groups.season,
    "round": groups.start_round,
    "soak": soak.measure,
}

parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("rows", nargs="*", metavar="ROW", help=", ".join(ROWS))
rows = parser.parse_args().rows or ROWS
if unknown := [name for name in rows if name not in ROWS]:
    parser.error(f"there is no row called {unknown[0]}")
os.environ["NETCARDS_DISCOVERY"] = "off"
# As an installation does. With PYTHONDONTWRITEBYTECODE set, each start would compile them anew.
for package in ("netcards", "lobby", "client"):
    compileall.compile_dir(ROOT / package, quiet=1)
# The games that are signed in advance would otherwise audit what they have just worked out.
share_results()
started = time.monotonic()
for name in rows:
    # Not the system's temporary folder, which may be in memory and make durability free.
    with tempfile.TemporaryDirectory(dir=Path.cwd(), prefix=".benchmark-") as folder:
        for line in ROWS[name](Path(folder)):
            print(f"{name}: {line}", flush=True)
print(f"All in {time.monotonic() - started:.0f} s.")
