"""What can be done in the waiting room. Typing is chat, and everything else is a button."""

from collections.abc import Hashable, Mapping
from dataclasses import replace

from client.actions import leaving, room, table
from client.actions.action import Action, Choice
from client.actions.kinds import Exit, TableAction
from client.screens.any_table import menus, shortcuts
from client.screens.any_table.banner import Banner
from client.screens.any_table.presenter import Presenter
from client.screens.waiting import pages
from client.screens.waiting.render import Renderer
from client.ui import keys, widgets
from client.ui.bindings import Binding
from client.ui.canvas import Canvas
from client.ui.display import Quit
from netcards.io.tasks import background


class WaitingRoom:
    def __init__(self, presenter: Presenter, wins: Mapping[str, int]) -> None:
        """`wins` counts the games won this evening, by name."""
        self._presenter = replace(presenter, pages={**pages.PAGES, **presenter.pages})
        self._display = presenter.display
        self._controller = presenter.controller
        self._chat = presenter.chat
        self._banner = Banner(self._controller)
        self._renderer = Renderer(self._presenter, wins)
        self._focus: TableAction | None = None
        """None until the player goes to a button, so that a stray Enter starts nothing."""

    async def run(self) -> Exit | None:
        """Returns the exit by which the player left, or None once the game has begun."""
        controller = self._controller
        way_out = None
        with self._display.layer(self._draw):
            async with background() as nursery:

                async def until_started() -> None:
                    await controller.changed.until(lambda: controller.snapshot.table)
                    nursery.cancel_scope.cancel()

                nursery.start_soon(until_started)
                nursery.start_soon(self._display.follow, controller.changed)
                while way_out is None:
                    way_out = await self._step()
        return way_out

    async def _step(self) -> Exit | None:
        try:
            return await self._presenter.present(await self._read())
        except Quit:
            return await self._presenter.present(leaving.Quit())

    async def _read(self) -> TableAction | None:
        """The next action that the player asks for. None if the key was dealt with here."""
        pressed = await self._display.read(self._bindings, self._chat.draft)
        self._chat.notice = ""
        if pressed in (keys.NEXT_BUTTON, keys.PREVIOUS_BUTTON):
            self._move_focus(1 if pressed == keys.NEXT_BUTTON else -1)
            return None
        action = await self._action_for(pressed)
        # A button keeps the focus while its page is open, and after it closes.
        is_button = any(button.action == action for button in table.buttons(self._controller))
        self._focus = action if is_button else None
        return action

    async def _action_for(self, pressed: Hashable) -> TableAction | None:
        match pressed:
            case keys.PRESS:
                focused = self._focused()
                return focused.action if focused else None
            case keys.MENU:
                return await menus.main(self._display, self._controller)
            case keys.AGREE | keys.DECLINE:
                return self._banner.answer(pressed)
            case keys.SUBMIT:
                await self._chat.send()
        meaning = shortcuts.meaning(pressed, self._controller)
        return meaning if isinstance(meaning, Action) else None

    def _focused(self) -> Choice | None:
        """The button that Enter would press.

        If none has the focus, that is "Hold", if it is shown.
        """
        if self._chat.has_draft:
            return None
        buttons = {button.action: button for button in table.buttons(self._controller)}
        return (buttons.get(self._focus) if self._focus else None) or buttons.get(room.Hold())

    def _move_focus(self, by: int) -> None:
        buttons = table.buttons(self._controller)
        focused = self._focused()
        if focused:
            self._focus = buttons[(buttons.index(focused) + by) % len(buttons)].action
        elif buttons:
            self._focus = buttons[0 if by > 0 else -1].action

    def _bindings(self) -> list[Binding]:
        focused = self._focused()
        if self._chat.has_draft:
            bindings = [keys.SUBMIT, keys.NEXT_BUTTON.with_label("")]
        elif focused:
            bindings = [keys.PRESS.with_label(focused.label), keys.NEXT_BUTTON]
        else:
            bindings = [keys.NEXT_BUTTON]
        return [
            *bindings,
            *self._banner.bindings(),
            # Players press this key out of habit, since it opens the chat in a game. Binding it
            # keeps it from being typed at the start of their line.
            keys.CHAT.with_label(""),
            keys.PREVIOUS_BUTTON,
            keys.HISTORY,
            keys.HELP,
            keys.MENU,
        ]

    def _draw(self, canvas: Canvas) -> None:
        self._banner.update()
        buttons = table.buttons(self._controller)
        self._renderer.draw(canvas, self._banner.notice, buttons, self._focused())
        widgets.key_bar(canvas, self._bindings())
