"""An action's question, as a menu with two answers."""

from client.actions.questions import Question
from client.ui.display import Display
from client.ui.menu import confirm


async def agrees(display: Display, question: Question) -> bool:
    return await confirm(
        display, question.title, question.warning, yes=question.yes, no=question.no
    )
