"""The full-screen client in a real terminal, in each language, by keys and by mouse."""

import re
import shutil
import signal
import sys
from functools import partial

import pyte
import pytest
import trio
from msgspec.structs import replace

from client.storage import profile
from client.words.language import catalogue
from netcards.hearts import Rules
from netcards.hearts.rules import PENALTY_CARDS
from netcards.io import dial
from netcards.io.address import Address
from netcards.io.session import Journal, Session
from netcards.io.tasks import background
from netcards.messages import Wish
from netcards.table import moves
from scripts.circle import Circle
from scripts.programs import ROOT, Lobby, Script, Window
from scripts.stock import stock_seat

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="needs a pseudo-terminal")
CARD = re.compile(r"(10|[2-9JQKAVDR])[♣♦♥♠]")
SOLO = ("--bots", 3, "--level", "easy", "--target", 50)


@pytest.fixture(params=["en", "fr"])
def language(request):
    return request.param


@pytest.fixture
def t(language):
    """The longest fixed part of a message, as this language shows it."""

    def translate(message):
        parts = re.split(r"\{\w+\}", catalogue(language).gettext(message).replace("\u00a0", " "))
        return max(parts, key=len).strip()

    return translate


@pytest.fixture
def open_window(start, tmp_path, language):
    def open_one(*arguments, name="Ann", pace="instant", lang=language, **options):
        # A card that played itself would race with the test's own keys.
        profile.update(tmp_path / name, lambda saved: replace(saved, finish_quickly=False))
        own = ("--name", name, "--data", tmp_path / name, "--lang", lang, "--pace", pace)
        return start(Window(*arguments, *own, **options))

    return open_one


def hand(window):
    """Each card of the hand: its label, its place, and whether it is dimmed."""
    rows = enumerate(window.lines[16:22], start=16)
    found = [
        (m.start(), y, m[0], line[m.start() - 1]) for y, line in rows for m in CARD.finditer(line)
    ]
    return [(label, (x, y), edge == "┆") for x, y, label, edge in sorted(found)]


def labels(window):
    return [label for label, _, _ in hand(window)]


def choose(window, label):
    window.click_on(f" {label}")


def test_a_whole_game_by_mouse_arrows_and_typing_then_a_rematch(open_window, t, tmp_path):
    window = open_window("--target", 50, "--level", "easy")
    choose(window, t("Play against bots"))
    window.see(t("Target"))
    window.press("enter")
    turn, passing = (t("Your turn"), t("Your lead")), t("{choose} to pass to {name}")
    for move in range(1000):
        state = window.see(t("Game over"), passing, *turn)
        cards = hand(window)
        if state == t("Game over"):
            break
        if state == passing:
            window.click(*cards[0][1])
            window.press("right", " ", "right", "enter")
            window.click_on(t("Press Enter or click here to pass {cards} to {name}"))
        else:
            label, place, _ = next(card for card in cards if not card[2])
            ways = [partial(window.click, *place), partial(window.press, label, "enter")]
            [*ways, partial(window.press, "enter")][move % 3]()
        window.wait(lambda held=cards: labels(window) != [label for label, _, _ in held])
    window.see(t("Games won this evening: {wins}"))
    assert t("Hand {number}: deal verified.") in window.text
    assert re.search(r"1\. \w+ +[12]\. \w+ +[123]\. \w+ +[1-4]\. \w+", window.text)
    assert (b"\a" in window.raw, f"]2;{t('Your turn')}".encode() in window.raw) == (True, True)
    assert len(list(tmp_path.rglob("*.hearts"))) == 1
    window.press("r")
    window.see(passing)
    assert len(hand(window)) == 13
    assert len(list(tmp_path.rglob("*.seat"))) == 1


def test_the_title_bar_has_room_for_the_tables_rules(lobby, open_window, t):
    window = open_window(lobby.address, *SOLO, "--target", 150, "--jack-of-diamonds")
    window.see(t("{choose} to pass to {name}"))
    assert window.lines[0].rstrip().endswith(f"{t('old moon')}, {t('J♦ −10')}")


