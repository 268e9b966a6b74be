//! Random mixtures of all the settings against brute force, with each answer passed through `verify`.

use fastrand::Rng;
use queenflow::{Answer, Engine, Exact, Options, Status};

use crate::models::sketch::Sketch;
use crate::models::{json, saved};

const ENGINES: [Engine; 4] = [Engine::Auto, Engine::Spfa, Engine::Simplex, Engine::Scaling];

/// Checked against the question that the answer records, as the command would.
fn verified(sketch: &Sketch, seed: u64) -> Answer {
    let options = Options::new().engine(ENGINES[seed as usize % 4]);
    let answer = sketch.problem().solve(&options).unwrap();
    let (text, saved) = (json(&answer), saved(&json(&answer)));
    let recorded = sketch.problem_for(&saved.question().unwrap()).unwrap();
    let proven = recorded
        .verify(&saved)
        .unwrap_or_else(|flaw| panic!("seed {seed}: {flaw}\n{text}"));
    assert_eq!(proven.objective(), answer.objective(), "seed {seed}");
    answer
}

#[test]
fn every_mixture_agrees_with_trying_every_flow() {
    let mut optimal = 0;
    for seed in 0..3000 {
        let sketch = Sketch::random(&mut Rng::with_seed(seed));
        let answer = verified(&sketch, seed);
        let Some((amount, cost)) = sketch.best() else {
            assert_eq!(
                answer.status(),
                Status::Infeasible,
                "seed {seed}: {sketch:?}"
            );
            continue;
        };
        let objective: f64 = format!("{cost}e{}", sketch.exponent).parse().unwrap();
        assert_eq!(
            answer.objective().map(|value| value.to_f64()),
            Some(objective),
            "seed {seed}: {sketch:?}"
        );
        let sent = answer.flow_value().as_ref().and_then(Exact::to_i128);
        assert!(
            sent.is_none_or(|sent| sent == i128::from(amount)),
            "seed {seed}: {sent:?} for {amount}"
        );
        optimal += 1;
    }
    assert!(
        (1000..2500).contains(&optimal),
        "{optimal} of 3000 are feasible"
    );
}

#[test]
fn unlimited_arcs_act_as_ever_larger_capacities() {
    let mut unbounded = 0;
    for seed in 0..1500 {
        let sketch = Sketch::random(&mut Rng::with_seed(seed));
        let [large, larger, unlimited] = [Some(100), Some(200), None].map(|capacity| {
            let answer = verified(&sketch.widened(seed, capacity), seed);
            (answer.status(), answer.objective(), answer.flow_value())
        });
        if large == larger {
            assert_eq!(unlimited, large, "seed {seed}");
        } else {
            assert_eq!(unlimited.0, Status::Unbounded, "seed {seed}");
            unbounded += 1;
        }
    }
    assert!(unbounded > 30, "{unbounded}");
}

#[test]
fn no_answer_speaks_of_a_helper_node() {
    for seed in 0..1500 {
        let sketch = Sketch::random(&mut Rng::with_seed(seed));
        let answer = sketch.problem().solve(&Options::new()).unwrap();
        let names = Vec::from_iter(answer.problem().node_names());
        assert!(names.iter().all(|name| name.starts_with('n')), "{names:?}");
        let ways = if sketch.question.two_way { 2 } else { 1 };
        if answer.status() == Status::Optimal {
            assert_eq!(
                answer.flows().count(),
                ways * sketch.arcs.len(),
                "seed {seed}"
            );
            assert_eq!(answer.potentials().count(), names.len(), "seed {seed}");
        } else {
            let reason = answer.reason().unwrap();
            assert!(
                !reason.starts_with(' ') && !reason.contains("  ") && !reason.contains(" ,"),
                "seed {seed}: {reason}"
            );
        }
    }
}
