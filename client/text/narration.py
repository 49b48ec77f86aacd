"""What is happening at the table, in sentences."""

from collections.abc import Callable, Collection, Iterable, Iterator, Sequence

from client.text import problems, rules, voting
from client.text.cards import label
from client.text.language import _
from client.text.names import accused_name, marked
from client.text.rule_flags import RuleFlags
from client.text.rules import listed
from netcards.cards import QUEEN_OF_SPADES, Card
from netcards.game import events
from netcards.game.verdict import Offence, Verdict
from netcards.hearts import Rules, Trick
from netcards.player.snapshot import Remark, Snapshot, Status
from netcards.player.table_view import TableView
from netcards.protocol import messages
from netcards.protocol.charter import CarriedScores, Player, TableOptions


def capitalised(sentence: str) -> str:
    return sentence[:1].upper() + sentence[1:]


def names(players: Sequence[Player], seats: Iterable[int]) -> str:
    return listed(players[seat].name for seat in sorted(seats))


def by_player(players: Sequence[Player], numbers: Sequence[int]) -> str:
    """Each player's name with their number, as in "Ann 3, Bob 10"."""
    pairs = zip(players, numbers, strict=True)
    return ", ".join(f"{player.name} {number}" for player, number in pairs)


def by_side(table_rules: Rules, seat_names: Sequence[str], numbers: Sequence[int]) -> str:
    """As in "Ann 3, Bob 10", or with partners "Ann and Chloé 3, Bob and Dev 23"."""
    return ", ".join(
        f"{listed(seat_names[seat] for seat in side)} {numbers[side[0]]}"
        for side in table_rules.sides
    )


def marked_name(player: Player, table: TableView) -> str:
    """The player's name, with "(bot)" or "(joined later)" after it where that applies.

    The mark keeps a hosted bot or a latecomer from being taken for a friend of the same name.
    """
    return marked(player, table.admitted)


def describe_bot(player: Player) -> str:
    """The level at which a program plays for this player, and whether the host runs it.

    That covers a hosted bot, and a client that plays by itself with --autoplay. It is empty for
    anyone else.
    """
    if player.bot is None:
        return ""
    mark = _("{level} bot, run by the host") if player.hosted else _("{level} bot, self-run")
    return mark.format(level=rules.level(player.bot))


def table_options(options: TableOptions) -> str:
    parts = [] if options.hints else [_("no hints")]
    if options.clock:
        parts.append(_("{seconds} s a turn").format(seconds=options.clock))
    if options.all_tricks:
        parts.append(_("all tricks shown"))
    return ", ".join(parts)


def all_rules(table_rules: Rules, options: TableOptions) -> str:
    return ", ".join(filter(None, [rules.summary(table_rules), table_options(options)]))


def other_rules_notice(room: messages.Room, flags: RuleFlags) -> str:
    """A sentence if the command line asked for other rules than this table has. Else empty."""
    if flags.fit(room.rules, room.options):
        return ""
    sentence = _("This table was already open, so its own rules apply: {rules}.")
    return sentence.format(rules=all_rules(room.rules, room.options))


def carried_scores(carried: CarriedScores, table_rules: Rules, seat_names: Sequence[str]) -> str:
    """The totals from which a game carries on. If `seat_names` is empty, seats are numbered."""
    sentence = _("It carries on an earlier game from hand {number}, with these totals: {scores}.")
    seat_names = seat_names or [str(seat + 1) for seat in table_rules.seats]
    scores = by_side(table_rules, seat_names, carried.totals)
    return sentence.format(number=carried.hands + 1, scores=scores)


def host_sees_all(
    players: Sequence[Player | None], seat: int | None, *, is_host: bool = False
) -> str:
    """A warning for the player at `seat`, if the host's machine may hold every hand but one.

    That machine could work out the last hand. `is_host` means that this player runs the lobby. An
    empty seat is None in `players`. There is a warning in two cases, and otherwise the result is
    empty:

    If exactly one other person is seated, either of the two may be the host. That warning is given
    even while seats are empty, since bots may fill them.

    If every other seat already has a hosted bot, the player is warned unless they are the host.
    """
    if seat is None:
        return ""
    others = [player for other_seat, player in enumerate(players) if other_seat != seat]
    people = [player for player in others if player and not player.hosted]
    if len(people) == 1:
        if is_host:
            sentence = _(
                "With bots in the other seats, your machine holds every hand but one: {name} has"
                " to trust you not to look."
            )
        else:
            sentence = _(
                "With bots in the other seats, {name} could work out your cards by running this"
                " lobby: one machine would hold every other hand."
            )
        return sentence.format(name=people[0].name)
    if people or None in others or is_host:
        return ""
    return _("The host runs every other seat, so could work out your cards and your pass.")


def remark(made: Remark) -> str:
    """A chat message, or another message from the lobby that is shown with the chat."""
    match made.message:
        case messages.Chat(text=said, from_host=True):
            return _("From the host: {text}").format(text=said)
        case messages.Chat(name, said, seat, from_elsewhere=from_elsewhere):
            if seat is None and not from_elsewhere:
                name = _("{name} (watching)").format(name=name)
            return _("{name}: {text}").format(name=name, text=said)
        case messages.Nudged(name):
            return _("{name} nudges you: the table is waiting.").format(name=name)
        case messages.Declined(name):
            return _("{name} voted no.").format(name=name)
        case messages.Refused(why):
            return problems.refusal(why)
        case messages.RulesChanged(name, after=after):
            sentence = _("{name} changed the rules: {rules}.")
            return sentence.format(name=name, rules=all_rules(after.rules, after.options))


