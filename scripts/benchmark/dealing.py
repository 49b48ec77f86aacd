"""The cost of a deal, and the wait between hands."""

import os
import re
import select
import statistics
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, suppress
from itertools import count
from pathlib import Path

from cryptography.hazmat.primitives.asymmetric import ec
from msgspec.structs import replace

from client.storage import profile
from client.ui.presses import FIRST_REPEAT
from netcards.crypto import masks
from netcards.hearts import Rules
from scripts.benchmark.figures import milliseconds
from scripts.benchmark.latency import SlowLink
from tests.support.memory_game import MemoryGame
from tests.support.programs import PATIENCE, Lobby, Script, Window
from tests.support.seed_database import seed_lobby, seed_player

_CARD = re.compile(r"(?:10|[2-9JQKA])[♣♦♥♠]")
# Long enough for every process to fall idle, so that one measurement does not run into the next.
_SETTLE = 0.1
_HANDS = 15
_ONE_WAY, _READING = 0.075, 2.0


def _bare_multiplications() -> None:
    """The 416 of one deal, each from 32 new bytes to 32 bytes, by the library alone."""
    deck, curve, exchange = masks.open_deck(Rules().deck), ec.SECP256R1(), ec.ECDH()
    read = ec.EllipticCurvePublicKey.from_encoded_point
    for _ in range(8):
        key = ec.generate_private_key(curve)
        deck = [key.exchange(exchange, read(curve, b"\x02" + point)) for point in deck]


def next_hand(folder: Path):
    """With no pass, so that the time runs through the audit, the shuffle and the seals."""
    profile.update(folder, lambda saved: replace(saved, finish_quickly=False))
    last_card_at, samples, baselines = [], [], []

    def play(client: Script) -> None:
        with suppress(EOFError, ValueError):
            while True:
                event = client.next()
                if event["event"] == "ask_play" and len(event["cards"]) == 1:
                    time.sleep(_SETTLE)
                    last_card_at.append(time.perf_counter())
                elif event["event"] == "ask_play" and len(event["cards"]) == 13:
                    time.sleep(5 * _SETTLE)
                client.answer(event)

    with ThreadPoolExecutor() as pool, ExitStack() as stack:
        lobby = stack.enter_context(Lobby(folder / "lobby"))
        flags = (lobby.address, "--data", folder, "--lang=en", "--passing=none", "--target=500")
        window = stack.enter_context(Window(*flags, "--name", "Ann", "--pace", "instant"))
        for _ in range(3):
            pool.submit(play, stack.enter_context(Script(*flags)))
        while len(samples) < _HANDS:
            window.see("Your turn", "Your lead")
            if (cards := _held(window)) > 1:
                window.press("enter")
                window.wait(lambda cards=cards: _held(window) < cards)
                continue
            # Any sooner, and the client would keep the card back to see if Enter is being held.
            time.sleep(FIRST_REPEAT + _SETTLE)
            last_card_at.append(time.perf_counter())
            window.press("enter")
            samples.append(_when_shown(window, _is_in_play) - last_card_at[-1])
            # Between hands, as the speed of a shared machine drifts.
            baselines.append(milliseconds(_bare_multiplications, 3))
    ours, bare = 1000 * statistics.median(samples), statistics.median(baselines)
    yield f"{ours:.0f} ms over {len(samples)} hands; bare {bare:.1f} ms; {ours / bare:.2f}x"


def score_sheet(folder: Path):
    """From dismissing the sheet to being asked for the next pass, with default preferences."""
    for players in (4, 6):
        waits = [_after_sheet(folder / f"{players}-{seed}", players, seed) for seed in range(3)]
        shown = ", ".join(f"{1000 * wait:.0f}" for wait in waits)
        yield f"{players} seats: median {1000 * statistics.median(waits):.0f} ms ({shown})"


def _after_sheet(folder: Path, players: int, seed: int) -> float:
    """The hand is signed in advance but for its last card, so that the screen is not behind."""
    game = MemoryGame(seed, Rules(players=players))
    game.run(until=lambda: (board := game.game.deal.board) and len(board.unplayed) == 1)
    last, key = game.game.deal.board.turn, seed_lobby(folder / "lobby", [game.lines])
    flags = [seed_player(folder, key, game, seat) for seat in range(players)]
    with ThreadPoolExecutor(players) as pool, ExitStack() as stack:
        lobby = stack.enter_context(Lobby(folder / "lobby"))
        address = stack.enter_context(SlowLink(lobby.port, _ONE_WAY)).address
        script = stack.enter_context(Script(address, *flags.pop(last)))
        window = stack.enter_context(Window(address, *flags.pop(), "--lang", "en"))
        others = [stack.enter_context(Script(address, *theirs)) for theirs in flags]
        question = script.play_until("ask_play")
        window.wait(lambda: lobby.output().count("joins from") == players)
        window.see("to play")
        time.sleep(1)
        script.answer(question)
        for client in (script, *others):
            pool.submit(client.play_until, "ask_pass")
        window.see("next hand")
        time.sleep(_READING)
        window.pump(0)
        dismissed_at = time.perf_counter()
        window.send("\r")
        return _when_shown(window, lambda it: "Choose 3 cards" in it.text) - dismissed_at


def _held(window: Window) -> int:
    return len(_CARD.findall("".join(window.lines[16:20])))


def _is_in_play(window: Window) -> bool:
    return _held(window) == 13 and bool(re.search("to play|Your lead", window.lines[16]))


def _when_shown(window: Window, condition) -> float:
    """Output is timed as it comes and read afterwards: emulating a terminal would steal a core."""
    deadline, shown_at = time.monotonic() + PATIENCE, None
    while shown_at is None and time.monotonic() < deadline:
        chunks = []
        while select.select([window.terminal], [], [], 0.4)[0]:
            chunks.append((time.perf_counter(), os.read(window.terminal, 1 << 16)))
        for arrived, data in chunks:
            window.feed(data)
            shown_at = shown_at or (arrived if condition(window) else None)
    if shown_at is None:
        raise TimeoutError(f"the next hand never appeared on:\n{window.text}")
    return shown_at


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
    fast, slow = milliseconds(ours, 30), milliseconds(theirs, 3)
    yield f"{fast:.1f} ms; mentalpoker {slow:.0f} ms; {slow / fast:.1f}x faster"
