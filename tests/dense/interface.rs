//! Types, layouts, threads, bad input, and what the checker refuses.

use std::time::Duration;

use fastrand::Rng;
use queenflow::{Control, CostMatrix, Error, Exact, MatrixEntry, MatrixOutcome, MatrixTask};

use crate::dense::kinds::{KINDS, matrix, solved};

const INF: f64 = f64::INFINITY;

fn square(costs: &[f64]) -> CostMatrix<'_> {
    let side = costs.len().isqrt();
    CostMatrix::row_major(costs, side, side)
        .unwrap()
        .with_potentials(true)
}

fn refusal(matrix: CostMatrix<'_>, task: MatrixTask<'_>) -> String {
    matrix.solve(task).unwrap_err().to_string()
}

fn optima<T: MatrixEntry>(costs: &[T], rows: usize, columns: usize) -> Vec<Exact> {
    let by_column = (0..costs.len()).map(|place| costs[place % rows * columns + place / rows]);
    let by_column = Vec::from_iter(by_column);
    let (supplies, demands) = (vec![columns as u64; rows], vec![rows as u64; columns]);
    let tasks = [
        MatrixTask::Assign,
        MatrixTask::AssignWithin(-400.5),
        MatrixTask::TransportUnits(&supplies, &demands),
    ];
    let optimum = |task| {
        let [one, other] = [
            CostMatrix::row_major(costs, rows, columns),
            CostMatrix::column_major(&by_column, rows, columns),
        ]
        .map(|matrix| solved(matrix.unwrap(), task, "layout").unwrap().cost());
        assert_eq!(one, other);
        one
    };
    tasks.map(optimum).to_vec()
}

#[test]
fn every_type_and_layout_gives_the_same_optimum() {
    let mut rng = Rng::with_seed(4);
    for (rows, columns) in [(7, 7), (35, 6), (3, 300), (300, 3)] {
        let costs = Vec::from_iter((0..rows * columns).map(|_| rng.i16(..)));
        fn all<T: From<i16>>(costs: &[i16]) -> Vec<T> {
            costs.iter().map(|&cost| cost.into()).collect()
        }
        let expected = optima::<f64>(&all(&costs), rows, columns);
        assert_eq!(optima::<f32>(&all(&costs), rows, columns), expected);
        assert_eq!(optima::<i64>(&all(&costs), rows, columns), expected);
        assert_eq!(optima::<i32>(&all(&costs), rows, columns), expected);
    }
}

#[test]
fn threads_change_no_answer() {
    let costs = matrix(&mut Rng::with_seed(5), KINDS[1].1, (520, 520), false);
    let [one, three] = [1, 3].map(|threads| {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build();
        pool.unwrap()
            .install(|| square(&costs).solve(MatrixTask::Assign).unwrap())
    });
    assert_eq!(one, three);
}

#[test]
fn a_stack_keeps_its_order_and_each_error() {
    let costs = [[1.0, 2.0, 4.0, 3.0], [f64::NAN; 4], [INF, 1.0, INF, 2.0]];
    let stack = costs.each_ref().map(|costs| square(costs));
    let singly = stack
        .each_ref()
        .map(|matrix| matrix.solve(MatrixTask::Assign));
    assert_eq!(CostMatrix::solve_each(&stack, MatrixTask::Assign), singly);
    assert!(singly[0].is_ok() && singly[1].is_err());
}

#[test]
fn empty_problems_have_empty_plans() {
    for (rows, columns) in [(0, 0), (0, 3), (3, 0)] {
        let matrix = CostMatrix::row_major::<f64>(&[], rows, columns).unwrap();
        let plan = solved(matrix, MatrixTask::Assign, "empty").unwrap();
        assert_eq!((plan.shipments(), plan.cost()), (&[][..], 0.into()));
    }
    let nothing = MatrixTask::TransportWeights(&[0.0; 2], &[0.0; 2]);
    let plan = solved(square(&[1.0, INF, -2.0, 3.0]), nothing, "no weight").unwrap();
    assert_eq!(plan.shipments(), []);
}

