//! Cost curves against a solve at each of their breakpoints, and between them.

use queenflow::{ArcSpec, Network, NodeId, Outcome};

use crate::max_flow::random::Shape;
use crate::max_flow::small::for_each_network;

fn cost_at(network: &Network, terminals: [NodeId; 2], amount: i128) -> Option<i128> {
    let mut loaded = network.clone();
    for (node, more) in terminals.into_iter().zip([amount, -amount]) {
        let supply = network.supply_of(node).unwrap();
        loaded.set_supply(node, supply + more).unwrap();
    }
    match loaded.solve().unwrap() {
        Outcome::Optimal(solution) => Some(solution.cost()),
        _ => None,
    }
}

#[test]
fn every_breakpoint_is_an_optimum_and_the_curve_is_straight_between_them() {
    let mut bends = 0;
    for (nodes, arcs, seeds) in [(3, 20, 150), (10, 50, 150), (30, 300, 20)] {
        for (amount, cost) in [(3, 1), (1 << 70, 2), (1000, 1000)] {
            for_each_network(
                Shape {
                    nodes,
                    arcs,
                    amount,
                    cost,
                },
                seeds,
                |plain, limit, label| {
                    let network = plain.network();
                    let terminals @ [source, sink] =
                        [0, 1].map(|index| network.node(index).unwrap());
                    let limit = limit.unwrap_or(20 * amount);
                    let Some(curve) = network
                        .between(source, sink)
                        .limit(limit)
                        .cost_curve()
                        .unwrap()
                    else {
                        return;
                    };
                    let at = |amount| cost_at(&network, terminals, amount);
                    let ((least, cost), largest) = (curve[0], curve[curve.len() - 1].0);
                    assert_eq!(at(least), Some(cost), "{label}");
                    assert!(least == 0 || at(least - 1).is_none(), "{label}");
                    assert!(largest == limit || at(largest + 1).is_none(), "{label}");
                    let mut slopes = Vec::new();
                    for (left, right) in curve.iter().zip(&curve[1..]) {
                        let slope = (right.1 - left.1) / (right.0 - left.0);
                        assert_eq!(at(right.0), Some(right.1), "{label}");
                        assert_eq!(at(left.0 + 1), Some(left.1 + slope), "{label}");
                        slopes.push(slope);
                    }
                    assert!(slopes.is_sorted_by(|one, next| one < next), "{label}");
                    bends += slopes.len();
                },
            );
        }
    }
    assert!(bends > 1000);
}

#[test]
fn each_of_many_parallel_arcs_is_a_piece() {
    let mut network = Network::new();
    let (source, sink) = (network.add_node(0), network.add_node(0));
    for cost in (1..=20_000).rev() {
        network
            .add_arc(source, sink, ArcSpec::new().capacity(1).cost(cost))
            .unwrap();
    }
    let expected = (0..=20_000).map(|amount| (amount, amount * (amount + 1) / 2));
    assert_eq!(
        network.between(source, sink).cost_curve(),
        Ok(Some(expected.collect()))
    );
}

#[test]
fn many_paths_of_one_cost_are_one_piece() {
    let mut network = Network::new();
    let (source, sink) = (network.add_node(0), network.add_node(0));
    for path in 0..4000 {
        let (middle, spec) = (network.add_node(0), ArcSpec::new().capacity(1i64 << 50));
        network
            .add_arc(source, middle, spec.cost(path % 2))
            .unwrap();
        network.add_arc(middle, sink, spec.cost(1)).unwrap();
    }
    let half = 2000 << 50;
    let curve = network
        .between(source, sink)
        .limit(2 * half - 1)
        .cost_curve();
    assert_eq!(
        curve,
        Ok(Some(vec![
            (0, 0),
            (half, half),
            (2 * half - 1, 3 * half - 2)
        ]))
    );
}
