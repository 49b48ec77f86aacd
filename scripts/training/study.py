"""Learn from practice: `python -m scripts.training.study START FOLDER OUT`.

One pass over the lessons moves the network towards the cards that turned out better. A lesson is
mostly luck, so more passes or a much higher rate fit noise.
"""

import argparse
from pathlib import Path

import numpy as np
import torch
from tqdm import tqdm

from netcards.bots import bits, scoring
from netcards.bots.features import CARD_INPUTS, Features
from netcards.bots.network import Network
from netcards.hearts import Rules
from scripts.training import weights
from scripts.training.lessons import Lessons

_MINIBATCH = 1024
# A logit comes to stand for this many points, in the deals where the choice makes a difference.
_POINTS_A_LOGIT = 0.2
# Two cards that are rated much further apart than this teach little.
_CLOSE_CALL = 1.5
_WORTH = torch.tensor(scoring.points(Rules(), bits.CARD), dtype=torch.float32)


def study(start: Network, lessons: Lessons, rate: float, rng: np.random.Generator) -> Network:
    before = {name: torch.tensor(values) for name, values in start.weights.items()}
    changes = {name: torch.zeros_like(before[name], requires_grad=True) for name in before}
    paces, optimiser = _paces(before), torch.optim.Adam(changes.values(), fused=True)

    def current() -> dict[str, torch.Tensor]:
        return {name: before[name] + paces.get(name, 1) * changes[name] for name in before}

    steps = np.array_split(rng.permutation(len(lessons.gain)), len(lessons.gain) // _MINIBATCH + 1)
    for step, rows in enumerate(tqdm(steps, unit="step", disable=None)):
        optimiser.param_groups[0]["lr"] = rate * min((step + 1) / 10, 1 - step / len(steps))
        optimiser.zero_grad()
        _loss(Network(current(), torch.relu), lessons.pick(rows)).backward()
        optimiser.step()
    return Network({name: values.detach().numpy() for name, values in current().items()})


def _paces(before: dict[str, torch.Tensor]) -> dict[str, torch.Tensor | int]:
    """How fast each input's weights learn. Single cards are many and fit noise, so they go slowly.

    Inputs that are new, and so have no weights yet, go faster.
    """
    is_new = {name: ~before[name].any(dim=1, keepdim=True) for name in ("first", "option")}
    first = torch.where(is_new["first"], 8.0, 3.0)
    first[:CARD_INPUTS] = 0.3
    return {"first": first, "option": torch.where(is_new["option"], 40.0, 15.0), "guess": 3}


def _loss(network: Network, lessons: Lessons) -> torch.Tensor:
    card_sets = torch.from_numpy(np.unpackbits(lessons.card_sets, axis=1)).float()
    position = torch.cat([card_sets, torch.from_numpy(lessons.numbers).float()], dim=1)
    options = torch.from_numpy(lessons.options).float().flatten(0, 1)
    cards = torch.from_numpy(lessons.cards).flatten()
    understood = network.understand(position)
    logits = network.rate(
        understood, Features(position, options, torch.arange(len(cards)) // 2, cards)
    )
    preference = logits[1::2] - logits[::2]

    chance = torch.sigmoid(preference.detach() / _CLOSE_CALL)
    # The first three sets of cards are those not yet taken. The more points, the more luck.
    at_stake = card_sets[:, : 3 * 52] @ _WORTH.repeat(3)
    weight = chance * (1 - chance) / (at_stake / 13 + 0.5).sqrt()
    error = _POINTS_A_LOGIT * preference - torch.from_numpy(lessons.gain).clamp(-40, 40)

    held = torch.from_numpy(bits.spread(lessons.holders))
    guesses = network.guess(understood.detach()).transpose(1, 2).contiguous().log_softmax(dim=1)
    return (weight * error.square()).mean() - (guesses * held).sum() / held.sum()


def main(start: Path, folder: Path, out: Path, rate: float) -> None:
    torch.set_num_threads(1)
    torch.set_flush_denormal(True)
    lessons = Lessons.joined(map(Lessons.read, sorted(folder.glob("*.npz"))))
    trained = study(weights.read(start), lessons, rate, np.random.default_rng(0))
    weights.write(trained.weights, out)
    print(f"{out} has learnt from {len(lessons.gain):,} lessons")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("start", type=Path, help="the weights to start from")
    parser.add_argument("folder", type=Path, help="the lessons")
    parser.add_argument("out", type=Path)
    parser.add_argument("--rate", type=float, default=1e-4)
    main(**vars(parser.parse_args()))
