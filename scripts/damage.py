"""Flip bits throughout each kind of file that a client stores, and truncate it."""

import argparse
import tempfile
from pathlib import Path

from tests.support import damage


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "--most", type=int, default=12_000, help="flips, and truncations, of a file"
    )
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--only", nargs="+", choices=damage.KINDS, default=damage.KINDS)
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        damage.fill(folder)
        for kind in options.only:
            size = next(folder.glob(damage.KINDS[kind])).stat().st_size
            outcomes = damage.try_damage(folder, kind, options.most, options.seed)
            counts = ", ".join(f"{count} {what}" for what, count in sorted(outcomes.items()))
            print(f"{kind} ({size} bytes): {counts}", flush=True)


if __name__ == "__main__":
    main()
