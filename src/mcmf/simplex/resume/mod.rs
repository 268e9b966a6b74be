//! The simplex between two solves of a network that changes.
//!
//! No potential is recomputed. An arc that has changed leaves the tree, whose part below it keeps
//! its potentials, and asks to enter again like any other. Where the old flows no longer meet the
//! supplies, the difference goes over artificial edges, at a penalty.
//!
//! Artificial edges end at a *hub*, one more node below the root, because a subtree cannot be moved
//! to the root itself.

mod span;

use fastrand::Rng;

use super::Simplex;
use super::arcs::OrientedArc;
use super::pivots::{Basis, Budget};
use super::selection::ArcState;
use super::tree::{NOWHERE, Node, Tree};
use crate::base::Error;
use crate::mcmf::instance::{Instance, Optimum};
use crate::mcmf::meter::Meter;
use crate::mcmf::width::{Integer, Width};
use span::{Link, span};

/// Enough arcs to find the reduced cost below which a hundredth of them lie.
const SAMPLE: usize = 2000;
/// The arcs in play for each node, those of the tree included. With fewer, a restart takes more
/// passes over all arcs; with more, each of its pivots prices more.
const IN_PLAY: usize = 2;

/// A basis without its network.
pub(crate) struct Suspended<W: Width> {
    basis: Basis<W>,
    states: Vec<ArcState>,
    /// The net flow out of each node.
    outflows: Vec<W::Sum>,
    /// Arcs stay in play while their reduced cost is no larger than this in size.
    doubt: W::Sum,
}

/// How a restart ends.
pub(crate) enum Ending<W: Width> {
    Optimal(Optimum, Box<Suspended<W>>),
    Infeasible,
    /// The budget ran out, or the start was so far off that the width could overflow.
    Abandoned,
}

impl<W: Width> Suspended<W> {
    /// A restart can start from potentials up to this in size. The penalty is then below an eighth
    /// of the width plus nC, and a width holds 64nC, so no reduced cost overflows.
    pub fn largest_potential() -> i128 {
        W::Sum::MAX.wide() / 16
    }

    /// A basis with any `flows` within the capacities, and any `potentials`, in linear time.
    pub fn new(
        instance: &Instance<'_, W>,
        flows: &[W::Value],
        mut potentials: Vec<W::Sum>,
    ) -> Self {
        let reduced_cost = |arc| instance.reduced_cost(arc, &potentials).wide();
        let doubt = doubt(instance.node_count(), instance.arc_count(), &reduced_cost).cast();
        let mut outflows = vec![W::Sum::ZERO; instance.node_count()];
        let mut states = vec![ArcState::Empty; instance.arc_count()];
        let (mut arcs, mut links) = (Vec::new(), Vec::new());
        for (arc, &flow) in flows.iter().enumerate() {
            let reduced_cost = instance.reduced_cost(arc, &potentials);
            if (flow == W::Value::ZERO) & (reduced_cost > doubt) {
                continue;
            }
            let ((tail, head), capacity) = (instance.ends(arc), instance.capacity(arc));
            outflows[tail] += flow.cast();
            outflows[head] -= flow.cast();
            if flow == capacity && reduced_cost < -doubt {
                states[arc] = ArcState::Full;
                continue;
            }
            states[arc] = ArcState::InPlay;
            arcs.push(arc as u32);
            if reduced_cost == W::Sum::ZERO {
                let is_open = [flow < capacity, flow > W::Value::ZERO];
                Link::add(&mut links, arc, (tail, head), is_open);
            }
        }
        let hub = instance.node_count();
        let mut arcs_up = span(hub, &links);
        let mut nodes = vec![Node::artificial(hub as u32, W::Value::ZERO); hub + 2];
        for (node, &up) in arcs_up.iter().enumerate() {
            if up != OrientedArc::ARTIFICIAL {
                nodes[node] = Node::below(instance, up, flows[up.arc()]);
            }
        }
        (nodes[hub].parent, nodes[hub + 1].parent) = (hub as u32 + 1, NOWHERE);
        arcs_up.resize(hub + 2, OrientedArc::ARTIFICIAL);
        potentials.resize(hub + 2, W::Sum::ZERO);
        let tree = Tree::new(nodes, arcs_up, potentials);
        let simplex = Simplex::on_tree(instance, tree, Some(flows), &arcs, states);
        let Simplex { basis, states, .. } = simplex;
        Self {
            basis,
            states,
            outflows,
            doubt,
        }
    }

