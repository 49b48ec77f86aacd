"""Which member of a group this player is."""

from contextlib import ExitStack
from typing import Protocol

from client.groups import asking, results
from client.groups.kept import KeptGroup, new_member
from client.storage import groups
from client.text import season
from client.text.language import _
from client.text.problems import Problem
from client.user import User
from netcards import text
from netcards.groups.group import Member
from netcards.io import disk
from netcards.io.connect import Connector


class Questions(Protocol):
    async def is_me(self, question: str) -> bool: ...

    async def other_name(self, why: str) -> str | None:
        """None lets the lobby number the name."""


class Identification:
    """Works out which member this player is.

    Each window takes a file lock on its member, so people who share a folder are not confused.
    """

    def __init__(self, user: User, kept: KeptGroup, connector: Connector, locks: ExitStack) -> None:
        self._user = user
        self._kept = kept
        self._connector = connector
        self._locks = locks

    async def choose(self, questions: Questions) -> bytes:
        """Call it once the group is up to date. The player's name may change meanwhile."""
        member = await self._as_before()
        while member is None:
            member = await self._by_name(questions)
        await self._kept.play_as(member)
        return member

    async def _as_before(self) -> bytes | None:
        mine = self._kept.entry.me
        known = self._kept.group.member_called(self._user.name)
        if known and known.id in mine:
            if not await self._lock(known.id):
                sentence = _("Another window is in this group as {name}: play there.")
                raise Problem(sentence.format(name=known.name))
            return known.id
        # In a folder that only one member has used, a new name is a rename.
        if len(mine) == 1 and await self._lock(mine[0]):
            return mine[0]
        return None

    async def _by_name(self, questions: Questions) -> bytes | None:
        """None if the player has chosen another name, which must be looked up in its turn."""
        known = self._kept.group.member_called(self._user.name)
        if known and await self._is_me(known, questions) and await self._lock(known.id):
            return known.id
        if known:
            why = _("Another member of this group is called {name}. Choose another name.")
            name = await questions.other_name(why.format(name=known.name))
            if name:
                self._user.remember(name=name)
                return None
        member = new_member()
        await self._lock(member)
        return member

    async def _is_me(self, known: Member, questions: Questions) -> bool:
        evening = await asking.look(self._connector, self._kept.key)
        if any(person.member == known.id for person in evening.present):
            return False
        return await self._has_record_as(known) or await questions.is_me(self._question(known))

    async def _has_record_as(self, known: Member) -> bool:
        """Whether this folder played one of that member's games, under that name."""
        played = await self._kept.read_my_games()
        theirs = (game.summary for game in self._kept.games if known.id in game.summary.members)
        names = (
            results.my_name_in(played[summary.game]) for summary in theirs if summary.game in played
        )
        return any(text.fold(name) == text.fold(known.name) for name in names)

    def _question(self, known: Member) -> str:
        theirs = [game.summary for game in self._kept.games if known.id in game.summary.members]
        if not theirs:
            return _("Are you the {name} who is already in this group?").format(name=known.name)
        question = _("Are you the {name} who played on {day}?")
        return question.format(name=known.name, day=season.day(theirs[-1].played_at))

    async def _lock(self, member: bytes) -> bool:
        path = groups.path_of(self._kept.data, self._kept.key, f"-{member.hex()}.lock")

        def take() -> bool:
            disk.make_folder(path.parent)
            held = disk.try_lock(path)
            if held:
                self._locks.callback(held.release)
            return held is not None

        return await self._connector.offload(take)
