"""Votes in words: what is proposed, why, and who has still to agree."""

from collections.abc import Iterable, Iterator, Sequence

from client.text.language import _, ngettext
from client.text.names import accused_name, marked
from client.text.rules import listed
from netcards.game.events import Proposal
from netcards.player.snapshot import Ballot, Shortfall, Snapshot
from netcards.player.table_view import TableView
from netcards.protocol.charter import Player
from netcards.protocol.moves import Last

TIME_STEP = 5
"""A duration under a minute is rounded down to a multiple of this many seconds."""
MINUTE = 60


def duration(seconds: float) -> str:
    """A time in words. It is rounded coarsely, because each change redraws the screen."""
    if seconds < MINUTE:
        return _("{seconds} s").format(seconds=int(max(seconds, 0) // TIME_STEP * TIME_STEP))
    return _("{minutes} min").format(minutes=int(seconds // MINUTE))


def proposal(ballot: Ballot, table: TableView) -> str:
    return effect(ballot.proposal, table.holders, voids_hand=ballot.voids_hand)


def effect(proposed: Proposal, holders: Sequence[Player], *, voids_hand: bool) -> str:
    """What a proposal does, as a phrase that can follow "Agreed:"."""
    if proposed.last == "now":
        return _("end the game now, with these totals")
    if proposed.last:
        return _("make this hand the last")
    if proposed.end:
        return _("end the game unfinished")
    if proposed.admit:
        return _("give {name} a seat from the next deal").format(name=proposed.admit.player.name)
    if voids_hand:
        phrase = _("seat a bot for {names} and deal again")
    else:
        phrase = _("let a bot finish the hand for {names}")
    return phrase.format(names=_names(holders[seat] for seat in proposed.out))


def question(ballot: Ballot, snapshot: Snapshot, now: float) -> str:
    """Why a vote is offered, what it would do, and what the host would then see."""
    table = snapshot.table
    assert table is not None
    causes = _causes(ballot.proposal, snapshot, table, now)
    return " ".join([*causes, *_missing_seeds(ballot, table), *_what_is_asked(ballot, table)])


def still_to_agree(ballot: Ballot, reader: Player) -> str:
    """Who has yet to agree, apart from `reader`, the player who is shown this. It can be empty."""
    others = [player for player in ballot.missing if player.key != reader.key]
    if others:
        return _("Still to agree: {names}.").format(names=_names(others))
    if ballot.missing:
        return _("Everyone else has agreed.") if ballot.agreed else ""
    if ballot.proposal.last:
        return ""
    return _("All agree. It takes effect once that seat has kept the table waiting long enough.")


def proposes_last_hand(player: Player, last: Last) -> str:
    if last == "now":
        return _("{name} proposes to end the game now.").format(name=player.name)
    return _("{name} proposes that this hand be the last.").format(name=player.name)


def shortfall(short: Shortfall) -> str:
    """Why those who are left cannot replace those who are missing."""
    sentence = _(
        "Missing: {names}. It takes {needed} of the game's people to replace anyone, so that"
        " nobody can take a game from the others. You can wait for them, or carry on from these"
        " scores in a new game."
    )
    return sentence.format(names=_names(short.missing), needed=short.needed)


def _causes(proposed: Proposal, snapshot: Snapshot, table: TableView, now: float) -> Iterator[str]:
    """For each seat that the proposal would give to a bot, a sentence that says why."""
    bots_left_behind = []
    for seat in proposed.out:
        if seat in snapshot.away and table.holders[seat].hosted:
            bots_left_behind.append(table.holders[seat])
        else:
            yield _cause(seat, snapshot, table, now)
    if bots_left_behind:
        yield _("Left behind at the last lobby: {names}.").format(names=_names(bots_left_behind))


def _cause(seat: int, snapshot: Snapshot, table: TableView, now: float) -> str:
    holder = table.holders[seat]
    if table.verdict and seat in table.verdict.culprits:
        name = accused_name(holder, seat, was_admitted=holder.key in table.admitted)
        return _("{name} stopped the hand.").format(name=name)
    name = marked(holder, table.admitted)
    if seat in snapshot.away:
        time = duration(now - snapshot.away[seat])
        return _("{name} has been away for {time}.").format(name=name, time=time)
    if seat in table.due:
        time = duration(now - snapshot.due_since)
        return _("{name} has taken {time}.").format(name=name, time=time)
    return _("{name} is here, and owes no move.").format(name=name)


def _missing_seeds(ballot: Ballot, table: TableView) -> Iterator[str]:
    """Someone could withhold a seed to be rid of a bad hand, so the question says who it is."""
    if not ballot.missing_seeds:
        return
    sentence = ngettext(
        "The hand cannot go on: a seed is missing for {{names}}.",
        "The hand cannot go on: seeds are missing for {{names}}.",
        len(ballot.missing_seeds),
    )
    yield sentence.format(
        names=listed(marked(player, table.admitted) for player in ballot.missing_seeds)
    )
    if ballot.cost_a_deal_before:
        yield _("That has already cost a deal in this game.")


def _what_is_asked(ballot: Ballot, table: TableView) -> Iterator[str]:
    proposed = ballot.proposal
    if proposed.last:
        if ballot.agreed:
            yield proposes_last_hand(ballot.agreed[0], proposed.last)
        yield _("The lowest total would win, and the game would count. Do you agree?")
    if proposed.admit:
        sentence = _("{name} asks for a seat. Let them take over from {seat} at the next deal?")
        seat = table.players[proposed.admit.seat].name
        yield sentence.format(name=proposed.admit.player.name, seat=seat)
    if proposed.end:
        if ballot.agreed:
            yield _("In favour of stopping: {names}.").format(names=_names(ballot.agreed))
        yield _("End the game unfinished?")
    elif proposed.out and ballot.voids_hand:
        yield _("Let a bot take over, and deal this hand again? The scores are kept.")
    elif proposed.out:
        yield _("Let a bot finish the hand? The host's machine would then hold those cards.")


def _names(players: Iterable[Player]) -> str:
    return listed(player.name for player in players)
