"""A quick match of networks or plain styles: `python -m scripts.arena.duel normal 2.0`.

All hands are played at once, from no score. A network plays its best-rated card, with none of the
checks that the `normal` bot adds.
"""

import argparse
import tempfile
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

import numpy as np

from netcards.bots import network, scoring
from netcards.bots.batch import Batch
from netcards.bots.bits import Array
from netcards.hearts import Rules
from scripts.arena import seating
from scripts.arena.releases import COMMITS, Release, ReleasedNetwork
from scripts.training import weights
from scripts.training.styles import STYLES
from scripts.training.tables import deal

_DEALS_AT_ONCE = 500


class Player(NamedTuple):
    choose: Callable[[Batch, Array], Array]
    """The card of the seat on turn, in the hands that are marked."""
    follow: Callable[[Array], None] = lambda cards: None
    """Is told each card that is passed or played."""


class Results(NamedTuple):
    margins: Array
    """By deal."""
    moons: Array
    """How many each player shot."""


def duel(names: list[str], rules: Rules, is_first: Array, deals: int, seed: int) -> Results:
    rng = np.random.default_rng(seed)
    # Each kind of pass gets the same share of the deals.
    parts = rules.players * -(-deals // (rules.players * _DEALS_AT_ONCE))
    margins = []
    moons = np.zeros(2, int)
    with tempfile.TemporaryDirectory() as folder:
        for name in set(names) & set(COMMITS):
            Release(name, Path(folder)).unpack()
        for number, part in enumerate(np.array_split(np.arange(deals), parts)):
            held = np.tile(deal(rng, rules, len(part)), is_first.shape[1])
            batch = Batch.dealt(rules, number % rules.players + 1, held, np.zeros_like(held))
            seats = np.repeat(is_first, len(part), axis=1)
            _play(batch, seats, *(_player(name, batch, Path(folder)) for name in names))
            margins.append(seating.margin(batch.scores().reshape(*is_first.shape, -1), is_first))
            shot = scoring.shot(rules, batch.taken)
            moons += [(shot & seats).any(axis=0).sum(), (shot & ~seats).any(axis=0).sum()]
    return Results(np.concatenate(margins), moons)


def _player(name: str, batch: Batch, folder: Path) -> Player:
    if name in STYLES:
        return Player(lambda batch, hands: STYLES[name](batch))
    if name in COMMITS:
        released = ReleasedNetwork(Release(name, folder), batch)
        return Player(released.choose, released.follow)
    policy = network.shipped() if name == "normal" else weights.read_policy(Path(name))
    return Player(policy.choose)


def _play(batch: Batch, is_first: Array, first: Player, second: Player) -> None:
    while not batch.over:
        on_turn = batch.for_seat_on_turn(is_first)
        cards = np.where(on_turn, first.choose(batch, on_turn), second.choose(batch, ~on_turn))
        batch.apply(cards)
        first.follow(cards)
        second.follow(cards)


def main() -> None:
    known = ["normal", *COMMITS, *STYLES]
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs=2, help=f"{', '.join(known)}, or a folder of weights")
    parser.add_argument("--count", type=int, default=20_000, help="hands")
    seating.add_match_options(parser)
    options = parser.parse_args()
    rules = seating.chosen_rules(parser, options)
    for name in options.names:
        if name not in known and not (Path(name) / "policy.npz").is_file():
            parser.error(f"{name} is not one of {', '.join(known)}, nor a folder with policy.npz")
    if "1.0" in options.names and rules.players != 4:
        parser.error("1.0 plays only at four seats")
    is_first = seating.seatings(rules, is_alone=options.alone)
    deals = options.count // is_first.shape[1]
    if deals < rules.players:
        parser.error(f"the count must be at least {rules.players * is_first.shape[1]}")

    results = duel(options.names, rules, is_first, deals, options.seed)
    print(
        f"{seating.title(options.names, rules, is_alone=options.alone)},"
        f" {deals * is_first.shape[1]} played: {seating.with_error(results.margins)} points a hand;"
        f" moons {results.moons[0]} to {results.moons[1]}"
    )


if __name__ == "__main__":
    main()
