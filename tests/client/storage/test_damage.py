import pytest

from tests.support import damage


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    made = tmp_path_factory.mktemp("data")
    damage.fill(made)
    return made


@pytest.mark.parametrize(
    ("kind", "cases", "usual"),
    [
        ("profile", 150, "named"),
        ("seat", 300, "named"),
        ("record", 30, "named"),
        ("summary", 20, "rebuilt"),
        ("coach", 100, "rebuilt"),
        ("group", 100, "named"),
        ("season", 100, "named"),
    ],
)
def test_no_damage_passes_in_silence(folder, kind, cases, usual):
    [(outcome, _count)] = damage.try_damage(folder, kind, cases).most_common(1)
    assert outcome == usual
