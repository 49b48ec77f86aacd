"""A group on a small screen, in both languages, and its actions in every interface."""

import random
from contextlib import asynccontextmanager
from types import SimpleNamespace

import pytest
import trio

from client.actions import main_menu
from client.actions.action import CannotDo
from client.actions.groups import evening, lists, seasons
from client.groups.finding import FoundLobby
from client.groups.kept import KeptGroup
from client.groups.place import GroupPlace
from client.groups.visit import Visit
from client.modes.plain import words
from client.options import Options
from client.screens.groups.front import ScreenGroupFront
from client.storage.groups import GroupEntry
from client.text import language
from client.user import User
from netcards.groups import draw, messages
from netcards.groups.facts import Membership, SeasonStart
from netcards.groups.keys import GroupKey
from netcards.groups.messages import Attend, Evening, Present, Round, RoundTable
from netcards.io.address import Address
from tests.support.members import FRIDAY, SECRET_CLUB
from tests.support.seasons import (
    FIRST_EVENING,
    NAMES,
    member_id,
    memberships,
    random_summary,
    summary,
)
from tests.support.staged import StagedTerminal

CROWD = [f"{number:02}-Maximilienne-Dupo" for number in range(32)]


@pytest.fixture(params=["en", "fr"])
def each_language(request):
    language.speak(request.param)
    yield
    language.speak("en")


async def at_once(work):
    return work()


@asynccontextmanager
async def room(folder, names=NAMES, games=12, key=FRIDAY, size=(80, 24), this_round=None):
    terminal = StagedTerminal(size)
    terminal.copied = []
    terminal.copy = terminal.copied.append
    kept = await KeptGroup.load(folder, key, at_once)
    rng = random.Random(0)
    kept.add(*memberships(names), *(random_summary(it, rng, names) for it in range(games)))
    await kept.play_as(member_id(names[0]))
    visit = Visit(None, kept, may_give_secret=False)
    visit.attend(Attend(kept.me, names[0]))
    present = tuple(Present(member_id(name), name) for name in names)
    visit.evening = Evening(FIRST_EVENING, present, this_round)
    visit.is_online = True
    terminal.sent = []
    visit.send = terminal.sent.append
    connector = SimpleNamespace(password=None)
    lobby = SimpleNamespace(for_friends="192.168.100.200:5213", connector=connector, hosting=False)
    terminal.place = GroupPlace(terminal.display.user, kept, lobby, visit)
    terminal.place.user.groups = []
    front = ScreenGroupFront(terminal.display)
    async with terminal.running(lambda: front.between_rounds(terminal.place)):
        yield terminal


def round_of(names):
    members = list(map(member_id, names))
    drawn = draw.draw_tables(members, draw.Meetings(), random.Random(0))
    tables = (
        RoundTable(str(number), table, bytes(32), 1, tuple(range(20, 20 + len(table))))
        for number, table in enumerate(drawn)
    )
    return Round(1, FIRST_EVENING + 10**6, 1, 4, tuple(tables))


@pytest.mark.parametrize("size", [(72, 24), (80, 24)])
async def test_nine_people_their_tables_and_the_tally_fit(
    tmp_path, autojump_clock, each_language, size
):
    async with room(tmp_path, key=SECRET_CLUB, size=size, this_round=round_of(NAMES)) as terminal:
        assert "…" not in "".join(terminal.lines[:16])
        assert all(terminal.text.count(name) >= 2 for name in NAMES)
        assert SECRET_CLUB.code in terminal.text


async def test_32_people_leave_room_for_the_buttons_and_the_chat(
    tmp_path, autojump_clock, each_language
):
    async with room(tmp_path, CROWD, this_round=round_of(CROWD)) as terminal:
        assert "8. " in terminal.text
        assert language._("Start a round") in terminal.text
        assert language._("Type to chat") in terminal.lines[-2]


async def test_enter_alone_starts_nothing(tmp_path, autojump_clock):
    async with room(tmp_path) as terminal:
        assert "Next round: tables of 5 and 4, for 4 hands." in terminal.text
        await terminal.press("enter")
        assert terminal.sent == []
        await terminal.press("right", "enter")
        assert terminal.sent == [messages.StartRound("normal")]


async def test_another_host_is_shown_and_can_be_joined(tmp_path, autojump_clock):
    async with room(tmp_path) as terminal:
        terminal.place.other_lobby = FoundLobby(
            Address("10.0.0.9", 5213), "Zoe", ("Zoe", "Kim"), b""
        )
        terminal.place.kept.changed.notify()
        await trio.sleep(1)
        assert "Zoe is hosting. There: Zoe and Kim." in terminal.words
        await terminal.click_on("Join the others")
        assert terminal.outcome == evening.JoinOtherLobby()


async def test_the_season_shows_everyone_with_a_chart_and_is_copied(
    tmp_path, autojump_clock, each_language
):
    async with room(tmp_path) as terminal:
        await terminal.click_on(f" {language._('Season')}  ")
        assert all(name in terminal.text for name in NAMES)
        assert "…" not in terminal.text
        await terminal.press("enter")
        assert "█" in terminal.text
        assert language._("Behind") in terminal.text
        await terminal.press("escape", "c")
        assert terminal.copied == ["\n".join(seasons.ShowSeason().sentences(terminal.place))]


