"""The commands about past hands in `--plain`: `history`, `replay`, `why` and `coach`.

Each prints its answer and returns, with no prompt of its own, so a game can go on meanwhile.
"""

from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

import trio

from client.actions.action import CannotDo
from client.modes.plain import past_games, sentences, words
from client.modes.plain.speech import say_aloud
from client.output import say
from client.review import Review
from client.storage.archive import PlayedGame
from client.storage.summary import Summary
from client.text import card_parser, coaching, narration, problems, reviewing, story
from client.text.cards import spoken_list
from client.text.language import _, ngettext
from client.user import User
from netcards.cards import Cards
from netcards.game.events import Scored
from netcards.player.table_view import TableView

_GAMES_LISTED = 10


class _Position(NamedTuple):
    """A point in a past game: one trick of the hand whose score sheet is `sheet`."""

    game: PlayedGame
    sheet: Scored
    trick: int
    """Counted from 1. Trick 0 stands for the pass."""


class LookingBack:
    """Carries out those commands, and remembers the game and the trick that were last chosen."""

    def __init__(self, user: User) -> None:
        self._user = user
        self._chosen_game: PlayedGame | None = None
        self._position: _Position | None = None
        """The trick last replayed, which is what `why` is about."""

    @property
    def is_at_a_trick(self) -> bool:
        return self._position is not None

    async def history(self, typed: str) -> None:
        """Lists the latest games. With a number, chooses the one for `replay` and `coach`."""
        games = await past_games.stored_games(self._user)
        if not games:
            raise CannotDo(_("You have not played a game yet."))
        if typed:
            number = words.read_number(typed, len(games))
            game = games[number - 1]
            self._chosen_game = await _open(game.record, game.summary)
            say(past_games.describe(number, game), _("Type replay or coach."))
            return
        for number, game in enumerate(games[:_GAMES_LISTED], start=1):
            say(past_games.describe(number, game))
        instruction = ngettext(
            "Type replay or coach to go over it.",
            "Type history and a number from 1 to {count} to choose a game for replay and coach.",
            len(games),
        )
        say(instruction)

    async def replay(self, typed: str, table: TableView | None = None) -> None:
        """Prints the hand whose number was typed, or else the game's first.

        If a second number follows, it prints only that trick, with the cards that everyone held.
        Trick 0 is the deal and the pass. `table` is the table that the player is at, if any.
        """
        game = await self._game(table)
        hand, _space, trick = typed.partition(" ")
        first_hand = game.sheets[0].number
        number = (
            words.read_number(hand, game.sheets[-1].number, least=first_hand)
            if hand
            else first_hand
        )
        sheet = game.sheets[number - first_hand]
        if trick:
            trick_number = words.read_number(trick, len(sheet.board.tricks), least=0)
            self._position = _Position(game, sheet, trick_number)
            say(*(_before_a_trick(sheet, trick_number) if trick_number else _the_deal(sheet)))
            say(_("Type why for the coach's view of your move, or why and another card."))
            return
        self._position = _Position(game, sheet, 0)
        say_aloud(*_whole_hand(sheet))
        if sheet is not game.sheets[-1]:
            say(_("Type replay {number} for the next hand.").format(number=number + 1))
        if not hand:
            sentence = _("Type replay {number} 5 to stop at trick 5, where you can ask why.")
            say(sentence.format(number=number))

    async def why(self, typed: str) -> None:
        """Prints the coach's view of the move at the trick last replayed, or of the typed cards."""
        if self._position is None:
            raise CannotDo(_("First choose a hand and a trick, as in: replay 1 5."))
        game, sheet, trick = self._position
        seat = game.summary.seat
        if seat is None:
            # A watcher made no move, so the trick's winner is judged instead.
            seat = sheet.board.tricks[max(trick - 1, 0)].winner
        if not trick and not sheet.passed[seat]:
            raise CannotDo(_("First choose a hand and a trick, as in: replay 1 5."))
        seats = sheet.board.rules.seats
        hands = [_held_before(sheet, trick, holder) for holder in seats] if trick else sheet.dealt
        cards = card_parser.read_exactly(typed, hands[seat])
        # Another player's card is judged from what that player knew.
        seat = next((holder for holder in seats if cards and cards[0] in hands[holder]), seat)
        review = await trio.to_thread.run_sync(Review, game)
        verdict = await review.why(sheet.number, trick, seat, cards)
        names = _names(sheet)
        if seat != game.summary.seat:
            say(_("If you were {name}:").format(name=names[seat]))
        say_aloud(coaching.why(verdict, names, spoken_list))

    async def coach(self, table: TableView | None = None) -> None:
        game = await self._game(table)
        if not game.summary.hands_played_by(game.summary.seat):
            raise CannotDo(_("You played none of these hands yourself."))
        review = await trio.to_thread.run_sync(Review, game)
        if review.hands_left:
            say(_("The coach is going over your cards, which takes a few seconds a hand."))
        await review.work()
        say_aloud(*reviewing.summary(review.report, review.earlier, spoken_list))
        for mistake in review.report.mistakes:
            say_aloud(reviewing.mistake(mistake, review.names(mistake.number), spoken_list))
        if review.trouble:
            say(problems.describe(review.trouble))
        for mistake in review.report.mistakes[:1]:
            sentence = _("To try one again, type replay {hand} {trick}, and then why and a card.")
            say(sentence.format(hand=mistake.number, trick=mistake.trick))

    async def _game(self, table: TableView | None) -> PlayedGame:
        """The game that was chosen with `history`, or else the table's game, or else the latest in
        which a hand was finished.
        """
        if self._chosen_game:
            game = self._chosen_game
        elif table:
            game = PlayedGame.of_table(self._user.games, table)
        else:
            games = await past_games.stored_games(self._user)
            if not games:
                raise CannotDo(_("You have not played a game yet."))
            latest = next((game for game in games if game.summary.hands), games[0])
            game = await _open(latest.record, latest.summary)
        if not game.sheets:
            raise CannotDo(_("No hand of this game was finished."))
        return game

    @property
    def has_chosen_game(self) -> bool:
        return self._chosen_game is not None