def verdict(found: Verdict, holders: Sequence[Player], admitted: Collection[bytes] = ()) -> str:
    """Why a hand cannot be scored: who cheated and how, or whose seed is missing.

    `admitted` holds the keys of those who joined after the game began.
    """
    if found.proof is None:
        sentence = _("Hand {number} cannot be checked: no seed was revealed for {names}.")
        silent = listed(marked(holders[seat], admitted) for seat in sorted(found.silent))
        return sentence.format(number=found.number, names=silent)
    accusation = {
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
    proof = found.proof
    name = accused_name(proof.signer, proof.seat, was_admitted=proof.was_admitted)
    outcome = _("Hand {number} is not scored.").format(number=found.number)
    return f"{accusation.format(name=name)} {outcome}"


def result(
    over: events.GameOver, players: Sequence[Player], table_rules: Rules | None = None
) -> str:
    return winners(over, [player.name for player in players], table_rules)


def winners(over: events.GameOver, seat_names: Sequence[str], table_rules: Rules | None) -> str:
    """Who won, and with what total. Without `table_rules`, a pair's win is worded as a tie."""
    if not over.winners:
        return _("The game has ended unfinished.")
    if len(over.winners) == 1:
        sentence = _("{names} wins with {points}.")
    elif table_rules and over.winners in table_rules.sides:
        sentence = _("{names} win together with {points}.")
    else:
        sentence = _("{names} share the win with {points}.")
    best = rules.points(over.totals[over.winners[0]])
    return sentence.format(names=listed(seat_names[seat] for seat in over.winners), points=best)


def ended_without_me(table: TableView) -> str:
    """The notice for a player who comes back to a finished game after losing their seat.

    It is empty for anyone else.
    """
    if table.result is None or table.seat is None or table.holds_seat:
        return ""
    return _("The game went on without you, and is over. You have not signed its result.")


def trick_taken(trick: Trick, players: Sequence[Player], table_rules: Rules) -> str:
    name = players[trick.winner].name
    worth = table_rules.points(trick.cards)
    if not worth:
        return _("{name} takes the trick.").format(name=name)
    return _("{name} takes the trick: {points}.").format(name=name, points=rules.points(worth))


def news(
    event: events.Event, table: TableView, name: Callable[[Card], str] = label
) -> Iterator[str]:
    """The sentences that announce an event, both on the screen and in `--plain`.

    Most events have none: an ordinary card or trick is drawn by the screen, and read out by the
    narrator of `--plain`. `name` writes a card.
    """
    yield from _news_of_cards(event, table, name)
    yield from _news_of_players(event, table)


def _news_of_cards(
    event: events.Event, table: TableView, name: Callable[[Card], str]
) -> Iterator[str]:
    match event:
        case events.Started():
            summary = all_rules(table.rules, table.charter.options)
            yield _("The game begins: {rules}.").format(rules=summary)
        case events.Received(cards) if table.seat is not None:
            giver = table.holders[table.rules.giver(table.number, table.seat)]
            sentence = _("{name} passed you: {cards}.")
            yield sentence.format(name=giver.name, cards=", ".join(map(name, cards)))
        case events.Played():
            if event.card == QUEEN_OF_SPADES:
                yield _("The queen of spades!")
            if event.breaks_hearts and table.rules.must_break_hearts:
                yield _("Hearts are broken.")
        case events.Claimed(seat=seat, cards=cards):
            sentence = _("{name} claims the rest: {cards}.")
            yield sentence.format(name=table.holders[seat].name, cards=", ".join(map(name, cards)))


def _news_of_players(event: events.Event, table: TableView) -> Iterator[str]:
    match event:
        case events.Halted(found):
            yield verdict(found, table.holders, table.admitted)
        case events.SeatChanged(holder=holder, previous=previous) if not holder.hosted:
            yield _takes_a_seat(holder, previous, table)
        case events.SeatChanged(holder=holder, previous=previous, by_vote=False):
            sentence = _("{name} has left. The bot {bot} plays on.")
            yield sentence.format(name=previous.name, bot=holder.name)
        case events.MotionPassed():
            agreed = voting.effect(event.proposal, event.holders, voids_hand=event.voids_hand)
            yield _("Agreed: {motion}.").format(motion=agreed)
        case events.LastHandProposed(player, last) if not table.holds_seat:
            # Those who hold a seat are asked instead.
            yield voting.proposes_last_hand(player, last)
        case events.LastHandLapsed():
            yield _("Not everyone agreed in time, so the game goes on. Anyone can ask again.")


def _takes_a_seat(person: Player, bot: Player, table: TableView) -> str:
    if person in table.charter.players:
        sentence = _("{name} is back, and takes over from the bot {bot}.")
    else:
        sentence = _("{name} takes the seat of the bot {bot}.")
    return sentence.format(name=person.name, bot=bot.name)


def status(snapshot: Snapshot) -> str:
    """Why a bot has this player's seat. Empty if none has, or if the game is over."""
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
    if table is None or table.result:
        return False
    return bool(snapshot.away) or any(holder.hosted for holder in table.holders)


def knocking(snapshot: Snapshot) -> str:
    """What to tell a watcher who has asked for a seat."""
    if snapshot.table is None:
        return _("You have asked for a seat.")
    if has_a_seat_to_give(snapshot):
        return _("You have asked for a seat. The players must all agree.")
    return _("No seat is free. You can watch, and join them for the next game.")
