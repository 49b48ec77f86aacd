"""Sentences that describe a table and its seats, worded for a screen reader."""

from collections.abc import Iterator, Sequence

from client.controller import Controller
from client.modes.plain.speech import aloud
from client.storage.profile import Profile
from client.text import narration, rules
from client.text.cards import spoken, spoken_list
from client.text.language import _, ngettext
from client.text.names import marked
from netcards.cards import Cards
from netcards.hearts import Rules, Trick, View
from netcards.player.snapshot import Snapshot
from netcards.player.table_view import TableView
from netcards.protocol.charter import Player
from netcards.protocol.messages import Listed, Room


def heading(table: TableView) -> str:
    hand = rules.hand_heading(table.rules, table.number, is_last=table.is_last)
    return f"{hand}, {rules.direction(table.direction)}."


def my_cards(cards: Cards, profile: Profile) -> str:
    if profile.high_to_low and cards:
        ordered = sorted(cards, key=lambda card: (card.suit, -card.rank))
        return _("Your cards: {cards}.").format(cards=", ".join(map(spoken, ordered)))
    return _("Your cards: {cards}.").format(cards=spoken_list(cards))


def totals(table: TableView, figures: Sequence[int]) -> str:
    return _("Totals: {scores}.").format(
        scores=narration.by_side(table.rules, _names(table), figures)
    )


def points(table: TableView, figures: Sequence[int]) -> str:
    return _("Points: {scores}.").format(
        scores=narration.by_side(table.rules, _names(table), figures)
    )


def scores(snapshot: Snapshot, table: TableView) -> Iterator[str]:
    """The points of this hand, then the totals, and the hints used.

    Before this hand's first trick, or once it is scored, the points come from the latest score
    sheet. That sheet allows for a moon, which a count of the cards taken would not.
    """
    board = table.board
    last_sheet = table.sheets[-1] if table.sheets else None
    is_scored = last_sheet is not None and last_sheet.number == table.number
    if board and board.tricks and not is_scored:
        taken = board.taken()
        is_decided = board.over or table.rules.shooters(taken)
        so_far = [table.rules.points(pile) for pile in table.rules.pooled(taken)]
        figures = table.rules.scores(taken, table.totals, is_last=table.is_last)
        by_side = narration.by_side(table.rules, _names(table), figures if is_decided else so_far)
        yield _("This hand: {scores}.").format(scores=by_side)
    elif last_sheet:
        by_side = narration.by_side(table.rules, _names(table), last_sheet.points)
        yield _("Hand {number}: {scores}.").format(number=last_sheet.number, scores=by_side)
    yield totals(table, table.totals)
    if snapshot.room and any(snapshot.room.hints):
        yield _("Hints: {scores}.").format(
            scores=narration.by_player(table.players, snapshot.room.hints)
        )


def plays(trick: Trick, players: Sequence[Player]) -> str:
    """The cards of a trick with their players, as in "Ann, 2 of clubs; Bob, ace of clubs"."""
    parts = [f"{players[seat].name}, {spoken(card)}" for seat, card in trick.plays()]
    return _("; ").join(parts)


def whole_trick(trick: Trick, players: Sequence[Player], table_rules: Rules) -> str:
    return f"{plays(trick, players)}. {narration.trick_taken(trick, players, table_rules)}"


def on_the_table(table: TableView) -> str:
    if table.board is None or not table.board.trick.cards:
        return ""
    return _("On the table: {plays}.").format(plays=plays(table.board.trick, table.holders))


def awaited(table: TableView) -> str:
    """Says whose move the table is waiting for. Empty if it is waiting for nobody."""
    if table.seat in table.due and table.holds_seat:
        return _("It is your turn.")
    if not table.due:
        return ""
    return _("The table is waiting for {names}.").format(
        names=narration.names(table.holders, table.due)
    )


def question(view: View, table: TableView) -> str:
    if view.board is None:
        name = table.holders[view.receiver].name
        return _("Type three cards to pass to {name}.").format(name=name)
    return _("Your turn. You can play: {cards}.").format(cards=spoken_list(view.legal_moves()))


