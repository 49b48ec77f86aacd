"""Play many games against an adversary. Replay a failing one with `--first SEED --runs 1`."""

from tests.support import seeded_runs
from tests.support.hostile_host.search import against_anyone

if __name__ == "__main__":
    seeded_runs.main(against_anyone, __doc__, runs=10_000)
