"""Teach the guesser where the hidden cards are: `python -m scripts.training.guessing START OUT`.

START and OUT are folders like netcards/bots/weights. The hands are played by START's policy.
"""

import argparse
import time
from pathlib import Path
from typing import NamedTuple

import numpy as np
import torch

from netcards.bots import bits
from netcards.bots.batch import Batch
from netcards.bots.bits import Array
from netcards.bots.features import describe
from netcards.bots.guesser import LENGTH_CAP, Guesser, suit_lengths
from netcards.bots.knowledge import by_direction
from netcards.bots.network import Network, by_card
from scripts.training import weights
from scripts.training.optimiser import Optimiser
from scripts.training.practice import Table
from scripts.training.tables import random_table

_DEALS_PER_TABLE = 384
_TABLES_PER_ROUND = 12
_EXAMPLES_PER_STEP = 2048
_DECAY = 0.02


class Examples(NamedTuple):
    positions: Array
    holders: Array
    """The cards that each of the other three directions holds."""


def watch(network: Network, batch: Batch) -> list[Examples]:
    """Play the hands, and note each position in the play at which there is a choice."""
    examples = []
    while not batch.over:
        has_choice = (bits.count(batch.legal()) > 1) & (not batch.is_passing)
        is_noted = has_choice & (batch.for_seat_on_turn(batch.style) == 0)
        cards = Table(network).choose(batch, ~is_noted)
        if is_noted.any():
            hands = batch.pick(np.flatnonzero(is_noted))
            seen = describe(hands)
            logits = network.rate(network.understand(seen.position), seen)
            cards[is_noted] = by_card(seen, logits).argmax(axis=1)
            others = (hands.turn + np.arange(hands.rules.players)[:, None]) % hands.rules.players
            held = np.take_along_axis(hands.held, others, axis=0)
            examples.append(Examples(seen.position, by_direction(held)[1:].T))
        batch.apply(cards)
    return examples


def errors(guesser: Guesser, examples: Examples) -> torch.Tensor:
    """Two cross-entropies: of who holds each card, and of the length of each suit."""
    guess = guesser.guess(torch.from_numpy(examples.positions))
    held = torch.from_numpy(bits.spread(examples.holders))
    holders = guess.holders.transpose(1, 2).contiguous().log_softmax(dim=1)
    is_length = suit_lengths(examples.holders)[:, None] == np.arange(LENGTH_CAP + 1)[:, None, None]
    lengths = guess.lengths.permute(0, 3, 1, 2).contiguous().log_softmax(dim=1)
    of_holders = (holders * held).sum() / held.sum()
    of_lengths = (lengths * torch.from_numpy(is_length)).sum() / is_length.sum()
    return -torch.stack([of_holders, of_lengths])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("start", type=Path)
    parser.add_argument("out", type=Path)
    parser.add_argument("--minutes", type=float, default=10, help="of processor time")
    parser.add_argument("--rate", type=float, default=3e-3, help="at the start")
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()
    rng = np.random.default_rng(options.seed)
    network = weights.read_policy(options.start)
    optimiser = Optimiser(weights.read_guesser(options.start).weights, options.rate, _DECAY)
    guesser = Guesser(optimiser.weights, torch.relu)
    started = time.process_time()
    progress = 0.0
    while progress < 1:
        tables = (random_table(rng, _DEALS_PER_TABLE) for _ in range(_TABLES_PER_ROUND))
        parts = [part for table in tables for part in watch(network, table)]
        examples = Examples(*map(np.concatenate, zip(*parts, strict=True)))
        order = rng.permutation(len(examples.holders))
        for rows in np.array_split(order, len(order) // _EXAMPLES_PER_STEP):
            error = errors(guesser, Examples(examples.positions[rows], examples.holders[rows]))
            error.sum().backward()
            progress = min((time.process_time() - started) / (60 * options.minutes), 1)
            optimiser.step(progress)
        print(f"{progress:.0%}: holders {error[0]:.3f}, lengths {error[1]:.3f}", flush=True)
    options.out.mkdir(parents=True, exist_ok=True)
    weights.write(optimiser.arrays(), options.out / "guesser.npz")


if __name__ == "__main__":
    main()
