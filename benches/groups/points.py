"""Point sets, through the Python package, beside POT."""
import json
import subprocess
import sys
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any

SIZE, LARGE_SIZE, AWKWARD_SIZE = 4096, 100_000, 2048
# POT takes several seconds on each cloud, and so does a large one here.
MOST_SLOW_RUNS = 1

# For each kind, its metric and a maker of both sets from a generator and a size.
Maker = Callable[[Any, int], tuple[Any, Any]]
CLOUDS: dict[str, tuple[str, Maker]] = {
    "Square": ("sqeuclidean", lambda rng, n: (rng.random((n, 2)), rng.random((n, 2)))),
    "Clusters": ("sqeuclidean", lambda rng, n: (clusters(rng, n), clusters(rng, n))),
    "Three dimensions": ("sqeuclidean", lambda rng, n: (rng.normal(size=(n, 3)), rng.normal(1, 2, (n, 3)))),
    "Euclidean": ("euclidean", lambda rng, n: (rng.random((n, 2)), rng.random((n, 2)))),
    "Manhattan": ("cityblock", lambda rng, n: (rng.random((n, 2)), rng.random((n, 2)))),
    "Lattice": ("sqeuclidean", lambda rng, n: (rng.integers(64, size=(n, 2)) / 10, rng.integers(64, size=(n, 2)) / 10)),
    "Far outlier": ("sqeuclidean", lambda rng, n: (with_outlier(rng.random((n, 2))), rng.random((n, 2)))),
    "Unequal sides": ("sqeuclidean", lambda rng, n: (rng.random((n // 16, 2)), rng.random((n * 4, 2)))),
    "Slanted line": ("euclidean", lambda rng, n: (rng.random((n, 1)) * [1, 3], rng.random((n, 1)) * [1, 3])),
    "64 dimensions": ("sqeuclidean", lambda rng, n: (rng.normal(size=(n, 64)), rng.normal(size=(n, 64)))),
}
COMMON, AWKWARD = list(CLOUDS)[:5], list(CLOUDS)[5:]


def clusters(rng: Any, n: int) -> Any:
    return rng.normal(size=(n, 2)) * 0.05 + rng.random((8, 2))[rng.integers(8, size=n)]


def with_outlier(points: Any) -> Any:
    points[0] = 1e6
    return points


def run(bench: Any) -> None:
    from chart import ratio_chart
    from harness import SCRATCH

    print("The whole call; for POT, only `emd2` on a finished matrix. Weights are random.\n")
    ratios = {}

    def beside_pot(kind: str, n: int) -> list[str]:
        pot = measure("pot", kind, n, bench.seed, MOST_SLOW_RUNS)
        one, two = (measure(threads, kind, n, bench.seed, max(3, bench.runs)) for threads in ("1", "2"))
        # Beside an outlier, POT stops short of the optimum by more than its rounding.
        assert one["cost"] == two["cost"] and -1e-6 < one["cost"] / pot["cost"] - 1 < 1e-9, f"the costs of {kind} differ"
        ratios[kind] = pot["seconds"] / two["seconds"]
        return [kind, f"{pot['seconds']:.2f}", f"{one['seconds']:.3f}", f"{two['seconds']:.3f}", f"{ratios[kind]:.1f}×"]

    def alone(kind: str) -> list[str]:
        one, two = (measure(threads, kind, LARGE_SIZE, bench.seed, MOST_SLOW_RUNS) for threads in ("1", "2"))
        return [kind, f"{one['seconds']:.2f}", f"{two['seconds']:.2f}", f"{two['megabytes']:.0f}"]

    for kinds, n in [(COMMON, SIZE), (AWKWARD, AWKWARD_SIZE)]:
        header = [f"n = {n:,}", "POT, s", "queenflow, one thread, s", "Two threads, s", "Speed against POT"]
        bench.table(header, (beside_pot(kind, n) for kind in kinds))
    header = [f"n = {LARGE_SIZE:,}", "One thread, s", "Two threads, s", "Peak MB, with Python"]
    bench.table(header, (alone(kind) for kind in ("Square", "Manhattan")))
    chart = SCRATCH / "points.svg"
    chart.write_text(ratio_chart("Point sets: speed against POT on a finished matrix", ratios))
    print(f"The chart is in {chart}\n")


def measure(solver: str, kind: str, n: int, seed: int, runs: int) -> dict[str, float]:
    """In a process of its own, since a pool's size and the peak of memory hold for a whole process."""
    threads = [] if solver == "pot" else ["env", f"RAYON_NUM_THREADS={solver}"]
    command = [*threads, sys.executable, Path(__file__), solver, kind, n, seed, runs]
    return json.loads(subprocess.run(list(map(str, command)), stdout=subprocess.PIPE, check=True).stdout)


def main(solver: str, kind: str, n: int, seed: int, runs: int) -> None:
    import numpy as np

    rng, (metric, make) = np.random.default_rng(seed), CLOUDS[kind]
    x, y = make(rng, n)
    a, b = (weights / weights.sum() for weights in (rng.random(len(x)), rng.random(len(y))))
    if solver == "pot":
        import ot
        from scipy.spatial.distance import cdist

        costs = cdist(x, y, metric)
    else:
        import queenflow
    times = []
    for _ in range(runs):
        start = time.perf_counter()
        cost = ot.emd2(a, b, costs, numItermax=10**9) if solver == "pot" else queenflow.transport(x, y, a, b, metric=metric).cost
        times.append(time.perf_counter() - start)
    # Unlike `getrusage`, this does not start from the peak of the parent process. Linux only.
    megabytes = int(Path("/proc/self/status").read_text().split("VmHWM:")[1].split()[0]) / 1024
    print(json.dumps({"cost": float(cost), "seconds": min(times), "megabytes": megabytes}))


if __name__ == "__main__":
    main(sys.argv[1], sys.argv[2], *map(int, sys.argv[3:]))
