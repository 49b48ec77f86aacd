"""The full-screen front for a group's evening, and the functions that start an evening."""

from collections.abc import Awaitable
from contextlib import AbstractAsyncContextManager, suppress

from client.actions import pages as table_pages
from client.actions.groups.kinds import GroupExit
from client.actions.keeping import ChooseGroup, GoToGroup, KeepGroup, NameGroup
from client.actions.kinds import Page, TableAction
from client.connect.lobby import LobbyAccess
from client.evening import Front, NextSeat
from client.group_evening.arrival import GroupArrival, Wanted
from client.group_evening.front import Finish
from client.groups.kept import KeptGroup
from client.groups.place import GroupPlace
from client.screens.any_table.presenter import Presenter as TablePresenter
from client.screens.groups.pages import PAGES
from client.screens.groups.presenter import Presenter
from client.screens.groups.room import GroupRoom
from client.screens.groups.season_page import SeasonPage
from client.screens.visiting import join
from client.screens.visiting.front import ScreenFront
from client.text.language import N_, _
from client.ui import widgets
from client.ui.display import Display, Quit
from client.ui.editor import LineEditor
from client.ui.menu import Item, Menu
from netcards import text
from netcards.groups.keys import GroupKey
from netcards.io.address import Address


class ScreenGroupFront:
    """The full screen's `GroupFront`. That protocol describes what its members are for."""

    stays = True
    """The player is still there after their game, for another round."""

    def __init__(self, display: Display) -> None:
        self._display = display
        self._draft = LineEditor(text.CHAT_LENGTH)

    def tables(self, place: GroupPlace | None = None, finish: Finish | None = None) -> Front:
        """The front for playing at tables: those of the group at `place`, or else ordinary ones.

        `finish` is not used: the screen shows the end of a game without waiting for other tables.
        """

        async def show_season(_presenter: TablePresenter, _page: table_pages.Standings) -> None:
            assert place is not None
            await SeasonPage(Presenter(self._display, place, PAGES), has_menu=False).run()

        if place:
            return ScreenFront(self._display, {table_pages.Standings: show_season})
        return ScreenFront(
            self._display, {NameGroup: self._name_group, ChooseGroup: self._choose_group}
        )

    def waiting(self, sentence: str) -> AbstractAsyncContextManager[None]:
        return widgets.busy(self._display, sentence)

    async def reach(self, address: Address) -> LobbyAccess | None:
        return await join.connect(self._display, address)

    async def between_rounds(self, place: GroupPlace) -> GroupExit:
        presenter = Presenter(self._display, place, PAGES)
        notices = place.user.take_notices()
        presenter.reply = (" ".join(notices), "felt.news") if notices else None
        return await GroupRoom(presenter, self._draft).run()

    async def is_me(self, question: str) -> bool:
        """Ask whether the player is the member whom `question` names. Escape ends the evening."""
        answers = [
            Item(_("Yes, that is me"), "yes", _("Those games are yours, on this machine too.")),
            Item(_("No, I am someone else"), "no", _("You then choose another name.")),
        ]
        answer = await Menu(N_("Welcome"), lambda: answers, question).pick(self._display)
        if answer is None:
            raise _BackedOut
        return answer == "yes"

    async def other_name(self, why: str) -> str | None:
        """Ask for another name. Giving none ends the evening, so this never returns None."""
        name = await widgets.ask(self._display, _("Your name"), why, text.NAME_LENGTH)
        if not name:
            raise _BackedOut
        return name

    async def _name_group(self, _presenter: TablePresenter, page: NameGroup) -> TableAction | None:
        name = await self._ask_for_a_name(page)
        return KeepGroup(name) if name else None

    async def _choose_group(
        self, _presenter: TablePresenter, page: ChooseGroup
    ) -> TableAction | None:
        name = await self._ask_for_a_name(page)
        return GoToGroup(name) if name else None

    async def _ask_for_a_name(self, page: Page) -> str | None:
        title = _(page.label).removesuffix("…")
        hint = _(page.help) + " " + _("What is the group called?")
        return await widgets.ask(self._display, title, hint, text.TABLE_NAME_LENGTH)


class _BackedOut(Exception):
    """The player has backed out of saying who they are."""


async def spend_evening(display: Display, lobby: LobbyAccess, first: NextSeat) -> None:
    """Play at this lobby: with a group, if the player has come for one, or else at ordinary tables.

    `first` is the seat to ask for first. May raise `Quit`.
    """
    await _arrive(display, _arrival(display).at_lobby(lobby, first))


async def meet(display: Display, wanted: Wanted) -> None:
    """Joins whoever is hosting the group, or else hosts it. May raise `Quit`."""
    await _arrive(display, _arrival(display).wherever_it_meets(wanted))


async def show_season(display: Display, key: GroupKey) -> None:
    async with widgets.busy(display, _("Reading your games…")):
        group = await KeptGroup.load(display.user.folder, key)
    await SeasonPage(Presenter(display, GroupPlace(display.user, group), PAGES)).run()


def _arrival(display: Display) -> GroupArrival:
    return GroupArrival(display.user, ScreenGroupFront(display))


async def _arrive(display: Display, evening: Awaitable[bool]) -> None:
    """Await the evening. Raise `Quit` if it returns True: the player quit, or left a game."""
    display.parting_words = ""
    with suppress(_BackedOut):
        if await evening:
            raise Quit
