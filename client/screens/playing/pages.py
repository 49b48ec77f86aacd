"""The pages that open during a game, and after it."""

from collections.abc import Sequence

from client.actions import pages, playing
from client.actions.needs import table_of
from client.screens.any_table.pages import PAGES as SHARED_PAGES
from client.screens.any_table.presenter import Pages, Presenter
from client.screens.common import cards, scores
from client.screens.common.pages import show_fairness, show_help
from client.screens.looking_back import replay, standings
from client.text import narration
from client.text.language import _
from client.ui import keys, widgets
from client.ui.bindings import Binding
from client.ui.canvas import Canvas
from netcards.hearts import Trick
from netcards.player.table_view import TableView


async def _help(presenter: Presenter, _page: pages.Help) -> None:
    table = table_of(presenter.controller)
    bindings = [*keys.ON_MY_TURN]
    if table.charter.options.hints:
        bindings += keys.FOR_HINTS
    bindings += keys.IN_A_GAME
    if not presenter.controller.is_solo:
        bindings += keys.WITH_PEOPLE
    await show_help(presenter.display, table.rules, table.charter.options, [*bindings, keys.MENU])


async def _last_trick(presenter: Presenter, _page: playing.LastTrick) -> None:
    """Show the last trick. If the table's options allow, the arrows go back to earlier ones."""
    tricks_back = 0

    def tricks() -> tuple[Trick, ...]:
        table = table_of(presenter.controller)
        taken = table.board.tricks if table.board else ()
        return taken if table.charter.options.all_tricks else taken[-1:]

    def bindings() -> list[Binding]:
        arrows = [keys.LEFT, keys.OTHER_TRICKS] if len(tricks()) > 1 else []
        return [*arrows, keys.CLOSE, keys.LAST_TRICK.with_label("")]

    def draw(canvas: Canvas) -> None:
        _draw_trick(canvas, table_of(presenter.controller), tricks(), tricks_back)
        canvas.target(canvas.bounds, keys.CLOSE)
        widgets.key_bar(canvas, bindings())

    with presenter.display.layer(draw):
        while True:
            action = await presenter.display.read(bindings)
            if action not in (keys.LEFT, keys.OTHER_TRICKS):
                return
            tricks_back += 1 if action == keys.LEFT else -1
            tricks_back = max(min(tricks_back, len(tricks()) - 1), 0)


def _draw_trick(
    canvas: Canvas, table: TableView, tricks: Sequence[Trick], tricks_back: int
) -> None:
    number = len(tricks) - tricks_back
    title = (
        _("Trick {number}").format(number=number) if tricks_back and number > 0 else _("Last trick")
    )
    box = widgets.panel(canvas, title, scores.WIDTH, cards.SMALL.height + 3)
    if not tricks:
        canvas.centre(box.middle, box.y + 3, _("No trick has been taken yet."), "panel")
        return
    # A new hand may have begun since the player went back.
    trick = tricks[max(number, 0) - 1]
    cards.draw_trick_in_a_row(
        canvas, box, trick, [holder.name for holder in table.holders], "panel"
    )
    taken = narration.trick_taken(trick, table.holders, table.rules)
    canvas.centre(box.middle, box.bottom - 1, taken, "panel.strong")


async def _scores(presenter: Presenter, _page: playing.Scores) -> None:
    await scores.show(presenter.display, lambda: presenter.controller.snapshot)


async def _replay(presenter: Presenter, page: playing.Replay | playing.Coach) -> None:
    table = table_of(presenter.controller)
    await replay.show_table(presenter.display, table, coach_first=isinstance(page, playing.Coach))


async def _standings(presenter: Presenter, _page: pages.Standings) -> None:
    # The game that has just ended counts only once it is saved.
    async with widgets.busy(presenter.display, _("Reading your games…")):
        await presenter.controller.keep_record()
    await standings.show(presenter.display)


async def _fairness(presenter: Presenter, _page: pages.Fairness) -> None:
    table = table_of(presenter.controller)
    await show_fairness(presenter.display, table.charter, table.sheets, table)


PAGES: Pages = {
    **SHARED_PAGES,
    pages.Help: _help,
    pages.Standings: _standings,
    pages.Fairness: _fairness,
    playing.LastTrick: _last_trick,
    playing.Scores: _scores,
    playing.Replay: _replay,
    playing.Coach: _replay,
}
