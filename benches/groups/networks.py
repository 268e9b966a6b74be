"""General networks."""
import random
import statistics

from chart import ratio_chart
from families import NETWORKS, OTHER_NETWORKS, scattered
from harness import SCRATCH, solve_seconds

# LEMON takes seconds a run.
MOST_RUNS = 3
HEADER = ["LEMON simplex, s", "LEMON scaling, s", "OR-Tools, s", "One thread, s", "Two threads, s", "Speed against the faster LEMON", "Peak MB, LEMON", "Peak MB, queenflow"]


def run(bench):
    print("Solve time alone. Speed and memory are those of one thread. LEMON's memory is the lower of its two engines.\n")
    ratios = {}
    for title, families in [("Family", NETWORKS), ("Further family", OTHER_NETWORKS)]:
        bench.table([title, *HEADER], (row(bench, name, make, ratios) for name, make in families.items()))
        print(f"Geometric mean: {statistics.geometric_mean(ratios[name] for name in families):.2f}×\n")
    chart = SCRATCH / "networks.svg"
    chart.write_text(ratio_chart("Solve speed against the faster of LEMON's two engines", ratios))
    print(f"The chart is in {chart}\n")
    tenfold = row(bench, "sparse-tenfold", lambda rng: scattered(rng, 10 << 16, 8), {}, runs=1)
    bench.table(["Ten times the size", *HEADER], [tenfold])


def row(bench, name, make, ratios, runs=MOST_RUNS):
    path = bench.file(f"{name}.min", lambda: make(random.Random(bench.seed)))
    commands = [[bench.peer, "dimacs", engine, path] for engine in ("simplex", "scaling")]
    commands += [[bench.queenflow, "--stats", "--threads", threads, path] for threads in (1, 2)]
    simplex, scaling, ours, paired = bench.race(*commands, runs=min(bench.runs, runs), seconds=solve_seconds, weigh=True)
    google = bench.python_peer("ortools", path)
    costs = {result.out.splitlines()[0].split()[-1] for result in (simplex, scaling, google, ours, paired) if result}
    assert len(costs) == 1, f"the costs of {path} differ: {costs}"
    ratios[name] = min(map(solve_seconds, (simplex, scaling))) / solve_seconds(ours)
    times = [f"{solve_seconds(result):.3f}" if result else "" for result in (simplex, scaling, google, ours, paired)]
    return name, *times, f"{ratios[name]:.1f}×", f"{min(simplex.megabytes, scaling.megabytes):.1f}", f"{ours.megabytes:.1f}"
