//! The parts of `auto` one by one, on networks far smaller than those it would use them for.

use fastrand::Rng;

use super::profile::Profile;
use super::strategy::{Attempt, GivesUp, choose};
use crate::base::Control;
use crate::mcmf::forced::{Forced, Reduction};
use crate::mcmf::instance::{Instance, Optimum};
use crate::mcmf::levels::Likeness;
use crate::mcmf::meter::Meter;
use crate::mcmf::normalize::Normalized;
use crate::mcmf::paths::{self, Allowance};
use crate::mcmf::width::Narrow;
use crate::mcmf::{Engine, Options};
use crate::network::{ArcSpec, Network, Outcome};

/// A balanced network whose first nodes have the most arcs. Most are feasible.
fn random_network(rng: &mut Rng, most_nodes: usize, most_degree: usize) -> Network {
    let count = rng.usize(1..=most_nodes);
    let (most_capacity, least_cost) = ([1, 3, 50][rng.usize(..3)], [0, -5, -30][rng.usize(..3)]);
    let mut supplies = vec![0; count];
    let mut arcs = Vec::new();
    for _ in 0..rng.usize(..=count * most_degree) {
        let [tail, head] = [(); 2].map(|()| {
            let reach = if rng.u8(..4) == 0 {
                count.min(2)
            } else {
                count
            };
            rng.usize(..reach)
        });
        let capacity = rng.i32(0..=most_capacity);
        let flow = [0, capacity, rng.i32(0..=capacity)][rng.usize(..3)];
        supplies[tail] += flow;
        supplies[head] -= flow;
        arcs.push((tail, head, capacity, rng.i32(least_cost..30)));
    }
    let disturbance = i32::from(rng.u8(..4) == 0);
    supplies[rng.usize(..count)] += disturbance;
    supplies[rng.usize(..count)] -= disturbance;
    let mut network = Network::new();
    let nodes = Vec::from_iter(supplies.into_iter().map(|supply| network.add_node(supply)));
    for (tail, head, capacity, cost) in arcs {
        let spec = ArcSpec::new().capacity(capacity).cost(cost);
        network.add_arc(nodes[tail], nodes[head], spec).unwrap();
    }
    network
}

/// Checks the proof of what `method` finds, or that the simplex finds no flow either. Returns
/// whether there is one.
fn check(
    network: &Network,
    seed: u64,
    method: impl FnOnce(&Instance<'_, Narrow>, &mut Meter<'_>) -> Option<Optimum>,
) -> bool {
    let problem = Normalized::new(network).unwrap();
    let Some(optimum) = method(&Instance::new(&problem), &mut Meter::new(&Control::new())) else {
        let outcome = network.solve_with(&Options::new().engine(Engine::Simplex));
        assert!(matches!(outcome, Ok(Outcome::Infeasible(_))), "seed {seed}");
        return false;
    };
    let outcome = Outcome::Optimal(problem.solution(optimum).unwrap());
    assert_eq!(network.verify(&outcome), Ok(()), "seed {seed}");
    true
}

#[test]
fn local_searches_find_the_optimum_or_that_there_is_none() {
    let allowance = Allowance {
        at_first: 1 << 20,
        each_halving: 0,
    };
    let feasible = (0..600).filter(|&seed| {
        let network = random_network(&mut Rng::with_seed(seed), 40, 5);
        check(&network, seed, |instance, meter| {
            paths::solve(instance, allowance, meter)
                .unwrap()
                .expect("the allowance is ample")
        })
    });
    assert!((400..600).contains(&feasible.count()));
}

#[test]
fn forced_arcs_keep_the_optimum_and_its_proof() {
    let (mut reduced, mut refuted) = (0, 0);
    for seed in 0..1500 {
        let network = random_network(&mut Rng::with_seed(seed), 12, 2);
        check(&network, seed, |instance, meter| {
            match Forced::find(instance) {
                Reduction::Slight => super::run(instance, meter).unwrap().0,
                Reduction::Infeasible => {
                    refuted += 1;
                    None
                }
                Reduction::Reduced(forced) => {
                    reduced += 1;
                    let (rest, _) = super::run(&forced.rest(), meter).unwrap();
                    rest.map(|rest| forced.complete(&rest))
                }
            }
        });
    }
    assert!(reduced > 500 && refuted > 50, "{reduced}, {refuted}");
}

const SPARSE: Profile = Profile {
    nodes: 1 << 15,
    arcs: 1 << 17,
    is_dense: false,
    sources: 5000,
    sinks: 5000,
    loads: 5000,
    typical_cost: 10,
    cost_spread: 8,
    largest_cost: 11,
};

#[test]
fn the_first_attempt_suits_the_shape_of_the_network() {
    // Whether there are terminals to sample, the profile does not tell.
    let is_telling = |attempt: &Attempt| !matches!(attempt, Attempt::Levels(Likeness::Sample, _));
    let first = |profile| choose(&profile).into_iter().find(is_telling).unwrap();
    assert!(matches!(
        first(Profile {
            loads: 10,
            ..SPARSE
        }),
        Attempt::Levels(Likeness::Pairs, _)
    ));
    assert!(matches!(first(SPARSE), Attempt::Paths(_)));
    assert!(matches!(
        first(Profile {
            nodes: 100,
            ..SPARSE
        }),
        Attempt::Simplex(_)
    ));
    assert!(matches!(
        first(Profile {
            is_dense: true,
            ..SPARSE
        }),
        Attempt::Simplex(_)
    ));
    assert!(matches!(
        first(Profile {
            sources: 1,
            sinks: 1,
            ..SPARSE
        }),
        Attempt::Scaling { .. }
    ));
    assert!(matches!(
        first(Profile {
            sources: 1,
            sinks: 1,
            loads: 3,
            ..SPARSE
        }),
        Attempt::Paths(_)
    ));
}

#[test]
fn every_strategy_ends_with_a_start_that_is_safe_to_see_through() {
    for largest_cost in [11, 20, 90] {
        for (sources, cost_spread) in [(1, 0), (1, 8), (5000, 0)] {
            let profile = Profile {
                sources,
                cost_spread,
                largest_cost,
                ..SPARSE
            };
            let last = choose(&profile).pop();
            let Some(Attempt::Scaling {
                exponent,
                gives_up: GivesUp::Never,
                ..
            }) = last
            else {
                panic!("{profile:?} ends with {last:?}");
            };
            assert!(exponent + 12 > largest_cost, "{profile:?}");
        }
    }
}
