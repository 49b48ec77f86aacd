"""Rows of buttons, each of which stands for an action."""

from collections.abc import Sequence

from client.actions.action import Choice
from client.ui.canvas import Box, Canvas, width_of

_AROUND_A_BUTTON = 3
"""The columns that a button needs besides its label."""


def rows(buttons: Sequence[Choice], width: int) -> list[list[Choice]]:
    """Split the buttons into rows that fit `width`."""
    button_rows: list[list[Choice]] = [[]]
    for button in buttons:
        if _width_of([*button_rows[-1], button]) > width:
            button_rows.append([])
        button_rows[-1].append(button)
    return button_rows


def draw(
    canvas: Canvas, middle: int, y: int, buttons: Sequence[Choice], focused: Choice | None
) -> None:
    x = middle - _width_of(buttons) // 2
    for button in buttons:
        if button == focused:
            end = canvas.write(x, y, f"▶{button.label} ", "lit")
        else:
            end = canvas.write(x, y, f" {button.label} ", "bar")
        canvas.target(Box(x, y, end - x, 1), button.action)
        x = end + 1


def _width_of(buttons: Sequence[Choice]) -> int:
    return sum(width_of(button.label) + _AROUND_A_BUTTON for button in buttons)
