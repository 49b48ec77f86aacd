"""The seats of a table and a spectator, sharing a log in memory with no lobby between them."""

import random
from collections.abc import Callable

from netcards.bots import make_bot
from netcards.game.events import Event, Proposal
from netcards.hearts import Rules, View
from netcards.player.seat import Seat
from netcards.protocol import entries
from netcards.protocol.charter import VERSION, Charter, Player, TableOptions
from netcards.protocol.charter_line import write_charter
from netcards.protocol.identity import Identity
from netcards.protocol.moves import Move, Result

NAMES = ("Ann", "Bob", "Chloé", "Dev", "Eli", "Flo")


class MemoryGame:
    """`identities` has the players' keys, then those of the first bot to stand in for each."""

    def __init__(
        self,
        seed: int = 0,
        rules: Rules = Rules(target=50),
        version: int = VERSION,
        carried=None,
        names=NAMES,
    ) -> None:
        self._rng, size = random.Random(seed), rules.players
        self.secrets = [self._rng.randbytes(32) for _ in range(2 * size)]
        self.identities = [Identity(secret) for secret in self.secrets]
        players = tuple(self.identities[seat].player(names[seat]) for seat in rules.seats)
        self.stand_ins = [me.player("Elsa", "normal", hosted=True) for me in self.identities[size:]]
        self.charter = Charter(
            version=version,
            nonce=bytes(32),
            name="den",
            rules=rules,
            options=TableOptions(),
            players=players,
            carried=carried,
        )
        self.lines = [write_charter(self.charter)]
        self.seats = [Seat(self.lines[0], me) for me in self.identities[:size]]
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

    def identity(self, player: Player) -> Identity:
        return next(me for me in self.identities if me.key == player.key)

    def newcomer(self, name: str, *, hosted: bool = False) -> Player:
        self.identities.append(me := Identity(self._rng.randbytes(32)))
        return me.player(name, "normal" if hosted else None, hosted=hosted)

    def leave(self, number: int, move: Move | None = None) -> None:
        """The seat's holder leaves, honestly unless `move` is given, and its bot sits down."""
        self.make(number, move or self.seats[number].leave(self.stand_ins))
        self._follow_holders()

    def motion(self, *out: int, by=None, **terms) -> str:
        """A line signed by the people who began in the seats `by`, or else by all who must."""
        motions = self.game.motions
        proposal = Proposal(out, **terms)
        voters = motions.voters(proposal) if by is None else [self.charter.players[s] for s in by]
        body = motions.body(proposal, voters, self.stand_ins)
        text = entries.to_sign(body)
        return entries.write(body, [self.identity(voter).sign(text) for voter in voters])

    def carry(self, *out: int, **terms) -> None:
        self.post(self.motion(*out, **terms))
        self._follow_holders()

    def choose(self, seat: Seat, view: View) -> Move:
        if view.board is None:
            return seat.pass_cards(self.bot.choose_pass(view))
        return seat.play(self.bot.choose_play(view))

    def step(self) -> bool:
        """Let the first seat that has a move make it. False if none has."""
        for number, seat in enumerate(self.seats):
            move = seat.duty() or ((view := seat.question()) and self.choose(seat, view))
            move = move or self._confirmation(seat)
            if move and (move := self.strategies.get(number, lambda honest: honest)(move)):
                self.make(number, move)
                return True
        return False

    def run(self, until: Callable[[], object] = lambda: False) -> "MemoryGame":
        while not until() and self.step():
            pass
        return self

    def _confirmation(self, seat: Seat) -> Move | None:
        game = seat.game
        is_owed = game.result and seat.holds_seat and seat.me in game.unconfirmed
        return Result(game.totals) if is_owed else None

    def _follow_holders(self) -> None:
        for number, holder in enumerate(self.game.roster.holders):
            if holder != self.seats[number].me:
                self.strategies.pop(number, None)
                self.seat_again(number, self.identity(holder))
            if holder == self.stand_ins[number]:
                self.stand_ins[number] = self.newcomer("Elsa", hosted=True)
