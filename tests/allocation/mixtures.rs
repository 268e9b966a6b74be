//! Random mixtures of all rules against trying every allocation, and forged answers against `verify`.

use fastrand::Rng;
use queenflow::{Answer, Goal, Options, Problem, Question, Quotas, Status};
use serde_json::{Value, json};

use super::sketch::{Allocation, Sketch};
use super::{json, saved, seeds, verify};

fn solve(problem: &Problem) -> Answer {
    problem.solve(&Options::new()).unwrap()
}

#[test]
fn the_answer_is_the_best_and_proves_it() {
    let (mut solved, mut pooled, mut blocked) = (0, 0, 0);
    for seed in seeds(150) {
        let sketch = Sketch::new(seed);
        let answer = json(&solve(&sketch.problem(&sketch.question())));
        let all = sketch.allocations();
        if let Some(best) = all.first() {
            let found = sketch.allocation(&answer);
            assert!(all.contains(&found), "{seed}: {sketch:?} {answer}");
            assert_eq!(
                sketch.merit(&found),
                sketch.merit(best),
                "{seed}: {sketch:?}"
            );
            assert_eq!(answer["objective"], sketch.total(&found), "{seed}");
            solved += 1;
        } else {
            assert_eq!(answer["status"], "infeasible", "{seed}: {sketch:?}");
        }
        pooled += usize::from(answer.get("unlisted_pairs").is_some());
        blocked += usize::from(answer.get("rule_cut").is_some());
        let recorded = saved(std::slice::from_ref(&answer))[0].question().unwrap();
        verify(&sketch.problem(&recorded), &answer)
            .unwrap_or_else(|flaw| panic!("{seed}: {flaw} {sketch:?} {answer}"));
    }
    assert!(
        solved > 80 && pooled > 2 && blocked > 2,
        "{solved} {pooled} {blocked}"
    );
}

/// `answer` with its proof, but with other pairs. It leaves out all that merely follows from them.
fn forged(sketch: &Sketch, truth: &Answer, pairs: &Allocation) -> Value {
    let (mut answer, mut rest) = (json(truth), pairs.clone());
    let drawn = answer
        .get("unlisted_pairs")
        .map_or(0, |drawn| drawn.as_array().unwrap().len());
    let arcs = Vec::from_iter(truth.flows());
    let mut flows = Vec::new();
    for arc in &arcs[..arcs.len() - drawn] {
        let is_same =
            |&(row, column): &_| arc.from == sketch.name(row) && arc.to == sketch.name(column);
        flows.push(u8::from(
            pairs
                .iter()
                .find(|pair| is_same(pair))
                .is_some_and(|pair| rest.remove(pair)),
        ));
    }
    let number = |node| {
        1 + truth
            .problem()
            .node_names()
            .position(|name| name == sketch.name(node))
            .unwrap()
    };
    flows.extend(rest.iter().map(|_| 1));
    let keys = answer.as_object_mut().unwrap();
    keys.retain(|key, _| {
        ![
            "pairs",
            "choice_counts",
            "spare",
            "unmet",
            "flow_value",
            "unlisted_pairs",
        ]
        .contains(&key.as_str())
    });
    if !rest.is_empty() {
        answer["unlisted_pairs"] = rest
            .iter()
            .map(|&(row, column)| json!([number(row), number(column)]))
            .collect();
    }
    (answer["flows"], answer["objective"]) = (flows.into(), sketch.total(pairs).into());
    answer
}

#[test]
fn a_proof_holds_for_the_best_allocations_and_no_other() {
    for seed in seeds(60) {
        let (sketch, rng) = (Sketch::new(seed), &mut Rng::with_seed(seed));
        let (problem, all) = (sketch.problem(&sketch.question()), sketch.allocations());
        let Some(best) = all.first() else { continue };
        let (truth, others) = (solve(&problem), sketch.candidates());
        let worse = all
            .iter()
            .skip_while(|pairs| sketch.merit(pairs) == sketch.merit(best));
        let any = Vec::from_iter((0..2).map(|_| &others[rng.usize(..others.len())]));
        for pairs in [best].into_iter().chain(worse.take(3)).chain(any) {
            let is_best = all.contains(pairs) && sketch.merit(pairs) == sketch.merit(best);
            let verdict = verify(&problem, &forged(&sketch, &truth, pairs));
            assert_eq!(
                verdict.is_ok(),
                is_best,
                "{seed}: {:?} {pairs:?} {sketch:?}",
                verdict.err()
            );
        }
    }
}

