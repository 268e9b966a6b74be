//! The order of moves on a grid.
//!
//! Flow only climbs the potentials, so the targets are filled from the highest down: no flow is
//! left to pass through the one whose turn it is. If it is empty, flow enters it, and following that
//! flow backwards over empty squares leads to a token, which has a clear way.

use super::Trip;
use crate::base::order;
use crate::board::GridSolution;
use crate::board::grid::{Direction, Flows, Layout};

pub(super) struct TokenTrips {
    layout: Layout,
    /// The flow that no trip has used yet.
    flows: Flows,
    is_occupied: Vec<bool>,
    targets: std::vec::IntoIter<usize>,
}

impl TokenTrips {
    pub(super) fn new(solution: &GridSolution) -> Self {
        let grid = &solution.grid;
        let mut targets: Vec<usize> = grid
            .floor()
            .filter(|&cell| grid.marks[cell].is_target())
            .collect();
        let depth = |&cell: &usize| i32::MAX.abs_diff(solution.potentials[cell]).into();
        order::sort_by_key(&mut targets, depth);
        Self {
            layout: grid.layout,
            flows: solution.flows.clone(),
            is_occupied: grid.marks.iter().map(|mark| mark.has_token()).collect(),
            targets: targets.into_iter(),
        }
    }
}

impl Iterator for TokenTrips {
    type Item = Trip;

    fn next(&mut self) -> Option<Trip> {
        let target = self.targets.find(|&cell| !self.is_occupied[cell])?;
        let (mut cell, mut heading, mut corners) = (target, None, Vec::new());
        while !self.is_occupied[cell] {
            // Going straight on where it can makes for few turns.
            let mut choices = heading.into_iter().chain(Direction::ALL);
            let direction = choices.find(|&direction| self.flows.leaving(cell, direction) < 0)?;
            if heading.replace(direction) != Some(direction) {
                corners.push(self.layout.square(cell));
            }
            self.flows.send(cell, direction, 1);
            cell = self.layout.neighbour(cell, direction);
        }
        corners.push(self.layout.square(cell));
        corners.reverse();
        self.is_occupied.swap(cell, target);
        Some(Trip { corners })
    }
}
