"""What a group's evening needs from the screen, from `--plain` or from `--json`."""

from collections.abc import Awaitable, Callable
from contextlib import AbstractAsyncContextManager
from typing import Protocol

from client.actions.action import Choice
from client.actions.groups.kinds import GroupExit
from client.actions.kinds import Exit
from client.connect.lobby import LobbyAccess
from client.controller import Controller
from client.evening import Evening, Front, NextSeat
from client.groups.identity import Questions
from client.groups.place import GroupPlace
from netcards.io.address import Address

Finish = Callable[[], Awaitable[None]]
"""Waits until a player who is about to go home has the results of the round's other tables."""


class GroupFront(Questions, Protocol):
    @property
    def stays(self) -> bool:
        """Whether this player stays for another round after their game."""

    def tables(self, place: GroupPlace | None = None, finish: Finish | None = None) -> Front:
        """The front that presents a table: one of this group's, or an ordinary one with no `place`.

        That front may wait for `finish` before it announces the end of the game.
        """

    def waiting(self, sentence: str) -> AbstractAsyncContextManager[None]:
        """A context that shows `sentence` while the player waits for the block to end."""

    async def reach(self, address: Address) -> LobbyAccess | None:
        """Connect to a lobby. None if the player gives no password, or will not trust the lobby."""

    async def between_rounds(self, place: GroupPlace) -> GroupExit:
        """Present the group between rounds, until the player chooses an action that leaves it.

        It is cancelled when the player is given a seat.
        """


class FrontWrapper:
    """Passes everything on to another front. A subclass changes what happens around a table."""

    def __init__(self, front: Front) -> None:
        self._front = front

    @property
    def can_ask(self) -> bool:
        return self._front.can_ask

    async def play(self, evening: Evening, controller: Controller) -> Exit:
        return await self._front.play(evening, controller)

    async def choose_table(self, lobby: LobbyAccess) -> NextSeat | None:
        return await self._front.choose_table(lobby)

    async def follow_moved_game(self, invitation: str) -> LobbyAccess | None:
        return await self._front.follow_moved_game(invitation)

    async def tell(self, sentence: str) -> None:
        await self._front.tell(sentence)

    async def offer(self, sentence: str, choices: list[Choice]) -> Choice | None:
        return await self._front.offer(sentence, choices)