#[test]
fn the_proof_of_another_goal_or_other_rules_proves_nothing_false() {
    let mut rejected = 0;
    for seed in seeds(60) {
        let sketch = Sketch::new(seed);
        let (problem, all) = (sketch.problem(&sketch.question()), sketch.allocations());
        let mut other = sketch.question();
        match seed % 3 {
            0 => (other.goal, other.break_even) = (Goal::ALL[(seed % 5) as usize], None),
            1 => other.require.append(&mut other.forbid),
            _ => other
                .forbid
                .extend(
                    all.first()
                        .and_then(|best| best.first())
                        .map(|&(row, column)| {
                            other.require.clear();
                            format!("{}={}", sketch.name(row), sketch.name(column))
                        }),
                ),
        }
        let answer = json(&solve(&sketch.problem(&other)));
        match (verify(&problem, &answer), all.first()) {
            (Err(_), _) => rejected += 1,
            (Ok(proven), None) => assert_eq!(proven.status(), Status::Infeasible, "{seed}"),
            (Ok(_), Some(best)) => assert_eq!(
                sketch.merit(&sketch.allocation(&answer)),
                sketch.merit(best),
                "{seed}"
            ),
        }
    }
    assert!(rejected > 15, "{rejected}");
}

#[test]
fn the_best_answers_come_in_order() {
    const COUNT: usize = 7;
    for seed in seeds(60) {
        let mut sketch = Sketch::new(seed);
        sketch.is_padded = false;
        let (mut question, all) = (sketch.question(), sketch.allocations());
        question.best = Some(COUNT as u64);
        let problem = sketch.problem(&question);
        let mut answers = Vec::from_iter(
            problem
                .answers(&Options::new())
                .map(|answer| json(&answer.unwrap())),
        );
        problem
            .verify_all(&saved(&answers))
            .unwrap_or_else(|flaw| panic!("{seed}: {flaw}"));
        assert_eq!(
            answers.len(),
            all.len().clamp(1, COUNT),
            "{seed}: {sketch:?}"
        );
        for (place, (answer, truth)) in answers.iter().zip(&all).enumerate() {
            let found = sketch.allocation(answer);
            assert!(
                all.contains(&found) && answer["objective"] == sketch.total(&found),
                "{seed}"
            );
            assert_eq!(
                sketch.score(&found),
                sketch.score(truth),
                "{seed}: {sketch:?}"
            );
            assert!(
                answers[..place]
                    .iter()
                    .all(|before| sketch.allocation(before) != found),
                "{seed}"
            );
        }
        if let [_, second, .., last] = &mut answers[..] {
            last["rank"] = 2.into();
            let is_tie =
                sketch.score(&sketch.allocation(second)) == sketch.score(&sketch.allocation(last));
            assert_eq!(verify(&problem, last).is_ok(), is_tie, "{seed}");
            *last = second.clone();
            last["rank"] = 3.into();
            assert!(
                problem
                    .verify_all(&saved(&[second.clone(), last.clone()]))
                    .is_err(),
                "{seed}"
            );
        }
    }
}

#[test]
fn why_tells_the_best_way_to_each_preferred_option() {
    let (mut possible, mut impossible) = (0, 0);
    for seed in seeds(100) {
        let sketch = Sketch::new(seed);
        let (mut question, all, row) = (
            sketch.question(),
            sketch.allocations(),
            seed as usize % sketch.rows,
        );
        question.why = Some(sketch.name(row));
        let problem = sketch.problem(&question);
        let mut answer = json(&solve(&problem));
        let Some(wishes) = answer["why"].as_array().cloned() else {
            assert!(all.is_empty(), "{seed}");
            continue;
        };
        let now = sketch.allocation(&answer);
        let worst = now
            .iter()
            .filter(|pair| pair.0 == row)
            .map(|pair| sketch.standing(pair))
            .max();
        let is_wanted = |pair: &_| {
            !now.contains(pair) && worst.is_none_or(|worst| sketch.standing(pair) < worst)
        };
        let wanted = Allocation::from_iter(
            sketch
                .cells
                .keys()
                .copied()
                .filter(|pair| pair.0 == row && is_wanted(pair)),
        );
        assert_eq!(
            Allocation::from_iter(
                wishes
                    .iter()
                    .map(|wish| (row, sketch.node(&wish["column"])))
            ),
            wanted,
            "{seed}"
        );
        for wish in &wishes {
            let pair = (row, sketch.node(&wish["column"]));
            let Some(best) = all.iter().find(|pairs| pairs.contains(&pair)) else {
                assert!(
                    wish["extra"].is_null() && wish["reason"].is_string(),
                    "{seed}: {wish}"
                );
                impossible += 1;
                continue;
            };
            assert_eq!(
                wish["extra"],
                sketch.total(best) - sketch.total(&now),
                "{seed}: {sketch:?} {answer}"
            );
            let mut moved = now.clone();
            for step in wish["moves"].as_array().unwrap() {
                let pair = |key: &str| {
                    (!step[key].is_null())
                        .then(|| (sketch.node(&step["row"]), sketch.node(&step[key])))
                };
                assert!(
                    pair("from").is_none_or(|pair| moved.remove(&pair)),
                    "{seed}: {wish}"
                );
                assert!(
                    pair("to").is_none_or(|pair| moved.insert(pair)),
                    "{seed}: {wish}"
                );
            }
            assert!(
                all.contains(&moved) && moved.contains(&pair),
                "{seed}: {wish}"
            );
            assert_eq!(sketch.score(&moved), sketch.score(best), "{seed}: {wish}");
            possible += 1;
        }
        verify(&problem, &answer).unwrap_or_else(|flaw| panic!("{seed}: {flaw}"));
        if let Some(place) = wishes.iter().position(|wish| !wish["extra"].is_null()) {
            // The order of the moves is free, but not their number or their price.
            answer["why"][place]["moves"]
                .as_array_mut()
                .unwrap()
                .reverse();
            verify(&problem, &answer).unwrap_or_else(|flaw| panic!("{seed}: {flaw} {answer}"));
            let mut dearer = answer.clone();
            dearer["why"][place]["extra"] = 999.into();
            answer["why"][place]["moves"].as_array_mut().unwrap().pop();
            assert!(
                verify(&problem, &dearer).is_err() && verify(&problem, &answer).is_err(),
                "{seed}"
            );
        }
    }
    assert!(possible > 15 && impossible > 3, "{possible} {impossible}");
}

