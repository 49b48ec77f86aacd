"""What the game screen shows, at every size."""

import re

import pytest
import trio
from msgspec.structs import replace

from client.screens.common.cards import arranged
from client.text import language, story
from client.text.cards import label
from netcards.cards import QUEEN_OF_SPADES, SUITS, Suit
from netcards.game.events import GameOver, Scored
from netcards.hearts import Board, Rules, Trick
from netcards.hearts.rules import SIZES
from netcards.protocol.charter import TableOptions
from netcards.protocol.messages import Chat, Watcher
from tests.support.positions import cards
from tests.support.screen import CARD, labels
from tests.support.staged import LONG_NAMES, NAMES, StagedSession, game_screen, person

# A Windows console of 72, 96 or 120 columns reports one fewer.
WINDOWS = [(71, 24), (80, 24), (119, 24), (95, 34), (140, 45)]


def is_last_to_play(snapshot):
    board = snapshot.question and snapshot.question.board
    return board and board.tricks and len(board.trick.cards) == board.rules.players - 1


@pytest.mark.parametrize("code", ["en", "fr"])
@pytest.mark.parametrize("players", SIZES)
async def test_every_name_total_and_card_shows_in_any_window(autojump_clock, players, code):
    language.speak(code)
    for size in WINDOWS:
        session = StagedSession(Rules(players=players), LONG_NAMES, seat=1)
        session.advance(is_last_to_play, shown=False).change_table(totals=tuple(range(91, 97)))
        view = session.snapshot.question
        async with game_screen(session, size) as screen:
            table = "\n".join(line[:100] for line in screen.lines)
            for seat in view.rules.seats:
                assert LONG_NAMES[seat][:18] in table, size
                assert f"total {91 + seat}" in table, size
            for card in (*view.cards, *view.board.trick.cards):
                assert re.search(f"[│┆]{label(card)}", table), (size, card)


@pytest.mark.parametrize("high_to_low", [False, True])
async def test_seventeen_cards_fit_the_smallest_window_in_the_chosen_order(
    autojump_clock, high_to_low
):
    session = StagedSession(Rules(players=3))
    async with game_screen(session, (71, 24), high_to_low=high_to_low) as screen:
        held = arranged(session.snapshot.question.cards, high_to_low=high_to_low)
        assert labels(screen) == list(map(label, held))
        assert len(held) == 17
        assert (held[0].rank > held[1].rank) == high_to_low


@pytest.mark.parametrize("players", SIZES)
async def test_each_pass_marks_its_receiver(autojump_clock, players):
    session = StagedSession(Rules(players=players, passing="no-hold", target=500))
    for number in range(1, players):
        session.advance(lambda now, number=number: now.table.number == number, shown=False)
        name = NAMES[session.rules.receiver(number, 0)]
        async with game_screen(session) as screen:
            assert f"to pass to {name}" in screen.text
            y = next(y for y, line in enumerate(screen.lines) if "gets your cards" in line)
            line = screen.lines[y]
            x = line.index("gets your cards")
            assert any(
                name in near[max(x - 12, 0) : x + 15] for near in screen.lines[y - 2 : y + 1]
            )


def board_after(*tricks, **options):
    """A board with these tricks. Each is the seat that led and took it, and then its cards."""
    taken = tuple(Trick(seat, cards(played)) for seat, played in tricks)
    return Board(Trick(0), taken, rules=Rules(**options))


@pytest.mark.parametrize("jack_counts", [False, True])
async def test_a_seat_shows_what_it_has_taken(autojump_clock, jack_counts):
    session = StagedSession(Rules(passing="none", jack_of_diamonds=jack_counts))
    board = board_after(
        (1, "AS QS 2H 3H"), (1, "AD JD 2D 3D"), (3, "AH KH QH JH"), (3, "TH 9H 8H 7H")
    )
    session.change_table(board=board)
    async with game_screen(session) as screen:
        left = " ".join(" ".join(line[:26] for line in screen.lines[5:14]).split())
        assert left == "Bob this hand " + (
            "5 · total 0 ♥♥ Q♠ J♦" if jack_counts else "15 · total 0 ♥♥ Q♠"
        )
        assert "♥x8" in screen.text


