"""Learn what a set of totals is worth: `python -m scripts.training.totals OUT`."""

import argparse
from dataclasses import replace
from pathlib import Path

import numpy as np
import torch

from netcards.bots import scoring
from netcards.bots.payoff import TotalsNetwork, standings
from netcards.hearts import Rules
from scripts.training import weights
from scripts.training.tables import every_game, random_games, random_target

_ENDINGS_PER_GAME = 10
_GAMES_PER_ENDING = 8000
_LENGTHS = (1, 2, 3, 4, 6, 8, 12, 24)
_STEPS = 2500
_GAMES_PER_STEP = 512
_RATE = 0.01
_WIDTH = 24


def _examples(rng: np.random.Generator, game: Rules) -> tuple[torch.Tensor, torch.Tensor]:
    """Standings from games with all sorts of ending, and each side's share of the win."""
    endings = [replace(game, target=random_target(rng, game)) for _ in range(_ENDINGS_PER_GAME)]
    endings += [replace(game, hands=length) for length in _LENGTHS]
    seen = []
    shares = []
    for rules in endings:
        stages = random_games(rng, rules, _GAMES_PER_ENDING)
        final = stages.final_totals[: scoring.side_count(rules)]
        has_won = final == final.min(axis=0)
        seen.append(standings(rules, stages.totals, stages.hands_left))
        shares.append((has_won / has_won.sum(axis=0)).T)
    return torch.tensor(np.concatenate(seen)), torch.tensor(np.concatenate(shares)).float()


def main(out: Path) -> None:
    torch.set_num_threads(1)
    rng = np.random.default_rng(0)
    by_sides: dict[int, list[tuple[torch.Tensor, torch.Tensor]]] = {}
    for game in every_game():
        by_sides.setdefault(scoring.side_count(game), []).append(_examples(rng, game))
    tables = [tuple(map(torch.cat, zip(*parts, strict=True))) for parts in by_sides.values()]

    inputs = tables[0][0].shape[-1]
    shapes = {"first": (inputs, _WIDTH), "second": (_WIDTH, _WIDTH), "logit": (_WIDTH, 1)}
    layers = {
        name: torch.tensor(values, dtype=torch.float32, requires_grad=True)
        for name, values in weights.untrained(rng, shapes).items()
    }
    network = TotalsNetwork(layers, torch.relu)
    optimiser = torch.optim.Adam(layers.values())
    for step in range(_STEPS):
        optimiser.param_groups[0]["lr"] = _RATE * (1 - step / _STEPS)
        optimiser.zero_grad()
        for seen, shares in tables:
            some = rng.integers(len(seen), size=_GAMES_PER_STEP)
            torch.nn.functional.cross_entropy(network.rate(seen[some]), shares[some]).backward()
        optimiser.step()
    weights.write({name: layer.detach().numpy() for name, layer in layers.items()}, out)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("out", type=Path)
    main(parser.parse_args().out)
