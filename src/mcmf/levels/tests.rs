//! Levels and pieces, on networks far smaller than those that `auto` would use them for.

use std::sync::Arc;
use std::sync::atomic::{AtomicU32, Ordering::Relaxed};

use fastrand::Rng;

use super::Likeness;
use crate::base::{Control, Error};
use crate::mcmf::instance::{Instance, Optimum};
use crate::mcmf::meter::Meter;
use crate::mcmf::normalize::Normalized;
use crate::mcmf::simplex::Budget;
use crate::mcmf::width::{Wide, Width, at_width};
use crate::mcmf::{Engine, Options};
use crate::network::{ArcSpec, Network, Outcome};

const SEEDS: u64 = 400;

/// A tail, a head, a capacity and a cost.
type PlainArc = (usize, usize, i128, i128);

/// Amounts and costs are scaled up to the limits of each width.
fn network(rng: &mut Rng, supplies: &[i128], arcs: &[PlainArc]) -> Network {
    let moved = supplies.iter().map(|supply| supply.abs()).sum::<i128>() / 2;
    let most_narrow = i128::from(i32::MAX - 2);
    let amount_scale = [1, 1, most_narrow / moved.max(1), 1 << 62][rng.usize(..4)];
    let most_medium = i128::from(i64::MAX) / (16 * 32) / (supplies.len() as i128 + 1).pow(2);
    let cost_scale = [1, 1, most_narrow / 32, most_medium][rng.usize(..4)];
    let mut network = Network::new();
    let nodes = Vec::from_iter(
        supplies
            .iter()
            .map(|supply| network.add_node(supply * amount_scale)),
    );
    for &(tail, head, capacity, cost) in arcs {
        let spec = ArcSpec::new()
            .capacity(capacity * amount_scale)
            .cost(cost * cost_scale);
        network.add_arc(nodes[tail], nodes[head], spec).unwrap();
    }
    network
}

/// Short links, most of them both ways, with self-loops, parallel arcs and closed ones. Most are feasible.
fn roads(rng: &mut Rng) -> Network {
    let (count, reach) = (rng.usize(10..120), rng.usize(2..6));
    let (most_capacity, least_cost) = ([1, 4, 200][rng.usize(..3)], [0, 0, -10][rng.usize(..3)]);
    let (mut supplies, mut arcs) = (vec![0; count], Vec::new());
    for _ in 0..count * rng.usize(1..4) {
        let one = rng.usize(..count);
        let other = (one + rng.usize(..reach)) % count;
        for (tail, head) in [(one, other), (other, one)] {
            if rng.u8(..10) > 0 {
                let capacity = rng.i128(0..=most_capacity);
                let flow = rng.i128(0..=capacity.min(5));
                supplies[tail] += flow;
                supplies[head] -= flow;
                arcs.push((tail, head, capacity, rng.i128(least_cost..30)));
            }
        }
    }
    // Between neighbours, it may be more than the arcs can carry on the finest level alone.
    let (disturbance, node) = ([0, 2, 6][rng.usize(..3)], rng.usize(1..count));
    supplies[node] += disturbance;
    supplies[node - 1] -= disturbance;
    network(rng, &supplies, &arcs)
}

/// Many sources, or sinks, with arcs to a few hubs that are linked too. Most are feasible.
fn clusters(rng: &mut Rng) -> Network {
    let (hubs, most_cost) = (rng.usize(1..6), [1, 3, 30][rng.usize(..3)]);
    let count = hubs * rng.usize(10..50);
    let (mut supplies, mut arcs) = (vec![0; count], Vec::new());
    for point in hubs..count {
        let amount = rng.i128(1..4);
        // Now and then a point has no arc, or one too narrow for it to be a terminal.
        let degree = usize::from(rng.u16(..1000) > 0) * rng.usize(1..=hubs + 1);
        let mut hub = 0;
        for left in (0..degree).rev() {
            let capacity = amount + rng.i128(0..2) - i128::from(left > 0 && rng.u8(..50) == 0);
            hub = rng.usize(..hubs);
            arcs.push((point, hub, capacity, rng.i128(-most_cost..most_cost)));
        }
        supplies[point] += amount;
        supplies[hub] -= amount;
    }
    for _ in 0..rng.usize(..2 * hubs) {
        arcs.push((
            rng.usize(..hubs),
            rng.usize(..hubs),
            rng.i128(0..20),
            rng.i128(-5..30),
        ));
    }
    if rng.bool() {
        supplies.iter_mut().for_each(|supply| *supply = -*supply);
        arcs.iter_mut()
            .for_each(|arc| (arc.0, arc.1) = (arc.1, arc.0));
    }
    rng.shuffle(&mut arcs);
    network(rng, &supplies, &arcs)
}

fn solve_at<W: Width>(
    problem: &Normalized<'_>,
    likeness: Likeness,
    steps: u64,
    meter: &mut Meter<'_>,
) -> Option<Option<Optimum>> {
    let budget = Budget {
        steps,
        ..Budget::UNLIMITED
    };
    super::solve(&Instance::<W>::new(problem), likeness, budget, meter).unwrap()
}