@pytest.mark.parametrize(
    ("tricks", "warning"),
    [
        ([(1, "AS QS 2S 3S")], ""),
        ([(1, "AS QS 2S 3S"), (1, "AH 2H 3H 4H")], "Bob has every point so far, 17 of 26."),
        ([(2, "KH 5H 6H 2C"), (2, "AH 2H 3H 4H")], "Chloé has every point so far, 7 of 26."),
        ([(1, "AS QS 2S 3S"), (1, "AH 2H 3H 4H"), (2, "AC 2C 3C 5H")], ""),
    ],
)
async def test_the_moon_warning(autojump_clock, tricks, warning):
    session = StagedSession(Rules(passing="none"))
    session.change_table(board=board_after(*tricks))
    async with game_screen(session) as screen:
        assert "".join(re.findall(r"Moon warning: (.*\.)", screen.text)) == warning


def test_a_moon_and_a_sun_are_told_apart():
    def board(first_taker, **options):
        deck = sorted(Rules().deck, key=lambda card: card in {QUEEN_OF_SPADES, *SUITS[Suit.HEARTS]})
        tricks = [tuple(sorted(deck[at : at + 4], reverse=True)) for at in range(0, 52, 4)]
        taken = (Trick(first_taker, tricks[0]), *(Trick(1, trick) for trick in tricks[1:]))
        return Board(Trick(0), taken, frozenset(), rules=Rules(**options))

    assert (
        story.moon(board(1), NAMES) == story.moon(board(2, sun=True), NAMES) == "Bob shot the moon!"
    )
    assert story.moon(board(1, sun=True), NAMES) == "Bob took every trick: a sun!"
    told = story.of_the_cards(board(2, zero_tricks_bonus=True), NAMES[:4])
    assert list(told) == ["No trick for Ann and Dev."]


def sheet_with(points, totals, number=3, **options):
    return Scored(number, (), (), board_after(**options), points, totals, (), (), ())


@pytest.mark.parametrize(
    ("points", "totals", "told"),
    [
        ((0, 13, 13, 0), (10, 40, 40, 30), []),
        ((26, 0, 0, 0), (36, 20, 40, 30), ["Bob takes the lead."]),
        (
            (10, 0, 16, 0),
            (20, 20, 92, 30),
            ["Ann and Bob share the lead.", "Chloé is 8 points from the end."],
        ),
        ((26, 0, 0, 0), (36, 20, 100, 30), []),
    ],
)
def test_the_story_of_the_totals(points, totals, told):
    assert list(story.of_the_totals(sheet_with(points, totals), NAMES)) == told


@pytest.mark.parametrize(
    ("options", "totals", "told"),
    [
        ({"partners": True}, (90, 26, 90, 26), "Bob and Dev take the lead. Ann and Chloé are 10"),
        ({"hands": 4}, (95, 20, 95, 30), "Bob takes the lead. The next hand is the last."),
        ({"scoring": "spot", "target": 500}, (400, 9, 400, 30), "lead. Ann is 100 points from"),
    ],
)
def test_the_story_knows_pairs_lengths_and_scorings(options, totals, told):
    sheet = sheet_with((totals[0], 0, totals[2], 0), totals, **options)
    assert told in " ".join(story.of_the_totals(sheet, NAMES))


@pytest.mark.parametrize(
    ("options", "tricks", "warning"),
    [
        (
            {"partners": True},
            [(1, "AS QS 2S 3S"), (3, "AH 2H 3H 4H")],
            "Moon warning: Bob and Dev have every point so far, 17 of 26.",
        ),
        ({"scoring": "black-maria"}, [(1, "KS QS 2S 3S")], ""),
        (
            {"scoring": "black-maria"},
            [(1, "AS KS QS 3S")],
            "Moon warning: Bob has every point so far, 30 of 43.",
        ),
        (
            {"scoring": "black-maria"},
            [(1, "KS QS 2S 3S"), (1, "AH 2H 3H 4H"), (2, "AS 4S 5S 6S")],
            "",
        ),
        ({"scoring": "spot"}, [(1, "AS QS 2S 3S"), (1, "5H 2H 3H 4H")], ""),
    ],
)
def test_the_moon_warning_knows_pairs_and_scorings(options, tricks, warning):
    assert story.moon_warning(board_after(*tricks, **options), NAMES) == warning


