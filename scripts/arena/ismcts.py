"""Opponents from outside this version: the released bots, and OpenSpiel's search. Four seats."""

import importlib
import io
import subprocess
import sys
import zipfile
from pathlib import Path

from netcards.cards import Card

RELEASE = "72546e7"
_PACKAGE = "released_netcards"


def unpack_release(folder: Path) -> None:
    """Take the released package from git, under a name that lets it be imported beside ours."""
    command = ["git", "archive", "--format=zip", f"--prefix={_PACKAGE}/", f"{RELEASE}:netcards"]
    archive = subprocess.run(command, cwd=Path(__file__).parents[2], stdout=subprocess.PIPE)
    if archive.returncode:
        sys.exit(f"The released bots need a git checkout that has commit {RELEASE}.")
    zipfile.ZipFile(io.BytesIO(archive.stdout)).extractall(folder)
    for source in folder.rglob("*.py"):
        source.write_bytes(source.read_bytes().replace(b"netcards", _PACKAGE.encode()))


class Released:
    def __init__(self, folder: Path, level: str, seed: int) -> None:
        if str(folder) not in sys.path:
            sys.path.append(str(folder))
        self._bot = importlib.import_module(f"{_PACKAGE}.bots").make_bot(level, seed)

    def choose_pass(self, view):
        return [Card.parse(str(card)) for card in self._bot.choose_pass(view)]

    def choose_play(self, view):
        return Card.parse(str(self._bot.choose_play(view)))


class Ismcts:
    """OpenSpiel's information-set search at 1,000 simulations, which needs a state of its own."""

    def __init__(self, seed: int) -> None:
        import pyspiel

        rollouts = pyspiel.RandomRolloutEvaluator(1, seed)
        policy = pyspiel.ISMCTSFinalPolicyType.MAX_VISIT_COUNT
        self._bot = pyspiel.ISMCTSBot(seed, rollouts, 10.0, 1000, -1, policy, False, False)

    def follow(self, deal, history) -> None:
        self._deal, self._history = deal, history

    def choose_pass(self, view):
        # It crashes if asked to pass after its giver has, so it is always asked as seat 0.
        return self._search(view, self._deal[view.seat :] + self._deal[: view.seat], [], moves=3)

    def choose_play(self, view):
        return self._search(view, self._deal, self._history, moves=1)[0]

    def _search(self, view, deal, history, moves):
        from tests.support.referee.spiel import CARD_OF, SpielHand

        hand, chosen = SpielHand(view.rules, deal, view.number), []
        hand.move(history)
        for _ in range(moves):
            legal = hand.state.legal_actions()
            chosen.append(CARD_OF[legal[0] if len(legal) == 1 else self._bot.step(hand.state)])
            hand.move(chosen[-1:])
        return chosen
