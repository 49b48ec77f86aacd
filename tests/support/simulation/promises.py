"""What must be true of everyone's data folder after a game."""

from collections.abc import Sequence

from client import standings
from client.storage.endings import StoredGame
from client.storage.summary import Summary
from netcards.game import record
from netcards.game.game import Game
from tests.support.simulation.evening import Broken
from tests.support.simulation.person import Person


def copy_of(person: Person, game_id: bytes) -> StoredGame | None:
    survey = person.survey()
    if survey.errors:
        raise Broken(f"{person.name} has a file that cannot be read: {survey.errors}")
    copies = [game for game in survey.games if game.summary.game == game_id]
    return max(copies, key=lambda game: game.summary.is_signed_by_me, default=None)


def check_one_result(people: Sequence[Person], game_id: bytes) -> list[StoredGame]:
    """Returns the copies of those who finished."""
    copies = [copy for copy in (copy_of(person, game_id) for person in people) if copy]
    ended = [copy.summary for copy in copies if copy.summary.is_over]
    if len(set(map(_ending, ended))) > 1:
        raise Broken("two people hold different results")
    finished = [copy for copy in copies if copy.summary.is_signed_by_me]
    if len({_standings(copy) for copy in finished}) > 1:
        raise Broken("two people who finished have different standings for the game")
    if any(copy.seat for copy in finished):
        raise Broken("a finished game still has a seat")
    return finished


def has_signed_alone(person: Person, game_id: bytes) -> bool:
    copy = copy_of(person, game_id)
    signers = [it.key for it in copy.summary.people if it.has_signed] if copy else []
    return copy is not None and signers == [copy.summary.key]


def endings_held(person: Person, game_id: bytes) -> set[tuple]:
    """In all of this person's copies, whether they count or not."""
    games = (copy.summary for copy in person.survey().copies)
    return {_ending(game) for game in games if game.game == game_id and game.is_over}


def check_watcher(person: Person) -> None:
    survey = person.survey()
    if survey.seats or standings.my_games(survey.saved, person.name):
        raise Broken("someone who only watched has a seat, or a game in the standings")


def check_record(copy: StoredGame, *, has_moved: bool) -> Game:
    game = record.load(copy.record.read_bytes()).game
    if game.verdict or any(void.proof for void in game.voided):
        raise Broken("a hand stopped, or a player was named, though all were honest")
    first_bots = {player for player in game.log.charter.players if player.hosted}
    replaced = [
        seat
        for seat, holder in enumerate(game.roster.holders)
        if game.log.charter.players[seat] in first_bots - {holder}
        if game.roster.owners[seat] is None
    ]
    if replaced and not has_moved:
        raise Broken("a lobby lost its own bots")
    return game


def check_nothing_was_lost(people: Sequence[Person], lines: Sequence[str]) -> None:
    """Only for a lobby that has kept its database."""
    for person in people:
        for seen in person.logs_seen:
            shared = min(len(seen), len(lines))
            if seen[:1] == lines[:1] and seen[:shared] != lines[:shared]:
                raise Broken(f"a move that {person.name} saw accepted is not in the record")
        if len({deal[:2] for deal in person.cards_seen}) != len(person.cards_seen):
            raise Broken(f"{person.name} saw two deals of one hand with no vote between them")


def check_counted_once(person: Person) -> None:
    """For someone who has played nothing but one game and the game that carried it on."""
    mine = standings.my_games(person.survey().saved, person.name)
    if standings.mine(saved.summary for saved in mine).games > 1:
        raise Broken(f"{person.name} counts a game and its carrying on as two")


def _ending(game: Summary) -> tuple:
    return game.totals, game.winners, game.hands


def _standings(copy: StoredGame) -> frozenset:
    rows = standings.table([copy.summary])
    return frozenset(
        (row.name, *row.places, row.wins, row.share_beaten) for row in rows if row.games
    )
