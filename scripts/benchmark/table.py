"""The rows that one table can feel."""

import os
import re
import select
import socket
import ssl
import statistics
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, suppress
from itertools import count
from pathlib import Path
from threading import Thread

from cryptography.hazmat.primitives.asymmetric import ec
from msgspec.structs import replace

from client.storage import profile
from netcards.cards import Card
from netcards.crypto import masks
from netcards.hearts import Hand, Rules
from scripts.benchmark.figures import cpu_seconds, milliseconds, spread
from scripts.benchmark.relay import Relay
from scripts.memory_game import MemoryGame
from scripts.programs import Lobby, Script, Window

_CARD = re.compile(r"(?:10|[2-9JQKA])[♣♦♥♠]")
# Long enough for every process to fall idle, so that one measurement does not run into the next.
_SETTLE = 0.1


def _bare_multiplications() -> None:
    """The 416 of one deal, each from 32 new bytes to 32 bytes, by the library alone."""
    deck, curve, exchange = masks.open_deck(), ec.SECP256R1(), ec.ECDH()
    read = ec.EllipticCurvePublicKey.from_encoded_point
    for _ in range(8):
        key = ec.generate_private_key(curve)
        deck = [key.exchange(exchange, read(curve, b"\x02" + point)) for point in deck]


def next_hand(folder: Path):
    """With no pass, so that the time runs through the audit, the shuffle and the seals."""
    profile.update(folder, lambda saved: replace(saved, finish_quickly=False))
    last_card_at, samples, baselines = [], [], []

    def play(client: Script) -> None:
        while (event := client.next())["event"] != "game_over":
            if event["event"] == "ask_play" and len(event["cards"]) == 1:
                time.sleep(_SETTLE)
                last_card_at.append(time.perf_counter())
            elif event["event"] == "ask_play" and len(event["cards"]) == 13:
                time.sleep(3 * _SETTLE)
            client.answer(event)

    def held(window: Window) -> int:
        return len(_CARD.findall("".join(window.lines[16:20])))

    with ThreadPoolExecutor() as pool, ExitStack() as stack:
        lobby = stack.enter_context(Lobby(folder / "lobby"))
        flags = (
            lobby.address,
            "--data",
            folder,
            "--lang",
            "en",
            "--passing",
            "none",
            "--target",
            150,
        )
        window = stack.enter_context(Window(*flags, "--pace", "instant"))
        playing = [pool.submit(play, stack.enter_context(Script(*flags))) for _ in range(3)]
        while window.see("Game over", "Your turn", "Your lead") != "Game over":
            if (cards := held(window)) > 1:
                window.press("enter")
                window.wait(lambda cards=cards: held(window) < cards)
                continue
            time.sleep(_SETTLE)
            last_card_at.append(time.perf_counter())
            window.press("enter")
            for arrived, data in _recorded(window):
                window.feed(data)
                is_dealt = held(window) == 13 and re.search("to play|Your lead", window.lines[15])
                if is_dealt and last_card_at:
                    samples.append(arrived - last_card_at[-1])
                    last_card_at.clear()
                    # Between hands, as the speed of a shared machine drifts.
                    baselines.append(milliseconds(_bare_multiplications, 3))
        for player in playing:
            player.result()
    ours, bare = 1000 * statistics.median(samples), statistics.median(baselines)
    yield f"{ours:.0f} ms over {len(samples)} hands; bare {bare:.1f} ms; {ours / bare:.2f}x"


def _recorded(window: Window) -> list[tuple[float, bytes]]:
    """Output with its arrival times. Emulating the terminal meanwhile would steal a core."""
    chunks = []
    while select.select([window.terminal], [], [], 0.5)[0]:
        chunks.append((time.perf_counter(), os.read(window.terminal, 1 << 16)))
    return chunks


