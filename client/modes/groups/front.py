"""What the line-by-line modes share in a group."""

from contextlib import AbstractAsyncContextManager, nullcontext

from client.connect.lobby import LobbyAccess
from client.modes import joining
from client.text.language import _
from client.user import User
from netcards.io.address import Address


class LineGroupFront:
    """Asks nothing, as suits a script. `--plain` puts the questions to its player instead."""

    def __init__(self, user: User) -> None:
        self._user = user

    @property
    def stays(self) -> bool:
        return self._user.options.stay

    def waiting(self, sentence: str) -> AbstractAsyncContextManager[None]:
        return nullcontext()

    async def reach(self, address: Address) -> LobbyAccess | None:
        return await joining.reach_lobby(self._user, address)

    async def is_me(self, question: str) -> bool:
        """A script is taken to be the member who has its name."""
        self._user.tell(question + " " + _("A script's answer is yes."))
        return True

    async def other_name(self, why: str) -> str | None:
        return None
