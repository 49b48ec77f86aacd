"""The two ways in: `scripts/play` in a checkout, and the wheel. Nothing here uses a network."""

import os
import shutil
import subprocess
import sys
import zipfile

import pytest

from tests.support.programs import ROOT

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="scripts/wine covers Windows")

# Stands in for hatchling, and links the checkout as it does: by its full path, in UTF-8.
BACKEND = """
import os, zipfile

def build_editable(folder, *_, **__):
    with zipfile.ZipFile(f"{folder}/netcards-1-py3-none-any.whl", "w") as wheel:
        wheel.writestr("_editable_impl_netcards.pth", os.getcwd())
        for name, lines in {
            "METADATA": ["Metadata-Version: 2.1", "Name: netcards", "Version: 1"],
            "WHEEL": ["Wheel-Version: 1.0", "Root-Is-Purelib: true"],
            "RECORD": [],
        }.items():
            wheel.writestr(f"netcards-1.dist-info/{name}", "\\n".join(lines))
    return "netcards-1-py3-none-any.whl"
"""


def run(*line, cwd, **environment):
    done = subprocess.run(
        list(map(str, line)),
        cwd=cwd,
        env=os.environ | environment,
        stdin=subprocess.DEVNULL,
        capture_output=True,
        text=True,
    )
    assert "Traceback" not in done.stderr
    return done


@pytest.fixture
def checkout(tmp_path):
    """The real set-up scripts, in a project with no dependencies."""
    scripts = tmp_path / "Hélène [old]/scripts"
    scripts.mkdir(parents=True)
    for name in ("play", "environment.py"):
        shutil.copy(ROOT / "scripts" / name, scripts)
    (scripts.parent / "client.py").write_text("print('ours')")
    (scripts.parent / "backend.py").write_text(BACKEND)
    (scripts.parent / "pyproject.toml").write_text(
        '[build-system]\nrequires = []\nbuild-backend = "backend"\nbackend-path = ["."]\n'
    )
    return scripts.parent


def test_play_sets_up_once_and_again_when_its_python_has_gone(checkout, tmp_path):
    def play():
        done = run(sys.executable, checkout / "scripts/play", cwd=tmp_path, PIP_NO_INDEX="1")
        assert done.stdout == "ours\n", done.stderr
        return "Setting up" in done.stderr

    (tmp_path / "client.py").write_text("print('theirs')")
    assert (play(), play()) == (True, False)
    [link] = checkout.glob(".venv/lib/**/*netcards.pth")
    assert link.read_bytes().isascii()
    for python in checkout.glob(".venv/bin/python*"):
        python.unlink()
        python.symlink_to(tmp_path / "removed/python")
    assert play()


def test_a_checkout_that_cannot_be_set_up_is_explained(checkout):
    (checkout / ".venv").touch()
    done = run(sys.executable, checkout / "scripts/play", cwd=checkout)
    assert (done.returncode, "Cannot set up" in done.stderr) == (1, True)


def test_the_example_bot_ignores_a_client_of_your_own(tmp_path):
    (tmp_path / "client.py").write_text("raise SystemExit('theirs')")
    shutil.copy(ROOT / "scripts/example_bot.py", tmp_path)
    done = run(sys.executable, "example_bot.py", "--target", "many", cwd=tmp_path)
    assert "hearts-client: error" in done.stderr


def test_the_wheel_holds_every_file_and_both_commands_run(tmp_path):
    build = run(sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", tmp_path, cwd=ROOT)
    assert build.returncode == 0, build.stderr
    [wheel] = tmp_path.glob("*.whl")
    with zipfile.ZipFile(wheel) as archive:
        packed = {name for name in archive.namelist() if ".dist-info/" not in name}
    assert packed == {
        path.relative_to(ROOT).as_posix()
        for package in ("netcards", "lobby", "client")
        for path in (ROOT / package).rglob("*")
        if path.is_file() and "__pycache__" not in path.parts
    }
    site = tmp_path / "site"
    install = ("install", "--no-index", "--no-deps", "--no-compile", "--target", site, wheel)
    assert run(sys.executable, "-m", "pip", *install, cwd=tmp_path).returncode == 0

    def installed(program, *arguments):
        return run(site / "bin" / program, *arguments, cwd=tmp_path, PYTHONPATH=str(site))

    assert "--password" in installed("hearts-lobby", "--help").stdout
    game = installed("hearts-client", "--autoplay", "--hands", 1, "--lang", "fr")
    assert (game.returncode, "Manche 1" in game.stdout) == (0, True)
