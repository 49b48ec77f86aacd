"""Someone with a data folder of their own, who runs the real client and answers its questions."""

import random
import shutil
from collections.abc import Callable
from pathlib import Path

import trio

from client.connect.lobby import LobbyAccess, Resume, sit
from client.controller import Controller
from client.options import Options
from client.storage import endings
from client.text.problems import Problem
from client.user import User
from netcards.game import events
from netcards.game.events import Proposal
from netcards.hearts import View
from netcards.io import turns
from netcards.player import commands
from netcards.player.errors import CannotCarryOn, LobbyFault, RefusedByLobby
from netcards.player.snapshot import Snapshot, Status
from netcards.protocol.messages import Refusal, SeatRequest
from tests.support import stored
from tests.support.simulation.machine import Machine

_SECONDS_FOR_SIGNATURES = 60
_SECONDS_BETWEEN_LOOKS = 1
_ENDED_ELSEWHERE = "This game was moved, and has ended without you"
# The game has not come to this lobby yet, or the watcher has seen a copy that was given up.
_SEND_A_WATCHER_AWAY = (Refusal.NO_SUCH_TABLE, Refusal.WENT_ON_ELSEWHERE)


class AnyLegalCard:
    """The cheapest way to play."""

    def __init__(self, seed: int) -> None:
        self._rng = random.Random(seed)

    def choose_pass(self, view: View):
        return tuple(self._rng.sample(view.cards, 3))

    def choose_play(self, view: View):
        return self._rng.choice(view.legal_moves())


