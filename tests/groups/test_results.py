"""Which of a player's own games enter a season, and who the player is."""

import datetime
from contextlib import ExitStack

import pytest
import trio
from msgspec.structs import replace

from client.actions import main_menu
from client.groups import results
from client.groups.identity import Identification
from client.groups.kept import KeptGroup
from client.options import Options
from client.storage import groups
from client.storage.groups import Seating
from client.storage.summary import HandSummary, Person, Summary
from client.text.problems import Problem
from client.user import User
from netcards.groups.facts import ID_SIZE, GameSummary, SeatResult
from netcards.groups.group import Group
from netcards.hearts import Rules
from netcards.protocol.charter_line import read_charter
from tests.support.members import FRIDAY, Laptop
from tests.support.memory import world
from tests.support.memory_game import MemoryGame
from tests.support.seasons import FIRST_EVENING, member_id, memberships, summary
from tests.support.stored import FIXTURES, keep_record, keep_seat

FOUR = ("Ann", "Bob", "Dan", "Eve")
GROUP = Group(memberships())
SEATING = Seating(bytes(ID_SIZE), FIRST_EVENING, 1, ())


def part(signed=FOUR, left=(), hands=(FOUR,), first_hand=1, **fields):
    people = {name for hand in hands for name in hand if name} | set(left)
    made = Summary(
        game=bytes(32),
        last_advanced_at=datetime.datetime.fromtimestamp(FIRST_EVENING + first_hand).astimezone(),
        rules=Rules(),
        names=tuple(name or FOUR[seat] for seat, name in enumerate(hands[-1])),
        seat=0,
        hands=tuple(
            HandSummary(number, (0, 26, 26, 26), names, 0, (0,))
            for number, names in enumerate(hands, start=first_hand)
        ),
        totals=(1, 2, 3, 4),
        winners=(0,),
        people=tuple(Person(it, b"", it in signed, it in left, holds_seat=True) for it in people),
        carried_hands=first_hand - 1,
    )
    return replace(made, **fields)


def entered(*parts):
    return results.summarise(results.MyGame(bytes(ID_SIZE), list(parts)), SEATING, GROUP)


@pytest.mark.parametrize(
    ("signed", "left", "enters"),
    [(FOUR[:3], (), True), (FOUR[:2], (), False), (FOUR[:2], ("Eve",), True), ((), (), False)],
)
def test_a_game_needs_more_than_half_of_its_people(signed, left, enters):
    assert (entered(part(signed, left)) is not None) == enters


def test_nobody_escapes_a_loss_by_closing_the_lid():
    without_eve = (*FOUR[:3], None)
    game = entered(part(FOUR[:3], hands=(FOUR, without_eve, without_eve)))
    assert game.seats[3] == SeatResult(member_id("Eve"), 4)


@pytest.mark.parametrize("name", ["Zed", "Ann"])
def test_a_player_cannot_make_a_majority_with_keys_that_they_admit(name):
    of_two = part(["Bob"], hands=[("Ann", "Bob", None, None)])
    second_key = Person(
        name, b"2", has_signed=True, has_left=False, holds_seat=True, was_admitted=True
    )
    assert entered(replace(of_two, people=(*of_two.people, second_key))) is None


def test_a_game_with_no_winner_does_not_enter():
    assert entered(part(winners=())) is None


def test_a_seat_counts_for_whoever_played_most_of_it():
    with_gus = (*FOUR[:3], "Gus")
    assert entered(part(hands=(FOUR, FOUR, with_gus))).seats[3].member == member_id("Eve")
    assert entered(part(hands=(FOUR, with_gus, with_gus))).seats[3].member == member_id("Gus")


def test_a_game_that_was_carried_on_counts_once_with_all_its_hands():
    begun = part((), winners=(), hands=(FOUR, FOUR))
    game = entered(begun, part(game=b"2" * 32, carried_from=begun.game, first_hand=3))
    assert (game.game, game.hands, game.seats[0].moons) == (begun.game[:ID_SIZE], 3, 3)


