"""What the lists and the standings need to know of a game, without reading its record again."""

import datetime
from collections.abc import Sequence
from typing import Annotated

import msgspec
from msgspec import Meta
from msgspec.structs import force_setattr, replace

from netcards import text
from netcards.cards import QUEEN_OF_SPADES
from netcards.codec import SeatNumber
from netcards.game.events import GameOver, Scored
from netcards.game.game import Game
from netcards.hearts import Rules
from netcards.hearts.rules import Scores
from netcards.player.table_view import TableView
from netcards.protocol.charter import Charter, Player
from netcards.protocol.charter_line import write_charter
from netcards.protocol.log import Log

Moment = Annotated[datetime.datetime, Meta(tz=True)]


class HandSummary(msgspec.Struct, frozen=True):
    number: int
    points: Scores
    people: tuple[str | None, ...]
    """For each seat, the name of the person who played its last card.

    None for a bot, and for a client that played by itself with --autoplay.
    """
    queen: SeatNumber
    """The seat that took the queen of spades."""
    shooters: tuple[SeatNumber, ...] = ()
    """The seats of the side that shot the moon. Empty if none did."""

    def __post_init__(self) -> None:
        force_setattr(self, "people", tuple(name and text.clean(name) for name in self.people))

    def was_played_by(self, name: str, seat: int) -> bool:
        """Compares names and not keys, because a person has a new key on another machine."""
        player = self.people[seat]
        return player is not None and text.fold(player) == text.fold(name)


class Person(msgspec.Struct, frozen=True):
    """Someone who has held a seat. A script counts as a person here."""

    name: str
    key: bytes
    has_signed: bool
    """Has signed the game's result."""
    has_left: bool
    """Gave up the seat of their own accord, and did not come back."""
    holds_seat: bool
    was_admitted: bool = False
    """Joined after the game began, so the game's fingerprint does not vouch for this name."""

    def __post_init__(self) -> None:
        force_setattr(self, "name", text.clean(self.name))


class Summary(msgspec.Struct, frozen=True, kw_only=True):
    """The figures of one copy of a game. "This player" is whoever saved that copy."""

    game: bytes
    """The game's id."""
    last_advanced_at: Moment = msgspec.field(name="saved")
    """When the game last advanced, as far as this player knows."""
    rules: Rules
    names: tuple[str, ...]
    """The name on each seat's score. The name at `seat` is always this player's."""
    seat: SeatNumber | None
    """This player's seat. None for a watcher."""
    hands: tuple[HandSummary, ...]
    totals: Scores
    winners: tuple[SeatNumber, ...] = ()
    """Empty for an unfinished game."""
    is_over: bool = False
    """True also for a game that a vote ended unfinished."""
    is_signed_by_me: bool = msgspec.field(default=False, name="is_accepted")
    """Whether this player signed the result, or saw a version 1 game through to its end."""
    key: bytes | None = None
    """This player's key."""
    owns_seat: bool = False
    """False for a watcher, and once the seat has been given to another person."""
    people: tuple[Person, ...] = ()
    carried_from: bytes | None = None
    """The id of the game from whose scores this one started."""
    carried_hands: int = 0
    """How many hands had been scored before this game's first."""
    lines: int = 0
    """The length of the log."""
    record_size: int = 0
    """In bytes. A record of another size has changed since it was summarised."""

    def __post_init__(self) -> None:
        force_setattr(self, "names", tuple(map(text.clean, self.names)))
        by_seat: list[Sequence[object]] = [self.names, self.totals]
        seats = [self.seat or 0, *self.winners]
        for hand in self.hands:
            by_seat += [hand.points, hand.people]
        if {len(values) for values in by_seat} != {self.rules.players}:
            raise ValueError("the figures do not fit the size of the table")
        if max(seats) >= self.rules.players:
            raise ValueError("the seats do not fit the size of the table")

    @property
    def me(self) -> Person | None:
        """This player's entry in `people`. None if they never held a seat, or `people` is empty."""
        return next((person for person in self.people if person.key == self.key), None)

    @property
    def hands_scored(self) -> int:
        """How many hands have been scored, including those of a game that this one carries on."""
        return self.carried_hands + len(self.hands)

    def has_ending_of(self, other: "Summary") -> bool:
        """Whether two copies of a game are both over, with the same hands and winners."""
        is_alike = (self.hands, self.winners) == (other.hands, other.winners)
        return self.is_over and other.is_over and is_alike

    def totals_after(self, number: int) -> Scores:
        """The totals after hand `number`. With 0, the totals before the first of `hands`."""
        later = [hand for hand in self.hands if hand.number > number]
        return tuple(
            total - sum(hand.points[seat] for hand in later)
            for seat, total in enumerate(self.totals)
        )

    def as_i_left_it(self) -> "Summary":
        """This summary cut off after the last hand that this player finished, with no winner."""
        last = max(self.hands_played_by(self.seat), default=0)
        hands = tuple(hand for hand in self.hands if hand.number <= last)
        return replace(self, hands=hands, totals=self.totals_after(last), winners=())

    def hands_played_by(self, seat: int | None) -> dict[int, HandSummary]:
        """By number, the hands that the person named at `seat` played to their end."""
        if seat is None:
            return {}
        name = self.names[seat]
        return {hand.number: hand for hand in self.hands if hand.was_played_by(name, seat)}


