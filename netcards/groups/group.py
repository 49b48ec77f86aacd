"""A group's facts, and the members, rules and seasons that follow from them.

Copies with the same facts have the same members, rules and seasons, in whatever order the facts
arrived.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from enum import StrEnum
from itertools import count, islice
from typing import Generic, NamedTuple, TypeVar

from msgspec.structs import replace

from netcards import codec, text
from netcards.groups.facts import (
    Fact,
    GameSummary,
    Membership,
    SeasonStart,
    Strike,
    UsualRules,
    id_of,
)

MAX_MEMBERS = 60
"""A lobby lets nobody join a group that has this many members who have not left."""
MAX_MEMBERS_EVER = 240
"""The most members, past or present, that a copy of a group accepts from others.

It leaves room for those who have left, and for two lobbies that each filled the group at once.
"""
MAX_SUMMARIES = 20_000
MAX_CHANGES = 10_000
"""The most facts other than summaries: changes of names, rules and seasons, and games struck."""
MAX_BYTES = 12 * 1024 * 1024
_NUMBERS_TRIED = 8
"""How many numbered forms of a taken name are tried: "Ann 2", "Ann 3" and so on."""

_Revised = TypeVar("_Revised", Membership, UsualRules, Strike)


class GroupLimit(StrEnum):
    MEMBERS = "members"
    GAMES = "games"
    CHANGES = "changes"
    BYTES = "bytes"


class GroupFull(Exception):
    def __init__(self, limit: GroupLimit) -> None:
        super().__init__(limit)
        self.limit = limit


class Member(NamedTuple):
    id: bytes
    name: str
    """If two members took the same name at different lobbies, one has a number added to it."""
    has_left: bool


class _Revisions(Generic[_Revised]):
    """The revisions of one thing: a membership, the usual rules, or a game's strike.

    A revision counts only if all those below it are present. Otherwise someone could block every
    later change by writing the highest possible revision.
    """

    def __init__(self) -> None:
        self.next = 0
        """The lowest revision that is missing, which is the one for the next change."""
        self._by_revision: dict[int, _Revised] = {}

    @property
    def latest(self) -> _Revised | None:
        return self._by_revision.get(self.next - 1)

    def add(self, fact: _Revised) -> None:
        # Of two changes made without knowledge of each other, everyone picks the same one.
        rival = self._by_revision.get(fact.revision)
        self._by_revision[fact.revision] = min(fact, rival, key=id_of) if rival else fact
        while self.next in self._by_revision:
            self.next += 1


class Group:
    """One copy of a group. Facts are only ever added to it."""

    def __init__(self, facts: Iterable[Fact] = ()) -> None:
        self.facts: dict[bytes, Fact] = {}
        self.ids: list[bytes] = []
        """The ids of the facts, in the order in which they arrived."""
        self.summaries: dict[bytes, list[GameSummary]] = {}
        """The summaries of each game, by its id. Different members may have given different ones.
        """
        self._memberships = defaultdict[bytes, _Revisions[Membership]](_Revisions)
        self._strikes = defaultdict[bytes, _Revisions[Strike]](_Revisions)
        self._rules = _Revisions[UsualRules]()
        self._season_starts: list[SeasonStart] = []
        self._used = Counter[GroupLimit]()
        """How much of each limit has been used."""
        self._members: dict[bytes, Member] | None = None
        for fact in facts:
            self.add(fact)

    def add(self, fact: Fact) -> None:
        """Add a fact that was written or saved here, and not received from someone else.

        No limit applies, so that nobody can keep a player's own games out by filling the group.
        """
        fact_id = id_of(fact)
        if fact_id not in self.facts:
            self._store(fact_id, fact)

    def receive(self, facts: Iterable[Fact]) -> None:
        """Add someone else's facts. Raises `GroupFull` at the first one that would pass a limit."""
        for fact in facts:
            fact_id = id_of(fact)
            if fact_id not in self.facts:
                self._check_room_for(fact)
                self._store(fact_id, fact)

    @property
    def members(self) -> dict[bytes, Member]:
        """Everyone who is or was a member."""
        if self._members is None:
            latest = (revisions.latest for revisions in self._memberships.values())
            self._members = _with_distinct_names(filter(None, latest))
        return self._members

    @property
    def usual(self) -> UsualRules:
        """The group's current rules."""
        return self._rules.latest or UsualRules(revision=0)

    @property
    def season_starts(self) -> list[int]:
        """When each season after the first began.

        A season counts only if every earlier one has a start. Of two starts for one season, the
        earlier is used.
        """
        by_number = defaultdict[int, list[int]](list)
        for start in self._season_starts:
            by_number[start.number].append(start.at)
        starts: list[int] = []
        number = 2
        while number in by_number:
            starts.append(min(by_number[number]))
            number += 1
        return starts

    @property
    def season(self) -> int:
        """The number of the current season, from 1."""
        return len(self.season_starts) + 1

    def season_at(self, moment: int) -> int:
        return 1 + sum(start <= moment for start in self.season_starts)

    def member_called(self, name: str, besides: bytes | None = None) -> Member | None:
        """The member whose name looks like `name`, ignoring the member with the id `besides`."""
        others = (member for member in self.members.values() if member.id != besides)
        return next((member for member in others if text.look_alike(member.name, name)), None)

    def name_for(self, member: bytes, wanted: str) -> str:
        """The name to give to a member who asks for `wanted`.

        That is `wanted`, unless another member has it. The member then keeps their present name, or
        else gets `wanted` with a number, or as a last resort with the start of their id.
        """
        present_name = [self.members[member].name] if member in self.members else []
        choices = [wanted, *present_name, *islice(_numberings(wanted), _NUMBERS_TRIED)]
        free = (name for name in choices if not self.member_called(name, besides=member))
        return next(free, f"{_stem(wanted)} {member.hex()[:3]}")

    def struck_by(self, game: bytes) -> bytes | None:
        """The id of the member who struck this game. None if it is not struck."""
        strike = self._strikes[game].latest if game in self._strikes else None
        return strike.by if strike and strike.is_struck else None

    def new_membership(self, member: bytes, name: str, *, has_left: bool = False) -> Membership:
        revision = self._memberships[member].next if member in self._memberships else 0
        return Membership(member, revision, name, has_left)

    def new_strike(self, game: bytes, by: bytes, *, is_struck: bool) -> Strike:
        return Strike(game, self._strikes[game].next, by, is_struck)

    def new_rules(self, usual: UsualRules) -> UsualRules:
        """These rules, as the next revision. Like the two above, it does not add the fact."""
        return replace(usual, revision=self._rules.next)

    def _check_room_for(self, fact: Fact) -> None:
        is_new_member = isinstance(fact, Membership) and fact.member not in self._memberships
        if is_new_member and len(self._memberships) >= MAX_MEMBERS_EVER:
            raise GroupFull(GroupLimit.MEMBERS)
        kind = _limit_on(fact)
        if self._used[kind] >= (MAX_SUMMARIES if kind is GroupLimit.GAMES else MAX_CHANGES):
            raise GroupFull(kind)
        if self._used[GroupLimit.BYTES] + len(codec.encode(fact)) > MAX_BYTES:
            raise GroupFull(GroupLimit.BYTES)

    def _store(self, fact_id: bytes, fact: Fact) -> None:
        self.facts[fact_id] = fact
        self.ids.append(fact_id)
        self._used[_limit_on(fact)] += 1
        self._used[GroupLimit.BYTES] += len(codec.encode(fact))
        match fact:
            case GameSummary():
                self.summaries.setdefault(fact.game, []).append(fact)
            case Membership():
                self._memberships[fact.member].add(fact)
                self._members = None
            case Strike():
                self._strikes[fact.game].add(fact)
            case UsualRules():
                self._rules.add(fact)
            case SeasonStart():
                self._season_starts.append(fact)


def _limit_on(fact: Fact) -> GroupLimit:
    return GroupLimit.GAMES if isinstance(fact, GameSummary) else GroupLimit.CHANGES


def _with_distinct_names(memberships: Iterable[Membership]) -> dict[bytes, Member]:
    """The members by id, with a number added to each name that repeats an earlier one.

    Those who have not left come first, and then the ids decide, so every copy numbers the same
    member.
    """
    members = {}
    taken: set[str] = set()
    numberings: dict[str, Iterator[str]] = {}
    for membership in sorted(memberships, key=lambda fact: (fact.has_left, fact.member)):
        name = membership.name
        numbered = numberings.setdefault(text.fold(_stem(name)), _numberings(name))
        while text.fold(name) in taken:
            name = next(numbered)
        taken.add(text.fold(name))
        members[membership.member] = Member(membership.member, name, membership.has_left)
    return members


def _numberings(name: str) -> Iterator[str]:
    """Ann 2, Ann 3 and so on."""
    return (f"{_stem(name)} {number}" for number in count(2))


def _stem(name: str) -> str:
    """The name, shortened if need be to leave room for a number."""
    return name[: text.NAME_LENGTH - len(" 999")].rstrip()
