"""`--verify`: re-checks a record offline, with the code that the players ran."""

from pathlib import Path

from client.modes.narrator import say
from client.storage import archive
from client.text import narration, problems, rules
from client.text.language import _, ngettext
from netcards.engine.record import BadRecord
from netcards.protocol.fingerprint import table_words


def run(path: Path) -> int:
    """0 for a finished game in which nobody was proven to have cheated."""
    try:
        record = archive.load(path)
    except BadRecord as bad:
        say(problems.describe(bad))
        return 1
    game, charter = record.game, record.game.log.charter
    players = charter.players
    words = table_words(charter.name, charter.rules, players, charter.stand_ins)
    say(
        _("Table {name}: {rules}.").format(name=charter.name, rules=rules.summary(charter.rules)),
        _("Fingerprint: {words}").format(words=words),
        ngettext("{count} hand verified.", "{count} hands verified.", len(game.sheets)),
        _("Totals: {scores}.").format(scores=narration.by_player(players, game.totals)),
    )
    verdicts = [*game.voided, *filter(None, [game.verdict])]
    for verdict in verdicts:
        if verdict.proof or verdict.silent:
            say(narration.verdict(verdict, players))
        else:
            say(_("Hand {number} was set aside by a vote.").format(number=verdict.number))
        if verdict.proof:
            line = record.line_numbers[verdict.proof.place]
            say(_("The signed proof is on line {line}.").format(line=line))
    if game.result is None:
        say(_("Unfinished: the record stops during hand {number}.").format(number=game.deal.number))
        return 1
    say(narration.result(game.result, players))
    if not game.result.winners or any(verdict.proof for verdict in verdicts):
        return 1
    say(_("This is a true record."))
    return 0