def test_refusals_hints_and_pages(lobby, open_window, t):
    window = open_window(lobby.address, *SOLO)
    window.see(t("{choose} to pass to {name}"))
    held = labels(window)
    for typed, objection in [
        (f"{held[0]} {held[0]} {held[0]}", "You must pass three different cards."),
        ("zz", "“{word}” is not a card. Try qs, 10c or queen of spades."),
        (" ".join(held[:4]), "You must pass exactly three cards."),
    ]:
        window.press(typed, "enter")
        window.see(t(objection))
        assert labels(window) == held
    window.press("!")
    window.see(t("Hint: {cards}."))
    assert window.text.count("✓") == 3
    window.press("enter")
    window.see(t("Your turn"), t("Your lead"))
    for key, shown in [("?", "The rules at this table"), ("=", "Scores"), ("<", "Last trick")]:
        window.press(key)
        window.see(t(shown))
        window.press("kd", "enter")
        window.wait(lambda shown=shown: t(shown) not in window.text)
        assert "▌" not in window.text
    assert sum(line.count(t("new")) for line in window.lines[16:18]) == 3
    window.press("escape")
    choose(window, t("Fairness"))
    window.see(t("What was committed"))


@pytest.fixture
def sit_when(start, open_window, tmp_path):
    """Ann's window, at the first turn of a seeded game on which her view meets a condition."""

    def sit(condition):
        circle = Circle(2, Rules())
        ann = circle.seats[0]
        circle.run(until=lambda: (view := ann.question()) and view.board and condition(view))
        stock_seat(tmp_path / "Ann", circle, 0)
        window = open_window(start(Lobby(tmp_path / "Ann/lobby")).address)
        window.see("▲")
        return window, ann.question()

    return sit


def test_unplayable_cards_are_dimmed_and_say_why(sit_when, t):
    window, view = sit_when(lambda view: view.board.trick.cards and 1 < len(view.legal_moves()) < 5)
    dimmed = [place for _, place, is_dim in hand(window) if is_dim]
    assert len(dimmed) == len(view.cards) - len(view.legal_moves())
    window.click(*dimmed[-1])
    window.see(t("You must follow {suit}."))
    assert len(hand(window)) == len(view.cards)


def test_what_is_typed_stays_while_cards_arrive(lobby, open_window, start, t):
    window = open_window(lobby.address, "--bots", 2, "--level", "easy")
    window.see(t("Friends join with:"))
    other = start(Script(lobby.address))
    window.see(t("{choose} to pass to {name}"))
    window.press(" ".join(labels(window)[:3]), "enter", "dame de")
    window.see("> dame de▌")
    other.answer(other.play_until("ask_pass"))
    window.wait(lambda: sum(line.count(t("new")) for line in window.lines[16:18]) == 3)
    assert "> dame de▌" in window.text


def test_claiming_the_rest(sit_when, t):
    window, _ = sit_when(
        lambda view: (
            len(view.cards) > 1
            and view.board.can_claim(view.cards)
            and view.board.unplayed & PENALTY_CARDS
        )
    )
    window.see(t("Every card you hold is a winner: press * to claim the rest."))
    window.press("*")
    window.see("Ann " + t("{name} claims the rest: {cards}."))


def test_an_ambiguous_card_asks(sit_when, t):
    def pair(view):
        ranks = [card.rank for card in view.legal_moves() if card.rank < 10]
        return next((rank for rank in ranks if ranks.count(rank) > 1), None)

    window, view = sit_when(pair)
    window.press(str(pair(view).value), "enter")
    window.see(t("Which one?"))
    window.press("enter")
    window.wait(lambda: len(hand(window)) == len(view.cards) - 1)


def test_a_menus_rows_stay_under_the_mouse_as_others_come_and_go(lobby, open_window, start, t):
    window = open_window(lobby.address)
    window.see(t("Friends join with:"))
    window.press("escape")
    place = window.place_of(t("New table…"))
    for table in ("north", "south"):
        start(Script(lobby.address, "--table", table))
        window.see(table)
        assert window.place_of(t("New table…")) == place
    window.click(*place)
    place = window.place_of(t("Open the table"))
    choose(window, t("Private") + "  ")
    window.see(f"◀ {t('yes')} ▶")
    assert window.place_of(t("Open the table")) == place


