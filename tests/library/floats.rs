//! Networks of doubles, against their proofs read in independent arithmetic.

use fastrand::Rng;
use num_bigint::BigInt;
use queenflow::{ArcSpec, Engine, Error, Exact, ExactOutcome, ExactSolution, Floats};
use queenflow::{FlowOutcome, Network, Options, Outcome};

use crate::library::random::{KINDS, cost, count, count_of};

const ENGINES: [Engine; 4] = [Engine::Auto, Engine::Spfa, Engine::Simplex, Engine::Scaling];

/// Mostly feasible: the supplies are those of some flow.
pub fn network(rng: &mut Rng, nodes: usize, arcs: usize) -> Network {
    let mut network = Network::new();
    let ids: Vec<_> = (0..nodes).map(|_| network.add_node(0)).collect();
    let mut supplies = vec![0; nodes];
    for _ in 0..arcs {
        let (tail, head, flow) = (rng.usize(..nodes), rng.usize(..nodes), rng.i32(-1..4));
        let mut spec = ArcSpec::new()
            .lower(flow.min(rng.i32(0..2)))
            .cost(rng.i32(-2..9));
        if rng.usize(..arcs) > 1 {
            spec = spec.capacity(flow + rng.i32(0..3));
        }
        network.add_arc(ids[tail], ids[head], spec).unwrap();
        supplies[tail] += flow;
        supplies[head] -= flow;
    }
    let error = rng.i32(-20..4).max(0);
    supplies[0] += error;
    supplies[nodes - 1] -= error;
    for (node, supply) in ids.into_iter().zip(supplies) {
        network.set_supply(node, supply).unwrap();
    }
    network
}

fn proven(question: &Floats<'_>) -> ExactOutcome {
    let outcome = question.solve().unwrap();
    assert_eq!(question.verify(&outcome), Ok(()), "{question:?}");
    outcome
}

fn optimum(question: &Floats<'_>) -> ExactSolution {
    match proven(question) {
        ExactOutcome::Optimal(solution) => solution,
        other => panic!("{other:?}"),
    }
}

fn assert_optimal(network: &Network, costs: &[f64], solution: &ExactSolution) {
    let potentials: Vec<BigInt> = solution.potentials().map(|p| count_of(&p)).collect();
    let mut total = BigInt::ZERO;
    for (arc, &cost) in network.arcs().zip(costs) {
        let ((tail, head), spec) = (network.ends(arc).unwrap(), network.spec_of(arc).unwrap());
        let flow = solution.flow(arc).to_i128().unwrap();
        let reduced = count(cost) + &potentials[tail.index()] - &potentials[head.index()];
        assert!(reduced <= BigInt::ZERO || flow == spec.lower_bound());
        assert!(reduced >= BigInt::ZERO || Some(flow) == spec.upper_bound());
        total += count(cost) * flow;
    }
    assert_eq!(total, count_of(&solution.cost()));
}

#[test]
fn any_costs_get_a_proven_outcome_from_every_engine() {
    let mut seen = [0; 3];
    for seed in 0..100 * KINDS {
        let mut rng = Rng::with_seed(seed);
        let nodes = rng.usize(1..if seed % 7 == 0 { 60 } else { 8 });
        let arcs = rng.usize(1..5 * nodes);
        let network = network(&mut rng, nodes, arcs);
        let costs: Vec<f64> = (0..arcs).map(|_| cost(&mut rng, seed)).collect();
        let options = Options::new().engine(ENGINES[rng.usize(..4)]);
        match proven(&network.floats().costs(&costs).options(options)) {
            ExactOutcome::Optimal(solution) => {
                assert_optimal(&network, &costs, &solution);
                seen[0] += 1;
            }
            ExactOutcome::Infeasible(_) => seen[1] += 1,
            ExactOutcome::Unbounded(cycle) => {
                let total: BigInt = cycle
                    .arcs()
                    .iter()
                    .map(|arc| count(costs[arc.index()]))
                    .sum();
                assert_eq!(total, count_of(&cycle.cost()));
                seen[2] += 1;
            }
            ExactOutcome::Unlimited { .. } => panic!("there is no source"),
        }
    }
    assert!(seen.iter().all(|&count| count > 10), "{seen:?}");
}

