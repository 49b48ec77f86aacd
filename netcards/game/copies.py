"""Decides which of two copies of one game's log is the real one, for lobbies and clients alike.

Copies can differ because one is stale, or because the game went on separately at two lobbies.
"""

from bisect import bisect_left
from collections.abc import Set

from netcards.game.game import Game
from netcards.protocol.log import Log


def shared_length(log: Log, other: Log) -> int:
    """How many lines two logs have in common before they diverge."""
    lengths = range(1, min(len(log), len(other)) + 1)
    return bisect_left(lengths, x=True, key=lambda length: log.head(length) != other.head(length))


def outweighs(copy: Game, other: Game, backers: Set[bytes] = frozenset()) -> bool:
    """Whether `copy` should replace `other`.

    It should if it only adds lines to `other`. If the two logs have diverged, count the people who
    have signed each log since then. `copy` needs enough of them to carry a motion, and more than
    `other` has.

    `backers` are the keys of the people who are playing `other` now. Each counts as a signer of
    `other` unless they support `copy`, and if there are any, even a copy that only adds lines must
    win the count. If the count is tied and no backer objects, a copy with a winner beats one
    without.
    """
    shared = shared_length(copy.log, other.log)
    if shared == len(copy.log):
        return False
    if shared == len(other.log) and not backers:
        return True
    for_copy = _people_for(copy, other, shared)
    objectors = backers - for_copy
    for_other = _people_for(other, copy, shared) | (objectors & _common_people(copy, other))
    if not _are_enough(for_copy, copy, other):
        return False
    if len(for_copy) == len(for_other) and not objectors:
        return _has_winner(copy) and not _has_winner(other)
    return len(for_copy) > len(for_other)


def are_tied(copy: Game, other: Game) -> bool:
    """Whether the two copies end differently, each with a winner and with equally many supporters.

    Neither may then replace the other. Otherwise whoever was losing a game of two people could
    finish it again alone, and overrule the other person's result.
    """
    if not (_has_winner(copy) and _has_winner(other)) or copy.sheets == other.sheets:
        return False
    shared = shared_length(copy.log, other.log)
    return len(_people_for(copy, other, shared)) == len(_people_for(other, copy, shared))


def _common_people(copy: Game, other: Game) -> set[bytes]:
    """The keys of the people who have played in both copies.

    Only they are counted, because a person in just one copy could be invented by that copy's
    author.
    """
    return copy.roster.have_played & other.roster.have_played


def _people_for(copy: Game, other: Game, shared: int) -> set[bytes]:
    """The people who count in favour of `copy`. `shared` is the two logs' `shared_length`."""
    return _common_people(copy, other) & _supporters(copy, other, shared)


def _are_enough(supporters: set[bytes], copy: Game, other: Game) -> bool:
    """Whether `copy` has enough supporters to replace `other`.

    They must be at least half of the people who are in the game according to `other`. A single
    supporter is enough only if, in `copy`, none of the other people holds a seat.
    """
    has_half = 2 * len(supporters) >= len(other.roster.people_counted_for_quorum)
    seated = {person.key for person in copy.roster.people_seated} & _common_people(copy, other)
    return has_half and (len(supporters) > 1 or seated == supporters)


def _supporters(game: Game, rival: Game, shared: int) -> set[bytes]:
    """The keys that have signed a line of `game` since it diverged from `rival`.

    A lobby can log a line without its author ever hearing of that, and the author may then play on
    in the other copy. So someone who has signed in both copies supports `game` only if they have
    cited one of its lines from after the divergence.
    """
    signed_rival = _signers_since(rival, shared)
    return {
        key
        for key in _signers_since(game, shared)
        if key not in signed_rival or game.furthest_cited[key] > shared
    }


def _signers_since(game: Game, place: int) -> set[bytes]:
    return {key for key, last in game.last_signed.items() if last >= place}


def _has_winner(game: Game) -> bool:
    return game.result is not None and bool(game.result.winners)