def test_one_player_cannot_finish_the_groups_game_with_bots():
    alone = part(("Ann",), hands=(("Ann", None, None, None),), first_hand=2)
    assert entered(part((), winners=()), alone) is None


async def played(folder):
    """Ann's folder has a real game, whose people are members."""
    table = MemoryGame(rules=Rules(players=3, hands=1)).run()
    keep_record(folder, table.lines, table.identities[0].key)
    names = [player.name for player in table.charter.players]
    kept = await KeptGroup.load(folder, FRIDAY)
    kept.add(*memberships(names))
    await kept.play_as(member_id(names[0]))
    [game] = (await kept.read_my_games()).values()
    return kept, game


async def test_a_false_summary_of_my_game_is_disputed_by_my_record(tmp_path):
    kept, game = await played(tmp_path)
    members = [member_id(name) for name in game.names]
    seats = tuple(SeatResult(member, 99) for member in reversed(members))
    kept.group.receive([GameSummary(game.id, FIRST_EVENING, 1, 1, seats)])
    await kept.save()
    [listed] = (await KeptGroup.load(tmp_path, FRIDAY)).games
    assert (listed.is_disputed, listed.counts, listed.summary.members) == (True, True, members)
    assert tuple(seat.total for seat in listed.summary.seats) == game.ending.totals


async def test_a_game_enters_only_if_it_was_the_groups_or_is_added(tmp_path):
    kept, game = await played(tmp_path)
    await kept.add_my_results()
    assert kept.games == []
    [(_game, seating)] = await kept.earlier_games()
    await kept.add_games([seating])
    assert [it.summary.game for it in (await KeptGroup.load(tmp_path, FRIDAY)).games] == [game.id]
    assert await kept.earlier_games() == []


@pytest.mark.parametrize("pattern", ["v1/records/hand-over.hearts", "v2/client/games/*.hearts"])
async def test_a_released_game_is_added_only_if_all_its_people_are_members(tmp_path, pattern):
    [record] = FIXTURES.glob(pattern)
    lines = record.read_text().splitlines()[1:]
    people = [it for it in read_charter(lines[0]).players if not it.hosted]
    keep_record(tmp_path, lines, people[0].key)
    kept = await KeptGroup.load(tmp_path, FRIDAY)
    kept.add(*memberships([it.name for it in people[:-1]]))
    await kept.play_as(member_id(people[0].name))
    assert await kept.earlier_games() == []
    kept.add(*memberships([people[-1].name]))
    await kept.add_games(seating for _game, seating in await kept.earlier_games())
    assert [row.games for row in kept.season(1).standings] == [1] * len(people)


@pytest.mark.parametrize("name", ["minority-vote", "lost-seeds"])
async def test_a_version_2_game_with_a_breach_enters_no_season(tmp_path, name):
    lines = (FIXTURES / f"v2/records/{name}.hearts").read_text().splitlines()[1:]
    people = [it for it in read_charter(lines[0]).players if not it.hosted]
    keep_record(tmp_path, lines, people[0].key)
    kept = await KeptGroup.load(tmp_path, FRIDAY)
    kept.add(*memberships([it.name for it in people]))
    await kept.play_as(member_id(people[0].name))
    [game] = (await kept.read_my_games()).values()
    seating = results.seating_by_names(game, kept.group, kept.me)
    assert seating is not None
    assert await kept.earlier_games() == []
    await kept.add_games([seating])
    assert kept.games == []


