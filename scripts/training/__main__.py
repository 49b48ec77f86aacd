"""Train the network: `python -m scripts.training --out netcards/bots/weights.npz`."""

import argparse
from collections import deque
from concurrent.futures import ThreadPoolExecutor
from io import BytesIO
from pathlib import Path

import numpy as np
from tqdm import tqdm

from netcards.bots.batch import Batch
from netcards.bots.network import Network
from scripts.training.learner import CRITIC_LAYERS, Learner
from scripts.training.practice import Lessons, deal, ducker, practise

HANDS_A_ROUND = 1024
ROUNDS_A_GENERATION = 100
# A new critic's feedback is noise, which would spoil a policy that already plays well.
CRITIC_ROUNDS = 40


def margin_over_ducker(network: Network) -> float:
    """Points a hand, two against two, on fixed deals: a quick sign of progress."""
    batch = Batch.dealt(deal(np.random.default_rng(0), 2000).held)
    batch.direction = np.arange(len(batch)) % 4
    while not batch.over:
        batch.apply(np.where(batch.turn % 2, ducker(batch), network.choose(batch)))
    scores = batch.scores()
    return float(scores[:, 1::2].mean() - scores[:, ::2].mean())


def save(network: Network, path: Path) -> None:
    kept = {n: w for n, w in network.weights.items() if not n.startswith(CRITIC_LAYERS)}
    np.savez_compressed(path, **{name: w.astype(np.float16) for name, w in kept.items()})


def train(hands: int, seed: int, out: Path, refine: Path | None) -> None:
    study_rng, practice_rng = np.random.default_rng(seed).spawn(2)
    trained = Network.load(BytesIO(refine.read_bytes())).weights if refine else {}
    # Refining repeats the second, gentler half of the schedule.
    start = 0.5 if refine else 0
    learner = Learner(study_rng, trained)
    elders = deque([learner.snapshot()], maxlen=12)
    rounds = max(hands // HANDS_A_ROUND, 1)

    def play(network: Network, pool: list[Network], done: float) -> tuple[Lessons, float]:
        # Left alone, self-play learns to duck and never finds the moon. The bonus fades out.
        return practise(network, pool, practice_rng, HANDS_A_ROUND, 20 * max(1 - 3 * done, 0))

    # The next round is played on one core while the last is studied on another.
    with ThreadPoolExecutor(1) as table, tqdm(total=hands, unit="hand", mininterval=5) as bar:
        playing = table.submit(play, elders[0], list(elders), start)
        for number in range(1, rounds + 1):
            lessons, moons = playing.result()
            done = start + (1 - start) * number / rounds
            playing = table.submit(play, learner.snapshot(), list(elders), done)
            learner.hold_policy(bool(refine) and number <= CRITIC_ROUNDS)
            learner.study(lessons, rate=8e-4 * (1.02 - done), curiosity=0.04 - 0.032 * done)
            bar.update(HANDS_A_ROUND)
            if number % ROUNDS_A_GENERATION == 0 or number == rounds:
                elders.append(learner.snapshot())
                save(elders[-1], out)
                bar.set_postfix(margin=margin_over_ducker(elders[-1]), moons=moons)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--hands", type=int, default=3_000_000)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--out", type=Path, required=True)
    parser.add_argument("--refine", type=Path, help="weights to go on training")
    train(**vars(parser.parse_args()))
