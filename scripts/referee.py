"""Checks the rules against OpenSpiel: every legal set, turn and score of many random hands."""

import argparse
import random
from collections import Counter

import pyspiel
from tqdm import tqdm

from netcards.cards import DECK, Card, Suit
from netcards.hearts import Hand, Rules
from netcards.hearts.rules import PENALTY_CARDS, SEATS

GAMES = {jack: pyspiel.load_game("hearts", {"jd_bonus": jack}) for jack in (False, True)}


def action(card: Card) -> int:
    return (card.rank - 2) * 4 + card.suit


CARD_OF = {action(card): card for card in DECK}


def spiel_state(deal, rules: Rules, number: int):
    state = GAMES[rules.jack_of_diamonds].new_initial_state()
    state.apply_action(int(rules.direction(number)))
    for cards in zip(*deal, strict=True):
        for card in cards:
            state.apply_action(action(card))
    return state


def random_deal(rng: random.Random, lopsided: bool = False) -> list[list[Card]]:
    """A lopsided deal has long suits, voids, or a hand of little but penalty cards."""
    bias = rng.choice(
        [
            lambda card: card.suit,
            lambda card: card.rank / 4,
            lambda card: 3 * (card in PENALTY_CARDS),
            lambda card: 3 * (card.suit is Suit.CLUBS),
        ]
    )
    noise = rng.choice([0.01, 1, 2]) if lopsided else 1e9
    deck = sorted(DECK, key=lambda card: bias(card) + rng.gauss(0, noise))
    return rng.sample([deck[start : start + 13] for start in range(0, 52, 13)], 4)


def compare(seed: int, seen: Counter) -> None:
    rng = random.Random(seed)
    rules, number = Rules(jack_of_diamonds=seed % 3 == 0), rng.randint(1, 4)
    deal = random_deal(rng, lopsided=seed % 2 == 0)
    hand, state = Hand(rules, deal, number), spiel_state(deal, rules, number)
    for seat in SEATS if rules.direction(number) else ():
        cards = rng.sample(deal[seat], 3)
        hand.pass_cards(seat, cards)
        for card in cards:
            state.apply_action(action(card))
    while not hand.over:
        legal = hand.legal_moves()
        _expect(seed, "the turn", hand.turn, state.current_player())
        _expect(seed, "the legal cards", sorted(map(action, legal)), state.legal_actions())
        card = rng.choice(legal)
        hand.play(card)
        state.apply_action(action(card))
        seen["legal sets"] += 1
    _expect(seed, "the score", list(hand.scores()), [26 - value for value in state.returns()])
    seen["moons"] += sum(hand.scores()) > 26


def _expect(seed: int, what: str, ours: object, theirs: object) -> None:
    if ours != theirs:
        raise AssertionError(f"seed {seed}: {what} is {ours}, but OpenSpiel has {theirs}")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--hands", type=int, default=100_000)
    hands, seen = parser.parse_args().hands, Counter()
    for seed in tqdm(range(hands), unit="hand", disable=None):
        compare(seed, seen)
    print(f"{hands} hands agree: {seen['legal sets']} legal sets, {seen['moons']} moons")
