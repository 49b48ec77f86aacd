"""Pages to read: the help, and the fairness of a game in plain words."""

from collections.abc import Sequence

from client.text import narration, rules
from client.text.language import _, ngettext
from client.ui import widgets
from client.ui.display import Display
from netcards.engine.events import Scored
from netcards.hearts import Rules
from netcards.protocol.charter import Charter
from netcards.protocol.fingerprint import table_words


async def show_help(display: Display, table_rules: Rules) -> None:
    texts = [
        "# " + _("Keys"),
        _("←→ and Enter, or a click, choose a card. Or type it: qs, 10c, queen of spades."),
        _("! hint · * claim the rest · < last trick · = scores · / chat · Esc menu"),
        _("Enter also skips a pause."),
        "",
        "# " + _("The rules at this table"),
        *rules.explain(table_rules),
    ]
    await widgets.read(display, _("Help"), texts)


async def show_fairness(display: Display, charter: Charter, sheets: Sequence[Scored]) -> None:
    players = charter.players
    cards = sum(4 * len(sheet.board.tricks) for sheet in sheets)
    words = table_words(charter.name, charter.rules, players, charter.stand_ins)
    texts = [
        _("Fingerprint: {words}").format(words=words),
        _("If your friends see the same words, you are all at the same table."),
        "",
        "# " + _("What was committed"),
        _(
            "Before each deal, every player locked in a secret seed. All four seeds shuffled the"
            " deck face down, so one honest player is enough to make the deal random."
        ),
        "",
        "# " + _("What was revealed"),
        _("After the last trick of each hand, every player showed that seed."),
    ]
    for seat, player in enumerate(players if sheets else ()):
        sentence = _("Hand {number}, {name}: seed {seed} fits its lock {commitment} ✓")
        commitment, seed = sheets[-1].commitments[seat][:4].hex(), sheets[-1].seeds[seat][:4].hex()
        texts.append(
            sentence.format(number=len(sheets), name=player.name, commitment=commitment, seed=seed)
        )
    texts += [
        "",
        "# " + _("What this client checked"),
        _("The signature on every move, and that each card was held and legal as it fell."),
        _("Each shuffle, pass and sealed hand, redone from the seeds before any score."),
        ngettext("{count} hand verified.", "{count} hands verified.", len(sheets))
        + " "
        + ngettext("{count} card checked.", "{count} cards checked.", cards),
        "",
        "# " + _("What nobody can check"),
        _("Players can tell each other their cards, and whoever runs a bot can see its cards."),
        *(f"{player.name} · {narration.who_runs(player)}" for player in players if player.bot),
    ]
    await widgets.read(display, _("Fairness"), texts)
