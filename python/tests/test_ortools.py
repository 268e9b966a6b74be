import copy

import numpy as np
import pytest
from ortools.graph.python import max_flow, min_cost_flow

from queenflow.ortools import SimpleMaxFlow, SimpleMinCostFlow

TWINS = [
    (SimpleMinCostFlow, min_cost_flow.SimpleMinCostFlow),
    (SimpleMaxFlow, max_flow.SimpleMaxFlow),
]


def random_arcs(seed):
    return np.random.default_rng(seed).integers([0, 0, 0, -5], [8, 8, 9, 30], (25, 4))


@pytest.mark.parametrize(("ours", "theirs"), TWINS)
def test_every_public_name_is_there(ours, theirs):
    assert {name for name in dir(theirs) if name[0] != "_"} == {n for n in dir(ours) if n[0] != "_"}
    for name, status in theirs.Status.__members__.items():
        own = getattr(ours, name)
        assert (int(own), str(own), repr(own)) == (int(status), str(status), repr(status))


@pytest.mark.parametrize("method", ["solve", "solve_max_flow_with_min_cost"])
def test_least_cost_agrees_with_ortools(method):
    def outcome(solver, seed):
        arcs = random_arcs(seed)
        numbers = [solver.add_arc_with_capacity_and_unit_cost(*arc) for arc in arcs[:5]]
        numbers += solver.add_arcs_with_capacity_and_unit_cost(*arcs[5:].T).tolist()
        solver.set_arc_capacity(3, 7)
        solver.set_arc_capacities([1, 2], 4)
        solver.set_nodes_supplies([0, 1, 2], [seed % 7, 2, -2])
        solver.set_node_supply(3 if seed % 5 else 9, -(seed % 7) - (seed % 11 == 0))
        status = getattr(solver, method)()
        if status == solver.OPTIMAL:
            assert solver.flows(numbers) @ arcs[:, 3] == solver.optimal_cost()
            assert solver.flows(numbers).tolist() == [solver.flow(arc) for arc in numbers]
        getters = solver.tail, solver.head, solver.capacity, solver.unit_cost, solver.supply
        totals = solver.optimal_cost(), solver.maximum_flow(), solver.num_nodes(), solver.num_arcs()
        return status.name, numbers, totals, [get(index) for get in getters for index in range(4)]

    outcomes = [outcome(SimpleMinCostFlow(), seed) for seed in range(25)]
    assert outcomes == [outcome(min_cost_flow.SimpleMinCostFlow(), seed) for seed in range(25)]
    assert len({status for status, *_ in outcomes}) == (3 if method == "solve" else 1)


def test_largest_flow_agrees_with_ortools():
    def outcome(solver, seed, ends):
        solver.add_arc_with_capacity(0, 7, 1)
        arcs = solver.add_arcs_with_capacity(*random_arcs(seed).T[:3])
        solver.set_arcs_capacity(arcs[:2], [3, 4])
        status = solver.solve(*ends)
        sides = solver.get_source_side_min_cut(), solver.get_sink_side_min_cut()
        return status.name, solver.optimal_flow(), *map(sorted, sides)

    for seed, ends in enumerate([(0, 1)] * 10 + [(2, 2), (0, 99), (-1, 3)]):
        assert outcome(SimpleMaxFlow(), seed, ends) == outcome(max_flow.SimpleMaxFlow(), seed, ends)


def test_totals_past_int64_are_exact():
    solver = SimpleMinCostFlow()
    solver.add_arc_with_capacity_and_unit_cost(0, 1, 2**63 - 1, 2**62)
    solver.set_nodes_supplies([0, 1], [2**62, -(2**62)])
    assert (solver.solve(), copy.deepcopy(solver).optimal_cost()) == (solver.OPTIMAL, 2**124)
    pipes = SimpleMaxFlow()
    pipes.add_arcs_with_capacity([0, 0], 1, 2**63 - 1)
    assert (pipes.solve(0, 1), pipes.optimal_flow()) == (pipes.POSSIBLE_OVERFLOW, 2**64 - 2)


def test_bad_calls_change_nothing():
    solver = SimpleMinCostFlow()
    assert solver.add_arcs_with_capacity_and_unit_cost(0, 1, 2.0, 3) == 0
    for error, message, call in [
        (TypeError, r"unit_costs\[1\] is 1.5", lambda add: add(0, 5, 1, [1, 1.5])),
        (TypeError, "heads is -1", lambda add: add(0, -1, 1, 1)),
        (
            TypeError,
            "capacity must",
            lambda _: solver.add_arc_with_capacity_and_unit_cost(0, 5, 0.5, 1),
        ),
        (IndexError, "arc -1", lambda _: solver.tail(-1)),
        (RuntimeError, "OPTIMAL", lambda _: solver.flow(0)),
    ]:
        with pytest.raises(error, match=message):
            call(solver.add_arcs_with_capacity_and_unit_cost)
    assert (solver.num_nodes(), solver.num_arcs()) == (2, 1)
    solver.set_arc_capacity(0, -1)
    assert solver.solve() == solver.BAD_CAPACITY_RANGE
