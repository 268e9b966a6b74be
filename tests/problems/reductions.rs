//! Every kind of problem against brute force, with each answer passed through `verify`.

use fastrand::Rng;
use queenflow::{Engine, Format, Options, Problem, Question};
use serde_json::{Value, json};

use crate::problems::brute_force::{
    Costs, Sketch, corners, matching_costs, matrix_problem, random_matrix, random_question,
};
use crate::problems::{json_with, read, record, verify};

const ENGINES: [Engine; 4] = [Engine::Auto, Engine::Spfa, Engine::Simplex, Engine::Scaling];

fn verified(problem: &Problem, seed: u64) -> Value {
    let json = json_with(problem, &Options::new().engine(ENGINES[seed as usize % 4]));
    assert_eq!(verify(problem, &json).err(), None, "seed {seed}: {json}");
    serde_json::from_str(&json).unwrap()
}

fn assert_agrees(record: &Value, costs: &Costs, question: &Question, seed: u64) {
    let Some((amount, cost)) = costs.last_key_value() else {
        return assert_eq!(record["status"], "infeasible", "seed {seed}");
    };
    assert_eq!(record["objective"], *cost, "seed {seed}");
    assert_eq!(
        record["flow_value"].as_i64().unwrap_or(0),
        *amount,
        "seed {seed}"
    );
    if question.curve {
        assert_eq!(record["curve"], json!(corners(costs)), "seed {seed}");
    }
}

#[test]
fn networks_agree_with_trying_every_flow() {
    let mut optimal = 0;
    for seed in 0..4000 {
        let sketch = Sketch::random(&mut Rng::with_seed(seed), false);
        let costs = sketch.costs();
        assert_agrees(
            &verified(&sketch.problem(), seed),
            &costs,
            &sketch.question,
            seed,
        );
        optimal += usize::from(!costs.is_empty());
    }
    assert!(
        (1000..3000).contains(&optimal),
        "{optimal} of 4000 are feasible"
    );
}

#[test]
fn unlimited_arcs_act_as_ever_larger_capacities() {
    let mut unbounded = 0;
    for seed in 0..3000 {
        let sketch = Sketch::random(&mut Rng::with_seed(seed), true);
        let gist =
            |record: Value| ["status", "objective", "flow_value"].map(|key| record[key].clone());
        let [large, larger] = [1000, 2000].map(|capacity| {
            let mut capped = sketch.clone();
            capped.question.curve = false;
            capped
                .arcs
                .iter_mut()
                .for_each(|arc| arc.capacity = arc.capacity.or(Some(capacity)));
            gist(record(&capped.problem()))
        });
        let unlimited = gist(verified(&sketch.problem(), seed));
        if large == larger {
            assert_eq!(unlimited, large, "seed {seed}");
        } else {
            assert_eq!(unlimited[0], "unbounded", "seed {seed}");
            unbounded += 1;
        }
    }
    assert!(unbounded > 100);
}

#[test]
fn assignments_agree_with_trying_every_matching() {
    for seed in 0..2000 {
        let random = &mut Rng::with_seed(seed);
        let (matrix, is_open) = (random_matrix(random), random.bool());
        let question = random_question(random, Question::default(), is_open);
        let record = verified(&matrix_problem(&matrix, &question), seed);
        assert_agrees(
            &record,
            &matching_costs(&matrix, &question),
            &question,
            seed,
        );
    }
}

#[test]
fn a_max_flow_is_the_least_of_all_cuts_and_every_engine_gives_the_same_cut() {
    for seed in 0..500 {
        let random = &mut Rng::with_seed(seed);
        let arcs: Vec<_> = (0..random.u8(..16))
            .map(|_| (random.u32(1..7), random.u32(1..7), random.i64(0..9)))
            .collect();
        let lines: String = arcs
            .iter()
            .map(|(tail, head, capacity)| format!("a {tail} {head} {capacity}\n"))
            .collect();
        let text = format!("p max 6 {}\nn 1 s\nn 6 t\n{lines}", arcs.len());
        let problem = read(text, Format::Dimacs, &Question::default()).unwrap();
        let capacity = |side: u32| -> i64 {
            let leaving = arcs
                .iter()
                .filter(|(tail, head, _)| side >> tail & 1 > side >> head & 1);
            leaving.map(|arc| arc.2).sum()
        };
        let least = (0..16).map(|inner| capacity(2 | inner << 2)).min().unwrap();
        let records = [0, 1, 2, 3].map(|engine| verified(&problem, 4 * seed + engine));
        for record in &records {
            assert_eq!(
                (&record["objective"], &record["min_cut"]),
                (&json!(least), &records[0]["min_cut"]),
                "seed {seed}"
            );
        }
    }
}

#[test]
fn a_curve_takes_a_few_solves_for_each_breakpoint_however_large_the_amounts() {
    let random = &mut Rng::with_seed(1);
    let arcs: String = (1..=60)
        .map(|rank| format!("s,t,{},{}\n", random.u64(1..1 << 40), rank * rank))
        .collect();
    let mut question = crate::problems::between("s", "t");
    question.curve = true;
    let problem = read(
        format!("from,to,capacity,cost\n{arcs}"),
        Format::Edges,
        &question,
    )
    .unwrap();
    for engine in 0..4 {
        let record = verified(&problem, engine);
        let [breakpoints, solves] =
            ["curve", "curve_proof"].map(|key| record[key].as_array().unwrap().len());
        assert!(
            breakpoints == 61 && solves <= 4 * breakpoints,
            "{breakpoints} in {solves} solves"
        );
    }
}
