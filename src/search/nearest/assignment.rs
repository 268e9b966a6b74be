//! The small assignment problems behind the bound: which queen goes to which row.
//!
//! Each differs little from the last, and the bound needs its dual prices, so they are solved here
//! on the stack, from the prices that the last one left. With the engine for cost matrices, the whole
//! search takes two to four times as long.

use super::SIZE_LIMIT;
use crate::search::ones;

/// A number for each queen.
pub(super) type PerQueen = [i32; SIZE_LIMIT];

/// The queen for each row of `costs` in a cheapest assignment, by shortest augmenting paths. O(n³).
///
/// `prices` may start as anything. They end such that each row's queen has the least cost less price
/// in that row.
pub(super) fn assign(costs: &[PerQueen], prices: &mut PerQueen) -> [usize; SIZE_LIMIT] {
    let size = costs.len();
    let mut queen_of = [0; SIZE_LIMIT];
    let mut row_of = [0; SIZE_LIMIT];
    let mut taken = 0u32;
    for new_row in 0..size {
        let mut distance = [0; SIZE_LIMIT];
        let mut via = [new_row; SIZE_LIMIT];
        for queen in 0..size {
            distance[queen] = costs[new_row][queen] - prices[queen];
        }
        let everyone = u32::MAX >> (SIZE_LIMIT - size);
        let mut waiting = everyone;
        let mut queen = loop {
            // Among equally near queens a free one ends the search soonest.
            let key = |queen: usize| {
                (i64::from(distance[queen]) * 2 + i64::from(taken >> queen & 1)) << 8 | queen as i64
            };
            let nearest = usize::from(ones(waiting).map(key).fold(i64::MAX, i64::min) as u8);
            if taken >> nearest & 1 == 0 {
                break nearest;
            }
            waiting ^= 1 << nearest;
            let row = row_of[nearest];
            let base = distance[nearest] - (costs[row][nearest] - prices[nearest]);
            for other in ones(waiting) {
                let through = base + costs[row][other] - prices[other];
                via[other] = if through < distance[other] {
                    row
                } else {
                    via[other]
                };
                distance[other] = distance[other].min(through);
            }
        };
        for reached in ones(everyone ^ waiting) {
            prices[reached] += distance[reached] - distance[queen];
        }
        taken |= 1 << queen;
        loop {
            let row = via[queen];
            row_of[queen] = row;
            queen = std::mem::replace(&mut queen_of[row], queen);
            if row == new_row {
                break;
            }
        }
    }
    // Only differences matter. They are bounded by the costs, but their level would drift.
    let level = prices[0];
    prices[..size].iter_mut().for_each(|price| *price -= level);
    queen_of
}
