"""A game screen in this process, on a table whose every event the test decides.

The controller, the display and the keys are real. The session and the terminal are not.
"""

import random
from collections import deque
from contextlib import asynccontextmanager
from dataclasses import replace
from pathlib import Path
from types import SimpleNamespace

import trio

from client.controller import Controller, Venue
from client.mutes import Mutes
from client.options import Options
from client.screens.visiting.front import ScreenFront
from client.storage.profile import Profile
from client.ui.display import Display, Quit
from client.ui.frame_window import Size
from client.ui.presses import Press
from client.ui.theme import Colours
from netcards.bots import make_bot
from netcards.game import events
from netcards.game.deal import Step
from netcards.hearts import Hand, Rules
from netcards.io.tasks import Notifier, background
from netcards.player.commands import Choose
from netcards.player.happenings import Happening
from netcards.player.snapshot import Remark, Snapshot, Status
from netcards.player.table_view import TableView
from netcards.protocol.charter import VERSION, Charter, Player, TableOptions
from netcards.protocol.messages import Room

NAMES = ("Ann", "Bob", "Chloé", "Dev", "Elsa", "Farid")
LONG_NAMES = tuple(f"{name}-Maximilienne-Dupont"[:20] for name in NAMES)


def person(name, bot=None):
    key = name.encode().ljust(32)[:32]
    return Player(name, key, key, bot, hosted=bool(bot))


class StagedSession:
    """Ann has seat 0, unless `seat` says otherwise. Nobody moves until `advance` is called."""

    def __init__(self, rules=Rules(), names=NAMES, bots=(), seat=0, options=None):
        self.rules = rules
        self.seat = seat
        players = tuple(person(names[s], "normal" if s in bots else None) for s in rules.seats)
        self.charter = Charter(
            version=VERSION,
            nonce=bytes(32),
            name="den",
            rules=rules,
            players=players,
            options=options or TableOptions(),
        )
        self.changed = Notifier()
        self.happenings = deque()
        self.sent = []
        self.player = SimpleNamespace(has_all_signatures=True)
        self._random = random.Random(0)
        self._bot = make_bot("easy", 0)
        self._sheets = ()
        self._result = None
        self._deal()
        self.snapshot = Snapshot(
            me=person("Zoe") if seat is None else players[seat],
            status=Status.WATCHING if seat is None else Status.SEATED,
            online=True,
            room=Room("den", rules, private=False, players=players, hints=rules.no_score),
            seat=seat,
        )
        self._moved()

    def change(self, **fields):
        self.snapshot = replace(self.snapshot, **fields)
        self.changed.notify()

    def change_table(self, **fields):
        self.change(table=replace(self.snapshot.table, **fields))

    def hear(self, message):
        remark = Remark(message, trio.current_time())
        self.happenings.append(Happening(remark, self.snapshot.table, is_old=False))
        self.change(remarks=(*self.snapshot.remarks, remark))

    def send(self, command):
        self.sent.append(command)
        if isinstance(command, Choose):
            self._choose(self.seat, command.cards)

    def advance(self, until, *, shown=True):
        """Bots move for every seat, Ann's last, until `until(snapshot)` holds."""
        while not until(self.snapshot):
            view = self.hand.view(max(self.snapshot.table.due, key=lambda seat: seat != self.seat))
            cards = [self._bot.choose_play(view)] if view.board else self._bot.choose_pass(view)
            self._choose(view.seat, cards)
        if not shown:
            self.happenings.clear()
        return self

    def _deal(self):
        deck = list(self.rules.deck)
        players = self.rules.players
        self._random.shuffle(deck)
        self._dealt = tuple(tuple(sorted(deck[seat::players])) for seat in self.rules.seats)
        self.hand = Hand(self.rules, self._dealt, len(self._sheets) + 1, self._totals())

    def _totals(self):
        return self._sheets[-1].totals if self._sheets else self.rules.no_score

    def _choose(self, seat, cards):
        hand = self.hand
        before = hand.view(seat).board
        if before is None:
            hand.pass_cards(seat, cards)
            self._moved()
            return
        hand.play(*cards)
        board = hand.view(seat).board
        trick = board.trick if board.trick.cards else board.tricks[-1]
        breaks = board.hearts_broken and not before.hearts_broken
        self._moved(events.Played(hand.number, seat, cards[0], breaks, trick))
        if hand.over:
            self._score(board)

    def _score(self, board):
        points = self.hand.scores()
        players = self.charter.players
        totals = tuple(map(sum, zip(self._totals(), points, strict=True)))
        passed = tuple(self.hand.view(seat).passed for seat in self.rules.seats)
        seeds = tuple(self._random.randbytes(32) for _ in players)
        sheet = events.Scored(
            self.hand.number, self._dealt, passed, board, points, totals, seeds, seeds, players
        )
        sheet = replace(sheet, is_last=sheet.number == self.rules.hands)
        winners = self.rules.winners(totals, is_last=sheet.is_last)
        self._sheets += (sheet,)
        if winners:
            self._result = events.GameOver(totals, winners)
            self._moved(sheet, self._result)
        else:
            self._deal()
            self._moved(sheet)

    def _moved(self, *happened):
        hand = self.hand
        players = self.charter.players
        view = hand.view(self.seat or 0)
        if view.board:
            due = frozenset({hand.turn} - {None})
        else:
            due = frozenset(seat for seat in self.rules.seats if not hand.view(seat).passed)
        table = TableView(
            charter=self.charter,
            holders=players,
            players=players,
            seat=self.seat,
            holds_seat=self.seat is not None,
            number=hand.number,
            step=Step.PLAY if view.board else Step.PASS,
            due=due,
            board=view.board,
            view=None if self.seat is None else view,
            totals=self._totals(),
            sheets=self._sheets,
            halted=False,
            verdict=None,
            result=self._result,
            unconfirmed=(),
        )
        self.happenings.extend(Happening(event, table, is_old=False) for event in happened)
        question = view if self.seat in due else None
        self.change(table=table, question=question, due_since=trio.current_time())


