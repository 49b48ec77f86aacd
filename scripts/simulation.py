"""Run many simulated nights. Replay a failing one with `--first SEED --runs 1`."""

from tests.support import seeded_runs
from tests.support.simulation.night import simulate

if __name__ == "__main__":
    seeded_runs.main(simulate, __doc__, runs=5000)
