"""The password from the environment, where the machine's other users cannot see it."""

import os

from netcards import text

VARIABLE = "NETCARDS_PASSWORD"


def from_environment() -> str | None:
    """As argparse takes a default: its checks then apply. A blank one counts as none."""
    password = os.environ.get(VARIABLE, "")
    return password if text.clean(password) else None
