//! The simplex between two solves of a network that changes.
//!
//! No potential is recomputed. An arc that has changed leaves the tree, whose part below it keeps
//! its potentials, and asks to enter again like any other. Where the old flows no longer meet the
//! supplies, the difference goes over artificial edges, at a penalty.
//!
//! Artificial edges end at a *hub*, one more node below the root, because a subtree cannot be moved
//! to the root itself.

mod span;

use std::cell::Cell;

use fastrand::Rng;

use super::Simplex;
use super::arcs::Way;
use super::pivots::{Basis, Budget};
use super::selection::Standing;
use super::tree::Tree;
use crate::base::Error;
use crate::mcmf::instance::{Instance, Optimum};
use crate::mcmf::meter::Meter;
use crate::mcmf::width::{Integer, Width};
use span::{Links, artificial};

/// Enough arcs to find the reduced cost below which a hundredth of them lie.
const SAMPLE: usize = 2000;
/// The arcs in play for each node, those of the tree included. With fewer, a restart takes more
/// passes over all arcs; with more, each of its pivots prices more.
const IN_PLAY: usize = 2;

/// A basis without its network.
pub(crate) struct Suspended<W: Width> {
    basis: Basis<W>,
    standings: Vec<Standing>,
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
    /// of the width plus nC, and a width has room for 64nC, so no reduced cost overflows.
    pub fn largest_potential() -> i128 {
        W::Sum::MAX.wide() / 16
    }

    /// A basis with any `flows` within the rooms, and any `potentials`, in linear time.
    pub fn new(
        instance: &Instance<'_, W>,
        flows: &[W::Value],
        mut potentials: Vec<W::Sum>,
    ) -> Self {
        let doubt = doubt(instance, &potentials);
        let mut outflows = vec![W::Sum::ZERO; instance.node_count()];
        let mut standings = vec![Standing::Empty; instance.arc_count()];
        let (mut arcs, mut links) = (Vec::new(), Links::new());
        for (arc, &flow) in flows.iter().enumerate() {
            let reduced_cost = instance.reduced_cost(arc, &potentials);
            if (flow == W::Value::ZERO) & (reduced_cost > doubt) {
                continue;
            }
            let ((tail, head), room) = (instance.ends(arc), instance.room(arc));
            outflows[tail] += flow.cast();
            outflows[head] -= flow.cast();
            if flow == room && reduced_cost < -doubt {
                standings[arc] = Standing::Full;
                continue;
            }
            standings[arc] = Standing::InPlay;
            arcs.push(arc);
            if reduced_cost == W::Sum::ZERO {
                links.add(arc, (tail, head), flow, room);
            }
        }
        let (nodes, ways_up) = links.span(instance.node_count());
        arcs.retain(|&arc| {
            let ((tail, head), way) = (instance.ends(arc), Way::along(arc));
            ways_up[tail] != way && ways_up[head] != way.reversed()
        });
        potentials.extend([W::Sum::ZERO; 2]);
        let basis = Basis::new(Tree::new(nodes, ways_up, &potentials));
        let mut simplex = Simplex {
            instance,
            basis,
            standings,
        };
        arcs.iter()
            .for_each(|&arc| simplex.bring_in(arc, flows[arc]));
        let Simplex {
            basis, standings, ..
        } = simplex;
        Self {
            basis,
            standings,
            outflows,
            doubt,
        }
    }

    /// Goes on to the optimum of `instance`, which has the same nodes as before.
    ///
    /// `changed` lists once each arc that is new or differs, with the flow that it has in the
    /// basis. `flow` gives a flow within its room for each of those, and that of the basis for
    /// any other arc.
    pub fn resume(
        mut self,
        instance: &Instance<'_, W>,
        changed: &[(usize, i128)],
        flow: impl Fn(usize) -> W::Value,
        meter: &mut Meter<'_>,
        budget: Budget,
    ) -> Result<Ending<W>, Error> {
        self.standings.resize(instance.arc_count(), Standing::Empty);
        for &(arc, before) in changed {
            let ((tail, head), more) = (
                instance.ends(arc),
                W::Sum::narrow(flow(arc).wide() - before),
            );
            self.outflows[tail] += more;
            self.outflows[head] -= more;
        }
        let mut arcs: Vec<usize> = changed.iter().map(|&(arc, _)| arc).collect();
        if self.cut_loose(instance, &mut arcs).is_none() {
            return Ok(Ending::Abandoned);
        }
        let Self {
            basis,
            standings,
            mut outflows,
            doubt,
        } = self;
        let mut simplex = Simplex {
            instance,
            basis,
            standings,
        };
        arcs.iter()
            .for_each(|&arc| simplex.bring_in(arc, flow(arc)));
        if !simplex.optimize(meter, budget)? {
            return Ok(Ending::Abandoned);
        }
        if simplex.basis.tree.has_artificial_flow() {
            return Ok(Ending::Infeasible);
        }
        outflows.clear();
        outflows.extend(
            instance
                .supplies
                .iter()
                .map(|supply| supply.cast::<W::Sum>()),
        );
        let Simplex {
            basis, standings, ..
        } = simplex;
        let mut rest = Box::new(Self {
            basis,
            standings,
            outflows,
            doubt,
        });
        Ok(Ending::Optimal(rest.settle(instance), rest))
    }

