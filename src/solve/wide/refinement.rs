//! Solves on the leading bits of the costs, then again on the arcs that remain in doubt.
//!
//! A pass solves with costs cut off at some bit, so each reduced cost is wrong by less than some
//! ε. Optimal potentials then lie within nε of those found, so an arc whose reduced cost is far
//! larger keeps its flow for good (Tardos, "A strongly polynomial minimum cost circulation
//! algorithm", 1985). The reduced costs of the others are short, which makes space for the next
//! bits. Those start at the highest bit that any of them still has, so empty stretches cost nothing.

use num_bigint::BigInt;

use super::digits::{Digits, bit_length};
use super::potentials::{nearest_to_zero, reduced_cost, settled};
use crate::base::{ArcId, Error};
use crate::mcmf::{self, Engine, Options};
use crate::network::{ArcSpec, Column, Network};

/// The engines need 16(n + 1)²C to fit their integers. That takes 4 bits, and the sign one more.
const ENGINE_HEADROOM: u64 = 5;
/// Cost scaling can pass its usual bound, and after 128 bits it has no wider type to retry in.
const SPARE_BITS: u64 = 4;
/// A 64-bit pass pays only if it gains this many bits, so that it leaves few arcs in doubt.
const LEAST_GAIN: u64 = 8;

/// Optimal flows, and potentials that prove them so.
pub(super) struct Optimum {
    pub flows: Column,
    pub potentials: Vec<BigInt>,
}

struct Refinement<Costs> {
    /// The arcs in doubt, with reduced costs in units of `2^unit`, and the supplies left to them.
    doubtful: Network,
    /// Which arc of the whole network each of them is.
    origins: Vec<ArcId>,
    unit: u64,
    costs: Costs,
    /// The bit length of n + 1.
    node_bits: u64,
}

/// The optimum of a network with no lower bounds and no unlimited arcs, or `None` if it is
/// infeasible, and the engine of the first pass.
pub(super) fn optimize<Cost: Digits>(
    network: Network,
    costs: impl Fn(ArcId) -> Cost,
    options: &Options,
) -> Result<(Option<Optimum>, Engine), Error> {
    let mut potentials = vec![BigInt::ZERO; network.node_count()];
    let mut refinement = Refinement {
        origins: network.arcs().collect(),
        node_bits: bit_length(network.node_count() as u128 + 1),
        doubtful: network,
        unit: u64::MAX,
        costs,
    };
    let all_bits = refinement.unread_bits();
    refinement.read_next_bits(all_bits, refinement.first_width());
    let (found, engine) = mcmf::optimize(&refinement.doubtful, options)?;
    let Some([mut flows, mut prices]) = found else {
        return Ok((None, engine));
    };
    let mut all_flows = flows.clone();
    loop {
        let moves = nearest_to_zero(&refinement.doubtful, &flows, &prices, &options.control)?;
        for (potential, &step) in potentials.iter_mut().zip(&moves) {
            *potential += BigInt::from(step) << refinement.unit;
        }
        let unread = refinement.unread_bits();
        if unread == 0 {
            break;
        }
        (options.control).checkpoint("bits of the costs", all_bits - unread, Some(all_bits))?;
        flows = refinement.fix_arcs(&flows, &moves, unread)?;
        let cost = |arc: ArcId| (refinement.costs)(refinement.origins[arc.index()]).whole();
        if let Some(exact) = settled(&refinement.doubtful, &flows, &potentials, &cost) {
            potentials = exact;
            break;
        }
        refinement.read_next_bits(refinement.unread_bits(), refinement.widest());
        [flows, prices] = (mcmf::optimize(&refinement.doubtful, options)?.0)
            .expect("the flows of the pass before are feasible");
        for (arc, flow) in refinement.origins.iter().zip(flows.iter()) {
            all_flows.set(arc.index(), flow);
        }
    }
    let flows = all_flows;
    Ok((Some(Optimum { flows, potentials }), engine))
}

impl<Cost: Digits, Costs: Fn(ArcId) -> Cost> Refinement<Costs> {
    /// The bits of a cost in a 128-bit pass: at least 62, since `node_bits` is at most 28.
    fn widest(&self) -> u64 {
        128 - ENGINE_HEADROOM - SPARE_BITS - 2 * self.node_bits
    }

    /// Later passes move a reduced cost by less than (2n + 1)ε, which is below ε times 2 to this
    /// power: each by at most nε, with an ε at most half the one before.
    fn doubt_bits(&self) -> u64 {
        self.node_bits + 1
    }

    fn first_width(&self) -> u64 {
        let narrow = 64 - ENGINE_HEADROOM - 2 * self.node_bits;
        let supplies = self.doubtful.supplies.iter().map(i128::unsigned_abs);
        let amounts_are_narrow = bit_length(supplies.max().unwrap_or(0))
            + bit_length(self.origins.len() as u128)
            < 64 - 1;
        if amounts_are_narrow && narrow >= self.doubt_bits() + LEAST_GAIN {
            narrow
        } else {
            self.widest()
        }
    }

    /// The exponent of ε: the length of the longest part of a cost that no pass has read.
    fn unread_bits(&self) -> u64 {
        let unread = |&arc| (self.costs)(arc).length_below(self.unit);
        self.origins.iter().map(unread).max().unwrap_or(0)
    }

    /// Appends unread bits to the reduced costs until the longest has `width`.
    fn read_next_bits(&mut self, unread: u64, width: u64) {
        let reduced = &self.doubtful.costs;
        let longest = match reduced.iter().map(i128::unsigned_abs).max() {
            None | Some(0) => unread,
            Some(largest) => self.unit + bit_length(largest),
        };
        // `longest` is at most `doubt_bits` above `unread`, and `width` is more than that.
        let unit = longest.saturating_sub(width);
        let extended = |(&arc, reduced): (&ArcId, i128)| {
            let cost = (self.costs)(arc);
            let next = cost.stretch(unit, unread) as i128;
            let kept = match reduced {
                0 => 0,
                _ => reduced << (self.unit - unit),
            };
            kept + if cost.is_negative() { -next } else { next }
        };
        let costs = self.origins.iter().zip(reduced.iter()).map(extended);
        self.doubtful.costs = costs.collect();
        self.unit = unit;
    }

    /// Reduces the costs by `moves`, and takes out the arcs that are out of doubt. Returns the
    /// flows of the rest.
    fn fix_arcs(&mut self, flows: &Column, moves: &[i128], unread: u64) -> Result<Column, Error> {
        let before = &self.doubtful;
        let mut rest = Network {
            supplies: before.supplies.clone(),
            ..Network::new()
        };
        let (mut origins, mut rest_flows) = (Vec::new(), Column::default());
        let doubt = (unread + self.doubt_bits()).saturating_sub(self.unit);
        for (arc, flow) in before.arcs().zip(flows.iter()) {
            let (tail, head) = (before.tail(arc), before.head(arc));
            let cost = reduced_cost(before, arc, |node| moves[node]);
            if bit_length(cost.unsigned_abs()) <= doubt {
                let spec = before.spec(arc);
                rest.add_arc(tail, head, ArcSpec { cost, ..spec })?;
                origins.push(self.origins[arc.index()]);
                rest_flows.push(flow);
            } else if flow != 0 {
                // The engine has just bounded each node's supply plus the flows of its arcs.
                rest.supplies.set(tail.index(), rest.supply(tail) - flow);
                rest.supplies.set(head.index(), rest.supply(head) + flow);
            }
        }
        (self.doubtful, self.origins) = (rest, origins);
        Ok(rest_flows)
    }
}
