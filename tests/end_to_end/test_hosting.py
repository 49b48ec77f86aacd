"""The host's console in a real terminal, backups, and output that cannot be written."""

import re
import subprocess
import sys
import tracemalloc
from types import SimpleNamespace

import pytest

from client.storage import archive
from lobby.net import listener, listening
from netcards.game.record import BadRecord
from netcards.io.address import Address
from tests.support.programs import ROOT, Lobby, Program, Script, Window, command

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="needs a POSIX terminal")
SOLO = ("--bots", 3, "--level", "easy", "--target", 25)


def lobby_line(folder, *flags):
    return command("lobby", "--bind", "127.0.0.1", "--port", 0, "--data", folder, *flags)


def address_in(window):
    return window.wait(lambda: re.search(r"127\.0\.0\.1:\d+", window.text))[0]


def test_the_console_keeps_a_line_under_the_log_and_its_backup_runs(start, tmp_path):
    import termios

    console = start(Window(line=lobby_line(tmp_path / "lobby"), size=(120, 24)))
    console.see("lobby>")
    console.press("ki")
    client = start(Script(address := address_in(console), "--name", "Zoé", *SOLO))
    question = client.play_until("ask_play", 2)
    console.wait(lambda: console.text.rstrip().endswith("lobby> ki") and "begins" in console.text)
    console.press("\t")
    console.see("lobby> kick")
    console.press(" z\t")
    console.see("lobby> kick Zoé")
    console.press("enter")
    assert "host has disconnected you" in client.play_until("error")["message"]
    console.press(f"backup {tmp_path}/my copy", "enter")
    console.see("Copied to")
    console.press("ctrl-c")
    assert console.end() == 0
    assert termios.tcgetattr(console.far_end)[3] & termios.ECHO

    assert {path.name for path in (tmp_path / "my copy").iterdir()} == {"lobby.db", "lobby.pem"}
    copy = start(Lobby(tmp_path / "my copy", port=Address.parse(address).port))
    assert "Unfinished tables: 1" in copy.output()
    assert start(Script(address, "--name", "Zoé")).play_until("ask_play") == question


def test_in_the_background_the_lobby_serves_and_has_no_prompt(start, tmp_path):
    shell = start(Window(line=["bash", "--norc", "-i"], PS1="$ "))
    shell.press(subprocess.list2cmdline(lobby_line(tmp_path / "lobby")) + " &", "enter")
    try:
        address = address_in(shell)
        start(Script(address)).play_until("waiting")
        assert "lobby>" not in shell.text
        shell.press("fg", "enter")
        shell.see("lobby>")
        shell.press("\x1a")
        shell.see("Stopped")
        shell.press("bg", "enter")
        start(Script(address, "--table", "late")).play_until("waiting")
    finally:
        shell.press("ctrl-c", "kill -9 %1; echo ended $((6 * 7))", "enter")
        shell.see("ended 42")


def test_ctrl_s_in_a_hosts_terminal_stops_no_table(start, unused_port):
    address = f"127.0.0.1:{unused_port}"
    host = start(Window("--plain", "--name", "Ann", "--host", address, "--table", "den"))
    host.see("--table den")
    host.press("\x13")
    # The host's client now has an arrival to report.
    start(Script(address, "--table", "den", "--name", "Bob")).play_until("waiting")
    assert start(Script(address, "--table", "attic", *SOLO)).play_until("scored")
    assert not host.pump(0) or "Bob" not in host.text
    host.press("\x11")
    host.see("Bob")


@pytest.mark.skipif(sys.platform != "linux", reason="needs /dev/full")
@pytest.mark.parametrize("redirection", [">&-", ">/dev/full"])
@pytest.mark.parametrize(
    "flags", ["--help", "--json", "--autoplay --host 127.0.0.1:{port} --bots 3"]
)
def test_a_client_that_cannot_write_says_so(redirection, flags, unused_port):
    line = f"{subprocess.list2cmdline(command('client'))} {flags} {redirection}"
    done = subprocess.run(
        line.format(port=unused_port),
        shell=True,
        cwd=ROOT,
        input="",
        capture_output=True,
        text=True,
    )
    assert (done.returncode, done.stderr.count("\n")) == (1, 1)
    assert done.stderr.startswith("Cannot write to standard output")


