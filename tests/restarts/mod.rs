//! Random sequences of changes to a solver, against a fresh solve after each.

mod changes;
use crate::engines::random;

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use fastrand::Rng;
use queenflow::{ArcSpec, Control, Engine, Error, Network, Options, Outcome, Solver};

use changes::change;
use random::{Plain, Shape};

/// Solves both ways, checks the restart's proof, and returns its outcome.
fn assert_as_fresh(solver: &mut Solver, label: &str) -> Result<Outcome, Error> {
    let (found, expected) = (solver.solve(), solver.network().solve());
    match (&found, &expected) {
        (Ok(Outcome::Optimal(found)), Ok(Outcome::Optimal(expected))) => {
            assert_eq!(found.cost(), expected.cost(), "{label}");
        }
        _ => assert_eq!(found, expected, "{label}"),
    }
    if let Ok(outcome) = &found {
        assert_eq!(solver.network().verify(outcome), Ok(()), "{label}");
    }
    found
}

/// How many solves were optimal, infeasible, unbounded and refused. The networks start in the
/// `first` shape, and the changes draw their numbers from it and from `later`.
fn tally(first: Shape, later: Shape, seeds: u64) -> [u64; 4] {
    let mut counts = [0; 4];
    for seed in 0..seeds {
        let (rng, mut solver) = (
            &mut Rng::with_seed(seed),
            Solver::new(Plain::random(first, seed).network()),
        );
        let mut last_solvable = None;
        for round in 0..20 {
            let kind = match assert_as_fresh(
                &mut solver,
                &format!("{first:?}, {later:?}, seed {seed}, round {round}"),
            ) {
                Ok(Outcome::Optimal(_)) => 0,
                Ok(Outcome::Infeasible(_)) => 1,
                Ok(Outcome::Unbounded(_)) => 2,
                Err(_) => 3,
            };
            counts[kind] += 1;
            match &last_solvable {
                _ if kind == 0 => last_solvable = Some(solver.network().clone()),
                Some(network) => changes::revert(&mut solver, network),
                None => {}
            }
            for _ in 0..[0, 1, 1, 2, 5, 30][rng.usize(..6)] {
                let shape = if rng.u8(..4) == 0 { later } else { first };
                change(&mut solver, shape, rng);
            }
        }
    }
    counts
}

#[test]
fn every_restart_has_the_verdict_and_cost_of_a_fresh_solve() {
    let mut counts = [0; 4];
    for (nodes, arcs, seeds) in [(3, 8, 100), (10, 50, 100), (60, 400, 10), (15, 900, 4)] {
        for (amount, cost) in [(1, 1), (3, 1000), (1000, 3), (1000, 1000)] {
            let shape = Shape {
                nodes,
                arcs,
                amount,
                cost,
            };
            counts
                .iter_mut()
                .zip(tally(shape, shape, seeds))
                .for_each(|(sum, count)| *sum += count);
        }
    }
    let [optimal, infeasible, unbounded, refused] = counts;
    assert!(
        optimal > 4000 && infeasible > 100 && unbounded > 100 && refused == 0,
        "{counts:?}"
    );
}

#[test]
fn changes_may_need_wider_integers_and_narrower_ones_again() {
    let first = Shape {
        nodes: 8,
        arcs: 30,
        amount: 20,
        cost: 20,
    };
    let mut refused = 0;
    for (amount, cost) in [
        (30, 4),
        (4, 30),
        (31, 31),
        (57, 4),
        (4, 53),
        (62, 62),
        (100, 4),
        (4, 118),
        (70, 70),
    ] {
        let later = Shape {
            amount: 1 << amount,
            cost: 1 << cost,
            ..first
        };
        let counts = tally(first, later, 40);
        assert!(counts[0] > 100, "{counts:?}");
        refused += counts[3];
    }
    assert!(refused > 0);
}

/// A ring with chords, so every supply can get through.
fn ring(count: usize, rng: &mut Rng) -> Network {
    let mut network = Network::new();
    let nodes: Vec<_> = (0..count)
        .map(|node| network.add_node([5, -5][2 * node / count]))
        .collect();
    for (place, &node) in nodes.iter().enumerate() {
        network
            .add_arc(node, nodes[(place + 1) % count], ArcSpec::new().cost(1000))
            .unwrap();
        for _ in 0..4 {
            let spec = ArcSpec::new()
                .capacity(rng.i32(1..9))
                .cost(rng.i32(1..1000));
            network
                .add_arc(node, nodes[rng.usize(..count)], spec)
                .unwrap();
        }
    }
    network
}

