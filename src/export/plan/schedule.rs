//! When each token of an animation moves.
//!
//! One trip after another would be slow to watch. Instead each starts as early as it can while every
//! square still sees its visitors in the plan's order, so no two tokens ever meet.

use std::collections::HashMap;

use crate::board::{Plan, Square, Trip};

/// The trips of a plan, by token. Time is counted in steps.
pub(super) struct Schedule {
    /// One for each token that moves, in the order in which the plan first moves them.
    pub(super) routes: Vec<Route>,
    pub(super) duration: u64,
}

/// Everything one token does: at least one trip, each with the time it starts.
pub(super) struct Route {
    pub(super) trips: Vec<(u64, Trip)>,
}

impl Route {
    pub(super) fn start(&self) -> Square {
        self.trips[0].1.start()
    }

    pub(super) fn end(&self) -> Square {
        self.trips[self.trips.len() - 1].1.end()
    }

    pub(super) fn runs(&self) -> impl Iterator<Item = (Square, Square)> + '_ {
        self.trips.iter().flat_map(|(_, trip)| trip.runs())
    }
}

/// The place of `square` in a table that lists a scene's squares row by row.
pub(super) fn reading_index(square: Square, columns: u32) -> usize {
    ((square.row - 1) * columns + square.column - 1) as usize
}

impl Schedule {
    pub(super) fn of(plan: &Plan) -> Self {
        let (rows, columns) = plan.scene().size();
        let index = |square| reading_index(square, columns);
        // When the last visitor of each square so far has left it, or has come to rest on it.
        let mut quiet_from = vec![0_u64; (rows * columns) as usize];
        let mut route_ending_on = HashMap::new();
        let mut schedule = Self {
            routes: Vec::new(),
            duration: 0,
        };
        for trip in plan.trips() {
            let steps = || (0..).zip(trip.clone().into_steps());
            let entries =
                steps().map(|(delay, step)| quiet_from[index(step.to)].saturating_sub(delay));
            let start = entries.fold(quiet_from[index(trip.start())], u64::max);
            for (delay, step) in steps() {
                let end = start + delay + 1;
                (quiet_from[index(step.from)], quiet_from[index(step.to)]) = (end, end);
                schedule.duration = schedule.duration.max(end);
            }
            let route = route_ending_on.remove(&trip.start()).unwrap_or_else(|| {
                schedule.routes.push(Route { trips: Vec::new() });
                schedule.routes.len() - 1
            });
            route_ending_on.insert(trip.end(), route);
            schedule.routes[route].trips.push((start, trip));
        }
        schedule
    }
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use super::*;
    use crate::board::{Board, Grid, GridOutcome, Mark};

    /// Plays the schedule: in each unit of time a token takes up both ends of its step.
    fn assert_no_tokens_meet(plan: &Plan) {
        let schedule = Schedule::of(plan);
        let mut taken = HashSet::new();
        for route in &schedule.routes {
            let (mut square, mut now) = (route.start(), 0);
            let mut take =
                |time, square| assert!(taken.insert((time, square)), "{square} at {time}");
            for (start, trip) in &route.trips {
                assert!(*start >= now && trip.start() == square);
                (now..*start).for_each(|time| take(time, square));
                for (time, step) in (*start..).zip(trip.clone().into_steps()) {
                    take(time, step.from);
                    take(time, step.to);
                    (square, now) = (step.to, time + 1);
                }
            }
            (now..schedule.duration).for_each(|time| take(time, square));
        }
    }

    #[test]
    fn animated_tokens_never_meet() {
        let mut random = fastrand::Rng::with_seed(1);
        for _ in 0..200 {
            let mut columns = || (0..9).map(|_| random.u32(1..=9)).collect::<Vec<_>>();
            let board = Board::new(columns(), columns()).unwrap();
            assert_no_tokens_meet(&board.plan(&board.solve().unwrap()).unwrap());
            let grid = Grid::from_fn(8, 8, |square| {
                Mark::floor_with(random.bool(), square.row < 4)
            });
            if let GridOutcome::Optimal(solution) = grid.unwrap().solve().unwrap() {
                assert_no_tokens_meet(&solution.plan());
            }
        }
    }
}
