"""OR-Tools' calls from Python."""
import importlib.util
import statistics
import time
from collections.abc import Iterator
from pathlib import Path
from random import Random
from typing import Any

from families import NETWORKS
from harness import Bench

# OR-Tools takes seconds a run.
MOST_RUNS = 3
FORMS = ["arrays", "one by one"]


def run(bench: Bench) -> None:
    if not all(map(importlib.util.find_spec, ("queenflow", "ortools"))):
        print("This needs both packages: pip install ./python ortools\n")
        return
    print("`SimpleMinCostFlow`, from adding the first arc to reading the last flow.\n")
    header = [f"{name}, {form}" for form in FORMS for name in ("OR-Tools s", "queenflow s", "Speed")]
    speeds: list[list[float]] = []
    bench.table(["Family", *header], rows(bench, speeds))
    means = (f"{form} {statistics.geometric_mean(column):.1f}×" for form, column in zip(FORMS, zip(*speeds)))
    print(f"Geometric means: {', '.join(means)}\n")


def rows(bench: Bench, speeds: list[list[float]]) -> Iterator[list[str]]:
    from ortools.graph.python.min_cost_flow import SimpleMinCostFlow as Theirs
    from queenflow.ortools import SimpleMinCostFlow as Ours

    for name, make in NETWORKS.items():
        arcs, nodes = read(bench.file(f"{name}.min", lambda make=make: make(Random(bench.seed))))
        row, costs = [name], set()
        speeds.append([])
        for solve, given in (with_arrays, (arcs.T.copy(), nodes.T.copy())), (one_by_one, (arcs.tolist(), nodes.tolist())):
            times: dict[type, list[float]] = {Theirs: [], Ours: []}
            for kind in list(times) * min(bench.runs, MOST_RUNS):
                start = time.perf_counter()
                costs.add(solve(kind(), *given))
                times[kind].append(time.perf_counter() - start)
            theirs, ours = map(min, times.values())
            speeds[-1].append(theirs / ours)
            row += [f"{theirs:.3f}", f"{ours:.3f}", f"{theirs / ours:.1f}×"]
        assert len(costs) == 1, f"the costs of {name} differ: {costs}"
        yield row


def read(path: Path) -> tuple[Any, Any]:
    """Rows of tail, head, capacity and cost, and rows of node and supply."""
    import numpy

    lines = path.read_text().splitlines()
    arcs, nodes = (
        numpy.loadtxt([line for line in lines if line[0] == tag], numpy.int64, usecols=fields, ndmin=2)
        for tag, fields in [("a", (1, 2, 4, 5)), ("n", (1, 2))]
    )
    return arcs - [1, 1, 0, 0], nodes - [1, 0]


def with_arrays(solver: Any, arcs: Any, nodes: Any) -> int:
    numbers = solver.add_arcs_with_capacity_and_unit_cost(*arcs)
    solver.set_nodes_supplies(*nodes)
    assert solver.solve() == solver.OPTIMAL
    return int(solver.flows(numbers) @ arcs[3])


def one_by_one(solver: Any, arcs: list[list[int]], nodes: list[list[int]]) -> int:
    for tail, head, capacity, cost in arcs:
        solver.add_arc_with_capacity_and_unit_cost(tail, head, capacity, cost)
    for node, supply in nodes:
        solver.set_node_supply(node, supply)
    assert solver.solve() == solver.OPTIMAL
    return sum(solver.flow(number) * arc[3] for number, arc in enumerate(arcs))
