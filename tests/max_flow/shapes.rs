//! Networks large enough for blocks, for renewals, and for one method to hand over to the other.

use std::time::Duration;

use fastrand::Rng;
use queenflow::{Control, Error, FlowOutcome, Options};

use crate::max_flow::proof::{assert_largest, max_flow};
use crate::max_flow::random::{Plain, PlainArc};

/// Two-way links of up to `cling` on a grid, whose nodes lean to the source or the sink by `lean`.
fn picture(
    rows: usize,
    columns: usize,
    cling: i128,
    seed: u64,
    lean: impl Fn(&mut Rng, usize) -> i128,
) -> Plain {
    let (rng, pixels) = (&mut Rng::with_seed(seed), rows * columns);
    let mut arcs = Vec::new();
    let mut add = |tail, head, capacity| {
        arcs.push(PlainArc {
            tail,
            head,
            lower: 0,
            capacity: Some(capacity),
            cost: 0,
        })
    };
    for node in 0..pixels {
        match lean(rng, node % columns) {
            amount @ 0.. => add(pixels, node, amount),
            amount => add(node, pixels + 1, -amount),
        }
        for other in [node + 1, node + columns]
            .into_iter()
            .filter(|&other| other < pixels)
        {
            add(node, other, rng.i128(0..=cling));
            add(other, node, rng.i128(0..=cling));
        }
    }
    Plain {
        supplies: vec![0; pixels + 2],
        arcs,
    }
}

fn assert_solved(plain: &Plain, label: &str) -> FlowOutcome {
    let outcome = max_flow(plain, None, Options::new());
    let FlowOutcome::Optimal(flow) = &outcome else {
        panic!("{label}")
    };
    assert_largest(plain, None, flow, label);
    outcome
}

#[test]
fn pictures_are_cut_however_their_pixels_cling() {
    for seed in 0..120 {
        let (cling, bias) = ([3, 30, 3000][seed as usize % 3], i128::from(seed % 4));
        let lean =
            |rng: &mut Rng, column| rng.i128(-20..=20) + if column < 15 { bias } else { -bias };
        assert_solved(
            &picture(1 + seed as usize % 25, 30, cling, seed, lean),
            &format!("seed {seed}"),
        );
    }
}

#[test]
fn long_paths_are_found() {
    for seed in 0..10 {
        let lean =
            |_: &mut Rng, column| 1000 * (i128::from(column == 10) - i128::from(column == 110));
        assert_solved(&picture(30, 200, 100, seed, lean), &format!("seed {seed}"));
    }
}

#[test]
fn a_picture_of_several_blocks_has_one_answer_on_any_number_of_threads() {
    let plain = picture(180, 200, 30, 0, |rng, _| rng.i128(-50..=50));
    let [one, three] = [1, 3].map(|threads| {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build();
        pool.unwrap().install(|| assert_solved(&plain, "picture"))
    });
    assert_eq!(one, three);
}

#[test]
fn the_time_limit_stops_it() {
    let network = picture(10, 10, 30, 0, |rng, _| rng.i128(-50..=50)).network();
    let nodes: Vec<_> = network.nodes().collect();
    let options = Options::new().control(Control::new().time_limit(Duration::ZERO));
    let question = network.between(nodes[100], nodes[101]).options(options);
    assert_eq!(question.max_flow(), Err(Error::TimeLimit));
}
