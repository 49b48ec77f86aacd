"""Draws the wait between rounds: who is here, the tables or the season, and the chat."""

from collections.abc import Sequence

from client.actions.action import Choice
from client.groups.place import GroupPlace
from client.screens.common import buttons, scores
from client.screens.looking_back import report
from client.text import group_evening, season
from client.text.language import _
from client.ui import widgets
from client.ui.canvas import Box, Canvas, fit, width_of, wrap
from client.ui.editor import LineEditor
from client.ui.widgets import Line
from netcards.groups.messages import Evening

_WIDEST = 100
_PEOPLE_WIDTH = 32
_LEAST_CHAT_ROWS = 4
_TALLEST_PANEL = 18


def draw(
    canvas: Canvas,
    place: GroupPlace,
    reply: Line | None,
    choices: Sequence[Choice],
    focused: Choice | None,
    draft: LineEditor,
) -> None:
    evening = place.evening
    assert evening is not None
    canvas.fill(canvas.bounds, "felt")
    widgets.title_bar(
        canvas, place.kept.key.name, group_evening.usual_rules(place.kept.group.usual)
    )
    width = min(canvas.width, _WIDEST)
    middle = canvas.bounds.middle
    invitation = _invitation(place, width - 2)
    for y, line in enumerate(invitation, start=1):
        canvas.centre(middle, y, line, "felt.strong")
    text, look = reply or _status(place, evening)
    status = wrap(text, width - 2)[:2]
    button_rows = buttons.rows(choices, width)
    top = 1 + len(invitation)
    rows_below_panels = len(status) + len(button_rows) + _LEAST_CHAT_ROWS + 1
    panels = Box(
        middle - width // 2,
        top,
        width,
        min(canvas.height - top - rows_below_panels, _TALLEST_PANEL),
    )
    _draw_panels(canvas, panels, place, evening)
    y = panels.bottom
    for line in status:
        canvas.centre(middle, y, line, look)
        y += 1
    for row in button_rows:
        buttons.draw(canvas, middle, y, row, focused)
        y += 1
    _draw_chat(canvas, Box(0, y, canvas.width, canvas.height - 1 - y), place, draft)


def _invitation(place: GroupPlace, width: int) -> list[str]:
    label = _("Friends join with:")
    line = f"{label} {place.command()}"
    return [line] if width_of(line) <= width else [label, *wrap(place.command(), width)]


def _status(place: GroupPlace, evening: Evening) -> Line:
    if place.other_lobby:
        return group_evening.also_meeting(str(place.other_lobby)), "alarm"
    if place.visit and not place.visit.is_online:
        return _(
            "The lobby does not answer. Wait for it, or one of you can host the group."
        ), "alarm"
    return group_evening.next_round(evening, place.kept.group.usual), "felt.news"


def _draw_panels(canvas: Canvas, box: Box, place: GroupPlace, evening: Evening) -> None:
    left = box._replace(width=_PEOPLE_WIDTH)
    right = box._replace(x=left.right, width=box.width - left.width)
    here = _("Here: {count}").format(count=len(evening.present))
    _draw_panel(canvas, left, here, _people(place, evening, left.inside(2, 1)))
    if evening.round:
        title = _("Round {number}").format(number=evening.round.number)
        _draw_panel(canvas, right, title, _round(place, evening, right.inside(2, 1)))
    else:
        title = _("Season {number}").format(number=place.kept.group.season)
        _draw_panel(canvas, right, title, _season(place, right.inside(2, 1).width))


def _draw_panel(canvas: Canvas, box: Box, title: str, lines: Sequence[Line]) -> None:
    canvas.frame(box, "panel.soft")
    canvas.centre(box.middle, box.y, f" {title} ", "panel.strong")
    inside = box.inside(2, 1)
    if len(lines) > inside.height:
        lines = [*lines[: inside.height - 1], ("…", "panel")]
    for y, (line, look) in enumerate(lines, start=inside.y):
        canvas.write(inside.x, y, fit(line, inside.width), look)


def _people(place: GroupPlace, evening: Evening, box: Box) -> list[Line]:
    """A line for each person. If that is too many: only names, bracketed for those who sit out."""
    if len(evening.present) > box.height:
        names = (
            f"({person.name})" if person.sits_out else person.name for person in evening.present
        )
        return report.paragraph(", ".join(names), box.width)
    lines = []
    for person in evening.present:
        doing = group_evening.activity_label(person)
        name = fit(person.name, box.width - width_of(doing) - 1)
        gap = " " * (box.width - width_of(name + doing))
        lines.append(
            (name + gap + doing, "panel.good" if person.member == place.kept.me else "panel")
        )
    return lines


def _round(place: GroupPlace, evening: Evening, box: Box) -> list[Line]:
    """The scores at each table, and the evening's wins. If room is short, a table gets one line."""
    this_round = evening.round
    assert this_round is not None
    wins = {row.member.name: row.wins for row in place.tally() if row.wins}
    tally = report.paragraph(scores.evening_tally(wins), box.width, "panel.strong") if wins else []
    roomy: list[Line] = []
    compact: list[Line] = []
    for number, table in enumerate(this_round.tables, start=1):
        totals = scores.unbroken_list(group_evening.table_scores(table, place.kept.group))
        roomy.append((group_evening.table_state(this_round, number, table), "panel.soft"))
        roomy += report.paragraph(totals, box.width)
        compact.append((f"{number}. {totals}", "panel.soft" if table.is_over else "panel"))
    if len(roomy) + 1 + len(tally) <= box.height:
        return [*roomy, report.BLANK, *tally]
    return [*compact, *tally]


def _season(place: GroupPlace, width: int) -> list[Line]:
    table = [row for row in place.standings() if row.games]
    if not table:
        return report.paragraph(_("This season has no game yet."), width, "panel.soft")
    rows = [["", _("Games"), _("Wins"), _("Beaten")]]
    for row in table:
        rows.append(
            [row.member.name, str(row.games), str(row.wins), season.percent(row.share_beaten)]
        )
    lines = report.table(rows, width)
    ranked = sum(row.is_ranked for row in table)
    if 0 < ranked < len(table):
        lines.insert(1 + ranked, (season.few_games(), "panel.soft"))
    return lines


def _draw_chat(canvas: Canvas, box: Box, place: GroupPlace, draft: LineEditor) -> None:
    canvas.fill(box, "panel")
    inside = box.inside(1, 0)
    rows = box.height - 1
    heard = [group_evening.heard(message) for message in place.heard()[-rows:]]
    widgets.write_lines(canvas, inside, widgets.paragraphs(heard, inside.width)[-rows:], "panel")
    draft.draw(canvas, inside._replace(y=box.bottom - 1), "panel.strong")
    if not draft.text:
        canvas.write(inside.x + 4, box.bottom - 1, _("Type to chat"), "panel.soft")
