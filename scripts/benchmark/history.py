"""Rejoining a long game, and verifying its record."""

import random
import subprocess
from pathlib import Path

from netcards.cards import Card
from netcards.engine import record
from netcards.hearts import Hand, Rules, View
from scripts.benchmark.figures import milliseconds
from scripts.memory_game import MemoryGame
from scripts.programs import Lobby, Script, command
from scripts.seed_database import seed_seat


class Marathon(MemoryGame):
    """Players who share out moons, which is the only way that a game lasts 100 hands."""

    def __init__(self) -> None:
        super().__init__(rules=Rules(150, jack_of_diamonds=True, moon="new"))
        self._rng, self._agreed = random.Random(0), []

    def choose(self, seat, view: View):
        if view.board is None:
            return super().choose(seat, view)
        if not self._agreed:
            held = [chair.table_view().view.cards for chair in self.seats]
            tries = (self._try_for_moon(held, shooter % 4) for shooter in range(40))
            self._agreed = min(tries)[1]
        return seat.play(self._agreed.pop(0))

    def _try_for_moon(self, held, shooter: int) -> tuple[int, list[Card]]:
        hand, cards = Hand(self.game.rules, held, number=4), []
        while not hand.over:
            trick = hand.view(hand.turn).board.trick

            def liking(card: Card, trick=trick) -> float:
                wins = not trick.cards or (card.suit is trick.suit and card > trick.best)
                return (1 if wins == (hand.turn == shooter) else -1) * card.rank + self._rng.gauss(
                    0, 2
                )

            cards.append(max(hand.legal_moves(), key=liking))
            hand.play(cards[-1])
        totals = map(sum, zip(self.game.totals, hand.scores(), strict=True))
        return sum((total + 300) ** 2 for total in totals), cards


def measure(folder: Path):
    game = Marathon()
    for hands in (10, 100):
        game.run(
            until=lambda hands=hands: len(game.game.sheets) == hands and game.seats[0].question()
        )
        if game.game.result:
            raise RuntimeError(f"the game ended after {len(game.game.sheets)} hands")
        yield f"{hands} hands: {_time(folder / str(hands), game)}"


def _time(folder: Path, game: MemoryGame) -> str:
    seed_seat(folder, game, 0)
    (folder / "game.hearts").write_bytes(record.dump(game.lines))

    def rejoin() -> None:
        with Script(lobby.address, "--data", folder, "--name", "Ann") as client:
            while not client.next()["event"].startswith("ask"):
                pass

    def verify() -> None:
        line = command(
            "client", "--verify", folder / "game.hearts", "--data", folder, "--lang", "en"
        )
        if (
            f"{len(game.game.sheets)} hands verified"
            not in subprocess.run(line, capture_output=True, text=True).stdout
        ):
            raise RuntimeError("the record did not verify")

    with Lobby(folder / "lobby") as lobby:
        return f"rejoin {milliseconds(rejoin, 3):.0f} ms, verify {milliseconds(verify, 3):.0f} ms"
