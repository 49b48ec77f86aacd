"""A Windows Python under Wine, with a copy of this checkout that `scripts/play` has set up."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

from scripts import wheels
from scripts.executable.check import Executable

# The oldest that netcards allows, and the one that misreads a path with accents in a `.pth` file.
PYTHON = "3.11"
_WINE = "/usr/lib/wine/wine64"
_SERVER = "/usr/lib/wine/wineserver"
_ASSEMBLER = "x86_64-w64-mingw32-as"
_LINKER = "x86_64-w64-mingw32-ld"
_SHIMS = Path(__file__).resolve().parent / "shims"
# pip leaves out what a package needs only on Windows, since it is downloading from Linux.
_TOOLS = ("hatchling", "editables", "pyinstaller", "pefile", "pywin32-ctypes")
_NEEDS = "micromamba, and Debian's wine, wine64 and binutils-mingw-w64-x86-64"


class Windows:
    name = "Wine"

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._python = folder / "python"
        self._random_library = folder / "prefix/drive_c/windows/system32/bcryptprimitives.dll"
        self.checkout = folder / "Hélène" / "netcards"
        self.environment = {
            "PATH": os.environ["PATH"],
            "HOME": str(folder),
            "LANG": "C.UTF-8",
            "NETCARDS_DISCOVERY": "off",
            "WINEPREFIX": str(folder / "prefix"),
            "WINEDEBUG": "-all",
            # No Mono, Gecko, menu entries or debugger. numpy needs Microsoft's own C runtime.
            "WINEDLLOVERRIDES": "mscoree,mshtml,winemenubuilder.exe,winedbg.exe=d;ucrtbase=n,b",
            "PYTHONPATH": self.path(_SHIMS),
            "PIP_NO_INDEX": "1",
            "PIP_FIND_LINKS": self.path(folder / "wheels"),
        }

    def __enter__(self):
        if not all(map(shutil.which, (_WINE, _ASSEMBLER, "micromamba"))):
            sys.exit(f"This needs {_NEEDS}.")
        self._folder.mkdir(parents=True, exist_ok=True)
        if not (self._python / "python.exe").exists():
            self._install_python()
        if not self._random_library.exists():
            self._run([_WINE, "winecfg", "-v", "win10"])
            self._supply_random_numbers()
        machine = wheels.MACHINES["Windows"]
        wheels.download(machine, PYTHON, self._folder / "wheels", *_TOOLS)
        self._copy_checkout()
        self._run(self.play("--help"))
        return self

    def __exit__(self, *_) -> None:
        subprocess.run([_SERVER, "--kill"], env=self.environment)

    @staticmethod
    def path(on_linux: Path) -> str:
        return "Z:" + str(on_linux).replace("/", "\\")

    def play(self, *arguments: object) -> list[str]:
        """The command line of `py scripts/play`."""
        script = self.path(self.checkout / "scripts/play")
        return [_WINE, str(self._python / "python.exe"), script, *map(str, arguments)]

    def command(self, program: str, *arguments: object) -> list[str]:
        """The command line of `hearts-client` or `hearts-lobby`."""
        installed = self.checkout / f".venv/Scripts/hearts-{program}.exe"
        return [_WINE, str(installed), *map(str, arguments)]

    def on_nul(self, line: list[str]) -> list[str]:
        """A command line of `command`, run with its input and output on NUL."""
        code = "import subprocess as s, sys; s.run(sys.argv[1:], stdin=s.DEVNULL, stdout=s.DEVNULL)"
        program = self.path(Path(line[1]))
        return [_WINE, str(self._python / "python.exe"), "-c", code, program, *line[2:]]

    def package(self) -> Path:
        """Runs `py scripts/package`. The executable differs from Windows' own only by the shim."""
        script = self.path(self.checkout / "scripts/package")
        shim = "--runtime-hook=" + self.path(_SHIMS / "sitecustomize.py")
        # conda keeps the libraries that Python's modules need in a folder of their own.
        libraries = {"WINEPATH": self.path(self._python / "Library/bin")}
        self._run([_WINE, str(self._python / "python.exe"), script, shim], libraries)
        return self.checkout / "dist/hearts-client.exe"

    def executable(self, file: Path) -> Executable:
        """With nothing in its environment that leads to a Python."""
        # Windows has this library, and Wine's version lacks functions that numpy calls.
        shutil.copy(self._python / "ucrtbase.dll", file.parent)
        environment = dict(self.environment)
        del environment["PYTHONPATH"]
        return Executable([_WINE, str(file)], environment, file.parent)

    def _install_python(self) -> None:
        source = ("--platform", "win-64", "--override-channels", "--channel", "conda-forge")
        where = ("--root-prefix", self._folder / "packages", "--prefix", self._python)
        line = ["micromamba", "create", "--yes", "--quiet", *where, *source, f"python={PYTHON}"]
        subprocess.run(line, check=True)
        # micromamba also lays out a POSIX `lib`, which Wine cannot tell from `Lib`.
        shutil.rmtree(self._python / "lib", ignore_errors=True)

    def _supply_random_numbers(self) -> None:
        """cryptography calls ProcessPrng, which Wine 8 lacks. RtlGenRandom does the same job."""
        exports = self._folder / "random.def"
        nothing = self._folder / "nothing.o"
        exports.write_text("EXPORTS\n  ProcessPrng = advapi32.SystemFunction036\n")
        subprocess.run([_ASSEMBLER, "-o", nothing], input=b"", check=True)
        library = self._random_library
        subprocess.run([_LINKER, "--dll", "--entry=0", nothing, exports, "-o", library], check=True)

    def _copy_checkout(self) -> None:
        for name in ("netcards", "lobby", "client", "scripts"):
            shutil.rmtree(self.checkout / name, ignore_errors=True)
            shutil.copytree(wheels.ROOT / name, self.checkout / name)
        for name in ("pyproject.toml", "README.md"):
            shutil.copy(wheels.ROOT / name, self.checkout)

    def _run(self, line: list[str], variables: dict[str, str] | None = None) -> None:
        # Pipes, because under Wine a Python whose output is a file does not start.
        environment = self.environment | (variables or {})
        done = subprocess.run(line, env=environment, input=b"", capture_output=True)
        if done.returncode:
            sys.exit(f"{' '.join(line)} failed:\n{done.stderr.decode(errors='replace')}")