    /// Reads off the optimum. Arcs that it leaves in no doubt go out of play, or ever more would
    /// be in it.
    fn settle(&mut self, instance: &Instance<'_, W>) -> Optimum {
        let mut potentials = self.basis.tree.potentials();
        potentials.truncate(instance.node_count());
        let standings = Cell::from_mut(&mut self.standings[..]).as_slice_of_cells();
        self.basis.candidates.retain(|arc| {
            let reduced_cost =
                potentials[arc.tail as usize] - potentials[arc.head as usize] + arc.cost.cast();
            if reduced_cost > self.doubt {
                standings[arc.way.arc()].set(if arc.way.is_along() {
                    Standing::Empty
                } else {
                    Standing::Full
                });
            }
            reduced_cost <= self.doubt && arc.room > W::Value::ZERO
        });
        let mut flows = vec![W::Value::ZERO; instance.arc_count()];
        for (arc, _) in self
            .standings
            .iter()
            .enumerate()
            .filter(|&(_, &standing)| standing == Standing::Full)
        {
            flows[arc] = instance.room(arc);
        }
        self.basis
            .flows()
            .for_each(|(arc, flow)| flows[arc] += flow);
        Optimum {
            flows: W::Value::column(flows),
            potentials: W::Sum::column(potentials),
        }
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
        let unmet = (0..hub).fold(0i128, |sum, node| sum.saturating_add(excess(node).max(0)));
        let potentials = tree.potentials();
        let largest = potentials
            .iter()
            .map(|potential| potential.wide().abs())
            .max()?;
        if unmet >= W::Value::MAX.wide() || largest > Self::largest_potential() {
            return None;
        }
        // It outweighs any path, so an excess that can reach a deficit does.
        let penalty = W::Sum::narrow(2 * largest + instance.largest_cost.wide() * hub as i128 + 1);

        arcs.iter()
            .for_each(|&arc| self.standings[arc] = Standing::Empty);
        let mut loose = Vec::new();
        for (node, (way, _)) in tree.edges().enumerate().take(hub) {
            let is_real = way != Way::ARTIFICIAL;
            if is_real && self.standings[way.arc()] != Standing::InPlay {
                loose.push(node);
            } else if excess(node) != 0 {
                loose.push(node);
                if is_real {
                    self.standings[way.arc()] = Standing::Empty;
                    arcs.push(way.arc());
                }
            }
        }
        candidates.retain(|arc| self.standings[arc.way.arc()] == Standing::InPlay);
        for node in loose {
            let penalty = if excess(node) < 0 {
                penalty
            } else {
                W::Sum::ZERO
            };
            let edge = artificial(hub as u32, W::Value::narrow(excess(node)));
            tree.transplant(node as u32, edge, potentials[node] + penalty);
        }
        Some(())
    }
}

/// The size of reduced cost within which about [`IN_PLAY`] arcs lie for each node.
fn doubt<W: Width>(instance: &Instance<'_, W>, potentials: &[W::Sum]) -> W::Sum {
    let (rng, arcs) = (&mut Rng::with_seed(0), instance.arc_count());
    let sample = (0..arcs.min(SAMPLE)).map(|_| rng.u32(..arcs as u32) as usize);
    let reduced_costs = sample.map(|arc| instance.reduced_cost(arc, potentials));
    let mut sizes: Vec<_> = reduced_costs.map(|cost| cost.max(-cost)).collect();
    sizes.sort_unstable();
    let rank = sizes.len() * instance.node_count() * IN_PLAY / arcs.max(1);
    sizes
        .get(rank)
        .or(sizes.last())
        .map_or(W::Sum::ZERO, |&size| size)
}
