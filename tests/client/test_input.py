"""From the terminal's bytes to what a screen is told, on a clock that the test moves."""

import pytest
import trio
from hypothesis import given
from hypothesis import strategies as st
from prompt_toolkit.input.vt100_parser import Vt100Parser
from prompt_toolkit.key_binding import KeyPress
from trio.testing import MockClock

from client.ui import keys
from client.ui.bindings import Binding, interpret
from client.ui.decoder import Decoder
from client.ui.editor import LineEditor
from client.ui.presses import Press, Presses
from netcards import text

PLAY = Binding(("enter", " "))
LEAVE = Binding(("escape", "q"))
CLAIM = Binding(("*",))
LEFT = "\x1b[D"
RIGHT = "\x1b[C"
BACKSPACE = "\x7f"
UNKNOWN_SEQUENCES = [
    "\x1b[27;5;9~",
    "\x1b[?1;2c",
    "\x1b[I",
    "\x1b[97;5u",
    "\x1b[1;9 q",
    "\x1bOM",
    "\x1bq",
    "\x1b ",
    "\x1b\r",
    "\x1b]11;rgb:0/0/0 q\a",
    "\x1bP>|tmux 3 *\x1b\\",
    "\x1b[99~",
]


def run(reads, *, marks_pastes=True, bindings=(PLAY, LEAVE, CLAIM, keys.RIGHT)):
    """Feed `reads` to a screen. Each is a pause, and then text or a click's place.

    Returns the actions that the screen received, the time of each, and the text left in the field.
    """
    editor = LineEditor(200)
    acts = []
    times = []

    async def screen(presses):
        while True:
            act = await interpret(presses, lambda: bindings, editor)
            if act not in (None, keys.EDITED):
                acts.append(editor.take() if act is keys.SUBMIT else act)
                times.append(trio.current_time())

    async def terminal():
        presses = Presses(marks_pastes=marks_pastes)
        decoder = Decoder()
        parsed = []
        parser = Vt100Parser(parsed.append)
        async with trio.open_nursery() as nursery:
            nursery.start_soon(screen, presses)
            for pause, data in reads:
                await trio.sleep(pause)
                if isinstance(data, tuple):
                    presses.add(Press("click", trio.current_time(), place=data, meaning=data))
                    continue
                parser.feed_and_flush(data)
                for press in decoder.decode(parsed, trio.current_time()):
                    presses.add(press)
                parsed.clear()
            await trio.sleep(2)
            nursery.cancel_scope.cancel()

    trio.run(terminal, clock=MockClock(autojump_threshold=0))
    return acts, times, editor.text


def typed(*presses):
    return [(0.15, press) for press in presses]


def pasted(line):
    return f"\x1b[200~{line}\x1b[201~"


@st.composite
def accidents(draw, marks_pastes):
    """Reads that nobody meant as a move. A terminal that marks pastes may still miss one."""
    line = draw(st.text("q s*2c\r\né", min_size=2, max_size=12))
    if marks_pastes:
        raw = line.replace("\r", " ").replace("\n", " ")
        pastes = [[(2, pasted(line))], [(2, raw)], [(2, f"{raw}\r{raw}\r")]]
    else:
        pastes = [[(2, line)], [(2, line[0]), (0.002, line[1:])]]
    sequence = draw(st.sampled_from(UNKNOWN_SEQUENCES))
    return draw(st.sampled_from([*pastes, [(draw(st.floats(0.01, 2)), sequence)]]))


@pytest.mark.parametrize("marks_pastes", [True, False])
@given(data=st.data())
def test_no_stream_of_repeats_pastes_and_unknown_sequences_makes_a_move(marks_pastes, data):
    key, act = data.draw(st.sampled_from([("\r", PLAY), (" ", PLAY), ("\x1b", LEAVE)]))
    delay = data.draw(st.floats(0.15, 1))
    interval = data.draw(st.floats(0.015, 0.1))
    held = [(0, key), (delay, key), *[(interval, key)] * data.draw(st.integers(1, 40))]
    stream = data.draw(st.lists(accidents(marks_pastes), max_size=6))
    reads = held + [read for accident in stream for read in accident]
    assert run(reads, marks_pastes=marks_pastes)[0] == [act]


