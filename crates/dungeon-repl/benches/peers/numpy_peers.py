"""numpy's side of the benchmark. Prints the best seconds for the work that is named, then any results."""

import importlib
import sys
import timeit

import numpy as np

RANDOM = np.random.default_rng(1)


def integers() -> list[float]:
    RANDOM.integers(-1000, 1001, (2000, 2000), dtype=np.int32)
    return []


def small_200() -> list[float]:
    RANDOM.integers(-10, 3, (200, 200), dtype=np.int32)
    return []


def small_2000() -> list[float]:
    RANDOM.integers(-10, 3, (2000, 2000), dtype=np.int32)
    return []


def hazards() -> list[float]:
    _ = RANDOM.random((2000, 2000), dtype=np.float32) < 0.41
    return []


def geometric() -> list[float]:
    RANDOM.geometric(0.5, (2000, 2000))
    return []


def exponential() -> list[float]:
    RANDOM.exponential(10, (2000, 2000))
    return []


def normal() -> list[float]:
    RANDOM.normal(0, 10, (2000, 2000))
    return []


def mean_health(side: int, high: int, grids: int = 1000) -> float:
    """One rolling row for all the grids at once."""
    need = np.full((side + 1, grids), 1 << 30, dtype=np.int32)
    need[side - 1] = 1
    for _ in range(side):
        row = RANDOM.integers(-10, high + 1, (side, grids), dtype=np.int32)
        for col in reversed(range(side)):
            np.maximum(1, np.minimum(need[col], need[col + 1]) - row[col], out=need[col])
    return float(need[0].mean())


def health_growth() -> list[float]:
    return [mean_health(side, high) for high in (10, 5, 2) for side in (5, 20, 50, 200)]


def site() -> list[float]:
    """The share of fields with a cluster that touches both sides."""
    label = importlib.import_module("scipy.ndimage").label
    crossed = 0
    for _ in range(2000):
        clusters, _ = label(RANDOM.random((256, 256), dtype=np.float32) < 0.593)
        crossed += bool(np.intersect1d(clusters[:, 0], clusters[:, -1]).any())
    return [crossed / 2000]


def directed() -> list[float]:
    """One row of every field at once."""
    reached = np.ones((256, 2000), dtype=bool)
    for _ in range(256):
        reached[1:] |= reached[:-1].copy()
        reached &= RANDOM.random((256, 2000), dtype=np.float32) < 0.69
    return [float(reached.any(axis=0).mean())]


work = globals()[sys.argv[1]]
repeats = {health_growth: 3, site: 2, directed: 3, small_200: 2000}
print(min(timeit.repeat(work, number=1, repeat=repeats.get(work, 20))), *work())
