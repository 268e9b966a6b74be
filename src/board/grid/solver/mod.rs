//! A primal-dual method for grids, started from the answer to the same grid at half the scale.
//!
//! Flow only ever climbs the potentials by 1 a step, so it is of least cost for what it delivers.
//! A round shifts the potentials until every excess has a free path to some deficit ([`search`]),
//! and pushes flow down those paths ([`push`]). Each round delivers at least one unit. The coarse
//! answer ([`scales`]) leaves only local errors, which take tens of rounds, or hundreds in a maze.
//!
//! On a random 200×200 grid, a whole run takes a third of the time that it does with `mcmf::simplex`.

mod push;
mod scales;
mod search;

use std::num::Wrapping;

use self::search::Search;
use super::regions::{Regions, spare_tokens};
use super::{Direction, Flows, Grid, Layout, Mark};
use crate::base::{Control, Error};

/// The node that takes the spare tokens. It borrows a cell of the margin.
const DRAIN: usize = 0;
/// A level this small is solved from scratch.
const SMALLEST_COARSENED: usize = 100;

/// Potentials drift from round to round. Only differences between connected nodes are ever
/// used, and those stay below the number of cells, so wrapping loses nothing.
type Potential = Wrapping<i32>;

/// A cell's arc to the drain: how much more it can send there, and how much it can take back.
#[derive(Clone, Copy, Default)]
struct Link {
    to_drain: i32,
    from_drain: i32,
}

/// The problem at one scale, with a flow and potentials that agree with each other.
struct Level {
    layout: Layout,
    /// For each cell, the set of directions in which it has a neighbour.
    exits: Vec<u8>,
    /// Supply not yet sent; negative for a deficit.
    excess: Vec<i32>,
    links: Vec<Link>,
    /// The cells that have an arc to the drain.
    linked: Vec<u32>,
    flows: Flows,
    potentials: Vec<Potential>,
}

/// The flows and, modulo 2³², the potentials of a grid with no shortage.
pub(super) fn solve(
    grid: &Grid,
    regions: &Regions,
    control: &Control,
) -> Result<(Flows, Vec<i32>), Error> {
    let mut level = Level::empty(grid.layout);
    // Only regions with both empty targets and spare tokens are linked to the drain. Then a search
    // reaches either all linked cells and the drain or none, whatever the flow.
    for region in regions.iter() {
        if region.clone().all(|cell| grid.marks[cell] != Mark::Target) {
            continue;
        }
        let spare = spare_tokens(grid, region.clone());
        level.excess[DRAIN] -= spare;
        for cell in region {
            level.exits[cell] = grid.exits(cell).map(|(direction, _)| direction.bit()).sum();
            level.excess[cell] = grid.marks[cell].supply();
            level.links[cell].to_drain = i32::from(spare > 0 && grid.marks[cell] == Mark::Token);
        }
    }
    level.solve(control)?;
    // The regions left out hold whatever the coarse levels gave their blocks.
    let cells = level.potentials.iter().zip(&level.exits);
    let potentials = cells.map(|(potential, &exits)| if exits == 0 { 0 } else { potential.0 });
    Ok((level.flows, potentials.collect()))
}

impl Level {
    fn empty(layout: Layout) -> Self {
        let cells = layout.cell_count();
        Self {
            layout,
            exits: vec![0; cells],
            excess: vec![0; cells],
            links: vec![Link::default(); cells],
            linked: Vec::new(),
            flows: Flows::zero(layout),
            potentials: vec![Wrapping(0); cells],
        }
    }

    fn solve(&mut self, control: &Control) -> Result<(), Error> {
        let cells = self.layout.cell_count();
        self.linked = (0..cells as u32)
            .filter(|&cell| self.links[cell as usize].to_drain > 0)
            .collect();
        if cells >= SMALLEST_COARSENED {
            let mut coarse = self.coarsened();
            coarse.solve(control)?;
            self.start_from(&coarse);
        }
        let mut search = Search::new(cells);
        let mut rounds = 0;
        loop {
            control.checkpoint("rounds", rounds, None)?;
            if self.total_excess() == 0 {
                break;
            }
            // Searching from each side in turn corrects the potentials around both.
            self.reverse();
            search.run(self);
            push::run(self, &mut search);
            rounds += 1;
        }
        if rounds % 2 == 1 {
            self.reverse();
        }
        Ok(())
    }

    fn total_excess(&self) -> u64 {
        self.excess.iter().map(|&excess| excess.max(0) as u64).sum()
    }

    /// Turns the problem round, so that flow runs from targets to tokens or back again.
    fn reverse(&mut self) {
        let flows = self.flows.right_and_down.as_flattened_mut();
        flows
            .iter_mut()
            .chain(&mut self.excess)
            .for_each(|amount| *amount = -*amount);
        self.potentials
            .iter_mut()
            .for_each(|potential| *potential = -*potential);
        for &cell in &self.linked {
            let link = &mut self.links[cell as usize];
            std::mem::swap(&mut link.to_drain, &mut link.from_drain);
        }
    }

    #[inline]
    fn has_exit(&self, cell: usize, direction: Direction) -> bool {
        self.exits[cell] & direction.bit() != 0
    }

    /// How much higher the potential is at `to` than at `from`.
    #[inline]
    fn rise(&self, from: usize, to: usize) -> i32 {
        (self.potentials[to] - self.potentials[from]).0
    }

    /// Sends flow from `cell` to the drain; a negative amount takes it back.
    #[inline]
    fn drain(&mut self, cell: usize, amount: i32) {
        self.links[cell].to_drain -= amount;
        self.links[cell].from_drain += amount;
        self.excess[cell] -= amount;
        self.excess[DRAIN] += amount;
    }

    #[inline]
    fn send(&mut self, cell: usize, direction: Direction, amount: i32) {
        self.flows.send(cell, direction, amount);
        self.excess[cell] -= amount;
        self.excess[self.layout.neighbour(cell, direction)] += amount;
    }
}
