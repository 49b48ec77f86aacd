"""A hostile guest at the real lobby. It has one key, and can cut the others' links."""

import random
import tempfile
from collections import Counter
from contextlib import suppress
from pathlib import Path

import trio
from trio.testing import MockClock

from netcards.game.events import Proposal
from netcards.hearts import Rules
from netcards.io.session import Session
from netcards.io.tasks import background
from netcards.player.errors import LobbyFault, RefusedByLobby
from netcards.player.journal import Journal
from netcards.player.machine import PlayerMachine
from netcards.player.role import Role
from netcards.protocol import entries, messages, moves
from netcards.protocol.identity import Identity
from tests.support.hostile_host.branch import Branch, Keyring, dishonest_move
from tests.support.hostile_host.host import HONEST_NAMES
from tests.support.hostile_host.person import WatchedMachine, answer
from tests.support.hostile_host.promises import Broken, Promises, check_records
from tests.support.hostile_host.secrecy import Secrecy
from tests.support.simulation.network import Network, fix_chance

_SECONDS_FOR_A_GAME = 900


class Evening:
    def __init__(self, rng: random.Random) -> None:
        self.rng = rng
        self.network = Network(rng)
        self.counts = Counter()
        self._keys = Keyring(rng)
        self._secrecy = Secrecy(self._keys)
        self._secret = rng.randbytes(32)
        self._identity = Identity(self._secret)
        self._keys[self._identity.key] = self._identity
        self._names = HONEST_NAMES[: rng.choice([1, 2, 2, 3, 3])]
        size = max(len(self._names) + 1, 3)
        bots = ("easy",) * (size - len(self._names) - 1)
        self._request = messages.SeatRequest(
            "den", messages.Setup(Rules(players=size, hands=1), bots)
        )
        self._promises: list[Promises] = []
        self.sessions: list[Session] = []
        self._offline_until = 0.0
        self._forgeries: list[Branch] = []

    async def run(self, folder: Path) -> None:
        async with self.network.lobby(folder / "lobby.db"), background() as self._nursery:
            for name in self._names:
                self._seat_honest(name)
            self._guest = self._connect_guest([])
            self._nursery.start_soon(self._attack)
            with trio.move_on_after(_SECONDS_FOR_A_GAME):
                while not all(map(_is_finished, self.sessions)):  # noqa: ASYNC110 (a mock clock)
                    await trio.sleep(1)
        games = [each.game for each in (*self._forgeries, *(s.player for s in self.sessions))]
        check_records([game for game in games if game], self._promises)

    def _seat_honest(self, name: str) -> None:
        journal = Journal(self.rng.randbytes(32))
        role = Role(name, self._request, attended=self.rng.random() < 0.5)
        me = Identity(journal.secret).player(name)
        self._promises.append(Promises(me, self._secrecy, attended=role.attended))
        machine = WatchedMachine(journal, role, self.rng, self._promises[-1], self._secrecy)
        connector = self.network.connector(name)
        open_stream = connector.open

        async def open_unless_cut_off():
            await trio.sleep_until(self._offline_until)
            return await open_stream()

        connector.open = open_unless_cut_off
        self.sessions.append(Session(connector, machine))
        self._nursery.start_soon(self._play_honestly, self.sessions[-1])

    async def _play_honestly(self, session: Session) -> None:
        try:
            await self._play(session)
        except (LobbyFault, RefusedByLobby) as error:
            raise Broken(f"a guest made an honest lobby turn someone away: {error!r}") from None

    async def _play(self, session: Session) -> None:
        async with background() as nursery:
            nursery.start_soon(session.run)
            while True:
                answer(session.player, self.rng, session.send)
                with trio.move_on_after(3):
                    await session.changed.wait()

    def _connect_guest(self, lines: list[str]) -> Session:
        """An ordinary client, except that it derives its seeds, and so can rewrite any log."""
        role = Role(
            "Max",
            self._request,
            attended=True,
            asked_to_resume=self.rng.random() < 0.5 and bool(lines),
        )
        machine = PlayerMachine(Journal(self._secret, list(lines)), role)
        machine._own_log.commit = lambda: machine.seat.commit()
        session = Session(self.network.connector("Max"), machine)

        async def play() -> None:
            with suppress(LobbyFault, RefusedByLobby):
                await self._play(session)

        self._nursery.start_soon(play)
        return session

    async def _attack(self) -> None:
        for _ in range(self.rng.randint(1, 3)):
            await trio.sleep(self.rng.uniform(0, 4))
            await self._guest.changed.until(
                lambda: self._guest.player.game and self._guest.player.room
            )
            lines = list(self._guest.player.seat.lines)
            if self.rng.random() < 0.6:
                self._offline_until = trio.current_time() + 100
                for name in self._names:
                    self.network.cut(name)
                await trio.sleep(70)
                lines = list(self._guest.player.seat.lines)
            branch = Branch(lines, self._keys)
            self._forgeries.append(branch)
            self._forge(branch)
            await self._deliver(branch.lines[len(lines) :], branch)
            self._guest = self._connect_guest(lines)

    def _forge(self, branch: Branch) -> None:
        me = branch.game.roster.everyone[self._identity.key]
        seat = branch.seat(me)
        bots = self._guest.snapshot.room.stand_ins
        if self.rng.random() < 0.3:
            bots = [self._keys.new("Ann", hosted=True) for _ in bots]
        holders = enumerate(branch.game.roster.holders)
        others = tuple(number for number, who in holders if who != me and not who.hosted)
        way = self.rng.choice(
            ["vote out", "vote out", "end", "last hand", "cheat", "lose its seed"]
        )
        self.counts[f"attack: a guest tries to {way}"] += 1
        match way:
            case "vote out" | "end":
                branch.sign_motion_alone(Proposal(others, end=way == "end"), bots)
                branch.sign_motion_alone(Proposal(last="hand"), bots)
            case "last hand":
                branch.sign_motion_alone(Proposal(last="hand"), bots)
            case "cheat":
                branch.sign(me, dishonest_move(seat, bots, self.rng))
            case "lose its seed" if seat.number is not None:
                branch.sign(me, moves.Leave(bots[seat.number], None))

    async def _deliver(self, forged: list[str], branch: Branch) -> None:
        """As lines and votes on its own connection, or by uploading the whole log."""
        link = self._guest._link
        if link is None or self.rng.random() < 0.4:
            self._connect_guest(branch.lines)
        else:
            for line in forged:
                signatures, _, body = entries.parse(line, entries.BODY)
                is_vote = isinstance(body.move, moves.Motion) and self.rng.random() < 0.7
                link.send(messages.Vote(body, signatures[0]) if is_vote else messages.Line(line))
        await trio.sleep(5)


def _is_finished(session: Session) -> bool:
    return session.player.is_over and session.player.is_settled


def play_evening(seed: int) -> Evening:
    fix_chance(seed)
    evening = Evening(random.Random(seed))
    with tempfile.TemporaryDirectory() as folder:
        trio.run(evening.run, Path(folder), clock=MockClock(autojump_threshold=0))
    return evening