/// With distinct costs, `first` is greedy, and `fair` starts as `worst` does.
#[test]
fn goals_cope_with_as_many_levels_as_pairs() {
    const SIZE: usize = 24;
    let mut costs = Vec::from_iter(0..SIZE * SIZE);
    Rng::with_seed(1).shuffle(&mut costs);
    let used = |goal| {
        let mut question = Question::default();
        question.goal = goal;
        let pairs = (0..SIZE * SIZE).map(|cell| {
            (
                format!("r{}", cell / SIZE),
                format!("c{}", cell % SIZE),
                costs[cell],
            )
        });
        let problem = Problem::from_pairs(pairs, &question).unwrap();
        let proven = verify(&problem, &json(&solve(&problem))).unwrap();
        let mut used = Vec::from_iter(
            proven
                .flows()
                .filter(|arc| !arc.flow.is_zero())
                .map(|arc| arc.cost.to_i128().unwrap() as usize),
        );
        used.sort_unstable();
        used
    };
    let mut greedy: Vec<usize> = Vec::new();
    for cell in (0..SIZE * SIZE).map(|cost| costs.iter().position(|&known| known == cost).unwrap())
    {
        if greedy
            .iter()
            .all(|other| other / SIZE != cell / SIZE && other % SIZE != cell % SIZE)
        {
            greedy.push(cell);
        }
    }
    assert_eq!(
        used(Goal::First),
        Vec::from_iter(greedy.iter().map(|&cell| costs[cell]))
    );
    let (fair, worst) = (used(Goal::Fair), used(Goal::Worst));
    assert!(fair.last() == worst.last() && fair.iter().rev().le(worst.iter().rev()));
}

/// The loads end far from their mean, so the first chords are too coarse.
#[test]
fn even_loads_are_found_far_from_the_mean() {
    let mut question = Question::default();
    let options = ["A", "B", "C", "D"];
    question.goal = Goal::Even;
    question.quotas = Some(
        options
            .iter()
            .fold(Quotas::new(), |quotas, name| quotas.quota(name, 0, None)),
    );
    let lists = (0..106).map(|person| {
        (
            person,
            if person < 102 {
                &options[..2]
            } else {
                &options[..]
            },
        )
    });
    let pairs = lists.flat_map(|(person, list)| {
        (1..)
            .zip(list)
            .map(move |(rank, option)| (format!("P{person}"), option, rank))
    });
    let problem = Problem::from_pairs(pairs, &question).unwrap();
    let proven = verify(&problem, &json(&solve(&problem))).unwrap();
    let load = |option| {
        proven
            .flows()
            .filter(|arc| arc.to == option && !arc.flow.is_zero())
            .count()
    };
    assert_eq!(options.map(load), [51, 51, 2, 2]);
}

#[test]
fn equal_wishes_have_equal_chances_under_every_goal() {
    let mut wins = [0; 4];
    for seed in 0..200 {
        let mut question = Question::default();
        (question.seed, question.goal) = (Some(seed), Goal::ALL[seed as usize % 5]);
        question.quotas = Some(Quotas::new().quota("Art", 0, 1).quota("Bio", 0, 5));
        let pairs = (0..4).flat_map(|person| {
            [
                (person.to_string(), "Art", 1),
                (person.to_string(), "Bio", 2),
            ]
        });
        let problem = Problem::from_pairs(pairs, &question).unwrap();
        let winner = || {
            solve(&problem)
                .flows()
                .position(|arc| arc.to == "Art" && !arc.flow.is_zero())
        };
        assert!(seed > 9 || winner() == winner());
        wins[winner().unwrap() / 2] += 1;
    }
    assert!(wins.iter().all(|wins| (30..=70).contains(wins)), "{wins:?}");
}
