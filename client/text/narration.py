"""What is happening at the table, in sentences."""

from collections.abc import Callable, Iterable, Iterator, Sequence

from client.text import rules
from client.text.cards import label
from client.text.language import _
from netcards.cards import QUEEN_OF_SPADES, Card
from netcards.engine import events
from netcards.engine.table_view import TableView
from netcards.engine.verdict import Offence, Verdict
from netcards.hearts import Rules, Trick
from netcards.hearts.rules import SEATS, shooter
from netcards.io.session import Session
from netcards.protocol.charter import Player
from netcards.protocol.messages import Chat, Refusal
from netcards.protocol.moves import Vote


def capitalised(sentence: str) -> str:
    return sentence[:1].upper() + sentence[1:]


def listed(names: Iterable[str]) -> str:
    *others, last = list(names) or [""]
    return _("{others} and {last}").format(others=", ".join(others), last=last) if others else last


def names(players: Sequence[Player], seats: Iterable[int]) -> str:
    return listed(players[seat].name for seat in sorted(seats))


def by_player(players: Sequence[Player], numbers: Sequence[int]) -> str:
    return ", ".join(f"{players[seat].name} {numbers[seat]}" for seat in SEATS)


def who_runs(player: Player) -> str:
    if player.bot is None:
        return ""
    mark = _("{level} bot, run by the host") if player.hosted else _("{level} bot, self-run")
    return mark.format(level=rules.level(player.bot))


def remark(said: Chat | Refusal) -> str:
    if isinstance(said, Chat):
        name = said.name if said.seat is not None else _("{name} (watching)").format(name=said.name)
        return _("{name}: {text}").format(name=name, text=said.text)
    if said is Refusal.CHAT_TOO_FAST:
        return _("That message was not sent: you are chatting too fast.")
    return _("That vote names too many players who are here, or left under 30 s ago.")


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
        Offence.FALSE_OPENING: _("{name} cheated: gave a false proof for a card."),
        Offence.OUT_OF_TURN: _("{name} cheated: moved out of turn."),
        Offence.NOT_HELD: _("{name} cheated: played a card that was not held."),
        Offence.LEAD_TWO_OF_CLUBS: _("{name} cheated: did not lead the two of clubs."),
        Offence.FOLLOW_SUIT: _("{name} cheated: did not follow suit."),
        Offence.POINTS_ON_FIRST_TRICK: _("{name} cheated: played points on the first trick."),
        Offence.HEARTS_NOT_BROKEN: _("{name} cheated: led a heart before hearts were broken."),
        Offence.CLAIM_UNCERTAIN: _("{name} cheated: claimed tricks that were not certain."),
        Offence.ABANDONED: _("{name} abandoned the hand when nothing was wrong."),
    }[found.proof.offence]
    void = _("Hand {number} is not scored.").format(number=found.number)
    # A stand-in's name is the lobby's choice, and could be that of an honest player.
    owner = players[found.proof.seat]
    stand_in = _("The bot standing in for {name}").format(name=owner.name)
    return f"{deed.format(name=owner.name if found.proof.signer == owner else stand_in)} {void}"


def motion(vote: Vote, players: Sequence[Player]) -> str:
    if vote.end:
        return _("end the game unfinished")
    return _("seat a bot for {names} and deal again").format(names=names(players, vote.out))


def voted(seat: int, vote: Vote, table: TableView) -> str:
    holders = table.holders
    return _("{name} votes to {motion}.").format(
        name=holders[seat].name, motion=motion(vote, holders)
    )


def still_to_vote(vote: Vote, table: TableView) -> str:
    missing = (s for s in SEATS if s not in vote.out and table.votes.get(s) != vote)
    return _("You have voted. Still to agree: {names}").format(names=names(table.holders, missing))


def result(over: events.GameOver, players: Sequence[Player]) -> str:
    if not over.winners:
        return _("The game has ended unfinished.")
    shared = len(over.winners) > 1
    sentence = (
        _("{names} share the win with {points}.") if shared else _("{names} wins with {points}.")
    )
    best = rules.points(over.totals[over.winners[0]])
    return sentence.format(names=names(players, over.winners), points=best)


def moon(sheet: events.Scored, players: Sequence[Player]) -> str:
    seat = shooter(sheet.board.taken())
    return "" if seat is None else _("{name} shot the moon!").format(name=players[seat].name)


def trick_taken(trick: Trick, players: Sequence[Player], table_rules: Rules) -> str:
    name, worth = players[trick.winner].name, table_rules.points(trick.cards)
    if not worth:
        return _("{name} takes the trick.").format(name=name)
    return _("{name} takes the trick: {points}.").format(name=name, points=rules.points(worth))


def news(
    event: events.Event, table: TableView, name: Callable[[Card], str] = label
) -> Iterator[str]:
    """What is worth announcing, even to someone who can see the table."""
    holders, players = table.holders, table.charter.players
    match event:
        case events.Started():
            yield _("The game begins: {rules}.").format(rules=rules.summary(table.rules))
        case events.Received(cards) if table.seat is not None:
            giver = holders[table.direction.giver(table.seat)].name
            yield _("{name} passed you: {cards}.").format(
                name=giver, cards=", ".join(map(name, cards))
            )
        case events.Played():
            if event.card == QUEEN_OF_SPADES:
                yield _("The queen of spades!")
            if event.breaks_hearts:
                yield _("Hearts are broken.")
        case events.Claimed(seat=seat, cards=cards):
            yield _("{name} claims the rest: {cards}.").format(
                name=holders[seat].name, cards=", ".join(map(name, cards))
            )
        case events.Halted(found):
            yield verdict(found, players)
        case events.HandedOver(seat, holder) if holder == players[seat]:
            yield _("{name} is back.").format(name=holder.name)
        case events.HandedOver(seat, holder):
            sentence = _("{name} has left. The bot {bot} plays on.")
            yield sentence.format(name=players[seat].name, bot=holder.name)
        case events.Voted(vote=vote, carried=True):
            yield _("Agreed: {motion}.").format(motion=motion(vote, players))
        case events.Voted(seat, vote) if not holders[seat].hosted:
            yield voted(seat, vote, table)


def standing_in(table: TableView, session: Session) -> str:
    """Who controls this player's seat, if a bot does."""
    if table.seat is None or table.in_control or table.result or session.chose_to_leave:
        return ""
    if not session.wants_seat:
        sentence = _("You were voted out. The bot {bot} has your seat.")
    else:
        sentence = _("The bot {bot} has your seat. You get it back after this hand.")
    return sentence.format(bot=table.holders[table.seat].name)
