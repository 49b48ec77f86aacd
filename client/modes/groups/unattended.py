"""What `--json` and `--autoplay` share in a group: nobody is there to be asked anything."""

from contextlib import AbstractAsyncContextManager, nullcontext

from client.text.language import _
from client.user import User


class UnattendedGroupFront:
    def __init__(self, user: User) -> None:
        self.stays = user.options.stay
        self._user = user

    def waiting(self, sentence: str) -> AbstractAsyncContextManager[None]:
        return nullcontext()

    async def is_me(self, question: str) -> bool:
        """A script is whoever its name says."""
        self._user.tell(question + " " + _("A script's answer is yes."))
        return True

    async def other_name(self, why: str) -> str | None:
        return None
