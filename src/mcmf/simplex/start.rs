//! The first basis: from no flow at all, or from an estimate of the optimum.

use super::arcs::OrientedArc;
use super::forest::{CLOSED, Forest, PARTLY_FULL};
use super::pivots::Basis;
use super::selection::{self, ArcState};
use super::tree::{NOWHERE, Node, Tree};
use super::{Simplex, is_dense};
use crate::mcmf::instance::Instance;
use crate::mcmf::width::{Integer, Width};

/// A dense network starts with this many cheapest arcs out of and into each node in play.
const CHEAPEST: usize = 5;
/// An estimate starts with the arcs in play whose reduced cost is within this many errors of 0.
const DOUBT: i128 = 3;

/// A guess at the optimum: a flow that meets all supplies, and prices that nearly prove it.
pub(crate) struct Estimate<'a, W: Width> {
    flows: &'a [W::Value],
    prices: Vec<W::Sum>,
    /// About how far a reduced cost may be off; positive.
    error: W::Sum,
    states: Vec<ArcState>,
}

impl<'a, W: Width> Estimate<'a, W> {
    pub fn new(
        instance: &Instance<'_, W>,
        flows: &'a [W::Value],
        prices: Vec<W::Sum>,
        error: W::Sum,
    ) -> Self {
        let doubt = W::Sum::narrow(error.wide() * DOUBT);
        let mut states = vec![ArcState::InPlay; flows.len()];
        for (arc, state) in states.iter_mut().enumerate() {
            // An arc stays out of play if its flow is at a bound, and its reduced cost clearly agrees.
            let reduced_cost = instance.reduced_cost(arc, &prices);
            if flows[arc] == W::Value::ZERO && reduced_cost > doubt {
                *state = ArcState::Empty;
            } else if flows[arc] == instance.capacity(arc) && reduced_cost < -doubt {
                *state = ArcState::Full;
            }
        }
        Self {
            flows,
            prices,
            error,
            states,
        }
    }

    /// How many more arcs are in doubt than a basis holds. Each takes a pivot or two to settle.
    pub fn surplus_arcs(&self) -> usize {
        count_in_play(&self.states).saturating_sub(self.prices.len())
    }
}

fn count_in_play(states: &[ArcState]) -> usize {
    states
        .iter()
        .filter(|&&state| state == ArcState::InPlay)
        .count()
}

/// The shift after which `value` has at most `bits` bits.
fn shift_to_fit(value: i128, bits: u32) -> u32 {
    (i128::BITS - value.leading_zeros()).saturating_sub(bits)
}

impl<'a, W: Width> Simplex<'a, W> {
    /// Starts with every supply sent through the root, at a cost above that of any path.
    pub fn from_scratch(instance: &'a Instance<'a, W>) -> Self {
        let mut states = vec![ArcState::InPlay; instance.arc_count()];
        let arcs = if is_dense(instance) {
            let arcs = selection::cheapest(instance, CHEAPEST);
            states.fill(ArcState::Empty);
            for &arc in &arcs {
                states[arc as usize] = ArcState::InPlay;
            }
            arcs
        } else {
            selection::arcs_in(&states, ArcState::InPlay)
        };
        let (zero, nodes) = (W::Value::ZERO, instance.node_count());
        let shift = shift_to_fit(instance.largest_cost.wide(), 16);
        let mut lengths = vec![[CLOSED; 2]; arcs.len()];
        for (index, &arc) in arcs.iter().enumerate() {
            if instance.capacity(arc as usize) > zero {
                lengths[index][0] = (instance.cost(arc as usize) >> shift).cast();
            }
        }
        let mut forest = Forest::new(nodes, [instance.tails, instance.heads], &arcs, lengths);
        let penalty = instance.penalty();
        let (mut potentials, mut demands) = (vec![W::Sum::ZERO; nodes], Vec::new());
        for (node, &supply) in instance.supplies.iter().enumerate() {
            if supply != zero {
                forest.plant(node);
            }
            if supply < zero {
                potentials[node] = penalty;
                demands.push(node as u32);
            }
        }
        forest.grow(&demands);
        for node in 0..nodes {
            if !forest.contains(node) {
                forest.plant(node);
            }
        }
        Self::on_forest(instance, forest, potentials, None, &arcs, states)
    }

