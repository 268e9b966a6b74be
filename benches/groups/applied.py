"""Networks in the shapes of applications."""
import random
import statistics
from collections.abc import Callable

from applied import HELD_OUT, NETWORKS, OTHER_NETWORKS
from harness import Bench, solve_seconds

# LEMON takes seconds a run.
MOST_RUNS = 3
# On these, LEMON's cost scaling takes over twice as long as its simplex.
SIMPLEX_ONLY = {"unwrapping", "caching"}
HEADER = ["Faster LEMON, s", "One thread, s", "Two threads, s", "Speed, one thread", "Speed, two threads", "Peak MB, LEMON", "Peak MB, one thread", "Peak MB, two threads"]


def run(bench: Bench) -> None:
    print("Solve time alone, against the faster of LEMON's two engines.\n")
    for title, families in [("Family", NETWORKS), ("Further family", OTHER_NETWORKS), ("Held-out family", HELD_OUT)]:
        ratios: list[list[float]] = []
        bench.table([title, *HEADER], (row(bench, name, make, ratios) for name, make in families.items()))
        one, two = map(statistics.geometric_mean, zip(*ratios))
        print(f"Geometric mean: {one:.2f}× on one thread, {two:.2f}× on two\n")


def row(bench: Bench, name: str, make: Callable[[random.Random], str], ratios: list[list[float]]) -> list[str]:
    path = bench.file(f"{name}.min", lambda: make(random.Random(bench.seed)))
    engines = ["simplex"] if name in SIMPLEX_ONLY else ["simplex", "scaling"]
    commands = [[bench.peer, "dimacs", engine, path] for engine in engines]
    commands += [[bench.queenflow, "--stats", "--threads", threads, path] for threads in (1, 2)]
    *peers, one, two = bench.race(*commands, runs=min(bench.runs, MOST_RUNS), seconds=solve_seconds, weigh=True)
    costs = {result.out.splitlines()[0].split()[-1] for result in (*peers, one)}
    assert len(costs) == 1, f"the costs of {path} differ: {costs}"
    assert one.out == two.out, f"the answer to {path} depends on the threads"
    results = [min(peers, key=solve_seconds), one, two]
    times = [solve_seconds(result) for result in results]
    ratios.append([times[0] / ours for ours in times[1:]])
    return [name, *(f"{time:.3f}" for time in times), *(f"{ratio:.1f}×" for ratio in ratios[-1]), *(f"{result.megabytes:.1f}" for result in results)]
