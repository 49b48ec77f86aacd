"""The waiting room's screen, on a room whose every change the test decides."""

import pytest
import trio

from client.actions import keeping, leaving, pages, playing, table
from client.actions.kinds import Page
from client.screens.playing.pages import PAGES as GAME_PAGES
from client.screens.waiting.pages import PAGES as ROOM_PAGES
from client.text import language
from netcards.hearts import Rules
from netcards.protocol import messages
from netcards.protocol.charter import CarriedScores, TableOptions
from tests.support.staged import LONG_NAMES, game_screen, waiting_room


def test_every_page_in_a_menu_is_drawn_by_a_screen():
    in_a_menu = {kind for kind in table.ACTIONS if issubclass(kind, Page) and kind.label}
    assert pages.Help in in_a_menu
    assert in_a_menu <= {
        *ROOM_PAGES,
        *GAME_PAGES,
        playing.Hint,
        keeping.NameGroup,
        keeping.ChooseGroup,
    }


async def test_the_first_start_button_seats_just_the_people(autojump_clock):
    session = waiting_room("Ann", "Bob", "Chloé", None)
    async with game_screen(session) as screen:
        assert "ingerprint" not in screen.text
        await screen.press("right", "enter", "right", "enter")
        assert session.sent == [messages.Start(None), messages.Start("normal")]


@pytest.mark.parametrize("close", [["escape"], ["enter"]])
async def test_the_focus_stays_on_rules_when_its_form_closes(autojump_clock, close):
    session = waiting_room("Ann", "Bob", None, None)
    async with game_screen(session) as screen:
        await screen.click_on("Rules…")
        await screen.press(*close)
        assert "▶Rules…" in screen.text
        await screen.press("enter")
        assert "Use these rules" in screen.text
        assert not any(isinstance(sent, messages.Start) for sent in session.sent)


async def test_new_rules_are_sent_before_the_start_is_let_go(autojump_clock):
    session = waiting_room("Ann", "Bob", "Chloé", "Dev")
    async with game_screen(session) as screen:
        for text in ("Rules…", "Length", "Partners", "More rules…", "Show all tricks"):
            await screen.click_on(text)
        assert "Target" not in screen.text
        await screen.press("escape")
        assert "▶ More rules…" in screen.text
        await screen.press("home", "enter")
        changed = messages.SetRules(Rules(hands=1, partners=True), TableOptions(all_tricks=True))
        assert session.sent == [messages.Hold(on=True), changed, messages.Hold(on=False)]


async def test_a_change_of_rules_is_said_in_the_chat(autojump_clock):
    session = waiting_room("Ann", "Bob", None, None, seat=1)
    before = messages.SetRules(Rules(), TableOptions())
    after = messages.SetRules(Rules(scoring="spot"), TableOptions())
    async with game_screen(session) as screen:
        session.hear(messages.RulesChanged("Ann", before, after))
        await trio.sleep(1)
        assert any("Ann" in line and "Spot" in line for line in screen.lines[15:])


async def test_partners_choose_each_other(autojump_clock):
    wishes = (None, None, None, 2)
    names = ("Ann", "Bob", "Chloé", "Dev")
    session = waiting_room(*names, rules=Rules(partners=True), seat=2, partner_wishes=wishes)
    async with game_screen(session) as screen:
        assert "Ann  your partner" in screen.text
        assert "Dev asks to be your partner." in screen.text
        await screen.press("+")
        await screen.click_on("Partner…")
        await screen.press("enter")
        assert session.sent == [messages.ChoosePartner(3), messages.ChoosePartner(1)]


async def test_carried_scores_show_at_their_seats(autojump_clock):
    carried = CarriedScores(bytes(32), bytes(32), 3, (10, 20, 30, 18))
    session = waiting_room(
        *("Ann", None, "Zoe", None),
        carried=carried,
        names=("Ann", "Bob", "Chloé", "Dev"),
        kept_for=(None, "Bob", None, "Dev"),
    )
    async with game_screen(session) as screen:
        for words in (
            "you, 10 points",
            "kept for Bob",
            "30 points, in place of Chloé",
            "at hand 4",
        ):
            assert words in screen.text


async def test_someone_with_no_seat_is_offered_a_second_table(autojump_clock):
    session = waiting_room("Ann", "Bob", "Chloé", "Dev", seat=None, second_table=5)
    async with game_screen(session) as screen:
        assert "Group…" in screen.text
        await screen.press("+")
        assert screen.outcome == leaving.SecondTable()


@pytest.mark.parametrize("code", ["en", "fr"])
async def test_every_name_and_button_fits_the_smallest_window(autojump_clock, code):
    language.speak(code)
    session = waiting_room(*LONG_NAMES[:4], None, None, rules=Rules(players=6, partners=True))
    async with game_screen(session, (71, 24)) as screen:
        for words in (
            *LONG_NAMES[:4],
            *map(language._, ("Start with bots", "Partner…", "My name…")),
        ):
            assert words in screen.text