async def test_black_maria_marks_its_penalty_cards_at_the_seat_and_in_the_hand(autojump_clock):
    session = StagedSession(Rules(scoring="black-maria", passing="none"))
    values = [session.rules.points([card]) for card in arranged(session.snapshot.table.view.cards)]
    session.change_table(board=board_after((1, "AS KS 2H 3S"), scoring="black-maria"))
    async with game_screen(session) as screen:
        left = " ".join(" ".join(line[:26] for line in screen.lines[5:14]).split())
        assert left == "Bob this hand 18 · total 0 ♥ K♠ A♠"
        shown = re.findall(r"\+(\d+)", "\n".join(screen.lines[-5:-1]))
        assert sorted(map(int, shown)) == sorted(filter(None, values)) != []


async def test_every_penalty_card_shows_at_a_side_seat_of_the_smallest_window(autojump_clock):
    session = StagedSession(Rules(scoring="black-maria", passing="none"))
    board = board_after((1, "AS KS QS 3S"), (1, "AH 2H 3H 4H"), scoring="black-maria")
    session.change_table(board=board, totals=(90, 99, 90, 90))
    async with game_screen(session, (71, 24)) as screen:
        assert "♥♥♥♥ Q♠ K♠ A♠" in screen.text


async def test_pairs_show_at_the_table_on_the_score_sheet_and_on_the_podium(autojump_clock):
    session = StagedSession(Rules(partners=True, hands=2))
    session.advance(lambda now: now.table.sheets, shown=False)
    async with game_screen(session) as screen:
        assert "Hand 2 of 2" in screen.lines[0]
        assert re.search("Chloé +your partner", screen.text) and "with Dev" in screen.text
        await screen.press("=")
        ours, theirs = session.snapshot.table.totals[:2]
        assert re.search(rf"Ann & Chloé +★?{ours} +{ours} ", screen.text)
        assert re.search(rf"Bob & Dev +★?{theirs} +{theirs} ", screen.text)
    session.advance(lambda now: now.table.result, shown=False)
    async with game_screen(session) as screen:
        assert sorted(re.findall(r"\d\. (\w+ & \w+)", screen.text)) == ["Ann & Chloé", "Bob & Dev"]


def names_above(number, lines):
    """The names in the podium's `lines` that are centred over the step with this number."""
    column = next(line.index(number) for line in lines if number in line)
    words = (word for line in lines for word in re.finditer(r"\w+", line))
    return [word[0] for word in words if word[0] in NAMES and word.start() <= column < word.end()]


@pytest.mark.parametrize(
    ("totals", "steps"),
    [
        ((10, 20, 30, 100), {"1": ["Ann"], "2": ["Bob"], "3": ["Chloé"]}),
        ((10, 20, 100, 100), {"1": ["Ann"], "2": ["Bob"], "3": ["Chloé", "Dev"]}),
        ((100, 20, 100, 100), {"1": ["Bob"], "2": ["Ann", "Chloé", "Dev"]}),
        ((10, 100, 10, 30), {"1": ["Ann", "Chloé"], "3": ["Dev"]}),
        ((10, 20, 100, 100, 100, 100), {"1": ["Ann"], "2": ["Bob"], "3": list(NAMES[2:])}),
        ((100,) * 6, {"1": list(NAMES)}),
    ],
)
async def test_tied_players_share_a_step_of_the_podium(autojump_clock, totals, steps):
    session = StagedSession(Rules(players=len(totals)))
    result = GameOver(totals, session.rules.winners(totals))
    session.change_table(totals=totals, result=result)
    session.change(question=None)
    async with game_screen(session, (71, 24)) as screen:
        first_rank = next(y for y, line in enumerate(screen.lines) if " 1. " in line)
        first_step = next(y for y, line in enumerate(screen.lines) if "★ 1 ★" in line)
        last_sentence = max(y for y in range(first_step) if re.search("[.!]", screen.lines[y]))
        podium = screen.lines[last_sentence + 1 : first_rank]
        numbers = re.findall(r"\d", "".join(podium))
        assert sorted(numbers) == list(steps)
        assert {number: names_above(number, podium) for number in numbers} == steps


