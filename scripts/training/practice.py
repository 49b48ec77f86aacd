"""Play practice hands: `python -m scripts.training.practice WEIGHTS FOLDER --players 4`.

At some choices the deal forks, and another card is played out to compare with the network's own.
"""

import argparse
from collections.abc import Callable
from pathlib import Path

import numpy as np
from tqdm import trange

from netcards.bots import bits
from netcards.bots.batch import Batch
from netcards.bots.bits import Array
from netcards.bots.features import CARD_INPUTS, by_side, describe
from netcards.bots.network import Network, by_card, has_choice
from netcards.hearts.rules import SIZES
from scripts.training import weights
from scripts.training.lessons import Lessons
from scripts.training.opponents import careless, ducker, grabber
from scripts.training.tables import deal, games, random_rules, typical_scores

_DEALS_A_ROUND = 256
_FIRST_HANDS = 0.3
_GUESTS = {ducker: 0.45, careless: 0.35, grabber: 0.2}
_TABLES_WITH_GUESTS = 0.2
_NETWORK = -1

Forking = Callable[[Batch, Array, Array], Array]
"""The chance of trying each option, from its hand and how many logits it trails the choice by."""


def close_calls(batch: Batch, hands: Array, behind: Array) -> Array:
    # A late fork is cheap to play out and its result is less noisy, so there are more of them.
    return min(20 / batch.moves_left, 1) / (1 + (behind / 3) ** 2)


def moons(batch: Batch, hands: Array, behind: Array) -> Array:
    """Mostly in mid-hand while a moon is possible, where a mistake costs most."""
    takers = (batch.taken & bits.PENALTY != 0).sum(axis=0)
    reach = np.array([4, 12, 3])[np.minimum(takers, 2)]
    return min(24 / batch.moves_left, 1) ** 3 / (1 + (behind / reach[hands]) ** 2)


_FORKINGS = {"close-calls": close_calls, "moons": moons}


def practise(network: Network, batch: Batch, forking: Forking, rng: np.random.Generator) -> Lessons:
    """Play out these hands, and their forks with them."""
    dealt = len(batch)
    kinds = rng.choice(len(_GUESTS), size=dealt, p=list(_GUESTS.values()))
    is_guest = (rng.random(dealt) < _TABLES_WITH_GUESTS) & (rng.random(batch.held.shape) < 0.55)
    players = np.where(is_guest, kinds, _NETWORK)
    origins, seats, shown = [], [], []
    while not batch.over:
        player, is_fork = batch.of_turn(players), np.arange(len(batch)) >= dealt
        cards = network.choose(batch, (player == _NETWORK) & is_fork)
        for kind, guest in enumerate(_GUESTS):
            if len(hands := np.flatnonzero(player == kind)):
                cards[hands] = guest(batch.pick(hands))
        hands = np.flatnonzero((player == _NETWORK) & ~is_fork & has_choice(batch, batch.legal()))
        if len(hands):
            cards[hands], forked, lessons = _decide(network, batch.pick(hands), forking, rng)
            origins.append(hands[forked])
            seats.append(batch.turn[origins[-1]])
            shown.append(lessons)
            batch = batch.joined(batch.pick(origins[-1]))
            players = np.concatenate([players, players[:, origins[-1]]], axis=1)
            cards = np.concatenate([cards, lessons.cards[:, 1]])
        batch.apply(cards)
    payoff, seat = batch.payoff(), np.concatenate(seats)
    lessons = Lessons.joined(shown)
    lessons.gain[:] = (
        payoff[seat, np.arange(dealt, len(batch))] - payoff[seat, np.concatenate(origins)]
    )
    # Half of all forks end in the same score, and say nothing about which card is better.
    return lessons.pick(np.abs(lessons.gain) > 1e-4)


def _decide(
    network: Network, batch: Batch, forking: Forking, rng: np.random.Generator
) -> tuple[Array, Array, Lessons]:
    """The network's cards, the hands that fork, and their lessons with no `gain` yet."""
    seen = describe(batch)
    logits = network.rate(network.understand(seen.position), seen)
    choices = by_card(seen, logits).argmax(axis=1)
    option = by_card(seen, np.arange(len(logits)))
    chosen = option[np.arange(len(batch)), choices].astype(int)[seen.hands]

    # Equal cards share a run. Only the best-rated card of each other run is worth a playout.
    runs = (batch.distinct(batch.legal())[seen.hands] & bits.CARD[seen.cards] != 0).cumsum() - 1
    tops = np.maximum.reduceat(logits, np.flatnonzero(np.diff(runs, prepend=-1)))
    is_rival = (logits == tops[runs]) & (runs != runs[chosen])
    chance = forking(batch, seen.hands, logits[chosen] - logits)
    tried = np.flatnonzero(is_rival & (rng.random(len(logits)) < chance))

    forked, pairs = seen.hands[tried], np.column_stack([chosen[tried], tried])
    seats = (batch.turn[forked] + np.arange(batch.rules.players)[:, None]) % batch.rules.players
    holders = by_side(batch.held[seats, forked])[1:].T * (batch.move >= 0)
    card_sets, numbers = np.hsplit(seen.position[forked], [CARD_INPUTS])
    lessons = Lessons(
        np.packbits(card_sets > 0, axis=1),
        numbers.astype(np.float16),
        seen.options[pairs].astype(np.float16),
        seen.cards[pairs],
        holders,
        np.zeros(len(tried), np.float32),
    )
    return choices, forked, lessons


def main(
    policy: Path, folder: Path, players: list[int], forks: str, rounds: int, seed: int
) -> None:
    rng, network = np.random.default_rng(seed), weights.read(policy)
    scores = {size: typical_scores(network, rng, size, 1200) for size in sorted(set(players))}
    folder.mkdir(parents=True, exist_ok=True)
    for done in trange(rounds, unit="round", mininterval=30):
        rules = random_rules(rng, players[done % len(players)])
        totals, _ = games(rng, scores[rules.players], np.full(_DEALS_A_ROUND, rules.target))
        totals *= rng.random(_DEALS_A_ROUND) > _FIRST_HANDS
        number = int(rng.integers(rules.players)) + 1
        batch = Batch.dealt(rules, number, deal(rng, rules, _DEALS_A_ROUND), totals)
        practise(network, batch, _FORKINGS[forks], rng).write(folder / f"{seed}-{done:05}.npz")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("policy", type=Path, help="the weights that play")
    parser.add_argument("folder", type=Path, help="gets a file of lessons for each round")
    parser.add_argument(
        "--players", type=int, nargs="+", choices=SIZES, default=[4], help="in turn"
    )
    parser.add_argument("--rounds", type=int, default=1000, help=f"of {_DEALS_A_ROUND} deals each")
    parser.add_argument("--forks", choices=_FORKINGS, default="close-calls")
    parser.add_argument("--seed", type=int, default=1)
    main(**vars(parser.parse_args()))