#[test]
fn bad_input_is_named() {
    let costs = [1.0, 2.0, 3.0, 4.0, f64::NAN, 6.0];
    let matrix = CostMatrix::column_major(&costs, 2, 3).unwrap();
    assert_eq!(
        refusal(matrix, MatrixTask::Assign),
        "the cost at row 0, column 2 is NaN"
    );
    assert_eq!(
        refusal(
            square(&[0.0, INF, 0.0, 0.0]).maximize(true),
            MatrixTask::Assign
        ),
        "the cost at row 0, column 1 is inf, but only -inf forbids a pair"
    );
    for (task, words) in [
        (MatrixTask::AssignWithin(f64::NAN), "the limit is NaN"),
        (MatrixTask::TransportWeights(&[1.0], &[1.0]), "are 1 by 1"),
        (
            MatrixTask::TransportWeights(&[2.0, -1.0], &[0.5; 2]),
            "supply 1 is -1.0",
        ),
        (
            MatrixTask::TransportWeights(&[0.5; 2], &[0.5, 0.501]),
            "up to 1.0, but the demands to 1.001",
        ),
        (
            MatrixTask::TransportUnits(&[1, 2], &[2, 2]),
            "up to 3, but the demands to 4",
        ),
        (
            MatrixTask::TransportUnits(&[u64::MAX; 2], &[u64::MAX; 2]),
            "the total supply is limited",
        ),
    ] {
        let message = refusal(square(&[0.0; 4]), task);
        assert!(message.contains(words), "{message}");
    }
    assert!(CostMatrix::row_major(&costs, 2, 2).is_err());
    assert!(CostMatrix::row_major::<f64>(&[], usize::MAX, 0).is_err());
}

#[test]
fn weights_of_any_size_are_kept_where_they_fit() {
    for unit in [5e-324, 1.0, f64::MAX / 4.0] {
        let (supplies, demands) = ([unit, 4.0 * unit], [4.0 * unit, unit]);
        let task = MatrixTask::TransportWeights(&supplies, &demands);
        let plan = solved(square(&[1.0, 0.0, 0.0, 1.0]), task, "weights").unwrap();
        let weights = plan.shipments().iter().map(|pair| plan.weight(pair.units));
        assert_eq!(Vec::from_iter(weights), supplies);
    }
}

#[test]
fn an_infeasible_matrix_has_its_reason() {
    let costs = [1.0, INF, INF, 2.0, INF, INF];
    let reason =
        |matrix: Result<CostMatrix<'_>, Error>| match matrix.unwrap().solve(MatrixTask::Assign) {
            Ok(MatrixOutcome::Infeasible(shortage)) => shortage.to_string(),
            other => panic!("{other:?}"),
        };
    assert_eq!(
        reason(CostMatrix::row_major(&costs, 2, 3)),
        "rows 0 and 1 can be paired only with column 0, and that is not enough"
    );
    assert_eq!(
        reason(CostMatrix::column_major(&costs, 3, 2)),
        "columns 0 and 1 can be paired only with row 0, and that is not enough"
    );
    assert_eq!(
        reason(CostMatrix::row_major(&[INF; 2], 1, 2)),
        "every pair of row 0 is forbidden"
    );
}

#[test]
fn the_checker_refuses_the_answers_to_other_problems() {
    let task = MatrixTask::Assign;
    let costs = [1.0, 1.0, 0.0, 0.0, 0.0, 9.0, 0.0, 9.0, 9.0];
    let outcome = square(&costs).solve(task).unwrap();
    let flaw = |matrix: CostMatrix<'_>, task, outcome| {
        matrix.check(task, outcome).unwrap_err().to_string()
    };
    for (place, cost, words) in [
        (8, -9.0, "better than"),
        (2, 5e-324, "cost is not"),
        (2, INF, "forbidden"),
    ] {
        let mut changed = costs;
        changed[place] = cost;
        assert!(
            flaw(square(&changed), task, &outcome).contains(words),
            "{words}"
        );
    }
    assert!(flaw(square(&costs).maximize(true), task, &outcome).contains("better than"));
    assert!(flaw(square(&costs[..4]), task, &outcome).contains("another shape"));
    let more = MatrixTask::TransportUnits(&[2, 1, 1], &[1, 1, 2]);
    assert!(flaw(square(&costs), more, &outcome).contains("unmet"));
    let bare = square(&costs).with_potentials(false).solve(task).unwrap();
    assert!(flaw(square(&costs), task, &bare).contains("no potentials"));

    let crowded = square(&[1.0, INF, 2.0, INF]).solve(task).unwrap();
    assert!(flaw(square(&[1.0, INF, 2.0, 3.0]), task, &crowded).contains("leaves it out"));
    let optional = MatrixTask::AssignWithin(5.0);
    assert!(flaw(square(&[1.0, INF, 2.0, INF]), optional, &crowded).contains("are enough"));
}

#[test]
fn a_time_limit_stops_the_work() {
    let costs = vec![1.0; 300 * 300];
    let matrix = square(&costs).control(Control::new().time_limit(Duration::ZERO));
    assert_eq!(matrix.solve(MatrixTask::Assign), Err(Error::TimeLimit));
}
