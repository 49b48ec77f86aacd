"""Checks that netcards installs without a compiler on Windows and on both kinds of Mac.

Asked for wheels alone, pip quietly goes back to an older release that has one. A plain
`pip install` does not, so each wheel must also be of the newest release that is allowed.
"""

import argparse
import subprocess
import sys
import tempfile
import tomllib
from functools import cache
from pathlib import Path
from typing import NamedTuple

from packaging.requirements import Requirement
from packaging.utils import canonicalize_name, parse_wheel_filename
from packaging.version import Version

ROOT = Path(__file__).parent.parent
PYTHONS = ("3.11", "3.14", "3.15")


class Machine(NamedTuple):
    tag: str
    sys_platform: str
    platform_machine: str


MACHINES = {
    "Windows": Machine("win_amd64", "win32", "AMD64"),
    "Apple silicon Mac": Machine("macosx_14_0_arm64", "darwin", "arm64"),
    "Intel Mac": Machine("macosx_12_0_x86_64", "darwin", "x86_64"),
}
# zeroconf has no wheel there. Its source installs as plain Python if there is no compiler.
_FROM_SOURCE = {MACHINES["Intel Mac"]: "zeroconf"}


def requirements(machine: Machine, python: str) -> list[Requirement]:
    """pip would judge each marker by the machine that it runs on, so they are settled here."""
    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    there = machine._asdict() | {"python_version": python}
    return [
        Requirement(f"{wanted.name}{wanted.specifier}")
        for wanted in map(Requirement, project["dependencies"])
        if wanted.marker is None or wanted.marker.evaluate(there)
        if wanted.name != _FROM_SOURCE.get(machine)
    ]


def download(machine: Machine, python: str, folder: Path, *more: str) -> None:
    target = ("--platform", machine.tag, "--python-version", python, "--only-binary=:all:")
    _pip("download", *target, "--dest", folder, *requirements(machine, python), *more)


def without_wheel(machine: Machine, python: str) -> list[str]:
    with tempfile.TemporaryDirectory() as folder:
        download(machine, python, Path(folder))
        wheels = [parse_wheel_filename(path.name)[:2] for path in Path(folder).iterdir()]
    missing = []
    for name, version in sorted(wheels):
        allowed = _releases(name, python)
        for wanted in requirements(machine, python):
            if canonicalize_name(wanted.name) == name:
                allowed = list(wanted.specifier.filter(allowed))
        if max(allowed) > version:
            missing.append(f"{name} {max(allowed)} (the last wheel is of {version})")
    return missing


@cache
def _releases(name: str, python: str) -> list[Version]:
    listing = _pip("index", "versions", name, "--python-version", python)
    return list(map(Version, listing.split("Available versions: ")[1].splitlines()[0].split(", ")))


def _pip(*arguments: object) -> str:
    line = [sys.executable, "-m", "pip", "--disable-pip-version-check", *map(str, arguments)]
    done = subprocess.run(line, capture_output=True, text=True)
    if done.returncode:
        sys.exit(done.stderr)
    return done.stdout


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("pythons", nargs="*", default=PYTHONS, metavar="PYTHON", help="as 3.11")
    failed = False
    for python in parser.parse_args().pythons:
        for name, machine in MACHINES.items():
            missing = without_wheel(machine, python)
            outcome = f"no wheel for {', '.join(missing)}" if missing else "all have wheels"
            if machine in _FROM_SOURCE:
                outcome += f", but {_FROM_SOURCE[machine]} comes from source"
            print(f"{name}, Python {python}: {outcome}", flush=True)
            failed = failed or bool(missing)
    return int(failed)


if __name__ == "__main__":
    sys.exit(main())
