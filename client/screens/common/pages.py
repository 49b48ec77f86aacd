"""Pages to read: the help, the last trick, and the fairness of a game in plain words."""

from collections.abc import Iterator, Sequence

from client.screens.common import cards
from client.text import narration, rules
from client.text.language import _, ngettext
from client.ui import keys, widgets
from client.ui.canvas import Canvas
from client.ui.display import Display
from netcards.game.events import Scored
from netcards.hearts import Rules
from netcards.player.table_view import TableView
from netcards.protocol.charter import Charter, TableOptions
from netcards.protocol.fingerprint import game_words


async def show_help(
    display: Display, table_rules: Rules, options: TableOptions | None = None
) -> None:
    options = options or TableOptions()
    bindings = [key for key in keys.IN_A_GAME if options.hints or key != keys.HINT]
    texts = [
        "# " + _("The rules at this table"),
        *rules.explain_table(table_rules, options),
        "",
        *widgets.key_help(bindings),
        _("You can also click a card, or type it: qs, 10c, queen of spades."),
    ]
    await widgets.read(display, _("Help"), texts)


def draw_last_trick(canvas: Canvas, table: TableView) -> None:
    box = widgets.panel(canvas, _("Last trick"), 68, cards.SMALL.height + 3)
    if table.board is None or not table.board.tricks:
        canvas.centre(box.middle, box.y + 3, _("No trick has been taken yet."), "panel")
        return
    trick = table.board.tricks[-1]
    cards.draw_trick_in_a_row(canvas, box, trick, [it.name for it in table.holders], "panel")
    taken = narration.trick_taken(trick, table.holders, table.rules)
    canvas.centre(box.middle, box.bottom - 1, taken, "panel.strong")


async def show_fairness(
    display: Display, charter: Charter, sheets: Sequence[Scored], table: TableView | None = None
) -> None:
    await widgets.read(display, _("Fairness"), list(fairness(charter, sheets, table)))


def fairness(charter: Charter, sheets: Sequence[Scored], table: TableView | None) -> Iterator[str]:
    """With the `table`, it also says who holds each seat now, and who signed the ending."""
    yield _("Fingerprint: {words}").format(words=game_words(charter))
    yield _("If your friends see the same words, you are all at the same table.")
    yield from ("", "# " + _("What was committed"))
    yield _(
        "Before each deal, every player locked in a secret seed. All the seeds shuffled the"
        " deck face down, so one honest player is enough to make the deal random."
    )
    if charter.version > 1:
        yield _(
            "Each seed is also split among the other seats. Only all of them together can give"
            " it to a bot, after a vote, so a lost machine costs no hand."
        )
    yield from ("", "# " + _("What was revealed"))
    yield _("After the last trick of each hand, the seeds were shown.")
    for sheet in sheets[-1:]:
        sentence = _("Hand {number}, {name}: seed {seed} fits its lock {commitment} ✓")
        for player, seed, lock in zip(sheet.players, sheet.seeds, sheet.commitments, strict=True):
            yield sentence.format(
                number=sheet.number,
                name=player.name,
                seed=seed[:4].hex(),
                commitment=lock[:4].hex(),
            )
    yield from ("", "# " + _("What this client checked"))
    yield from _checks(charter, sheets, table)
    yield from ("", "# " + _("What nobody can check"))
    yield _("Players can tell each other their cards, and whoever runs a bot can see its cards.")
    holders = table.holders if table else sheets[-1].players if sheets else charter.players
    yield from (f"{player.name} · {narration.who_runs(player)}" for player in holders if player.bot)
    if (
        table
        and table.seat is not None
        and (warning := narration.host_sees_all(holders, table.seat))
    ):
        yield warning


def _checks(charter: Charter, sheets: Sequence[Scored], table: TableView | None) -> Iterator[str]:
    yield _("The signature on every move, and that each card was held and legal as it fell.")
    yield _("Each shuffle, pass and sealed hand, redone from the seeds before any score.")
    played = sum(len(trick.cards) for sheet in sheets for trick in sheet.board.tricks)
    yield " ".join(
        [
            ngettext("{count} hand verified.", "{count} hands verified.", len(sheets)),
            ngettext("{count} card checked.", "{count} cards checked.", played),
        ]
    )
    for seat, player in enumerate(table.players if table else charter.players):
        by_bot = [str(sheet.number) for sheet in sheets if sheet.players[seat].hosted]
        if by_bot and not player.hosted:
            sentence = _("Hands that a bot finished in the seat of {name}: {hands}.")
            yield sentence.format(name=player.name, hands=", ".join(by_bot))
    if table and table.result and charter.version > 1:
        names = narration.listed(player.name for player in table.unconfirmed)
        unsigned = _("Not signed by {names}.").format(names=names)
        yield unsigned if names else _("Everyone who stayed has signed the result.")
