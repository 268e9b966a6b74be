//! Networks in the shapes that `auto` treats specially, each large enough for it to do so.

use std::sync::Arc;
use std::sync::atomic::{AtomicU32, Ordering};

use fastrand::Rng;
use queenflow::{Control, Engine, Options, Outcome};

use crate::engines::large::arc;
use crate::engines::properties::agreed_outcome;
use crate::engines::random::Plain;

const NODES: usize = 1500;

/// Pairs of opposite supplies on a two-way ring with chords, `reach` apart at most.
fn ring(rng: &mut Rng, pairs: usize, reach: usize, amount: i128) -> Plain {
    let mut supplies = vec![0; NODES];
    for _ in 0..pairs {
        let node = rng.usize(..NODES);
        supplies[node] += amount;
        supplies[(node + rng.usize(..reach)) % NODES] -= amount;
    }
    let mut arcs = Vec::new();
    for (node, jump) in (0..NODES).flat_map(|node| [1, 2, 9].map(|jump| (node, jump))) {
        let (other, capacity) = ((node + jump) % NODES, (jump > 1).then_some(2));
        let cost = rng.i128(1..100);
        arcs.extend([
            arc(node, other, capacity, cost),
            arc(other, node, capacity, cost),
        ]);
    }
    Plain { supplies, arcs }
}

/// A source whose arcs to the points are all forced, and a few centres that share the points.
fn centres(rng: &mut Rng) -> Plain {
    let mut supplies = vec![0; NODES + 6];
    supplies[NODES..].fill(-(NODES as i128) / 5);
    supplies[NODES + 5] = NODES as i128;
    let mut arcs = Vec::from_iter((0..NODES).map(|point| arc(NODES + 5, point, Some(1), 3)));
    for (point, centre) in (0..5 * NODES).map(|index| (index / 5, index % 5)) {
        let cost = rng.i128(-200..1000) + 50 * centre as i128;
        arcs.push(arc(point, NODES + centre, None, cost));
    }
    Plain { supplies, arcs }
}

/// A few vehicles that wait for nothing, or carry paid loads forward in time.
fn timetable(rng: &mut Rng) -> Plain {
    let mut supplies = vec![0; NODES + 1];
    supplies[..10].fill(4);
    supplies[NODES] = -40;
    let mut arcs = Vec::new();
    for node in 0..NODES {
        arcs.push(arc(node, NODES.min(node + 10), None, 0));
        for (capacity, costs) in [(None, 1..40), (Some(2), -900..0)].iter().cycle().take(5) {
            let head = NODES.min(node + rng.usize(10..60));
            arcs.push(arc(node, head, *capacity, rng.i128(costs.clone())));
        }
    }
    Plain { supplies, arcs }
}

/// A tree in which every node sends a unit to the first.
fn tree(rng: &mut Rng, nodes: usize) -> Plain {
    let mut supplies = vec![1; nodes];
    supplies[0] -= nodes as i128;
    let way_up = |node| arc(node, rng.usize(..node), None, rng.i128(-50..100));
    let arcs = (1..nodes).map(way_up).collect();
    Plain { supplies, arcs }
}

/// One long path, with a costly bypass for each load that it cannot hold.
fn corridor(rng: &mut Rng) -> Plain {
    let mut supplies = vec![0; NODES];
    let mut arcs = Vec::from_iter((1..NODES).map(|node| arc(node - 1, node, Some(300), 0)));
    for start in (0..NODES - 1).step_by(2) {
        let (end, load) = (rng.usize(start + 1..NODES), rng.i128(1..20));
        supplies[start] += load;
        supplies[end] -= load;
        arcs.push(arc(start, end, Some(load), rng.i128(1..100)));
    }
    Plain { supplies, arcs }
}

