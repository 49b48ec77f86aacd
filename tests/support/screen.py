"""Reading the full-screen client, and clicking on it."""

import re

import pytest

CARD = re.compile(r"(10|[2-9JQKAVDR])[♣♦♥♠]")
SOLO = ("--bots", 3, "--level", "easy", "--target", 50)
ROOM = "Friends join with:"
in_english = pytest.mark.parametrize("language", ["en"])


def hand(window):
    """Each card of the hand: its label, its place, and whether it is dimmed."""
    rows = enumerate(window.lines[17:22], start=17)
    found = [
        (m.start(), y, m[0], line[m.start() - 1]) for y, line in rows for m in CARD.finditer(line)
    ]
    return [(label, (x, y), edge == "┆") for x, y, label, edge in sorted(found)]


def labels(window):
    return [label for label, _, _ in hand(window)]


def choose(window, label):
    window.click_on(f" {label}")


def play_until(window, text):
    """Play the first legal card, in a game with no passing, until `text` is on the screen."""
    while window.see(text, "Your turn", "Your lead") != text:
        held = labels(window)
        window.press(next(label for label, _, is_dim in hand(window) if not is_dim), "enter")
        window.wait(lambda held=held: labels(window) != held)