async def test_a_seat_left_in_one_round_is_not_offered_after_the_next(tmp_path):
    table = MemoryGame(rules=Rules(players=3, hands=1)).run()
    keep_seat(tmp_path, table.lines[: len(table.lines) // 2], table.secrets[0])
    user = User(Options(tmp_path))
    await user.look_for_unfinished()
    left = main_menu.recent_unfinished_game(user).summary.game[:ID_SIZE]
    kept = await KeptGroup.load(tmp_path, FRIDAY)
    for game, is_offered in [(left, True), (left, True), (bytes(ID_SIZE), False)]:
        await kept.begin_game(replace(SEATING, game=game))
        await user.look_for_unfinished()
        assert (main_menu.recent_unfinished_game(user) is not None) == is_offered
    assert len(user.unfinished) == 1


async def test_two_windows_of_one_folder_lose_nothing_of_each_others(tmp_path):
    windows = [await KeptGroup.load(tmp_path, FRIDAY) for _ in range(2)]
    for number, window in enumerate(windows):
        window.add(summary(number, {"Ann": 0, "Bob": 5, "Dan": 21}))
        await window.play_as(bytes([number]) * ID_SIZE)
        await window.save()
    kept = await KeptGroup.load(tmp_path, FRIDAY)
    assert (len(kept.games), len(kept.entry.me)) == (2, 2)


def test_a_groups_name_is_never_part_of_a_path(tmp_path):
    key = replace(FRIDAY, name="../../x")
    groups.save_entry(tmp_path, groups.GroupEntry(key, FIRST_EVENING))
    assert [path.stem for path in tmp_path.rglob("*.group")] == [key.id]


class Answers:
    def __init__(self, *, is_me=False, name=None):
        self.asked = []
        self._is_me = is_me
        self._name = name

    async def is_me(self, question):
        self.asked.append(question)
        return self._is_me

    async def other_name(self, why):
        return self._name


async def identify(lobby, folder, name, answers, locks):
    user = User(Options(folder, name=name))
    kept = await KeptGroup.load(folder, FRIDAY, lobby.network.offload)
    kept.add(*memberships(), summary(1, {"Ann": 0, "Bob": 5, "Dan": 21}))
    connector = lobby.network.connector(name)
    member = await Identification(user, kept, connector, locks).choose(answers)
    await trio.to_thread.run_sync(user.finish_saving)
    return member, user.name


async def test_a_known_name_from_a_new_folder_is_asked_about(tmp_path, autojump_clock):
    async with world(tmp_path / "lobby") as lobby:
        await Laptop(tmp_path, "Ann").come(lobby)
        with ExitStack() as locks:
            yes = Answers(is_me=True)
            assert (await identify(lobby, tmp_path / "1", "bob", yes, locks))[0] == member_id("Bob")
            assert yes.asked[0].startswith("Are you the Bob who played on 21 September")
            member, name = await identify(lobby, tmp_path / "2", "Bob", Answers(name="Rob"), locks)
            assert (member in GROUP.members, name) == (False, "Rob")
            ann_is_here = Answers(is_me=True)
            member, _name = await identify(lobby, tmp_path / "3", "Ann", ann_is_here, locks)
            assert (member in GROUP.members, ann_is_here.asked) == (False, [])


async def test_a_new_name_is_a_rename_unless_another_window_is_playing(tmp_path, autojump_clock):
    async with world(tmp_path / "lobby") as lobby:
        with ExitStack() as locks:
            zoe, _name = await identify(lobby, tmp_path, "Zoe", Answers(), locks)
        with ExitStack() as locks:
            assert (await identify(lobby, tmp_path, "Zoey", Answers(), locks))[0] == zoe
            assert (await identify(lobby, tmp_path, "Kim", Answers(), locks))[0] != zoe


async def test_one_member_cannot_play_in_two_windows(tmp_path, autojump_clock):
    async with world(tmp_path / "lobby") as lobby:
        await Laptop(tmp_path, "Ann").come(lobby)
        with ExitStack() as locks:
            await identify(lobby, tmp_path, "Bob", Answers(is_me=True), locks)
            with pytest.raises(Problem, match="Another window"):
                await identify(lobby, tmp_path, "Bob", Answers(), locks)
