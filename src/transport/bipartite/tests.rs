//! Holds the kernels equal to each other. The independent oracles are in tests/boards.

use super::*;
use crate::transport::vector::in_both_forms;

/// Scattered columns, or columns at the two edges, which drive labels to their bounds.
fn columns(size: usize, random: &mut fastrand::Rng) -> Vec<u32> {
    let (last, style, turn) = (size as u32, random.u8(..4), random.usize(..=size));
    let column = |row| match style {
        0 => [1, last][random.usize(..2)],
        1 => [1, last][usize::from(row < turn)],
        2 => [last, 1][usize::from(row < turn)],
        _ => random.u32(1..=last),
    };
    (0..size).map(column).collect()
}

#[test]
fn each_lane_gives_the_pairing_of_its_board_alone_on_any_processor() {
    let mut random = fastrand::Rng::with_seed(1);
    let mut group = Group::new();
    for size in (1..=Group::MAX_SIZE).chain([Group::MAX_SIZE; 20]) {
        let count = random.usize(1..=Group::CAPACITY);
        let boards =
            Vec::from_iter((0..count).map(|_| [(); 2].map(|()| columns(size, &mut random))));
        for solve in [Group::solve, Group::solve_portably] {
            group.reset(size);
            for board in &boards {
                let [queens, targets] = board
                    .each_ref()
                    .map(|row| Vec::from_iter(row.iter().map(|&column| column as u8)));
                group.push(&queens, &targets);
            }
            solve(&mut group);
            for (lane, [queens, targets]) in boards.iter().enumerate() {
                let mut indices = vec![0; size];
                group.copy_target_indices(lane, &mut indices);
                let alone = pair_by_spfa(queens, targets, &Control::new()).unwrap();
                assert!(
                    indices.into_iter().map(u32::from).eq(alone),
                    "{queens:?} {targets:?}"
                );
            }
        }
    }
}

#[test]
fn the_single_board_kernels_equal_their_portable_forms() {
    let (mut random, control) = (fastrand::Rng::with_seed(2), Control::new());
    for size in 0..100 {
        let [queens, targets] = [(); 2].map(|()| columns(size, &mut random));
        for pair in [pair_by_spfa, pair_with_prices] {
            let [portable, best] = in_both_forms(|| pair(&queens, &targets, &control));
            assert_eq!(portable, best);
        }
    }
}