async def test_the_last_of_many_members_can_be_reached(tmp_path, autojump_clock, each_language):
    async with room(tmp_path, CROWD, games=40) as terminal:
        await terminal.click_on(f" {language._('Season')}  ")
        await terminal.press("end")
        [marked] = [line for line in terminal.lines if "▶" in line]
        assert terminal.place.standings()[-1].member.name[:8] in marked


async def test_striking_a_game_a_new_season_and_leaving_are_each_confirmed(
    tmp_path, autojump_clock
):
    async with room(tmp_path) as terminal:
        kept = terminal.place.kept
        for row, then in [("Games…", ["enter"]), ("new season…", []), ("Leave the group…", [])]:
            facts = len(kept.group.facts)
            for answer in (["enter"], ["down", "enter"]):
                assert len(kept.group.facts) == facts
                await terminal.press("escape")
                await terminal.click_on(row)
                await terminal.press(*then, *answer)
        await trio.sleep(5)
        assert terminal.outcome == seasons.LeaveGroup()
    stored = await KeptGroup.load(tmp_path, FRIDAY, at_once)
    assert (stored.games[-1].struck_by, stored.group.season) == (kept.me, 2)
    assert (len(stored.season(1).games), stored.entry.has_left) == (12, True)


async def test_an_old_season_stays_readable(tmp_path, autojump_clock):
    async with room(tmp_path) as terminal:
        terminal.place.kept.add(SeasonStart(2, FIRST_EVENING + 10**7))
        await terminal.click_on(" Season  ")
        assert "season 2: 0 games" in terminal.text
        await terminal.press("left")
        assert "season 1: 12 games" in terminal.text


async def test_a_name_stays_text_when_the_season_is_copied(tmp_path, autojump_clock):
    async with room(tmp_path) as terminal:
        frame = b'{"type":"facts","is_last":true,"facts":[{"fact":"member","member":"Qm9iICAgICA=",'
        frame += b'"revision":1,"name":"{0}\\u001b[2J\\n%s\\u202e"}]}'
        terminal.place.kept.group.receive(messages.read_reply(frame).facts)
        lines = seasons.ShowSeason().sentences(terminal.place)
        assert any(". {0}[2J %s: " in line for line in lines)
        assert all(line.isprintable() for line in lines)


async def test_the_group_is_the_first_line_of_the_main_menu(tmp_path, autojump_clock):
    kept = await KeptGroup.load(tmp_path, FRIDAY, at_once)
    kept.add(Membership(member_id("Ann"), 0, "Ann"))
    await kept.play_as(member_id("Ann"))
    user = User(Options(tmp_path))
    await user.look_for_groups()
    user.group_lobbies[FRIDAY] = "Bob is hosting."
    first = ("Friday: join", main_menu.MeetGroup(FRIDAY), "Bob is hosting.")
    assert main_menu.choices(user)[0] == first
    await kept.leave()
    await user.look_for_groups()
    assert main_menu.choices(user)[0].action == main_menu.PlayBots()


@pytest.mark.parametrize("apart", [120, 7 * 24 * 3600])
def test_groups_with_one_name_differ_in_the_main_menu(tmp_path, apart):
    user = User(Options(tmp_path))
    namesake = GroupEntry(GroupKey("friday", bytes(32)), FIRST_EVENING + apart)
    user.groups = [namesake, *(GroupEntry(key, FIRST_EVENING) for key in (FRIDAY, SECRET_CLUB))]
    labels = [choice.label.lower() for choice in main_menu.choices(user)]
    assert len(set(labels)) == len(labels)
    assert labels[2] == "secret club"


@pytest.mark.parametrize("length", range(3, 15))
async def test_a_score_stays_on_the_line_of_its_name(tmp_path, autojump_clock, length):
    names = [letter * length for letter in "ABCDE"]
    async with room(tmp_path, names, games=0, this_round=round_of(names)) as terminal:
        assert all(f"{name} 2" in terminal.text for name in names)


async def test_the_room_says_why_a_newcomer_is_last_in_the_season(tmp_path, autojump_clock):
    async with room(tmp_path, NAMES[:6]) as terminal:
        assert "Fewer than 3 games" not in terminal.text
        kept = terminal.place.kept
        kept.add(*memberships(["Zoe"]), summary(99, {"Zoe": 0, "Ann": 5, "Bob": 21}))
        await trio.sleep(1)
        [heading] = [row for row, line in enumerate(terminal.lines) if "Fewer than 3" in line]
        assert "Zoe" in terminal.lines[heading + 1]


async def test_the_start_of_a_name_is_enough_for_a_members_page(tmp_path, autojump_clock):
    async with room(tmp_path, ["Ann", "Annie", "Béatrice"], games=0) as terminal:
        for typed, name in [("ann", "Ann"), ("anni", "Annie"), ("bea", "Béatrice")]:
            assert seasons.ShowMember(typed).sentences(terminal.place)[0].startswith(f"{name}:")
        with pytest.raises(CannotDo, match="Ann and Annie"):
            seasons.ShowMember("an").sentences(terminal.place)


def test_whatever_the_screen_offers_can_be_typed(each_language):
    for kind in (*lists.BUTTONS, *lists.MENU):
        assert kind.words
    for kind in lists.ACTIONS:
        for phrase in words.phrases(kind.words):
            assert words.find(lists.ACTIONS, phrase).kind is kind
