//! Seeded networks with every feature of the model.

use fastrand::Rng;
use queenflow::{ArcSpec, Network};

#[derive(Clone, Copy, Debug)]
pub struct PlainArc {
    pub tail: usize,
    pub head: usize,
    pub lower: i128,
    pub capacity: Option<i128>,
    pub cost: i128,
}

/// A network as bare numbers, for oracles that use nothing of the library.
#[derive(Clone, Debug)]
pub struct Plain {
    pub supplies: Vec<i128>,
    pub arcs: Vec<PlainArc>,
}

/// Upper limits on a random network.
#[derive(Clone, Copy, Debug)]
pub struct Shape {
    pub nodes: usize,
    pub arcs: usize,
    pub amount: i128,
    pub cost: i128,
}

impl Plain {
    /// Supplies come from a hidden flow, so most networks are feasible; some are then disturbed.
    pub fn random(shape: Shape, seed: u64) -> Self {
        let rng = &mut Rng::with_seed(seed);
        let nodes = rng.usize(1..=shape.nodes);
        // Each feature is absent from some networks, rare in some and common in others.
        let [lowered, unlimited, negative, used] = [(); 4].map(|()| [0, 1, 4, 9][rng.usize(..4)]);
        let draw = |rng: &mut Rng, most: i128| match rng.u8(..8) {
            0 => 0,
            1 => most,
            _ => rng.i128(0..=most),
        };
        let mut supplies = vec![0; nodes];
        let mut arcs = Vec::new();
        for _ in 0..rng.usize(..=shape.arcs) {
            let (tail, head) = (rng.usize(..nodes), rng.usize(..nodes));
            let lower = i128::from(rng.u8(..16) < lowered) * rng.i128(-shape.amount..=shape.amount);
            let room = draw(rng, shape.amount);
            let flow = lower + i128::from(rng.u8(..16) <= used) * draw(rng, room);
            supplies[tail] += flow;
            supplies[head] -= flow;
            let capacity = (rng.u8(..16) >= unlimited).then_some(lower + room);
            let cost = draw(rng, shape.cost) * if rng.u8(..16) < negative { -1 } else { 1 };
            arcs.push(PlainArc {
                tail,
                head,
                lower,
                capacity,
                cost,
            });
        }
        if rng.u8(..4) == 0 {
            let amount = draw(rng, shape.amount);
            supplies[rng.usize(..nodes)] += amount;
            supplies[rng.usize(..nodes)] -= amount * i128::from(rng.u8(..8) > 0);
        }
        Self { supplies, arcs }
    }

    pub fn network(&self) -> Network {
        let mut network = Network::new();
        let nodes: Vec<_> = self
            .supplies
            .iter()
            .map(|&supply| network.add_node(supply))
            .collect();
        for arc in &self.arcs {
            let spec = ArcSpec::new().lower(arc.lower).cost(arc.cost);
            let spec = arc
                .capacity
                .map_or(spec, |capacity| spec.capacity(capacity));
            network
                .add_arc(nodes[arc.tail], nodes[arc.head], spec)
                .unwrap();
        }
        network
    }
}
