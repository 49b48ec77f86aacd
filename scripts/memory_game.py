"""Four seats and a spectator sharing a log in memory, with no lobby between them."""

import random
from collections.abc import Callable

from netcards.bots import make_bot
from netcards.engine.events import Event
from netcards.engine.seat import Seat
from netcards.hearts import Rules, View
from netcards.protocol.charter import Charter
from netcards.protocol.identity import Identity
from netcards.protocol.moves import Move

NAMES = ("Ann", "Bob", "Chloé", "Dev")


class MemoryGame:
    def __init__(self, seed: int = 0, rules: Rules = Rules(target=50), name: str = "den") -> None:
        rng = random.Random(seed)
        self.secrets = [rng.randbytes(32) for _ in range(8)]
        self.identities = [Identity(secret) for secret in self.secrets]
        players = [me.player(name) for me, name in zip(self.identities, NAMES, strict=False)]
        stand_ins = [me.player("Elsa", "normal", hosted=True) for me in self.identities[4:]]
        self.charter = Charter(name, rules, tuple(players), tuple(stand_ins))
        self.lines = [self.charter.line()]
        self.seats = [Seat(self.lines[0], me) for me in self.identities[:4]]
        self.spectator = Seat(self.lines[0])
        self.events: list[Event] = []
        self.bot = make_bot("easy", seed)
        self.strategies: dict[int, Callable[[Move], Move | None]] = {}
        """By seat: turns the honest move into the move made, or into None to make none."""

    @property
    def game(self):
        return self.spectator.game

    def post(self, line: str) -> None:
        self.lines.append(line)
        for seat in self.seats:
            seat.read(line)
        self.events += self.spectator.read(line)

    def make(self, number: int, move: Move) -> None:
        self.post(self.seats[number].sign(move))

    def seat_again(self, number: int, identity: Identity) -> None:
        """Put another key's view of the log so far in this chair."""
        self.seats[number] = Seat(self.lines[0], identity)
        for line in self.lines[1:]:
            self.seats[number].read(line)

    def choose(self, seat: Seat, view: View) -> Move:
        if view.board is None:
            return seat.pass_cards(self.bot.choose_pass(view))
        return seat.play(self.bot.choose_play(view))

    def step(self) -> bool:
        """Let the first seat that has a move make it. False if none has."""
        for number, seat in enumerate(self.seats):
            move = seat.duty() or ((view := seat.question()) and self.choose(seat, view))
            if move and (move := self.strategies.get(number, lambda honest: honest)(move)):
                self.make(number, move)
                return True
        return False

    def run(self, until: Callable[[], object] = lambda: False) -> "MemoryGame":
        while not until() and self.step():
            pass
        return self
