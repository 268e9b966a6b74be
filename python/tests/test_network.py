import pickle
from fractions import Fraction

import numpy as np
import pytest

from queenflow import InfeasibleError, Network, UnboundedError


def copied(value):
    return pickle.loads(pickle.dumps(value))


def assert_proven(network, flow):
    """The numbers in these tests are short enough for doubles to add them exactly."""
    tails, heads, flows, count = network.tails, network.heads, flow.flows, network.node_count
    outflows = np.bincount(tails, flows, count) - np.bincount(heads, flows, count)
    assert (outflows == network.supplies).all()
    reduced = network.costs + flow.potentials[tails] - flow.potentials[heads]
    assert ((flows == network.lowers) | (flows > network.lowers) & (reduced <= 0)).all()
    assert ((flows == network.capacities) | (flows < network.capacities) & (reduced >= 0)).all()
    assert flow.cost == flows @ network.costs


@pytest.mark.parametrize(("cost_unit", "amount_unit"), [(1, 1), (0.5, 1), (1, 0.25), (0.5, 0.25)])
def test_every_answer_after_a_change_is_proven(cost_unit, amount_unit):
    rng, ring = np.random.default_rng(1), np.arange(8)
    network = Network(ring, np.roll(ring, 1), costs=100)
    network.add_arcs(*rng.integers(8, size=(2, 20)), capacities=5)
    for step in range(30):
        arcs, amount = rng.integers(8, network.arc_count, 3), rng.integers(9) * amount_unit
        network.set_costs(arcs, rng.integers(-9, 30, 3) * cost_unit ** (step // 5))
        network.set_capacities(arcs[0], amount + 1)
        network.set_lowers(arcs[1], -amount)
        network.set_supplies([0, 5], [amount, -amount])
        network.add_arcs(network.add_nodes([0]), [3], amount, cost_unit)
        assert_proven(network, network.solve())
        assert copied(network).solve().cost == network.solve().cost


def test_long_integers_are_exact():
    amount, cost = 2**70 + 1, 2**100 + 1
    network = Network([0, 0], [1, 1], [amount - 2, np.inf], [cost, cost + 1], [amount, -amount])
    for flow in (network.solve(), copied(network).solve(), copied(network.solve())):
        assert (flow.cost, flow.flows.tolist()) == (amount * cost + 2, [amount - 2, 2])
    assert Network([0], [1], np.array([2**64 - 1], "u8")).max_flow(0, 1).value == 2**64 - 1
    assert Network([0, 0], [1, 1], [2**60 + 1, 1.0]).max_flow(0, 1).value == 2**60 + 2


@pytest.mark.parametrize("costs", [[0.1, 0.7], [5e-324, 1e308]])
def test_floats_are_exact(costs):
    flow = Network([0, 0], [1, 1], [1, 1.7e308], costs, [2, -2]).solve()
    assert flow.exact_cost == sum(map(Fraction, costs)) and flow.cost == sum(costs)
    assert flow.flows.dtype == np.int64
    assert Network([0, 0], [1, 1], 1, costs, [2, -2]).solve().exact_cost == flow.exact_cost


@pytest.mark.parametrize("unit", [1, 0.5])
def test_flows_between_two_nodes(unit):
    network = Network([0, 0, 1], [1, 1, 2], np.array([3, 3, 5]) * unit, [7, 2, 0])
    largest = network.max_flow(0, 2)
    assert (largest.value, largest.cost, largest.source_side.tolist()) == (5 * unit, 0, [0, 1])
    assert network.min_cost_max_flow(0, 2).cost == 20 * unit
    limited = network.min_cost_max_flow(0, 2, limit=0.75)
    assert (limited.value, limited.cost, limited.source_side) == (0.75, 1.5, None)


@pytest.mark.parametrize("unit", [1, 0.5])
def test_failures_carry_their_proof(unit):
    with pytest.raises(InfeasibleError) as raised:
        Network([0], [1], 3 * unit, supplies=[5 * unit, -5 * unit]).solve()
    cut = copied(raised.value)
    assert (len(cut.nodes), abs(cut.supply), abs(cut.limit)) == (1, 5 * unit, 3 * unit)
    with pytest.raises(UnboundedError) as raised:
        Network([0, 1], [1, 0], costs=[unit, -2 * unit]).solve()
    assert (sorted(copied(raised.value).arcs), raised.value.cost) == ([0, 1], -unit)
    with pytest.raises(UnboundedError) as raised:
        Network([0, 1], [1, 2]).max_flow(0, 2)
    assert (raised.value.arcs.tolist(), raised.value.cost) == ([0, 1], None)


@pytest.mark.parametrize(
    ("change", "error", "message"),
    [
        (lambda n: n.set_costs([0, 2], 9), IndexError, "arc 2"),
        (lambda n: n.set_costs([-1], 9), IndexError, "arc -1"),
        (lambda n: n.set_costs([0.0], 9), TypeError, "integers"),
        (lambda n: n.set_costs([0, 1], [9]), ValueError, "shape"),
        (lambda n: n.set_costs([0, 1], [9, np.nan]), ValueError, "cost of arc 1 is NaN"),
        (lambda n: n.set_costs([0, 1], [0.5, 2**60 + 1]), OverflowError, "among floats"),
        (lambda n: n.set_costs([0], [10**50]), OverflowError, "128 bits"),
        (lambda n: n.set_costs([0], [Fraction(1, 3)]), ValueError, "exactly"),
        (lambda n: n.set_capacities([0, 1], [9.5, -1]), ValueError, "below its lower bound"),
        (lambda n: n.add_arcs([0, 0], [1, 2]), IndexError, "node 2"),
        (lambda n: n.max_flow(0, 0), ValueError, "same node"),
        (lambda n: Network([0], [10**12]), ValueError, "nodes"),
    ],
)
def test_a_refused_change_changes_nothing(change, error, message):
    network = Network([0, 0], [1, 1], [1, 5], [2, 3], [2, -2])
    with pytest.raises(error, match=message):
        change(network)
    assert (network.solve().cost, network.arc_count) == (5, 2)


def test_the_empty_network():
    assert copied(Network([], [])).solve().flows.tolist() == []
