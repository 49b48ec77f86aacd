"""Reads back a log that this program checked before storing it.

Checking every signature and deal again would make a long game take many seconds to resume.
"""

from collections.abc import Sequence

from netcards.game.audit import Audit
from netcards.game.deal import Step
from netcards.game.events import Event
from netcards.game.game import Game
from netcards.protocol import entries, moves

# Later lines cite the hashes of earlier ones, so only the end of a log could be damaged
# unnoticed. This many lines are also enough to hold the commitments that follow a hand.
_LINES_AHEAD = 18


def replay(lines: Sequence[str]) -> Game:
    """Raises as `Game.check` does if the log has been damaged."""
    game = Game(lines[0])
    read_part(game, lines, range(1, len(lines)))
    return game


def read_part(game: Game, lines: Sequence[str], places: range) -> None:
    for place in places:
        read(game, lines, place)


def read(game: Game, lines: Sequence[str], place: int) -> list[Event]:
    later = lines[place + 1 : place + 1 + _LINES_AHEAD]
    body = game.check(lines[place], verify=len(later) < _LINES_AHEAD)
    happened = game.add(lines[place], body)
    if not game.audit_due:
        return happened
    if _has_passed(game, body, later):
        return happened + game.conclude(Audit(game.deal).open_hands())
    return happened + game.conclude(game.audit())


def _has_passed(game: Game, last: entries.Body, later: Sequence[str]) -> bool:
    """Whether every holder has committed to the next deal.

    A holder does that only once its own audit has passed.
    """
    is_played_out = game.deal.step is Step.DONE and not game.deal.halted
    if not is_played_out or not isinstance(last.move, moves.Reveal):
        return False
    committed = set()
    for line in later:
        body = entries.parse(line, entries.BODY).body
        if isinstance(body.move, moves.Motion):
            break
        if isinstance(body.move, moves.Commit) and body.cites >= len(game.log):
            committed.add(body.by[0])
    return committed.issuperset(holder.key for holder in game.roster.holders)