@pytest.mark.skipif(sys.platform != "linux", reason="needs /dev/full")
@pytest.mark.parametrize("redirection", [">&-", ">/dev/full"])
def test_a_lobby_that_cannot_write_says_so_and_serves(redirection, start, tmp_path, unused_port):
    line = subprocess.list2cmdline(lobby_line(tmp_path, "--port", unused_port))
    lobby = start(Program(f"exec {line} {redirection}", shell=True, stderr=subprocess.PIPE))
    with lobby.process.stderr as complaints:
        assert complaints.readline().startswith(b"Cannot write the log")
        start(Script(f"127.0.0.1:{unused_port}")).play_until("waiting")
        lobby.process.terminate()
        assert (lobby.process.wait(), complaints.read()) == (0, b"")


@pytest.mark.parametrize(
    ("typed", "given"),
    [("Cartes.example", "cartes.example:{port}"), ("[fd00::7]:80", "[fd00::7]:80")],
)
def test_friends_are_given_the_advertised_address(typed, given, start, tmp_path, unused_port):
    lobby = start(Lobby(tmp_path / "lobby", "--advertise", typed, port=unused_port))
    assert lobby.address == given.format(port=unused_port)
    window = start(Window(f"127.0.0.1:{unused_port}", "--plain", "--name", "Ann", size=(200, 24)))
    window.see(lobby.address)


@pytest.mark.parametrize("typed", ["", "my_laptop", "a" * 200, "two words", "fe80::1%eth0"])
def test_an_address_that_clients_would_refuse_cannot_be_advertised(typed, tmp_path):
    done = subprocess.run(lobby_line(tmp_path, "--advertise", typed), cwd=ROOT, capture_output=True)
    assert (done.returncode, b"write HOST or HOST:PORT" in done.stderr) == (2, True)


@pytest.mark.parametrize(
    ("platform", "port", "failure"),
    [("linux", 80, "privileged"), ("win32", 80, "reserved"), ("win32", 5213, "reserved")],
)
async def test_a_forbidden_port_has_its_real_cause(platform, port, failure, monkeypatch, tmp_path):
    async def forbid(*_, **__):
        raise PermissionError

    monkeypatch.setattr(listening.trio, "open_tcp_listeners", forbid)
    monkeypatch.setattr(listening, "sys", SimpleNamespace(platform=platform))
    publicity = listener.Publicity("", announce=False)
    with pytest.raises(listener.CannotListen) as refusal:
        async with listener.listen(tmp_path, Address("127.0.0.1", port), None, publicity):
            pass
    assert refusal.value.failure == f"port_{failure}"


@pytest.mark.skipif(sys.platform != "linux", reason="reads another process's limit")
def test_hosting_from_the_client_raises_the_limit_on_descriptors(start, unused_port):
    import resource

    flags = ("--host", f"127.0.0.1:{unused_port}")
    host = start(Script(*flags, prefix=["sh", "-c", 'ulimit -Sn 256; exec "$@"', "sh"]))
    host.play_until("waiting")
    soft, hard = resource.prlimit(host.process.pid, resource.RLIMIT_NOFILE)
    assert soft >= min(5000, hard)


@pytest.mark.parametrize("header", [b"", b"netcards-record 2\n"])
def test_a_huge_file_of_numbers_is_refused_in_little_memory(header, tmp_path):
    size = 47_000_000
    (path := tmp_path / "numbers").write_bytes(header + b"1\n" * (size // 2))
    tracemalloc.start()
    try:
        with pytest.raises(BadRecord):
            archive.load(path)
        assert tracemalloc.get_traced_memory()[1] < (4 * size if header else size / 100)
    finally:
        tracemalloc.stop()
        path.unlink()


WITHOUT_HOME = """
import os, pwd, runpy, sys

def no_such_user(_uid):
    raise KeyError

pwd.getpwuid = no_such_user
del os.environ["HOME"], os.environ["XDG_DATA_HOME"]
runpy.run_module(sys.argv.pop(1), run_name="__main__")
"""


@pytest.mark.skipif(sys.platform == "win32", reason="every Windows user has a home folder")
def test_a_user_with_no_home_folder_needs_only_data(tmp_path):
    line = [sys.executable, "-c", WITHOUT_HOME]
    for program in ("lobby", "client"):
        done = subprocess.run([*line, program], cwd=ROOT, capture_output=True, text=True)
        assert (done.returncode, done.stderr.count("\n"), "--data" in done.stderr) == (1, 1, True)
    flags = ("--data", tmp_path, "--bind", "127.0.0.1", "--port", "0")
    with Program([*line, "lobby", *flags], stdout=subprocess.PIPE) as lobby:
        assert b"The lobby is open" in lobby.process.stdout.readline()
