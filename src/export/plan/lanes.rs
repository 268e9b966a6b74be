//! Keeps routes apart where they share the way.

use super::schedule::{Route, reading_index};

/// The colour of a route, and how far its line lies off the centre of the squares.
pub(super) const LANES: [(&str, i64); 5] = [
    ("#1f6fd0", 0),
    ("#dd4f12", 2),
    ("#128a63", -2),
    ("#8a46c8", 4),
    ("#c2258a", -4),
];

/// For each route, the lane that earlier routes have used least on its squares.
pub(super) fn assign(routes: &[Route], (rows, columns): (u32, u32)) -> Vec<usize> {
    let index = |square| reading_index(square, columns);
    let mut uses = vec![[0_u64; LANES.len()]; (rows * columns) as usize];
    let choose = |(number, route): (usize, &Route)| {
        let steps = route
            .trips
            .iter()
            .flat_map(|(_, trip)| trip.clone().into_steps());
        let squares = Vec::from_iter(
            steps
                .map(|step| index(step.to))
                .chain([index(route.start())]),
        );
        let crowding = |&lane: &usize| {
            squares
                .iter()
                .map(|&square| uses[square][lane])
                .sum::<u64>()
        };
        // Of equally free lanes, each route prefers another.
        let lanes = (0..LANES.len()).map(|turn| (number + turn) % LANES.len());
        let lane = lanes.min_by_key(crowding).unwrap_or(0);
        squares.iter().for_each(|&square| uses[square][lane] += 1);
        lane
    };
    routes.iter().enumerate().map(choose).collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::board::Square;
    use crate::board::Trip;

    #[test]
    fn routes_that_share_a_square_take_different_lanes() {
        let along = |row| {
            let corners = vec![Square::new(row, 1), Square::new(row, 3)];
            Route {
                trips: vec![(0, Trip { corners })],
            }
        };
        assert_eq!(
            assign(&[1, 2, 3, 4, 5, 1].map(along), (5, 3)),
            [0, 1, 2, 3, 4, 1]
        );
    }
}
