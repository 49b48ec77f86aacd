"""Works out which member of a group this player is, and asks them if that is not clear."""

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
    """The questions that a front must be able to ask the player."""

    async def is_me(self, question: str) -> bool:
        """Ask the player whether they are a member who has the same name."""

    async def other_name(self, why: str) -> str | None:
        """Ask for another name. None if the player gives none.

        The lobby then adds a number to the name that they have.
        """


class Identification:
    """Works out which member this player is.

    Each running client takes a file lock on its member, and holds it until `locks` is closed. So
    two people who share a data folder are not taken for each other.
    """

    def __init__(self, user: User, kept: KeptGroup, connector: Connector, locks: ExitStack) -> None:
        self._user = user
        self._kept = kept
        self._connector = connector
        self._locks = locks

    async def choose(self, questions: Questions) -> bytes:
        """The id of this player's member, which may be a new one.

        Call this once the group is in sync with the lobby. The player may be asked to change name.
        """
        member = await self._member_from_folder()
        while member is None:
            member = await self._member_by_name(questions)
        await self._kept.play_as(member)
        return member

    async def _member_from_folder(self) -> bytes | None:
        """A member that this data folder has played as before, if it is clear which one.

        Raises `Problem` if that member has this player's name, and another client is using it.
        """
        my_ids = self._kept.entry.me
        namesake = self._kept.group.member_called(self._user.name)
        if namesake and namesake.id in my_ids:
            if not await self._lock(namesake.id):
                sentence = _("Another window is in this group as {name}: play there.")
                raise Problem(sentence.format(name=namesake.name))
            return namesake.id
        # In a folder that only one member has used, a new name is a rename.
        if len(my_ids) == 1 and await self._lock(my_ids[0]):
            return my_ids[0]
        return None

    async def _member_by_name(self, questions: Questions) -> bytes | None:
        """The member who has this player's name, if that is them, or else a new member.

        None if the player has chosen another name. The caller then tries again with that name.
        """
        namesake = self._kept.group.member_called(self._user.name)
        if namesake and await self._is_me(namesake, questions) and await self._lock(namesake.id):
            return namesake.id
        if namesake:
            why = _("Another member of this group is called {name}. Choose another name.")
            name = await questions.other_name(why.format(name=namesake.name))
            if name:
                self._user.remember(name=name)
                return None
        member = new_member()
        await self._lock(member)
        return member

    async def _is_me(self, namesake: Member, questions: Questions) -> bool:
        """Whether this player is the member who has their name.

        They are not if that member is at the evening already. Otherwise their records decide, or
        else they are asked.
        """
        evening = await asking.who_is_there(self._connector, self._kept.key)
        if any(person.member == namesake.id for person in evening.present):
            return False
        return await self._has_record_as(namesake) or await questions.is_me(
            self._question(namesake)
        )

    async def _has_record_as(self, namesake: Member) -> bool:
        """Whether this data folder has a record of one of the member's games, under their name."""
        played = await self._kept.read_my_games()
        their_games = (
            game.summary for game in self._kept.games if namesake.id in game.summary.members
        )
        names = (
            results.my_name_in(played[summary.game])
            for summary in their_games
            if summary.game in played
        )
        return any(text.fold(name) == text.fold(namesake.name) for name in names)

    def _question(self, namesake: Member) -> str:
        their_games = [
            game.summary for game in self._kept.games if namesake.id in game.summary.members
        ]
        if not their_games:
            return _("Are you the {name} who is already in this group?").format(name=namesake.name)
        question = _("Are you the {name} who played on {day}?")
        return question.format(name=namesake.name, day=season.day(their_games[-1].played_at))

    async def _lock(self, member: bytes) -> bool:
        """Take the file lock on a member. False if another client holds it."""
        path = groups.path_of(self._kept.data, self._kept.key, f"-{member.hex()}.lock")

        def take() -> bool:
            disk.make_folder(path.parent)
            held = disk.try_lock(path)
            if held:
                self._locks.callback(held.release)
            return held is not None

        return await self._connector.offload(take)
