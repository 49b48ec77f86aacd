"""Sets up `.venv` for `scripts/play` and `scripts/test`, with the standard library alone."""

import hashlib
import os
import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
VENV = ROOT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if sys.platform == "win32" else "bin/python")


def prepare(extra=""):
    """Install the project and an extra, unless that is done and `pyproject.toml` is unchanged."""
    if sys.version_info < (3, 11):  # noqa: UP036 (this file is how an old Python finds out)
        sys.exit("netcards needs Python 3.11 or later; this is " + sys.version.split()[0] + ".")
    wanted = hashlib.sha256((ROOT / "pyproject.toml").read_bytes() + bytes(ROOT)).hexdigest()
    stamp = VENV / f"ready-{extra}"
    VENV.mkdir(exist_ok=True)
    # Four clients are often started at once. SQLite is the standard library's one portable lock.
    with closing(sqlite3.connect(VENV / "set-up.lock", timeout=900)) as lock:
        lock.execute("BEGIN EXCLUSIVE")
        if PYTHON.exists() and stamp.exists() and stamp.read_text() == wanted:
            return
        print("Setting up netcards in .venv. This happens once.", file=sys.stderr)
        _step([sys.executable, "-m", "venv", VENV], "on Debian or Ubuntu, install python3-venv")
        install = [PYTHON, "-m", "pip", "install", "--quiet", "--disable-pip-version-check", "-e"]
        _step([*install, f"{ROOT}[{extra}]" if extra else ROOT], "check your internet connection")
        stamp.write_text(wanted)


def run(*arguments):
    line = [str(PYTHON), "-P", *arguments]
    if sys.platform == "win32":
        sys.exit(subprocess.call(line))
    os.execv(PYTHON, line)


def _step(line, advice):
    done = subprocess.run(line, stdin=subprocess.DEVNULL, capture_output=True, text=True)
    if done.returncode:
        sys.exit(f"{done.stdout}{done.stderr}\nSetting up failed: {advice}, then run this again.")
