import re

import pytest
from hypothesis import given
from hypothesis import strategies as st
from prompt_toolkit.utils import get_cwidth

from client import assist
from client.storage.profile import Profile
from client.ui import theme, widgets
from client.ui.canvas import Canvas, fit, width_of, wrap
from client.ui.frame_window import lay_out
from client.ui.theme import Colours
from netcards.hearts import Board, Rules, Trick
from tests.support.positions import cards, position

TEXT = st.text("ab é李龍\u0301🂡😀", max_size=30)


@given(st.lists(st.tuples(st.integers(-5, 25), TEXT), max_size=6))
def test_a_row_keeps_its_width_whatever_is_written_over_it(writes):
    canvas = Canvas(20, 1)
    for x, text in writes:
        canvas.write(x, 0, text, "felt")
    [row] = canvas.rows({"felt": ""}, str)
    assert sum(get_cwidth(character) for _, text in row for character in text) == 20
    cells, _ = lay_out(row)
    assert (len(cells), "".join(cell.char for cell in cells)) == (20, row[0][1])


@pytest.mark.parametrize(
    ("x", "shown"),
    [(-5, "...."), (-2, "字a."), (-1, ".字a"), (1, ".漢."), (3, "...."), (4, "....")],
)
def test_a_wide_character_at_an_edge_is_left_out_whole(x, shown):
    canvas = Canvas(4, 1)
    canvas.write(0, 0, "....", "felt")
    assert canvas.write(x, 0, "漢字a", "felt") == x + 5
    assert canvas.rows({"felt": ""}, str) == [(("", shown),)]


@given(TEXT, st.integers(2, 12))
def test_text_is_fitted_and_wrapped_by_cells_and_none_is_lost(text, width):
    lines = wrap(text, width)
    assert max(map(width_of, [fit(text, width), *lines])) <= width
    assert "".join(lines).replace(" ", "") == text.replace(" ", "")


def test_four_colours_and_no_colour():
    def inks(styles):
        return {styles[f"face.{suit}"] for suit in ("CLUBS", "DIAMONDS", "HEARTS", "SPADES")}

    assert [len(inks(theme.styles(Colours.MANY, four_colours=four))) for four in (False, True)] == [
        2,
        4,
    ]
    assert "#" not in "".join(theme.styles(Colours.NONE, four_colours=True).values())


def test_a_card_plays_itself_only_when_the_player_has_asked():
    view = position("2C").view(0)
    assert assist.automatic_card(view, Profile()) == ()
    assert assist.automatic_card(view, Profile(play_forced=True)) == cards("2C")


def test_nothing_is_at_stake_once_no_scoring_card_is_left():
    board = Board(Trick(0), unplayed=frozenset(cards("2C 3C JD 4S")))
    assert assist.nothing_at_stake(board, Rules())
    assert not assist.nothing_at_stake(board, Rules(jack_of_diamonds=True))
    assert not assist.nothing_at_stake(Board(Trick(0, cards("2H")), (), board.unplayed), Rules())


def test_a_hindi_vowel_sign_has_a_cell_of_its_own():
    cells, _ = lay_out((("", "किताब"),))
    assert len(cells) == width_of("किताब") == 5


def test_lines_that_do_not_fit_end_in_an_ellipsis():
    canvas = Canvas(5, 2)
    widgets.write_lines(canvas, canvas.bounds, wrap("one two three", 5), "felt")
    assert [row[0][1] for row in canvas.rows({"felt": ""}, str)] == ["one  ", "two… "]


@pytest.mark.parametrize("four_colours", [False, True])
def test_with_eight_colours_every_ink_shows_on_its_paper(four_colours):
    unreadable = {("black", "blue"), ("green", "cyan"), ("gray", "yellow"), ("red", "magenta")}
    for look in theme.styles(Colours.FEW, four_colours=four_colours).values():
        paper, ink = re.findall(r"ansi(\w+)", look)
        assert paper != ink and not {(paper, ink), (ink, paper)} & unreadable
        assert not (ink == "black" and "bold" in look)


def test_a_joined_emoji_takes_two_cells():
    cells, _ = lay_out((("", "👩\u200d🚀!"),))
    assert [(cell.char, cell.width) for cell in cells] == [("👩\u200d🚀", 2), ("", 0), ("!", 1)]
