"""The command line of a seeded search: many runs on every core, and each failure by its seed."""

import argparse
import logging
import os
from collections import Counter
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from functools import partial

from tqdm import tqdm

from tests.support.fast_masks import share_results

Run = Callable[[int], Counter]


def main(run: Run, description: str, runs: int) -> None:
    """`run` returns a count of what happened, or raises."""
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument("--runs", type=int, default=runs)
    parser.add_argument("--first", type=int, default=0, help="the first seed")
    parser.add_argument("--jobs", type=int)
    options = parser.parse_args()
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    seeds = range(options.first, options.first + options.runs)
    counts = Counter()
    failures = 0
    with ProcessPoolExecutor(options.jobs, initializer=share_results) as pool:
        outcomes = pool.map(partial(_attempt, run), seeds, chunksize=10)
        for outcome in tqdm(outcomes, total=len(seeds), disable=None):
            if isinstance(outcome, str):
                failures += 1
                print(outcome, flush=True)
            else:
                counts += outcome
    for what, count in sorted(counts.items()):
        print(f"{what}: {count}")
    print(f"{len(seeds)} runs, {failures} failures")
    raise SystemExit(bool(failures))


def _attempt(run: Run, seed: int) -> Counter | str:
    logging.getLogger("lobby").setLevel("ERROR")
    try:
        return run(seed)
    except Exception as error:
        return f"seed {seed}: {error!r}"
