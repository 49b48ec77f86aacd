"""Reads back a log that this program checked before storing it.

Checking every signature and auditing every deal again would make a long game take many seconds to
resume. So only the last lines' signatures are checked, and an audit is skipped if later lines show
that it passed.
"""

from collections.abc import Sequence

from netcards.game.audit import Audit
from netcards.game.deal import Step
from netcards.game.events import Event
from netcards.game.game import Game
from netcards.protocol import entries, moves

# Later lines cite the hashes of earlier ones, so only the end of a log could be damaged
# unnoticed. Signatures are checked in this many lines at the end. It is also how far `read` looks
# ahead for the commitments to the next deal.
_LINES_AHEAD = 18


def replay(lines: Sequence[str]) -> Game:
    """Raises as `Game.check` does if the log has been damaged."""
    game = Game(lines[0])
    read_part(game, lines, range(1, len(lines)))
    return game


def read_part(game: Game, lines: Sequence[str], places: range) -> None:
    """Give `game` the lines at these places, so that a long log can be replayed in parts."""
    for place in places:
        read(game, lines, place)


def read(game: Game, lines: Sequence[str], place: int) -> list[Event]:
    """Give `game` the line at this place, which must be the next one that it lacks."""
    later = lines[place + 1 : place + 1 + _LINES_AHEAD]
    body = game.check(lines[place], verify=len(later) < _LINES_AHEAD)
    happened = game.add(lines[place], body)
    if not game.audit_due:
        return happened
    if _is_audit_known_to_pass(game, body, later):
        return happened + game.conclude(Audit(game.deal).findings_without_checking())
    return happened + game.conclude(game.audit())


def _is_audit_known_to_pass(game: Game, last: entries.Body, later: Sequence[str]) -> bool:
    """Whether the deal was played out, and the `later` lines show every holder committing to the
    next.

    A holder commits only once its own audit of this deal has passed.
    """
    is_played_out = game.deal.step is Step.DONE and not game.deal.halted
    if not is_played_out or not isinstance(last.move, moves.Reveal):
        return False
    committed = set()
    for line in later:
        body = entries.parse(line, entries.BODY).body
        # A motion can drop a deal that failed its audit, so commitments after it prove nothing.
        if isinstance(body.move, moves.Motion):
            break
        if isinstance(body.move, moves.Commit) and body.cites >= len(game.log):
            committed.add(body.by[0])
    return committed.issuperset(holder.key for holder in game.roster.holders)
