"""A lobby inside the client, for playing bots or hosting friends. It is the real lobby, on TCP."""

import tempfile
from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

import trio

from client import output
from client.connect import passwords
from client.connect.lobby import LobbyAccess
from client.storage import endings
from client.text.language import _
from client.text.problems import Problem
from client.user import User
from netcards.io import connect, disk
from netcards.io.address import Address

if TYPE_CHECKING:
    from lobby.net.listener import Listening

_LOOPBACK = "127.0.0.1"
# Seconds that the lobby stays up after its host leaves, so that the others can receive the last
# lines and sign the result. Otherwise their copies of the game could lack its ending.
_TIME_TO_HEAR_RESULT = 1


@asynccontextmanager
async def solo(user: User, *, keep: bool, resume: bool = False) -> AsyncIterator[LobbyAccess]:
    """Run a lobby on loopback for a game against bots.

    With `keep`, the game is stored so that it can be resumed another day, unless another window is
    using the folder for solo games. The stored game that was there before is dropped, unless
    `resume` is set.
    """
    async with AsyncExitStack() as stack:
        folder = await trio.to_thread.run_sync(_claim_solo_folder, user, stack) if keep else None
        if folder is None:
            folder = Path(stack.enter_context(tempfile.TemporaryDirectory(prefix="netcards-")))
        elif not resume:
            await trio.to_thread.run_sync(endings.drop_solo_games, user.folder)
        connector, lobby = await _open(stack, folder, Address(_LOOPBACK, 0), None, user.name)
        yield LobbyAccess(connector, lobby.key, "", folder / "seats", solo=True)


@asynccontextmanager
async def hosting(user: User, bind: Address, *, moving: bool = False) -> AsyncIterator[LobbyAccess]:
    """Run a lobby that friends can join.

    `moving` means that it is for a game begun elsewhere. The lobby then takes that game's password,
    unless the command line gives one.
    """
    async with AsyncExitStack() as stack:
        await stack.enter_async_context(output.written_by_a_thread())
        password = await passwords.to_use(user, moving=moving)
        connector, lobby = await _open(stack, user.folder / "lobby", bind, password, user.name)
        for_friends = str(lobby.addresses[0])
        seats = user.folder / "seats"
        yield LobbyAccess(connector, lobby.key, for_friends, seats, host=lobby.host)
        await trio.sleep(_TIME_TO_HEAR_RESULT)


def _claim_solo_folder(user: User, stack: AsyncExitStack) -> Path | None:
    """Lock the folder for solo games until `stack` closes. None if another window has it."""
    disk.make_folder(user.folder)
    lock = disk.try_lock(user.folder / "solo.lock")
    if lock is None:
        return None
    stack.callback(lock.release)
    return user.solo


async def _open(
    stack: AsyncExitStack, folder: Path, bind: Address, password: str | None, host_name: str
) -> tuple[connect.Connector, "Listening"]:
    # Imported here, so that a client which only joins does not pay for it at start-up.
    from lobby.net.listener import CannotListen, ListenFailure, Publicity, listen

    opening = listen(folder, bind, password, Publicity(host_name, announce=True), is_embedded=True)
    try:
        listening = await stack.enter_async_context(opening)
    except CannotListen as error:
        sentence = _(
            "Cannot host on {address}, which is in use or not yours: join the lobby that is"
            " already there, or choose another port with --host 0.0.0.0:PORT."
        )
        if error.failure is ListenFailure.PORT_RESERVED:
            sentence = _(
                "Cannot host on {address}, because the system has reserved that port (on Windows,"
                " usually for Hyper-V or WSL): choose another with --host 0.0.0.0:PORT."
            )
        raise Problem(sentence.format(address=bind)) from None
    open_stream = partial(connect.open_tls, listening.local)
    return connect.Connector(open_stream, listening.key, password), listening
