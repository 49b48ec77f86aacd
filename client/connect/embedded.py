"""A lobby inside the client, for playing bots or hosting friends. It is the real lobby, on TCP."""

import tempfile
from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager
from functools import partial
from pathlib import Path

import trio

from client.connect.lobby import LobbyAccess
from client.storage import seats
from client.text.language import _
from client.text.problems import Problem
from client.user import User
from netcards.io import connect, disk
from netcards.io.address import Address
from netcards.io.disk import StorageError, StorageFailure

_LOOPBACK = "127.0.0.1"
# A host stays a moment for the others to report the result, or the game would count as unfinished.
_TIME_TO_HEAR_RESULT = 1


@asynccontextmanager
async def solo(user: User, keep: bool, resume: bool = False) -> AsyncIterator[LobbyAccess]:
    """With `keep`, the game can be resumed another day, unless another window has that place."""
    async with AsyncExitStack() as stack:
        folder = _claim_solo_folder(user, stack) if keep else None
        if folder is None:
            folder = Path(stack.enter_context(tempfile.TemporaryDirectory(prefix="netcards-")))
        elif not resume:
            # The record of the last game is already among the past games.
            seats.discard_all(folder / "seats")
        connector, key, _address = await _open(stack, folder, Address(_LOOPBACK, 0), None)
        yield LobbyAccess(connector, key, "", folder / "seats", solo=True)


@asynccontextmanager
async def hosting(user: User, bind: Address) -> AsyncIterator[LobbyAccess]:
    async with AsyncExitStack() as stack:
        connector, key, address = await _open(
            stack, user.folder / "lobby", bind, user.options.password
        )
        yield LobbyAccess(connector, key, str(address), user.folder / "seats", hosting=True)
        await trio.sleep(_TIME_TO_HEAR_RESULT)


def _claim_solo_folder(user: User, stack: AsyncExitStack) -> Path | None:
    disk.make_folder(user.folder)
    try:
        stack.callback(disk.lock(user.folder / "solo.lock").release)
    except StorageError as error:
        if error.failure is not StorageFailure.IN_USE:
            raise
        return None
    return user.solo


async def _open(
    stack: AsyncExitStack, folder: Path, bind: Address, password: str | None
) -> tuple[connect.Connector, bytes, Address]:
    # Imported here, so that a client which only joins does not pay for it at start-up.
    from lobby.net.listener import CannotListen, listen

    try:
        addresses, key, _lobby = await stack.enter_async_context(listen(folder, bind, password))
    except CannotListen:
        sentence = _(
            "Cannot host on {address}, which is in use or not yours: join the lobby that is"
            " already there, or choose another port with --host 0.0.0.0:PORT."
        )
        raise Problem(sentence.format(address=bind)) from None
    address = addresses[0]
    host = {"0.0.0.0": _LOOPBACK, "::": "::1"}.get(bind.host, address.host)
    connector = connect.Connector(
        partial(connect.open_tls, Address(host, address.port)), key, password
    )
    return connector, key, address
