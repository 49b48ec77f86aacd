"""What a player must be told or asked without having looked for it, and the answers to each."""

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
_RETRIES_BEFORE_MOVING = 2
_HOST_STOPPED = Refused(Refusal.LOBBY_STOPPED)


class Notice(NamedTuple):
    text: str
    yes: Choice | None = None
    no: Choice | None = None
    is_question: bool = False
    """The game may be waiting for the answer."""
    can_close: bool = False
    """It is only news, so the player may put it away."""


class Absences:
    """Follows who is away from one game, to say when they are back."""

    def __init__(self) -> None:
        self._away: list[Player] = []

    def news(self, now: Snapshot) -> list[str]:
        """A sentence for each person who has come back since the last call."""
        if not now.online or now.table is None or now.table.result:
            return []
        before = self._away
        self._away = people_away(now)
        seated = (person for person in before if person in now.table.holders)
        return [is_back(person) for person in seated if person not in self._away]


def is_back(person: Player) -> str:
    return _("{name} is back.").format(name=person.name)


def people_away(now: Snapshot) -> list[Player]:
    holders = now.table.holders if now.table else ()
    return [holders[seat] for seat in sorted(now.away) if not holders[seat].hosted]


def current(controller: Controller) -> list[Notice]:
    """The most pressing first."""
    now = controller.snapshot
    table = now.table
    if table is None:
        return [
            *_about_partners(now),
            *_about_a_second_table(controller),
            *_about_the_terms(controller),
        ]
    if table.result:
        return []
    if now.online:
        notices = [
            *_about_a_shortfall(now),
            *_about_votes(now, table),
            *_about_a_second_table(controller),
            *_about_my_seat(controller, table),
        ]
    else:
        notices = list(_about_the_link(controller))
    has_card_fallen = table.sheets or (table.board and table.board.tricks)
    # A full table may start before its waiting room can be read.
    return notices if has_card_fallen else [*notices, *_about_the_terms(controller)]


def _about_partners(now: Snapshot) -> Iterator[Notice]:
    room = now.room
    if room is None or now.seat is None:
        return
    for seat, wanted in enumerate(room.partner_wishes):
        asker = room.players[seat]
        asked = None if wanted is None else room.players[wanted]
        if asker and wanted == now.seat:
            text = _("{name} asks to be your partner.").format(name=asker.name)
            yield Notice(text, Choice(_("accept"), PartnerWith(seat)), can_close=True)
        elif asked and seat == now.seat:
            text = _("You have asked {name} to be your partner.").format(name=asked.name)
            yield Notice(text, can_close=True)


def _about_a_second_table(controller: Controller) -> Iterator[Notice]:
    if SecondTable.is_available(controller):
        text = _("Enough people have no seat here to play at a second table, with the same rules.")
        if ChooseGroup.is_available(controller):
            text += " " + _("Or choose “group”, which mixes its tables between rounds.")
        yield Notice(text, Choice(_("go to that table"), SecondTable()), can_close=True)


def _about_the_link(controller: Controller) -> Iterator[Notice]:
    now = controller.snapshot
    if now.status is Status.LEAVING:
        yield Notice(_("A bot will take your seat as soon as the lobby can be reached."))
        return
    new_key = _(
        "The lobby has a new key: it was reinstalled, or is an impostor. It has been sent nothing."
    )
    if not MoveGame.is_available(controller):
        if now.has_key_changed:
            yield Notice(new_key)
        return
    move = Choice(_("move the game"), MoveGame())
    if now.has_key_changed:
        advice = _("One of you can host this game, or follow it there and compare the keys.")
        yield Notice(f"{new_key} {advice}", move, is_question=True)
    elif _has_host_stopped(now):
        text = _(
            "The host has stopped the lobby. You can wait for it, or one of you can host this"
            " game, and the others follow. The scores are kept."
        )
        yield Notice(text, move, is_question=True)
    elif now.retries >= _RETRIES_BEFORE_MOVING:
        text = _(
            "The lobby does not answer. If its machine is lost, one of you can host this game,"
            " and the others follow. The scores are kept."
        )
        yield Notice(text, move, is_question=True)


def _has_host_stopped(now: Snapshot) -> bool:
    return bool(now.remarks) and now.remarks[-1].message == _HOST_STOPPED


def is_told_by_a_notice(remark: Remark, now: Snapshot) -> bool:
    """Such a remark is not shown by itself too."""
    return remark.message == _HOST_STOPPED and is_playing(now)


def _about_a_shortfall(now: Snapshot) -> Iterator[Notice]:
    if now.shortfall and is_playing(now):
        carry_on = Choice(_("carry on"), CarryOn())
        yield Notice(voting.shortfall(now.shortfall), carry_on, is_question=True)


def _about_votes(now: Snapshot, table: TableView) -> Iterator[Notice]:
    if now.vote:
        question = voting.question(now.vote, now, trio.current_time())
        yield Notice(
            f"{question} {voting.still_to_agree(now.vote, now.me)}".rstrip(),
            Choice(_("yes"), Agree(now.vote.proposal)),
            Choice(_("no"), Decline(now.vote.proposal)),
            is_question=True,
        )
    # A vote on a seat holds up the game, so it comes before one that only admits someone.
    for ballot in sorted(now.ballots, key=lambda ballot: not ballot.proposal.out):
        is_about_to_carry = ballot.proposal.last and not ballot.missing
        if ballot == now.vote or is_about_to_carry:
            continue
        sentence = _("Vote: {proposal}.").format(proposal=voting.proposal(ballot, table))
        withdraw = Choice(_("withdraw"), Decline(ballot.proposal))
        yield Notice(
            f"{sentence} {voting.still_to_agree(ballot, now.me)}".rstrip(),
            no=withdraw if now.me in ballot.agreed else None,
        )
    if table.verdict and not now.vote and any(offer.proposal.out for offer in now.offers):
        text = _("The game goes on only after a vote.")
        yield Notice(text, Choice(_("vote"), Vote()), is_question=True)


def _about_my_seat(controller: Controller, table: TableView) -> Iterator[Notice]:
    now = controller.snapshot
    # The status is live, and the table may not show the change of seat yet.
    is_unseated = table.seat is not None and not table.in_control
    match now.status:
        case Status.REPLACED | Status.LEFT if is_unseated:
            yield Notice(narration.status(now), Choice(_("I'm back"), Sit()), is_question=True)
        case Status.KNOCKING:
            yield Notice(narration.knocking(now), can_close=True)
        case Status.WATCHING if Sit.is_available(controller):
            text = _("You are watching. You could take over a seat and its score.")
            yield Notice(text, Choice(_("ask for a seat"), Sit()), can_close=True)
        case Status.RETURNING | Status.BARRED if is_unseated:
            yield Notice(narration.status(now))


def _about_the_terms(controller: Controller) -> Iterator[Notice]:
    now = controller.snapshot
    if now.room is None or controller.is_solo:
        return
    other_rules = narration.rules_differ(now.room, controller.user.options.rule_flags)
    has_changed = any(isinstance(remark.message, RulesChanged) for remark in now.remarks)
    if other_rules and not has_changed:
        yield Notice(other_rules, can_close=True)
    warning = one_machine_warning(controller)
    if warning:
        yield Notice(warning, can_close=True)


def one_machine_warning(controller: Controller) -> str:
    """Empty unless one machine holds every hand but one, or would if bots filled the table."""
    now = controller.snapshot
    if controller.is_solo or now.room is None:
        return ""
    players = now.table.holders if now.table else now.room.players
    return narration.host_sees_all(players, now.seat, is_host=controller.venue is Venue.HOSTED)
