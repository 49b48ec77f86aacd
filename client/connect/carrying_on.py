"""Starting a new game from the scores of an unfinished one."""

from collections.abc import Sequence
from pathlib import Path

from client.storage import archive, endings
from client.storage.archive import Saved
from client.storage.summary import Summary
from client.text import problems
from client.text.language import _
from client.text.problems import Problem
from client.user import User
from netcards import text
from netcards.game.game import Game
from netcards.game.record import BadRecord
from netcards.player import terms
from netcards.player.role import SeenGame
from netcards.protocol.charter import CarriedScores, Level
from netcards.protocol.messages import SeatRequest, Setup


def request(user: User, path: Path, *, solo: bool, table: str | None = None) -> SeatRequest:
    """The request for a table that starts from the scores in the record at `path`.

    With `solo`, bots take all the other seats. Otherwise there are as many bots as the record had,
    or more if --bots asks for more. This reads files, so call it in a thread.
    """
    game = _load(path)
    if game.result and game.result.winners:
        raise Problem(_("That game is finished, so there is nothing to carry on."))
    carried = CarriedScores(
        game.log.game_id, game.log.head(len(game.log)), game.deal.number - 1, game.totals
    )
    survey = endings.survey(user.folder)
    all_seen = seen_games(survey.copies, user.name)
    seen = all_seen.get(carried.game)
    seat = seen.seat if seen and seen.seat is not None else _seat_named(game, user.name)
    if solo and seat is None:
        sentence = _("Nobody in that game is called {name}: say which player you are with --name.")
        raise Problem(sentence.format(name=user.name))
    players = game.roster.players
    bots: list[Level] = [player.bot for player in players if player.hosted and player.bot]
    other_seats = game.rules.players - 1
    bots_wanted = other_seats if solo else min(user.options.bots or 0, other_seats)
    bots += [user.profile.bot_level] * (bots_wanted - len(bots))
    setup = Setup(
        game.rules,
        tuple(bots[:other_seats]),
        private=user.options.private and not solo,
        options=game.log.charter.options,
        carried=carried,
        names=tuple(player.name for player in players),
        seat=seat,
    )
    # The other players' clients make the same check, so a stale record would only be refused.
    terms.check_carried_scores(setup, seat, all_seen)
    return SeatRequest(None if solo else table, setup)


def seen_games(saved: Sequence[Saved], my_name: str) -> dict[bytes, SeenGame]:
    """How far this player has seen each stored game go, by the game's id.

    The hands of any later game that carried it on are counted too. A *family* is a game together
    with all the games that carry it on, or that it carries on.
    """
    seen = {}
    for family in endings.carried_on_together(_as_i_saw_it(copy.summary) for copy in saved):
        earlier_games = {game.carried_from for game in family if game.carried_from}
        for game_id in earlier_games | {game.game for game in family}:
            latest = _furthest(family, game_id)
            seat = _my_seat(family, my_name)
            is_over = bool(latest.winners)
            seen[game_id] = SeenGame(
                latest.rules, latest.hands_scored, latest.totals, is_over, seat
            )
    return seen


def _as_i_saw_it(game: Summary) -> Summary:
    """The game as it stood when I left it, if the others played on to a winner without me.

    I did not sign their ending, so I may still carry on from my last hand, unless that hand ended
    the game. Any other game is returned unchanged.
    """
    if game.me is None or not game.winners or game.is_signed_by_me or game.me.holds_seat:
        return game
    mine = game.as_i_left_it()
    is_last = mine.hands_scored >= game.rules.last_hand
    return game if game.rules.winners(mine.totals, is_last=is_last) else mine


def _furthest(family: Sequence[Summary], game_id: bytes) -> Summary:
    """The game that went furthest. In a tie, the one with `game_id` wins."""
    return max(
        family, key=lambda game: (bool(game.winners), game.hands_scored, game.game == game_id)
    )


def _my_seat(family: Sequence[Summary], my_name: str) -> int | None:
    """My seat in these games.

    If several people share the data folder, it can hold several seats, and `my_name` picks mine.
    """
    seats = {game.seat: game.names[game.seat] for game in family if game.seat is not None}
    if len(seats) == 1:
        return next(iter(seats))
    named = (seat for seat, name in seats.items() if text.fold(name) == text.fold(my_name))
    return next(named, None)


def _seat_named(game: Game, name: str) -> int | None:
    for seat, player in enumerate(game.roster.players):
        if not player.hosted and text.fold(player.name) == text.fold(name):
            return seat
    return None


def _load(path: Path) -> Game:
    try:
        return archive.load(path).game
    except BadRecord as bad:
        sentence = _("{name}: {text}").format(name=path, text=problems.describe(bad))
        raise Problem(sentence) from None
