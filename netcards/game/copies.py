"""Which of two copies of one game is the real one. Lobbies and clients both decide it here."""

from bisect import bisect_left
from collections.abc import Set

from netcards.game.game import Game
from netcards.protocol.log import Log


def shared_length(log: Log, other: Log) -> int:
    """How many lines two logs have in common before they part."""
    lengths = range(1, min(len(log), len(other)) + 1)
    return bisect_left(lengths, x=True, key=lambda length: log.head(length) != other.head(length))


def outweighs(copy: Game, other: Game, backers: Set[bytes] = frozenset()) -> bool:
    """Whether `copy` should replace `other`.

    It should if it only adds lines. If the two logs have diverged, it must have been signed since
    by enough people to carry a motion, and by more people than `other`.

    `backers` are people who are playing `other` now. They count as if they had signed it.
    With none, a tie goes to a copy that has a winner.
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
    """Whether two copies have each been played to a different end, by as many people.

    Neither may replace the other. If one did, whoever was losing a game of two could finish it
    again alone, and overrule the other's result.
    """
    if not (_has_winner(copy) and _has_winner(other)) or copy.sheets == other.sheets:
        return False
    shared = shared_length(copy.log, other.log)
    return len(_people_for(copy, other, shared)) == len(_people_for(other, copy, shared))


def _common_people(copy: Game, other: Game) -> set[bytes]:
    """Only these are counted. Someone whom one copy alone names could be its author's invention."""
    return copy.roster.have_played & other.roster.have_played


def _people_for(copy: Game, other: Game, shared: int) -> set[bytes]:
    return _common_people(copy, other) & _supporters(copy, other, shared)


def _are_enough(supporters: set[bytes], copy: Game, other: Game) -> bool:
    """At least half of the people in the game, as the copy that would be replaced counts them.

    One person is enough only for a copy in which none of the others has a seat to play.
    """
    has_half = 2 * len(supporters) >= len(other.roster.people_in_the_game)
    seated = {person.key for person in copy.roster.people_seated} & _common_people(copy, other)
    return has_half and (len(supporters) > 1 or seated == supporters)


def _supporters(game: Game, rival: Game, shared: int) -> set[bytes]:
    """The keys that have signed this copy since the two diverged.

    A lobby can log a line without its author ever hearing of it, and the author may then play on in
    the other copy. So someone who signed both supports a copy only if they have cited one of its
    lines from after the divergence.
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
