"""How long a card takes to reach the table, from a person and from a hosted bot."""

import socket
import ssl
import statistics
import time
from contextlib import ExitStack, suppress
from pathlib import Path
from threading import Thread

from netcards.cards import Card
from netcards.hearts import Hand, Rules
from scripts.benchmark.figures import spread
from scripts.benchmark.relay import Relay
from tests.support.programs import Lobby, Script, command

_HANDS = 8


def card(folder: Path):
    with Lobby(folder / "lobby") as lobby:
        yield _time_cards(folder, lobby.address)


def card_beside_stalled_disk(folder: Path):
    """The client whose disk stalls also hosts the lobby, and plays bots at another table."""
    with socket.create_server(("127.0.0.1", 0)) as probe:
        address = f"127.0.0.1:{probe.getsockname()[1]}"
    flags = ("--host", address, "--data", folder / "host", "--bots", 3, "--table", "stalled")
    with Script(*flags, prefix=command("scripts.benchmark.stalled_client")) as host:
        host.play_until("dealt")
        Thread(target=_play_on, args=[host], daemon=True).start()
        yield _time_cards(folder, address)


def bots_beside_experts(folder: Path):
    """The mean time for a card from a `normal` bot. A median would hide the long waits."""
    with ExitStack() as stack:
        lobby = stack.enter_context(Lobby(folder / "lobby"))
        flags = (lobby.address, "--data", folder, "--bots", 3, "--target", 500)
        client = stack.enter_context(Script(*flags, "--level", "normal"))
        client.play_until("scored")
        quiet = _bot_waits(client)
        _seat_experts(stack, lobby, folder, tables=8)
        busy = _bot_waits(client)
    means = [1000 * statistics.mean(waits) for waits in (quiet, busy)]
    yield (
        f"mean {means[1]:.1f} ms, p99 {spread(busy)[1]:.1f} ms beside eight tables;"
        f" {means[0]:.1f} ms, p99 {spread(quiet)[1]:.1f} ms alone; {means[1] / means[0]:.2f}x"
    )


def _bot_waits(client: Script) -> list[float]:
    """Starts from a question, so that no event has been waiting in the pipe."""
    client.answer(client.play_until("ask_play"))
    seat = client.all("seated")[0]["seat"]
    waits = []
    last_card_at = None
    while len(waits) < 39 * _HANDS:
        event = client.next()
        now = time.perf_counter()
        if event["event"] == "played" and event["seat"] != seat and last_card_at:
            waits.append(now - last_card_at)
        last_card_at = now if event["event"] == "played" else None
        client.answer(event)
    return waits


def _seat_experts(stack: ExitStack, lobby: Lobby, folder: Path, tables: int) -> None:
    """Each table has three hosted `expert` bots, and a script that never pauses."""
    flags = (lobby.address, "--data", folder, "--bots", 3, "--level", "expert", "--target", 500)
    scripts = [stack.enter_context(Script(*flags, "--table", f"e{n}")) for n in range(tables)]
    for script in scripts:
        script.play_until("dealt")
        Thread(target=_play_on, args=[script], daemon=True).start()


def _time_cards(folder: Path, address: str) -> str:
    samples = []
    with ExitStack() as stack:
        flags = (address, "--data", folder, "--target", 500, "--passing", "none")
        clients = [stack.enter_context(Script(*flags)) for _ in range(4)]
        clients.sort(key=lambda client: client.play_until("seated")["seat"])
        while len(samples) < 52 * _HANDS:
            cards = [client.next() for client in clients]
            if "cards" not in cards[0]:
                continue
            hand = Hand(Rules(passing="none"), [map(Card.parse, it["cards"]) for it in cards])
            while not hand.over:
                player = clients[hand.turn]
                question = player.next()
                time.sleep(0.01)
                started = time.perf_counter()
                player.answer(question)
                for peer in clients:
                    if peer is not player:
                        peer.next()
                samples.append(time.perf_counter() - started)
                hand.play(Card.parse(player.next()["card"]))
    median, p99 = spread(samples)
    bare, bare_p99 = spread(_through_relay(folder, len(samples)))
    return (
        f"median {median:.2f} ms, p99 {p99:.2f} ms over {len(samples)} cards;"
        f" bare relay {bare:.2f} ms, p99 {bare_p99:.2f} ms; {median / bare:.1f}x"
    )


def _play_on(client: Script) -> None:
    with suppress(EOFError, ValueError, OSError):
        client.play_until("game_over")


def _through_relay(folder: Path, cards: int) -> list[float]:
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
    context.check_hostname = False
    context.verify_mode = ssl.CERT_NONE
    samples = []
    with Relay(folder) as relay:
        seats = []
        for _ in range(4):
            seats.append(context.wrap_socket(socket.create_connection(("127.0.0.1", relay.port))))
            seats[-1].setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
            seats[-1].sendall(b"table\n")
            seats[-1].recv(4096)
        for turn in range(cards):
            time.sleep(0.01)
            started = time.perf_counter()
            seats[turn % 4].sendall(b"x" * 500 + b"\n")
            for seat in seats:
                seat.recv(4096)
            samples.append(time.perf_counter() - started)
    return samples
