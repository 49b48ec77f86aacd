import compileall
import os

import pytest
from hypothesis import settings

from tests.support.fast_masks import share_results

os.environ["NETCARDS_DISCOVERY"] = "off"
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
settings.register_profile("seeded", derandomize=True, database=None, deadline=None, max_examples=80)
settings.load_profile("seeded")
share_results()


def pytest_sessionstart(session):
    # With PYTHONDONTWRITEBYTECODE set, each of hundreds of processes would compile these anew.
    for package in ("netcards", "lobby", "client"):
        compileall.compile_dir(session.config.rootpath / package, quiet=1)


@pytest.fixture(autouse=True)
def _own_home(tmp_path, monkeypatch):
    """No test reads the real user's data or language, even if it forgets `--data`."""
    for name in ("HOME", "XDG_DATA_HOME", "WIN_PD_OVERRIDE_LOCAL_APPDATA"):
        monkeypatch.setenv(name, str(tmp_path / "home"))
    for name in ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "NO_COLOR"):
        monkeypatch.delenv(name, raising=False)
    monkeypatch.setenv("LANG", "C.UTF-8")
