import pytest

from client.modes import verify
from netcards.game import record
from netcards.hearts import Rules
from netcards.protocol.charter import CarriedScores
from netcards.protocol.moves import Reveal, Seated, Shuffle
from tests.support.memory_game import MemoryGame
from tests.support.stored import FIXTURES

SHORT = Rules(players=3, hands=2)


@pytest.fixture
def verified(tmp_path, capsys):
    """The exit status without `--strict` and with it, and what was printed."""

    def check(game_or_path):
        path = game_or_path
        if isinstance(game_or_path, MemoryGame):
            path = tmp_path / "game"
            path.write_bytes(record.dump(game_or_path.lines))
        statuses = [verify.run(path, strict=strict) for strict in (False, True)]
        return statuses, capsys.readouterr().out

    return check


def in_second_hand():
    table = MemoryGame(rules=SHORT)
    return table.run(until=lambda: table.game.sheets and table.game.deal.board)


def reveal_a_false_seed(move):
    return Reveal(bytes(32)) if isinstance(move, Reveal) else move


def test_a_record_is_confirmed_only_with_every_signature(verified):
    table = MemoryGame(rules=SHORT).run()
    statuses, said = verified(table)
    assert (statuses, "This is a true record." in said) == ([0, 0], True)
    table.lines.pop()
    statuses, said = verified(table)
    assert (statuses, "true record" in said) == ([3, 1], False)
    assert "not signed by: Chloé." in said


def test_an_unfinished_record_fails(verified):
    statuses, said = verified(in_second_hand())
    assert (statuses, "game: Unfinished: the record stops during hand 2." in said) == ([1, 1], True)


def test_it_says_how_far_a_leaver_and_someone_voted_out_confirm_the_game(verified):
    table = in_second_hand()
    table.leave(0)
    table.carry(1)
    statuses, said = verified(table.run())
    assert statuses == [3, 1]
    assert "Ann chose to leave, and confirms the game up to the end of hand 1." in said
    assert "Bob confirms the game only up to the end of hand 1." in said
    assert "Elsa (bot) played these hands in the seat of Ann: 2." in said


def test_a_game_that_one_player_took_from_the_others_is_false(verified):
    table = MemoryGame(rules=SHORT)
    table.carry(1, 2, by=[0])
    statuses, said = verified(table.run())
    assert (statuses, "Not a true record: on line 3" in said) == ([1, 1], True)


def test_a_later_key_that_cheats_under_a_friends_name_does_not_blame_the_friend(verified):
    table = MemoryGame(rules=SHORT)
    false_bob = table.newcomer("Bob")
    table.carry(1, admit=Seated(1, false_bob))
    table.seat_again(1, table.identity(false_bob))
    table.make(1, table.seats[1].commit())
    table.strategies[1] = reveal_a_false_seed
    statuses, said = verified(table.run())
    [accusation] = {line for line in said.splitlines() if "cheated" in line}
    assert (statuses, "Bob" in accusation) == ([1, 1], False)
    assert "Totals: Ann 0, Bob (joined later) 0, Chloé 0." in said


def test_a_bot_that_gives_no_seed_does_not_blame_the_owner_of_its_seat(verified):
    table = MemoryGame(rules=SHORT)
    table.leave(1)
    table.strategies[1] = lambda move: None if isinstance(move, Shuffle) else move
    table.run().carry(1)
    _statuses, said = verified(table)
    assert "Seeds were missing for: Elsa (bot)." in said


def test_carried_totals_are_only_claimed(verified):
    carried = CarriedScores(bytes(32), bytes(32), 1, (0, 6, 20))
    statuses, said = verified(MemoryGame(rules=SHORT, carried=carried).run())
    assert (statuses, "claimed and not proved" in said) == ([0, 0], True)
    assert "Ann 0, Bob 6, Chloé 20" in said


@pytest.mark.parametrize(
    ("name", "status", "words"),
    [
        ("v1/client/games/90aa5c76d5913d12-seat0", 3, "bronze nature nectar nectar lotus cinema"),
        ("v1/records/hand-over", 3, "in the seat of Bob: 1."),
        ("v1/records/vote", 1, "a vote ended the game"),
        ("v1/records/cheat", 1, "Chloé cheated: tampered with the shuffle."),
        ("v2/client/games/164f5d6b27e31e58-seat0", 0, "zinc flamenco module micro pelican octave"),
        ("v2/records/minority-vote", 3, "Too few of the players agreed"),
        ("v2/records/lost-seeds", 3, "Too few of the players agreed"),
        ("v3/client/games/e50ac1612a89af99-seat0", 0, "satellite radio horizon duo jeep marathon"),
    ],
)
def test_the_records_of_each_release(verified, name, status, words):
    statuses, said = verified(FIXTURES / f"{name}.hearts")
    assert (statuses[0], words in said) == (status, True)
