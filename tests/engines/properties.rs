//! Properties that hold on every network.

use std::time::Duration;

use fastrand::Rng;
use queenflow::{Control, Engine, Error, Options, Outcome};

use crate::engines::random::{Plain, PlainArc, Shape};

pub const ENGINES: [Engine; 4] = [Engine::Spfa, Engine::Simplex, Engine::Scaling, Engine::Auto];

/// Solves on each engine, checks each proof, and returns the verdict they all share.
pub fn agreed_outcome(plain: &Plain, engines: &[Engine], label: &str) -> Result<Outcome, Error> {
    let network = plain.network();
    let solve = |&engine| {
        // A hang should fail with its seed; no solve here comes near the limit.
        let control = Control::new().time_limit(Duration::from_secs(20));
        let result = network.solve_with(&Options::new().engine(engine).control(control));
        assert!(result != Err(Error::TimeLimit), "{engine} hangs on {label}");
        if let Ok(outcome) = &result {
            assert_eq!(network.verify(outcome), Ok(()), "{engine} on {label}");
        }
        result
    };
    let first = solve(&engines[0]);
    for engine in &engines[1..] {
        match (&first, solve(engine)) {
            (Ok(Outcome::Optimal(expected)), Ok(Outcome::Optimal(found))) => {
                assert_eq!(expected.cost(), found.cost(), "{engine} on {label}");
            }
            (expected, found) => assert_eq!(*expected, found, "{engine} on {label}"),
        }
    }
    first
}

/// How many networks were optimal, infeasible, unbounded and refused.
fn tally(shape: Shape, seeds: u64) -> [u64; 4] {
    let mut counts = [0; 4];
    for seed in 0..seeds {
        let label = format!("{shape:?}, seed {seed}");
        counts[match agreed_outcome(&Plain::random(shape, seed), &ENGINES, &label) {
            Ok(Outcome::Optimal(_)) => 0,
            Ok(Outcome::Infeasible(_)) => 1,
            Ok(Outcome::Unbounded(_)) => 2,
            Err(error) => {
                assert_eq!(error, Error::Overflow);
                3
            }
        }] += 1;
    }
    counts
}

#[test]
fn engines_agree_and_prove_every_kind_of_outcome() {
    for (nodes, arcs, seeds) in [
        (3, 6, 2000),
        (10, 40, 2000),
        (60, 200, 300),
        (20, 900, 100),
        (400, 1600, 60),
    ] {
        for (amount, cost) in [(1, 1), (3, 1000), (1000, 3), (1000, 1000)] {
            let [optimal, infeasible, unbounded, refused] = tally(
                Shape {
                    nodes,
                    arcs,
                    amount,
                    cost,
                },
                seeds,
            );
            assert!(optimal > 0 && infeasible + unbounded > 0 && refused == 0);
        }
    }
}

/// Prices drift along a free chain, until a shortcut that a phase left out as too dear is the
/// cheaper way. If scaling does not notice, most of these end at a cost that is too high.
#[test]
fn scaling_recovers_from_too_short_a_reach() {
    const LAST: usize = 126;
    let arc = |tail, head, capacity, cost| PlainArc {
        tail,
        head,
        lower: 0,
        capacity: Some(capacity),
        cost,
    };
    for seed in 0..20 {
        let mut rng = Rng::with_seed(seed);
        let mut supplies = vec![0; LAST + 1];
        (supplies[0], supplies[LAST]) = (5, -5);
        let mut arcs = Vec::from_iter((0..LAST).map(|node| arc(node, node + 1, 5, 0)));
        for _ in 0..12 {
            let tail = rng.usize(..LAST);
            let head = LAST.min(tail + rng.usize(1..=LAST));
            arcs.push(arc(tail, head, 1, rng.i128(-1..=1)));
        }
        let (plain, label) = (Plain { supplies, arcs }, format!("seed {seed}"));
        let outcome = agreed_outcome(&plain, &[Engine::Simplex, Engine::Scaling], &label);
        assert!(matches!(outcome, Ok(Outcome::Optimal(_))), "{label}");
    }
}

#[test]
fn values_at_the_edge_of_each_width_stay_exact() {
    let edges = [1, 22, 26, 28, 30, 31, 32, 50, 54, 57].map(|bits| (1i128 << bits) - 1);
    for amount in edges.into_iter().chain([i64::MAX.into()]) {
        for cost in edges {
            let [optimal, _, _, refused] = tally(
                Shape {
                    nodes: 6,
                    arcs: 12,
                    amount,
                    cost,
                },
                100,
            );
            assert!(optimal > 0 && refused == 0, "{amount}, {cost}");
        }
    }
}

#[test]
fn what_does_not_fit_is_refused_by_every_engine_alike() {
    for (amount, cost) in [
        (1 << 120, 1 << 6),
        (2, 1 << 119),
        (1 << 64, 1 << 64),
        (3, i128::MAX),
    ] {
        let [optimal, _, _, refused] = tally(
            Shape {
                nodes: 5,
                arcs: 10,
                amount,
                cost,
            },
            300,
        );
        assert!(optimal > 0 && refused > 0, "{amount}, {cost}");
    }
}

/// The least cost over all integer flows on `arcs` that leave no supply unsent.
fn cheapest(supplies: &mut [i128], arcs: &[PlainArc]) -> Option<i128> {
    let Some((arc, rest)) = arcs.split_first() else {
        return supplies.iter().all(|&supply| supply == 0).then_some(0);
    };
    let costs = (arc.lower..=arc.capacity?).filter_map(|flow| {
        supplies[arc.tail] -= flow;
        supplies[arc.head] += flow;
        let cost = cheapest(supplies, rest);
        supplies[arc.tail] += flow;
        supplies[arc.head] -= flow;
        Some(cost? + flow * arc.cost)
    });
    costs.min()
}

#[test]
fn costs_match_exhaustive_search() {
    for seed in 0..2000 {
        let mut plain = Plain::random(
            Shape {
                nodes: 4,
                arcs: 7,
                amount: 3,
                cost: 9,
            },
            seed,
        );
        for arc in &mut plain.arcs {
            arc.capacity.get_or_insert(arc.lower + 2);
        }
        let found = match agreed_outcome(&plain, &ENGINES, &format!("seed {seed}")).unwrap() {
            Outcome::Optimal(solution) => Some(solution.cost()),
            _ => None,
        };
        assert_eq!(
            found,
            cheapest(&mut plain.supplies, &plain.arcs),
            "seed {seed}"
        );
    }
}
