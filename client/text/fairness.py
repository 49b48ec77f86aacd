"""Why a game's deals are fair, and what was checked, in plain words."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from client.text import narration, rules
from client.text.language import _, ngettext
from client.text.names import marked
from netcards.game.events import Scored
from netcards.player.table_view import TableView
from netcards.protocol.charter import Charter, Player
from netcards.protocol.fingerprint import game_words

# How much of each seed and commitment is shown.
_BYTES_SHOWN = 4


class Section(NamedTuple):
    heading: str
    sentences: list[str]


def sections(charter: Charter, sheets: Sequence[Scored], table: TableView | None) -> list[Section]:
    """The sections of the page on fairness. `sheets` are the scored hands.

    `table` is None for a stored game. If it is given, the sections also say who holds each seat
    now, and who signed the ending.
    """
    fingerprint = _("Fingerprint: {words}").format(words=game_words(charter))
    return [
        Section(fingerprint, list(_about_the_fingerprint(table))),
        Section(_("What was committed"), list(_committed(charter))),
        Section(_("What was revealed"), list(_revealed(sheets))),
        Section(_("What this client checked"), list(_checked(charter, sheets, table))),
        Section(_("What nobody can check"), list(_unchecked(charter, sheets, table))),
    ]


def _about_the_fingerprint(table: TableView | None) -> Iterator[str]:
    yield _("If your friends see the same words, you are all at the same table.")
    latecomers = []
    if table:
        latecomers = [player.name for player in table.players if player.key in table.admitted]
    if latecomers:
        sentence = _("The words do not vouch for whoever joined later: {names}.")
        yield sentence.format(names=rules.listed(latecomers))


def _committed(charter: Charter) -> Iterator[str]:
    yield _(
        "Before each deal, every player locked in a secret seed. All the seeds shuffled the"
        " deck face down, so one honest player is enough to make the deal random."
    )
    # The record of a version 1 game can still be replayed.
    if charter.version > 1:
        yield _(
            "Each seed is also split among the other seats. Only all of them together can give"
            " it to a bot, after a vote, so a lost machine costs no hand."
        )


def _revealed(sheets: Sequence[Scored]) -> Iterator[str]:
    yield _("After the last trick of each hand, the seeds were shown.")
    if not sheets:
        return
    sheet = sheets[-1]
    sentence = _("Hand {number}, {name}: seed {seed} fits its lock {commitment} ✓")
    for player, seed, lock in zip(sheet.players, sheet.seeds, sheet.commitments, strict=True):
        yield sentence.format(
            number=sheet.number,
            name=player.name,
            seed=seed[:_BYTES_SHOWN].hex(),
            commitment=lock[:_BYTES_SHOWN].hex(),
        )


def _checked(charter: Charter, sheets: Sequence[Scored], table: TableView | None) -> Iterator[str]:
    yield _("The signature on every move, and that each card was held and legal as it fell.")
    yield _("Each shuffle, pass and sealed hand, redone from the seeds before any score.")
    played = sum(len(trick.cards) for sheet in sheets for trick in sheet.board.tricks)
    hands = ngettext("{count} hand verified.", "{count} hands verified.", len(sheets))
    cards = ngettext("{count} card checked.", "{count} cards checked.", played)
    yield f"{hands} {cards}"
    for seat, player in enumerate(table.players if table else charter.players):
        by_a_bot = [str(sheet.number) for sheet in sheets if sheet.players[seat].hosted]
        if by_a_bot and not player.hosted:
            sentence = _("Hands that a bot finished in the seat of {name}: {hands}.")
            yield sentence.format(name=player.name, hands=", ".join(by_a_bot))
    if table and table.result:
        notice = unsigned_notice(table.unconfirmed, table)
        yield notice or _("Everyone who played has signed the result.")


def unsigned_notice(people: Sequence[Player], table: TableView) -> str:
    """A sentence that names the `people` who have not signed the result.

    Empty if there are none.
    """
    names = rules.listed(marked(player, table.admitted) for player in people)
    return _("Not signed by {names}.").format(names=names) if names else ""


def _unchecked(
    charter: Charter, sheets: Sequence[Scored], table: TableView | None
) -> Iterator[str]:
    yield _("Players can tell each other their cards, and whoever runs a bot can see its cards.")
    holders = sheets[-1].players if sheets else charter.players
    if table:
        holders = table.holders
    for player in holders:
        if player.bot:
            yield _("{name}: {text}").format(name=player.name, text=narration.describe_bot(player))
    warning = narration.host_sees_all(holders, table.seat) if table else ""
    if warning:
        yield warning
