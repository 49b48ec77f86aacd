"""The pages that open in the waiting room."""

from contextlib import suppress
from typing import Any

from client.actions import pages, room
from client.actions.action import CannotDo
from client.actions.kinds import Command, TableAction
from client.actions.needs import room_of
from client.screens.any_table.pages import PAGES as SHARED_PAGES
from client.screens.any_table.presenter import Pages, Presenter, ShowPage
from client.screens.common import preferences
from client.screens.common.rules_form import RulesForm
from client.screens.waiting import seating
from client.text import rules
from client.text.language import N_, _
from client.ui import keys, widgets

_KEYS = (keys.NEXT_BUTTON, keys.PRESS, keys.HISTORY, keys.MENU)


async def _help(presenter: Presenter, _page: pages.Help) -> None:
    waiting_room = room_of(presenter.controller)
    texts: list[widgets.Paragraph] = [
        _("Whatever you type here is chat."),
        "",
        *widgets.key_help(_KEYS),
        "",
        widgets.Heading(_("The rules at this table")),
        *rules.explain_table(waiting_room.rules, waiting_room.options),
    ]
    await widgets.read(presenter.display, _("Help"), texts)


async def _rules(presenter: Presenter, _page: room.ChangeRules) -> TableAction | None:
    waiting_room = room_of(presenter.controller)
    form = RulesForm(presenter.display, waiting_room.rules, waiting_room.options)
    is_confirmed = await form.run(N_("Rules"), _("Use these rules"))
    return room.SetRules(form.rules, form.options) if is_confirmed else None


async def _name(presenter: Presenter, _page: room.ChangeName) -> TableAction | None:
    name = await preferences.ask_name(presenter.display, _("The name that the others see."))
    return room.Rename(name) if name else None


def _holding_the_start(show: ShowPage) -> ShowPage:
    """Wrap a page so that the player keeps the game from starting while it is open, if they can.

    The start would close the page, and lose what the player has entered on it.
    """

    async def show_and_hold(presenter: Presenter, page: Any) -> TableAction | None:
        controller = presenter.controller
        snapshot = controller.snapshot
        was_holding = snapshot.room is not None and snapshot.room.held_by == snapshot.me.name
        # A watcher cannot hold the start, and nobody can while the lobby is out of reach.
        with suppress(CannotDo):
            await room.Hold().do(controller)
        try:
            outcome = await show(presenter, page)
            # Apply the change before releasing the hold, or the game could start without it.
            if isinstance(outcome, Command):
                await outcome.do(controller)
        finally:
            if not was_holding:
                with suppress(CannotDo):
                    await room.Release().do(controller)
        return None

    return show_and_hold


_FORMS: Pages = {
    room.ChangeRules: _rules,
    room.ChangeName: _name,
    room.ArrangeSeats: seating.arrange,
    seating.ArrangeSeat: seating.arrange_seat,
    pages.Preferences: SHARED_PAGES[pages.Preferences],
    pages.MyLobby: SHARED_PAGES[pages.MyLobby],
}
PAGES: Pages = {
    **SHARED_PAGES,
    pages.Help: _help,
    **{kind: _holding_the_start(show) for kind, show in _FORMS.items()},
}
