//! Checks a maximum flow with nothing of the library's own checker.

use queenflow::{Flow, FlowOutcome, Options};

use crate::max_flow::random::Plain;

/// The flow from the last node but one to the last.
pub fn max_flow(plain: &Plain, limit: Option<i128>, options: Options) -> FlowOutcome {
    let network = plain.network();
    let mut last = network.nodes().skip(network.node_count() - 2);
    let question = network.between(last.next().unwrap(), last.next().unwrap());
    let question = limit
        .into_iter()
        .fold(question, |question, limit| question.limit(limit));
    question.options(options).max_flow().unwrap()
}

/// Asserts that `flow` is feasible, and that it either reaches the limit or its cut is all that the
/// source can still reach.
pub fn assert_largest(plain: &Plain, limit: Option<i128>, flow: &Flow, label: &str) {
    let nodes = plain.supplies.len();
    let (source, sink) = (nodes - 2, nodes - 1);
    let (mut unsent, mut ways) = (plain.supplies.clone(), vec![Vec::new(); nodes]);
    unsent[source] += flow.value();
    unsent[sink] -= flow.value();
    for (id, arc) in plain.network().arcs().zip(&plain.arcs) {
        let amount = flow.solution().flow(id);
        assert!(
            (arc.lower..=arc.capacity.unwrap_or(i128::MAX)).contains(&amount),
            "{label}"
        );
        unsent[arc.tail] -= amount;
        unsent[arc.head] += amount;
        ways[arc.tail].extend((Some(amount) != arc.capacity).then_some(arc.head));
        ways[arc.head].extend((amount > arc.lower).then_some(arc.tail));
    }
    assert!(unsent.iter().all(|&amount| amount == 0), "{label}");
    assert!(
        (0..=limit.unwrap_or(i128::MAX)).contains(&flow.value()),
        "{label}"
    );
    let Some(side) = flow.source_side() else {
        return assert_eq!(Some(flow.value()), limit, "{label}");
    };
    let (mut is_reached, mut pending) = (vec![false; nodes], vec![source]);
    while let Some(node) = pending.pop() {
        if !std::mem::replace(&mut is_reached[node], true) {
            pending.extend(&ways[node]);
        }
    }
    let reached = (0..nodes).filter(|&node| is_reached[node]);
    assert!(
        !is_reached[sink] && reached.eq(side.iter().map(|node| node.index())),
        "{label}"
    );
}
