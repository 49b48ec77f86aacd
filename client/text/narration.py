"""What is happening at the table, in sentences."""

from collections.abc import Callable, Iterable, Iterator, Sequence

from client.text import problems, rules
from client.text.cards import label
from client.text.language import _
from client.text.rule_flags import RuleFlags
from client.text.rules import listed as listed
from netcards.cards import QUEEN_OF_SPADES, Card
from netcards.game import events
from netcards.game.events import Proposal
from netcards.game.verdict import Offence, Verdict
from netcards.hearts import Rules, Trick
from netcards.player.snapshot import Ballot, Remark, Snapshot, Status
from netcards.player.table_view import TableView
from netcards.protocol import messages
from netcards.protocol.charter import Player, TableOptions

TIME_STEP, MINUTE = 5, 60


def capitalised(sentence: str) -> str:
    return sentence[:1].upper() + sentence[1:]


def names(players: Sequence[Player], seats: Iterable[int]) -> str:
    return listed(players[seat].name for seat in sorted(seats))


def by_player(players: Sequence[Player], numbers: Sequence[int]) -> str:
    return ", ".join(f"{p.name} {number}" for p, number in zip(players, numbers, strict=True))


def who_runs(player: Player) -> str:
    if player.bot is None:
        return ""
    mark = _("{level} bot, run by the host") if player.hosted else _("{level} bot, self-run")
    return mark.format(level=rules.level(player.bot))


def table_options(options: TableOptions) -> str:
    parts = [] if options.hints else [_("no hints")]
    if options.clock:
        parts.append(_("{seconds} s a turn").format(seconds=options.clock))
    return ", ".join(parts)


def all_rules(table_rules: Rules, options: TableOptions) -> str:
    return ", ".join(filter(None, [rules.summary(table_rules), table_options(options)]))


def rules_differ(room: messages.Room, flags: RuleFlags) -> str:
    """A sentence if the command line asked for other rules than this table has."""
    if flags.fit(room.rules, room.options):
        return ""
    sentence = _("This table was already open, so its own rules apply: {rules}.")
    return sentence.format(rules=all_rules(room.rules, room.options))


def version_1_notice() -> str:
    return _(
        "This game runs as version 1, for an older client or lobby. The deal is fair, but a lost"
        " seat means a new deal, and the host could forge the record's ending."
    )


def host_sees_all(players: Sequence[Player | None], seat: int | None) -> str:
    others = [player for place, player in enumerate(players) if place != seat]
    if seat is None or not all(player and player.hosted for player in others):
        return ""
    return _("The host runs every other seat, so could work out your cards and your pass.")


def remark(made: Remark) -> str:
    match made.message:
        case messages.Chat(text=said, from_host=True):
            return _("From the host: {text}").format(text=said)
        case messages.Chat(name, said, seat):
            name = name if seat is not None else _("{name} (watching)").format(name=name)
            return _("{name}: {text}").format(name=name, text=said)
        case messages.Nudged(name):
            return _("{name} nudges you: the table is waiting.").format(name=name)
        case messages.Declined(name):
            return _("{name} voted no.").format(name=name)
        case messages.Refused(why):
            return problems.refusal(why)
        case messages.RulesChanged(name):
            return _("{name} changed the rules.").format(name=name)


