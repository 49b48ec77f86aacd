"""Bots against bots, on duplicate deals: `python -m scripts.arena normal easy --players 5`."""

import argparse
import multiprocessing
import os
import statistics
import tempfile
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

import numpy as np
from tqdm import tqdm

from netcards.bots import LEVELS
from netcards.hearts import Rules
from scripts.arena import seating
from scripts.arena.match import Match, Sample
from scripts.arena.releases import COMMITS, Release
from scripts.training.styles import STYLES

_RELEASED = [f"{level}@{version}" for version in COMMITS for level in LEVELS]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs=2, choices=[*LEVELS, *_RELEASED, *STYLES, "ismcts"])
    parser.add_argument("--count", type=int, default=1000, help="hands, or games with --games")
    parser.add_argument("--games", action="store_true", help="play whole games")
    parser.add_argument("--jobs", type=int)
    seating.add_match_options(parser)
    options = parser.parse_args()
    rules = seating.chosen_rules(parser, options)
    versions = {name.partition("@")[2] for name in options.names} - {""}
    if "1.0" in versions and rules.players != 4:
        parser.error("1.0 plays only at four seats")
    if "ismcts" in options.names and not _suits_openspiel(rules):
        parser.error("ismcts plays only at four seats, with the standard scoring and no partners")
    playings = seating.seatings(rules, is_alone=options.alone).shape[1]
    if options.count < 2 * playings:
        parser.error(f"a standard error needs a count of at least {2 * playings}")

    # The workers are new processes, so that numpy starts in each with this setting.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    context = multiprocessing.get_context("spawn")
    seeds = range(options.seed, options.seed + options.count // playings)
    with (
        tempfile.TemporaryDirectory() as folder,
        ProcessPoolExecutor(options.jobs, context) as pool,
    ):
        for version in versions:
            Release(version, Path(folder)).unpack()
        match = Match(options.names, rules, options.games, options.alone, Path(folder))
        samples = list(tqdm(pool.map(match.sample, seeds), total=len(seeds), disable=None))
    _report(match, samples, playings * len(samples))


def _suits_openspiel(rules: Rules) -> bool:
    return rules.players == 4 and rules.scoring == "standard" and not rules.partners


def _report(match: Match, samples: list[Sample], played: int) -> None:
    title = seating.title(match.names, match.rules, is_alone=match.is_alone)
    result = seating.with_error(np.array([sample.result for sample in samples]))
    measure = "of the games won" if match.whole_games else "points a hand"
    print(f"{title}, {played} played: {result} {measure}")
    for player, name in enumerate(match.names):
        times = [1000 * time for sample in samples for time in sample.times[player]]
        median = statistics.median(times)
        p95 = statistics.quantiles(times, n=20)[-1]
        moons = sum(sample.moons[player] for sample in samples)
        print(f"  {name}: {moons} moons; a choice takes {median:.1f} ms, p95 {p95:.1f} ms")


if __name__ == "__main__":
    main()
