//! The same search, stopped after each path.
//!
//! Potentials stay at zero, so distances are true costs, and only the nearest demand is served.
//! That is the shortest path from a source before all supplies to a sink behind all demands, and
//! such paths never get shorter (Ahuja, Magnanti and Orlin, *Network Flows*, section 9.7).

use super::{NO_ARC, ShortestPaths};
use crate::base::{Control, Error};
use crate::mcmf::adjacency::Adjacency;
use crate::mcmf::instance::Instance;
use crate::mcmf::meter::Meter;
use crate::mcmf::normalize::Normalized;
use crate::mcmf::width::{Integer, Width, at_width};
use crate::network::{Leg, Network};

/// One augmenting path.
pub(crate) struct Augmentation {
    pub legs: Vec<Leg>,
    pub amount: i128,
    pub unit_cost: i128,
}

/// The engine, at any width.
trait Augment: Send + Sync {
    /// `legs` has the leg at each position of the residual network.
    fn augment(
        &mut self,
        legs: &[Leg],
        meter: &mut Meter<'_>,
        done: u64,
    ) -> Result<Option<Augmentation>, Error>;
}

/// The augmenting paths of a network, until no demand is within reach.
pub(crate) struct Augmentations {
    engine: Box<dyn Augment>,
    legs: Vec<Leg>,
    control: Control,
    done: u64,
}

impl Augmentations {
    /// At the start each arc carries its lower bound and its share of `circulation`, which must
    /// leave no negative cycle.
    pub fn new(network: &Network, circulation: &[i128], control: &Control) -> Result<Self, Error> {
        let problem = Normalized::new(network)?;
        Ok(Self {
            engine: at_width!(problem.bits, start(&problem, circulation)),
            // The residual network lists each node's arcs in this order too.
            legs: Adjacency::of_network(network, &|_| [true; 2]).items,
            control: control.clone(),
            done: 0,
        })
    }

    pub fn next_path(&mut self) -> Result<Option<Augmentation>, Error> {
        let meter = &mut Meter::new(&self.control);
        let path = self.engine.augment(&self.legs, meter, self.done)?;
        self.done += 1;
        Ok(path)
    }
}

fn start<W: Width>(problem: &Normalized<'_>, circulation: &[i128]) -> Box<dyn Augment> {
    Box::new(ShortestPaths::new(
        &Instance::<W>::new(problem),
        Some(circulation),
    ))
}

impl<W: Width> Augment for ShortestPaths<W> {
    fn augment(
        &mut self,
        legs: &[Leg],
        meter: &mut Meter<'_>,
        done: u64,
    ) -> Result<Option<Augmentation>, Error> {
        // A search that ran out of time left its queue behind.
        self.queue.clear();
        self.queued.fill(false);
        self.search(meter, done)?;
        let (mut sink, mut unit_cost) = (0, W::Sum::MAX);
        for (node, &distance) in self.distances.iter().enumerate() {
            if self.excess[node] < W::Sum::ZERO && distance < unit_cost {
                (sink, unit_cost) = (node, distance);
            }
        }
        if unit_cost == W::Sum::MAX {
            return Ok(None);
        }
        let amount = self.augment_to(sink, meter);
        let (mut node, mut path) = (sink, Vec::new());
        while self.arrivals[node] != NO_ARC {
            path.push(legs[self.arrivals[node] as usize]);
            node = self.predecessor(node);
        }
        path.reverse();
        Ok(Some(Augmentation {
            legs: path,
            amount: amount.wide(),
            unit_cost: unit_cost.wide(),
        }))
    }
}
