"""Random tables to practise at: rules, players, deals, and totals from every stage of a game."""

from dataclasses import replace
from functools import cache
from typing import NamedTuple

import numpy as np

from netcards.bots import bits, network, scoring
from netcards.bots.batch import Batch
from netcards.bots.bits import Array
from netcards.bots.playouts import finish
from netcards.hearts import Rules
from netcards.hearts.card_values import SCORINGS
from netcards.hearts.rules import PARTNER_SIZES, PRESETS, SIZES, TARGETS
from scripts.training.styles import PRACTISED

# The share of the tables that play the default game, and then shares of the other tables.
_DEFAULT_GAME = 0.78
_SIZES = {3: 0.12, 4: 0.62, 5: 0.1, 6: 0.16}
_PARTNERS = 0.3
_HOUSE_RULES = 0.4
_FIXED_LENGTH = 0.15
# Shares of the hands at a table.
_FIRST_HANDS = 0.65
_AGREED_LAST = 0.02
_WITH_PLAIN_PLAYERS = 0.12

_TYPICAL_HANDS = 360


def random_table(rng: np.random.Generator, hands: int) -> Batch:
    """Deals under one set of rules."""
    rules = random_rules(rng)
    stage = random_games(rng, rules, hands)
    is_first = rng.random(hands) < _FIRST_HANDS
    hands_left = np.where(is_first, rules.last_hand, stage.hands_left) - 1
    hands_left[rng.random(hands) < _AGREED_LAST] = 0
    number = int(rng.integers(rules.players)) + 1
    totals = stage.totals * ~is_first
    table = Batch.dealt(rules, number, deal(rng, rules, hands), totals, hands_left)
    table.style = random_styles(rng, rules.players, hands)
    return table


def random_rules(rng: np.random.Generator) -> Rules:
    def sometimes(share: float) -> bool:
        return bool(rng.random() < share)

    if sometimes(_DEFAULT_GAME):
        return Rules()
    players = int(rng.choice(list(_SIZES), p=list(_SIZES.values())))
    name = str(rng.choice(list(SCORINGS)))
    rules = replace(
        PRESETS.get(name, Rules(scoring=name)),
        players=players,
        partners=players in PARTNER_SIZES and sometimes(_PARTNERS),
        hands=int(rng.choice([1, 2, 4, 8, 12])) if sometimes(_FIXED_LENGTH) else 0,
    )
    if not sometimes(_HOUSE_RULES):
        return rules
    return replace(
        rules,
        target=random_target(rng, rules),
        passing="alternate",
        moon=str(rng.choice(["old", "new", "auto"], p=[0.5, 0.3, 0.2])),
        jack_of_diamonds=sometimes(0.4),
        zero_tricks_bonus=sometimes(0.4),
        queen_breaks_hearts=sometimes(0.7),
        must_break_hearts=sometimes(0.75),
        first_trick_points=sometimes(0.3),
        sun=sometimes(0.3),
    )


def random_target(rng: np.random.Generator, rules: Rules) -> int:
    standard = rng.choice([25, 35, 50, 75, 100, 100, 100, 150, 250])
    return min(round(standard * scoring.unit(rules)), TARGETS[-1])


def random_styles(rng: np.random.Generator, players: int, hands: int) -> Array:
    """`Batch.style`. A bot mostly meets people who play alike, and is often the only bot."""
    numbers = np.arange(1, len(PRACTISED) + 1)
    shares = list(PRACTISED.values())
    alike = rng.choice(numbers, hands, p=shares)
    mixed = rng.choice(numbers, (players, hands), p=shares)
    styles = np.where(rng.random(hands) < 0.75, alike, mixed)
    bots = rng.choice([1, 1, 1, players // 2, players - 1], hands)
    is_bot = rng.permuted(np.arange(players)[:, None] < bots, axis=0)
    return styles * ~is_bot * (rng.random(hands) < _WITH_PLAIN_PLAYERS)


def deal(rng: np.random.Generator, rules: Rules, hands: int) -> Array:
    deck = bits.CARD[[card.number for card in rules.deck]]
    shuffled = rng.permuted(np.tile(deck, (hands, 1)), axis=1)
    return np.ascontiguousarray(shuffled.reshape(hands, rules.players, -1).sum(axis=2).T)


def every_game() -> list[Rules]:
    """Each scoring at each size, with and without partners."""
    alone = [Rules(players=size, scoring=name) for size in SIZES for name in SCORINGS]
    pairs = [replace(rules, partners=True) for rules in alone if rules.players in PARTNER_SIZES]
    return alone + pairs


class Stages(NamedTuple):
    """For each game: the totals before one random hand, and how it ended."""

    totals: Array
    hands_left: Array
    """Counting that hand."""
    final_totals: Array


def random_games(rng: np.random.Generator, rules: Rules, count: int) -> Stages:
    """Games that are put together from the scores of typical hands."""
    game = Rules(players=rules.players, scoring=rules.scoring, partners=rules.partners)
    scores = _typical_scores(game)
    totals = np.zeros((rules.players, count), int)
    stages = Stages(totals.copy(), np.zeros(count, int), totals)
    going = np.arange(count)
    for number in range(1, rules.last_hand + 1):
        # This leaves each hand of a game equally likely to be the one kept.
        kept = going[rng.random(len(going)) < 1 / number]
        stages.totals[:, kept] = totals[:, kept]
        stages.hands_left[kept] = rules.hands_after(number) + 1
        drawn = rng.permuted(scores[:, rng.integers(scores.shape[1], size=len(going))], axis=0)
        totals[:, going] += drawn[np.arange(rules.players) % len(drawn)]
        going = np.flatnonzero(~scoring.is_game_over(rules, totals, rules.hands_after(number)))
        if not len(going):
            break
    return stages


@cache
def _typical_scores(rules: Rules) -> Array:
    """By side: the scores of hands that the shipped network plays against itself."""
    held = deal(np.random.default_rng(0), rules, _TYPICAL_HANDS)
    hands = finish(Batch.dealt(rules, 1, held, np.zeros_like(held)), network.shipped())
    return hands.scores()[: scoring.side_count(rules)]
