"""The most pressing notice, above the table, and the keys that answer it."""

import math
from collections.abc import Hashable
from dataclasses import dataclass

import trio

from client.actions import notices
from client.actions.action import Action
from client.actions.kinds import TableAction
from client.controller import Controller
from client.screens.card_table.notice import Answer, Notice
from client.text.language import N_
from client.ui import keys

TIME_TO_READ = 0.5
"""Seconds. A key pressed sooner after a question appears was not an answer to it."""


@dataclass(frozen=True)
class _Close:
    """The answer that dismisses the notice with this text."""

    text: str


class Banner:
    """Chooses which notice the waiting room or the game shows, and interprets its keys."""

    def __init__(self, controller: Controller) -> None:
        self.notice: Notice | None = None
        self._controller = controller
        self._news: list[notices.Notice] = []
        """Notices that are not about the table, such as a lobby's new key or an unsaved file."""
        self._dismissed_texts: set[str] = set()
        self._shown_at = math.inf

    def update(self) -> bool:
        """Choose the notice to show.

        Returns whether it is a new question: one whose answers differ from those shown before.
        """
        before = self.notice
        for sentence in self._controller.user.take_notices():
            self._news.append(notices.Notice(sentence, can_close=True))
        # News comes first, since it may change the answer to a question.
        current = [*self._news, *notices.current(self._controller)]
        open_notices = (notice for notice in current if notice.text not in self._dismissed_texts)
        self.notice = next(map(_with_keys, open_notices), None)
        if self.notice is None or (before and before.answers == self.notice.answers):
            return False
        self._shown_at = trio.current_time()
        return self.notice.is_question

    def bindings(self) -> list[keys.Binding]:
        """The keys that answer the notice. They stay off the key bar, as it has its own buttons."""
        answers = self.notice.answers if self.notice else ()
        return [
            answer.key.with_label("").ignoring_presses_before(self._shown_at + TIME_TO_READ)
            for answer in answers
        ]

    def answer(self, key: Hashable) -> TableAction | None:
        """The action for one of `bindings`. None if it dismissed the notice, or came too soon."""
        if self.notice is None or trio.current_time() < self._shown_at + TIME_TO_READ:
            return None
        meaning = dict[Hashable, Hashable](self.notice.answers).get(key)
        if isinstance(meaning, _Close):
            self._dismissed_texts.add(meaning.text)
        return meaning if isinstance(meaning, Action) else None


def _with_keys(notice: notices.Notice) -> Notice:
    answers = []
    if notice.yes:
        answers.append(Answer(keys.AGREE.with_label(notice.yes.label), notice.yes.action))
    if notice.no:
        answers.append(Answer(keys.DECLINE.with_label(notice.no.label), notice.no.action))
    elif notice.can_close:
        answers.append(Answer(keys.DECLINE.with_label(N_("close")), _Close(notice.text)))
    return Notice(notice.text, tuple(answers), is_question=notice.is_question)
