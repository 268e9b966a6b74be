//! The network of a coarse level, as it is put together.

use crate::base::NodeId;
use crate::mcmf::instance::Instance;
use crate::mcmf::sweep;
use crate::mcmf::width::{Integer, Width};

/// Copying an arc to new memory takes as long as this many steps of a plain pass.
const COPYING_EFFORT: usize = 4;

pub(super) struct Coarse<W: Width> {
    pub supplies: Vec<W::Value>,
    ends: [Vec<NodeId>; 2],
    pub costs: Vec<W::Value>,
    capacities: Vec<W::Value>,
    /// For each merged arc, the cheapest of the finer ones that it stands for.
    pub origins: Vec<u32>,
}

impl<W: Width> Coarse<W> {
    /// With no nodes yet, and space for so many `arcs`.
    pub fn with_capacity(arcs: usize) -> Self {
        Self {
            supplies: Vec::new(),
            ends: [Vec::with_capacity(arcs), Vec::with_capacity(arcs)],
            costs: Vec::with_capacity(arcs),
            capacities: Vec::with_capacity(arcs),
            origins: Vec::with_capacity(arcs),
        }
    }

    /// With no nodes yet, and these `arcs` of `fine` as they are, but for the new `numbers` of their ends.
    pub fn part_of(fine: &Instance<'_, W>, arcs: &[u32], numbers: &[u32]) -> Self {
        let (mut part, indices) = (Self::with_capacity(0), arcs.iter().map(|&arc| arc as usize));
        let renumbered = |ends: &[NodeId]| {
            let number = |arc: usize| NodeId(numbers[ends[arc].index()]);
            indices.clone().map(number).collect()
        };
        let mut copy_terms = || {
            part.costs = indices.clone().map(|arc| fine.cost(arc)).collect();
            part.capacities = indices.clone().map(|arc| fine.capacity(arc)).collect();
        };
        let mut copy_ends = || part.ends = [fine.tails, fine.heads].map(renumbered);
        sweep::both(COPYING_EFFORT * arcs.len(), &mut copy_ends, &mut copy_terms);
        part
    }

    #[inline]
    pub fn add_arc(&mut self, origin: u32, ends: (u32, u32), capacity: W::Value, cost: W::Value) {
        self.ends[0].push(NodeId(ends.0));
        self.ends[1].push(NodeId(ends.1));
        self.costs.push(cost);
        self.capacities.push(capacity);
        self.origins.push(origin);
    }

    /// Adds to the capacity of `arc`, as far as its width allows.
    #[inline]
    pub fn widen(&mut self, arc: usize, more: W::Value) {
        let capacity = &mut self.capacities[arc];
        *capacity += more.min(W::Value::MAX - *capacity);
    }

    pub fn append_arcs(&mut self, other: Self) {
        let mut append_ends = || {
            self.ends[0].extend_from_slice(&other.ends[0]);
            self.ends[1].extend_from_slice(&other.ends[1]);
        };
        let mut append_rest = || {
            self.costs.extend_from_slice(&other.costs);
            self.capacities.extend_from_slice(&other.capacities);
            self.origins.extend_from_slice(&other.origins);
        };
        sweep::both(
            COPYING_EFFORT * other.costs.len(),
            &mut append_rest,
            &mut append_ends,
        );
    }

    pub fn instance(&self) -> Instance<'_, W> {
        let dearer = |most: W::Value, &cost: &W::Value| most.max(cost).max(-cost);
        Instance {
            supplies: self.supplies.clone(),
            tails: &self.ends[0],
            heads: &self.ends[1],
            costs: (&self.costs).into(),
            capacities: (&self.capacities).into(),
            // The finer level's may be just its widest arc, which merged arcs exceed. The sum of all
            // capacities has not grown, so an excess still fits.
            ceiling: W::Value::MAX,
            largest_cost: self.costs.iter().fold(W::Value::ZERO, dearer),
        }
    }
}
