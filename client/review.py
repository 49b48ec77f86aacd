"""The coach's review of a game, for the screen and for `--plain`.

The findings are saved after each hand, so a review that is interrupted loses little.
"""

from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

import trio

from client import standings
from client.storage import analyses, archive
from client.storage.analyses import HandAnalysis
from client.storage.archive import PlayedGame
from client.storage.summary import Summary
from netcards.bots import coach
from netcards.bots.coach import MoveVerdict, Report, SecondTry
from netcards.bots.coach.analysis import (
    Move,
    PlayedHand,
    capped_at_points_lost,
    verdict_on_better_move,
    with_ideas,
)
from netcards.cards import Cards, in_order
from netcards.game.events import Scored
from netcards.game.record import BadRecord
from netcards.hearts import IllegalMove, Reason, View
from netcards.io.disk import StorageError

# The coach looks for a player's repeated mistakes in only this many earlier games, so that a habit
# which was cured long ago is forgotten.
_GAMES_REMEMBERED = 10

Progress = Callable[[int, float], None]
"""Called with the number of the hand under review, and the share of the review that is done."""


class Review:
    """The coach's findings on the hands that this player played in one game.

    The constructor reads the saved findings from disk, and rewrites any that are in an old format,
    so call it in a thread. `work` analyses the remaining hands.
    """

    def __init__(self, game: PlayedGame) -> None:
        self.game = game
        self.trouble: StorageError | None = None
        """Why the findings cannot be read or saved, if they cannot."""
        self.earlier: list[Report] = []
        """The player's reviewed games from before this one, latest first. `work` reads them."""
        self.mended: set[MoveVerdict] = set()
        """The mistakes for which the player has since found a good move, with `try_again`."""
        self.shown: set[MoveVerdict] = set()
        """The mistakes for which the player has been shown the coach's better move."""
        self._sheets = {sheet.number: sheet for sheet in game.sheets}
        self._my_hand_numbers = list(game.summary.hands_played_by(game.summary.seat))
        self._analyses: dict[int, HandAnalysis] = {}
        try:
            self._load_saved()
        except StorageError as error:
            self.trouble = error

    @property
    def report(self) -> Report:
        return analyses.report([self._analyses[number] for number in sorted(self._analyses)])

    @property
    def hands_left(self) -> list[int]:
        """The numbers of the player's hands that have not been analysed yet."""
        return [number for number in self._my_hand_numbers if number not in self._analyses]

    def names(self, number: int) -> list[str]:
        """By seat, the names of those who played the hand with this number."""
        return [player.name for player in self._sheets[number].players]

    def view_of(self, verdict: MoveVerdict) -> View:
        """What the player knew when they made this choice."""
        return self._hand(verdict.number).moves(self._seat)[verdict.trick].view

    async def why(self, number: int, trick: int, seat: int, cards: Cards = ()) -> MoveVerdict:
        """The coach's view of what a seat played to a trick, or of `cards` in its place.

        Trick 0 is the pass. It raises `IllegalMove` for a move that could not have been made.
        """
        move = self._hand(number).moves(seat).get(trick) if number in self._sheets else None
        if move is None:
            raise IllegalMove(Reason.NOT_NOW)
        asked = cards or move.chosen
        # Reuse a stored verdict, so that the answer agrees with the review even if a later
        # release's bots would judge the move differently.
        mistakes = self.report.mistakes if seat == self.game.summary.seat else []
        mistake = next(
            (verdict for verdict in mistakes if (verdict.number, verdict.trick) == (number, trick)),
            None,
        )
        if mistake and in_order(asked) == mistake.chosen:
            return mistake
        if mistake and in_order(asked) == mistake.better:
            return verdict_on_better_move(mistake)
        return await trio.to_thread.run_sync(coach.why, move.view, asked, abandon_on_cancel=True)

    async def try_again(self, mistake: MoveVerdict, cards: Cards) -> SecondTry:
        """Grade `cards` as a second attempt at the move in which the player made `mistake`."""
        view = self.view_of(mistake)
        outcome = await trio.to_thread.run_sync(
            _second_try, view, mistake, cards, abandon_on_cancel=True
        )
        if outcome is SecondTry.GOOD:
            self.mended.add(mistake)
        return outcome

    async def work(self, tell: Progress | None = None) -> None:
        """Analyse the hands that are left. If it is cancelled, the finished hands stay saved."""
        self.earlier = await trio.to_thread.run_sync(
            _earlier_reports, self.game, abandon_on_cancel=True
        )
        for number in self.hands_left:
            hand = self._hand(number)
            choices = hand.moves_that_matter(self._seat)
            verdicts: list[MoveVerdict] = []
            for move in choices:
                if tell:
                    hands_done = len(self._analyses) + len(verdicts) / len(choices)
                    tell(number, hands_done / len(self._my_hand_numbers))
                verdicts.append(await trio.to_thread.run_sync(_judge, move, abandon_on_cancel=True))
            luck = await trio.to_thread.run_sync(_luck, hand, self._seat, abandon_on_cancel=True)
            self._add_analysis(verdicts, luck)
            try:
                await trio.to_thread.run_sync(self._save)
            except StorageError as error:
                self.trouble = error

    @property
    def _seat(self) -> int:
        seat = self.game.summary.seat
        assert seat is not None, "a watcher has no hands to review"
        return seat

    def _hand(self, number: int) -> PlayedHand:
        return played_hand(self._sheets[number])

    def _add_analysis(self, verdicts: list[MoveVerdict], luck: coach.Luck) -> None:
        sheet = self._sheets[luck.number]
        capped = capped_at_points_lost(verdicts, sheet.points, self._seat)
        self._analyses[luck.number] = HandAnalysis(
            analyses.digest(sheet), capped, luck, has_ideas=True
        )

    def _save(self) -> None:
        analyses.save(self.game.path, [self._analyses[number] for number in sorted(self._analyses)])

    def _load_saved(self) -> None:
        """Findings in a file of version 1 have no ideas. Those are added, and the file saved."""
        saved = [hand for hand in analyses.load(self.game.path) if self._fits(hand)]
        for hand in saved:
            if hand.has_ideas:
                self._analyses[hand.luck.number] = hand
            else:
                self._add_analysis(
                    [with_ideas(verdict, self.view_of(verdict)) for verdict in hand.verdicts],
                    hand.luck,
                )
        if not all(hand.has_ideas for hand in saved):
            # In a folder that cannot be written, the ideas are found again next time.
            with suppress(StorageError):
                self._save()

    def _fits(self, saved: HandAnalysis) -> bool:
        """Whether these findings are about a hand of this game, and the moves made in it."""
        number = saved.luck.number
        if number not in self._my_hand_numbers or saved.digest != analyses.digest(
            self._sheets[number]
        ):
            return False
        moves = self._hand(number).moves(self._seat)
        return all(
            verdict.number == number
            and verdict.trick in moves
            and _fits_position(verdict, moves[verdict.trick])
            for verdict in saved.verdicts
        )


