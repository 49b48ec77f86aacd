"""Games signed in advance, with real cryptography. Long ones are kept between runs."""

import random
from collections.abc import Callable
from typing import NamedTuple

from netcards.game.game import Game
from netcards.hearts import Rules
from netcards.player.seat import Seat
from netcards.protocol import moves
from netcards.protocol.charter import Charter, TableOptions
from netcards.protocol.charter_line import write_charter
from netcards.protocol.identity import Identity
from tests.support.hostile_host.branch import Branch, Keyring
from tests.support.programs import ROOT

_KEPT = ROOT / ".benchmark-games"


class SignedGame(NamedTuple):
    charter: Charter
    secrets: list[bytes]
    lines: list[str]


def signed_game(name: str, rules: Rules, until: Callable[[Game], object]) -> SignedGame:
    """`name` stands for the other arguments: a game of that name is signed only once."""
    secrets = [f"{seat} {name}".encode().ljust(32) for seat in rules.seats]
    identities = [Identity(secret) for secret in secrets]
    players = tuple(me.player(f"Player {seat}") for seat, me in enumerate(identities))
    charter = Charter(
        nonce=bytes(32), name=name, rules=rules, options=TableOptions(), players=players
    )
    path = _KEPT / f"{name}.txt"
    if not path.exists() or path.read_text().partition("\n")[0] != write_charter(charter):
        _KEPT.mkdir(exist_ok=True)
        path.write_text("\n".join(_play(charter, identities, until)))
    return SignedGame(charter, secrets, path.read_text().split("\n"))


def _play(charter: Charter, identities: list[Identity], until) -> list[str]:
    keys = Keyring(random.Random(0))
    keys.update({me.key: me for me in identities})
    branch = Branch([write_charter(charter)], keys)
    game = branch.game
    while not until(game) and not game.is_closed:
        player = game.unconfirmed[0] if game.result else game.roster.holders[min(game.deal.due)]
        branch.sign(player, _move(branch.seat(player)))
    return branch.lines


def _move(seat: Seat) -> moves.Move | None:
    """Whoever has the fewest points tries to take tricks, so that nobody reaches the target."""
    totals = seat.game.totals
    view = seat.question()
    if view is None:
        return moves.Result(totals) if seat.game.result else seat.duty()
    wants_tricks = totals[view.seat] == min(totals)
    cards = sorted(view.legal_moves() or view.cards, key=lambda card: card.rank)
    if view.board is None:
        return seat.pass_cards(cards[:3] if wants_tricks else cards[-3:])
    return seat.play(cards[-1] if wants_tricks else cards[0])
