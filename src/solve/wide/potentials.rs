//! Chooses among the potentials that prove a flow optimal.
//!
//! The networks here have no lower bounds and no unlimited arcs.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, VecDeque};

use num_bigint::BigInt;

use crate::base::{ArcId, Control, Error};
use crate::mcmf::{Adjacency, Meter};
use crate::network::{Column, Network};

#[inline]
pub(super) fn reduced_cost(network: &Network, arc: ArcId, price: impl Fn(usize) -> i128) -> i128 {
    network.costs.get(arc.index()) + price(network.tail(arc).index())
        - price(network.head(arc).index())
}

/// The greatest optimal potentials that are nowhere above 0, from any optimal `prices`, by
/// Dijkstra's method in O(m log n). An engine's own may lie much further apart than they need to.
pub(super) fn nearest_to_zero(
    network: &Network,
    flows: &Column,
    prices: &Column,
    control: &Control,
) -> Result<Vec<i128>, Error> {
    let reduced = |arc| reduced_cost(network, arc, |node| prices.get(node));
    // Labels start within this of each other, so a longer step shortens no path.
    let spread = prices.iter().max().unwrap_or(0) - prices.iter().min().unwrap_or(0);
    let mut steps = Vec::new();
    for (arc, flow) in network.arcs().zip(flows.iter()) {
        if reduced(arc).abs() < spread {
            let (tail, head) = (network.tail(arc), network.head(arc));
            if flow < network.rooms.get(arc.index()) {
                steps.push((tail, (head, arc)));
            }
            if flow > 0 {
                steps.push((head, (tail, arc)));
            }
        }
    }
    let steps = steps.iter().map(|&(from, step)| (from.index(), step));
    let steps = Adjacency::new(network.node_count(), steps);

    let mut labels: Vec<i128> = prices.iter().map(|price| -price).collect();
    let mut queue: BinaryHeap<_> = labels.iter().copied().zip(0..).map(Reverse).collect();
    let mut meter = Meter::new(control);
    while let Some(Reverse((label, node))) = queue.pop() {
        if label > labels[node] {
            continue;
        }
        for &(next, arc) in steps.of(node) {
            let through = label + reduced(arc).abs();
            if through < labels[next.index()] {
                labels[next.index()] = through;
                queue.push(Reverse((through, next.index())));
            }
        }
        meter.count(steps.of(node).len() + 1);
        meter.poll("steps towards potentials", meter.steps(), None)?;
    }
    let prices = labels.into_iter().zip(prices.iter());
    Ok(prices.map(|(label, price)| label + price).collect())
}

/// Potentials that prove `flows` optimal for the exact costs, if the obvious ones do: those that
/// make a forest of the arcs whose rounded reduced cost, the network's own, is 0 exactly tight.
/// Roots keep their `potentials`, so no difference moves by as much as nε.
pub(super) fn settled(
    network: &Network,
    flows: &Column,
    potentials: &[BigInt],
    exact_cost: impl Fn(ArcId) -> BigInt,
) -> Option<Vec<BigInt>> {
    let ends = |arc| [network.tail(arc).index(), network.head(arc).index()];
    let can_fall = |arc: ArcId| flows.get(arc.index()) > 0;
    let can_rise = |arc: ArcId| flows.get(arc.index()) < network.rooms.get(arc.index());
    let tight = (network.arcs()).filter(|arc| network.costs.get(arc.index()) == 0);
    let touching = tight.flat_map(|arc| ends(arc).map(|end| (end, arc)));
    let touching = Adjacency::new(network.node_count(), touching);

    let mut exact = potentials.to_vec();
    let mut is_placed = vec![false; network.node_count()];
    let mut queue = VecDeque::new();
    for root in 0..network.node_count() {
        queue.push_back((root, None));
        while let Some((node, arrival)) = queue.pop_front() {
            if std::mem::replace(&mut is_placed[node], true) {
                continue;
            }
            if let Some(arc) = arrival {
                exact[node] = match ends(arc) {
                    [tail, head] if head == node => &exact[tail] + exact_cost(arc),
                    [_, head] => &exact[head] - exact_cost(arc),
                };
            }
            for &arc in touching.of(node) {
                let [tail, head] = ends(arc);
                let step = (tail + head - node, Some(arc));
                // An arc strictly between its bounds must be tight, so those go first.
                if can_fall(arc) && can_rise(arc) {
                    queue.push_front(step);
                } else {
                    queue.push_back(step);
                }
            }
        }
    }
    let is_complementary = |arc| {
        let [tail, head] = ends(arc);
        let order = (exact_cost(arc) + &exact[tail]).cmp(&exact[head]);
        !(order.is_gt() && can_fall(arc) || order.is_lt() && can_rise(arc))
    };
    network.arcs().all(is_complementary).then_some(exact)
}
