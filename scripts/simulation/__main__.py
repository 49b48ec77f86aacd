"""Run many simulated nights. Replay a failing one with `--first SEED --runs 1`."""

import argparse
import logging
import os
from collections import Counter
from concurrent.futures import ProcessPoolExecutor

from tqdm import tqdm

from scripts.simulation.night import simulate


def attempt(seed: int) -> Counter | str:
    logging.getLogger("lobby").setLevel("ERROR")
    try:
        return simulate(seed)[1]
    except Exception as error:
        return f"seed {seed}: {error!r}"


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--runs", type=int, default=2000)
    parser.add_argument("--first", type=int, default=0)
    parser.add_argument("--jobs", type=int)
    options = parser.parse_args()
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    faults, failures = Counter(), 0
    with ProcessPoolExecutor(options.jobs) as pool:
        outcomes = pool.map(attempt, range(options.first, options.first + options.runs))
        for outcome in tqdm(outcomes, total=options.runs, unit="night", disable=None):
            if isinstance(outcome, str):
                failures += 1
                tqdm.write(outcome)
            else:
                faults += outcome
    for fault in sorted({fault for fault, _ in faults}):
        steps = {step: count for (kind, step), count in sorted(faults.items()) if kind == fault}
        print(f"{fault}: {sum(steps.values())} {steps}")
    print(f"{options.runs} nights, {faults.total()} faults, {failures} failures")
    raise SystemExit(bool(failures))