def seats(controller: Controller, table: TableView) -> Iterator[str]:
    is_solo = controller.is_solo
    for seat, holder in enumerate(table.holders):
        details = [holder.name if holder.hosted else narration.marked_name(holder, table)]
        if seat == table.seat and table.holds_seat:
            details.append(_("you"))
        if holder.bot:
            bot = _("{level} bot").format(level=rules.level(holder.bot))
            details.append(bot if is_solo else narration.describe_bot(holder))
        if holder.key != table.players[seat].key:
            details.append(_("playing for {name}").format(name=table.players[seat].name))
        if seat in controller.snapshot.away:
            details.append(_("away"))
        yield _("Seat {number}: {who}.").format(number=seat + 1, who=", ".join(details))
    yield pairs(table.rules, _names(table))


def pairs(table_rules: Rules, names: Sequence[str]) -> str:
    """Says who is partnered with whom. Empty in a game with no partners."""
    if not table_rules.partners:
        return ""
    sides = [rules.listed(names[seat] for seat in side) for side in table_rules.sides]
    return _("Partners: {pairs}.").format(pairs=_("; ").join(sides))


def seated_so_far(room: Room) -> str:
    seated = [f"{seat + 1}. {player.name}" for seat, player in enumerate(room.players) if player]
    return _("Seated so far: {names}.").format(names=rules.listed(seated))


def room_seats(snapshot: Snapshot, room: Room) -> Iterator[str]:
    for seat, player in enumerate(room.players):
        details = _occupant(player, snapshot, room) if player else [_empty_seat(room, seat)]
        if seat == room.opener:
            details.append(_("opened the table"))
        yield _("Seat {number}: {who}.").format(number=seat + 1, who=", ".join(details))
    yield from room_pairs(room)


def room_pairs(room: Room) -> Iterator[str]:
    """A sentence for each pair of partners whose seats are both taken."""
    for side in room.rules.sides if room.rules.partners else ():
        partners = [room.players[seat] for seat in side]
        if None not in partners:
            names = rules.listed(player.name for player in partners if player)
            yield _("{names} are partners.").format(names=names)


def seat_changes(before: Sequence[Player | None], after: Sequence[Player | None]) -> Iterator[str]:
    earlier = {player.key: (seat, player.name) for seat, player in enumerate(before) if player}
    staying = {player.key for player in after if player}
    for key, (_seat, name) in earlier.items():
        if key not in staying:
            yield _("{name} has left the table.").format(name=name)
    for seat, player in enumerate(after):
        if player is None:
            continue
        old_seat, old_name = earlier.get(player.key, (None, player.name))
        if old_name != player.name:
            yield _("{old} is now called {name}.").format(old=old_name, name=player.name)
        if old_seat != seat:
            sentence = _("{name} takes seat {number}.")
            name = marked(player, ())
            yield sentence.format(name=name, number=seat + 1)


def watchers(snapshot: Snapshot) -> str:
    everyone = snapshot.room.watchers if snapshot.room else ()
    others = [watcher.player.name for watcher in everyone if watcher.player != snapshot.me]
    return _("Watching: {names}.").format(names=rules.listed(others)) if others else ""


def listed_table(table: Listed) -> str:
    """Describes one table in a lobby's list of tables."""
    free = table.rules.players - len(table.names) - table.bots
    parts = list(table.names)
    if table.bots:
        parts.append(ngettext("{count} bot", "{count} bots", table.bots))
    state = ngettext("{count} seat free", "{count} seats free", free) if free > 0 else _("playing")
    return _("Table {name}: {people}; {state}; {rules}.").format(
        name=table.name,
        people=rules.listed(parts),
        state=state,
        rules=aloud(narration.all_rules(table.rules, table.options)),
    )


def _occupant(player: Player, snapshot: Snapshot, room: Room) -> list[str]:
    details = [player.name]
    if player.key == snapshot.me.key:
        details.append(_("you"))
    if player.bot:
        details.append(narration.describe_bot(player))
    if player.key in room.absent:
        details.append(_("away"))
    return details


def _empty_seat(room: Room, seat: int) -> str:
    expected = room.kept_for[seat] if room.kept_for else None
    return _("kept for {name}").format(name=expected) if expected else _("empty seat")


def _names(table: TableView) -> list[str]:
    return [player.name for player in table.players]
