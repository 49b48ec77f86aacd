"""The error for a lobby whose key has changed, when no password proves the new key."""

from functools import partial

import trio

from client.storage import profile
from client.text import problems
from client.user import User
from netcards.io.connect import KeyChanged


class UnknownKey(problems.Problem):
    def __init__(self, change: KeyChanged, address: object) -> None:
        super().__init__(problems.describe(change, address))
        self.change = change


async def note_changed_key(user: User, change: KeyChanged, address: object) -> UnknownKey:
    """The problem to raise.

    The new key is also saved in the profile as the one that the player was shown, which is the only
    one that --trust-new-key accepts.
    """
    note = partial(profile.Profile.with_shown_key, key=change.key, instead_of=change.pinned)
    await trio.to_thread.run_sync(profile.update, user.folder, note)
    return UnknownKey(change, address)
