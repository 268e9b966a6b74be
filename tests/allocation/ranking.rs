//! The best answers of matrices and networks, against listing them all.

use fastrand::Rng;
use queenflow::{BestAssignments, Exact, NamedArc, Options, Problem, Question, Supplies};

use super::{json, saved, seeds};

/// Every way to give each of `rows` a column of its own.
fn injections(rows: usize, columns: usize) -> Vec<Vec<usize>> {
    (0..rows).fold(vec![Vec::new()], |starts, _| {
        let longer = |start: Vec<usize>| {
            Vec::from_iter(
                (0..columns)
                    .filter(|column| !start.contains(column))
                    .map(|column| [&start[..], &[column]].concat()),
            )
        };
        starts.into_iter().flat_map(longer).collect()
    })
}

#[test]
fn every_assignment_of_a_matrix_comes_once_and_in_exact_order() {
    for seed in seeds(24) {
        let rng = &mut Rng::with_seed(seed);
        let (rows, columns) = (rng.usize(..5), rng.usize(1..6));
        let cost = |_| match seed % 3 {
            _ if rng.u8(..8) == 0 => f64::INFINITY,
            0 => f64::from(rng.i8(-1..3)),
            1 => rng.f64(),
            _ => (rng.f64() - 0.5) * 10f64.powi(rng.i32(-200..200)),
        };
        let costs = Vec::from_iter((0..rows * columns).map(cost));
        let total = |pairs: &Vec<(usize, usize)>| {
            (pairs.iter()).try_fold(Exact::from(0), |sum, (row, column)| {
                Some(sum + Exact::from_f64(costs[row * columns + column])?)
            })
        };
        let pairs = |partners: Vec<usize>| {
            let mut pairs = Vec::from_iter(partners.into_iter().enumerate().map(|(one, other)| {
                if rows <= columns {
                    (one, other)
                } else {
                    (other, one)
                }
            }));
            pairs.sort_unstable();
            pairs
        };
        let mut all = Vec::from_iter(
            injections(rows.min(columns), rows.max(columns))
                .into_iter()
                .map(pairs),
        );
        all.retain(|pairs| total(pairs).is_some());
        let best = BestAssignments::of_doubles(rows, columns, &costs, &Options::new()).unwrap();
        let mut found = Vec::from_iter(best.map(Result::unwrap));
        assert!(found.iter().map(total).is_sorted(), "{seed}");
        found.sort_unstable();
        all.sort_unstable();
        assert_eq!(found, all, "{seed}");
    }
    assert!(BestAssignments::of_doubles(1, 1, &[f64::NAN], &Options::new()).is_err());
    assert!(BestAssignments::of_integers(2, 2, &[1], &Options::new()).is_err());
}

#[test]
fn unit_networks_rank_their_flows_and_keep_their_pins() {
    for seed in seeds(40) {
        let rng = &mut Rng::with_seed(seed);
        let mut arcs = vec![(0, 1, 2), (1, 2, 1), (2, 3, 3)];
        arcs.extend((0..6).map(|_| (rng.usize(..4), rng.usize(..4), rng.i64(-2..6))));
        let (mut question, fee) = (Question::default(), rng.i64(..3).rem_euclid(3));
        (question.sources, question.sinks) = (vec!["0".into()], vec!["3".into()]);
        (question.best, question.seed) = (Some(999), rng.bool().then_some(seed));
        question.supplies = Some(Supplies::new().cost("1", fee));
        let is_required =
            seed % 2 == 0 && arcs.iter().filter(|arc| (arc.0, arc.1) == (1, 2)).count() == 1;
        let is_forbidden = seed % 3 == 0;
        question.require.extend(is_required.then(|| "1=2".into()));
        question.forbid.extend(is_forbidden.then(|| "0=1".into()));
        let mut all = Vec::new();
        for used in (0..1 << arcs.len()).filter(|used| !is_required || used & 2 > 0) {
            let used = Vec::from_iter(
                arcs.iter()
                    .enumerate()
                    .filter(|(arc, _)| used >> arc & 1 > 0)
                    .map(|arc| arc.1),
            );
            let outflow = |node| {
                used.iter()
                    .map(|arc| i64::from(arc.0 == node) - i64::from(arc.1 == node))
                    .sum::<i64>()
            };
            if outflow(1) == 0
                && outflow(2) == 0
                && outflow(0) >= 0
                && !used
                    .iter()
                    .any(|arc| is_forbidden && (arc.0, arc.1) == (0, 1))
            {
                all.push((
                    -outflow(0),
                    used.iter()
                        .map(|arc| arc.2 + fee * i64::from(arc.0 == 1))
                        .sum::<i64>(),
                ));
            }
        }
        all.sort_unstable();
        let totals = Vec::from_iter(
            all.iter()
                .filter(|flow| flow.0 == all[0].0)
                .map(|flow| flow.1),
        );
        let arc = |&(from, to, cost): &(usize, usize, i64)| {
            NamedArc::new(&from.to_string(), &to.to_string())
                .capacity(1)
                .cost(cost)
        };
        let problem = Problem::from_arcs(arcs.iter().map(arc), &question).unwrap();
        let answers = Vec::from_iter(
            problem
                .answers(&Options::new())
                .map(|answer| json(&answer.unwrap())),
        );
        assert_eq!(
            Vec::from_iter(
                answers
                    .iter()
                    .filter_map(|answer| answer["objective"].as_i64())
            ),
            totals,
            "{seed}"
        );
        problem.verify_all(&saved(&answers)).unwrap();
    }
}
