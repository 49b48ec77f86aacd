"""Bots against bots, on duplicate deals: `python -m scripts.arena normal easy --players 5`."""

import argparse
import os
import statistics
import tempfile
from concurrent.futures import ProcessPoolExecutor
from dataclasses import fields
from pathlib import Path

from tqdm import tqdm

from netcards.bots import LEVELS
from netcards.hearts import Rules
from scripts.arena.match import Match, Sample
from scripts.arena.outsiders import unpack_release

_OUTSIDERS = ("released-normal", "released-expert", "ismcts")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("sides", nargs=2, choices=[*LEVELS, *_OUTSIDERS])
    parser.add_argument("--count", type=int, default=1000, help="hands, or games with --games")
    parser.add_argument("--games", action="store_true", help="play whole games")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--jobs", type=int)
    for rule in fields(Rules):
        kind = type(rule.default)
        how = {"action": argparse.BooleanOptionalAction} if kind is bool else {"type": kind}
        parser.add_argument(f"--{rule.name.replace('_', '-')}", default=rule.default, **how)
    options = parser.parse_args()
    chosen = {rule.name: getattr(options, rule.name) for rule in fields(Rules)}
    try:
        rules = Rules(**chosen)
    except ValueError as error:
        parser.error(str(error))
    if rules.players != 4 and set(options.sides) & set(_OUTSIDERS):
        parser.error(f"{', '.join(_OUTSIDERS)} play only at four seats")
    if options.count < 4:
        parser.error("a standard error needs a count of at least 4")

    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    seeds = range(options.seed, options.seed + options.count // 2)
    with tempfile.TemporaryDirectory() as folder, ProcessPoolExecutor(options.jobs) as pool:
        if any(side.startswith("released-") for side in options.sides):
            unpack_release(Path(folder))
        match = Match(options.sides, rules, options.games, Path(folder))
        _report(match, list(tqdm(pool.map(match.sample, seeds), total=len(seeds), disable=None)))


def _report(match: Match, samples: list[Sample]) -> None:
    results = [sample.result for sample in samples]
    mean, error = statistics.mean(results), statistics.stdev(results) / len(results) ** 0.5
    measure = "of the games won" if match.whole_games else "points a hand"
    changed = [
        f"{rule.name}={value}"
        for rule in fields(Rules)
        if (value := getattr(match.rules, rule.name)) != rule.default
    ]
    title = ", ".join([" against ".join(match.sides), *changed, f"{2 * len(samples)} played"])
    print(f"{title}: {mean:.3f} ± {error:.3f} {measure}")
    for side, name in enumerate(match.sides):
        cuts = statistics.quantiles([1000 * t for s in samples for t in s.times[side]], n=20)
        moons = sum(sample.moons[side] for sample in samples)
        print(f"  {name}: {moons} moons; a choice takes {cuts[9]:.1f} ms, p95 {cuts[18]:.1f} ms")


if __name__ == "__main__":
    main()