@pytest.mark.parametrize("players", SIZES)
async def test_the_score_sheet_tells_the_hand_and_shows_a_watcher_the_deal(autojump_clock, players):
    session = StagedSession(Rules(players=players), seat=None)
    session.advance(lambda now: now.table.board and len(now.table.board.unplayed) == 1, shown=False)
    session.change(room=replace(session.snapshot.room, hints=tuple(range(7, 7 + players))))
    async with game_screen(session, pace="normal") as screen:
        assert labels(screen) == []
        sheet = session.advance(lambda now: now.table.sheets).snapshot.table.sheets[0]
        await trio.sleep(5)
        for seat, points in enumerate(sheet.points):
            assert re.search(rf"{NAMES[seat]} +{points} +{points} +{7 + seat} ", screen.text)
        queen = next(s for s, taken in enumerate(sheet.board.taken()) if QUEEN_OF_SPADES in taken)
        assert f"{NAMES[queen]} took the queen." in screen.text
        assert len(CARD.findall(screen.text)) == len(session.rules.deck)


@pytest.mark.parametrize("players", SIZES)
async def test_the_last_page_ranks_everyone_and_the_replay_shows_every_hand(
    autojump_clock, players, tmp_path
):
    session = StagedSession(Rules(players=players, target=40))
    session.advance(lambda now: now.table.result, shown=False)
    session.change_table(unconfirmed=(person("Bob"),))
    over = session.snapshot.table.result
    async with game_screen(session, tally={"Zoe": 2}, games=tmp_path) as screen:
        ranked = re.findall(r"\d\. (\w+) +[▁-▇]+ +(\d+)", screen.text)
        assert [int(total) for _name, total in ranked] == sorted(over.totals)
        winner = NAMES[over.winners[0]]
        assert ranked[0][0] == winner
        assert "★ 1 ★" in screen.text
        assert "Not signed" not in screen.text
        await trio.sleep(1)
        assert "Not signed by Bob." in screen.text
        assert f"Games won this evening: Zoe 2, {winner} 1" in screen.text
        await screen.press(">")
        assert len(CARD.findall(screen.text)) == len(session.rules.deck) + 3 * players
        await screen.press("right")
        assert len(CARD.findall(screen.text)) == len(session.rules.deck) + players


@pytest.mark.parametrize("all_tricks", [False, True])
async def test_earlier_tricks_show_only_where_the_table_allows_it(autojump_clock, all_tricks):
    session = StagedSession(Rules(players=3), options=TableOptions(all_tricks=all_tricks))
    session.advance(lambda now: now.table.board and len(now.table.board.tricks) == 15, shown=False)
    tricks = session.snapshot.table.board.tricks
    async with game_screen(session, (140, 45)) as screen:
        panel = " ".join(" ".join(line[100:] for line in screen.lines).split())
        for trick in tricks:
            is_listed = f"{' '.join(map(label, trick.cards))} {NAMES[trick.winner]}" in panel
            assert is_listed == (all_tricks or trick == tricks[-1])
        await screen.press("<", "left")
        assert ("Trick 14" in screen.text) == all_tricks


@pytest.mark.parametrize("size", [(80, 24), (140, 45)])
async def test_chat_fades_and_the_watchers_are_named(autojump_clock, size):
    session = StagedSession(Rules(players=6))
    session.change(room=replace(session.snapshot.room, watchers=(Watcher(person("Zoe")),)))
    async with game_screen(session, size) as screen:
        session.hear(Chat("Bob", "who has the queen?", 1))
        await trio.sleep(1)
        assert "Bob: who has the queen?" in screen.text
        await trio.sleep(60)
        assert "who has the queen?" not in screen.text
        assert "Watching: Zoe" in screen.text


async def test_the_score_sheet_of_a_long_game_scrolls_to_its_first_hand(autojump_clock):
    session = StagedSession(Rules(target=500))
    session.advance(lambda now: len(now.table.sheets) == 14, shown=False)
    async with game_screen(session) as screen:

        def hands():
            heading = next(line for line in screen.lines if "Total" in line)
            return [int(word) for word in heading.split() if word.isdigit()]

        await screen.press("=")
        latest = hands()
        assert latest[0] > 1 and latest[-1] == 14
        await screen.press(*["left"] * 14)
        assert hands() == list(range(1, len(latest) + 1))
        await screen.press("right")
        assert hands()[0] == 2
        await screen.press("=")
        assert "Total" not in screen.text
