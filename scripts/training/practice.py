"""Practice hands. At some choices the deal forks, and another card is played out to compare."""

from typing import NamedTuple

import numpy as np

from netcards.bots import bits
from netcards.bots.batch import Batch
from netcards.bots.bits import Array
from netcards.bots.features import by_side, describe
from netcards.bots.network import Network, by_card, has_choice
from scripts.training.opponents import careless, ducker, grabber

_GUESTS = {ducker: 0.45, careless: 0.35, grabber: 0.2}
_TABLES_WITH_GUESTS = 0.2
_NETWORK = -1
# How far below its favourite, in logits, the network's other cards are still often tried.
_REACH = 3.0


class Lessons(NamedTuple):
    """A row for each fork. `options` and `cards` have the network's choice, then the other card."""

    position: Array
    options: Array
    cards: Array
    holders: Array
    """The cards that each other side holds, for the network to guess."""
    gain: Array
    """How much better the other card turned out."""


def practise(network: Network, batch: Batch, rng: np.random.Generator) -> Lessons:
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
            cards[hands], forked, lessons = _decide(network, batch.pick(hands), rng)
            origins.append(hands[forked])
            seats.append(batch.turn[origins[-1]])
            shown.append(lessons)
            batch = batch.joined(batch.pick(origins[-1]))
            players = np.concatenate([players, players[:, origins[-1]]], axis=1)
            cards = np.concatenate([cards, lessons.cards[:, 1]])
        batch.apply(cards)
    payoff, seat = batch.payoff(), np.concatenate(seats)
    lessons = Lessons(*map(np.concatenate, zip(*shown, strict=True)))
    lessons.gain[:] = (
        payoff[seat, np.arange(dealt, len(batch))] - payoff[seat, np.concatenate(origins)]
    )
    return lessons


def _decide(
    network: Network, batch: Batch, rng: np.random.Generator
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
    # A late fork is cheap to play out and its result is less noisy, so there are more of them.
    eagerness = min(20 / batch.moves_left, 1)
    chance = eagerness / (1 + ((logits[chosen] - logits) / _REACH) ** 2)
    tried = np.flatnonzero(is_rival & (rng.random(len(logits)) < chance))

    forked, pairs = seen.hands[tried], np.column_stack([chosen[tried], tried])
    seats = (batch.turn[forked] + np.arange(batch.rules.players)[:, None]) % batch.rules.players
    holders = by_side(batch.held[seats, forked])[1:].T * (batch.move >= 0)
    gain = np.zeros(len(tried), np.float32)
    lessons = Lessons(seen.position[forked], seen.options[pairs], seen.cards[pairs], holders, gain)
    return choices, forked, lessons
