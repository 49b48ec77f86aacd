"""Measures the coach's hints: `python -m scripts.hints`.

It reports the share of real choices whose hint has an idea, and checks each idea against the
position with code that shares nothing with the coach. It exits with 1 if any is false.
"""

import argparse
import random
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import count, islice

from tqdm import tqdm

from client.text import coaching, rules
from client.text.cards import label, labels
from netcards.bots import coach
from netcards.cards import Cards
from netcards.hearts import Hand, View
from tests.support.coach.claims import is_real_choice, is_true
from tests.support.coach.trials import turns

NAMES = ["Ann", "Bob", "Chloé", "Dev", "Eve", "Fay"]
# Few positions are taken from each hand, so that a run covers many rules and deals.
_SHARE_OF_TURNS = 0.2


@dataclass
class Tally:
    hints: Counter[str] = field(default_factory=Counter)
    with_an_idea: Counter[str] = field(default_factory=Counter)
    themes: Counter[str] = field(default_factory=Counter)
    false: list[str] = field(default_factory=list)
    set_aside: int = 0

    def add(self, hand: Hand, seat: int, hint: coach.Hint) -> None:
        view = hand.view(seat)
        groups = ["all", "cards" if view.board else "passes", view.rules.scoring]
        groups += [f"{view.rules.players} players", "partners" if view.rules.partners else "alone"]
        self.hints.update(groups)
        self.with_an_idea.update(groups if hint.ideas else [])
        for idea in hint.ideas:
            self.themes[idea.theme] += 1
            if not is_true(idea, hand, seat, hint.cards):
                self.false.append(f"{idea}\n{describe(view, hint)}")


def real_choices(seed: int) -> Iterator[tuple[Hand, int]]:
    rng = random.Random(seed)
    for deal in count(seed):
        for hand, seat in turns(deal):
            if rng.random() < _SHARE_OF_TURNS and is_real_choice(hand, seat):
                yield hand, seat


def hints_that_matter(seed: int, tally: Tally) -> Iterator[tuple[View, coach.Hint]]:
    """Endless hints, each of which is added to the tally."""
    for hand, seat in real_choices(seed):
        view = hand.view(seat)
        hint = coach.hint(view)
        if hint.makes_no_difference:
            tally.set_aside += 1
        else:
            tally.add(hand, seat, hint)
            yield view, hint


def describe(view: View, hint: coach.Hint) -> str:
    """The position as its player sees it, and the hint."""

    def by_seat(values: list[str]) -> str:
        return ", ".join(f"{NAMES[seat]} {value}" for seat, value in enumerate(values) if value)

    def scoring(cards: Cards) -> str:
        return labels(card for card in sorted(cards) if view.rules.points([card]))

    lines = [
        f"{rules.summary(view.rules)}. Totals: {by_seat(list(map(str, view.totals)))}",
        f"{NAMES[view.seat]} holds {labels(view.cards)}",
    ]
    if view.board is None:
        lines.append(f"Passing to {NAMES[view.receiver]}")
    else:
        trick = ", ".join(f"{NAMES[seat]} {label(card)}" for seat, card in view.board.trick.plays())
        taken = by_seat([scoring(pile) for pile in view.board.taken()])
        lines += [
            f"Others hold {labels(sorted(view.board.unplayed.difference(view.cards)))}",
            f"Passed: {labels(view.passed)}. Taken: {taken}",
            f"Trick {len(view.board.tricks) + 1}: {trick or 'to lead'}",
        ]
    return "\n".join([*lines, f"    {coaching.hint(hint, NAMES)}\n"])


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--count", type=int, default=2000, help="how many real choices")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--show", type=int, default=0, help="how many to print, with the position")
    options = parser.parse_args()
    tally = Tally()
    hints = islice(hints_that_matter(options.seed, tally), options.count)
    # Ctrl-C ends the run early, with the figures so far.
    with suppress(KeyboardInterrupt):
        for number, (view, hint) in enumerate(tqdm(hints, total=options.count, disable=None)):
            if number * options.show % options.count < options.show:
                print(describe(view, hint), flush=True)
    print(f"Set aside: {tally.set_aside} more, where the hint says that no card makes a difference")
    for group, total in sorted(tally.hints.items()):
        print(f"{group}: {tally.with_an_idea[group] / total:.1%} of {total} hints have an idea")
    print(f"{tally.themes.total()} ideas of {len(tally.themes)} kinds; {len(tally.false)} false")
    print(*tally.false, sep="\n")
    return 1 if tally.false else 0


if __name__ == "__main__":
    raise SystemExit(main())