async def _open(record: Path, summary: Summary) -> PlayedGame:
    return await trio.to_thread.run_sync(PlayedGame.of_record, record, summary)


def _whole_hand(sheet: Scored) -> Iterator[str]:
    table_rules = sheet.board.rules
    names = _names(sheet)
    points = narration.by_side(table_rules, names, sheet.points)
    yield _("Hand {number}: {scores}.").format(number=sheet.number, scores=points)
    yield story.moon(sheet.board, names)
    yield from _the_deal(sheet)
    for number in range(1, len(sheet.board.tricks) + 1):
        yield _trick(sheet, number)
    if sheet.board.claimed:
        yield _("{name} claimed the rest.").format(name=names[sheet.board.turn])


def _the_deal(sheet: Scored) -> Iterator[str]:
    names = _names(sheet)
    for name, dealt in zip(names, sheet.dealt, strict=True):
        yield _("{name} was dealt: {cards}.").format(name=name, cards=spoken_list(dealt))
    for seat, passed in enumerate(sheet.passed):
        if passed:
            receiver = names[sheet.board.rules.receiver(sheet.number, seat)]
            sentence = _("{name} passed to {receiver}: {cards}.")
            yield sentence.format(name=names[seat], receiver=receiver, cards=spoken_list(passed))


def _before_a_trick(sheet: Scored, number: int) -> Iterator[str]:
    yield _trick(sheet, number)
    for seat, name in enumerate(_names(sheet)):
        cards = spoken_list(_held_before(sheet, number, seat))
        yield _("{name} held: {cards}.").format(name=name, cards=cards)


def _trick(sheet: Scored, number: int) -> str:
    plays = sentences.whole_trick(sheet.board.tricks[number - 1], sheet.players, sheet.board.rules)
    return _("Trick {number}: {plays}").format(number=number, plays=plays)


def _held_before(sheet: Scored, trick: int, seat: int) -> Cards:
    """The cards that the seat held just before this trick, which is counted from 1."""
    received = sheet.passed[sheet.board.rules.giver(sheet.number, seat)]
    played = {card for earlier in sheet.board.tricks[: trick - 1] for card in earlier.cards}
    kept = set(sheet.dealt[seat]) - set(sheet.passed[seat])
    return tuple((kept | set(received)) - played)


def _names(sheet: Scored) -> list[str]:
    return [player.name for player in sheet.players]
