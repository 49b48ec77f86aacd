"""The game screen: it draws the controller's snapshot, and turns keys into commands."""

import math
from collections.abc import Hashable, Mapping
from typing import NoReturn

import trio

from client.connect.lobby import LobbyAccess
from client.controller import Controller
from client.screens.card_table.notice import Notice
from client.screens.card_table.turn import Turn
from client.screens.common import hosting, pages, scores
from client.screens.common.chat import Chat
from client.screens.common.preferences import edit_preferences
from client.screens.looking_back import replay
from client.screens.playing import dialogs, notices, waits
from client.screens.playing.dialogs import Next as Next
from client.screens.playing.dialogs import Page
from client.screens.playing.notices import Dialog, Dismiss
from client.screens.playing.pacer import Pacer
from client.screens.playing.render import Renderer
from client.text import coaching, narration, problems, rules
from client.text.language import N_, _
from client.ui import keys, widgets
from client.ui.canvas import Canvas
from client.ui.display import Display, Quit
from client.ui.menu import Menu
from netcards.hearts import IllegalMove
from netcards.io.tasks import background
from netcards.player.commands import Agree, Choose, Claim, Decline, Sit, Unavailable
from netcards.player.table_view import TableView
from netcards.protocol.messages import Nudge, Say

# In seconds. A key pressed sooner after a question appears was not an answer to it.
_TIME_TO_READ = 0.5


