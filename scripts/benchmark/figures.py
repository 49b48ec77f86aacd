"""Timing and summing up."""

import statistics
import time

import psutil


def milliseconds(work, runs: int) -> float:
    """The median."""
    samples = []
    for _ in range(runs):
        started = time.perf_counter()
        work()
        samples.append(1000 * (time.perf_counter() - started))
    return statistics.median(samples)


def spread(seconds: list[float]) -> tuple[float, float]:
    """The median and the 99th percentile, in milliseconds."""
    cuts = statistics.quantiles(seconds, n=100, method="inclusive")
    return 1000 * cuts[49], 1000 * cuts[98]


def cpu_seconds(program) -> float:
    return sum(psutil.Process(program.process.pid).cpu_times()[:2])


def mebibytes(program) -> float:
    return psutil.Process(program.process.pid).memory_info().rss / 2**20
