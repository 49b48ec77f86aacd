"""A table's settings, and who sits where until its game begins.

The lobby stores a `Seating` for each table. Changes of seat during the game are in the log.
"""

from collections.abc import Iterable
from typing import Self

from msgspec.structs import replace

from lobby.phases import names
from lobby.phases.bot_keys import bot_secret
from lobby.phases.kept_seats import KeptSeat
from netcards.codec import Bytes32, Strict
from netcards.hearts import Rules
from netcards.protocol.charter import (
    CarriedScores,
    Charter,
    Level,
    Player,
    TableOptions,
    hosted_levels,
)
from netcards.protocol.identity import Identity
from netcards.protocol.messages import Setup

HIDDEN_CODE = "***-***-***"
"""What a private room is called in its charter, which ends up in records that people share."""


class Seating(Strict, frozen=True):
    name: str
    """A private room's name is its code."""
    rules: Rules
    private: bool
    secret: Bytes32
    """The secret from which the keys of this table's bots are derived."""
    players: tuple[Player | None, ...]
    """By seat. None is an empty seat."""
    nonce: Bytes32 = bytes(32)
    """Random bytes that go in the charter, and make the game unique."""
    options: TableOptions = TableOptions()
    opened_by: Bytes32 | None = None
    """The opener's key."""
    names: tuple[str, ...] = ()
    """By seat, the names of the players who are expected. It is empty unless the table carries on
    from an earlier game, or was drawn for a group's round."""
    carried: CarriedScores | None = None
    """The scores that the game starts from, if it carries on from an earlier game."""
    rematch_of: Bytes32 | None = None
    """If this table is a rematch, the id of the finished game."""
    kept: tuple[KeptSeat, ...] = ()
    """In a rematch, the seats that are reserved for people who have not arrived yet."""
    game: Bytes32 | None = None
    """The game's id. None until the game begins."""
    uploaded: int = 0
    """The length of the log when it was last uploaded to this lobby. 0 if it never was."""
    closed: bool = False
    """The host has closed the table, and no player has chosen to resume it."""
    confirmed: bool = False
    """Everyone who played has signed the result, so nobody will come to ask how it ended."""

    @property
    def people(self) -> list[Player]:
        return [player for player in self.players if player and not player.hosted]

    @property
    def empty_seats(self) -> list[int]:
        return [seat for seat, player in enumerate(self.players) if player is None]

    @property
    def is_full(self) -> bool:
        return None not in self.players

    @property
    def is_fixed(self) -> bool:
        """Whether the rules and the order of the seats were settled before the table opened."""
        return bool(self.names) or self.carried is not None

    @property
    def is_drawn(self) -> bool:
        """Whether the lobby opened the table for a group's round, whose draw chose its people."""
        return bool(self.names) and self.carried is None

    @property
    def opener(self) -> int | None:
        """The seat of the person who arranges the table."""
        return self.seat_of(self.opened_by) if self.opened_by else None

    def seat_of(self, key: bytes) -> int | None:
        for seat, player in enumerate(self.players):
            if player and player.key == key:
                return seat
        return None

    def has_person(self, seat: int) -> bool:
        player = self.players[seat]
        return player is not None and not player.hosted

    def fits(self, setup: Setup) -> bool:
        """Whether someone who asks for such a table would be content with this one."""
        if self.carried and setup.carried:
            # `head` is not compared, because each player's record stops at a different line of the
            # unfinished hand.
            theirs = replace(setup.carried, head=self.carried.head)
            return self.carried == theirs and self.rules == setup.rules
        if self.carried or setup.carried:
            return False
        has_same_bots = hosted_levels(self.players) == setup.bots
        return has_same_bots and self.rules == setup.rules and self.options == setup.options

    def charter(self) -> Charter:
        return Charter(
            nonce=self.nonce,
            name=HIDDEN_CODE if self.private else self.name,
            rules=self.rules,
            options=self.options,
            players=tuple(player for player in self.players if player),
            carried=self.carried,
        )

    def with_player(self, seat: int, player: Player | None) -> Self:
        """Put a player in a seat, or empty it.

        If the table then has no opener, the person in the lowest seat becomes the opener.
        """
        players = list(self.players)
        players[seat] = player
        seating = replace(self, players=tuple(players))
        if seating.opener is not None:
            return seating
        people = seating.people
        return replace(seating, opened_by=people[0].key if people else None)

    def with_bot(self, seat: int, level: Level, name: str | None = None) -> Self:
        identity = Identity(bot_secret(self.secret, seat, 0))
        if name is None:
            others = [player.name for player in self.with_player(seat, None).players if player]
            name = names.for_bot(names.STARTING_BOTS[seat], [*others, *self.names])
        return self.with_player(seat, identity.player(name, level, hosted=True))

    def with_bots_renamed_to_avoid(self, people: list[str]) -> Self:
        """Rename each bot whose name looks like the name of one of these people."""
        seating = self
        for seat, player in enumerate(self.players):
            if player and player.hosted and names.looks_like_any(player.name, people):
                seated = [other.name for other in seating.players if other]
                name = names.for_bot(player.name, [*people, *seated, *self.names])
                seating = seating.with_player(seat, replace(player, name=name))
        return seating

    def rearranged(self, players: Iterable[Player | None]) -> Self:
        """Seat the players in this order.

        A bot's keys and name depend on its seat, so a bot that moves is replaced by a new bot of
        the same level.
        """
        new_order = list(players)
        people = tuple(None if player and player.hosted else player for player in new_order)
        seating = replace(self, players=people)
        for seat, player in enumerate(new_order):
            if player and player.hosted and player.bot:
                is_unmoved = self.seat_of(player.key) == seat
                seating = seating.with_bot(seat, player.bot, player.name if is_unmoved else None)
        return seating

    def swapped(self, seat: int, other: int) -> Self:
        players = list(self.players)
        players[seat] = self.players[other]
        players[other] = self.players[seat]
        return self.rearranged(players)

    def resized(self, rules: Rules) -> Self:
        """Change to these rules.

        If they have fewer seats, empty seats are removed first and then bots, each starting from
        the highest seat.
        """
        surplus = max(len(self.players) - rules.players, 0)
        bots = [seat for seat, player in enumerate(self.players) if player and player.hosted]
        removed_seats = [*reversed(self.empty_seats), *reversed(bots)][:surplus]
        players = [player for seat, player in enumerate(self.players) if seat not in removed_seats]
        players += [None] * (rules.players - len(players))
        return replace(self, rules=rules).rearranged(players)


