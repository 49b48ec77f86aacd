"""A game's summary for a group, made from this player's own record of it."""

from collections import Counter
from collections.abc import Iterable
from functools import cache
from pathlib import Path
from typing import NamedTuple

from client.storage import archive, endings
from client.storage.groups import Seating
from client.storage.summary import HandSummary, Person, Summary
from netcards.codec import Malformed
from netcards.groups.facts import EARLIEST_MOMENT, ID_SIZE, GameSummary, SeatResult
from netcards.groups.group import Group
from netcards.io.disk import StorageError
from netcards.protocol.charter_line import read_charter


class MyGame(NamedTuple):
    """A game that this player sat in. If it was carried on, it has several *parts*."""

    id: bytes
    """The start of the first part's game id. A group knows the game by it."""
    parts: list[Summary]
    """The summary of each part's record, oldest first."""
    records: tuple[Path, ...] = ()
    """The file of each part's record."""

    @property
    def ending(self) -> Summary | None:
        """The first part that ended with a result that may enter a season, if any did."""
        return next((part for part in self.parts if self._is_settled(part)), None)

    @property
    def hands(self) -> list[HandSummary]:
        """The scored hands of all the parts, each once."""
        last = self.ending or self.parts[-1]
        by_number = {hand.number: hand for part in [*self.parts, last] for hand in part.hands}
        return [hand for hand in by_number.values() if hand.number <= last.hands_scored]

    @property
    def names(self) -> list[str | None]:
        """For each seat, the person who played most of its hands. None if only bots played it."""
        last = self.ending or self.parts[-1]
        people = {person.name for part in self.parts for person in part.people}
        names = []
        for seat, last_name in enumerate(last.names):
            played = Counter(filter(None, (hand.people[seat] for hand in self.hands)))
            name_if_no_hands = last_name if last_name in people else None
            names.append(played.most_common(1)[0][0] if played else name_if_no_hands)
        return names

    def _is_settled(self, part: Summary) -> bool:
        """Whether this part has a winner that enough people agree on.

        More than half of those who began it must have signed the result, or left of their own
        accord.
        """
        if not part.winners:
            return False
        # Version 1 had no signatures on a result, so it is enough that this player saw the end.
        if part.is_signed_by_me and not any(person.has_signed for person in part.people):
            return True
        # People who were admitted later do not count, since one player can make any number of keys.
        people = _who_began(part)
        agreed = [person for person in people if person.has_signed or person.has_left]
        # More than half of those who began the first part must agree too. Otherwise one player
        # could carry the game on with bots, and settle the result alone.
        first_names = {person.name for person in _who_began(self.parts[0])}
        agreed_of_first = first_names & {person.name for person in agreed}
        return 2 * len(agreed) > len(people) and 2 * len(agreed_of_first) > len(first_names)


def my_games(folder: Path) -> dict[bytes, MyGame]:
    """This player's games, by id. It reads the folder of past games, so call it in a thread."""
    copies, _errors = archive.past_games(folder)
    played = [copy for copy in endings.real_copies(copies) if copy.summary.seat is not None]
    records = {copy.summary.game: copy.path for copy in played}
    families = endings.carried_on_together(copy.summary for copy in played)
    games = (_game_from_parts(family, records) for family in families)
    return {game.id: game for game in games}


def is_fair(game: MyGame) -> bool:
    """False for a game with a breach, which may not enter a season.

    Version 2 let too few players change the seats or drop a deal. Finding such a breach means
    replaying the game's records, so call this in a thread.
    """
    try:
        return not any(_has_breach(path, path.stat().st_size) for path in game.records)
    except (OSError, StorageError, Malformed):
        # A game whose record is lost still counts, as it does in the player's own standings.
        return True


def summarise(game: MyGame, seating: Seating, group: Group) -> GameSummary | None:
    """The game's summary for the group.

    None while the game may not enter a season, or if no member played it.
    """
    ending = game.ending
    members = _members(game.names, seating, group)
    if ending is None or not any(members):
        return None
    moons = Counter(seat for hand in game.hands for seat in hand.shooters)
    seats = tuple(
        SeatResult(member, ending.totals[seat], moons[seat]) for seat, member in enumerate(members)
    )
    hands = max(ending.hands_scored, 1)
    partners = ending.rules.partners
    return GameSummary(game.id, seating.played_at, seating.season, hands, seats, partners)


def seating_from_summary(game: MyGame, reported: GameSummary, group: Group, me: bytes) -> Seating:
    """Which member each name in this player's record stands for, given another member's summary.

    That summary, `reported`, is relied on only for the date, the season, and names that match no
    member.
    """
    members = {}
    for name, seat in zip(game.names, reported.seats, strict=False):
        if name and seat.member and seat.member != me and not group.member_called(name):
            members[name] = seat.member
    members[my_name_in(game)] = me
    return Seating(game.id, reported.played_at, reported.season, tuple(members.items()))


def seating_by_names(game: MyGame, group: Group, me: bytes) -> Seating | None:
    """The seating of a game that was played outside the group, found from the players' names.

    None unless the game has a result that may enter a season, and other people played it, all of
    whom are members.
    """
    others = set(filter(None, game.names)) - {my_name_in(game)}
    is_between_members = all(group.member_called(name, besides=me) for name in others)
    if game.ending is None or not others or not is_between_members:
        return None
    # The date may be that of a file, which some ways of copying set to zero.
    played_at = max(int(game.ending.last_advanced_at.timestamp()), EARLIEST_MOMENT)
    return Seating(game.id, played_at, group.season_at(played_at), ((my_name_in(game), me),))


def my_name_in(game: MyGame) -> str:
    last = game.ending or game.parts[-1]
    assert last.seat is not None
    return last.names[last.seat]


def _who_began(part: Summary) -> list[Person]:
    return [person for person in part.people if not person.was_admitted]


@cache
def _has_breach(record: Path, _size: int) -> bool:
    """Whether a version 2 record has a breach. It is cached, since replaying is slow.

    `_size` is there only as part of the cache's key, so that a record that has grown is read again.
    """
    lines = archive.saved_lines(record)
    return read_charter(lines[0]).version == 2 and archive.replay(lines, record).breached


def _game_from_parts(parts: list[Summary], records: dict[bytes, Path]) -> MyGame:
    parts = sorted(parts, key=lambda part: (part.carried_from is not None, part.last_advanced_at))
    first = parts[0].carried_from or parts[0].game
    return MyGame(first[:ID_SIZE], parts, tuple(records[part.game] for part in parts))


def _members(names: Iterable[str | None], seating: Seating, group: Group) -> list[bytes | None]:
    """The member for each seat's name: from the seating, or else the member who has that name.

    A seat gets None if it is a bot's or a stranger's, or if its member already has a seat.
    """
    member_by_name = dict(seating.members)
    members: list[bytes | None] = []
    for name in names:
        member = member_by_name.get(name or "")
        if name and member is None:
            known = group.member_called(name)
            member = known.id if known else None
        members.append(None if member in members else member)
    return members
