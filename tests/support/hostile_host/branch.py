"""One of the logs that the adversary keeps, and what its own keys can sign in it."""

import random
from contextlib import suppress

from msgspec.structs import replace

from netcards.codec import Malformed
from netcards.crypto.primitives import Unreadable
from netcards.game.events import Proposal
from netcards.game.game import Game
from netcards.player.seat import Seat
from netcards.protocol import entries, log, moves
from netcards.protocol.charter import Player
from netcards.protocol.identity import Identity


class Keyring(dict[bytes, Identity]):
    """The adversary's private keys. It can make up as many as it likes."""

    def __init__(self, rng: random.Random) -> None:
        super().__init__()
        self._rng = rng

    def new(self, name: str, *, hosted: bool) -> Player:
        identity = Identity(self._rng.randbytes(32))
        self[identity.key] = identity
        return identity.player(name, "normal" if hosted else None, hosted=hosted)

    def own(self, players) -> list[Player]:
        return [player for player in players if player and player.key in self]


class Branch:
    """It takes any line that is well signed, whether or not an honest lobby would."""

    def __init__(self, lines: list[str], keys: Keyring) -> None:
        self.lines = lines[:1]
        self.game = Game(lines[0])
        self.keys = keys
        self._seats: dict[tuple[bytes, int], Seat] = {}
        for line in lines[1:]:
            self.append(line)

    def append(self, line: str) -> bool:
        with suppress(Malformed, log.Forged, log.Forked):
            self.game.read(line)
            self.lines.append(line)
            return True
        return False

    def would_log(self, line: str) -> bool:
        """Whether an honest lobby would take this line next."""
        with suppress(Malformed, log.Forged, log.Forked):
            body = self.game.check(line)
            return self.game.would_take_effect(body) and not self.game.breach(body)
        return False

    def seat(self, player: Player) -> Seat:
        """That key's view of the current deal. It shares this game, to save reading the log."""
        known_as = player.key, self.game.deal.serial
        if known_as not in self._seats:
            self._seats[known_as] = Seat(self.lines[0], self.keys[player.key])
            self._seats[known_as].game = self.game
            self._seats[known_as]._forget_deal()
        self._seats[known_as]._update_own_cards(self.game.deal.step)
        return self._seats[known_as]

    def sign(self, player: Player, move: moves.Move | None) -> None:
        if move:
            self.append(self.seat(player).sign(move))

    def sign_motion_alone(self, proposal: Proposal, bots) -> None:
        """Log it with the adversary's signatures and no others, however few those are."""
        roster = self.game.roster
        staying = [who for seat, who in enumerate(roster.owners) if seat not in proposal.out]
        voters = [who for who in self.keys.own(staying) if who.key not in roster.proved_cheats]
        body = self.game.motions.body(proposal, voters, bots)
        if body:
            text = entries.to_sign(body)
            self.append(entries.write(body, [self.keys[key].sign(text) for key in body.by]))

    def play_honestly(self, rng: random.Random, silent=()) -> None:
        """Make each move that is due from the adversary's seats, but for the `silent` keys."""
        game = self.game
        seats = game.rules.seats if game.result else sorted(game.deal.due)
        for seat in seats:
            holder = game.roster.holders[seat]
            if holder.key in self.keys and holder.key not in silent:
                self.sign(holder, honest_move(self.seat(holder), rng))


def honest_move(seat: Seat, rng: random.Random) -> moves.Move | None:
    game = seat.game
    if game.result:
        return moves.Result(game.totals) if seat.me in game.unconfirmed else None
    view = seat.question()
    if view is None:
        return seat.duty()
    if view.board is None:
        return seat.pass_cards(rng.sample(view.cards, 3))
    return seat.play(rng.choice(view.legal_moves()))


def dishonest_move(seat: Seat, bots, rng: random.Random) -> moves.Move | None:
    if seat.number is None:
        return None
    seed = seat.secrets.keys.seed if seat.secrets else None
    options = [
        moves.Reveal(rng.choice([seed, None, rng.randbytes(32)])),
        seat.commit(),
        moves.Leave(bots[seat.number], rng.choice([None, None, rng.randbytes(48)])),
        moves.Release(rng.randbytes(48)),
        moves.Result(seat.game.totals),
    ]
    with suppress(Unreadable):
        options += 3 * [falsified(honest_move(seat, rng), rng)]
    return rng.choice(options)


def falsified(move: moves.Move | None, rng: random.Random) -> moves.Move | None:
    """The move with one of its binary fields turned round by 32 bytes, or replaced."""
    fields = [name for name in (move.__struct_fields__ if move else ()) if getattr(move, name)]
    binary = [name for name in fields if isinstance(getattr(move, name), bytes)]
    if not binary:
        return move
    name = rng.choice(binary)
    value = getattr(move, name)
    false = value[32:] + value[:32] if len(value) > 64 else rng.randbytes(len(value))
    return replace(move, **{name: false})
