"""Learn what a set of totals is worth: `python -m scripts.training.totals POLICY OUT`."""

import argparse
from pathlib import Path

import numpy as np
import torch

from netcards.bots.payoff import TotalsNetwork, standings
from netcards.hearts.rules import SIZES
from scripts.training import weights
from scripts.training.tables import games, typical_scores

_HANDS, _GAMES = 2400, 400_000
_STEPS, _GAMES_A_STEP = 5000, 1024
_TARGETS = [25, 35, 50, 50, 75, 100, 100, 100, 100, 150, 250]
_WIDTH = 24


def main(policy: Path, out: Path) -> None:
    torch.set_num_threads(1)
    rng, player, tables = np.random.default_rng(0), weights.read(policy), []
    for players in SIZES:
        targets = rng.choice(_TARGETS, _GAMES)
        before, final = games(rng, typical_scores(player, rng, players, _HANDS), targets)
        won = final == final.min(axis=0)
        shares = torch.tensor((won / won.sum(axis=0)).T, dtype=torch.float32)
        tables.append((torch.tensor(standings(targets, before)).contiguous(), shares))

    layers = {}
    inputs = tables[0][0].shape[-1]
    for name, shape in {
        "first": (inputs, _WIDTH),
        "second": (_WIDTH,) * 2,
        "logit": (_WIDTH, 1),
    }.items():
        layers[name] = torch.tensor(rng.normal(0, shape[0] ** -0.5, shape)).float().requires_grad_()
        layers[f"{name}_bias"] = torch.zeros(shape[1], requires_grad=True)
    network, optimiser = TotalsNetwork(layers, torch.relu), torch.optim.Adam(layers.values())
    for step in range(_STEPS):
        optimiser.param_groups[0]["lr"] = 0.01 * (1 - step / _STEPS)
        seen, shares = tables[step % len(tables)]
        some = rng.integers(_GAMES, size=_GAMES_A_STEP)
        optimiser.zero_grad()
        torch.nn.functional.cross_entropy(network.rate(seen[some]), shares[some]).backward()
        optimiser.step()
    weights.write({name: layer.detach().numpy() for name, layer in layers.items()}, out)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("policy", type=Path, help="the weights that play the hands")
    parser.add_argument("out", type=Path)
    main(**vars(parser.parse_args()))
