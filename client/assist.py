"""Help with a player's turn: hints, cards that play themselves, and the pace of the table."""

import trio

from client.storage.profile import Profile
from netcards.bots import make_bot
from netcards.cards import Cards
from netcards.hearts import Board, Rules, View
from netcards.io import unattended
from netcards.io.session import Session
from netcards.protocol.charter import Level
from netcards.protocol.messages import SetBot
from netcards.protocol.moves import Vote

_PACES = {"slow": 1.6, "normal": 1.0, "fast": 0.45, "instant": 0.0}


def slowness(profile: Profile) -> float:
    return _PACES[profile.pace]


async def hint(view: View) -> Cards:
    def think() -> Cards:
        # Seeded, so that asking twice gives the same advice.
        return unattended.choose(make_bot("expert", seed=0), view)

    return await trio.to_thread.run_sync(think, abandon_on_cancel=True)


def nothing_at_stake(board: Board | None, rules: Rules) -> bool:
    if board is None or board.over:
        return False
    return not any(rules.points([card]) for card in (*board.unplayed, *board.trick.cards))


def plays_itself(view: View, profile: Profile) -> Cards:
    """The card to play without asking, if the player's preferences allow one."""
    legal = view.legal_moves()
    is_forced = profile.play_forced and len(legal) == 1
    is_idle = profile.finish_quickly and nothing_at_stake(view.board, view.rules)
    return legal[:1] if is_forced or is_idle else ()


def possible_votes(session: Session) -> list[Vote]:
    """Votes on whoever has stopped the hand, is away, or else is being waited for."""
    table = session.seat.table_view() if session.seat else None
    if table is None or not table.in_control or table.result:
        return []
    awaited = {seat for seat in table.due if not table.holders[seat].hosted}
    # A vote needs everyone whom it does not name, so it must name all who are away.
    certain = session.away().union(table.verdict.culprits if table.verdict else ())
    groups = [certain, *(certain | {seat} for seat in sorted(awaited))]
    outs = [tuple(sorted(group - {table.seat})) for group in groups]
    outs += [vote.out for vote in table.votes.values() if table.seat not in vote.out]
    return [Vote(out, end) for out in dict.fromkeys(outs) if out for end in (False, True)]


def fill_with_bots(session: Session, level: Level) -> None:
    for seat, player in enumerate(session.room.players if session.room else ()):
        if player is None:
            session.tell(SetBot(seat, level))