#[test]
fn amounts_scaled_by_a_power_of_two_scale_the_answer() {
    for seed in 0..400 {
        let mut rng = Rng::with_seed(seed);
        let (nodes, arcs) = (rng.usize(2..7), rng.usize(1..16));
        let network = network(&mut rng, nodes, arcs);
        let unit = 2f64.powi(rng.i32(-1000..900));
        let scale = |amount: i128| amount as f64 * unit;
        let specs = || network.arcs().map(|arc| network.spec_of(arc).unwrap());
        let lowers: Vec<f64> = specs().map(|spec| scale(spec.lower_bound())).collect();
        let capacities: Vec<f64> =
            (specs().map(|spec| spec.upper_bound().map_or(f64::INFINITY, scale))).collect();
        let supplies: Vec<f64> = (network
            .nodes()
            .map(|node| scale(network.supply_of(node).unwrap())))
        .collect();
        let (source, sink) = (network.node(0).unwrap(), network.node(1).unwrap());
        let mut whole = network.between(source, sink);
        let mut question = network.floats().between(source, sink).supplies(&supplies);
        question = question.lowers(&lowers).capacities(&capacities);
        if rng.bool() {
            (whole, question) = (whole.limit(2), question.limit(scale(2)));
        }
        let expected = if rng.bool() {
            question = question.ignore_costs();
            whole.max_flow()
        } else {
            whole.min_cost_max_flow()
        };
        let scaled = |amount| Exact::from(amount) * Exact::from_f64(unit).unwrap();
        match (proven(&question), expected.unwrap()) {
            (ExactOutcome::Optimal(found), FlowOutcome::Optimal(flow)) => {
                assert_eq!(found.value(), scaled(flow.value()));
                assert_eq!(found.cost(), scaled(flow.solution().cost()));
                assert_eq!(found.source_side(), flow.source_side());
            }
            (ExactOutcome::Infeasible(_), FlowOutcome::Infeasible(_))
            | (ExactOutcome::Unbounded(_), FlowOutcome::Unbounded(_))
            | (ExactOutcome::Unlimited { .. }, FlowOutcome::Unlimited { .. }) => {}
            other => panic!("{other:?}"),
        }
    }
}

/// `count` parallel arcs from a first node to a second.
fn roads(supply: i128, count: usize) -> Network {
    let mut network = Network::new();
    let (from, to) = (network.add_node(supply), network.add_node(-supply));
    for _ in 0..count {
        network.add_arc(from, to, ArcSpec::new()).unwrap();
    }
    network
}

#[test]
fn whole_costs_too_large_for_solve_are_solved() {
    let mut network = roads(1 << 40, 2);
    for (arc, cost) in network.arcs().zip([i128::MAX, i128::MAX - 1]) {
        network.set_cost(arc, cost).unwrap();
    }
    assert_eq!(network.solve(), Err::<Outcome, _>(Error::Overflow));
    let expected = Exact::from(i128::MAX - 1) * Exact::from(1 << 40);
    assert_eq!(optimum(&network.floats()).cost(), expected);
}

#[test]
fn a_huge_capacity_is_unlimited_until_it_matters() {
    let network = roads(1, 2);
    let question = network
        .floats()
        .costs(&[1.0, 2.0])
        .capacities(&[0.1, 1e308]);
    let flows: Vec<f64> = optimum(&question)
        .flows()
        .map(|flow| flow.to_f64())
        .collect();
    assert_eq!(flows, [0.1, 0.9]);

    let question = question.between(network.node(0).unwrap(), network.node(1).unwrap());
    let message = question.solve().unwrap_err().to_string();
    assert!(
        message.contains("the capacity of arc 0 needs steps of 2^-55"),
        "{message}"
    );
    assert!(
        message.contains("the capacity of arc 1 is too many"),
        "{message}"
    );
    assert_eq!(optimum(&question.clone().limit(2.5)).value().to_f64(), 2.5);
    let unlimited = question.clone().capacities(&[0.1, f64::INFINITY]);
    assert!(question.verify(&proven(&unlimited)).is_err());
    assert!(unlimited.limit(1e308).solve().is_err());

    let question = question.supplies(&[0.0; 2]).capacities(&[1e308; 2]);
    let both = Exact::from_f64(1e308).unwrap() * Exact::from(2);
    assert_eq!(optimum(&question).value(), both);
}

#[test]
fn a_bad_number_is_named_by_its_place() {
    let network = roads(1, 2);
    let floats = || network.floats();
    for (question, words) in [
        (floats().costs(&[0.0, f64::NAN]), "the cost of arc 1 is NaN"),
        (
            floats().costs(&[f64::INFINITY, 0.0]),
            "the cost of arc 0 is inf",
        ),
        (
            floats().supplies(&[f64::NAN, 0.0]),
            "the supply of node 0 is NaN",
        ),
        (
            floats().capacities(&[1.0, f64::NAN]),
            "the capacity of arc 1 is NaN",
        ),
        (
            floats().capacities(&[1.0, -0.5]),
            "arc 1 is below its lower bound",
        ),
        (
            floats().lowers(&[1e-300, 0.0]),
            "the supply of node 0 is too many",
        ),
        (
            floats().costs(&[1.0]),
            "one for each arc, which is 2, not 1",
        ),
        (floats().limit(1.0), "needs a source and a sink"),
    ] {
        let message = question.solve().unwrap_err().to_string();
        assert!(message.contains(words), "{message}");
    }
}

#[test]
fn an_answer_to_a_question_one_bit_away_is_rejected() {
    let network = roads(1, 2);
    let outcome = proven(&network.floats().costs(&[1.0, 1.0f64.next_up()]));
    for costs in [[1.0, 1.0f64.next_down()], [1.0f64.next_down(), 2.0]] {
        assert!(network.floats().costs(&costs).verify(&outcome).is_err());
    }
    let (source, sink) = (network.node(0).unwrap(), network.node(1).unwrap());
    let question = network.floats().between(source, sink);
    let outcome = proven(&question.clone().limit(3.0));
    assert!(question.clone().limit(5.0).verify(&outcome).is_err());
    let outcome = proven(&question.clone().capacities(&[1.0, 2.0]));
    assert!(question.capacities(&[1.0, 3.0]).verify(&outcome).is_err());
}
