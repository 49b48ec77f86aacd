"""The `hearts-lobby` command."""

import argparse
import gc
import logging
import os
import socket
import sys
from pathlib import Path

import trio

from lobby import logs, problems
from lobby.net.listener import Listening, Publicity, listen
from lobby.net.listening import CannotListen
from netcards import text
from netcards.io import disk, machine
from netcards.io.address import DEFAULT_PORT, EVERYWHERE, Address
from netcards.io.disk import StorageError
from netcards.io.tasks import Interrupted, background, interruptible
from netcards.protocol.lobby_key import key_words

_MAX_HOST_LENGTH = 90


def main() -> int:
    arguments = _parser().parse_args()
    # The bots' matrices are too small to gain from BLAS threads, which would busy-wait on the other
    # cores.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    # With hundreds of tables, a full garbage collection stops them all for a quarter of a second.
    # At Python's usual rate that happens every few seconds, so make it a hundred times rarer.
    gc.set_threshold(700, 10, 1000)
    bind = Address(arguments.bind.strip(" []"), arguments.port)
    host_name = text.clean(socket.gethostname().partition(".")[0])
    publicity = Publicity(host_name, not arguments.no_announce, arguments.advertise)
    folder = arguments.data or _usual_folder()
    with logs.to_standard_output() as output:
        try:
            trio.run(serve, output, folder, bind, arguments.password, publicity)
        except (Interrupted, KeyboardInterrupt):
            pass
        except CannotListen as error:
            sys.exit(problems.describe_listen_error(error))
        except StorageError as error:
            sys.exit(problems.describe_data_error(error))
        logging.info("Stopped. Unfinished games will resume when the lobby starts again.")
    return 0


async def serve(
    output: logs.Output, folder: Path, bind: Address, password: str | None, publicity: Publicity
) -> None:
    async with (
        interruptible(),
        listen(folder, bind, password, publicity) as listening,
        background() as nursery,
    ):
        output.show(_greeting(listening, password))
        if not (machine.is_terminal(sys.stdin) and machine.is_terminal(sys.stdout)):
            await trio.sleep_forever()
        # Imported here, because prompt_toolkit is slow to load and a service has no use for it.
        from lobby.console import commands, prompt

        output.show("Type help to see what a host can do.")
        console = commands.Commands(listening.host)
        nursery.start_soon(prompt.run, console, output)
        await console.stopped.wait()
        await listening.lobby.tables.wait_until_durable()


def _greeting(listening: Listening, password: str | None) -> str:
    first, *others = listening.addresses
    lines = [f"The lobby is open. Everyone joins with:  hearts-client {first}"]
    if ":" in first.host:
        lines.append(f"In zsh, as on a Mac, put it in quotes: {first.quoted}")
    if others:
        lines.append(f"From its other networks, use: {', '.join(map(str, others))}")
    if password:
        lines.append("They will need the password.")
    lines.append(f"Lobby key: {key_words(listening.key)}")
    unfinished = len(listening.lobby.tables)
    lines.append(f"Unfinished tables: {unfinished}. Ctrl-C stops the lobby and loses nothing.")
    return "\n".join(lines)


def _usual_folder() -> Path:
    folder = machine.data_folder()
    if folder is None:
        sys.exit("This user has no home folder: say where to keep the lobby with --data.")
    return folder / "lobby"


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        "hearts-lobby", description="Host games of Hearts for friends on your network."
    )
    add = parser.add_argument
    host, port = EVERYWHERE
    add("--bind", default=host, metavar="ADDRESS", help="where to listen (default: every network)")
    add("--port", default=port, type=_port, metavar="N", help="default %(default)s; 0: any")
    add(
        "--data",
        type=disk.typed_path,
        metavar="DIR",
        help="where to keep the lobby's key and games (default: the user's data folder)",
    )
    add(
        "--password",
        type=_password,
        default=machine.password(),
        help="admit only those who know it (default: NETCARDS_PASSWORD)",
    )
    add("--no-announce", action="store_true", help="stay out of the list of lobbies on the LAN")
    add(
        "--advertise",
        type=_advertised,
        metavar="HOST",
        help="the name or address to give to friends, with :PORT if theirs is another",
    )
    return parser


def _port(value: str) -> int:
    if not value.strip().isdecimal() or int(value) >= 2**16:
        raise argparse.ArgumentTypeError(f"a port is a number from 0 to 65535, not {value!r}")
    return int(value)


def _password(value: str) -> str:
    if not 0 < len(text.clean(value)) <= text.PASSWORD_LENGTH:
        raise argparse.ArgumentTypeError(f"use 1 to {text.PASSWORD_LENGTH} characters")
    return value


def _advertised(value: str) -> Address:
    """Parse `--advertise`. If it has no port, the result has port 0, meaning the lobby's own port.

    The host is sent to clients in the `Welcome` message, which limits its length and its
    characters.
    """
    try:
        address = Address.parse(value)
        host = address.host.encode("idna").decode()
    except ValueError:
        host = ""
    if not 0 < len(host) <= _MAX_HOST_LENGTH or set(host) & set("_%"):
        raise argparse.ArgumentTypeError(f"write HOST or HOST:PORT, not {value!r}")
    has_port = address.port != DEFAULT_PORT or f":{DEFAULT_PORT}" in value
    return Address(host, address.port if has_port else 0)
