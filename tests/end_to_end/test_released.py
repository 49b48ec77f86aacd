import subprocess

import pytest

from tests.support import released
from tests.support.programs import ROOT


@pytest.mark.parametrize("version", released.RELEASES)
def test_an_older_peer_is_refused_and_nothing_is_lost(version, tmp_path):
    try:
        line = ["git", "cat-file", "-e", released.RELEASES[version]]
        subprocess.run(line, cwd=ROOT, check=True, capture_output=True)
    except (OSError, subprocess.CalledProcessError):
        pytest.skip("needs git, and the project's history")
    released.upgrade_in_mid_hand(version, tmp_path)
