"""Who sits where in a duplicate match, and what a deal's scores then say."""

import argparse
from dataclasses import fields, replace

import numpy as np

from netcards.bots.bits import Array
from netcards.hearts import Rules
from netcards.hearts.rules import PRESETS


def seatings(rules: Rules, *, is_alone: bool) -> Array:
    """By seat and playing of one deal: whether the first player has that seat.

    It takes every other side and then the rest, or, alone, each side in turn. Either way it holds
    each hand of cards once, so that their luck cancels.
    """
    sides = len(rules.sides)
    playings = sides if is_alone else 2
    return (np.arange(rules.players) % sides % playings)[:, None] == np.arange(playings)


def margin(scores: Array, is_first: Array) -> Array:
    """How many fewer points a hand the first player takes. `scores` starts with the same axes."""
    return scores[~is_first].mean(axis=0) - scores[is_first].mean(axis=0)


def with_error(results: Array) -> str:
    return f"{results.mean():.3f} ± {results.std(ddof=1) / len(results) ** 0.5:.3f}"


def add_match_options(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--alone", action="store_true", help="the first player has one side only")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--preset", choices=PRESETS)
    for rule in fields(Rules):
        kind = type(rule.default)
        how = {"action": argparse.BooleanOptionalAction} if kind is bool else {"type": kind}
        parser.add_argument(f"--{rule.name.replace('_', '-')}", **how)


def chosen_rules(parser: argparse.ArgumentParser, options: argparse.Namespace) -> Rules:
    given = {rule.name: getattr(options, rule.name) for rule in fields(Rules)}
    changes = {name: value for name, value in given.items() if value is not None}
    try:
        return replace(PRESETS.get(options.preset, Rules()), **changes)
    except ValueError as error:
        parser.error(str(error))


def title(players: list[str], rules: Rules, *, is_alone: bool) -> str:
    versus = " alone against " if is_alone else " against "
    changed = [rule.name for rule in fields(Rules) if getattr(rules, rule.name) != rule.default]
    settings = [f"{name}={getattr(rules, name)}" for name in changed]
    return ", ".join([versus.join(players), *settings])
