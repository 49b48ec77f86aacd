"""The player's turn: choosing by arrows, mouse or typing, and the help that they asked for."""

from collections.abc import Hashable, Sequence
from typing import NoReturn

import trio

from client import assist
from client.screens.game.choice import Choice, open_cards
from client.screens.game.pacer import Pacer
from client.text import card_parser, rules
from client.text.cards import label, labels, spoken
from client.text.language import N_, _
from client.ui import widgets
from client.ui.display import Display
from client.ui.menu import Item, Menu
from netcards.cards import Card, Cards
from netcards.hearts import IllegalMove, Reason, View
from netcards.hearts.rules import PASS_SIZE
from netcards.io import unattended
from netcards.io.session import Session

_MOST_TYPED = 80
_BEFORE_A_FORCED_CARD = 0.4


class Turn:
    def __init__(self, display: Display, session: Session, pacer: Pacer) -> None:
        assert session.seat is not None
        self._display, self._pacer = display, pacer
        self._session, self._seat = session, session.seat
        self.choice = Choice()

    async def watch(self) -> NoReturn:
        """Calls the player when it is their turn, and plays for them when they have asked it to."""
        pacer, display = self._pacer, self._display
        while True:
            display.set_title(_("Hearts"))
            await pacer.changed.until(pacer.question)
            view = self._asked()
            is_new = self.choice.begin(view)
            profile = display.user.profile
            if cards := assist.plays_itself(view, profile):
                is_forced = not assist.nothing_at_stake(view.board, view.rules)
                await trio.sleep(is_forced * _BEFORE_A_FORCED_CARD * assist.slowness(profile))
            else:
                display.set_title(_("Your turn") + " - " + _("Hearts"))
                if profile.bell and is_new:
                    display.terminal.bell()
                cards = await self._wait_for_player(view, profile.turn_timer)
            if cards:
                await unattended.answer(self._session, view, cards)

    async def press(self, key: Hashable) -> None:
        self.choice.objection = ""
        try:
            await self._press(key)
        except IllegalMove as illegal:
            self.choice.objection = rules.objection(illegal)
        except card_parser.NotUnderstood as error:
            self.choice.objection = str(error)

    async def _wait_for_player(self, view: View, timer: int) -> Cards:
        """Nothing if the player moves in time; otherwise the cards to play for them."""
        deadline = self.choice.deadline = trio.current_time() + timer if timer else None
        while self._pacer.question() == view:
            if deadline is not None and trio.current_time() >= deadline:
                return await assist.hint(view)
            self._display.refresh()
            with trio.move_on_after(1 if timer else float("inf")):
                await self._pacer.changed.wait()
        return ()

    def _asked(self) -> View:
        if (view := self._pacer.question()) is None:
            raise IllegalMove(Reason.NOT_NOW)
        return view

    async def _press(self, key: Hashable) -> None:
        choice, view = self.choice, self._pacer.question()
        if view:
            choice.begin(view)
        if isinstance(key, Card):
            self._take(key)
        elif key == "!":
            await self._hint()
        elif key == "*":
            self._asked()
            self._session.submit(self._seat.claim())
        elif key == "enter" and choice.typed.strip():
            await self._enter_typed()
        elif key in ("enter", "up") or (key == " " and not choice.typed):
            self._confirm(view, key)
        elif key in ("left", "right") and view:
            choice.move(view, 1 if key == "right" else -1)
        elif key in ("home", "end") and view:
            choice.cursor = open_cards(view)[0 if key == "home" else -1]
        else:
            choice.typed = widgets.edit(choice.typed, key, _MOST_TYPED)

    def _confirm(self, view: View | None, key: Hashable) -> None:
        if view is None:
            self._pacer.hurry()
        elif key == "enter" and len(self.choice.picked) == PASS_SIZE:
            self._pass(self.choice.picked)
        elif self.choice.cursor:
            self._take(self.choice.cursor)

    def _take(self, card: Card) -> None:
        view = self._asked()
        if view.board is not None:
            self._session.submit(self._seat.play(card))
        elif card not in view.cards:
            raise IllegalMove(Reason.NOT_HELD, card)
        elif not self.choice.toggle(card):
            self.choice.objection = _("Three are picked: choose one of them to put it back.")

    def _pass(self, cards: Sequence[Card]) -> None:
        self._session.submit(self._seat.pass_cards(cards))
        self.choice.picked = []

    async def _enter_typed(self) -> None:
        view = self._asked()
        line, self.choice.typed = self.choice.typed, ""
        cards = []
        for meanings in card_parser.read(line, view.cards):
            if (card := await self._settle(meanings)) is None:
                return
            cards.append(card)
        if self._asked() != view:
            raise IllegalMove(Reason.NOT_NOW)
        if len(cards) == 1:
            self._take(cards[0])
        elif view.board is None and len({*self.choice.picked, *cards}) == PASS_SIZE > len(cards):
            for card in set(cards).difference(self.choice.picked):
                self._take(card)
        elif view.board is None:
            self._pass(cards)
        else:
            self.choice.objection = _("Play one card at a time.")

    async def _settle(self, meanings: Cards) -> Card | None:
        if len(meanings) == 1:
            return meanings[0]
        items = [Item(spoken(card), card, detail=label(card)) for card in meanings]
        return await Menu(N_("Which one?"), lambda: items, width=34).pick(self._display)

    async def _hint(self) -> None:
        view = self._asked()
        cards = await assist.hint(view)
        if self._pacer.question() == view:
            self.choice.cursor, self.choice.picked = cards[0], list(cards) if len(cards) > 1 else []
            self.choice.advice = _("Hint: {cards}.").format(cards=labels(cards))
