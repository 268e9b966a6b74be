//! Networks large enough for blocks, for renewals, and for one method to hand over to the other.

use std::time::Duration;

use fastrand::Rng;
use queenflow::{Control, Error, FlowOutcome, Options};

use crate::max_flow::proof::{assert_largest, max_flow};
use crate::max_flow::random::{Plain, PlainArc};
use crate::support::run;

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
fn pictures_with_stray_arcs_are_cut_at_every_width() {
    for seed in 0..90 {
        let most = [40, (1 << 30) - 1, 1 << 31, 1 << 50, 1 << 62, 1 << 100][seed as usize % 6];
        let mut plain = picture(12, 15, most, seed, |rng, _| rng.i128(-most..=most) / 4);
        // These are one-way, parallel, unlimited, loops, at a hub, and at either terminal.
        let (rng, nodes) = (&mut Rng::with_seed(seed), plain.supplies.len());
        for _ in 0..seed {
            let tail = [90, rng.usize(..nodes)][rng.usize(..2)];
            let head = [tail, (tail + 1) % nodes, rng.usize(..nodes)][rng.usize(..3)];
            let [tail, head] = [[tail, head], [head, tail]][rng.usize(..2)];
            let is_limited = seed % 5 > 0 || tail == nodes - 2 || rng.bool();
            plain.arcs.push(PlainArc {
                tail,
                head,
                capacity: is_limited.then(|| rng.i128(0..=most)),
                ..plain.arcs[0]
            });
        }
        rng.shuffle(&mut plain.arcs);
        assert_solved(&plain, &format!("seed {seed}"));
    }
}

#[test]
fn large_networks_are_laid_out_in_any_order_of_their_arcs() {
    let mut plain = picture(130, 130, 30, 1, |rng, _| rng.i128(-50..=50));
    let (source, sink) = (130 * 130, 130 * 130 + 1);
    for (tail, head) in [
        (source, sink),
        (sink, 5),
        (9000, source),
        (7, 7),
        (16_000, 3),
    ] {
        plain.arcs.push(PlainArc {
            tail,
            head,
            ..plain.arcs[1]
        });
    }
    plain
        .arcs
        .sort_by_key(|arc| arc.head.wrapping_sub(arc.tail).min(200));
    assert_solved(&plain, "in sweeps");
    let FlowOutcome::Optimal(flow) = max_flow(&plain, Some(5000), Options::new()) else {
        panic!("any limit can be kept")
    };
    assert_largest(&plain, Some(5000), &flow, "with a limit");
    let mut one_way = plain.clone();
    one_way
        .arcs
        .retain(|arc| arc.tail < arc.head || arc.tail == source || arc.tail % 50 == 0);
    assert_solved(&one_way, "one way");
    Rng::with_seed(0).shuffle(&mut plain.arcs);
    assert_solved(&plain, "shuffled");
}

/// Every pixel of the left half leans a little to the source, and the others to the sink.
fn two_even_regions(rows: usize, columns: usize, cling: i128) -> Plain {
    picture(rows, columns, cling, 0, |rng, column| {
        rng.i128(1..=3) * if 2 * column < columns { 1 } else { -1 }
    })
}

#[test]
fn stats_name_the_methods_that_ran() {
    for (plain, methods) in [
        (picture(1, 50, 9, 0, |_, _| 1), "pseudoflow"),
        (two_even_regions(60, 200, 60), "search-trees"),
        (two_even_regions(16, 400, 9000), "search-trees+pseudoflow"),
    ] {
        assert_solved(&plain, methods);
        let (nodes, arcs) = (plain.supplies.len(), plain.arcs.len());
        let mut text = format!("p max {nodes} {arcs}\nn {} s\nn {nodes} t\n", nodes - 1);
        for arc in &plain.arcs {
            let capacity = arc.capacity.unwrap();
            text += &format!("a {} {} {capacity}\n", arc.tail + 1, arc.head + 1);
        }
        run(&["--stats"], text).says(&format!(r#""engine":"{methods}""#));
    }
}

#[test]
fn stats_name_the_method_that_found_no_flow_or_its_amount() {
    let arguments = ["--stats", "--source", "s", "--sink", "t"];
    run(&arguments, "from,to,lower,capacity\ns,a,5,9\na,t,0,3\n")
        .exits(1)
        .says(r#""engine":"pseudoflow""#);
    run(&arguments, "from,to,cost,capacity\ns,a,5,9\na,t,1,3\n").says(r#""engine":"pseudoflow+"#);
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
    let noisy = picture(180, 200, 30, 0, |rng, _| rng.i128(-50..=50));
    // In the second, the blocks use up their work.
    for plain in [noisy, two_even_regions(32, 520, 9000)] {
        let [one, three] = [1, 3].map(|threads| {
            let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build();
            pool.unwrap().install(|| assert_solved(&plain, "picture"))
        });
        assert_eq!(one, three);
    }
}

#[test]
fn the_time_limit_stops_it() {
    let network = picture(10, 10, 30, 0, |rng, _| rng.i128(-50..=50)).network();
    let nodes: Vec<_> = network.nodes().collect();
    let options = Options::new().control(Control::new().time_limit(Duration::ZERO));
    let question = network.between(nodes[100], nodes[101]).options(options);
    assert_eq!(question.max_flow(), Err(Error::TimeLimit));
}
