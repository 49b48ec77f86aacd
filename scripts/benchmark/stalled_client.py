"""Runs a client command with a disk on which each of the client's own writes takes 2 s."""

import os
import sys
import time

from client.__main__ import start

_fsync = os.fsync


def _slow_fsync(descriptor: int) -> None:
    time.sleep(2)
    _fsync(descriptor)


if __name__ == "__main__":
    os.fsync = _slow_fsync
    sys.argv = sys.argv[sys.argv.index("client") :]
    sys.exit(start())
