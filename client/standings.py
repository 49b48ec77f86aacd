"""Adds up the saved games into standings, for this player ("me") and everyone they have played.

A game's ending counts only if this player signed it, or saw a game of version 1.0 to its end.
Names are compared after `fold`, which removes differences of case and accents.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from enum import Enum, IntEnum, auto
from statistics import fmean

from msgspec.structs import replace

from client.storage import endings
from client.storage.archive import Saved as Saved
from client.storage.summary import HandSummary, Summary
from netcards.text import fold


class Company(IntEnum):
    """Whom a game was played with: at least one other person, or only bots."""

    FRIENDS = 0
    BOTS = 1


class Outcome(Enum):
    """How a game turned out for the player who saved it."""

    WATCHED = auto()
    UNFINISHED = auto()
    LEFT_EARLY = auto()
    """It went on without them. It counts as it stood after their last hand, and is no win."""
    NOT_COUNTED = auto()
    """Someone else played most of their seat's hands."""
    WON = auto()
    LOST = auto()


@dataclass
class Standing:
    """One person's figures."""

    name: str = ""
    is_me: bool = False
    places: list[int] = field(default_factory=list)
    """Their finishing position, from 1, in each game that counts for them. Partners share one."""
    wins: int = 0
    left_early: int = 0
    """How many of my games went on without me."""
    games_from_unproved_scores: int = 0
    """How many of my games were carried on from totals that no record of mine proves."""
    opponents: int = 0
    """How many opponents they had, added up over their games. Bots and partners do not count."""
    opponents_beaten: float = 0
    """How many of those opponents they finished ahead of. A tie counts as a half."""
    points: list[int] = field(default_factory=list)
    """Their score in each hand that they played."""
    moons: int = 0
    queens: int = 0
    """In how many hands they took the queen of spades."""
    behind_me: int = 0
    """In how many games this person finished behind me."""
    ahead_of_me: int = 0

    @property
    def games(self) -> int:
        return len(self.places)

    @property
    def share_beaten(self) -> float | None:
        """The share of opponents beaten. None for someone who has had no opponent."""
        return self.opponents_beaten / self.opponents if self.opponents else None

    def add_hand(self, hand: HandSummary, seat: int) -> None:
        self.points.append(hand.points[seat])
        self.moons += seat in hand.shooters
        self.queens += seat == hand.queen

    def add_result(self, game: Summary, seat: int) -> None:
        totals = game.totals
        total = totals[seat]
        self.places.append(1 + sum(totals[side[0]] < total for side in game.rules.sides))
        self.wins += seat in game.winners
        # A game with no winner is given to this method only if it went on without me.
        self.left_early += self.is_me and not game.winners
        # `_join` has added the hands of every earlier game that I have. So any points from before
        # the first hand come from a game of which I have no record.
        self.games_from_unproved_scores += self.is_me and any(game.totals_after(0))
        for other in game.rules.seats:
            if other in game.rules.side_of(seat) or main_player(game, other) is None:
                continue
            self.opponents += 1
            self.opponents_beaten += 0.5 if totals[other] == total else totals[other] > total
            if other == game.seat and counts_for_me(game):
                self.behind_me += total > totals[other]
                self.ahead_of_me += total < totals[other]


def outcome(game: Summary) -> Outcome:
    if game.seat is None:
        return Outcome.WATCHED
    if _went_on_without_me(game):
        return Outcome.LEFT_EARLY
    if not game.winners:
        return Outcome.UNFINISHED
    if not counts_for_me(game):
        return Outcome.NOT_COUNTED
    return Outcome.WON if game.seat in game.winners else Outcome.LOST


def main_player(game: Summary, seat: int) -> str | None:
    """The folded name of the person who played more of a seat's hands than any other person.

    None if no person played one, or if bots played more of them than that person did.
    """
    names = [hand.people[seat] for hand in reversed(game.hands)]
    by_person = Counter(fold(name) for name in names if name)
    if not by_person:
        return None
    [(name, hands)] = by_person.most_common(1)
    return name if hands >= names.count(None) else None


def counts_for_me(game: Summary) -> bool:
    """Whether I am the main player of my seat, so that the game's result is mine."""
    return game.seat is not None and main_player(game, game.seat) == fold(game.names[game.seat])


def company(game: Summary) -> Company:
    others = [seat for seat in game.rules.seats if seat != game.seat]
    has_friends = any(hand.people[seat] for hand in game.hands for seat in others)
    return Company.FRIENDS if has_friends else Company.BOTS


def my_games(saved: Sequence[Saved], my_name: str) -> list[Saved]:
    """The games in which I played a hand, with one copy of each, in the order of `saved`.

    Every game in the folder is taken to be mine, under whatever name I played it, unless several
    people share the folder. They are known to share it if it holds one game under two names.
    """
    seated = [(copy, _own_name(copy.summary)) for copy in saved if copy.summary.seat is not None]
    names_by_game = defaultdict[bytes, set[str]](set)
    for copy, name in seated:
        names_by_game[copy.summary.game].add(name)
    housemates = {name for names in names_by_game.values() if len(names) > 1 for name in names}
    is_known = any(name == fold(my_name) for _copy, name in seated)
    # Leave out the games of the others who share this folder. If `my_name` has never played, one of
    # the sharers is taken to be this player.
    housemates.discard(fold(my_name) if is_known else min(housemates, default=""))
    mine_by_game: dict[bytes, Saved] = {}
    for copy, name in seated:
        if name not in housemates and copy.summary.hands_played_by(copy.summary.seat):
            mine_by_game.setdefault(copy.summary.game, copy)
    return list(mine_by_game.values())


