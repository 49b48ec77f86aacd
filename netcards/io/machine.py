"""What the client and the lobby read from the system: a password, the data folder, the terminal."""

import os
import sys
from pathlib import Path
from typing import TextIO

import platformdirs

from netcards import text


def password() -> str | None:
    """The lobby's password, if one is set in the environment.

    The environment is offered for this because other users can read a command line.
    """
    given = os.environ.get("NETCARDS_PASSWORD", "")
    return given if text.clean(given) else None


def data_folder() -> Path | None:
    """The default data folder. None if the user has no home folder, as in some containers."""
    try:
        folder = platformdirs.user_data_path("netcards", appauthor=False)
    except (RuntimeError, KeyError):
        return None
    # Older releases of platformdirs leave the ~ in the path.
    return folder if folder.is_absolute() else None


def is_terminal(stream: TextIO | None) -> bool:
    if stream is None or not stream.isatty():
        return False
    if sys.platform == "win32":
        # On Windows, `isatty` is also true of NUL.
        import ctypes
        import msvcrt

        handle = ctypes.c_void_p(msvcrt.get_osfhandle(stream.fileno()))
        return bool(ctypes.windll.kernel32.GetConsoleMode(handle, ctypes.byref(ctypes.c_ulong())))
    return True