fn change_costs(solver: &mut Solver, count: usize, rng: &mut Rng) {
    for _ in 0..count {
        let arc = solver
            .network()
            .arc(rng.usize(..solver.network().arc_count()));
        solver.set_cost(arc.unwrap(), rng.i32(1..1000)).unwrap();
    }
}

#[test]
fn an_interrupted_solve_leaves_the_solver_usable() {
    let rng = &mut Rng::with_seed(0);
    let mut solver = Solver::new(ring(600, rng));
    let mut interrupted = 0;
    for (round, changes) in [0, 20, 20, 20, 3000, 3000, 20].into_iter().enumerate() {
        change_costs(&mut solver, changes, rng);
        let asked = AtomicU64::new(0);
        let control = Control::new()
            .cancel_when(move || asked.fetch_add(1, Ordering::Relaxed) >= round as u64 % 3);
        interrupted +=
            u64::from(solver.solve_with(&Options::new().control(control)) == Err(Error::Cancelled));
        change_costs(&mut solver, 5, rng);
        assert!(matches!(
            assert_as_fresh(&mut solver, "ring"),
            Ok(Outcome::Optimal(_))
        ));
    }
    assert!(interrupted >= 4);
}

/// Solves, and returns the number of checkpoints. They come after equal counts of steps, so they
/// measure work without a clock.
fn work_by(engine: Engine, solver: &mut Solver) -> u64 {
    let checkpoints = Arc::new(AtomicU64::new(0));
    let counter = checkpoints.clone();
    let control = Control::new().on_progress(move |_| _ = counter.fetch_add(1, Ordering::Relaxed));
    let options = Options::new().engine(engine).control(control);
    let outcome = solver.solve_with(&options).unwrap();
    assert_eq!(solver.network().verify(&outcome), Ok(()));
    checkpoints.load(Ordering::Relaxed)
}

#[test]
fn no_work_is_wasted_once_all_costs_have_changed() {
    let rng = &mut Rng::with_seed(0);
    let mut solver = Solver::new(ring(1000, rng));
    // A slow engine leaves a restart many steps to waste.
    work_by(Engine::Spfa, &mut solver);
    change_costs(&mut solver, 20_000, rng);
    let fresh = work_by(Engine::Spfa, &mut Solver::new(solver.network().clone()));
    // A restart always begins with a checkpoint.
    assert_eq!(work_by(Engine::Spfa, &mut solver), 1 + fresh);
}

#[test]
fn a_small_change_takes_far_less_work_than_a_fresh_solve() {
    let rng = &mut Rng::with_seed(0);
    let mut solver = Solver::new(ring(6000, rng));
    let work = |solver: &mut Solver| work_by(Engine::Scaling, solver);
    let fresh = work(&mut solver);
    for round in 0..4 {
        change_costs(&mut solver, 10, rng);
        for (place, supply) in [(round, 6), (5000 + round, -6)] {
            solver
                .set_supply(solver.network().node(place).unwrap(), supply)
                .unwrap();
        }
        let restart = work(&mut solver);
        assert!(4 * restart < fresh, "{restart} against {fresh}");
    }
}

#[test]
fn a_refused_change_changes_nothing_and_a_clone_goes_its_own_way() {
    let rng = &mut Rng::with_seed(0);
    let mut solver = Solver::new(ring(10, rng));
    for _ in 0..2 {
        assert_as_fresh(&mut solver, "ring").unwrap();
    }
    let (mut clone, larger) = (solver.clone(), ring(20, rng));
    let (own, node, arc) = (
        larger.arc(1).unwrap(),
        larger.node(19).unwrap(),
        larger.arc(99).unwrap(),
    );
    assert_eq!(solver.set_supply(node, 1), Err(Error::UnknownNode(node)));
    assert_eq!(solver.set_cost(arc, 1), Err(Error::UnknownArc(arc)));
    assert!(
        solver.set_capacity(own, -1).is_err()
            && solver.add_arc(node, node, ArcSpec::new()).is_err()
    );
    assert_eq!(solver.network(), clone.network());
    change_costs(&mut clone, 10, rng);
    assert_as_fresh(&mut solver, "original").unwrap();
    assert_as_fresh(&mut clone, "clone").unwrap();
    assert_ne!(solver.into_network(), clone.into_network());
}
