"""One of the logs that the host keeps, and what the host's own keys can do in it."""

import random
from contextlib import suppress

from msgspec.structs import replace

from netcards.codec import Malformed
from netcards.crypto.primitives import Unreadable
from netcards.game.game import Game
from netcards.player.seat import Seat
from netcards.protocol import log, moves, v1
from netcards.protocol.charter import Player
from netcards.protocol.identity import Identity

_UNLOGGABLE = (Malformed, log.Forged, log.Forked)


class Branch:
    def __init__(self, lines: list[str], own_keys: dict[bytes, Identity]) -> None:
        self.lines, self.game, self._own_keys = lines[:1], Game(lines[0]), own_keys
        self._seats: dict[bytes, Seat] = {}
        for line in lines[1:]:
            self.append(line)

    def append(self, line: str) -> bool:
        with suppress(*_UNLOGGABLE):
            self.game.add(line, self.game.check(line))
            self.lines.append(line)
            return True
        return False

    def seat(self, player: Player) -> Seat:
        """That key's view of this log."""
        if player.key not in self._seats:
            self._seats[player.key] = Seat(self.lines[0], self._own_keys[player.key])
        seat = self._seats[player.key]
        for line in self.lines[len(seat.lines) :]:
            seat.read(line)
        return seat

    def own(self, players) -> list[Player]:
        return [player for player in players if player and player.key in self._own_keys]

    def honest_move(self, player: Player, rng: random.Random) -> moves.Move | None:
        seat, game = self.seat(player), self.game
        if game.result:
            is_owed = game.log.charter.version > 1 and player in game.unconfirmed
            return moves.Result(game.totals) if is_owed else None
        if (view := seat.question()) is None:
            return seat.duty()
        if view.board is None:
            return seat.pass_cards(rng.sample(view.cards, 3))
        return seat.play(rng.choice(view.legal_moves()))

    def dishonest_move(self, player: Player, bots, rng: random.Random) -> moves.Move | None:
        seat, is_old = self.seat(player), self.game.log.charter.version == 1
        if seat.number is None:
            return None
        seed = seat.secrets.keys.seed if seat.secrets else None
        options = [moves.Reveal(rng.choice([seed, None, rng.randbytes(32)])), seat.commit()]
        with suppress(Unreadable):
            options += 3 * [_falsified(self.honest_move(player, rng), rng)]
        if is_old:
            options += [v1.HandOver(rng.choice([None, rng.randbytes(48)]))]
        else:
            options += [moves.Leave(bots[seat.number], rng.choice([None, None, rng.randbytes(48)]))]
            options += [moves.Release(rng.randbytes(48)), moves.Result(self.game.rules.no_score)]
        return rng.choice(options)


def _falsified(move: moves.Move | None, rng: random.Random) -> moves.Move | None:
    """The move with one of its binary fields turned round by 32 bytes, or replaced."""
    fields = [name for name in (move.__struct_fields__ if move else ()) if getattr(move, name)]
    binary = [name for name in fields if isinstance(getattr(move, name), bytes)]
    if not binary:
        return move
    value = getattr(move, name := rng.choice(binary))
    false = value[32:] + value[:32] if len(value) > 64 else rng.randbytes(len(value))
    return replace(move, **{name: false})
