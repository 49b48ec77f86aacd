"""A guest who rewrites a real record offline, with its own key and any that it makes up."""

import random

from netcards.game import record
from netcards.game.deal import Step
from netcards.game.events import Proposal
from netcards.game.game import Game
from netcards.protocol import moves
from netcards.protocol.identity import Identity
from tests.support.hostile_host.branch import Branch, Keyring, dishonest_move
from tests.support.hostile_host.host import HONEST_NAMES


def forge(lines: list[str], guest: Identity, rng: random.Random) -> Game | None:
    """The forgery as `--verify` would read it. None if it is refused outright."""
    keys = Keyring(rng)
    keys[guest.key] = guest
    after_leaves = [place + 1 for place, line in enumerate(lines) if '"do":"leave"' in line]
    length = rng.choice(after_leaves or [1, rng.randint(1, len(lines))])
    branch = Branch(lines[:length], keys)
    game = branch.game
    _take_own_seat(branch, guest)
    others = [seat for seat in game.rules.seats if game.roster.holders[seat].key not in keys]
    branch.sign_motion_alone(Proposal(tuple(others)), _bots(branch))
    _take_own_seat(branch, guest)
    if others and rng.random() < 0.3:
        _cheat_under_a_friends_name(branch, rng.choice(others), rng)
    played = 0
    while played < len(branch.lines):
        played = len(branch.lines)
        branch.play_honestly(rng)
    try:
        return record.load(record.dump(branch.lines)).game
    except record.BadRecord:
        return None


def _bots(branch: Branch) -> list:
    return [branch.keys.new("Ann", hosted=True) for _ in branch.game.rules.seats]


def _take_own_seat(branch: Branch, guest: Identity) -> None:
    me = branch.game.roster.everyone[guest.key]
    if me not in branch.game.roster.holders and branch.game.may_commit(me.key):
        branch.sign(me, branch.seat(me).commit())


def _cheat_under_a_friends_name(branch: Branch, seat: int, rng: random.Random) -> None:
    game = branch.game
    impostor = branch.keys.new(rng.choice(HONEST_NAMES), hosted=False)
    branch.sign_motion_alone(Proposal(admit=moves.Seated(seat, impostor)), ())
    if impostor.key in game.roster.everyone and game.deal.step is Step.COMMIT:
        branch.sign(impostor, branch.seat(impostor).commit())
        branch.sign(impostor, dishonest_move(branch.seat(impostor), _bots(branch), rng))