def verdict(found: Verdict, players: Sequence[Player]) -> str:
    if found.proof is None:
        sentence = _("Hand {number} cannot be checked: no seed was revealed for {names}.")
        return sentence.format(number=found.number, names=names(players, found.silent))
    deed = {
        Offence.FALSE_SEED: _("{name} cheated: revealed a seed that was not the one committed."),
        Offence.FALSE_KEY: _("{name} cheated: gave a false or copied key."),
        Offence.FALSE_SHUFFLE: _("{name} cheated: tampered with the shuffle."),
        Offence.FALSE_UNMASK: _("{name} cheated: tampered with the cards while dealing."),
        Offence.FALSE_PASS: _("{name} cheated: made a false pass."),
        Offence.FALSE_SEAL: _("{name} cheated: sealed a false hand."),
        Offence.FALSE_ESCROW: _("{name} cheated: gave a false spare copy of a seed."),
        Offence.FALSE_RELEASE: _("{name} cheated: gave a bot a false part of a lost seed."),
        Offence.FALSE_LEAVE: _("{name} cheated: left a bot a false seed."),
        Offence.FALSE_OPENING: _("{name} cheated: gave a false proof for a card."),
        Offence.OUT_OF_TURN: _("{name} cheated: moved out of turn."),
        Offence.NOT_HELD: _("{name} cheated: played a card that was not held."),
        Offence.LEAD_TWO_OF_CLUBS: _("{name} cheated: did not lead the lowest club."),
        Offence.FOLLOW_SUIT: _("{name} cheated: did not follow suit."),
        Offence.POINTS_ON_FIRST_TRICK: _("{name} cheated: played points on the first trick."),
        Offence.HEARTS_NOT_BROKEN: _("{name} cheated: led a heart before hearts were broken."),
        Offence.CLAIM_UNCERTAIN: _("{name} cheated: claimed tricks that were not certain."),
        Offence.ABANDONED: _("{name} abandoned the hand when nothing was wrong."),
    }[found.proof.offence]
    # A bot's name is the lobby's choice, and could be that of an honest player.
    signer, bot = found.proof.signer, _("The host's bot in seat {seat}")
    name = bot.format(seat=found.proof.seat + 1) if signer.hosted else signer.name
    return (
        deed.format(name=name) + " " + _("Hand {number} is not scored.").format(number=found.number)
    )


def proposal(ballot: Ballot, table: TableView) -> str:
    return _deed(ballot.proposal, ballot.voids_hand, table.holders)


def question(ballot: Ballot, snapshot: Snapshot, now: float) -> str:
    """Why a vote is offered, what it would do, and what the host would then see."""
    table, proposed = snapshot.table, ballot.proposal
    assert table is not None
    bots = [seat for seat in proposed.out if seat in snapshot.away and table.holders[seat].hosted]
    parts = [_cause(seat, snapshot, now) for seat in proposed.out if seat not in bots]
    if bots:
        sentence = _("Left behind at the last lobby: {names}.")
        parts.append(sentence.format(names=names(table.holders, bots)))
    if proposed.admit:
        name, seat = proposed.admit.player.name, table.players[proposed.admit.seat].name
        sentence = _("{name} asks for a seat. Let them take over from {seat} at the next deal?")
        parts.append(sentence.format(name=name, seat=seat))
    if proposed.end:
        if ballot.agreed:
            keen = listed(player.name for player in ballot.agreed)
            parts.append(_("In favour of stopping: {names}.").format(names=keen))
        parts.append(_("End the game unfinished?"))
    elif proposed.out and ballot.voids_hand:
        parts.append(_("Let a bot take over, and deal this hand again? The scores are kept."))
    elif proposed.out:
        parts.append(
            _("Let a bot finish the hand? The host's machine would then hold those cards.")
        )
    return " ".join(filter(None, parts))


def still_to_agree(ballot: Ballot) -> str:
    if not ballot.missing:
        return _(
            "All agree. It takes effect once that seat has kept the table waiting long enough."
        )
    return _("Still to agree: {names}.").format(names=listed(p.name for p in ballot.missing))


def result(over: events.GameOver, players: Sequence[Player]) -> str:
    if not over.winners:
        return _("The game has ended unfinished.")
    shared = len(over.winners) > 1
    sentence = (
        _("{names} share the win with {points}.") if shared else _("{names} wins with {points}.")
    )
    best = rules.points(over.totals[over.winners[0]])
    return sentence.format(names=names(players, over.winners), points=best)


def trick_taken(trick: Trick, players: Sequence[Player], table_rules: Rules) -> str:
    name, worth = players[trick.winner].name, table_rules.points(trick.cards)
    if not worth:
        return _("{name} takes the trick.").format(name=name)
    return _("{name} takes the trick: {points}.").format(name=name, points=rules.points(worth))