def new_seating(name: str, setup: Setup, secret: bytes, nonce: bytes) -> Seating:
    """The seating of a new table, which has its bots and no person yet."""
    seating = Seating(
        name=name,
        rules=setup.rules,
        private=setup.private,
        secret=secret,
        players=(None,) * setup.rules.players,
        nonce=nonce,
        options=setup.options,
        names=setup.names if setup.carried else (),
        carried=setup.carried,
    )
    seats = sorted(_seats_for_bots(setup)[: len(setup.bots)])
    for seat, level in zip(seats, setup.bots, strict=True):
        seating = seating.with_bot(seat, level, _earlier_bot(setup, seat))
    return seating


def _seats_for_bots(setup: Setup) -> list[int]:
    """The seats in the order in which bots take them.

    If the game carries on from an earlier one, the seats that bots had in that game come first.
    Otherwise bots fill one side (a partnership, or a lone seat) at a time from the last, so that
    people are left to partner each other.
    """
    seats = [seat for side in reversed(setup.rules.sides) for seat in reversed(side)]
    # `setup.seat` is the seat that the person who opens the table had in the earlier game.
    seats = [seat for seat in seats if seat != setup.seat]

    def was_a_persons(seat: int) -> bool:
        return seat < len(setup.names) and _earlier_bot(setup, seat) is None

    return sorted(seats, key=was_a_persons)


def _earlier_bot(setup: Setup, seat: int) -> str | None:
    """The name of the bot that had this seat in the game that is carried on, if one had.

    A setup has only the earlier players' names, so any of `names.BOT_NAMES` is taken for a bot's.
    """
    if setup.carried and seat < len(setup.names) and setup.names[seat] in names.BOT_NAMES:
        return setup.names[seat]
    return None
