"""Pages to read: the help, and the fairness of a game in plain words."""

from collections.abc import Sequence

from client.text import fairness, rules
from client.text.language import _
from client.ui import widgets
from client.ui.bindings import Binding
from client.ui.display import Display
from netcards.game.events import Scored
from netcards.hearts import Rules
from netcards.player.table_view import TableView
from netcards.protocol.charter import Charter, TableOptions


async def show_help(
    display: Display, table_rules: Rules, options: TableOptions, bindings: Sequence[Binding]
) -> None:
    texts: list[widgets.Paragraph] = [
        widgets.Heading(_("The rules at this table")),
        *rules.explain_table(table_rules, options),
        "",
        *widgets.key_help(bindings),
        _("You can also click a card, or type it: qs, 10c, queen of spades."),
    ]
    await widgets.read(display, _("Help"), texts)


async def show_fairness(
    display: Display, charter: Charter, sheets: Sequence[Scored], table: TableView | None = None
) -> None:
    texts: list[widgets.Paragraph] = []
    for heading, sentences in fairness.sections(charter, sheets, table):
        texts += ["", widgets.Heading(heading), *sentences]
    await widgets.read(display, _("Fairness"), texts[1:])
