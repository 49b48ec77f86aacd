"""Asks the player's name at the start, if the profile has none yet."""

import math

import trio

from client.text.language import N_, _
from client.ui import keys, widgets
from client.ui.canvas import Canvas, wrap
from client.ui.display import Display
from client.ui.editor import LineEditor
from netcards import text

_SECONDS_TO_ANSWER = 8
_WIDTH = 56


async def ask_name(display: Display, *, has_destination: bool) -> None:
    """Ask for a name, and save it.

    `has_destination` says that the command line names somewhere to play. The question is then
    skipped if no key is pressed for a while, and asked again at the next run.
    """
    user = display.user
    editor = LineEditor(text.NAME_LENGTH)
    bindings = [keys.SUBMIT.with_label(N_("confirm")), keys.BACK.with_label(N_("skip"))]
    timeout = trio.move_on_after(_SECONDS_TO_ANSWER if has_destination else math.inf)

    def draw(canvas: Canvas) -> None:
        hint = _("Type it, or press Enter to be {name}.").format(name=user.name)
        box = widgets.panel(canvas, _("Welcome"), _WIDTH, 6)
        canvas.write(box.x, box.y, _("What is your name?"), "panel")
        widgets.write_lines(canvas, box._replace(y=box.y + 1), wrap(hint, _WIDTH), "panel.soft")
        editor.draw(canvas, box._replace(y=box.y + 3), "panel.strong")
        seconds_left = timeout.deadline - trio.current_time()
        if seconds_left < math.inf:
            going_on = _("Going on without it in {seconds} s.").format(
                seconds=math.ceil(seconds_left)
            )
            canvas.write(box.x, box.bottom - 1, going_on, "panel.soft")
            display.refresh_at(trio.current_time() + seconds_left % 1)
        widgets.key_bar(canvas, bindings)

    with timeout, display.layer(draw):
        action = await display.read(lambda: bindings, editor)
        # Someone is there, so there is no more hurry.
        timeout.deadline = math.inf
        while action == keys.EDITED:
            action = await display.read(lambda: bindings, editor)
        if action == keys.SUBMIT:
            user.remember(name=editor.cleaned() or user.name)
