"""The base class of the fronts that `--plain`, `--json` and `--autoplay` use in a group."""

from contextlib import AbstractAsyncContextManager, nullcontext

from client.connect.lobby import LobbyAccess
from client.modes import joining
from client.text.language import _
from client.user import User
from netcards.io.address import Address


class LineGroupFront:
    """Gives a script's answers to a group's questions. `--plain` overrides it to ask a person."""

    def __init__(self, user: User) -> None:
        self._user = user

    @property
    def stays(self) -> bool:
        """Whether the player stays for further rounds after their game."""
        return self._user.options.stay

    def waiting(self, sentence: str) -> AbstractAsyncContextManager[None]:
        """The screen shows `sentence` during a short wait. A mode shows nothing."""
        return nullcontext()

    async def reach(self, address: Address) -> LobbyAccess | None:
        return await joining.reach_lobby(self._user, address)

    async def is_me(self, question: str) -> bool:
        """Whether the player is the group's existing member who has the same name.

        A script is taken to be that member, and gets a notice that says so.
        """
        self._user.tell(question + " " + _("A script's answer is yes."))
        return True

    async def other_name(self, why: str) -> str | None:
        """A new name, for a player whose name is taken. A script has none to give."""
        return None
