"""The notices at a table: news and questions that are shown without the player asking.

They are worked out from the snapshot each time, so a notice goes when its cause does.
"""

from collections.abc import Iterator
from typing import NamedTuple

import trio

from client.actions.action import Choice
from client.actions.keeping import ChooseGroup
from client.actions.leaving import CarryOn, MoveGame, SecondTable
from client.actions.needs import is_playing
from client.actions.room import PartnerWith
from client.actions.seats import Agree, Decline, Sit, Vote
from client.controller import Controller, Venue
from client.text import narration, voting
from client.text.language import _
from netcards.player.snapshot import Remark, Snapshot, Status
from netcards.player.table_view import TableView
from netcards.protocol.charter import Player
from netcards.protocol.messages import Refusal, Refused, RulesChanged

# One failed attempt may be no more than a lobby that is restarting.
_RETRIES_BEFORE_OFFERING_A_MOVE = 2
_HOST_STOPPED = Refused(Refusal.LOBBY_STOPPED)


class Notice(NamedTuple):
    """A text for the player, with the actions that answering yes or no would do."""

    text: str
    yes: Choice | None = None
    no: Choice | None = None
    is_question: bool = False
    """Whether the game may be held up until the player answers."""
    can_close: bool = False
    """It is only news or an offer, so the player may dismiss it."""


class Absences:
    """Remembers who is away from one game, in order to say when each person is back."""

    def __init__(self) -> None:
        self._away: list[Player] = []

    def news(self, snapshot: Snapshot) -> list[str]:
        """A sentence for each person who has come back since the last call."""
        if not snapshot.online or snapshot.table is None or snapshot.table.result:
            return []
        before = self._away
        self._away = people_away(snapshot)
        seated = (person for person in before if person in snapshot.table.holders)
        return [return_notice(person) for person in seated if person not in self._away]


def return_notice(person: Player) -> str:
    """The sentence that says that this person has come back."""
    return _("{name} is back.").format(name=person.name)


def people_away(snapshot: Snapshot) -> list[Player]:
    """The people who hold a seat and are not connected. Bots are left out."""
    holders = snapshot.table.holders if snapshot.table else ()
    return [holders[seat] for seat in sorted(snapshot.away) if not holders[seat].hosted]


def current(controller: Controller) -> list[Notice]:
    """The notices that apply now, with the most urgent first."""
    snapshot = controller.snapshot
    table = snapshot.table
    if table is None:
        return [
            *_about_partners(snapshot),
            *_about_a_second_table(controller),
            *_warnings_before_play(controller),
        ]
    if table.result:
        return []
    if snapshot.online:
        notices = [
            *_about_a_shortfall(snapshot),
            *_about_votes(snapshot, table),
            *_about_a_second_table(controller),
            *_about_my_seat(controller, table),
        ]
    else:
        notices = list(_about_a_lost_lobby(controller))
    has_a_trick_been_taken = table.sheets or (table.board and table.board.tricks)
    # A full table may start too soon for anyone to read these warnings in the waiting room, so
    # they stay until the first trick has been taken.
    return notices if has_a_trick_been_taken else [*notices, *_warnings_before_play(controller)]


def _about_partners(snapshot: Snapshot) -> Iterator[Notice]:
    room = snapshot.room
    if room is None or snapshot.seat is None:
        return
    for seat, wanted_seat in enumerate(room.partner_wishes):
        asker = room.players[seat]
        asked = None if wanted_seat is None else room.players[wanted_seat]
        if asker and wanted_seat == snapshot.seat:
            text = _("{name} asks to be your partner.").format(name=asker.name)
            yield Notice(text, Choice(_("accept"), PartnerWith(seat)), can_close=True)
        elif asked and seat == snapshot.seat:
            text = _("You have asked {name} to be your partner.").format(name=asked.name)
            yield Notice(text, can_close=True)


def _about_a_second_table(controller: Controller) -> Iterator[Notice]:
    if SecondTable.is_available(controller):
        text = _("Enough people have no seat here to play at a second table, with the same rules.")
        if ChooseGroup.is_available(controller):
            text += " " + _("Or choose “group”, which mixes its tables between rounds.")
        yield Notice(text, Choice(_("go to that table"), SecondTable()), can_close=True)


def _about_a_lost_lobby(controller: Controller) -> Iterator[Notice]:
    snapshot = controller.snapshot
    if snapshot.status is Status.LEAVING:
        yield Notice(_("A bot will take your seat as soon as the lobby can be reached."))
        return
    new_key = _(
        "The lobby has a new key: it was reinstalled, or is an impostor. It has been sent nothing."
    )
    if not MoveGame.is_available(controller):
        if snapshot.has_lobby_key_changed:
            yield Notice(new_key)
        return
    move = Choice(_("move the game"), MoveGame())
    if snapshot.has_lobby_key_changed:
        advice = _("One of you can host this game, or follow it there and compare the keys.")
        yield Notice(f"{new_key} {advice}", move, is_question=True)
    elif _has_host_stopped(snapshot):
        text = _(
            "The host has stopped the lobby. You can wait for it, or one of you can host this"
            " game, and the others follow. The scores are kept."
        )
        yield Notice(text, move, is_question=True)
    elif snapshot.failed_connections >= _RETRIES_BEFORE_OFFERING_A_MOVE:
        text = _(
            "The lobby does not answer. If its machine is lost, one of you can host this game,"
            " and the others follow. The scores are kept."
        )
        yield Notice(text, move, is_question=True)


