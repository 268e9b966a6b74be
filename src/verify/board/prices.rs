//! What prices on a board's targets prove, in O(n log n).

use std::collections::BTreeMap;

use crate::board::Board;

/// A number of moves that every answer needs.
///
/// Each target is taken once, so an answer's moves are the sum of all prices plus, for each queen,
/// the distance to its target minus that target's price. No queen does better than its least.
pub(super) fn least_moves(board: &Board, prices: &[i64]) -> Result<i128, String> {
    if prices.len() != board.size() {
        return Err(format!(
            "there are {} prices for {} targets",
            prices.len(),
            board.size()
        ));
    }
    let mut outlays = vec![i128::MAX; board.size()];
    for signs in [(1, 1), (1, -1), (-1, 1), (-1, -1)] {
        lower_outlays(board, prices, signs, &mut outlays);
    }
    let prices = prices.iter().map(|&price| i128::from(price));
    Ok(prices.chain(outlays).sum())
}

/// Offers each queen the targets that are above it and to its left, on a board mirrored by `signs`.
fn lower_outlays(board: &Board, prices: &[i64], signs: (i128, i128), outlays: &mut [i128]) {
    // By column. Offers fall from left to right: one that is beaten from its left is dropped.
    let mut offers = BTreeMap::<i128, i128>::new();
    for step in 0..board.size() {
        let index = if signs.0 > 0 {
            step
        } else {
            board.size() - 1 - step
        };
        let row = signs.0 * index as i128;
        let [queen, target] =
            [board.queens(), board.targets()].map(|columns| signs.1 * i128::from(columns[index]));
        let offer = -row - target - i128::from(prices[index]);
        let best = offers.range(..=target).next_back();
        if best.is_none_or(|(_, &best)| offer < best) {
            while let Some((&column, &beaten)) = offers.range(target..).next()
                && beaten >= offer
            {
                offers.remove(&column);
            }
            offers.insert(target, offer);
        }
        if let Some((_, best)) = offers.range(..=queen).next_back() {
            outlays[index] = outlays[index].min(row + queen + best);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_sweeps_agree_with_trying_every_pair() {
        let mut random = fastrand::Rng::with_seed(1);
        for _ in 0..1000 {
            let size = random.usize(1..30);
            let [queens, targets] = [(); 2].map(|()| {
                let columns = (0..size).map(|_| random.u32(1..=size as u32));
                columns.collect::<Vec<_>>()
            });
            let board = Board::new(queens, targets).unwrap();
            let shift = [0, 59, 62][random.usize(..3)];
            let prices: Vec<i64> = (0..size).map(|_| random.i64(..) >> shift).collect();
            let price = |target: usize| i128::from(prices[target]);
            let outlay = |queen| {
                let outlays = (0..size).map(|to| i128::from(board.distance(queen, to)) - price(to));
                outlays.min().unwrap()
            };
            let expected = (0..size).map(|row| price(row) + outlay(row)).sum();
            assert_eq!(least_moves(&board, &prices), Ok(expected), "{board}");
        }
    }
}
