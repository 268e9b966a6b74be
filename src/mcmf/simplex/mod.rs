//! The primal network simplex method.
//!
//! It pivots on a working set of arcs. When that is solved, one pass over all arcs brings in
//! those that the potentials violate, and it goes on from the same basis until there are none.

mod arcs;
mod cycle;
mod draft;
mod forest;
mod partition;
mod pieces;
mod pivots;
mod pricing;
mod resume;
mod selection;
mod start;
mod tour;
mod tree;

use arcs::Candidate;
pub(super) use draft::{Draft, Edge, NO_ARC, Sketch};
use pivots::Basis;
pub(super) use pivots::Budget;
pub(super) use resume::{Ending, Suspended};
use selection::ArcState;
pub(super) use start::Estimate;

use super::instance::{Instance, Optimum};
use super::meter::Meter;
use super::sweep;
use super::width::{Integer, Width};
use crate::base::Error;

/// A network with more arcs than this for each node is dense.
const DENSE_DEGREE: usize = 24;
/// The first passes over all arcs bring in at most this many out of and into each node.
const FIRST_QUOTA: usize = 3;

pub(super) struct Simplex<'a, W: Width> {
    instance: &'a Instance<'a, W>,
    basis: Basis<W>,
    states: Vec<ArcState>,
}

/// Whether most arcs can stay out of play from the start.
pub(super) fn is_dense<W: Width>(instance: &Instance<'_, W>) -> bool {
    instance.arc_count() / DENSE_DEGREE > instance.node_count()
}

impl<W: Width> Simplex<'_, W> {
    fn bring_in(&mut self, arc: usize, flow: W::Value) {
        let empty = Candidate::empty(self.instance, arc);
        let forward = Candidate {
            residual: empty.residual - flow,
            ..empty
        };
        self.basis.candidates.add(forward);
        self.basis.candidates.add(Candidate {
            residual: flow,
            ..forward.reversed()
        });
        self.states[arc] = ArcState::InPlay;
    }

    fn resting_flow(&self, arc: usize) -> W::Value {
        if self.states[arc] == ArcState::Full {
            self.instance.capacity(arc)
        } else {
            W::Value::ZERO
        }
    }

    /// Goes on to the optimum over all arcs. Returns false if the budget ran out first.
    pub fn optimize(&mut self, meter: &mut Meter<'_>, budget: Budget) -> Result<bool, Error> {
        // The quota grows, so that a problem that needs most of its arcs gets them in few passes.
        for pass in 0.. {
            let solved = self.basis.optimize(meter, budget)?;
            #[cfg(debug_assertions)]
            self.basis.tree.assert_consistent(self.instance);
            if !solved {
                return Ok(false);
            }
            let potentials = self.potentials();
            let quota = FIRST_QUOTA << (pass / 4).min(20);
            let violated = selection::violated(self.instance, &self.states, &potentials, quota);
            meter.count(self.instance.arc_count() / 2 + potentials.len());
            if violated.is_empty() {
                break;
            }
            for arc in violated {
                self.bring_in(arc as usize, self.resting_flow(arc as usize));
            }
        }
        Ok(true)
    }

    pub fn potentials(&self) -> Vec<W::Sum> {
        self.basis.tree.potentials()
    }

    /// Falls to 0 as the supplies get through.
    pub fn unmet(&self) -> i128 {
        self.basis.tree.artificial_flow()
    }

    /// The result of a finished [`optimize`](Self::optimize): `None` if supplies cannot be met.
    pub fn optimum(&self) -> Option<Optimum> {
        if self.unmet() > 0 {
            return None;
        }
        let mut flows = sweep::filled(self.states.len(), &|arcs, flows| {
            flows.fill(W::Value::ZERO);
            for offset in selection::arcs_in(&self.states[arcs.clone()], ArcState::Full) {
                flows[offset as usize] = self.instance.capacity(arcs.start + offset as usize);
            }
        });
        self.basis.tree.add_flows(&mut flows);
        self.basis.candidates.add_flows(&mut flows);
        let mut potentials = self.potentials();
        // A restart's tree has one node more.
        potentials.truncate(self.instance.node_count());
        Some(Optimum {
            flows: W::Value::column(flows),
            potentials: W::Sum::column(potentials),
        })
    }
}