def _has_host_stopped(snapshot: Snapshot) -> bool:
    return bool(snapshot.remarks) and snapshot.remarks[-1].message == _HOST_STOPPED


def is_told_by_a_notice(remark: Remark, snapshot: Snapshot) -> bool:
    """Whether a notice already says what this remark says, so the remark need not be shown."""
    return remark.message == _HOST_STOPPED and is_playing(snapshot)


def _about_a_shortfall(snapshot: Snapshot) -> Iterator[Notice]:
    """Offers to carry on, if a vote is needed and too few people are here to hold it."""
    if snapshot.shortfall and is_playing(snapshot):
        carry_on = Choice(_("carry on"), CarryOn())
        yield Notice(voting.shortfall(snapshot.shortfall), carry_on, is_question=True)


def _about_votes(snapshot: Snapshot, table: TableView) -> Iterator[Notice]:
    if snapshot.vote:
        question = voting.question(snapshot.vote, snapshot, trio.current_time())
        yield Notice(
            f"{question} {voting.still_to_agree(snapshot.vote, snapshot.me)}".rstrip(),
            Choice(_("yes"), Agree(snapshot.vote.proposal)),
            Choice(_("no"), Decline(snapshot.vote.proposal)),
            is_question=True,
        )
    # A vote to unseat someone holds up the game, so it is listed before the other votes.
    for ballot in sorted(snapshot.ballots, key=lambda ballot: not ballot.proposal.out):
        is_last_hand_agreed = ballot.proposal.last and not ballot.missing
        if ballot == snapshot.vote or is_last_hand_agreed:
            continue
        sentence = _("Vote: {proposal}.").format(proposal=voting.proposal(ballot, table))
        withdraw = Choice(_("withdraw"), Decline(ballot.proposal))
        yield Notice(
            f"{sentence} {voting.still_to_agree(ballot, snapshot.me)}".rstrip(),
            no=withdraw if snapshot.me in ballot.agreed else None,
        )
    # A verdict means that the deal could not be scored.
    if table.verdict and not snapshot.vote and any(offer.proposal.out for offer in snapshot.offers):
        text = _("The game goes on only after a vote.")
        yield Notice(text, Choice(_("vote"), Vote()), is_question=True)


def _about_my_seat(controller: Controller, table: TableView) -> Iterator[Notice]:
    snapshot = controller.snapshot
    # The status is always current, but `table` may still be showing earlier events. Wait until it
    # shows the change of seat too.
    is_unseated = table.seat is not None and not table.holds_seat
    match snapshot.status:
        case Status.REPLACED | Status.LEFT if is_unseated:
            yield Notice(narration.status(snapshot), Choice(_("I'm back"), Sit()), is_question=True)
        case Status.KNOCKING:
            yield Notice(narration.knocking(snapshot), can_close=True)
        case Status.WATCHING if Sit.is_available(controller):
            text = _("You are watching. You could take over a seat and its score.")
            yield Notice(text, Choice(_("ask for a seat"), Sit()), can_close=True)
        case Status.RETURNING | Status.BARRED if is_unseated:
            yield Notice(narration.status(snapshot))


def _warnings_before_play(controller: Controller) -> Iterator[Notice]:
    """Warns if the rules differ from this player's flags, or if the host could know the cards."""
    snapshot = controller.snapshot
    if snapshot.room is None or controller.is_solo:
        return
    rules_warning = narration.other_rules_notice(snapshot.room, controller.user.options.rule_flags)
    have_rules_changed = any(
        isinstance(remark.message, RulesChanged) for remark in snapshot.remarks
    )
    # A change of rules in the waiting room is announced by a remark of its own.
    if rules_warning and not have_rules_changed:
        yield Notice(rules_warning, can_close=True)
    warning = host_sees_all_warning(controller)
    if warning:
        yield Notice(warning, can_close=True)


def host_sees_all_warning(controller: Controller) -> str:
    """A warning that the host could work out every card, or "" if none is needed.

    The risk arises when the host and its bots hold every hand but one, or would if bots filled the
    empty seats. A watcher is not warned, and nor is a player alone with their own bots.
    """
    snapshot = controller.snapshot
    if controller.is_solo or snapshot.room is None:
        return ""
    players = snapshot.table.holders if snapshot.table else snapshot.room.players
    return narration.host_sees_all(players, snapshot.seat, is_host=controller.venue is Venue.HOSTED)