def deal(_folder: Path):
    from mentalpoker import DealerEC

    def theirs() -> None:
        dealers = [DealerEC() for _ in range(4)]
        deck = dealers[0].new_deck
        for dealer in dealers:
            deck = dealer.shuffle(deck)
        for dealer in dealers:
            deck = dealer.deal(deck)
        for place, point in enumerate(deck):
            dealers[0].reveal_card(point, [dealer.get_card_key(place) for dealer in dealers])

    def ours() -> None:
        table = MemoryGame(next(seeds), Rules(passing="none"))
        table.run(until=lambda: table.game.deal.board)

    seeds = count()
    fast, slow = milliseconds(ours, 50), milliseconds(theirs, 5)
    yield f"{fast:.1f} ms; mentalpoker {slow:.0f} ms; {slow / fast:.1f}x faster"


def card_beside_experts(folder: Path):
    """The same, while three hosted `expert` bots play without a pause at another table."""
    yield from card(
        folder, neighbours=("--table", "next", "--bots", 3, "--level", "expert", "--target", 150)
    )


def card(folder: Path, neighbours=()):
    samples = []
    with ExitStack() as stack:
        lobby = stack.enter_context(Lobby(folder / "lobby"))
        if neighbours:
            neighbour = stack.enter_context(Script(lobby.address, "--data", folder, *neighbours))
            neighbour.play_until("played")
            Thread(target=_play_on, args=[neighbour], daemon=True).start()
        flags = (lobby.address, "--data", folder, "--target", 150, "--passing", "none")
        clients = [stack.enter_context(Script(*flags)) for _ in range(4)]
        clients.sort(key=lambda client: client.play_until("seated")["seat"])
        while not clients[0].all("game_over"):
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
    (median, p99), (bare, bare_p99) = spread(samples), spread(_through_relay(folder, len(samples)))
    yield (
        f"median {median:.2f} ms, p99 {p99:.2f} ms over {len(samples)} cards;"
        f" bare relay {bare:.2f} ms, p99 {bare_p99:.2f} ms; {median / bare:.1f}x"
    )


def _play_on(client: Script) -> None:
    with suppress(EOFError, ValueError, OSError):
        client.play_until("game_over")


def _through_relay(folder: Path, cards: int) -> list[float]:
    context, samples = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT), []
    context.check_hostname, context.verify_mode = False, ssl.CERT_NONE
    with Relay(folder) as relay:
        seats = []
        for _ in range(4):
            seats.append(context.wrap_socket(socket.create_connection(("127.0.0.1", relay.port))))
            seats[-1].setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, True)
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


def start(folder: Path):
    def until(text: bytes, *arguments, line=None) -> float:
        started = time.perf_counter()
        with Window(*arguments, line=line) as window:
            seen = b""
            while text not in seen:
                seen += os.read(window.terminal, 1 << 16)
            return 1000 * (time.perf_counter() - started)

    imports = [sys.executable, "-c", "import trio, prompt_toolkit, cryptography; print('ready')"]
    runs = [
        (
            until(b"Statistics", "--data", folder, "--lang", "en"),
            until(b"Statistiques", "--data", folder, "--lang", "fr"),
            until(b"ready", line=imports),
        )
        for _ in range(21)
    ]
    english, french, bare = map(statistics.median, zip(*runs, strict=True))
    yield (
        f"{english:.0f} ms, {french:.0f} ms in French; imports {bare:.0f} ms;"
        f" {english / bare:.2f}x, {french / bare:.2f}x"
    )


def idle(folder: Path):
    seconds = 30
    with (
        Lobby(folder / "lobby") as lobby,
        Window(lobby.address, "--data", folder, "--lang", "en", "--bots", 3) as window,
    ):
        window.see("Choose 3 cards")
        time.sleep(2)
        before = [cpu_seconds(window), cpu_seconds(lobby)]
        time.sleep(seconds)
        after = [cpu_seconds(window), cpu_seconds(lobby)]
    client, host = (100 * (end - begin) / seconds for begin, end in zip(before, after, strict=True))
    yield f"client {client:.2f}% of a core, lobby {host:.2f}%, over {seconds} s"