def news(
    event: events.Event, table: TableView, name: Callable[[Card], str] = label
) -> Iterator[str]:
    """What is worth announcing, even to someone who can see the table."""
    holders = table.holders
    match event:
        case events.Started():
            summary = all_rules(table.rules, table.charter.options)
            yield _("The game begins: {rules}.").format(rules=summary)
        case events.Received(cards) if table.seat is not None:
            giver = holders[table.rules.giver(table.number, table.seat)].name
            yield _("{name} passed you: {cards}.").format(
                name=giver, cards=", ".join(map(name, cards))
            )
        case events.Played():
            if event.card == QUEEN_OF_SPADES:
                yield _("The queen of spades!")
            if event.breaks_hearts and table.rules.must_break_hearts:
                yield _("Hearts are broken.")
        case events.Claimed(seat=seat, cards=cards):
            yield _("{name} claims the rest: {cards}.").format(
                name=holders[seat].name, cards=", ".join(map(name, cards))
            )
        case events.Halted(found):
            yield verdict(found, table.players)
        case events.SeatChanged(holder=holder, previous=previous) if not holder.hosted:
            sentence = _("{name} takes the seat of the bot {bot}.")
            yield sentence.format(name=holder.name, bot=previous.name)
        case events.SeatChanged(holder=holder, previous=previous, by_vote=False):
            sentence = _("{name} has left. The bot {bot} plays on.")
            yield sentence.format(name=previous.name, bot=holder.name)
        case events.Carried():
            deed = _deed(event.proposal, event.voids_hand, event.holders)
            yield _("Agreed: {motion}.").format(motion=deed)


def status(snapshot: Snapshot) -> str:
    """Why a bot has this player's seat, if one has."""
    table = snapshot.table
    if table is None or table.result:
        return ""
    sentence = {
        Status.RETURNING: _("The bot {bot} has your seat. You take it at the next deal."),
        Status.REPLACED: _("The others gave your seat to the bot {bot} while you were away."),
        Status.LEFT: _("You have left your seat to the bot {bot}."),
        Status.BARRED: _("You were voted out. The bot {bot} has your seat."),
    }.get(snapshot.status, "")
    return "" if table.seat is None else sentence.format(bot=table.holders[table.seat].name)


def has_a_seat_to_give(snapshot: Snapshot) -> bool:
    """Whether a game has a seat that a watcher could be given: a bot's, or an absent player's."""
    table = snapshot.table
    if table is None or table.result or table.charter.version == 1:
        return False
    return bool(snapshot.away) or any(holder.hosted for holder in table.holders)


def knocking(snapshot: Snapshot) -> str:
    if snapshot.table is None:
        return _("You have asked for a seat.")
    if has_a_seat_to_give(snapshot):
        return _("You have asked for a seat. The players must all agree.")
    return _("No seat is free. You can watch, and join them for the next game.")


def duration(seconds: float) -> str:
    """In coarse steps, since each new figure costs a redraw."""
    if seconds < MINUTE:
        return _("{seconds} s").format(seconds=int(max(seconds, 0) // TIME_STEP * TIME_STEP))
    return _("{minutes} min").format(minutes=int(seconds // MINUTE))


def _deed(proposed: Proposal, voids_hand: bool, holders: Sequence[Player]) -> str:
    if proposed.end:
        return _("end the game unfinished")
    if proposed.admit:
        return _("give {name} a seat from the next deal").format(name=proposed.admit.player.name)
    redeal = _("seat a bot for {names} and deal again")
    sentence = redeal if voids_hand else _("let a bot finish the hand for {names}")
    return sentence.format(names=names(holders, proposed.out))


def _cause(seat: int, snapshot: Snapshot, now: float) -> str:
    table = snapshot.table
    assert table is not None
    holder = table.holders[seat]
    if table.verdict and seat in table.verdict.culprits:
        sentence, since = _("{name} stopped the hand."), now
    elif seat in snapshot.away:
        sentence, since = _("{name} has been away for {time}."), snapshot.away[seat]
    elif seat in table.due:
        sentence, since = _("{name} has taken {time}."), snapshot.due_since
    else:
        sentence, since = _("{name} is here, and owes no move."), now
    return sentence.format(name=holder.name, time=duration(now - since))
