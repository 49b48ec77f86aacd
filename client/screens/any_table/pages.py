"""The pages that open both in the waiting room and in a game."""

from client.actions import pages, talking
from client.screens.any_table.presenter import Pages, Presenter
from client.screens.common import hosting, preferences


async def _chat(presenter: Presenter, _page: talking.Chat) -> None:
    await presenter.chat.open()


async def _preferences(presenter: Presenter, _page: pages.Preferences) -> None:
    await preferences.edit_preferences(presenter.display)


async def _my_lobby(presenter: Presenter, _page: pages.MyLobby) -> None:
    await hosting.manage(presenter.display, presenter.lobby)


PAGES: Pages = {talking.Chat: _chat, pages.Preferences: _preferences, pages.MyLobby: _my_lobby}
