//! `Network::trace`, `routes` and `sensitivity` on small networks full of ties.

use fastrand::Rng;
use queenflow::{ArcId, ArcSpec, Error, Leg, Network, NodeId, Options, Outcome, Route, Solution};

/// With self-loops, parallel arcs, lower bounds and costs of both signs, in multiples of `unit`.
fn network(seed: u64, unit: i128) -> Network {
    let (mut random, mut network) = (Rng::with_seed(seed), Network::new());
    let nodes = [3, 2, 0, 0, -1, -4].map(|supply| network.add_node(supply));
    for _ in 0..random.usize(12..24) {
        let lower = [-1, 1].get(random.usize(..16)).copied().unwrap_or(0);
        let mut spec = ArcSpec::new().lower(lower).cost(unit * random.i128(-1..5));
        if random.u8(..6) > 0 {
            spec = spec.capacity(lower + random.i128(0..4));
        }
        let [tail, head] = [(); 2].map(|()| nodes[random.usize(..6)]);
        network.add_arc(tail, head, spec).unwrap();
    }
    network
}

fn optimum(network: &Network) -> Option<Solution> {
    match network.solve().unwrap() {
        Outcome::Optimal(solution) => Some(solution),
        _ => None,
    }
}

fn solved(unit: i128) -> Vec<(Network, Solution)> {
    let networks = (0..150).map(|seed| network(seed, unit));
    let solved: Vec<_> = networks
        .filter_map(|network| Some((network.clone(), optimum(&network)?)))
        .collect();
    assert!(solved.len() > 20, "only {} are feasible", solved.len());
    solved
}

fn sign(leg: &Leg) -> i128 {
    if leg.is_forward { 1 } else { -1 }
}

fn cost(network: &Network, arc: ArcId) -> i128 {
    network.spec_of(arc).unwrap().unit_cost()
}

/// The nodes of a route whose legs join up.
fn stops(network: &Network, route: &Route) -> Vec<NodeId> {
    let mut stops = Vec::new();
    for leg in &route.legs {
        let (tail, head) = network.ends(leg.arc).unwrap();
        let [from, to] = if leg.is_forward {
            [tail, head]
        } else {
            [head, tail]
        };
        assert_eq!(stops.pop().unwrap_or(from), from);
        stops.extend([from, to]);
    }
    stops
}

#[test]
fn a_trace_reaches_the_optimum_by_ever_dearer_paths() {
    for (network, solution) in solved(1) {
        let mut trace = network.trace(&Options::new()).unwrap().unwrap();
        let mut flows: Vec<i128> = network.arcs().map(|arc| trace.flow(arc)).collect();
        let mut dearest = i128::MIN;
        for step in &mut trace {
            let (route, unit_cost) = step.unwrap();
            stops(&network, &route);
            let costs = route
                .legs
                .iter()
                .map(|leg| sign(leg) * cost(&network, leg.arc));
            assert!(costs.sum::<i128>() == unit_cost && unit_cost >= dearest);
            dearest = unit_cost;
            for leg in &route.legs {
                let (flow, spec) = (
                    &mut flows[leg.arc.index()],
                    network.spec_of(leg.arc).unwrap(),
                );
                *flow += sign(leg) * route.amount;
                assert!(
                    (spec.lower_bound()..=spec.upper_bound().unwrap_or(i128::MAX)).contains(flow)
                );
            }
        }
        let mut left: Vec<i128> = network
            .nodes()
            .map(|node| network.supply_of(node).unwrap())
            .collect();
        let mut total = 0;
        for (arc, flow) in network.arcs().zip(flows) {
            let (tail, head) = network.ends(arc).unwrap();
            left[tail.index()] -= flow;
            left[head.index()] += flow;
            total += flow * cost(&network, arc);
            assert_eq!(trace.flow(arc), flow);
        }
        assert_eq!((left, total), (vec![0; 6], solution.cost()));
    }
}

#[test]
fn an_unlimited_negative_cycle_has_no_trace() {
    let mut network = Network::new();
    let node = network.add_node(0);
    network
        .add_arc(node, node, ArcSpec::new().cost(-1))
        .unwrap();
    assert!(network.trace(&Options::new()).unwrap().is_none());
}

#[test]
fn routes_are_simple_and_add_up_to_the_flow() {
    for (network, solution) in solved(1) {
        let mut carried = vec![0; network.arc_count()];
        for route in network.routes(&solution, &Options::new()).unwrap() {
            let mut stops = stops(&network, &route);
            let [start, end] = [stops.remove(0), stops[stops.len() - 1]];
            let supply = |node| network.supply_of(node).unwrap();
            assert!(
                start == end || supply(start) > 0 && supply(end) < 0 && !stops.contains(&start)
            );
            stops.sort();
            assert!(route.amount > 0 && stops.is_sorted_by(|one, next| one < next));
            route
                .legs
                .iter()
                .for_each(|leg| carried[leg.arc.index()] += sign(leg) * route.amount);
        }
        assert_eq!(carried, solution.flows().collect::<Vec<_>>());
    }
}

#[test]
fn sensitivity_is_what_solving_again_finds() {
    for unit in [1, 1 << 80] {
        for (network, solution) in solved(unit) {
            let sensitivity = network.sensitivity(&solution, &Options::new()).unwrap();
            for arc in network.arcs() {
                let spec = network.spec_of(arc).unwrap();
                let best = |spec| {
                    let mut changed = network.clone();
                    changed.set_spec(arc, spec).unwrap();
                    optimum(&changed).map(|found| found.cost() - solution.cost())
                };
                let wider = spec
                    .upper_bound()
                    .map_or(spec, |capacity| spec.capacity(capacity + 1));
                assert_eq!(sensitivity.capacity_value(arc), best(wider));
                let stays = |new: i128| {
                    best(spec.cost(new)) == Some(solution.flow(arc) * (new - spec.unit_cost()))
                };
                for (end, outward) in sensitivity
                    .cost_range(arc)
                    .unwrap()
                    .into_iter()
                    .zip([-1, 1])
                {
                    assert!(match end {
                        Some(end) => stays(end) && !stays(end + outward),
                        None => stays(1000 * unit * outward),
                    });
                }
            }
        }
    }
}

#[test]
fn sensitivity_refuses_the_solution_of_another_network() {
    let solved = solved(1);
    let refusal = solved[0].0.sensitivity(&solved[1].1, &Options::new());
    assert!(matches!(refusal, Err(Error::Invalid(_))));
}
