import io
import pickle
from decimal import Decimal
from fractions import Fraction

import numpy as np
import pytest

from queenflow import InfeasibleError, Network, UnboundedError, solve_file


def copied(value):
    return pickle.loads(pickle.dumps(value))


def assert_proven(network, flow):
    """The numbers in these tests are short enough for doubles to add them exactly."""
    tails, heads, flows, count = network.tails, network.heads, flow.flows, network.node_count
    outflows = np.bincount(tails, flows, count) - np.bincount(heads, flows, count)
    assert (outflows == network.supplies).all()
    reduced = network.costs + flow.potentials[tails] - flow.potentials[heads]
    assert (reduced == flow.reduced_costs).all()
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


def test_costs_change_close_and_reopen_in_any_order():
    rng = np.random.default_rng(2)
    network = Network(0, [1] * 6, [np.inf, 1, 2, 3, 2, 1], 50, [7, -7])
    for _ in range(200):
        for _ in range(rng.integers(4)):
            arcs = rng.integers(1, network.arc_count, 2)
            network.set_costs(arcs, rng.choice([np.inf, -3, 1, 2.5, 7, 60], 2))
        if rng.random() < 0.05:
            network.set_costs(network.add_arcs([0], [1], 1, 9), 0)
        assert network.solve().cost == network.copy().solve().cost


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
        (lambda n: n.set_costs([0, -3], 9), IndexError, r"arcs\[1\] is arc -3"),
        (lambda n: n.set_costs([0.0], 9), TypeError, "integers"),
        (lambda n: n.set_costs([0, 1], [9, 8, 7]), ValueError, "shape"),
        (lambda n: n.set_costs([0, 1], [9, np.nan]), ValueError, "cost of arc 1 is NaN"),
        (lambda n: n.set_costs([True], 9), IndexError, "mask"),
        (lambda n: n.set_supplies([2, np.inf]), ValueError, r"supplies\[1\]: .* node 1 is inf"),
        (lambda n: n.set_lowers(np.ma.array([1, 2], mask=[0, 1])), ValueError, "masked"),
        (lambda n: n.set_costs([0], [10**50]), OverflowError, "128 bits"),
        (lambda n: n.set_costs([0], [None]), TypeError, r"costs\[0\] is None"),
        (lambda n: n.add_arcs(0, 1, 3, np.inf, lowers=1), ValueError, "closes it"),
        (lambda n: n.add_arcs([0, 0], 1, costs=[[1], [2]]), ValueError, r"costs \(2, 1\)"),
        (lambda n: n.add_nodes(3), TypeError, "count="),
        (lambda n: n.set_capacities([0, 1], [9.5, -1]), ValueError, "below its lower bound"),
        (lambda n: n.add_arcs([0, 0], [1, 2]), IndexError, r"heads\[1\] is node 2"),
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


def test_numbers_of_any_kind_stand_together():
    costs = [0.5, 2**60 + 1, Fraction(1, 3), Decimal("0.1")]
    flow = Network(0, [1] * 4, 1, costs, [4, -4]).solve()
    assert flow.exact_cost == sum(map(Fraction, costs))
    thirds = Network([0, 1, 2], 3, costs=3, supplies=[Fraction(1, 3)] * 3 + [-1])
    assert copied(thirds).solve().cost == 3


def test_setters_index_and_broadcast_as_numpy_does():
    network, costs = Network([[0], [1]], [2, 3, 4], costs=[[1, 2, 3], [4, 5, 6]]), np.arange(1, 7)
    assert (network.tails.tolist(), network.heads.tolist()) == ([0, 0, 0, 1, 1, 1], [2, 3, 4] * 2)
    indices = [slice(1, None, 2), costs > 4, -1, [[0], [2]], ..., np.nonzero(costs < 3), []]
    for step, index in enumerate(indices):
        costs[index] = 10 + step
        network.set_costs(index, [10 + step])
        assert network.costs.tolist() == costs.tolist()
    network.set_capacities(costs)
    network.set_supplies(supplies=0)
    assert network.capacities.tolist() == costs.tolist()
    assert (network.add_nodes(count=3), network.add_nodes([3])) == (range(5, 8), range(8, 9))
    assert network.supplies.tolist() == [0] * 8 + [3]


def test_an_infinite_or_masked_cost_closes_an_arc():
    network = Network(0, [1, 1], [4, 9], np.ma.array([1, 5], mask=[1, 0]), [2, -2], lowers=[-1, 0])
    closed = network.solve()
    assert (closed.cost, network.max_flow(0, 1).value) == (10, 7)
    network.set_costs(0, 2)
    assert (network.solve().cost, network.capacities.tolist()) == (4, [4, 9])
    assert closed.reduced_costs.tolist() == [np.inf, 0]


