"""One sample of a match: the same cards, played once for each way of seating the two players."""

import random
import time
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

import numpy as np

from netcards.bots import Bot, make_bot
from netcards.bots.batch import Batch
from netcards.cards import DECK, Card, Cards
from netcards.hearts import Hand, Rules, View
from netcards.hearts.rules import PASS_SIZE, add_scores
from scripts.arena import seating
from scripts.arena.ismcts import Ismcts
from scripts.arena.releases import Release, ReleasedBot
from scripts.training.styles import STYLES, Style


class Sample(NamedTuple):
    result: float
    """The first player's margin in points a hand, or its share of the wins."""
    moons: list[int]
    times: list[list[float]]
    """For each player, the processor time of each real choice."""


class PlainBot:
    def __init__(self, style: Style) -> None:
        self._style = style

    def choose_pass(self, view: View) -> Cards:
        seen = Batch.seen_from(view)
        chosen = []
        for _ in range(PASS_SIZE):
            numbers = self._style(seen)
            chosen.append(DECK[numbers[0]])
            seen.apply(numbers)
        return tuple(chosen)

    def choose_play(self, view: View) -> Card:
        return DECK[self._style(Batch.seen_from(view))[0]]


@dataclass(frozen=True)
class Match:
    names: Sequence[str]
    rules: Rules
    whole_games: bool = False
    is_alone: bool = False
    releases: Path | None = None
    """Where earlier releases have been unpacked, if a player needs one."""

    def sample(self, seed: int) -> Sample:
        sample = Sample(0.0, [0, 0], [[], []])
        is_first = seating.seatings(self.rules, is_alone=self.is_alone)
        totals = np.array([self._play(seats, seed, sample) for seats in is_first.T]).T
        if not self.whole_games:
            return sample._replace(result=seating.margin(totals, is_first))
        has_won = totals == totals.min(axis=0)
        shares = (has_won & is_first).sum(axis=0) / has_won.sum(axis=0)
        return sample._replace(result=shares.mean())

    def _play(self, is_first: Sequence[bool], seed: int, sample: Sample) -> Sequence[int]:
        """The totals after one hand or game. Adds its moons and times to `sample`."""
        rules = self.rules
        players = [0 if is_theirs else 1 for is_theirs in is_first]
        bots = [self._bot(self.names[players[seat]], 6 * seed + seat) for seat in rules.seats]
        times = [sample.times[player] for player in players]
        rng = random.Random(seed)
        totals = rules.no_score
        # Single hands take each kind of pass in turn.
        first = 1 if self.whole_games else seed % rules.players + 1
        for number in range(first, first + rules.last_hand):
            hand = play_hand(bots, rules, rng, number, totals, times)
            totals = add_scores(totals, hand.scores())
            for shooter in rules.shooters(hand.view(0).board.taken())[:1]:
                sample.moons[players[shooter]] += 1
            if not self.whole_games or rules.winners(totals):
                break
        return totals

    def _bot(self, name: str, seed: int) -> Bot:
        if name in STYLES:
            return PlainBot(STYLES[name])
        level, _, version = name.partition("@")
        if version:
            return ReleasedBot(Release(version, self.releases), level, seed)
        return Ismcts(seed) if name == "ismcts" else make_bot(name, seed)


def play_hand(bots, rules: Rules, rng: random.Random, number: int, totals, times) -> Hand:
    """Deal and play one hand, adding the time of each real choice to that seat's `times`."""
    deck = rng.sample(rules.deck, len(rules.deck))
    deal = [deck[seat :: rules.players] for seat in rules.seats]
    history = []
    hand = Hand(rules, deal, number, totals)
    for bot in bots:
        if isinstance(bot, Ismcts):
            bot.follow(deal, history)

    def timed(seat, choose):
        view = hand.view(seat)
        legal = view.legal_moves()
        if len(legal) == 1:
            return legal[0]
        started = time.process_time()
        choice = choose(view)
        times[seat].append(time.process_time() - started)
        return choice

    for seat in rules.seats if rules.direction(number) else ():
        cards = timed(seat, bots[seat].choose_pass)
        hand.pass_cards(seat, cards)
        history += cards
    while not hand.over:
        history.append(timed(hand.turn, bots[hand.turn].choose_play))
        hand.play(history[-1])
    return hand