def test_a_private_room_with_chat_and_wide_names(lobby, open_window, t):
    ann, bob = open_window(lobby.address), open_window(lobby.address, name="李小龍 é")
    for window in (ann, bob):
        window.see(t("Friends join with:"))
    bob.press("escape")
    bob.see(t("Table {name}") + " 1 · Ann")
    ann.press("escape")
    choose(ann, t("New table…"))
    choose(ann, t("Private") + "  ")
    choose(ann, t("Open the table"))
    code = ann.wait(lambda: re.search(r"--table (\d{3}-\d{3})", ann.text))[1]
    choose(bob, t("Join with a code…"))
    bob.press(code.replace("-", " "), "enter")
    ann.see("李小龍 é")
    bob.see(t("Private room {name}"))
    assert ann.lines[15] == bob.lines[15] and len(ann.lines[15].split()) == 8
    assert {ann.screen.buffer[y][77].data for y in range(2, 22)} == {"│"}
    ann.press("enter")
    bot = t("{level} bot, run by the host")
    for window in (ann, bob):
        window.see(bot)
    ann.press("backspace")
    for window in (ann, bob):
        window.wait(lambda window=window: bot not in window.text)
    ann.press("b")
    for window in (ann, bob):
        window.see(t("{choose} to pass to {name}"))
    ann.press("dame de")
    ann.see("> dame de▌")
    bob.press("/", "<3 <b>hi", "enter")
    ann.see("<3 <b>hi")
    assert "> dame de▌" in ann.text


def test_joining_by_pasting_the_waiting_rooms_command(lobby, open_window, t, unused_port):
    ann, bob = open_window(lobby.address, "--private"), open_window(name="Bob")
    command = ann.wait(lambda: re.search(r"hearts-client .* --table \S+", ann.text))[0]
    choose(bob, t("How to play"))
    bob.see(t("The rules at this table"))
    bob.press("escape")
    choose(bob, t("Join friends…"))
    bob.press(f"127.0.0.1:{unused_port}", "enter")
    bob.see(f"> 127.0.0.1:{unused_port}▌")
    bob.see("hearts-lobby")
    bob.press("\x15", command, "enter")
    ann.see("2. Bob")


def test_crashing_leaving_and_coming_back(lobby, open_window, t):
    ann = open_window(lobby.address, "--bots", 2, "--level", "easy")
    ann.see(t("Friends join with:"))
    bob = open_window(lobby.address, name="Bob")
    bob.see(t("{choose} to pass to {name}"))
    held = labels(bob)
    bob.end(signal.SIGKILL)
    ann.see(t("away"))
    bob = open_window(lobby.address, name="Bob")
    bob.see(t("{choose} to pass to {name}"))
    assert labels(bob) == held
    bob.press("ctrl-c")
    choose(bob, t("Leave, and give my seat to a bot"))
    assert bob.end() == 0
    assert t("Your seat is kept: run the same command to take it back.") in bob.text
    ann.see(t("bot for {name}"))
    bob = open_window(lobby.address, name="Bob")
    bob.see(t("The bot {bot} has your seat. You get it back after this hand."))
    lobby.kill()
    ann.see(t("Connection lost. Reconnecting…"))


def test_the_screen_names_a_cheat_and_offers_a_vote(lobby, open_window, t):
    ann = open_window(lobby.address, "--bots", 2, "--level", "easy")
    ann.see(t("Friends join with:"))

    async def cheat():
        door = dial.Door(partial(dial.open_tls, Address.parse(lobby.address)))
        session = Session(door, Journal(bytes(32)), "Mallory", Wish())
        async with background() as nursery:
            nursery.start_soon(session.run)
            await session.changed.until(session.question)
            session.submit(moves.Play("2C", b""))
            await session.changed.until(lambda: len(session.seat.game.deal.seeds) == 4)

    trio.run(cheat)
    ann.see("Mallory " + t("{name} cheated: moved out of turn."))
    ann.press("enter")
    ann.see(t("All the remaining players must agree. The scores so far are kept.")[:30])
    ann.press("enter")
    ann.see(t("{choose} to pass to {name}"))
    assert t("bot for {name}") + " Mallory" in ann.text


def test_a_finished_trick_and_the_score_sheet_stay_and_a_spectator_sees_no_hand(
    lobby, open_window, start, t
):
    player = start(Script(lobby.address, *SOLO))
    question = player.play_until("ask_play", 12)
    fan = open_window(lobby.address, "--watch", pace="fast")
    fan.see(t("{names} to play"))
    assert hand(fan) == []
    player.answer(question)
    player.answer(player.play_until("ask_play"))
    fan.wait(lambda: "★" in fan.text and t("{name} takes the trick.").rstrip(".") in fan.text)
    fan.see(t("next hand"))
    assert t("Hand {number}: deal verified.") in fan.text
    assert len(CARD.findall(fan.text)) >= 52


