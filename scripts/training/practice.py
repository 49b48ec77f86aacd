"""Practice hands against a mixed pool of opponents, and what the learner saw in them."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np

from netcards.bots import bits
from netcards.bots.batch import Batch
from netcards.bots.bits import Array
from netcards.bots.features import Features, describe, from_turn
from netcards.bots.network import Network, by_card, log_chances
from netcards.bots.payoff import payoff

Opponent = Callable[[Batch], Array]
POINTS_PER_UNIT = 10
_TRACE_DECAY = 0.85
_RANK = np.arange(52) % 13


class Lessons(NamedTuple):
    """A row for each decision that the learner made."""

    seen: Features
    hidden: Array
    card: Array
    log_chance: Array
    value: Array
    advantage: Array


def deal(rng: np.random.Generator, hands: int) -> Batch:
    """Every table option and stage of a game, with some strong hands so that moons come up."""
    lopsided = rng.random((hands, 1)) < 0.08
    order = np.argsort(rng.random((hands, 52)) - lopsided * _RANK / 20, axis=1)
    order[:, 13:] = rng.permuted(order[:, 13:], axis=1)
    batch = Batch.dealt(rng.permuted(bits.CARD[order].reshape(hands, 4, 13).sum(axis=2), axis=1))
    batch.direction = rng.integers(4, size=hands)
    batch.jack = (rng.random(hands) < 0.25).astype(int)
    batch.new_moon = (rng.random(hands) < 0.25).astype(int)
    gaps = rng.integers(50, size=(hands, 4))
    totals = rng.integers(74, 100, size=(hands, 1)) - gaps + gaps.min(axis=1, keepdims=True)
    batch.totals = totals * (rng.random((hands, 1)) < 0.2)
    return batch


def ducker(batch: Batch) -> Array:
    """A cautious beginner: leads low, ducks high, and throws its worst card."""
    danger = _RANK + 20 * (bits.CARD == bits.QUEEN) + 3 * (bits.SUIT_OF == bits.HEARTS)
    liking = np.tile(danger if batch.move < 0 or batch.place else -danger, (len(batch), 1))
    if batch.place:
        liking = np.where(bits.spread(bits.ABOVE[batch.best]), -danger - 1, liking)
    return _favourite(batch, liking)


def grabber(batch: Batch) -> Array:
    """Always goes for the moon, so that the learner has moons to stop."""
    keep = _RANK + 4 * (bits.CARD & bits.PENALTY != 0)
    if batch.move < 0:
        return _favourite(batch, -keep)
    if not batch.place:
        return _favourite(batch, _RANK)
    return _favourite(batch, np.where(bits.spread(bits.ABOVE[batch.best]), _RANK, -keep))


def _favourite(batch: Batch, liking: Array) -> Array:
    cards: Array = np.where(bits.spread(batch.legal()), liking, -np.inf).argmax(axis=1)
    return cards


def hidden_cards(batch: Batch) -> Array:
    """The other three hands, which only the critic sees. It makes the feedback less noisy."""
    others = from_turn(batch, batch.held)[:, 1:]
    lengths = bits.count(others[:, :, None] & bits.SUITS).reshape(len(batch), -1)
    planes = bits.spread(others).reshape(len(batch), -1)
    return np.concatenate([planes, lengths / 4, lengths == 0], axis=1, dtype=np.float32)


def appraise(network: Network, understood: Array, hidden: Array, relu: Callable) -> Array:
    """The critic: the payoff that the seat on turn can expect."""
    mixed = relu(network.layer("critic", understood) + network.layer("peek", hidden))
    return network.layer("value", relu(network.layer("weigh", mixed)))[:, 0]


def practise(
    learner: Network,
    elders: Sequence[Network],
    rng: np.random.Generator,
    hands: int,
    moon_bonus: float,
) -> tuple[Lessons, float]:
    """Play `hands` hands. Returns the lessons, and the share of hands with a moon."""
    batch = deal(rng, hands)

    def careless(batch: Batch) -> Array:
        slips = rng.random(len(batch)) < 0.4
        return np.where(slips, _favourite(batch, rng.random((len(batch), 52))), ducker(batch))

    pool: list[Opponent] = [elders[rng.integers(len(elders))].choose, ducker, careless, grabber]
    kind = rng.choice(len(pool), size=(hands, 1), p=[0.55, 0.2, 0.17, 0.08])
    guests = (rng.random((hands, 1)) < 0.35) & (rng.random((hands, 4)) < 0.55)
    players = np.where(guests, kind, -1)
    steps = []
    while not batch.over:
        legal = batch.legal()
        cards = bits.spread(legal).argmax(axis=1)
        player = np.where(bits.count(legal) > 1, players[np.arange(hands), batch.turn], -2)
        for number, opponent in enumerate(pool):
            if len(rows := np.flatnonzero(player == number)):
                cards[rows] = opponent(batch.pick(rows))
        if len(rows := np.flatnonzero(player == -1)):
            step = _decide(learner, batch.pick(rows), rng)
            cards[rows] = step.card
            steps.append((rows, batch.turn[rows], step))
        batch.apply(cards)
    shot = batch.taken & bits.PENALTY == bits.PENALTY
    _credit(steps, (payoff(batch) + moon_bonus * shot) / POINTS_PER_UNIT)
    return _joined([step for _, _, step in steps]), float(shot.any(axis=1).mean())


def _decide(learner: Network, batch: Batch, rng: np.random.Generator) -> Lessons:
    seen, hidden = describe(batch), hidden_cards(batch)
    understood = learner.understand(seen.position)
    logits = learner.rate(understood, seen)
    card = by_card(seen, logits + rng.gumbel(size=len(logits))).argmax(axis=1)
    log_chance = log_chances(by_card(seen, logits))[np.arange(len(card)), card]
    value = appraise(learner, understood, hidden, lambda values: np.maximum(values, 0))
    return Lessons(seen, hidden, card, log_chance, value, np.zeros_like(value))


def _credit(steps: list[tuple[Array, Array, Lessons]], ahead: Array) -> None:
    """Generalised advantage estimation, back along each seat's own decisions."""
    for rows, seats, step in reversed(steps):
        step.advantage[:] = ahead[rows, seats] - step.value
        ahead[rows, seats] = step.value + _TRACE_DECAY * step.advantage


def _joined(steps: list[Lessons]) -> Lessons:
    starts = np.cumsum([0] + [len(step.card) for step in steps[:-1]])
    seen = [s.seen._replace(rows=s.seen.rows + at) for s, at in zip(steps, starts, strict=True)]
    rest = zip(*(step[1:] for step in steps), strict=True)
    features = Features(*map(np.concatenate, zip(*seen, strict=True)))
    return Lessons(features, *map(np.concatenate, rest))