    /// Starts from `estimate`, with only the arcs in play that it leaves in doubt.
    ///
    /// The artificial edges all lead up and are empty, so no flow can ever cross the root, and
    /// their potentials are free to follow the estimate.
    pub fn from_estimate(instance: &'a Instance<'a, W>, estimate: Estimate<'_, W>) -> Self {
        let Estimate {
            flows,
            prices,
            error,
            states,
        } = estimate;
        let (arcs, shift) = (
            selection::arcs_in(&states, ArcState::InPlay),
            shift_to_fit(error.wide(), 10),
        );
        let mut lengths = vec![[CLOSED; 2]; arcs.len()];
        for (index, &arc) in arcs.iter().enumerate() {
            let (arc, flow) = (arc as usize, flows[arc as usize]);
            let length = (instance.reduced_cost(arc, &prices) >> shift).clamped(1 << 20);
            lengths[index] = match (flow < instance.capacity(arc), flow > W::Value::ZERO) {
                (true, true) => [PARTLY_FULL; 2],
                (true, false) => [length, CLOSED],
                (false, true) => [CLOSED, -length],
                (false, false) => [CLOSED; 2],
            };
        }
        let mut forest = Forest::new(
            prices.len(),
            [instance.tails, instance.heads],
            &arcs,
            lengths,
        );
        grow_from_highest(&mut forest, prices.len(), &|node| prices[node].wide());
        Self::on_forest(instance, forest, prices, Some(flows), &arcs, states)
    }

    /// The planted nodes keep their `potentials`. Without `flows`, they send their supplies up.
    fn on_forest(
        instance: &'a Instance<'a, W>,
        forest: Forest,
        mut potentials: Vec<W::Sum>,
        flows: Option<&[W::Value]>,
        arcs: &[u32],
        states: Vec<ArcState>,
    ) -> Self {
        let ((arcs_up, order), root) = (forest.finish(), instance.node_count());
        let mut nodes = vec![Node::artificial(NOWHERE, W::Value::ZERO); root + 1];
        for node in order {
            let (node, up) = (node as usize, arcs_up[node as usize]);
            if up == OrientedArc::ARTIFICIAL {
                let supply = flows.map_or(instance.supplies[node], |_| W::Value::ZERO);
                nodes[node] = Node::artificial(root as u32, supply);
                continue;
            }
            let flow = flows.map_or(W::Value::ZERO, |flows| flows[up.arc()]);
            nodes[node] = Node::below(instance, up, flow);
            let cost: W::Sum = instance.cost(up.arc()).cast();
            potentials[node] = potentials[nodes[node].parent as usize]
                - if up.is_forward() { cost } else { -cost };
        }
        potentials.push(W::Sum::ZERO);
        Self::on_tree(
            instance,
            Tree::new(nodes, arcs_up, potentials),
            flows,
            arcs,
            states,
        )
    }

    /// Makes candidates of those `arcs` that are not in `tree`.
    pub(super) fn on_tree(
        instance: &'a Instance<'a, W>,
        tree: Tree<W>,
        flows: Option<&[W::Value]>,
        arcs: &[u32],
        states: Vec<ArcState>,
    ) -> Self {
        let mut simplex = Self {
            instance,
            basis: Basis::new(tree),
            states,
        };
        for &arc in arcs {
            let arc = arc as usize;
            if !simplex.basis.tree.contains(arc, instance.ends(arc)) {
                simplex.bring_in(arc, flows.map_or(W::Value::ZERO, |flows| flows[arc]));
            }
        }
        simplex
    }
}

/// Flow runs towards higher prices, so the highest reaches the most nodes.
fn grow_from_highest(forest: &mut Forest, nodes: usize, price: &dyn Fn(usize) -> i128) {
    let highest = (0..nodes).max_by_key(|&node| price(node));
    for seed in highest.into_iter().chain(0..nodes) {
        if !forest.contains(seed) {
            forest.plant(seed);
            forest.grow(&[seed as u32]);
        }
    }
}
