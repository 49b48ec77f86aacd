"""The `hearts-lobby` command."""

import argparse
import io
import logging
import os
import sys
from contextlib import suppress
from pathlib import Path

import platformdirs
import trio

from lobby import gc_policy, logs
from lobby.limits import Limits
from lobby.net.listener import CannotListen, ListenFailure, listen
from netcards import text
from netcards.io import disk
from netcards.io.address import EVERYWHERE, Address
from netcards.io.disk import StorageError, StorageFailure
from netcards.io.tasks import Interrupted, interruptible
from netcards.protocol.fingerprint import key_digits

_LISTEN_FAILURES = {
    ListenFailure.PORT_BUSY: "Port {port} is in use: free it, or choose another --port.",
    ListenFailure.PORT_FORBIDDEN: "You may not listen on port {port}: choose a --port above 1023.",
    ListenFailure.NOT_THIS_MACHINE: "{host!r} is not an address of this machine: check --bind.",
}
_STORAGE_FAILURES = {
    StorageFailure.FULL: "The disk that holds {} is full: free some space and start again.",
    StorageFailure.FORBIDDEN: "{} is read-only or not yours: allow writing, or change --data.",
    StorageFailure.MISSING: "{} does not exist: choose another --data.",
    StorageFailure.IN_THE_WAY: "{} is the wrong kind of file or folder: choose another --data.",
    StorageFailure.DAMAGED: "{} is damaged and was left as it is: restore it, or move it away.",
    StorageFailure.NEWER: "{} is from a newer version and was left as it is: update netcards.",
    StorageFailure.IN_USE: "Another lobby is using {}: stop it, or choose another --data.",
    StorageFailure.FAILED: "Cannot read or write {}: check that its disk has space and works.",
}


def main() -> int:
    arguments = _parser().parse_args()
    # The bots' small matrices gain nothing from threads, which would spin on the other cores.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace", line_buffering=True)
    _allow_many_sockets()
    with logs.to_standard_output():
        return _run(arguments)


def _run(arguments: argparse.Namespace) -> int:
    bind = Address(arguments.bind.strip(" []"), arguments.port)
    try:
        trio.run(serve, arguments.data, bind, arguments.password)
    except (Interrupted, KeyboardInterrupt):
        logging.info("Stopped. Unfinished games will resume when the lobby starts again.")
    except CannotListen as error:
        print(_LISTEN_FAILURES[error.failure].format(**error.address._asdict()), file=sys.stderr)
        return 1
    except StorageError as error:
        print(_STORAGE_FAILURES[error.failure].format(error.path), file=sys.stderr)
        return 1
    return 0


async def serve(folder: Path, bind: Address, password: str | None = None) -> None:
    async with interruptible(), listen(folder, bind, password) as (addresses, key, lobby):
        first, *others = addresses
        lines = [f"The lobby is open. Everyone joins with:  hearts-client {first}"]
        if others:
            lines.append(f"From its other networks, use: {', '.join(map(str, others))}")
        if password:
            lines.append("They will need the password.")
        lines.append(f"Lobby key: {key_digits(key)}")
        waiting = len(lobby.tables)
        lines.append(f"Unfinished tables: {waiting}. Ctrl-C stops the lobby and loses nothing.")
        # One write, so that no note from the log's thread lands in the middle.
        sys.stdout.write("\n".join(lines) + "\n")
        gc_policy.postpone_collections()
        await gc_policy.sweep(lobby)


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        "hearts-lobby", description="Host games of Hearts for friends on your network."
    )
    add = parser.add_argument
    host, port = EVERYWHERE
    add("--bind", default=host, metavar="ADDRESS", help="where to listen (default: all IPv4)")
    add("--port", default=port, type=_port, metavar="N", help="default %(default)s; 0: any")
    add(
        "--data",
        default=platformdirs.user_data_path("netcards", appauthor=False) / "lobby",
        type=disk.typed_path,
        metavar="DIR",
        help="where to keep the lobby's key and games (default: %(default)s)",
    )
    add("--password", type=_password, help="admit only those who know it")
    return parser


def _port(value: str) -> int:
    if not value.strip().isdecimal() or int(value) >= 2**16:
        raise argparse.ArgumentTypeError(f"a port is a number from 0 to 65535, not {value!r}")
    return int(value)


def _password(value: str) -> str:
    if not 0 < len(text.clean(value)) <= text.PASSWORD_LENGTH:
        raise argparse.ArgumentTypeError(f"use 1 to {text.PASSWORD_LENGTH} characters")
    return value


def _allow_many_sockets() -> None:
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        wanted = Limits().connections + 256
        if hard != resource.RLIM_INFINITY:
            wanted = min(wanted, hard)
        with suppress(ValueError, OSError):
            resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, wanted), hard))