    /// Goes on to the optimum of `instance`, which has the same nodes as before.
    ///
    /// `changed` lists once each arc that is new or differs, with the flow that it has in the
    /// basis. `flow` gives a flow within its capacity for each of those, and that of the basis for
    /// any other arc.
    pub fn resume(
        mut self,
        instance: &Instance<'_, W>,
        changed: &[(usize, i128)],
        flow: impl Fn(usize) -> W::Value,
        meter: &mut Meter<'_>,
        budget: Budget,
    ) -> Result<Ending<W>, Error> {
        self.states.resize(instance.arc_count(), ArcState::Empty);
        let mut arcs = Vec::new();
        for &(arc, before) in changed {
            arcs.push(arc);
            let ((tail, head), more) = (
                instance.ends(arc),
                W::Sum::narrow(flow(arc).wide() - before),
            );
            self.outflows[tail] += more;
            self.outflows[head] -= more;
        }
        if self.cut_loose(instance, &mut arcs).is_none() {
            return Ok(Ending::Abandoned);
        }
        let mut simplex = Simplex {
            instance,
            basis: self.basis,
            states: self.states,
        };
        for arc in arcs {
            simplex.bring_in(arc, flow(arc));
        }
        if !simplex.optimize(meter, budget)? {
            return Ok(Ending::Abandoned);
        }
        let Some(optimum) = simplex.optimum() else {
            return Ok(Ending::Infeasible);
        };
        let mut rest = Box::new(Self {
            basis: simplex.basis,
            states: simplex.states,
            outflows: instance.excess(),
            doubt: self.doubt,
        });
        rest.retire_arcs(W::Sum::slice(&optimum.potentials).expect("they have this width"));
        Ok(Ending::Optimal(optimum, rest))
    }

    /// Arcs that the optimum leaves in no doubt go out of play, or ever more would be in it.
    fn retire_arcs(&mut self, potentials: &[W::Sum]) {
        self.basis.candidates.retain(|arc| {
            let reduced_cost =
                potentials[arc.tail as usize] - potentials[arc.head as usize] + arc.cost.cast();
            if reduced_cost > self.doubt {
                self.states[arc.oriented.arc()] = match arc.oriented.is_forward() {
                    true => ArcState::Empty,
                    false => ArcState::Full,
                };
            }
            reduced_cost <= self.doubt && arc.residual > W::Value::ZERO
        });
    }

    /// Takes `arcs` out of the basis, and hangs each node with an excess or a deficit from the hub.
    /// The arcs that those hung by join the list. `None` if the width could overflow.
    fn cut_loose(&mut self, instance: &Instance<'_, W>, arcs: &mut Vec<usize>) -> Option<()> {
        let Basis {
            tree, candidates, ..
        } = &mut self.basis;
        let excess = |node: usize| {
            instance.supplies[node]
                .wide()
                .saturating_sub(self.outflows[node].wide())
        };
        let hub = instance.node_count();
        // One artificial edge may come to carry all the excess.
        let (potentials, mut unmet, mut largest) = (tree.potentials(), 0i128, 0);
        for node in 0..hub {
            unmet = unmet.saturating_add(excess(node).max(0));
        }
        for potential in &potentials {
            largest = potential.wide().abs().max(largest);
        }
        if unmet >= W::Value::MAX.wide() || largest > Self::largest_potential() {
            return None;
        }
        // It outweighs any path, so an excess that can reach a deficit does.
        let penalty = W::Sum::narrow(2 * largest + instance.largest_cost.wide() * hub as i128 + 1);

        for &arc in arcs.iter() {
            self.states[arc] = ArcState::Empty;
        }
        let mut loose = Vec::new();
        for (node, &oriented) in tree.arcs_up[..hub].iter().enumerate() {
            let is_real = oriented != OrientedArc::ARTIFICIAL;
            if is_real && self.states[oriented.arc()] != ArcState::InPlay {
                loose.push(node);
            } else if excess(node) != 0 {
                loose.push(node);
                if is_real {
                    self.states[oriented.arc()] = ArcState::Empty;
                    arcs.push(oriented.arc());
                }
            }
        }
        candidates.retain(|arc| self.states[arc.oriented.arc()] == ArcState::InPlay);
        for node in loose {
            let penalty = if excess(node) < 0 {
                penalty
            } else {
                W::Sum::ZERO
            };
            let edge = Node::artificial(hub as u32, W::Value::narrow(excess(node)));
            tree.transplant(node as u32, edge, potentials[node] + penalty);
        }
        Some(())
    }
}

/// The size of reduced cost within which about [`IN_PLAY`] arcs lie for each node.
fn doubt(nodes: usize, arcs: usize, reduced_cost: &dyn Fn(usize) -> i128) -> i128 {
    let rng = &mut Rng::with_seed(0);
    let sample = (0..arcs.min(SAMPLE)).map(|_| rng.u32(..arcs as u32) as usize);
    let mut sizes: Vec<i128> = sample.map(|arc| reduced_cost(arc).abs()).collect();
    sizes.sort_unstable();
    let rank = sizes.len() * nodes * IN_PLAY / arcs.max(1);
    sizes.get(rank).or(sizes.last()).map_or(0, |&size| size)
}