class GameScreen:
    def __init__(
        self,
        display: Display,
        lobby: LobbyAccess,
        controller: Controller,
        chat: Chat,
        tally: Mapping[str, int],
    ) -> None:
        self._display, self._lobby, self._controller, self._chat = display, lobby, controller, chat
        self._pacer = Pacer(controller, display.user, self._call)
        self._turn = Turn(display)
        self._renderer = Renderer(lobby, self._pacer, self._turn.choice, chat, tally)
        self._notice: Notice | None = None
        self._dismissed: set[str] = set()
        self._notice_at = self._over_at = math.inf

    @property
    def _table(self) -> TableView:
        table = self._controller.snapshot.table
        assert table is not None
        return table

    async def run(self) -> Next:
        display = self._display
        with display.layer(self._draw):
            async with background() as nursery:
                nursery.start_soon(self._pacer.run)
                nursery.start_soon(self._follow)
                nursery.start_soon(self._finish)
                nursery.start_soon(display.follow, self._pacer.changed)
                # Whoever was typing as the game began keeps their line.
                action: Hashable = keys.CHAT if self._chat.has_draft else None
                while (outcome := await self._step(action)) is None:
                    action = None
                    self._take_stock()
        display.set_title(_("Hearts"))
        return outcome

    def _draw(self, canvas: Canvas) -> None:
        self._renderer.draw(canvas, self._controller.snapshot, self._notice, trio.current_time())
        widgets.key_bar(canvas, self._bindings())

    async def _follow(self) -> NoReturn:
        """Redraws at each change, and otherwise only when a time that is shown moves on."""
        controller = self._controller
        while True:
            self._take_stock()
            with trio.move_on_at(waits.next_change(controller.snapshot, trio.current_time())):
                await controller.changed.wait()

    def _take_stock(self) -> None:
        display, snapshot, now = self._display, self._controller.snapshot, trio.current_time()
        self._turn.follow(snapshot.question, self._pacer.paused_until)
        before = self._notice
        notice = notices.current(snapshot, display.user.options, self._dismissed, now)
        if snapshot.question and self._turn.choice.reason and not (notice and notice.is_question):
            notice = Notice(self._turn.choice.reason)
        self._notice = notice
        if notice and (before is None or notice.answers != before.answers):
            self._notice_at = now
            if snapshot.vote:
                self._call(None)
        is_wanted = snapshot.question is not None
        display.set_title(_("Your turn") + " - " + _("Hearts") if is_wanted else _("Hearts"))
        display.refresh()

    async def _finish(self) -> None:
        await self._controller.changed.until(lambda: self._table.result)
        self._over_at = trio.current_time()
        # From here on, typing is chat.
        self._turn.choice.typed.clear()
        await self._controller.finish()

    def _call(self, friend: str | None) -> None:
        """A nudge is for someone who has looked away, so it rings even if the bell is off."""
        if self._display.user.profile.bell if friend is None else not self._chat.is_muted(friend):
            self._display.terminal.bell()

    def _bindings(self) -> list[keys.Binding]:
        snapshot, table = self._controller.snapshot, self._table
        always = [keys.CHAT, keys.HELP, keys.MENU]
        if self._pacer.sheet:
            return [keys.SKIP.called(N_("next hand")), keys.REPLAY, *always]
        if table.result:
            if self._turn.choice.typed.text:
                return [keys.SUBMIT, keys.BACK]
            rematch = keys.REMATCH.since(self._over_at + _TIME_TO_READ)
            skip = [keys.SKIP.called("")] * self._turn.is_skipping
            review = [keys.REVIEW] * (table.seat is not None)
            sheet = keys.SCORES.called("") if review else keys.SCORES
            return [*skip, rematch, *review, keys.REPLAY, sheet, *always]
        answers = self._notice.answers if self._notice else ()
        # The notice has buttons of its own.
        bindings = [key.called("").since(self._notice_at + _TIME_TO_READ) for key, _it in answers]
        bindings += self._turn.bindings()
        bindings += [keys.NUDGE] * bool(self._nudgeable())
        shown = {keys.LAST_TRICK, keys.SCORES}
        if snapshot.can_claim:
            shown = {keys.CLAIM}
        elif snapshot.question:
            is_useful = table.charter.options.hints and not self._turn.choice.is_pass_ready
            shown = {keys.HINT} if is_useful else set()
        elif keys.NUDGE in bindings:
            shown = {keys.SCORES}
        extras = (keys.HINT, keys.CLAIM, keys.LAST_TRICK, keys.SCORES, keys.REPLAY)
        return [*bindings, *(key if key in shown else key.called("") for key in extras), *always]

    def _nudgeable(self) -> list[int]:
        snapshot, table = self._controller.snapshot, self._table
        may_nudge = table.in_control and not snapshot.question
        return waits.slow(snapshot, trio.current_time()) if may_nudge else []

    async def _step(self, action: Hashable) -> Next | None:
        try:
            try:
                return await self._act(action or await self._read())
            except Quit:
                return await dialogs.leave(self._display, self._lobby, self._controller)
        except IllegalMove as illegal:
            self._turn.choice.objection = rules.objection(illegal)
        except Unavailable as unavailable:
            self._turn.choice.objection = problems.describe(unavailable)
        return None

    async def _read(self) -> Hashable:
        """The next thing that the player means, with a notice's key turned into its answer."""
        typed = self._turn.choice.typed
        action = await self._display.read(self._bindings, typed)
        self._turn.choice.objection = ""
        if action in (keys.AGREE, keys.DECLINE):
            is_read = trio.current_time() >= self._notice_at + _TIME_TO_READ
            return dict(self._notice.answers).get(action) if self._notice and is_read else None
        if action in (keys.MENU, keys.BACK) and typed.text:
            typed.clear()
            return None
        if action == keys.MENU:
            menu = Menu(
                N_("Menu"),
                lambda: dialogs.menu_items(self._controller.snapshot, self._lobby),
                width=44,
            )
            return await menu.pick(self._display)
        return action

    async def _act(self, action: Hashable) -> Next | None:
        controller, turn = self._controller, self._turn
        match action:
            case None:
                pass
            case Next():
                return action
            case keys.QUIT:
                raise Quit
            case keys.REMATCH:
                if self._table.in_control and controller.snapshot.online and not self._lobby.solo:
                    controller.send(Say(_("Rematch! Come and join me.")))
                return Next.ROOM
            case Dialog.MOVE:
                return await dialogs.move(self._display)
            case Dialog.VOTE:
                return await self._act(await dialogs.vote(self._display, controller.snapshot))
            case Agree() | Decline() | Sit():
                controller.send(action)
            case Dismiss(text=words):
                self._dismissed.add(words)
            case keys.NUDGE:
                self._nudge()
            case keys.HINT:
                await self._hint()
            case keys.CLAIM if controller.snapshot.question:
                controller.send(Claim())
            case keys.EDITED if self._table.result:
                pass
            case keys.SUBMIT if self._table.result:
                if said := turn.choice.typed.cleaned():
                    controller.send(Say(said))
                turn.choice.typed.clear()
            case keys.SKIP | keys.SUBMIT if action == keys.SKIP or self._is_pausing():
                turn.skipped()
                self._pacer.hurry()
            case _ if not await self._open_page(action):
                if cards := await turn.act(action):
                    controller.send(Choose(cards))
        return None

    def _is_pausing(self) -> bool:
        return self._pacer.is_pausing or self._turn.is_skipping

    def _nudge(self) -> None:
        if seats := self._nudgeable():
            for seat in seats:
                self._controller.send(Nudge(seat))
            names = narration.names(self._table.holders, seats)
            self._pacer.news = _("You nudged {names}.").format(names=names)

    async def _hint(self) -> None:
        view, choice = self._controller.snapshot.question, self._turn.choice
        # Asking again about the same position is not counted again.
        if not (view and choice.advised):
            hint = await self._controller.hint()
            if self._controller.snapshot.question != view:
                return
            names = [holder.name for holder in self._table.holders]
            choice.advised = hint.cards
            choice.reason = coaching.hint(hint, names) if hint.why else ""
        choice.advise(choice.advised)
        self._turn.trust_enter()

    async def _open_page(self, action: Hashable) -> bool:
        display, table = self._display, self._table
        match action:
            case keys.CHAT:
                await self._chat.open()
            case Page.MUTE:
                await self._chat.choose_muted()
            case keys.HELP:
                await pages.show_help(display, table.rules, table.charter.options)
            case keys.LAST_TRICK:
                await widgets.show(display, self._draw_last_trick, keys.LAST_TRICK)
            case keys.SCORES:
                await scores.show(display, lambda: self._controller.snapshot)
            case keys.REPLAY | keys.REVIEW:
                await replay.of_table(display, table, coach_first=action == keys.REVIEW)
            case Page.FAIRNESS:
                await pages.show_fairness(display, table.charter, table.sheets, table)
            case Page.PREFERENCES:
                await edit_preferences(display)
            case Page.MY_LOBBY:
                await hosting.manage(display, self._lobby)
            case _:
                return False
        return True

    def _draw_last_trick(self, canvas: Canvas) -> None:
        pages.draw_last_trick(canvas, self._table)
