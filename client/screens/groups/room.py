"""A group's screen between rounds. Typing is chat, and everything else is a button."""

from collections.abc import Hashable

from client.actions.action import Action, Choice, menu
from client.actions.groups import evening, lists, talking
from client.actions.groups.kinds import GroupAction, GroupExit
from client.screens.groups import render
from client.screens.groups.presenter import Presenter
from client.text.language import _
from client.ui import keys, widgets
from client.ui.bindings import Binding
from client.ui.canvas import Canvas
from client.ui.display import Quit
from client.ui.editor import LineEditor
from netcards.io.tasks import background


class GroupRoom:
    def __init__(self, presenter: Presenter, draft: LineEditor) -> None:
        self._presenter = presenter
        self._display = presenter.display
        self._place = presenter.place
        self._draft = draft
        self._focus: GroupAction | None = None
        """None until the player goes to a button, so that a stray Enter starts nothing."""

    async def run(self) -> GroupExit:
        with self._display.layer(self._draw):
            async with background() as nursery:
                nursery.start_soon(self._display.follow, self._place.kept.changed)
                while True:
                    way_out = await self._step()
                    if way_out:
                        return way_out
        raise AssertionError("the loop above ends only by returning")

    async def _step(self) -> GroupExit | None:
        try:
            pressed = await self._display.read(self._bindings, self._draft)
            action = await self._action_for(pressed)
            way_out = await self._presenter.present(action)
        except Quit:
            return await self._presenter.present(evening.Quit())
        # A line that could not be sent is kept.
        if isinstance(action, talking.Say) and self._presenter.reply is None:
            self._draft.clear()
        return way_out

    async def _action_for(self, pressed: Hashable) -> GroupAction | None:
        match pressed:
            case keys.NEXT_BUTTON | keys.PREVIOUS_BUTTON:
                self._move_focus(1 if pressed == keys.NEXT_BUTTON else -1)
            case keys.PRESS:
                return self._focus if self._focused() else None
            case keys.SUBMIT:
                return talking.Say(self._draft.cleaned())
            case keys.MENU:
                return await self._presenter.choose_among(lists.MENU)
            case keys.HISTORY:
                return talking.Chat()
            case keys.HELP:
                await self._show_help()
            case Action():
                return pressed
        return None

    async def _show_help(self) -> None:
        texts = [
            _("A group is the same friends each week, with one season for all their games."),
            _("Anyone can start a round. With seven people or more, several tables are drawn."),
            _("Whatever you type here is chat."),
            "",
            *widgets.key_help((keys.NEXT_BUTTON, keys.PRESS, keys.HISTORY, keys.MENU)),
        ]
        await widgets.read(self._display, _("Help"), texts)

    def _buttons(self) -> list[Choice]:
        return menu(lists.BUTTONS, self._place)

    def _focused(self) -> Choice | None:
        if self._draft.text:
            return None
        return next((button for button in self._buttons() if button.action == self._focus), None)

    def _move_focus(self, by: int) -> None:
        buttons = self._buttons()
        focused = self._focused()
        if focused:
            self._focus = buttons[(buttons.index(focused) + by) % len(buttons)].action
        else:
            self._focus = buttons[0 if by > 0 else -1].action

    def _bindings(self) -> list[Binding]:
        focused = self._focused()
        if self._draft.text:
            bindings = [keys.SUBMIT]
        elif focused:
            bindings = [keys.PRESS.with_label(focused.label), keys.NEXT_BUTTON]
        else:
            bindings = [keys.NEXT_BUTTON]
        others = [
            keys.CHAT.with_label(""),
            keys.PREVIOUS_BUTTON,
            keys.HISTORY,
            keys.HELP,
            keys.MENU,
        ]
        return [*bindings, *others]

    def _draw(self, canvas: Canvas) -> None:
        reply = self._presenter.reply
        render.draw(canvas, self._place, reply, self._buttons(), self._focused(), self._draft)
        widgets.key_bar(canvas, self._bindings())
