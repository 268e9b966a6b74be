"""The peers that come as Python packages. Prints the cost, and the solve time on standard error.

    peer.py ortools NETWORK.min
    peer.py scipy|lap BOARD.txt
"""
import sys
import time

import numpy


def timed(solve):
    start = time.perf_counter()
    result = solve()
    print(time.perf_counter() - start, file=sys.stderr)
    return result


def network_cost(path):
    from ortools.graph.python.min_cost_flow import SimpleMinCostFlow

    with open(path) as file:
        lines = file.readlines()

    def columns(tag, count):
        fields = "".join(line[1:] for line in lines if line[0] == tag).split()
        return numpy.array(fields, dtype=numpy.int64).reshape(-1, count).T

    (tails, heads, lowers, capacities, costs), (nodes, supplies) = columns("a", 5), columns("n", 2)
    assert not lowers.any(), "OR-Tools takes no lower bounds"
    solver = SimpleMinCostFlow()
    solver.add_arcs_with_capacity_and_unit_cost(tails - 1, heads - 1, capacities, costs)
    solver.set_nodes_supplies(nodes - 1, supplies)
    assert timed(solver.solve) == solver.OPTIMAL
    return solver.optimal_cost()


def board_cost(method, path):
    with open(path) as file:
        _, queens, targets = (numpy.array(file.readline().split(), dtype=float) for _ in range(3))
    rows = numpy.arange(len(queens))
    matrix = abs(rows[:, None] - rows) + abs(queens[:, None] - targets)
    if method == "scipy":
        from scipy.optimize import linear_sum_assignment

        chosen = timed(lambda: linear_sum_assignment(matrix))[1]
    else:
        from lap import lapjv

        chosen = timed(lambda: lapjv(matrix))[1]
    return int(matrix[rows, chosen].sum())


if __name__ == "__main__":
    method, path = sys.argv[1:]
    print(network_cost(path) if method == "ortools" else board_cost(method, path))