/// `None` if the levels give up, and otherwise the optimum if there is one; and their steps.
fn solve(network: &Network, likeness: Likeness, steps: u64) -> (Option<Option<Outcome>>, u64) {
    let (problem, control) = (Normalized::new(network).unwrap(), Control::new());
    let meter = &mut Meter::new(&control);
    let found = at_width!(problem.bits, solve_at(&problem, likeness, steps, meter));
    let proven = |optimum| Outcome::Optimal(problem.solution(optimum).unwrap());
    (found.map(|optimum| optimum.map(proven)), meter.steps())
}

type Family = (Likeness, fn(&mut Rng) -> Network);
const FAMILIES: [Family; 2] = [(Likeness::Pairs, roads), (Likeness::Sample, clusters)];

#[test]
fn levels_prove_their_optimum_or_agree_with_scaling_that_there_is_none() {
    for (likeness, make) in FAMILIES {
        let (mut optimal, mut infeasible) = (0, 0);
        for seed in 0..SEEDS {
            let network = make(&mut Rng::with_seed(seed));
            match solve(&network, likeness, u64::MAX).0 {
                Some(Some(outcome)) => {
                    assert_eq!(
                        network.verify(&outcome),
                        Ok(()),
                        "{likeness:?}, seed {seed}"
                    );
                    optimal += 1;
                }
                Some(None) => {
                    let outcome = network.solve_with(&Options::new().engine(Engine::Scaling));
                    assert!(
                        matches!(outcome, Ok(Outcome::Infeasible(_))),
                        "{likeness:?}, seed {seed}"
                    );
                    infeasible += 1;
                }
                None => {}
            }
        }
        assert!(
            optimal > SEEDS / 4 && infeasible > SEEDS / 200,
            "{likeness:?}: {optimal}, {infeasible}"
        );
    }
}

#[test]
fn neither_flows_nor_steps_depend_on_the_number_of_threads() {
    let pools = [1, 2, 5].map(|threads| {
        rayon::ThreadPoolBuilder::new()
            .num_threads(threads)
            .build()
            .unwrap()
    });
    for (likeness, make) in FAMILIES {
        for seed in 0..20 {
            let network = make(&mut Rng::with_seed(seed));
            let [one, two, five] = pools
                .each_ref()
                .map(|pool| pool.install(|| solve(&network, likeness, u64::MAX)));
            assert!(one == two && one == five, "{likeness:?}, seed {seed}");
        }
    }
}

#[test]
fn levels_give_up_soon_after_their_budget_runs_out() {
    for (likeness, make) in FAMILIES {
        let mut stopped = 0;
        for seed in 0..30 {
            let network = make(&mut Rng::with_seed(seed));
            let (whole, steps) = solve(&network, likeness, u64::MAX);
            match solve(&network, likeness, steps / 4) {
                (Some(Some(outcome)), _) => assert_eq!(network.verify(&outcome), Ok(())),
                (None, fewer) => stopped += u32::from(whole.is_some() && fewer < steps * 3 / 4),
                (Some(None), _) => assert_eq!(whole, Some(None)),
            }
        }
        assert!(stopped >= 10, "{likeness:?}: {stopped}");
    }
}

/// With merged arcs cut down to the widest single one, no coarse level could carry this flow.
#[test]
fn merged_arcs_keep_their_whole_capacity() {
    let (width, length) = (8, 8);
    let mut network = Network::new();
    let supply = |row: usize| i32::from(row == 0) - i32::from(row == length - 1);
    let nodes =
        Vec::from_iter((0..width * length).map(|node| network.add_node(supply(node / width))));
    for (index, &node) in nodes.iter().enumerate() {
        let across = nodes.get(index + 1).filter(|_| (index + 1) % width > 0);
        for &other in across.into_iter().chain(nodes.get(index + width)) {
            for (tail, head) in [(node, other), (other, node)] {
                network
                    .add_arc(tail, head, ArcSpec::new().capacity(1).cost(1))
                    .unwrap();
            }
        }
    }
    let outcome = solve(&network, Likeness::Pairs, u64::MAX).0.flatten();
    assert_eq!(
        outcome.map(|outcome| network.verify(&outcome)),
        Some(Ok(()))
    );
}

#[test]
fn a_cancel_at_any_checkpoint_ends_the_levels() {
    let mut in_pieces = 0;
    for seed in 0..80 {
        let network = roads(&mut Rng::with_seed(seed));
        let instance = Instance::<Wide>::new(&Normalized::new(&network).unwrap());
        for last in 0.. {
            // Only one checkpoint says so, and no other piece may hide its error.
            let asked = Arc::new(AtomicU32::new(0));
            let counter = Arc::clone(&asked);
            let control = Control::new().cancel_when(move || counter.fetch_add(1, Relaxed) == last);
            let meter = &mut Meter::new(&control);
            let found = super::solve(&instance, Likeness::Pairs, Budget::UNLIMITED, meter);
            if asked.load(Relaxed) <= last {
                break;
            }
            assert_eq!(found.err(), Some(Error::Cancelled), "seed {seed}");
            in_pieces += u32::from(last > 0);
        }
    }
    assert!(in_pieces > 5, "{in_pieces}");
}
