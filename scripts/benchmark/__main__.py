"""Run every row, or those named: `python -m scripts.benchmark start idle`."""

import argparse
import compileall
import tempfile
from pathlib import Path

from scripts.benchmark import crowd, history, soak, table
from scripts.programs import ROOT

ROWS = {
    "next-hand": table.next_hand,
    "deal": table.deal,
    "card": table.card,
    "card-beside-experts": table.card_beside_experts,
    "start": table.start,
    "idle": table.idle,
    "crowd": crowd.measure,
    "history": history.measure,
    "soak": soak.measure,
}

parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("rows", nargs="*", metavar="ROW", help=", ".join(ROWS))
# As an installation does. With PYTHONDONTWRITEBYTECODE set, each start would compile them anew.
for package in ("netcards", "lobby", "client"):
    compileall.compile_dir(ROOT / package, quiet=1)
for name in parser.parse_args().rows or ROWS:
    # Not the system's temporary folder, which may be in memory and make durability free.
    with tempfile.TemporaryDirectory(dir=Path.cwd(), prefix=".benchmark-") as folder:
        for line in ROWS[name](Path(folder)):
            print(f"{name}: {line}", flush=True)