def now() -> datetime.datetime:
    return datetime.datetime.now().astimezone()


def of_table(table: TableView) -> Summary:
    """Summarise a game that is still on the table. The summary does not say who has signed."""
    hands = _of_hands(table.charter, table.players, table.seat, table.sheets, table.result)
    return replace(hands, game=game_id(table.charter))


def game_id(charter: Charter) -> bytes:
    """The id of a game that is being played. Do not use it for a stored game of version 1."""
    return Log(write_charter(charter)).game_id


def of_game(game: Game, key: bytes | None) -> Summary:
    """Summarise a game for the player with `key`, or for a watcher if that is None."""
    roster = game.roster
    seat = _seat_played(game, key)
    players = list(roster.players)
    if key is not None and seat is not None:
        players[seat] = roster.everyone[key]
    holders = {holder.key for holder in roster.holders}
    people = tuple(
        Person(
            player.name,
            player.key,
            has_signed=player.key in game.confirmed,
            has_left=player.key in roster.left,
            holds_seat=player.key in holders,
            was_admitted=player not in game.log.charter.players,
        )
        for player in roster.everyone.values()
        if player.key in roster.have_played
    )
    # Version 1 had no signatures on a result.
    accepted_by = holders if game.log.charter.version == 1 else game.confirmed
    return replace(
        _of_hands(game.log.charter, players, seat, game.sheets, game.result),
        game=game.log.game_id,
        is_signed_by_me=game.result is not None and key in accepted_by,
        key=None if seat is None else key,
        owns_seat=key is not None and roster.seat_of(key) is not None,
        people=people,
        lines=len(game.log),
    )


def _seat_played(game: Game, key: bytes | None) -> int | None:
    """The seat that `key` owns, or else the last seat that it played.

    So a seat stays this player's in their own past games, even after someone else was given it.
    """
    if key is None:
        return None
    seatings = [game.log.charter.players, *(sheet.players for sheet in game.sheets)]
    played = [
        seat for players in seatings for seat, player in enumerate(players) if player.key == key
    ]
    owned = game.roster.seat_of(key)
    if owned is None and played:
        return played[-1]
    return owned


def _of_hands(
    charter: Charter,
    players: Sequence[Player],
    seat: int | None,
    sheets: Sequence[Scored],
    result: GameOver | None,
) -> Summary:
    """A summary of the hands and the result. The caller fills in `game`, and who has signed."""
    carried = charter.carried
    start = carried.totals if carried else charter.rules.no_score
    return Summary(
        game=b"",
        last_advanced_at=now(),
        rules=charter.rules,
        names=tuple(player.name for player in players),
        seat=seat,
        hands=tuple(_of_hand(sheet, charter.rules) for sheet in sheets),
        totals=sheets[-1].totals if sheets else start,
        winners=result.winners if result else (),
        is_over=result is not None,
        carried_from=carried.game if carried else None,
        carried_hands=carried.hands if carried else 0,
    )


def _of_hand(sheet: Scored, rules: Rules) -> HandSummary:
    taken = sheet.board.taken()
    queen = next(seat for seat, cards in enumerate(taken) if QUEEN_OF_SPADES in cards)
    people = tuple(None if player.bot else player.name for player in sheet.players)
    return HandSummary(sheet.number, sheet.points, people, queen, rules.shooters(taken))