class StagedTerminal:
    """What a person would see and do at a display. Needs a clock that jumps."""

    encoding = "utf-8"
    colours = Colours.MANY

    def __init__(self, size=(80, 24), games=None, **preferences):
        options = Options(Path())
        profile = Profile(**{"pace": "instant", "finish_quickly": False} | preferences)
        user = SimpleNamespace(
            name="Ann", profile=profile, options=options, games=games, mutes=Mutes()
        )
        user.notices = []
        user.tell = user.notices.append
        user.take_notices = lambda: [user.notices.pop() for _ in user.notices]
        user.remember = lambda **changes: None
        user.folder = games and games.parent
        self.display = Display(user)
        self.display.terminal = self
        self._drawn = Notifier()
        self.display._receive(Size(*size))
        self.frames = []
        self.bells = 0
        self.title = ""
        self.outcome = None

    def show(self, rows):
        self.frames.append(rows)
        self._drawn.notify()

    async def see(self, text):
        await self._drawn.until(lambda: text in self.text)

    def bell(self):
        self.bells += 1

    def set_title(self, title):
        self.title = title

    @property
    def lines(self):
        return ["".join(text for _style, text in row) for row in self.frames[-1]]

    @property
    def text(self):
        return "\n".join(self.lines)

    @property
    def words(self):
        """The screen without its frames and line breaks, to find a sentence that wraps."""
        return " ".join(self.text.replace("│", " ").split())

    def send(self, key, **details):
        self.display._receive(Press(key, trio.current_time(), **details))

    async def press(self, *keys, gap=0.7):
        for key in keys:
            self.send(key)
            await trio.sleep(gap)

    async def type(self, text):
        await self.press(*text, gap=0.15)

    async def click_on(self, text):
        y, line = next((y, line) for y, line in enumerate(self.lines) if text in line)
        self.send("click", place=(line.index(text), y))
        await trio.sleep(0.7)

    @asynccontextmanager
    async def running(self, screen):
        async def run():
            try:
                self.outcome = await screen() or "closed"
            except Quit:
                self.outcome = Quit

        async with background() as nursery:
            nursery.start_soon(self.display._paint)
            nursery.start_soon(run)
            await trio.sleep(0.7)
            yield self


@asynccontextmanager
async def game_screen(session, size=(80, 24), *, venue=Venue.VISITED, tally=None, **preferences):
    """The waiting room, if the session has no table yet, and then the game."""
    terminal = StagedTerminal(size, **preferences)
    display = terminal.display
    controller = Controller(session, display.user, trio.lowlevel.checkpoint, venue=venue)
    lobby = SimpleNamespace(
        solo=venue is Venue.SOLO,
        hosting=venue is Venue.HOSTED,
        command=lambda room: f"hearts-client 10.0.0.5:5213 --table {room.name}",
        command_to_follow=lambda: "hearts-client 10.0.0.5:5213 --resume",
    )
    evening = SimpleNamespace(lobby=lobby, wins=tally or {})
    async with background() as nursery:
        nursery.start_soon(controller.run)
        async with terminal.running(lambda: ScreenFront(display).play(evening, controller)):
            yield terminal


def waiting_room(*names, rules=Rules(), seat=0, **fields):
    """A session whose game has not begun. Ann opened the table, and None is an empty seat."""
    session = StagedSession(rules, seat=seat)
    players = tuple(name and person(name) for name in names)
    room = Room("den", rules, private=False, players=players, opener=0, **fields)
    session.change(table=None, question=None, room=room)
    return session


def waiting_for_bob(**options):
    return StagedSession(**options).advance(lambda now: now.table.due == {1}, shown=False)


def is_shown(sentence, screen):
    return " ".join(sentence.split()) in screen.words
