"""Play many games against a hostile host. Replay a failing one with `--first SEED --runs 1`."""

from tests.support import seeded_runs
from tests.support.hostile_host.host import search

if __name__ == "__main__":
    seeded_runs.main(search, __doc__, runs=20_000)