def joined(games: Iterable[Summary]) -> list[Summary]:
    """My games, latest first. A game and the games that carried it on are merged into one."""
    merged = [_join(family) for family in endings.carried_on_together(games)]
    return sorted(merged, key=lambda game: game.last_advanced_at, reverse=True)


def mine(games: Iterable[Summary]) -> Standing:
    """My own row of `table`."""
    return next(person for person in table(games) if person.is_me)


def table(games: Iterable[Summary]) -> list[Standing]:
    """The standings: me and everyone who has played with me, best first.

    Each has their name as it was spelt in their latest game.
    """
    me = Standing(is_me=True)
    friends = defaultdict[str, Standing](Standing)

    def standing_of(name: str, game: Summary, seat: int) -> Standing:
        is_me = seat == game.seat and fold(name) == _own_name(game)
        person = me if is_me else friends[fold(name)]
        person.name = person.name or name
        return person

    for merged in joined(games):
        game = merged.as_i_left_it() if _went_on_without_me(merged) else merged
        has_result = bool(game.winners) or _went_on_without_me(merged)
        for seat in game.rules.seats:
            for hand in game.hands:
                name = hand.people[seat]
                if name:
                    standing_of(name, game, seat).add_hand(hand, seat)
            main = main_player(game, seat)
            if has_result and main:
                standing_of(main, game, seat).add_result(game, seat)
    return sorted([me, *friends.values()], key=_rank)


def _own_name(game: Summary) -> str:
    return "" if game.seat is None else fold(game.names[game.seat])


def _went_on_without_me(game: Summary) -> bool:
    """Whether the game has an ending that I did not sign, or I left while others still played."""
    if game.is_over:
        return not game.is_signed_by_me
    is_out = game.me is not None and not game.me.holds_seat
    return is_out and any(person.holds_seat for person in game.people)


def _join(family: Sequence[Summary]) -> Summary:
    """One summary for a game and the games that carried it on.

    Games that would hide my leaving early are left out. The result comes from the earliest of the
    rest that has a winner and that I signed, or else from the latest. The hands of the games before
    that one are then added to it.
    """
    by_id = {game.game: game for game in family}
    counted = [game for game in family if not _hides_leaving_early(game, by_id)]
    signed = [game for game in counted if game.winners and game.is_signed_by_me]
    if signed:
        merged = min(signed, key=lambda game: game.last_advanced_at)
    else:
        merged = max(counted, key=lambda game: game.last_advanced_at)
    while merged.carried_from in by_id:
        earlier = by_id[merged.carried_from]
        before = [hand for hand in earlier.hands if hand.number <= merged.carried_hands]
        merged = replace(
            merged,
            hands=(*(_under_my_name(hand, earlier, merged) for hand in before), *merged.hands),
            carried_from=earlier.carried_from,
            carried_hands=earlier.carried_hands,
        )
    return merged


def _hides_leaving_early(game: Summary, by_id: Mapping[bytes, Summary]) -> bool:
    """Whether counting this game would wrongly erase a game that I left early.

    Otherwise a player who was losing could leave, carry the scores on against bots, and count that
    result instead.
    """
    while game.carried_from and game.carried_from in by_id:
        earlier = by_id[game.carried_from]
        if _went_on_without_me(earlier) and not _may_replace(game, earlier):
            return True
        game = earlier
    return False


def _may_replace(later: Summary, earlier: Summary) -> bool:
    """Whether `later`, which carries on a game that I left early, counts instead of that game.

    It does if someone who stayed in `earlier` also played in `later`. If I was voted out and did
    not choose to leave, it also counts if those who carried it on, including me, are at least as
    many as those who stayed.
    """
    others = [person for person in earlier.people if person.key != earlier.key]
    later_names = {fold(person.name) for person in later.people if person.key != later.key}
    stayed = [person for person in others if person.holds_seat]
    in_both_games = [person for person in others if fold(person.name) in later_names]
    if any(person in stayed for person in in_both_games):
        return True
    has_left = earlier.me is not None and earlier.me.has_left
    return not has_left and 1 + len(in_both_games) >= len(stayed)


def _under_my_name(hand: HandSummary, earlier: Summary, later: Summary) -> HandSummary:
    """A hand of the `earlier` game, with my name as it is in the `later` one."""
    seat = later.seat
    if seat is None or seat != earlier.seat or not hand.was_played_by(earlier.names[seat], seat):
        return hand
    people = list(hand.people)
    people[seat] = later.names[seat]
    return replace(hand, people=tuple(people))


def _rank(person: Standing) -> tuple[bool, float, int, float, str]:
    """The sort key: by the share of opponents beaten, then wins, then fewest points a hand.

    Those for whom no game counts come last.
    """
    share = person.share_beaten or 0
    return not person.games, -share, -person.wins, fmean(person.points or [0]), fold(person.name)
