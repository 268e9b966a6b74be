//! Shows a board's answer to be shortest without an engine: no queens can gain by passing
//! their targets round a cycle.

/// Past this the search for labels, cubic at worst, takes far longer than solving.
const LARGEST: usize = 1000;

/// Whether `pairs`, each a queen's row and column and then its target's, prove that no answer
/// takes fewer than `moves`. False if one does, or if they are too many to check.
///
/// Labels under which no exchange gains are potentials, and Bellman-Ford settles on them within
/// one round for each pair unless some cycle gains.
pub(super) fn proves_shortest(pairs: &[[i64; 4]], moves: u64) -> bool {
    let distance = |queen: &[i64; 4], target: &[i64; 4]| {
        (queen[0] - target[2]).abs() + (queen[1] - target[3]).abs()
    };
    let direct: i64 = pairs.iter().map(|pair| distance(pair, pair)).sum();
    if pairs.len() > LARGEST || direct as u64 != moves {
        return false;
    }
    let mut labels = vec![0; pairs.len()];
    (0..=pairs.len()).any(|_| {
        let mut is_settled = true;
        for (index, queen) in pairs.iter().enumerate() {
            let start = labels[index] - distance(queen, queen);
            for (label, target) in labels.iter_mut().zip(pairs) {
                let reached = start + distance(queen, target);
                is_settled &= reached >= *label;
                *label = reached.min(*label);
            }
        }
        is_settled
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::board::Board;

    #[test]
    fn proves_exactly_the_pairings_that_are_as_short_as_the_solver_s() {
        let mut random = fastrand::Rng::with_seed(1);
        let mut proven = 0;
        for _ in 0..2000 {
            let size = random.u32(1..7);
            let [queens, targets] =
                [(); 2].map(|()| (0..size).map(|_| random.u32(1..=size)).collect::<Vec<_>>());
            let mut rows: Vec<u32> = (0..size).collect();
            random.shuffle(&mut rows);
            let pair = |(from, to): (u32, u32)| {
                [from, queens[from as usize], to, targets[to as usize]].map(i64::from)
            };
            let pairs: Vec<_> = (0..).zip(rows).map(pair).collect();
            let length: u64 = pairs
                .iter()
                .map(|[a, b, c, d]| a.abs_diff(*c) + b.abs_diff(*d))
                .sum();
            let least = Board::new(queens, targets)
                .unwrap()
                .solve()
                .unwrap()
                .moves();
            assert_eq!(
                proves_shortest(&pairs, length),
                length == least,
                "{pairs:?}"
            );
            assert!(!proves_shortest(&pairs, length + 2), "a detour");
            proven += usize::from(length == least);
        }
        assert!((200..1800).contains(&proven));
    }
}
