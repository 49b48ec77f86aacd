"""What can be done in the waiting room. Typing is chat, and everything else is a button."""

from collections.abc import Hashable, Iterator, Mapping
from contextlib import contextmanager, suppress

from client.connect.lobby import LobbyAccess
from client.controller import Controller
from client.screens.common import hosting, preferences
from client.screens.common.chat import Chat
from client.screens.common.rules_form import RulesForm
from client.screens.waiting import actions, seating
from client.screens.waiting.actions import Action, SeatAt
from client.screens.waiting.render import Renderer
from client.text import problems, rules
from client.text.language import N_, _
from client.ui import keys, widgets
from client.ui.bindings import Binding
from client.ui.canvas import Canvas
from client.ui.display import Display, Quit
from client.ui.menu import Item, Menu
from netcards.io.tasks import background
from netcards.player.commands import Sit, Unavailable
from netcards.protocol import messages
from netcards.protocol.messages import Room


class WaitingRoom:
    def __init__(
        self,
        display: Display,
        lobby: LobbyAccess,
        controller: Controller,
        chat: Chat,
        wins: Mapping[str, int],
    ) -> None:
        self._display, self._lobby, self._controller, self._chat = display, lobby, controller, chat
        self._renderer = Renderer(display, lobby, chat, wins)
        self._focus: Action | None = None
        """None until a button is sought out, so that an Enter too many starts nothing."""

    async def run(self) -> bool:
        """True once the game has begun; False if the player would rather sit elsewhere."""
        display, controller, way_out = self._display, self._controller, None
        with display.layer(self._draw):
            async with background() as nursery:

                async def until_started() -> None:
                    await controller.changed.until(lambda: controller.snapshot.table)
                    nursery.cancel_scope.cancel()

                nursery.start_soon(until_started)
                nursery.start_soon(display.follow, controller.changed)
                try:
                    way_out = await hosting.guarded(display, self._lobby, self._until_leaving)
                except Quit:
                    # A kept seat would let the game begin without its player.
                    if self._is_last_in_private_room() or not controller.snapshot.online:
                        raise
                    way_out = Action.QUIT
            if way_out:
                await self._leave()
        if way_out is Action.QUIT:
            raise Quit
        return way_out is None

    async def _until_leaving(self) -> Action:
        while True:
            action = await self._display.read(self._bindings, self._chat.draft)
            self._chat.problem = ""
            if action == keys.MENU:
                action = await Menu(N_("Menu"), self._menu, width=44).pick(self._display)
            if action is Action.QUIT and await hosting.may_stop(self._display, self._lobby):
                return action
            if action is Action.LEAVE and await self._may_leave():
                return action
            try:
                await self._act(action)
            except Unavailable as error:
                self._chat.problem = problems.describe(error)

    def _buttons(self) -> list[Action]:
        return actions.buttons(self._controller.snapshot)

    def _menu(self) -> list[Item[Action | Binding]]:
        def button(action: Action) -> Item[Action | Binding]:
            return Item(_(action.value), action)

        def key(label: str, binding: Binding) -> Item[Action | Binding]:
            return Item(label, binding, detail=binding.shown)

        # The first row is harmless, because Escape and then Enter is an easy slip.
        return [
            key(_("Help"), keys.HELP),
            *map(button, self._buttons()),
            key(_("Chat history"), keys.HISTORY),
            button(Action.MUTE),
            *[button(Action.HOST)] * self._lobby.hosting,
            *map(button, [Action.PREFERENCES, Action.LEAVE, Action.QUIT]),
        ]

    def _focused(self) -> Action | None:
        buttons = self._buttons()
        if self._chat.has_draft:
            return None
        return next((it for it in (self._focus, Action.HOLD) if it in buttons), None)

    def _bindings(self) -> list[Binding]:
        focused = self._focused()
        enter = [keys.PRESS.called(focused.value)] if focused else []
        return [
            *([keys.SUBMIT] if self._chat.has_draft else enter),
            keys.NEXT_BUTTON.called("") if self._chat.has_draft else keys.NEXT_BUTTON,
            # It opens the chat in a game, so it is no part of the line here either.
            keys.CHAT.called(""),
            keys.PREVIOUS_BUTTON,
            keys.HISTORY,
            keys.HELP,
            keys.MENU,
        ]

    async def _act(self, action: Hashable) -> None:
        display, room = self._display, self._controller.snapshot.room
        if action == keys.PRESS:
            action = self._focused()
        if action not in (keys.NEXT_BUTTON, keys.PREVIOUS_BUTTON, Action.ADD_BOT):
            self._focus = None
        match action:
            case keys.SUBMIT:
                self._chat.send()
            case keys.NEXT_BUTTON | keys.PREVIOUS_BUTTON:
                self._move_focus(1 if action == keys.NEXT_BUTTON else -1)
            case keys.HISTORY:
                await self._chat.open(in_game=False)
            case Action.MUTE:
                await self._chat.choose_muted()
            case Action.HOST:
                await hosting.manage(display, self._lobby)
            case Action.PREFERENCES:
                await preferences.edit_preferences(display)
            case keys.HELP if room:
                heading = "# " + _("The rules at this table")
                texts = [_("Whatever you type here is chat."), "", *widgets.key_help(_HELP)]
                texts += ["", heading, *rules.explain_table(room.rules, room.options)]
                await widgets.read(display, _("Help"), texts)
            case Action() | SeatAt() if room:
                await self._arrange(action, room)

    async def _arrange(self, action: Action | SeatAt, room: Room) -> None:
        display, controller = self._display, self._controller
        level = display.user.profile.bot_level
        match action:
            case Action.HOLD | Action.RELEASE:
                controller.send(messages.Hold(action is Action.HOLD))
            case Action.START:
                controller.send(messages.Start(level))
            case Action.ADD_BOT if None in room.players:
                last_empty = max(seat for seat, player in enumerate(room.players) if not player)
                controller.send(messages.SetBot(last_empty, level))
            case Action.ASK_FOR_SEAT | Action.SIT:
                controller.send(Sit())
            case Action.RULES:
                form = RulesForm(display, room.rules, room.options)
                with self._holding():
                    if await form.run(N_("Rules"), _("Use these rules")):
                        controller.send(messages.SetRules(form.rules, form.options))
            case Action.SEATS:
                with self._holding():
                    await seating.arrange(display, controller)
            case SeatAt(seat):
                with self._holding():
                    await seating.arrange_seat(display, controller, seat)
            case Action.RENAME:
                with self._holding():
                    if await preferences.ask_name(display, _("The name that the others see.")):
                        controller.send(messages.Rename(display.user.name))

    @contextmanager
    def _holding(self) -> Iterator[None]:
        """Keeps the game from starting under a dialog. An old lobby cannot, which is no error."""

        def hold(on: bool) -> None:
            now = self._controller.snapshot
            if now.seat is not None and now.table is None:
                with suppress(Unavailable):
                    self._controller.send(messages.Hold(on))

        before = self._controller.snapshot
        was_held = before.room is not None and before.room.held_by == before.me.name
        hold(True)
        try:
            yield
        finally:
            if not was_held:
                hold(False)

    def _move_focus(self, by: int) -> None:
        if buttons := self._buttons():
            focused = self._focused()
            at = buttons.index(focused) + by if focused else min(by, 0)
            self._focus = buttons[at % len(buttons)]

    def _is_last_in_private_room(self) -> bool:
        now = self._controller.snapshot
        people = [p for p in now.room.players if p and not p.hosted] if now.room else []
        return bool(now.room and now.room.private and people == [now.me])

    async def _may_leave(self) -> bool:
        if not self._is_last_in_private_room():
            return True
        intro = _("A private room closes, and its code stops working, when its last player leaves.")
        items = [Item(_("Stay"), False), Item(_("Leave"), True)]
        return bool(await Menu(N_("Leave the room?"), lambda: items, intro).pick(self._display))

    async def _leave(self) -> None:
        async with widgets.busy(self._display, _("Leaving the table…")):
            was_told = await self._controller.leave()
        if not was_told:
            sentence = _("The lobby could not be told. It frees your seat after a short wait.")
            await widgets.read(self._display, _("Hearts"), [sentence])

    def _draw(self, canvas: Canvas) -> None:
        self._renderer.draw(canvas, self._controller.snapshot, self._buttons(), self._focused())
        widgets.key_bar(canvas, self._bindings())


_HELP = (keys.NEXT_BUTTON, keys.PRESS, keys.HISTORY, keys.MENU)