@pytest.mark.parametrize("dtype", [np.float64, np.float32, object])
@pytest.mark.parametrize("capacity", [np.inf, 1 / 3, 1e308, 2**63 - 1])
def test_decimal_supplies_balance(dtype, capacity):
    supplies = np.array([0.1, 0.2, -0.3], dtype)
    flow = Network([0, 1], 2, capacity, [10, 20], supplies).solve()
    assert (flow.cost, flow.flows.tolist()) == (5, [0.1, 0.2])


def test_computed_supplies_balance_as_doubles():
    third = 1 / 3
    supplies = [third, 2**-40, -(third + 2**-40)]
    assert Network([0, 1], 2, supplies=supplies).solve().flows.tolist() == supplies[:2]
    assert Network(0, 1, 1e308).max_flow(0, 1).value == int(1e308)


def test_a_cycle_that_costs_nothing_as_written_is_bounded():
    assert Network([0, 1, 2], [1, 2, 0], costs=[0.3, -0.1, -0.2]).solve().cost == 0


def test_amounts_too_far_apart_are_named():
    with pytest.raises(OverflowError, match=r"capacities\[1\] is 1e-60 and capacities\[0\] is 1;"):
        Network(0, [1, 1], [1, 1e-60]).max_flow(0, 1)


def random_model(seed, unit):
    """A network, and the same as the text of an edge list and a table of supplies."""
    rng = np.random.default_rng(seed)
    tails, heads = rng.integers(6, size=(2, 18))
    tails[:6], heads[:6] = np.arange(6), np.roll(np.arange(6), 1)
    capacities, costs = rng.integers(1, 30, 18) / unit, rng.integers(-2, 20, 18)
    supplies = rng.integers(1, 14, 6) * [1, 1, 1, -1, -1, -1] / unit
    arcs = "".join(map("n{},n{},{},{}\n".format, tails, heads, capacities, costs))
    nodes = "".join(map("n{},{}\n".format, range(6), supplies))
    files = io.StringIO("from,to,capacity,cost\n" + arcs), io.StringIO("node,supply\n" + nodes)
    return Network(tails, heads, capacities, costs, supplies), files


@pytest.mark.parametrize("unit", [1, 10])
@pytest.mark.parametrize("at_most", ["supply", "demand"])
def test_at_most_agrees_with_a_file(unit, at_most):
    verdicts = set()
    for seed in range(20):
        network, (arcs, nodes) = random_model(seed, unit)
        answer = solve_file(arcs, supplies=nodes, at_most=at_most)
        verdicts.add(answer.status)
        try:
            flow = network.solve(at_most=at_most)
        except InfeasibleError as cut:
            assert answer.status == "infeasible"
            assert cut.supply == pytest.approx(network.supplies[cut.nodes].sum())
            assert abs(cut.limit) == pytest.approx(network.capacities[cut.arcs].sum())
        else:
            assert flow.exact_cost == answer.objective
            outflows = np.bincount(network.tails, flow.flows) - np.bincount(
                network.heads, flow.flows
            )
            assert outflows + flow.spare - flow.unmet == pytest.approx(network.supplies)
    assert verdicts == {"optimal", "infeasible"}


def cost_after(network, at_most, setter, index, value):
    changed = network.copy()
    getattr(changed, setter)(index, value)
    try:
        return changed.solve(at_most=at_most).cost
    except InfeasibleError:
        return np.inf


@pytest.mark.parametrize(("unit", "at_most"), [(1, "supply"), (4, "demand")])
def test_sensitivity_is_what_solving_again_finds(unit, at_most):
    solved = 0
    for seed in range(8):
        network, _ = random_model(seed, unit)
        network.set_costs(17, np.inf)
        try:
            found = network.sensitivity(at_most=at_most)
        except InfeasibleError:
            continue
        solved, flow = solved + 1, found.flow
        for node, supply in enumerate(network.supplies):
            more = cost_after(network, at_most, "set_supplies", node, supply + np.sign(supply))
            assert more - flow.cost == found.marginal_costs[node]
        for arc, (low, high) in enumerate(found.cost_ranges):
            wider = cost_after(network, at_most, "set_capacities", arc, network.capacities[arc] + 1)
            assert wider - flow.cost == found.capacity_values[arc]
            rest = np.delete(flow.flows, [arc, 17]) @ np.delete(network.costs, [arc, 17])
            for end, step in [(low, -1), (high, 1)]:
                for cost, is_optimal in [(end, True), (end + step, False)] * int(np.isfinite(end)):
                    best = cost_after(network, at_most, "set_costs", arc, cost)
                    assert (best == rest + cost * flow.flows[arc]) == is_optimal
    assert solved > 1


def test_messages_of_an_infeasible_network():
    with pytest.raises(InfeasibleError, match='supplies add up to 2,628, not 0; at_most="supply"'):
        Network(0, 1, supplies=[2630, -2]).solve()
    with pytest.raises(InfeasibleError, match=r"is 0\.3, but at most 0\.1 can .*, by arc 1") as cut:
        Network([1, 0], [0, 1], 0.1, supplies=[0.3, -0.3]).solve()
    assert copied(cut.value).arcs.tolist() == [1]
