"""`--verify`: re-checks a record offline, with the code that the players ran."""

from collections.abc import Iterator
from pathlib import Path

from client.output import say
from client.storage import archive
from client.text import narration, problems
from client.text.language import _, ngettext
from netcards.game.game import Game
from netcards.game.record import BadRecord
from netcards.protocol.fingerprint import game_words


def run(path: Path, strict: bool = False) -> int:
    """0 for a finished game in which nobody was proven to have cheated.

    With `strict`, each person must also have signed the result, or have left of their own accord.
    """
    try:
        record = archive.load(path)
    except BadRecord as bad:
        say(problems.describe(bad))
        return 1
    game, charter, players = record.game, record.game.log.charter, record.game.roster.players
    rules = narration.all_rules(charter.rules, charter.options)
    say(
        _("Table {name}: {rules}.").format(name=charter.name, rules=rules),
        _("Fingerprint: {words}").format(words=game_words(charter)),
        ngettext("{count} hand verified.", "{count} hands verified.", len(game.sheets)),
        _("Totals: {scores}.").format(scores=narration.by_player(players, game.totals)),
        *_played_by_others(game),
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
    say(narration.result(game.result, players), *_signatures(game))
    if not game.result.winners or any(verdict.proof for verdict in verdicts):
        return 1
    if game.is_confirmed:
        say(_("This is a true record."))
        return 0
    say(_("Every move checks out, but not everyone has confirmed this ending."))
    return int(strict)


def _played_by_others(game: Game) -> Iterator[str]:
    """The hands of each seat that were not played by the one named for its score."""
    for seat, named in enumerate(game.roster.players):
        others = [sheet.players[seat] for sheet in game.sheets if sheet.players[seat] != named]
        hands = {other: [s.number for s in game.sheets if other in s.players] for other in others}
        for other, numbers in hands.items():
            who = _("The bot {name}").format(name=other.name) if other.hosted else other.name
            yield _("{who} played these hands in the seat of {name}: {numbers}.").format(
                who=who, name=named.name, numbers=", ".join(map(str, numbers))
            )
    if bots := [player.name for player in game.roster.players if player.hosted]:
        yield _("Bots run by the host: {names}.").format(names=narration.listed(bots))


def _signatures(game: Game) -> Iterator[str]:
    if game.log.charter.version == 1:
        yield _("A version 1 record has no signatures on its result.")
        return
    people = [player for player in game.roster.everyone.values() if not player.hosted]
    signed = [person for person in people if person.key in game.confirmed]
    left = [person for person in people if person.key in game.roster.left and person not in signed]
    for group, sentence in [
        (signed, _("The ending was signed by: {names}.")),
        (left, _("Left the game earlier, of their own accord: {names}.")),
        (list(game.unconfirmed), _("The ending was not signed by: {names}.")),
    ]:
        if group:
            yield sentence.format(names=narration.listed(person.name for person in group))
