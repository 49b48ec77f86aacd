"""A season's standings, with a chart beside each member. Choosing a member opens their page."""

from collections.abc import Hashable
from typing import NamedTuple

from client.actions.groups import lists, seasons
from client.actions.groups.kinds import GroupExit
from client.screens.groups import charts
from client.screens.groups.presenter import Presenter
from client.screens.looking_back import report
from client.text import season
from client.text.language import N_, _
from client.ui import keys, widgets
from client.ui.bindings import Binding
from client.ui.canvas import Box, Canvas, fit, width_of
from client.ui.widgets import Line
from netcards.groups.season import Standing
from netcards.io.tasks import background

_WIDTH = 76
_BAR_WIDTHS = range(6, 21)
_FIGURES_WIDTH = 48
"""The columns that a member's line needs besides their name and their bar."""
_SPARKLINE_WIDTH = 12
_CHART_HEIGHT = 7
_COPY = Binding(("c",), N_("copy"))
_MORE = Binding(("m",), N_("more"))


class _RowClick(NamedTuple):
    """A click on the member with this index in the standings."""

    number: int


class SeasonPage:
    def __init__(self, presenter: Presenter, *, has_menu: bool = True) -> None:
        """`has_menu` offers the menu that manages the season and the membership."""
        self._has_menu = has_menu
        self._presenter = presenter
        self._display = presenter.display
        self._place = presenter.place
        self._season_number = presenter.place.kept.group.season
        table = self._place.standings(self._season_number)
        my_rows = (at for at, row in enumerate(table) if row.member.id == self._place.kept.me)
        self._cursor = next(my_rows, 0)

    async def run(self) -> GroupExit | None:
        """Show the page. Returns None for Escape, or the exit if the player gave up membership."""
        with self._display.layer(self._draw):
            async with background() as nursery:
                nursery.start_soon(self._display.follow, self._place.kept.changed)
                while True:
                    pressed = await self._display.read(self._bindings)
                    self._presenter.reply = None
                    way_out = await self._act(pressed)
                    if way_out or pressed == keys.BACK:
                        return way_out

    def _bindings(self) -> list[Binding]:
        bindings = [*keys.SCROLLING, keys.CHOOSE.with_label(N_("head-to-head"))]
        if self._place.kept.group.season > 1:
            bindings += [keys.LEFT, keys.RIGHT.with_label(N_("seasons"))]
        return [*bindings, _COPY, *([_MORE] if self._has_menu else []), keys.BACK]

    async def _act(self, pressed: Hashable) -> GroupExit | None:
        table = self._place.standings(self._season_number)
        if isinstance(pressed, _RowClick):
            self._cursor = pressed.number
        last = max(len(table) - 1, 0)
        self._cursor = widgets.scrolled(self._cursor, pressed, last)
        if table and (isinstance(pressed, _RowClick) or pressed == keys.CHOOSE):
            await self._show_member(table[self._cursor], table)
        elif pressed in (keys.LEFT, keys.RIGHT):
            step = 1 if pressed == keys.RIGHT else -1
            self._season_number = max(
                min(self._season_number + step, self._place.kept.group.season), 1
            )
        elif pressed == _COPY:
            await self._copy()
        elif pressed == _MORE:
            way_out = await self._presenter.present(
                await self._presenter.choose_among(lists.UPKEEP)
            )
            self._season_number = self._place.kept.group.season
            return way_out
        return None

    async def _copy(self) -> None:
        """Copy the season as text.

        Not every terminal lets a program use the clipboard, so the text is also shown with no
        frame, to be selected by hand.
        """
        lines = seasons.ShowSeason(self._season_number).sentences(self._place)
        self._display.terminal.copy("\n".join(lines))
        advice = _("Copied, if your terminal allows it. If not, hold Shift and select the text.")

        def draw(canvas: Canvas) -> None:
            page = Box(0, 0, canvas.width, canvas.height - 1)
            canvas.fill(page, "panel")
            above = widgets.paragraphs([advice, ""], page.width)
            widgets.write_lines(canvas, page, above, "panel.strong")
            below = page._replace(y=len(above), height=page.height - len(above))
            widgets.write_lines(canvas, below, widgets.paragraphs(lines, page.width), "panel")

        await widgets.show(self._display, draw)

    async def _show_member(self, row: Standing, table: list[Standing]) -> None:
        def lines_for(width: int) -> list[Line]:
            lines = report.paragraph(f"{season.figures(row)}.", width)
            lines += report.paragraph(season.details(row), width)
            if row.trend:
                lines += [
                    report.BLANK,
                    (_("Opponents beaten so far, after each game"), "panel.strong"),
                ]
                chart = charts.columns(row.trend, width, _CHART_HEIGHT)
                lines += [(line, "panel.good") for line in chart]
                lines += [report.BLANK, *report.table(_head_to_head(row, table), width)]
            return lines

        await widgets.scroll(self._display, row.member.name, lines_for, [keys.CLOSE], _WIDTH)

    def _draw(self, canvas: Canvas) -> None:
        canvas.fill(canvas.bounds._replace(y=1), "felt")
        width = min(_WIDTH, canvas.width - 4)
        games = self._place.season_games(self._season_number)
        table = self._place.standings(self._season_number)
        notes = self._notes(width)
        heading, *lines = _lines(table, width - 2)
        # Each row is a member's index, or None for the heading above members with too few games.
        rows: list[int | None] = list(range(len(table)))
        ranked = sum(row.is_ranked for row in table)
        if ranked < len(table):
            rows.insert(ranked, None)
        title = season.heading(self._place.kept.key.name, self._season_number, games)
        box = widgets.panel(canvas, title, width, 1 + len(rows) + len(notes))
        canvas.write(box.x + 2, box.y, heading, "panel.soft")
        list_rows = max(box.height - 1 - len(notes), 1)
        first = max(min(self._cursor - list_rows // 2, len(rows) - list_rows), 0)
        for y, number in enumerate(rows[first : first + list_rows], start=box.y + 1):
            if number is None:
                canvas.write(box.x + 2, y, season.few_games(), "panel.soft")
            else:
                self._draw_member(canvas, box._replace(y=y, height=1), number, lines[number])
        widgets.mark_more(canvas, box, above=first > 0, below=first + list_rows < len(rows))
        for y, (note, look) in enumerate(notes, start=box.bottom - len(notes)):
            canvas.write(box.x, y, note, look)
        widgets.key_bar(canvas, self._bindings())

    def _draw_member(self, canvas: Canvas, row: Box, number: int, line: str) -> None:
        has_cursor = number == self._cursor
        # Not reversed like a menu's row, which would turn the charts inside out.
        look = "panel.good" if has_cursor else "panel"
        canvas.write(row.x, row.y, fit(f"{'▶' if has_cursor else ' '} {line}", row.width), look)
        canvas.target(row, _RowClick(number))

    def _notes(self, width: int) -> list[Line]:
        legend = _("Beaten: the share of opponents beaten, with a tie as half.")
        doubts = " ".join(season.doubts(self._place.season_games(self._season_number)))
        notes = [report.BLANK, *report.paragraph(legend, width, "panel.soft")]
        if doubts:
            notes += report.paragraph(doubts, width, "panel.alarm")
        if self._presenter.reply:
            notes += report.paragraph(self._presenter.reply[0], width, "panel.strong")
        return notes


def _lines(table: list[Standing], width: int) -> list[str]:
    """A heading, then a line for each member."""
    rows = [["", _("Games"), _("Wins"), _("Beaten"), "", _("Trend").ljust(_SPARKLINE_WIDTH)]]
    spare = width - _FIGURES_WIDTH - max((width_of(row.member.name) for row in table), default=0)
    bar_width = max(min(spare, _BAR_WIDTHS[-1]), _BAR_WIDTHS[0])
    for place, row in zip(season.places(table), table, strict=True):
        label = f"{place:2}. " if row.is_ranked else "    "
        rows.append(
            [
                label + row.member.name,
                str(row.games),
                str(row.wins),
                season.percent(row.share_beaten),
                "" if row.share_beaten is None else charts.bar(row.share_beaten, bar_width),
                charts.sparkline(row.trend, _SPARKLINE_WIDTH).ljust(_SPARKLINE_WIDTH),
            ]
        )
    return report.columns(rows, width)


def _head_to_head(row: Standing, table: list[Standing]) -> list[list[str]]:
    rows = [[_("Against"), _("Ahead"), _("Tied"), _("Behind")]]
    for other in table:
        record = row.against.get(other.member.id)
        if record:
            counts = (record.ahead, record.level, record.behind)
            rows.append([other.member.name, *map(str, counts)])
    return rows
