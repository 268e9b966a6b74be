"""Networks from real data."""
import random
import statistics

import real
import skimage
from harness import Bench, solve_seconds

HELD_OUT: dict[str, real.Family] = {
    "coins-to-moon": lambda _: real.earth_moving(real.grey(skimage.data.coins(), 160), real.grey(skimage.data.moon(), 160)),
    "deliveries-gb": lambda rng: real.deliveries(rng, *real.towns("GB"), 12),
    "deliveries-mx": lambda rng: real.deliveries(rng, *real.towns("MX"), 25),
    "town-clusters": lambda rng: real.balanced_clusters(rng, real.towns("ES")[0], 40),
    "rocket-clusters": lambda rng: real.balanced_clusters(rng, skimage.data.rocket().reshape(-1, 3)[::20].astype(float), 8),
}
HEADER = ["Faster LEMON, s", "One thread, s", "Two threads, s", "Speed, one thread", "Two threads against one"]
# LEMON runs again only if it takes less than this many seconds.
REPEATED_BELOW = 1


def run(bench: Bench) -> None:
    print("Solve time alone, against the faster of LEMON's two engines.\n")
    for title, families in [("Family", real.NETWORKS), ("Held-out family", HELD_OUT)]:
        ratios: list[tuple[float, float]] = []
        bench.table([title, *HEADER], (row(bench, name, make, ratios) for name, make in families.items()))
        speed, gain = map(statistics.geometric_mean, zip(*ratios))
        print(f"Geometric mean: {speed:.1f}× on one thread, and {gain:.2f}× that on two\n")


def row(bench: Bench, name: str, make: real.Family, ratios: list[tuple[float, float]]) -> list[str]:
    path = bench.file(f"{name}.min", lambda: make(random.Random(bench.seed)))
    peers = []
    for engine in ("simplex", "scaling"):
        command = [bench.peer, "dimacs", engine, path]
        peers.append(bench.once(*command))
        if solve_seconds(peers[-1]) < REPEATED_BELOW:
            peers += bench.race(command, seconds=solve_seconds)
    one, two = bench.race(*([bench.queenflow, "--stats", "--threads", threads, path] for threads in (1, 2)), seconds=solve_seconds)
    costs = {result.out.splitlines()[0].split()[-1] for result in (*peers, one)}
    assert len(costs) == 1, f"the costs of {path} differ: {costs}"
    assert one.out == two.out, f"the answer to {path} depends on the threads"
    times = [min(map(solve_seconds, peers)), solve_seconds(one), solve_seconds(two)]
    ratios.append((times[0] / times[1], times[1] / times[2]))
    return [name, *(f"{time:.3f}" for time in times), f"{ratios[-1][0]:.1f}×", f"{ratios[-1][1]:.2f}×"]