def played_hand(sheet: Scored) -> PlayedHand:
    before = tuple(total - points for total, points in zip(sheet.totals, sheet.points, strict=True))
    return PlayedHand(
        sheet.number, before, sheet.dealt, sheet.passed, sheet.board, sheet.points, sheet.is_last
    )


def saved_report(path: Path, summary: Summary) -> Report:
    """The saved findings on a past game. It reads the disk, and may raise `StorageError`."""
    hands = analyses.load(path)
    if all(hand.has_ideas for hand in hands):
        return analyses.report(hands)
    try:
        return Review(PlayedGame.of_record(path, summary)).report
    except (StorageError, BadRecord):
        # Findings of version 1 need the record to be given their ideas. If it cannot be read, their
        # grades are still worth showing.
        return analyses.report(hands)


def _earlier_reports(game: PlayedGame) -> list[Report]:
    saved, _errors = archive.past_games(game.path.parent)
    # Clients that share a folder have a record each, and the others' habits are not mine.
    me = game.summary.names[game.summary.seat or 0]
    reports: list[Report] = []
    for path, summary in standings.my_games(saved, me):
        if (
            summary.game == game.summary.game
            or summary.last_advanced_at > game.summary.last_advanced_at
        ):
            continue
        with suppress(StorageError):
            report = saved_report(path, summary)
            # `luck` has an item for each analysed hand, so it is empty for an unreviewed game.
            if report.luck:
                reports.append(report)
        if len(reports) == _GAMES_REMEMBERED:
            break
    return reports


def _fits_position(verdict: MoveVerdict, move: Move) -> bool:
    """Whether a stored verdict names only moves and seats that this position has."""
    view = move.view
    playable = view.legal_moves() if verdict.trick else view.cards
    ideas = [*verdict.ideas, verdict.fault] if verdict.fault else verdict.ideas
    seats = {seat for idea in ideas for seat in idea.seats}
    if verdict.why and verdict.why.rival is not None:
        seats.add(verdict.why.rival)
    is_same_move = set(verdict.chosen) == set(move.chosen)
    playable_in_better = set(verdict.better).intersection(playable)
    is_better_legal = len(playable_in_better) == len(verdict.better) == len(move.chosen)
    return is_same_move and is_better_legal and seats.issubset(view.rules.seats)


def _judge(move: Move) -> MoveVerdict:
    # Imported here, in the worker's thread, because numpy is slow to load.
    from netcards.bots.coach import advice

    return advice.judge(move.view, move.chosen)


def _second_try(view: View, mistake: MoveVerdict, cards: Cards) -> SecondTry:
    from netcards.bots.coach import advice

    return advice.second_try(view, mistake, cards)


def _luck(hand: PlayedHand, seat: int) -> coach.Luck:
    from netcards.bots.coach import luck

    return luck.in_hand(hand, seat)
