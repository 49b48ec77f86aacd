"""The report that `--verify` prints: what a record proves, and what it does not."""

from collections import defaultdict
from collections.abc import Iterator

from client.text import names, narration, rules
from client.text.language import _, ngettext
from netcards.game.game import Confirmation, Game
from netcards.game.record import Record
from netcards.game.verdict import Verdict
from netcards.protocol.charter import Player
from netcards.protocol.fingerprint import game_words


def sentences(record: Record) -> Iterator[str]:
    game = record.game
    yield from _table(game)
    yield ngettext("{count} hand verified.", "{count} hands verified.", len(game.sheets))
    totals = narration.by_side(game.rules, _seat_names(game), game.totals)
    yield _("Totals: {scores}.").format(scores=totals)
    yield from _played_by_others(game)
    yield from _hands_not_scored(record)
    if game.result:
        yield narration.winners(game.result, _seat_names(game), game.rules)
    yield from _confirmations(game)


def verdicts(game: Game) -> list[Verdict]:
    """The verdict on each hand that was not scored."""
    return [*game.voided, game.verdict] if game.verdict else game.voided


def _name(player: Player, game: Game) -> str:
    return names.marked(player, game.roster.admitted)


def _seat_names(game: Game) -> list[str]:
    return [_name(player, game) for player in game.roster.players]


def _table(game: Game) -> Iterator[str]:
    charter = game.log.charter
    terms = narration.all_rules(charter.rules, charter.options)
    yield _("Table {name}: {rules}.").format(name=charter.name, rules=terms)
    yield _("Fingerprint: {words}").format(words=game_words(charter))
    yield _("The names are those of your friends only if that is the fingerprint that they saw.")
    if charter.carried:
        first_names = [_name(player, game) for player in charter.players]
        yield narration.carried_scores(charter.carried, game.rules, first_names)
        yield _(
            "Those totals, and the names on them, are claimed and not proved: only the earlier"
            " game's record can show them."
        )
    if game.roster.admitted:
        yield _(
            "The fingerprint does not cover anyone who joined later, and they could give any name."
        )


def _played_by_others(game: Game) -> Iterator[str]:
    """For each seat, say which hands were played by someone other than the name on its score."""
    for seat, named in enumerate(game.roster.players):
        hands = defaultdict[Player, list[str]](list)
        for sheet in game.sheets:
            if sheet.players[seat] != named:
                hands[sheet.players[seat]].append(str(sheet.number))
        for other, numbers in hands.items():
            sentence = _("{who} played these hands in the seat of {name}: {numbers}.")
            yield sentence.format(
                who=_name(other, game), name=_name(named, game), numbers=", ".join(numbers)
            )


def _hands_not_scored(record: Record) -> Iterator[str]:
    game = record.game
    for verdict in verdicts(game):
        if verdict.proof:
            yield narration.verdict(verdict, game.roster.holders)
            line = record.line_numbers[verdict.proof.place]
            yield _("The signed proof is on line {line}.").format(line=line)
        elif verdict is game.verdict:
            yield _("Hand {number} cannot be checked: a seed is missing.").format(
                number=verdict.number
            )
        else:
            yield _("A deal of hand {number} was set aside.").format(number=verdict.number)
    missing = dict.fromkeys(_name(seated.player, game) for seated in game.blamed_for_dropped_deals)
    if missing:
        sentence = _("Seeds were missing for: {names}. That proves nothing against anyone.")
        yield sentence.format(names=rules.listed(missing))


def _confirmations(game: Game) -> Iterator[str]:
    if game.log.charter.version == 1:
        yield _("A version 1 record has no signatures on its result.")
        return
    confirmations = game.confirmations()
    signers = [
        _name(confirmation.player, game)
        for confirmation in confirmations
        if confirmation.signed_result
    ]
    if signers:
        yield _("The ending was signed by: {names}.").format(names=rules.listed(signers))
    others = [confirmation for confirmation in confirmations if not confirmation.signed_result]
    if others and game.result:
        absent = rules.listed(_name(confirmation.player, game) for confirmation in others)
        yield _("The ending was not signed by: {names}.").format(names=absent)
    for confirmation in others:
        yield _how_far(confirmation).format(
            name=_name(confirmation.player, game), number=confirmation.through_hand
        )
    if game.breached:
        yield _(
            "Too few of the players agreed to a change of seats or to a new deal. Version 2"
            " allowed that, but no signature can confirm what followed."
        )


def _how_far(confirmation: Confirmation) -> str:
    if confirmation.left and confirmation.through_hand:
        return _("{name} chose to leave, and confirms the game up to the end of hand {number}.")
    if confirmation.left:
        return _("{name} chose to leave before any hand was scored, and confirms no score.")
    if confirmation.through_hand:
        return _("{name} confirms the game only up to the end of hand {number}.")
    return _("{name} confirms no score.")
