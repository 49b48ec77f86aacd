"""Sets up `.venv` for `scripts/play` and `scripts/test`, with the standard library alone."""

import hashlib
import os
import shutil
import signal
import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
VENV = ROOT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if sys.platform == "win32" else "bin/python")
_LOCK = VENV / "set-up.lock"


def prepare(extra=""):
    """Install the project and an extra, unless that is done and nothing has changed since."""
    if sys.version_info < (3, 11):  # noqa: UP036 (this file is how an old Python finds out)
        sys.exit("netcards needs Python 3.11 or later; this is " + sys.version.split()[0] + ".")
    try:
        VENV.mkdir(exist_ok=True)
        # Four clients are often started at once. SQLite is the standard library's portable lock.
        with closing(sqlite3.connect(_LOCK, timeout=900)) as lock:
            lock.execute("BEGIN EXCLUSIVE")
            _install_if_needed(extra)
    except KeyboardInterrupt:
        sys.exit(128 + signal.SIGINT)
    except (OSError, sqlite3.Error) as error:
        sys.exit(f"Cannot set up {VENV} ({error}): check that you may write there.")


def run(*arguments):
    line = [str(PYTHON), "-P", *arguments]
    if sys.platform == "win32":
        # Windows has no exec, and sends Ctrl-C to both processes. Only the child should act on it.
        signal.signal(signal.SIGINT, lambda *_: None)
        sys.exit(subprocess.call(line))
    os.execv(PYTHON, line)


def _install_if_needed(extra):
    inputs = ((ROOT / "pyproject.toml").read_bytes(), ROOT, sys.version, sys.base_prefix)
    wanted = hashlib.sha256(ascii(inputs).encode()).hexdigest()
    stamp = VENV / f"ready-{extra}"
    if PYTHON.exists() and stamp.exists() and stamp.read_text() == wanted:
        return
    print("Setting up netcards in .venv. This happens once.", file=sys.stderr)
    if not PYTHON.exists() or _call([PYTHON, "-c", "import pip"]).returncode:
        _rebuild()
    install = [PYTHON, "-m", "pip", "install", "--quiet", "--disable-pip-version-check"]
    project = f".[{extra}]" if extra else "."
    _step([*install, "--prefer-binary", "-e", project], "check your internet connection")
    # pip wrote this path in UTF-8, which Windows' Python 3.11 misreads. A relative one is ASCII.
    for link in VENV.glob("[Ll]ib/**/site-packages/_*netcards.pth"):
        link.write_text(os.path.relpath(ROOT, link.parent) + "\n")
    stamp.write_text(wanted)


def _rebuild():
    """For a new environment, or one whose Python has been upgraded or removed."""
    for path in set(VENV.iterdir()) - {_LOCK, _LOCK.with_suffix(".lock-journal")}:
        if path.is_dir() and not path.is_symlink():
            shutil.rmtree(path)
        else:
            path.unlink()
    # If the old environment is active, `sys.executable` has just been deleted with it.
    python = sys._base_executable
    _step([python, "-m", "venv", VENV], "on Debian or Ubuntu, install python3-venv")


def _call(line):
    return subprocess.run(
        line, cwd=ROOT, stdin=subprocess.DEVNULL, capture_output=True, text=True, errors="replace"
    )


def _step(line, advice):
    done = _call(line)
    if done.returncode:
        sys.exit(f"{done.stdout}{done.stderr}\nSetting up failed: {advice}, then run this again.")
