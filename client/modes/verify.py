"""`--verify`: checks a record again, offline, with the code that the players ran."""

from enum import IntEnum
from pathlib import Path

from client.output import say
from client.storage import archive
from client.text import problems, record_report
from client.text.language import _
from netcards import text
from netcards.game.game import Game
from netcards.game.record import BadRecord


class Status(IntEnum):
    """The exit statuses. 2 is skipped, because argparse uses it for a mistake in the flags."""

    CONFIRMED = 0
    FALSE_OR_UNFINISHED = 1
    """The record is not valid, has no winner, or proves that someone cheated."""
    UNCONFIRMED = 3
    """Every move is valid, but someone who played has not signed the result."""


def run(path: Path, *, strict: bool = False) -> int:
    """The exit status. With `strict`, an unconfirmed record fails like a false one."""
    try:
        record = archive.load(path)
    except BadRecord as error:
        say(_with_file_name(path, problems.describe(error)))
        return Status.FALSE_OR_UNFINISHED
    status, conclusion = _judge(record.game)
    if status is not Status.CONFIRMED:
        conclusion = _with_file_name(path, conclusion)
    say(*record_report.sentences(record), conclusion)
    if strict and status is Status.UNCONFIRMED:
        return Status.FALSE_OR_UNFINISHED
    return status


def _judge(game: Game) -> tuple[Status, str]:
    if game.result is None:
        sentence = _("Unfinished: the record stops during hand {number}.")
        return Status.FALSE_OR_UNFINISHED, sentence.format(number=game.deal.number)
    if not game.result.winners:
        return Status.FALSE_OR_UNFINISHED, _("Unfinished: a vote ended the game with no winner.")
    if any(verdict.proof for verdict in record_report.verdicts(game)):
        return Status.FALSE_OR_UNFINISHED, _("Not a clean game: the record proves an offence.")
    if not game.is_confirmed:
        return Status.UNCONFIRMED, _(
            "Unconfirmed: every move checks out, but the game could have ended otherwise for"
            " anyone who does not confirm it to the end."
        )
    return Status.CONFIRMED, _("Confirmed by everyone who played. This is a true record.")


def _with_file_name(path: Path, sentence: str) -> str:
    return _("{name}: {text}").format(name=text.clean(str(path)), text=sentence)
