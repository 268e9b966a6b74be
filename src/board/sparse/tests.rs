use fastrand::Rng;

use super::pair;
use crate::base::Control;
use crate::transport::bipartite::pair_by_spfa;

/// Columns that are scattered, repeated, crowded or on a few lines.
fn columns(size: u32, rng: &mut Rng) -> Vec<u32> {
    let (kind, step) = (rng.u8(..5), rng.u32(..=size));
    let column = |row: u32| match kind {
        0 | 1 => rng.u32(1..=size),
        2 => rng.u32(1..=size.min(3)),
        3 => (row + step / 8) % size + 1,
        _ => row * step % size + 1,
    };
    (0..size).map(column).collect()
}

#[test]
fn prices_prove_each_pairing_and_spfa_finds_none_shorter() {
    for (largest, seeds) in [(6, 400), (40, 150), (300, 10)] {
        for seed in 0..seeds {
            let rng = &mut Rng::with_seed(seed);
            let size = rng.u32(1..=largest);
            let (queens, targets) = (columns(size, rng), columns(size, rng));
            let distance = |queen: u32, target: u32| {
                let across = queens[queen as usize].abs_diff(targets[target as usize]);
                i64::from(queen.abs_diff(target) + across)
            };
            let moves = |indices: &[u32]| {
                (0..)
                    .zip(indices)
                    .map(|(queen, &target)| distance(queen, target))
                    .sum::<i64>()
            };
            let (mut indices, prices) = pair(&queens, &targets, &Control::new()).unwrap();
            let expected = pair_by_spfa(&queens, &targets, &Control::new()).unwrap();
            assert_eq!(
                moves(&indices),
                moves(&expected),
                "{queens:?} to {targets:?}"
            );
            for (queen, &own) in (0..).zip(&indices) {
                let outlay = |target: u32| distance(queen, target) - prices[target as usize] as i64;
                assert_eq!(
                    (0..size).map(outlay).min(),
                    Some(outlay(own)),
                    "{queens:?} to {targets:?}"
                );
            }
            indices.sort_unstable();
            assert!(indices.into_iter().eq(0..size));
        }
    }
}