/// Heaps to move between the pixels of a square: a slope, and noise.
fn picture(rng: &mut Rng, side: usize) -> Plain {
    let count = side * side;
    let shades = Vec::from_iter((0..count).map(|pixel| (pixel % side) as i128 + rng.i128(0..9)));
    let supplies = (0..count).map(|pixel| shades[pixel] - shades[count - 1 - pixel]);
    let across = (1..count)
        .filter(|pixel| pixel % side > 0)
        .map(|pixel| (pixel - 1, pixel));
    let links = across.chain((side..count).map(|pixel| (pixel - side, pixel)));
    let both_ways = |(one, other)| [arc(one, other, None, 1), arc(other, one, None, 1)];
    Plain {
        supplies: supplies.collect(),
        arcs: links.flat_map(both_ways).collect(),
    }
}

/// Points on a line, in clusters of equal size round centres that are badly placed.
fn clusters(rng: &mut Rng, points: usize, count: usize) -> Plain {
    let (mut supplies, mut arcs) = (vec![1; points], Vec::new());
    supplies.resize(points + count, -((points / count) as i128));
    for point in 0..points {
        let position = rng.i128(0..1000);
        let cost = |centre: usize| (position - 30 * centre as i128).pow(2);
        arcs.extend((0..count).map(|centre| arc(point, points + centre, Some(1), cost(centre))));
    }
    Plain { supplies, arcs }
}

fn shapes(seed: u64) -> [Plain; 9] {
    let rng = &mut Rng::with_seed(seed);
    [
        ring(rng, 300, 10, 1),
        ring(rng, 2, NODES, 1),
        ring(rng, 30, NODES, 20),
        centres(rng),
        timetable(rng),
        corridor(rng),
        tree(rng, NODES),
        picture(rng, 40),
        clusters(rng, NODES, 5),
    ]
}

#[test]
fn auto_agrees_with_the_simplex_at_every_width() {
    for (seed, cost_bits) in [0, 35, 70].into_iter().enumerate() {
        for (shape, mut plain) in shapes(seed as u64).into_iter().enumerate() {
            plain.arcs.iter_mut().for_each(|arc| arc.cost <<= cost_bits);
            let label = format!("shape {shape}, seed {seed}");
            let outcome = agreed_outcome(&plain, &[Engine::Auto, Engine::Simplex], &label);
            assert!(matches!(outcome, Ok(Outcome::Optimal(_))), "{label}");
        }
    }
}

#[test]
fn the_answer_does_not_depend_on_the_number_of_threads() {
    for (shape, plain) in shapes(7).into_iter().enumerate() {
        let network = plain.network();
        let [alone, shared] = [1, 3].map(|threads| {
            let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build();
            pool.unwrap().install(|| network.solve())
        });
        assert!(alone == shared, "shape {shape}");
    }
}

/// The progress reports of a solve on one thread. They come at fixed counts of steps, so they
/// measure work without a clock.
pub fn reports(plain: &Plain, engine: Engine) -> u32 {
    let reports = Arc::new(AtomicU32::new(0));
    let counter = Arc::clone(&reports);
    let control = Control::new().on_progress(move |_| _ = counter.fetch_add(1, Ordering::Relaxed));
    let options = Options::new().engine(engine).control(control);
    let pool = rayon::ThreadPoolBuilder::new().num_threads(1).build();
    let outcome = pool
        .unwrap()
        .install(|| plain.network().solve_with(&options));
    assert!(matches!(outcome, Ok(Outcome::Optimal(_))));
    reports.load(Ordering::Relaxed)
}

#[test]
fn easy_problems_take_next_to_no_work() {
    let rng = &mut Rng::with_seed(1);
    for plain in [tree(rng, 50_000), ring(rng, 20, 10, 1)] {
        assert!(reports(&plain, Engine::Auto) <= 2);
    }
}

#[test]
fn flow_that_has_far_to_go_finds_its_way_on_coarse_levels() {
    let rng = &mut Rng::with_seed(1);
    for plain in [picture(rng, 80), clusters(rng, 6000, 10)] {
        assert!(3 * reports(&plain, Engine::Auto) < reports(&plain, Engine::Scaling));
    }
}
