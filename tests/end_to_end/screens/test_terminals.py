"""Terminals that are small, plain or odd."""

import os
import re
import shlex
import shutil
import signal

import pyte
import pytest

from tests.support.programs import Window, command
from tests.support.screen import ROOM, SOLO, in_english


@in_english
class TestTerminals:
    def test_one_with_no_symbols_and_no_colour(self, lobby, open_window):
        window = open_window(lobby.address, *SOLO, PYTHONIOENCODING="ascii", NO_COLOR="1")
        window.see("Choose 3 cards")
        assert window.raw.isascii() and b"38;5" not in window.raw
        assert len(re.findall(r"\|(?:10|[2-9JQKA])[CDHS]", window.lines[19])) == 13
        assert "?" not in "".join(window.lines[:-1])

    def test_one_that_measures_text_otherwise_stays_in_line(self, lobby, open_window, monkeypatch):
        usual = pyte.screens.wcwidth
        widths = {"🇫": 1, "🇷": 1, "李": 1, "ж": 2}
        monkeypatch.setattr(pyte.screens, "wcwidth", lambda c: widths.get(c) or usual(c))
        window = open_window(lobby.address)
        window.see(ROOM)
        window.press("pageup")
        for said in ("1 🇫🇷 first", "2 李李李 second", "3 жж third", "4", "5", "6"):
            window.press(said, "enter")
            window.see(f"Ann: {said[0]}")
            window.wait(lambda: {window.screen.buffer[y][79].data for y in range(2, 22)} == {"│"})
        chat = ["Ann: 4", "Ann: 5", "Ann: 6"]
        window.wait(lambda: [line[2:79].strip() for line in window.lines[5:8]] == chat)

    def test_its_title_in_french_with_no_accents(self, lobby, open_window):
        window = open_window(lobby.address, *SOLO, PYTHONIOENCODING="ascii", lang="fr")
        window.wait(lambda: b"]2;A vous" in window.raw)

    def test_one_that_is_too_small_recovers(self, lobby, open_window):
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

    def test_ctrl_l_redraws_and_page_keys_move_in_a_menu(self, open_window):
        window = open_window()
        window.see("▶ Play against bots")
        window.feed(b"\x1b[2J")
        window.press("\x0c")
        window.see("▶ Play against bots")
        window.press("pagedown")
        window.see("▶ Quit")
        window.press("pageup")
        window.see("▶ Play against bots")

    def test_sequences_that_are_not_escape_do_not_quit(self, open_window):
        window = open_window()
        window.see("▶ Play against bots")
        window.press("\x1b[?1;2c", "\x1b[1m", "\x1b[M~!!", "\x1bb", "\x1b[24;9~", "down")
        window.see("▶ Host for friends")

    @pytest.mark.skipif(not shutil.which("bash"), reason="needs a shell with job control")
    @pytest.mark.parametrize(
        ("stop", "commands"),
        [("ctrl-z", ["fg"]), ("SIGTSTP", ["fg"]), ("SIGSTOP", ["fg"]), ("SIGSTOP", ["bg", "fg"])],
    )
    def test_however_it_is_stopped_fg_brings_back_a_live_screen(
        self, start, tmp_path, language, stop, commands
    ):
        shell = start(Window(line=["bash", "--norc", "-i"], PS1="ready> "))
        shell.see("ready>")
        shell.press(shlex.join(command("client", "--name", "Ann", "--data", tmp_path)), "enter")
        shell.see("▶ Play against bots")
        if stop == "ctrl-z":
            shell.press("\x1a")
        else:
            os.killpg(os.tcgetpgrp(shell.terminal), getattr(signal, stop))
        # With its cursor still hidden, the screen would be taken for a half-drawn one.
        shell.screen.cursor.hidden = False
        shell.see("Stopped")
        if stop != "SIGSTOP":
            assert shell.raw.rindex(b"?1000l") > shell.raw.rindex(b"?1000h")
        shell.press("clear", "enter")
        shell.wait(lambda: "Play against bots" not in shell.text)
        shell.press("; sleep 0.2; ".join(commands), "enter")
        shell.see("▶ Play against bots")
        shell.press("down")
        shell.see("▶ Host for friends")
        shell.press("escape")
        shell.wait(lambda: shell.raw.rindex(b"ready>") > shell.raw.rindex(b"?1000h"))

    def test_a_console_gets_only_its_eight_colours(self, open_window):
        window = open_window(TERM="linux", COLORTERM="")
        window.see("Play against bots")
        codes = {
            int(n) for sgr in re.findall(rb"\x1b\[([\d;]+)m", window.raw) for n in sgr.split(b";")
        }
        assert 44 in codes and codes <= {0, 1, *range(30, 38), *range(40, 48)}
