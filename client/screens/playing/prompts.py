"""The words around the table: what to do now, what has just happened, and the note at each seat."""

import math

from client import assist
from client.screens.card_table import parts, seats
from client.screens.card_table.choice import PendingMove
from client.screens.playing import waits
from client.text import narration, rules, story, voting
from client.text.language import _
from client.ui.widgets import Line
from netcards.game.deal import Step
from netcards.player.snapshot import Snapshot
from netcards.player.table_view import TableView


def prompt(snapshot: Snapshot, table: TableView, choice: PendingMove, now: float) -> Line:
    if not snapshot.online:
        return _("Connection lost. Reconnecting…") + f" ({snapshot.failed_connections})", "alarm"
    view = snapshot.question
    if view:
        asked = parts.question(view, choice, table.holders[view.receiver].name)
        if snapshot.deadline is not None:
            seconds = max(math.ceil(snapshot.deadline - now), 0)
            asked += " (" + _("{seconds} s").format(seconds=seconds) + ")"
        return asked, "lit"
    away = waits.awaited_and_away(snapshot)
    if away:
        names = narration.names(table.holders, away)
        return _("Waiting for {names} to come back.").format(names=names), "alarm"
    return _waiting_for(table) if waits.awaited(snapshot, now) else "", "felt"


def _waiting_for(table: TableView) -> str:
    sentence = {
        Step.PLAY: _("{names} to play"),
        Step.PASS: _("Waiting for {names} to pass"),
        Step.DELIVER: _("Sealing the hands: waiting for {names}"),
        Step.SEAL: _("Sealing the hands: waiting for {names}"),
        Step.RELEASE: _("Giving the cards to a bot: waiting for {names}"),
        Step.REVEAL: _("Checking the deal: waiting for {names}"),
        Step.DONE: _("Checking the deal: waiting for {names}"),
    }.get(table.step, _("Shuffling: waiting for {names}"))
    others = table.due - {table.seat}
    return sentence.format(names=narration.names(table.holders, others or table.due))


def news(
    snapshot: Snapshot, table: TableView, choice: PendingMove, latest: str, now: float
) -> Line:
    """The most useful thing to say above the prompt. `latest` is the last event in words."""
    if choice.objection:
        return choice.objection, "alarm"
    if snapshot.can_claim:
        return _("Every card you hold is a winner: press * to claim the rest."), "felt.news"
    if waits.can_vote_for_a_bot(snapshot, now):
        return _("You can vote to let a bot take over: press +."), "felt.news"
    if latest:
        return latest, "felt.news"
    warning = story.moon_warning(table.board, [holder.name for holder in table.holders])
    if warning:
        return warning, "alarm"
    if assist.nothing_at_stake(table.board, table.rules):
        return _("No points are left in this hand."), "felt.soft"
    return "", "felt"


def seat_note(
    snapshot: Snapshot, table: TableView, seat: int, now: float, *, is_solo: bool
) -> Line:
    if seat in snapshot.away:
        seconds_away = now - snapshot.away[seat]
        note = _("away") if seconds_away < voting.TIME_STEP else _("away for {time}")
        return note.format(time=voting.duration(seconds_away)), "alarm"
    if seat in waits.slow_seats(snapshot, now):
        time = voting.duration(now - snapshot.due_since)
        return _("thinking for {time}").format(time=time), "felt.news"
    view = snapshot.question
    if view and view.board is None and seat == view.receiver:
        return _("gets your cards"), "lit"
    holder = table.holders[seat]
    if holder.hosted and holder != table.players[seat]:
        return _("bot for {name}").format(name=table.players[seat].name), "felt.soft"
    if holder.key in table.admitted:
        return _("joined later"), "felt.soft"
    if table.rules.partners:
        names = [holder.name for holder in table.holders]
        partner, look = seats.partner_note(table.rules, names, seat, table.seat)
        return (_("bot") + f", {partner}" if holder.bot and not is_solo else partner), look
    if holder.bot is None:
        return "", "felt.soft"
    note = _("host's {level} bot") if holder.hosted and not is_solo else _("{level} bot")
    return note.format(level=rules.level(holder.bot)), "felt.soft"


def watching(snapshot: Snapshot) -> str:
    watchers = snapshot.room.watchers if snapshot.room else ()
    names = ", ".join(watcher.player.name for watcher in watchers)
    return _("Watching: {names}").format(names=names) if names else ""