class Person:
    def __init__(self, name: str, folder: Path, rng: random.Random) -> None:
        self.name = name
        self.folder = folder / name
        self.machine: Machine | None = None
        """Where the game is, as far as this person has been told."""
        self.finished_at: Machine | None = None
        self.resume = Resume.HERE
        self.is_done = False
        """For this evening."""
        self.is_lingering = False
        """Has finished, and stays at the table for the sake of a host who is asleep."""
        self.only_watches = False
        self.was_told_at_a_table = False
        self.plays = True
        self.answers_votes = True
        self.wants_last_hand = False
        self.logs_seen: list[list[str]] = []
        self.cards_seen: set[tuple] = set()
        """Each hand's game and number, with the cards that it gave this person."""
        self._was_turned_away = False
        self._rng = rng
        self._bot = AnyLegalCard(rng.getrandbits(32))
        self._controller: Controller | None = None
        self._running = trio.CancelScope()
        self._files_at_crash: dict[Path, bytes] | None = None
        self._wants_to_leave = False
        self._is_reading = False
        self._lingers: Callable[[], bool] = lambda: False

    @property
    def game(self):
        return self._controller._session.player.game if self._controller else None

    @property
    def has_signed_a_move(self) -> bool:
        """Until then the seat file has no log, and so no game to take to another lobby."""
        game = self.game
        return game is not None and self._controller.snapshot.me.key in game.last_signed

    @property
    def is_seated(self) -> bool:
        return self._controller is not None and self._controller.snapshot.seat is not None

    def survey(self) -> endings.Survey:
        return endings.survey(self.folder)

    def user(self) -> User:
        # With --json the client plays no forced card itself, and so needs no thread.
        return User(Options(self.folder, name=self.name, json=True))

    def crash(self) -> None:
        """The client is killed, so nothing that it would write on its way out is written."""
        self.machine.network.cut(self.name, silently=self._rng.random() < 0.3)
        if self._files_at_crash is None:
            files = (path for path in self.folder.rglob("*") if path.is_file())
            self._files_at_crash = {path: path.read_bytes() for path in files}
        self._running.cancel()

    def quit(self) -> None:
        self.is_done = True
        self._running.cancel()

    def leave(self) -> None:
        self._wants_to_leave = True
        self._wake()

    def propose_last_hand(self) -> None:
        self.wants_last_hand = True
        self._wake()

    def follow(self, machine: Machine) -> None:
        self.crash()
        self.machine = machine
        self.resume = Resume.FROM_ANY_LOBBY

    def let_days_pass(self, days: int) -> None:
        stored.let_days_pass(self.folder, days)

    async def spend_evening(
        self, request: SeatRequest, is_lost: Callable[[Snapshot], bool], lingers: Callable[[], bool]
    ) -> None:
        """Run the same command again each time that the client dies, until the game is over."""
        self.resume = Resume.HERE
        self.answers_votes = True
        self._lingers = lingers
        while not self.is_done:
            # A crash that struck between two runs must not undo the next one.
            self._files_at_crash = None
            with trio.CancelScope() as self._running:
                await self._run_client(request, is_lost)
            self._undo_writes_since_crash()
            if not self.is_done:
                await trio.sleep(self._rng.uniform(0.1, 8))

    async def _run_client(self, request: SeatRequest, is_lost: Callable[[Snapshot], bool]) -> None:
        user = self.user()
        network = self.machine.network
        user.pin(self.machine.address, network.key)
        lobby = LobbyAccess(network.connector(self.name), network.key, "", self.folder / "seats")
        self._wants_to_leave = False
        try:
            async with sit(user, lobby, request, self.resume) as self._controller:
                await self._play(self._controller, is_lost)
        except RefusedByLobby as refusal:
            self._after_refusal(refusal, request)
        except (Problem, CannotCarryOn, LobbyFault) as error:
            self._after_problem(error, request)
        finally:
            seat = self._controller and self._controller._session.player.seat
            self.logs_seen.append(list(seat.lines) if seat else [])
            self._controller = None
            self.is_lingering = False

    def _after_problem(self, error: Exception, request: SeatRequest) -> None:
        if request.setup and request.setup.carried:
            # On arriving, this person may have learned that the game had ended after all.
            self.is_done = any(game.summary.is_over for game in self.survey().games)
            if self.is_done:
                return
        if not isinstance(error, Problem) or self.resume is not Resume.FROM_ANY_LOBBY:
            raise error
        # There is nothing to move: the game is over, or this person had no seat in it yet.
        self.resume = Resume.HERE

    def _after_refusal(self, refusal: RefusedByLobby, request: SeatRequest) -> None:
        if request.watch and refusal.why in _SEND_A_WATCHER_AWAY:
            return
        if refusal.why is Refusal.NO_SUCH_TABLE and request.knock:
            self.is_done = True
        elif refusal.why is Refusal.WENT_ON_ELSEWHERE:
            self.is_done = not self.survey().unfinished or self._was_turned_away
            self._was_turned_away = True
        else:
            raise refusal

    async def _play(self, controller: Controller, is_lost: Callable[[Snapshot], bool]) -> None:
        player = controller._session.player
        while True:
            await self._until_worth_a_look(controller)
            update = await controller.next_update()
            self._is_reading = update.event is not None
            if update.event:
                self._note(update.event)
                continue
            now = controller.snapshot
            notices = controller.user.take_notices()
            self.was_told_at_a_table |= any(_ENDED_ELSEWHERE in notice for notice in notices)
            if now.online and not self._running.cancel_called:
                self.resume = Resume.HERE
            if player.is_over:
                self.finished_at = self.machine
                break
            if now.online and is_lost(now):
                self.is_done = True
                await controller.leave()
                return
            if self._wants_to_leave:
                await controller.leave()
                return
            self._act(controller, now)
        with trio.move_on_after(_SECONDS_FOR_SIGNATURES):
            await controller.changed.until(lambda: player.has_all_signatures)
        self.is_done = True
        if self._lingers() and not self.only_watches:
            self.is_lingering = True
            await trio.sleep_forever()

    async def _until_worth_a_look(self, controller: Controller) -> None:
        """Snapshots are a fifth of what a night costs, so take none for another player's move."""
        session = controller._session
        player = session.player

        def is_wanted() -> bool:
            if player.seat is None or not player._online or player.is_over:
                return True
            has_wish = self._wants_to_leave or self.wants_last_hand
            return has_wish or bool(player._online.tallies or player.seat.question())

        if not (is_wanted() or self._is_reading):
            with trio.move_on_after(_SECONDS_BETWEEN_LOOKS):
                await session.changed.until(is_wanted)

    def _note(self, event) -> None:
        if isinstance(event, events.Dealt) and event.cards:
            game = self.game
            if event.number == game.deal.number and not game.voided:
                self.cards_seen.add((game.log.game_id, event.number, event.cards))

    def _act(self, controller: Controller, now: Snapshot) -> None:
        last_hand = self._last_hand_to_propose(now)
        if now.vote and self.answers_votes:
            controller.send(commands.Agree(now.vote.proposal))
        elif now.status is Status.REPLACED:
            controller.send(commands.Sit())
        elif last_hand:
            controller.send(commands.Agree(last_hand))
        elif now.question and self.plays:
            controller.send(commands.Choose(turns.choose(self._bot, now.question)))

    def _last_hand_to_propose(self, now: Snapshot) -> Proposal | None:
        """They ask again until it is agreed, and for "now" if that is possible."""
        if not self.wants_last_hand or now.away or any(it.proposal.last for it in now.ballots):
            return None
        offered = [offer.proposal for offer in now.offers]
        wishes = (Proposal(last="now"), Proposal(last="hand"))
        wanted = next((wish for wish in wishes if wish in offered), None)
        return None if self._has_agreed_to_a_last_hand() else wanted

    def _has_agreed_to_a_last_hand(self) -> bool:
        decisions = self._controller._session.player._decisions
        return decisions is not None and decisions._voting.awaits_last_hand

    def _wake(self) -> None:
        if self._controller:
            session = self._controller._session
            session.player.tick(trio.current_time())
            session.changed.notify()

    def _undo_writes_since_crash(self) -> None:
        if self._files_at_crash is None:
            return
        shutil.rmtree(self.folder, ignore_errors=True)
        for path, data in self._files_at_crash.items():
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(data)
        self._files_at_crash = None