@given(st.lists(st.tuples(st.floats(0.12, 2), st.sampled_from(["\r", " ", RIGHT])), max_size=12))
def test_a_quick_player_loses_no_key(reads):
    assert run(reads)[0] == [keys.RIGHT if key == RIGHT else PLAY for _, key in reads]


def test_only_a_key_that_may_be_held_waits_and_then_for_a_tenth_of_a_second():
    acts, times, _ = run([(0, RIGHT), (0.03, RIGHT), (0.03, "\r"), (0.5, "\r")])
    assert acts == [keys.RIGHT, keys.RIGHT, PLAY, PLAY]
    assert times == pytest.approx([0, 0.03, 0.065, 0.67])


def test_a_double_click_counts_once_and_two_quick_clicks_apart_count_twice():
    clicks = [(0, (5, 5)), (0.2, (5, 5)), (0.2, (6, 5)), (0.1, (12, 5)), (0.5, (12, 5))]
    assert run(clicks)[0] == [(5, 5), (12, 5), (12, 5)]


def test_a_press_meant_for_the_screen_before_is_dropped():
    assert run([(0.2, "\r"), (2, "\r")], bindings=[PLAY.ignoring_presses_before(0.5)])[0] == [PLAY]


@pytest.mark.parametrize(("marks_pastes", "acts"), [(True, ["qs"]), (False, [])])
def test_a_line_that_arrives_whole_counts_only_where_a_paste_would_be_marked(marks_pastes, acts):
    assert run([(0, "qs\r")], marks_pastes=marks_pastes)[0] == acts


def test_caps_lock():
    assert run(typed("Q"))[0] == [LEAVE]


@pytest.mark.parametrize(
    ("presses", "line"),
    [
        (["god", LEFT, "o"], "good"),
        (["one two", "\x1bb", "x"], "one xtwo"),
        (["one two", "\x1b\x7f"], "one "),
        (["one two", "\x17", "\x01", "\x19"], "twoone "),
        (["one two", "\x1b[H", "\x1b[1;5C", "\x0b"], "one"),
        (["one", "\x01", "\x1b[3~", "\x05", "!"], "ne!"),
        (["one two", LEFT, "\x15"], "o"),
        (["a👩\u200d🚀🇫🇷", BACKSPACE, LEFT, "b"], "ab👩\u200d🚀"),
        (["ax", "\u0301", BACKSPACE], "a"),
        ([pasted(" quick\r\ngame\x1b\a?")], "quick  game?"),
        ([pasted("x" * 199 + "🇫🇷")], "x" * 199),
    ],
)
def test_editing_a_line(presses, line):
    assert run(typed(*presses))[::2] == ([], line)


def test_the_cursor_stays_in_view():
    editor = LineEditor(50, "李0123456789")
    assert editor.shown(6) == "56789▌"
    editor.press(Press("home"))
    assert editor.shown(6) == "▌李012"


def test_an_emoji_that_windows_sends_in_two_halves():
    decoder = Decoder()
    halves = [KeyPress(half, half) for half in ("\ud83d", "\ude00", "\ude00", "a")]
    assert [press.key for half in halves for press in decoder.decode([half], 0)] == ["😀", "a"]


@pytest.mark.parametrize("name", ["👩\u200d🚀", "علی\u200cرضا", "❤️\u200d🔥", "അവന്\u200d"])
def test_a_joiner_that_shapes_a_name_is_kept(name):
    assert text.clean(name) == name


def test_a_joiner_cannot_disguise_a_name():
    assert text.clean("\u200dB\u200cob \u200d Lee") == "Bob Lee"
    assert text.fold("李\u200d龍") == text.fold("李龍")
