"""Builds one executable file for this system, in dist/."""

import argparse
import sys
import tempfile
from pathlib import Path

import PyInstaller.__main__

HERE = Path(__file__).resolve().parent
DIST = HERE.parents[1] / "dist"


def build(hooks: list[str]) -> Path:
    with tempfile.TemporaryDirectory() as scratch:
        places = [f"--distpath={DIST}", f"--workpath={scratch}"]
        recipe = str(HERE / "hearts-client.spec")
        PyInstaller.__main__.run(["--log-level=ERROR", *places, recipe, "--", *hooks])
    return DIST / ("hearts-client.exe" if sys.platform == "win32" else "hearts-client")


def main() -> None:
    parser = argparse.ArgumentParser("scripts/package", description=__doc__)
    parser.add_argument(
        "--runtime-hook",
        action="append",
        default=[],
        metavar="FILE",
        help="a Python file for the executable to run first",
    )
    hooks = parser.parse_args().runtime_hook
    print("Building. This takes about a minute.", flush=True)
    built = build(hooks)
    print(f"Built {built.relative_to(DIST.parent)}: {built.stat().st_size / 2**20:.1f} MiB")


if __name__ == "__main__":
    main()
