"""What PyInstaller puts in the executable. It runs this file, with its own classes defined."""

import shutil
import subprocess
import sys
from pathlib import Path

from PyInstaller.utils.hooks import collect_data_files, collect_submodules

ROOT = Path(SPECPATH).parents[1]
WITH_DATA = ["client", "netcards", "confusable_homoglyphs"]
# zeroconf is compiled, which hides its imports from PyInstaller.
WITH_EVERY_MODULE = ["client", "lobby", "netcards", "zeroconf"]
# The libraries use these only if they are installed, and netcards needs none of them.
LEFT_OUT = "_pytest distutils hypothesis psutil pydoc_data pygments pytest setuptools tkinter yaml"


def stripped(name, source, kind):
    """Python's own debugging symbols can be a sixth of the size. Stripping breaks numpy's BLAS."""
    is_pythons = name.startswith("libpython") or "lib-dynload" in name
    if sys.platform != "linux" or not is_pythons or kind == "SYMLINK" or not shutil.which("strip"):
        return name, source, kind
    copy = Path(workpath, Path(name).name)
    subprocess.run(["strip", "-o", copy, source], check=True)
    return name, str(copy), kind


found = Analysis(
    [str(ROOT / "scripts/executable/start.py")],
    pathex=[str(ROOT)],
    datas=[file for package in WITH_DATA for file in collect_data_files(package)],
    hiddenimports=[name for package in WITH_EVERY_MODULE for name in collect_submodules(package)],
    excludes=LEFT_OUT.split(),
    runtime_hooks=sys.argv[1:],
)
binaries = [stripped(*binary) for binary in found.binaries]
# The name makes the command that a lobby prints the one to type.
EXE(PYZ(found.pure), found.scripts, binaries, found.datas, name="hearts-client", upx=False)
