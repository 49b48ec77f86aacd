"""Who holds each seat, who may take it back, and who may vote. All of it comes from the log."""

from collections.abc import Iterable

from netcards.crypto.primitives import is_weak
from netcards.protocol.charter import Player


class Roster:
    """The lists are by seat, and the sets and dictionaries hold players' keys.

    A player who is `hosted` is a bot.
    """

    def __init__(self, players: Iterable[Player]) -> None:
        self.holders = list(players)
        """Who signs each seat's moves."""
        self.owners = [None if player.hosted else player for player in self.holders]
        """The person who holds each seat, or who may take it back. None if no person may."""
        self.players = list(self.holders)
        """Whose name goes on each seat's score: the last person to hold it, or else its bot."""
        self.everyone = {player.key: player for player in self.holders}
        """Every player whom the log has named."""
        self.admitted: set[bytes] = set()
        """The people whom a motion brought in. The charter's fingerprint does not cover them."""
        self.have_played = {owner.key for owner in self.owners if owner}
        """The people who have held a seat."""
        self.left: set[bytes] = set()
        """The people who gave up their seats of their own accord, and have not taken them back."""
        self.voted_out: dict[bytes, int] = {}
        """For each person who has not played since a motion unseated them: that motion's place in
        the log."""
        self.proved_cheats: set[bytes] = set()
        """The people whom an audit has proved to be cheats. They may not take a seat again."""
        self.entered_at = dict.fromkeys(self.everyone, 0)
        """The place of the line that first named each key."""
        self.length_at_last_change = 1
        """The log's length just after the last motion, or change of a holder."""

    @property
    def people_seated(self) -> list[Player]:
        return [holder for holder in self.holders if not holder.hosted]

    @property
    def people_counted_for_quorum(self) -> list[Player]:
        """The people who are counted in deciding whether a motion has enough signatures.

        They are the last person to hold each seat, unless that person left or was proved a cheat.
        Someone who was voted out still counts, so one vote cannot make the next one easier.
        """
        gone = self.left | self.proved_cheats
        return [player for player in self.players if not player.hosted and player.key not in gone]

    def seat_of(self, key: bytes) -> int | None:
        """The seat that this key holds or owns."""
        for seat, (holder, owner) in enumerate(zip(self.holders, self.owners, strict=True)):
            if holder.key == key or (owner and owner.key == key):
                return seat
        return None

    def is_new_bot(self, bot: Player) -> bool:
        """Whether this is a bot with usable keys that the log has not named before.

        An entry may give a seat only to such a bot.
        """
        is_bot = bot.hosted and bot.bot is not None
        return is_bot and bot.key not in self.everyone and not is_weak(bot.box)

    def take_seat(self, seat: int, person: Player, place: int) -> None:
        """The seat's owner becomes its holder, by committing to a deal."""
        self._set_holder(seat, person, place)
        self.have_played.add(person.key)
        self.left.discard(person.key)
        self.voted_out.pop(person.key, None)

    def leave(self, seat: int, bot: Player, place: int) -> None:
        self.left.add(self.holders[seat].key)
        self._set_holder(seat, bot, place)

    def vote_out(self, seat: int, bot: Player, place: int) -> None:
        if not self.holders[seat].hosted:
            self.voted_out[self.holders[seat].key] = place
        self._set_holder(seat, bot, place)

    def admit(self, seat: int, person: Player, place: int) -> None:
        """A motion makes this person the seat's owner. They do not hold it until `take_seat`."""
        if person.key not in self.everyone:
            self.admitted.add(person.key)
            self._register(person, place)
        self.owners[seat] = self.everyone[person.key]

    def _set_holder(self, seat: int, holder: Player, place: int) -> None:
        self._register(holder, place)
        self.holders[seat] = holder
        if not holder.hosted or self.players[seat].hosted:
            self.players[seat] = holder
        self.length_at_last_change = place + 1

    def _register(self, player: Player, place: int) -> None:
        self.everyone.setdefault(player.key, player)
        self.entered_at.setdefault(player.key, place)
