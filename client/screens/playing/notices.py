"""The banner above the table: one plain question or piece of news, and the keys that answer it."""

from collections.abc import Collection, Iterator
from dataclasses import dataclass
from enum import Enum, auto

from client.options import Options
from client.screens.card_table.notice import Answer, Notice
from client.text import narration
from client.text.language import N_, _
from client.ui import keys
from netcards.player.commands import Agree, Decline, Sit
from netcards.player.snapshot import Snapshot, Status
from netcards.player.table_view import TableView

# One failed attempt may be no more than a lobby that is restarting.
_RETRIES_BEFORE_MOVING = 2


class Dialog(Enum):
    VOTE = auto()
    MOVE = auto()


@dataclass(frozen=True, slots=True)
class Dismiss:
    text: str


def can_move(snapshot: Snapshot) -> bool:
    """Whether this player could carry the game to another lobby."""
    table = snapshot.table
    if table is None or snapshot.online or table.result:
        return False
    return table.seat is not None


def can_ask_for_a_seat(snapshot: Snapshot) -> bool:
    return snapshot.status is Status.WATCHING and narration.has_a_seat_to_give(snapshot)


def current(
    snapshot: Snapshot, options: Options, dismissed: Collection[str], now: float
) -> Notice | None:
    """The most pressing notice that the player has not put away."""
    table = snapshot.table
    if table is None or table.result:
        return None
    notices = (*_of_votes(snapshot, table, now), *_of_my_seat(snapshot, table))
    if not snapshot.online:
        notices = tuple(_of_the_link(snapshot))
    notices += tuple(_of_the_table(snapshot, table, options))
    return next((notice for notice in notices if notice.text not in dismissed), None)


def _of_the_link(snapshot: Snapshot) -> Iterator[Notice]:
    if snapshot.status is Status.LEAVING:
        yield Notice(_("A bot will take your seat as soon as the lobby can be reached."))
    elif can_move(snapshot) and snapshot.retries >= _RETRIES_BEFORE_MOVING:
        text = _(
            "The lobby does not answer. If its machine is lost, one of you can host this game,"
            " and the others follow. The scores are kept."
        )
        yield Notice(text, (Answer(keys.AGREE.called(N_("move the game")), Dialog.MOVE),), True)


def _of_votes(snapshot: Snapshot, table: TableView, now: float) -> Iterator[Notice]:
    if ballot := snapshot.vote:
        text = f"{narration.question(ballot, snapshot, now)} {narration.still_to_agree(ballot)}"
        answers = (
            Answer(keys.AGREE, Agree(ballot.proposal)),
            Answer(keys.DECLINE, Decline(ballot.proposal)),
        )
        yield Notice(text.strip(), answers, True)
    # A vote on a seat holds up the game, and one to admit someone does not.
    for ballot in sorted(snapshot.ballots, key=lambda ballot: not ballot.proposal.out):
        sentence = _("Vote: {proposal}.").format(proposal=narration.proposal(ballot, table))
        text = f"{sentence} {narration.still_to_agree(ballot)}".strip()
        withdraw = Answer(keys.DECLINE.called(N_("withdraw")), Decline(ballot.proposal))
        yield Notice(text, (withdraw,) * (snapshot.me in ballot.agreed))
    if snapshot.offers and table.verdict:
        text = _("The game goes on only after a vote.")
        yield Notice(text, (Answer(keys.AGREE.called(N_("vote")), Dialog.VOTE),), True)


def _of_my_seat(snapshot: Snapshot, table: TableView) -> Iterator[Notice]:
    # The status is live, and the table may not show the change of seat yet.
    is_unseated = table.seat is not None and not table.in_control
    match snapshot.status:
        case Status.REPLACED | Status.LEFT if is_unseated:
            back = Answer(keys.AGREE.called(N_("I'm back")), Sit())
            yield Notice(narration.status(snapshot), (back,), True)
        case Status.KNOCKING:
            text = narration.knocking(snapshot)
            yield Notice(text, (_close(text),))
        case Status.WATCHING if can_ask_for_a_seat(snapshot):
            text = _("You are watching. You could take over a seat and its score.")
            ask = Answer(keys.AGREE.called(N_("ask for a seat")), Sit())
            yield Notice(text, (ask, _close(text)))
        case Status.RETURNING | Status.BARRED if is_unseated:
            yield Notice(narration.status(snapshot))


def _of_the_table(snapshot: Snapshot, table: TableView, options: Options) -> Iterator[Notice]:
    """What the waiting room said, again, since a full table may start before it can be read."""
    if table.number > 1 or (table.board and table.board.tricks):
        return
    other_rules = narration.rules_differ(snapshot.room, options.rule_flags) if snapshot.room else ""
    if other_rules:
        yield Notice(other_rules, (_close(other_rules),))


def _close(text: str) -> Answer:
    return Answer(keys.DECLINE.called(N_("close")), Dismiss(text))
