"""The bots of earlier releases, taken from git.

A release is told only the rules that it knows, so it plays a newer game as if it were standard.
"""

import importlib
import io
import subprocess
import sys
import zipfile
from dataclasses import fields, replace
from pathlib import Path

import numpy as np

from netcards.bots import bits
from netcards.bots.batch import Batch
from netcards.bots.bits import Array
from netcards.cards import Card, Cards
from netcards.hearts import Rules, View

COMMITS = {"1.0": "72546e7", "2.0": "efe2626"}


class Release:
    """One release's package, under a name that lets it be imported beside ours."""

    def __init__(self, version: str, folder: Path) -> None:
        self.version = version
        self._folder = folder
        self._package = f"netcards_{COMMITS[version]}"

    def unpack(self) -> None:
        commit = COMMITS[self.version]
        prefix = f"--prefix={self._package}/"
        command = ["git", "archive", "--format=zip", prefix, f"{commit}:netcards"]
        archive = subprocess.run(command, cwd=Path(__file__).parents[2], stdout=subprocess.PIPE)
        if archive.returncode:
            sys.exit(f"Version {self.version}'s bots need a git checkout that has commit {commit}.")
        zipfile.ZipFile(io.BytesIO(archive.stdout)).extractall(self._folder)
        for source in (self._folder / self._package).rglob("*.py"):
            source.write_bytes(source.read_bytes().replace(b"netcards", self._package.encode()))

    def module(self, name: str):
        if str(self._folder) not in sys.path:
            sys.path.append(str(self._folder))
        return importlib.import_module(f"{self._package}.{name}")


class ReleasedBot:
    def __init__(self, release: Release, level: str, seed: int) -> None:
        self._bot = release.module("bots").make_bot(level, seed)

    def choose_pass(self, view: View) -> Cards:
        return tuple(Card.parse(str(card)) for card in self._bot.choose_pass(_as_standard(view)))

    def choose_play(self, view: View) -> Card:
        card = Card.parse(str(self._bot.choose_play(_as_standard(view))))
        # Only a penalty card that the release does not know, on the first trick, can be refused.
        return card if card in view.legal_moves() else view.legal_moves()[-1]


def _as_standard(view: View) -> View:
    rules = replace(view.rules, scoring="standard", partners=False, hands=0)
    board = view.board and replace(view.board, rules=rules)
    return replace(view, rules=rules, board=board)


class ReleasedNetwork:
    """A release's `normal` network, which follows a batch of first hands in a batch of its own."""

    def __init__(self, release: Release, batch: Batch) -> None:
        self._network = release.module("bots.network").shipped()
        self._is_first_release = release.version == "1.0"
        mirror = self._mirror_in_first if self._is_first_release else self._mirror
        self._hands = mirror(release, batch)

    def choose(self, batch: Batch, hands: Array) -> Array:
        """The card of the seat on turn in these hands, and any legal card in the others."""
        legal = batch.legal()
        cards = bits.lowest(legal)
        rows = np.flatnonzero(hands & (bits.count(legal) > 1))
        if len(rows):
            # The real rules may allow a card that the release would not, or the reverse.
            logits = np.maximum(self._network.logits(self._hands.pick(rows)), -1e9)
            cards[rows] = np.where(bits.spread(legal[rows]), logits, -np.inf).argmax(axis=1)
        return cards

    def follow(self, cards: Array) -> None:
        self._hands.apply(cards)

    @staticmethod
    def _mirror(release: Release, batch: Batch):
        known = release.module("hearts").Rules
        options = {field.name: getattr(batch.rules, field.name) for field in fields(known)}
        rules = known(**options | {"passing": "alternate"})
        number = _number_with_pass(batch)
        return release.module("bots.batch").Batch.dealt(rules, number, batch.held, batch.totals)

    @staticmethod
    def _mirror_in_first(release: Release, batch: Batch):
        hands = release.module("bots.batch").Batch.dealt(batch.held.T.copy())
        hands.direction[:] = batch.receiver
        hands.jack[:] = batch.rules.jack_of_diamonds
        hands.new_moon[:] = batch.rules.moon == "new"
        # It goes through the moves of a pass even in a hand that has none.
        while hands.move < batch.move:
            hands.apply(np.zeros(len(batch), int))
        return hands


def _number_with_pass(batch: Batch) -> int:
    """The number of a hand in the usual cycle that has this batch's pass."""
    usual = Rules(players=batch.rules.players)
    numbers = range(1, usual.players + 1)
    return next(number for number in numbers if usual.receiver(number, 0) == batch.receiver)
