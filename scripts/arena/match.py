"""One sample of a match: the same cards played twice, with each seat held once by each side."""

import random
import statistics
import time
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from netcards.bots import make_bot
from netcards.hearts import Hand, Rules
from netcards.hearts.rules import shooter
from scripts.arena.outsiders import Ismcts, Released


class Sample(NamedTuple):
    result: float
    """The first side's margin in points a hand, or its share of the wins."""
    moons: list[int]
    times: list[list[float]]
    """For each side, the processor time of each real choice."""


@dataclass(frozen=True)
class Match:
    sides: tuple[str, str]
    rules: Rules
    whole_games: bool = False
    release: Path | None = None
    """Where the released package has been unpacked, if a side needs it."""

    def sample(self, seed: int) -> Sample:
        rules, result, moons, times = self.rules, 0.0, [0, 0], [[], []]
        for swap in (0, 1):
            side = [(seat + swap) % 2 for seat in rules.seats]
            bots = [self._bot(self.sides[side[s]], rules.players * seed + s) for s in rules.seats]
            rng, totals = random.Random(seed), rules.no_score
            number = 1 if self.whole_games else seed + 1
            while True:
                hand = play_hand(bots, rules, rng, number, totals, [times[s] for s in side])
                totals, number = (
                    tuple(map(sum, zip(totals, hand.scores(), strict=True))),
                    number + 1,
                )
                if (moon := shooter(hand.view(0).board.taken())) is not None:
                    moons[side[moon]] += 1
                if not self.whole_games or rules.winners(totals):
                    break
            if self.whole_games:
                result += statistics.mean(side[seat] == 0 for seat in rules.winners(totals)) / 2
            else:
                result += statistics.mean(totals[s] * (1 if side[s] else -1) for s in rules.seats)
        return Sample(result, moons, times)

    def _bot(self, name: str, seed: int):
        if name.startswith("released-"):
            return Released(self.release, name.removeprefix("released-"), seed)
        return Ismcts(seed) if name == "ismcts" else make_bot(name, seed)


def play_hand(bots, rules: Rules, rng: random.Random, number: int, totals, times) -> Hand:
    deck = rng.sample(rules.deck, len(rules.deck))
    deal, history = [deck[seat :: rules.players] for seat in rules.seats], []
    hand = Hand(rules, deal, number, totals)
    for bot in bots:
        if isinstance(bot, Ismcts):
            bot.follow(deal, history)

    def timed(seat, choose):
        view, started = hand.view(seat), time.process_time()
        if len(legal := view.legal_moves()) == 1:
            return legal[0]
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