def test_past_games_replay_coach_statistics_and_preferences(open_window, t, tmp_path):
    shutil.copytree(ROOT / "tests/fixtures/v1/client/games", tmp_path / "Ann/games")
    window = open_window(size=(140, 45))
    choose(window, t("Past games"))
    window.see(t("won"), t("lost"))
    window.press("enter")
    window.see(t("passed to {name}"))
    assert len(CARD.findall(window.text)) == 52 + 12
    window.press("right")
    window.see(t("{name} takes the trick."))
    window.press("c")
    window.see(t("cost {points}"))
    window.press("enter", "q")
    window.see(t("Past games"))
    window.press("escape")
    choose(window, t("Statistics"))
    window.see(t("Queens taken"))
    assert "█" in window.text
    window.press("escape")
    choose(window, t("Preferences"))
    choose(window, t("Four-colour suits"))
    window.wait(lambda: profile.load(tmp_path / "Ann").four_colours)
    window.click_on(f"◀ {t('normal')} ▶")
    window.wait(lambda: profile.load(tmp_path / "Ann").bot_level == "easy")


@pytest.mark.parametrize("language", ["en"])
def test_the_preferences_change_language_whole(open_window):
    window = open_window()
    choose(window, "Preferences")
    choose(window, "Language")
    window.see("─ Préférences ─")
    assert "retour" in window.lines[-1]


@pytest.mark.parametrize("language", ["en"])
class TestTerminals:
    def test_one_with_no_symbols_and_no_colour(self, lobby, open_window, t):
        window = open_window(lobby.address, *SOLO, PYTHONIOENCODING="ascii", NO_COLOR="1")
        window.see("Choose 3 cards")
        assert window.raw.isascii() and b"38;5" not in window.raw
        assert len(re.findall(r"\|(?:10|[2-9JQKA])[CDHS]", window.lines[18])) == 13
        assert "?" not in "".join(window.lines[:-1])

    def test_one_that_measures_text_otherwise_stays_in_line(self, lobby, open_window, monkeypatch):
        usual, widths = pyte.screens.wcwidth, {"🇫": 1, "🇷": 1, "李": 1, "ж": 2}
        monkeypatch.setattr(pyte.screens, "wcwidth", lambda c: widths.get(c) or usual(c))
        window = open_window(lobby.address)
        window.see("Friends join with:")
        for said in ("1 🇫🇷 first", "2 李李李 second", "3 жж third", "4", "5", "6"):
            window.press("/", said, "enter")
            window.see(f"Ann: {said[0]}")
            window.wait(lambda: {window.screen.buffer[y][77].data for y in range(2, 22)} == {"│"})
        chat = ["Ann: 4", "Ann: 5", "Ann: 6"]
        window.wait(lambda: [line[4:77].strip() for line in window.lines[19:22]] == chat)

    def test_its_title_in_french_with_no_accents(self, lobby, open_window):
        window = open_window(lobby.address, *SOLO, PYTHONIOENCODING="ascii", lang="fr")
        window.wait(lambda: b"]2;A vous" in window.raw)

    def test_one_that_is_too_small_recovers(self, lobby, open_window, t):
        window = open_window(lobby.address, *SOLO, size=(50, 12))
        window.see("too small: 50x12")
        window.resize(80, 24)
        window.see("Choose 3 cards")

    @pytest.mark.parametrize("ending", ["SIGTERM", "SIGHUP", "SIGINT", "keys"])
    def test_it_is_restored_however_the_client_ends(self, lobby, open_window, ending):
        import termios

        window = open_window(lobby.address, *SOLO)
        window.see("Choose 3 cards")
        assert not termios.tcgetattr(window.far_end)[3] & termios.ECHO
        if ending == "keys":
            window.press("ctrl-c", "ctrl-c")
        window.end(getattr(signal, ending, None))
        assert termios.tcgetattr(window.terminal)[3] & termios.ECHO
        for mode in (b"?1049", b"?1000"):
            assert window.raw.rindex(mode + b"l") > window.raw.rindex(mode + b"h")
        assert b"Traceback" not in window.raw

    def test_the_turn_timer_plays_for_the_player(self, lobby, open_window):
        open_window(lobby.address, *SOLO, "--turn-timer", 1).see("Last trick")

    def test_hosting_with_a_password(self, open_window, unused_port):
        address = f"127.0.0.1:{unused_port}"
        open_window("--host", address, "--password", "sesame").see(f"hearts-client {address}")
        guest = open_window(address, name="Bob")
        guest.see("needs a password")
        guest.press("sesame", "enter")
        guest.see("1. Ann")
