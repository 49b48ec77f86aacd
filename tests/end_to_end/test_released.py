import subprocess

import pytest

from tests.support import released


@pytest.fixture(scope="module")
def release(tmp_path_factory):
    try:
        return released.check_out(tmp_path_factory.mktemp("released"))
    except (OSError, subprocess.CalledProcessError):
        pytest.skip("needs git, and the project's history")


@pytest.mark.parametrize("name", released.CHECKS)
def test_beside_the_released_programs(name, release, tmp_path):
    released.CHECKS[name](tmp_path, release)
