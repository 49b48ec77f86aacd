"""The game screen: it draws the controller's snapshot, and turns keys into actions."""

import math
from collections.abc import Hashable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import replace
from typing import NoReturn

import trio

from client.actions import leaving, playing, seats, talking
from client.actions.action import Action
from client.actions.kinds import Exit, TableAction
from client.actions.needs import table_of
from client.screens.any_table import menus, shortcuts
from client.screens.any_table.banner import TIME_TO_READ, Banner
from client.screens.any_table.presenter import Presenter
from client.screens.card_table.notice import Notice
from client.screens.card_table.turn import Turn
from client.screens.playing import pages, waits
from client.screens.playing.pacer import Pacer
from client.screens.playing.render import Renderer
from client.text import coaching
from client.text.language import N_, _
from client.ui import keys, widgets
from client.ui.bindings import Binding
from client.ui.canvas import Canvas
from client.ui.display import Quit
from netcards.io.tasks import background
from netcards.player.table_view import TableView


class GameScreen:
    def __init__(self, presenter: Presenter, wins: Mapping[str, int]) -> None:
        """`wins` counts the games won earlier this evening, by name."""
        own_pages = {**pages.PAGES, playing.Hint: self._hint, playing.Why: self._why}
        self._presenter = replace(presenter, pages={**own_pages, **presenter.pages})
        self._display = presenter.display
        self._controller = presenter.controller
        self._pacer = Pacer(self._controller, self._ring_bell)
        self._turn = Turn(self._display)
        self._banner = Banner(self._controller)
        self._renderer = Renderer(self._presenter, self._pacer, self._turn.choice, wins)
        self._game_over_at = math.inf

    @property
    def _table(self) -> TableView:
        return table_of(self._controller)

    async def run(self) -> Exit:
        display = self._display
        with display.layer(self._draw):
            async with background() as nursery:
                nursery.start_soon(self._pacer.run)
                nursery.start_soon(self._follow_changes)
                nursery.start_soon(self._finish_when_over)
                nursery.start_soon(display.follow, self._pacer.changed)
                # If the player was typing as the game began, open the chat so that they can finish.
                way_out = (
                    await self._step(talking.Chat()) if self._presenter.chat.has_draft else None
                )
                while way_out is None:
                    way_out = await self._step()
                    self._update()
        display.set_title(_("Hearts"))
        return way_out

    def _draw(self, canvas: Canvas) -> None:
        snapshot = self._controller.snapshot
        notice = self._banner.notice
        advice = self._turn.choice.advice
        if snapshot.question and advice and not (notice and notice.is_question):
            notice = Notice(advice)
        self._renderer.draw(canvas, snapshot, notice, trio.current_time())
        widgets.key_bar(canvas, self._bindings())

    async def _follow_changes(self) -> NoReturn:
        """Redraw when the table changes, and when a timer on the screen needs a new figure."""
        controller = self._controller
        while True:
            self._update()
            with trio.move_on_at(waits.next_change(controller.snapshot, trio.current_time())):
                await controller.changed.wait()

    def _update(self) -> None:
        snapshot = self._controller.snapshot
        self._turn.set_question(snapshot.question, self._pacer.paused_until)
        # If the turn's time runs out, the cards chosen so far are part of what is played.
        self._controller.pick(self._turn.chosen_so_far())
        if self._banner.update() and snapshot.vote:
            self._ring_bell(None)
        title = _("Hearts")
        self._display.set_title(_("Your turn") + f" - {title}" if snapshot.question else title)
        self._display.refresh()

    async def _finish_when_over(self) -> None:
        await self._controller.changed.until(lambda: self._table.result)
        self._game_over_at = trio.current_time()
        # From here on, typing is chat.
        self._turn.choice.typed.clear()
        await self._controller.finish()

    def _ring_bell(self, nudged_by: str | None) -> None:
        """Ring if the player has the bell on. A nudge rings even if it is off."""
        if nudged_by is not None or self._display.user.profile.bell:
            self._display.terminal.bell()

    def _bindings(self) -> list[Binding]:
        if self._pacer.sheet:
            bindings = [keys.SKIP.with_label(N_("next hand")), keys.REPLAY]
        elif not self._table.result:
            bindings = self._bindings_in_play()
        elif self._presenter.chat.has_draft:
            return [keys.SUBMIT, keys.BACK]
        else:
            bindings = self._bindings_afterwards()
        if not self._controller.is_solo:
            # After the game whatever is typed is chat, so the key bar need not say how.
            chat = keys.CHAT.with_label("") if self._table.result else keys.CHAT
            bindings += [chat, keys.FINGERPRINT.with_label("")]
        return [*bindings, keys.HELP, keys.MENU]

    def _bindings_afterwards(self) -> list[Binding]:
        bindings = [keys.SKIP.with_label("")] if self._turn.is_skipping else []
        again = (
            keys.REMATCH.with_label(N_("to the group")) if self._controller.group else keys.REMATCH
        )
        bindings.append(again.ignoring_presses_before(self._game_over_at + TIME_TO_READ))
        bindings += [
            key for key in keys.AFTER_A_GAME if shortcuts.is_available(key, self._controller)
        ]
        return [*bindings, keys.SCORES.with_label("")]

    def _bindings_in_play(self) -> list[Binding]:
        """The keys during a hand. Several are bound but named on the key bar only when of use."""
        snapshot = self._controller.snapshot
        now = trio.current_time()
        bindings = [*self._banner.bindings(), *self._turn.bindings()]
        on_key_bar = [keys.LAST_TRICK, keys.SCORES]
        if snapshot.can_claim:
            on_key_bar = [keys.CLAIM]
        elif snapshot.question:
            on_key_bar = list(keys.FOR_HINTS) if self._table.charter.options.hints else []
        elif self._table.holds_seat and waits.slow_seats(snapshot, now):
            bindings.append(keys.NUDGE)
            on_key_bar = [keys.SCORES]
        if self._banner.notice is None and waits.can_vote_for_a_bot(snapshot, now):
            bindings.append(keys.AGREE.with_label(N_("vote")))
        others = (*keys.FOR_HINTS, keys.CLAIM, keys.LAST_TRICK, keys.SCORES, keys.REPLAY)
        return [*bindings, *(key if key in on_key_bar else key.with_label("") for key in others)]

    async def _step(self, action: TableAction | None = None) -> Exit | None:
        """Carry out `action`, or else the next one that is read. Returns the exit, if any."""
        try:
            return await self._presenter.present(action or await self._read())
        except Quit:
            return await self._presenter.present(leaving.Quit())

    async def _read(self) -> TableAction | None:
        """The next action that the player asks for. None if the key was dealt with here."""
        typed = self._turn.choice.typed
        if self._table.result:
            typed = self._presenter.chat.draft
        pressed = await self._display.read(self._bindings, typed)
        self._presenter.reply = None
        self._turn.choice.objection = ""
        meaning = shortcuts.meaning(pressed, self._controller)
        if isinstance(meaning, Action):
            return meaning
        match pressed:
            case keys.MENU | keys.BACK if typed.text:
                typed.clear()
            case keys.MENU:
                return await menus.main(self._display, self._controller)
            case keys.AGREE | keys.DECLINE:
                # With no notice, only AGREE is bound, to vote for a bot.
                return self._banner.answer(pressed) if self._banner.notice else seats.Vote()
            case keys.WHY:
                return playing.Why(self._turn.choice.selected_cards())
            case keys.SKIP:
                self._skip()
            case _ if self._table.result:
                await self._chat_afterwards(pressed)
            case keys.SUBMIT if self._pacer.is_pausing or self._turn.is_skipping:
                self._skip()
            case _:
                cards = await self._turn.act(pressed)
                return playing.Play(cards) if cards else None
        return None

    def _skip(self) -> None:
        self._turn.note_skip()
        self._pacer.hurry()

    async def _chat_afterwards(self, pressed: Hashable) -> None:
        """Handle typing after the game. Against bots there is no chat, so the text is dropped."""
        chat = self._presenter.chat
        if self._controller.is_solo:
            chat.draft.clear()
        elif pressed == keys.SUBMIT:
            await chat.send()

    async def _hint(self, _presenter: Presenter, _page: playing.Hint) -> None:
        view = self._controller.snapshot.question
        with self._coach_thinking():
            hint = await self._controller.hint()
        if self._controller.snapshot.question == view:
            self._turn.choice.advise(hint.cards)
            self._turn.choice.advice = coaching.hint(hint, self._names())
            self._turn.accept_enter_at_once()

    async def _why(self, _presenter: Presenter, page: playing.Why) -> None:
        view = self._controller.snapshot.question
        with self._coach_thinking():
            verdict = await self._controller.why(page.cards)
        if self._controller.snapshot.question == view:
            self._turn.choice.advice = coaching.why(verdict, self._names())

    @contextmanager
    def _coach_thinking(self) -> Iterator[None]:
        """Say that the coach is thinking, for the length of the block.

        On a slow machine the answer takes seconds, and the key would seem to do nothing.
        """
        self._presenter.reply = (_("The coach is thinking…"), "felt.soft")
        self._display.refresh()
        try:
            yield
        finally:
            self._presenter.reply = None

    def _names(self) -> list[str]:
        return [holder.name for holder in self._table.holders]
