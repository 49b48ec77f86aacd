"""The player's turn: from arrows, clicks and typing to the cards that they mean."""

import math
import string
from collections.abc import Hashable
from contextlib import suppress

import trio

from client.screens.card_table.choice import PendingMove
from client.text import card_parser, rules
from client.text.cards import label, spoken
from client.text.language import N_, _
from client.ui import keys
from client.ui.display import Display
from client.ui.menu import Item, Menu
from netcards.cards import Card, Cards
from netcards.hearts import IllegalMove, Reason, View
from netcards.hearts.rules import PASS_SIZE
from netcards.hearts.view import checked_pass

# In seconds. A key pressed this soon after a pause ended was meant for the pause.
_REACTION_TIME = 0.3
# In seconds. For this long after the player skips a pause, Enter skips again instead of playing, so
# that tapping through pauses plays no card.
_SKIP_WINDOW = 0.5


class Turn:
    """Turns the player's input into a pass or a card. `choice` holds the move so far."""

    def __init__(self, display: Display) -> None:
        self._display = display
        self.choice = PendingMove()
        self._view: View | None = None
        """The position in which the player must move, or None. It has no board during the pass."""
        self._ready_at = -math.inf
        """An Enter that was pressed before this time does not play the card under the cursor."""
        self._skipped_at = -math.inf

    def set_question(self, question: View | None, paused_until: float) -> None:
        """Set the position in which the player must move, or None if it is not their turn.

        `paused_until` is when the latest pause ends. Enter plays no card until shortly after that.
        """
        self.choice.high_to_low = self._display.user.profile.high_to_low
        if question and question != self._view:
            self._ready_at = max(trio.current_time(), paused_until + _REACTION_TIME)
            self.choice.begin(question)
        self._view = question

    def chosen_so_far(self) -> Cards:
        """What the player has picked, typed or moved the cursor to, and not yet confirmed."""
        view = self._view
        if view is None:
            return ()
        typed: Cards = ()
        with suppress(card_parser.NotUnderstood):
            typed = card_parser.read_exactly(self.choice.typed.text, view.cards)
        if view.board is None:
            return tuple(dict.fromkeys([*self.choice.picked, *typed]))
        return typed or (self.choice.selected_cards() if self.choice.has_moved_cursor else ())

    def note_skip(self) -> None:
        self._skipped_at = trio.current_time()

    @property
    def is_skipping(self) -> bool:
        """Whether the player has only just skipped a pause, so that Enter should skip again."""
        return trio.current_time() < self._skipped_at + _SKIP_WINDOW

    def accept_enter_at_once(self) -> None:
        """Lift the delays on Enter, because the player has shown that they see the question."""
        self._skipped_at = -math.inf
        self._ready_at = min(self._ready_at, trio.current_time())

    def bindings(self) -> list[keys.Binding]:
        if self._view is None:
            return [keys.SKIP.with_label("")]
        skip = [keys.SKIP.with_label("")] if self.is_skipping else []
        moves = [keys.LEFT, keys.NEXT_CARD, keys.FIRST, keys.LAST]
        play = keys.PLAY.ignoring_presses_before(self._ready_at)
        if self._view.board is not None:
            return [*moves, *skip, play]
        return [
            *moves,
            keys.PICK,
            *skip,
            play.with_label(N_("pass") if self.choice.is_pass_ready else ""),
        ]

    async def act(self, action: Hashable) -> Cards:
        """Apply one input. Returns the pass or the card if that completes a legal move, else ()."""
        self.choice.objection = ""
        if action == keys.SKIP:
            self.note_skip()
            return ()
        if action == keys.EDITED:
            # No card starts with punctuation: it was a key that does not apply just now.
            if self.choice.typed.text[:1] in string.punctuation:
                self.choice.typed.clear()
            self.accept_enter_at_once()
            return ()
        try:
            if self._view is None:
                raise IllegalMove(Reason.NOT_NOW)
            return await self._act(action, self._view)
        except IllegalMove as illegal:
            self.choice.objection = rules.objection(illegal)
        except card_parser.NotUnderstood as error:
            self.choice.objection = str(error)
        return ()

    async def _act(self, action: Hashable, view: View) -> Cards:
        choice = self.choice
        self.accept_enter_at_once()
        match action:
            case Card():
                return self._play_or_pick(action, view)
            case keys.SUBMIT:
                return await self._enter_typed(view)
            case keys.PLAY if choice.is_pass_ready:
                return checked_pass(choice.picked, view.cards)
            case keys.PLAY | keys.PICK if choice.cursor:
                return self._play_or_pick(choice.cursor, view)
            case keys.LEFT | keys.NEXT_CARD:
                choice.move(view, -1 if action == keys.LEFT else 1)
            case keys.FIRST | keys.LAST:
                choice.point_at(choice.selectable_cards(view)[0 if action == keys.FIRST else -1])
        return ()

    def _play_or_pick(self, card: Card, view: View) -> Cards:
        """In play, check the card and return it. In a pass, pick it or put it back; return ()."""
        if view.board is not None:
            view.board.check(card, view.cards)
            return (card,)
        if card not in view.cards:
            raise IllegalMove(Reason.NOT_HELD, card)
        if not self.choice.toggle(card):
            self.choice.objection = _("Three are picked: choose one of them to put it back.")
        return ()

    async def _enter_typed(self, view: View) -> Cards:
        cards = []
        picked = self.choice.picked
        for candidates in card_parser.read(self.choice.typed.take(), view.cards):
            card = await self._ask_which(candidates)
            if card is None:
                return ()
            cards.append(card)
        # The turn may have ended while the player was being asked which card they meant.
        if self._view != view:
            raise IllegalMove(Reason.NOT_NOW)
        if len(cards) == 1:
            return self._play_or_pick(cards[0], view)
        if view.board is not None:
            self.choice.objection = _("Play one card at a time.")
        elif len(cards) < PASS_SIZE and len({*picked, *cards}) == PASS_SIZE:
            # Two typed cards complete a pass that was begun with the cursor.
            for card in set(cards).difference(picked):
                self._play_or_pick(card, view)
        else:
            return checked_pass(cards, view.cards)
        return ()

    async def _ask_which(self, candidates: Cards) -> Card | None:
        """The card that the player meant, of those that their text could mean. None for Escape."""
        if len(candidates) == 1:
            return candidates[0]
        items = [Item(spoken(card), card, detail=label(card)) for card in candidates]
        return await Menu(N_("Which one?"), lambda: items, width=34).pick(self._display)
