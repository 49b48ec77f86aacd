"""The pages of a group that have a form or a layout of their own. The others are plain text."""

from collections.abc import Mapping

from client.actions.groups import evening, seasons
from client.actions.groups.kinds import GroupAction, GroupPage
from client.screens.common import hosting, preferences
from client.screens.common.rules_form import RulesForm
from client.screens.groups.presenter import Presenter, ShowPage
from client.screens.groups.season_page import SeasonPage
from client.text import season
from client.text.language import N_, _
from client.ui.display import Display
from client.ui.menu import Item, Menu, setting
from netcards.groups.facts import UsualRules
from netcards.hearts.rules import SIZES

_ROUND_LENGTHS = (1, 2, 3, 4, 5, 6, 8, 10, 12)


class _UsualRulesForm(RulesForm):
    """The form for a group's usual rules.

    The size of a table depends on who comes, so the row for the size is replaced by one for bots.
    """

    def __init__(self, display: Display, usual: UsualRules) -> None:
        super().__init__(display, usual.rules, usual.options)
        self.round_hands = usual.round_hands
        """The hands in a round at several tables, unless the rules fix the number of hands."""
        self.least_seats = usual.least_seats
        """Bots fill each table up to this size. With None, only one or two people get bots."""

    def _items(self, button: str) -> list[Item[str]]:
        size = self._rule("players").label
        items = [self._bots() if item.label == size else item for item in super()._items(button)]
        if not self.rules.hands:
            items.insert(-1, self._round_length())
        return items

    def _bots(self) -> Item[str]:
        def change(seats: int | None) -> None:
            self.least_seats = seats

        sizes: dict[int | None, str] = {None: _("only if needed")}
        sizes |= {seats: _("up to {count} seats").format(count=seats) for seats in SIZES}
        hint = _("Three people or more need no bot.")
        return setting(_("Bots fill a table"), sizes, self.least_seats, change, hint)

    def _round_length(self) -> Item[str]:
        def change(hands: int) -> None:
            self.round_hands = hands

        lengths = {hands: str(hands) for hands in _ROUND_LENGTHS}
        hint = _("With seven people or more, so that all the tables end together.")
        return setting(_("Hands in a round"), lengths, self.round_hands, change, hint)


async def _rules(presenter: Presenter, _page: evening.ChangeRules) -> GroupAction | None:
    usual = presenter.place.kept.group.usual
    form = _UsualRulesForm(presenter.display, usual)
    if not await form.run(N_("The usual rules"), _("Use these rules")):
        return None
    return evening.SetRules(
        UsualRules(usual.revision, form.rules, form.options, form.round_hands, form.least_seats)
    )


async def _name(presenter: Presenter, page: evening.ChangeName) -> GroupAction | None:
    name = await preferences.ask_name(presenter.display, _(page.help))
    return evening.Rename(name) if name else None


async def _season(presenter: Presenter, _page: seasons.ShowSeason) -> GroupAction | None:
    has_left = await SeasonPage(presenter).run()
    return evening.Left() if has_left else None


async def _games(presenter: Presenter, _page: seasons.ShowGames) -> GroupAction | None:
    group = presenter.place.kept.group
    games = presenter.place.season_games()
    items: list[Item[GroupAction]] = [
        Item(
            f"{season.day(game.summary.played_at)} · {season.scores(game, group)}",
            seasons.StrikeGame(game.summary.game),
            " ".join(season.marks(game, group)),
            season.short_mark(game),
        )
        for game in reversed(games)
    ]
    intro = _("Enter strikes a game from the season, or puts it back.")
    return await Menu(N_("Games"), lambda: items, intro, width=76).pick(presenter.display)


async def _my_lobby(presenter: Presenter, _page: evening.MyLobby) -> None:
    assert presenter.place.lobby is not None
    await hosting.manage(presenter.display, presenter.place.lobby)


PAGES: Mapping[type[GroupPage], ShowPage] = {
    evening.ChangeRules: _rules,
    evening.ChangeName: _name,
    evening.MyLobby: _my_lobby,
    seasons.ShowSeason: _season,
    seasons.ShowGames: _games,
}
