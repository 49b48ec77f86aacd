"""Carries out what is typed at a table."""

import trio

from client.actions import leaving, needs, playing, questions, table
from client.actions.action import CannotDo, Choice
from client.actions.kinds import Command, Exit, Page, Submenu, TableAction
from client.connect.lobby import LobbyAccess
from client.controller import Asked, Controller
from client.modes import keyboard
from client.modes.plain import my_lobby, pages, words
from client.modes.plain.looking_back import LookingBack
from client.modes.plain.narrator import Narrator
from client.modes.plain.speech import aloud
from client.output import say
from client.text import card_parser, fields
from client.text.cards import spoken_list
from client.text.language import _, ngettext
from netcards.cards import DECK, Cards
from netcards.game.deal import Step
from netcards.hearts import IllegalMove, Reason, View
from netcards.hearts.rules import PASS_SIZE

_SECONDS_FOR_A_PIPE_TO_WAIT = 3


class Typist:
    """Reads the player's lines at one table, and treats each as a command, an answer or cards."""

    def __init__(self, controller: Controller, lobby: LobbyAccess, narrator: Narrator) -> None:
        self._controller = controller
        self._lobby = lobby
        self._narrator = narrator
        self._looking_back = LookingBack(controller.user)
        self._last_listed: dict[type[Submenu], list[Choice]] = {}
        """The choices that each submenu last printed. A typed number refers to that list, even
        if the choices have changed since."""

    async def listen(self) -> Exit:
        """Carries out each line until the player leaves the table, and returns how they left."""
        while True:
            line = await words.ask()
            if not keyboard.is_terminal():
                with trio.move_on_after(_SECONDS_FOR_A_PIPE_TO_WAIT):
                    await self._controller.changed.until(self._is_table_waiting)
            with words.explaining_bad_input():
                way_out = await self._obey(line)
                if way_out:
                    return way_out

    def _is_table_waiting(self) -> bool:
        """Whether the table is waiting for a person or for the lobby, or its game is over.

        A pipe's lines arrive before they are needed, so each line is held until this is true, for
        at most `_SECONDS_FOR_A_PIPE_TO_WAIT`.
        """
        snapshot = self._controller.snapshot
        if snapshot.failed_connections:
            return True
        if not (self._controller.is_ready and snapshot.room):
            return False
        if snapshot.table is None:
            return None in snapshot.room.players or bool(
                snapshot.starts_at or snapshot.room.held_by
            )
        others = snapshot.table.due - {snapshot.table.seat}
        awaits_a_person = any(not snapshot.table.holders[seat].hosted for seat in others)
        is_waiting_for_a_move = snapshot.table.step in (Step.PASS, Step.PLAY) and awaits_a_person
        return bool(
            snapshot.question or snapshot.table.result or snapshot.away or is_waiting_for_a_move
        )

    async def _obey(self, line: str) -> Exit | None:
        if fields.is_yes(line) or fields.is_no(line):
            return await self._act(self._answer(is_yes=fields.is_yes(line)))
        typed = words.find(table.ACTIONS, line)
        if typed is None:
            await self._choose_cards(line)
            return None
        if self._is_about_a_past_game(typed.kind):
            await self._look_back(typed)
            return None
        if issubclass(typed.kind, Submenu) and typed.rest.isdecimal():
            return await self._act(self._listed_choice(typed.kind, typed.rest))
        typed.kind.check(self._controller)
        return await self._act(typed.kind.read(typed.rest, self._controller), typed.rest)

    async def _act(self, action: TableAction, typed: str = "") -> Exit | None:
        controller = self._controller
        match action:
            case Exit():
                return await self._leave(action)
            case Command():
                _say_if_any(await action.do(controller))
            case Submenu():
                self._list_choices(action)
            case Page():
                request = pages.Request(action, typed, controller, self._lobby, self._looking_back)
                await pages.PRESENTERS[type(action)](request)
        return None

    def _is_about_a_past_game(self, kind: words.Kind) -> bool:
        """Whether `why`, `replay` or `coach` is about a replay or a stored game, not live play."""
        if kind is playing.Why:
            return self._looking_back.is_at_a_trick and not self._controller.snapshot.question
        has_no_game = self._controller.snapshot.table is None
        means_another_game = has_no_game or self._looking_back.has_chosen_game
        return kind in (playing.Replay, playing.Coach) and means_another_game

    async def _look_back(self, typed: words.Typed) -> None:
        if typed.kind is playing.Why:
            await self._looking_back.why(typed.rest)
        elif typed.kind is playing.Replay:
            await self._looking_back.replay(typed.rest)
        else:
            await self._looking_back.coach()

    def _answer(self, *, is_yes: bool) -> TableAction:
        """The action that yes or no stands for, in the notice that the player was last asked."""
        question = self._narrator.status.question
        answer = question and (question.yes if is_yes else question.no)
        if not answer:
            raise CannotDo(_("There is nothing to vote on."))
        return answer.action

    def _list_choices(self, submenu: Submenu) -> None:
        choices = submenu.choices(self._controller)
        self._last_listed[type(submenu)] = choices
        for number, choice in enumerate(choices, start=1):
            say(aloud(words.instruction(f"{words.name_of(type(submenu))} {number}", choice)))
        if not choices:
            say(_("There is nothing to choose from."))

    def _listed_choice(self, kind: type[Submenu], typed: str) -> TableAction:
        """The choice that has this number in the list that the submenu last printed.

        If it has printed no list, the number is read as the action's argument, because a person's
        name can be a number.
        """
        kind.check(self._controller)
        if kind not in self._last_listed:
            return kind.read(typed, self._controller) if kind.argument else kind()
        choices = self._last_listed[kind]
        chosen = choices[words.read_number(typed, len(choices)) - 1].action
        if chosen not in [choice.action for choice in kind().choices(self._controller)]:
            raise CannotDo(_("That is no longer possible."))
        return chosen

    async def _leave(self, way_out: Exit) -> Exit | None:
        controller = self._controller
        way_out.check(controller)
        # Against bots nobody is kept waiting, so the player keeps the seat and can resume.
        if isinstance(way_out, leaving.Leave) and controller.is_solo:
            way_out = leaving.Quit()
        if not await self._is_sure(way_out):
            say(_("You stay."))
            return None
        _say_if_any(await way_out.do(controller))
        return way_out

    async def _is_sure(self, way_out: Exit) -> bool:
        """Whether to go on leaving.

        It asks before a bot is given the seat, before the game is dropped, and before quitting
        stops a lobby that this player hosts.
        """
        match way_out:
            case leaving.Leave() if needs.is_playing(self._controller.snapshot):
                return await words.confirm(_("Give your seat to a bot and leave?"))
            case leaving.Drop():
                return await words.agrees(questions.drop_game())
            case leaving.Quit():
                return await my_lobby.confirm_leaving(self._lobby)
        return True

    async def _choose_cards(self, line: str) -> None:
        view = self._controller.snapshot.question
        try:
            cards = card_parser.read_exactly(line, view.cards if view else DECK)
        except card_parser.NotACard as mistake:
            if view is None:
                raise words.unknown(line) from None
            raise CannotDo(f"{mistake} " + _("Type help for the commands.")) from None
        if view is None:
            if cards:
                raise IllegalMove(Reason.NOT_NOW)
        elif not cards:
            self._narrator.ask(Asked(view))
        elif view.board is None:
            await self._pass(cards, view)
        elif len(cards) > 1:
            say(_("Play one card at a time."))
        else:
            await playing.Play(cards).do(self._controller)

    async def _pass(self, typed: Cards, view: View) -> None:
        """Passes three cards, which may be typed together or over several lines.

        When fewer than three are typed, each is added to the cards picked so far, or is put back if
        it was picked already.
        """
        controller = self._controller
        cards = typed
        if len(typed) < PASS_SIZE:
            for card in typed:
                if card not in view.cards:
                    raise IllegalMove(Reason.NOT_HELD, card)
            cards = tuple(set(controller.picked).symmetric_difference(typed))
        if len(cards) >= PASS_SIZE:
            await playing.Play(cards).do(controller)
            return
        controller.pick(cards)
        sentence = ngettext(
            "Picked: {{cards}}. Type {count} more card.",
            "Picked: {{cards}}. Type {count} more cards.",
            PASS_SIZE - len(cards),
        )
        say(sentence.format(cards=spoken_list(cards)))


def _say_if_any(news: str) -> None:
    if news:
        say(news)
