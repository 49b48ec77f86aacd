"""The words around the table: what to do now, what has just happened, and the note at each seat."""

import math

from client import assist
from client.screens.card_table import parts, seats
from client.screens.card_table.choice import Choice
from client.screens.playing import waits
from client.text import narration, rules, story
from client.text.cards import labels
from client.text.language import _, ngettext
from client.ui.widgets import Line
from netcards.game.deal import Step
from netcards.player.snapshot import Snapshot
from netcards.player.table_view import TableView


def prompt(snapshot: Snapshot, table: TableView, choice: Choice, now: float) -> Line:
    if not snapshot.online:
        return _("Connection lost. Reconnecting…") + f" ({snapshot.retries})", "alarm"
    if view := snapshot.question:
        asked = parts.question(view, choice, table.holders[view.receiver].name)
        if snapshot.deadline is not None:
            left = max(math.ceil(snapshot.deadline - now), 0)
            asked += " (" + _("{seconds} s").format(seconds=left) + ")"
        return asked, "lit"
    is_gathering = snapshot.room is not None and snapshot.room.gathering
    if away := set(snapshot.away) if is_gathering else table.due.intersection(snapshot.away):
        sentence = _("Waiting for {names} to come back.")
        sentence += (" " + _("Esc to vote.")) * bool(snapshot.offers and not snapshot.vote)
        return sentence.format(names=narration.names(table.holders, away)), "alarm"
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
    return sentence.format(
        names=narration.names(table.holders, table.due - {table.seat} or table.due)
    )


def news(snapshot: Snapshot, table: TableView, choice: Choice, latest: str) -> Line:
    if choice.objection:
        return choice.objection, "alarm"
    if snapshot.question and choice.advised:
        return _("Hint: {cards}.").format(cards=labels(choice.advised)), "felt.news"
    if snapshot.can_claim:
        return _("Every card you hold is a winner: press * to claim the rest."), "felt.news"
    if latest:
        return latest, "felt.news"
    if warning := story.moon_warning(table.board, [holder.name for holder in table.holders]):
        return warning, "alarm"
    if assist.nothing_at_stake(table.board, table.rules):
        return _("No points are left in this hand."), "felt.soft"
    return "", "felt"


def seat_note(snapshot: Snapshot, table: TableView, seat: int, is_solo: bool, now: float) -> Line:
    if seat in snapshot.away:
        gone = now - snapshot.away[seat]
        note = _("away") if gone < narration.TIME_STEP else _("away for {time}")
        return note.format(time=narration.duration(gone)), "alarm"
    if seat in waits.slow(snapshot, now):
        time = narration.duration(now - snapshot.due_since)
        return _("thinking for {time}").format(time=time), "felt.news"
    view = snapshot.question
    if view and view.board is None and seat == view.receiver:
        return _("gets your cards"), "lit"
    holder, player = table.holders[seat], table.players[seat]
    if holder.hosted and holder != player:
        return _("bot for {name}").format(name=player.name), "felt.soft"
    if table.rules.partners:
        names = [holder.name for holder in table.holders]
        return seats.partner_note(table.rules, names, seat, table.seat)
    if holder.bot is None:
        return "", "felt.soft"
    note = _("host's {level} bot") if holder.hosted and not is_solo else _("{level} bot")
    return note.format(level=rules.level(holder.bot)), "felt.soft"


def watching(snapshot: Snapshot) -> str:
    room = snapshot.room
    if room is None or not (room.watchers or room.watching):
        return ""
    if not room.watchers:
        return ngettext("{count} is watching.", "{count} are watching.", room.watching)
    names = ", ".join(watcher.player.name for watcher in room.watchers)
    return _("Watching: {names}").format(names=names)
