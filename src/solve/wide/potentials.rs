//! Chooses among the potentials that prove a flow optimal.
//!
//! The networks here have no lower bounds and no unlimited arcs.

use std::collections::VecDeque;

use num_bigint::BigInt;

use crate::base::{ArcId, Control, Error};
use crate::mcmf::{Adjacency, Meter, distances_from_all};
use crate::network::{Column, Leg, Network};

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
    let legs = Adjacency::of_network(network, &|arc| {
        if reduced(arc).abs() >= spread {
            return [false; 2];
        }
        let flow = flows.get(arc.index());
        [flow < network.rooms.get(arc.index()), flow > 0]
    });
    let starts: Vec<i128> = prices.iter().map(|price| -price).collect();
    let follow = |leg: Leg| (leg.ends(network)[1].index(), reduced(leg.arc).abs());
    let mut potentials = distances_from_all(&starts, &legs, &follow, &mut Meter::new(control))?;
    for (potential, start) in potentials.iter_mut().zip(starts) {
        *potential -= start;
    }
    Ok(potentials)
}

/// Potentials that prove `flows` optimal for the exact costs, if the obvious ones do: those that
/// make a forest of the arcs whose rounded reduced cost, the network's own, is 0 exactly tight.
/// Roots keep their `potentials`, so no difference moves by as much as nε.
pub(super) fn settled(
    network: &Network,
    flows: &Column,
    potentials: &[BigInt],
    exact_cost: &dyn Fn(ArcId) -> BigInt,
) -> Option<Vec<BigInt>> {
    let ends = |arc| [network.tail(arc).index(), network.head(arc).index()];
    let can_fall = |arc: ArcId| flows.get(arc.index()) > 0;
    let can_rise = |arc: ArcId| flows.get(arc.index()) < network.rooms.get(arc.index());
    let touching = Adjacency::of_network(network, &|arc| [network.costs.get(arc.index()) == 0; 2]);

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
            for &Leg { arc, .. } in touching.of(node) {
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
