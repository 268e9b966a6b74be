use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::time::Duration;

use fastrand::Rng;
use queenflow::{
    ArcSpec, Control, Error, Metric, Network, Outcome, PointPlan, PointSet, transport_points,
};

use crate::points::clouds::{Cloud, METRICS, proven};

/// Asserts that the general engine finds no cheaper flow, when each distance is a whole number of
/// 2^-`bits`.
#[track_caller]
fn assert_least(plan: &PointPlan, sources: &Cloud, targets: &Cloud, metric: Metric, bits: i32) {
    let cost = |source, target| {
        (sources.distance(source, targets, target, metric) * 2f64.powi(bits)) as i128
    };
    let mut network = Network::new();
    let [tails, heads] = [(sources, 1), (targets, -1)].map(|(cloud, sign)| {
        let supplies = cloud.weights.iter().map(|&weight| sign * weight as i64);
        supplies
            .map(|supply| network.add_node(supply))
            .collect::<Vec<_>>()
    });
    for (source, &tail) in tails.iter().enumerate() {
        for (target, &head) in heads.iter().enumerate() {
            network
                .add_arc(tail, head, ArcSpec::new().cost(cost(source, target)))
                .unwrap();
        }
    }
    let Outcome::Optimal(solution) = network.solve().unwrap() else {
        panic!("the totals are equal");
    };
    let ours: i128 = plan
        .moves()
        .map(|(source, target, amount)| amount as i128 * cost(source, target))
        .sum();
    assert_eq!(
        ours,
        solution.cost(),
        "{metric}: {sources:?} to {targets:?}"
    );
    let total = ours as f64 / 2f64.powi(bits);
    assert!((plan.cost() - total).abs() <= 1e-15 * total);
}

#[test]
fn the_general_engine_finds_no_cheaper_plan() {
    for seed in 0..300 {
        let rng = &mut Rng::with_seed(seed);
        let largest = if seed % 20 == 0 { 120 } else { 20 };
        let (dimension, total) = ([1, 2, 2, 3, 5][rng.usize(..5)], rng.usize(1..4 * largest));
        let [sources, targets] =
            [(); 2].map(|()| Cloud::whole(rng.usize(1..largest), dimension, total, rng));
        let metric = METRICS[seed as usize % 3];
        let plan = proven(&sources, &targets, metric);
        assert_least(&plan, &sources, &targets, metric, 52);

        let (prices, offers) = (plan.source_potentials(), plan.target_potentials());
        let slack = |source: usize, target: usize| {
            sources.distance(source, &targets, target, metric) - prices[source] - offers[target]
        };
        assert!(
            plan.moves()
                .all(|(source, target, _)| slack(source, target).abs() < 1e-9)
        );
        assert!(
            (0..prices.len())
                .all(|source| (0..offers.len()).all(|target| slack(source, target) > -1e-9))
        );
    }
}

#[test]
fn the_last_digit_of_a_distance_counts() {
    // On a slanted line, most plans tie but for the rounding of the square roots.
    for seed in 0..20 {
        let rng = &mut Rng::with_seed(seed);
        let [sources, targets] = [0.0, 50.0].map(|start| {
            let along = (0..30).map(|_| start + f64::from(rng.u8(..45)));
            Cloud {
                coordinates: along.flat_map(|along| [along, 2.0 * along]).collect(),
                dimension: 2,
                weights: vec![1.0; 30],
            }
        });
        let plan = proven(&sources, &targets, Metric::Euclidean);
        assert_least(&plan, &sources, &targets, Metric::Euclidean, 52);
    }
}

#[test]
fn plans_of_real_points_pass_the_check_over_all_pairs() {
    let draws: [fn(&mut Rng) -> f64; 6] = [
        Rng::f64,
        |rng| rng.f64().powi(9) - 0.001,
        |rng| 1e9 + rng.f64(),
        |rng| f64::from(rng.u8(..12)) * 0.1,
        |rng| rng.f64() * if rng.u8(..50) == 0 { 1e15 } else { 1.0 },
        |rng| (rng.f64() - 0.5) * 10f64.powi(rng.i32(-140..140)),
    ];
    let shapes = [
        (60, 70, 2),
        (70, 5, 2),
        (3, 50, 3),
        (30, 20, 1),
        (30, 40, 3),
        (12, 9, 64),
    ];
    for (seed, (rows, columns, dimension)) in (0..).zip(shapes) {
        let rng = &mut Rng::with_seed(seed);
        for (draw, metric) in draws
            .iter()
            .flat_map(|draw| METRICS.map(|metric| (draw, metric)))
        {
            let [sources, targets] =
                [rows, columns].map(|count| Cloud::real(count, dimension, rng, draw));
            proven(&sources, &targets, metric);
        }
    }
}

#[test]
fn neither_scale_nor_a_far_pair_changes_the_plan() {
    let rng = &mut Rng::with_seed(1);
    let clouds = [(); 2].map(|()| Cloud {
        weights: vec![1.0; 100],
        ..Cloud::real(100, 2, rng, Rng::f64)
    });
    for metric in METRICS {
        let plain = proven(&clouds[0], &clouds[1], metric);
        for exponent in [-900, -200, 200, 1000] {
            let [mut sources, mut targets] = clouds.clone();
            let values = sources
                .coordinates
                .iter_mut()
                .chain(&mut targets.coordinates);
            values.for_each(|value| *value *= 2f64.powi(exponent));
            assert!(proven(&sources, &targets, metric).moves().eq(plain.moves()));
        }
        for far in [1e8, 1e30, -1e250] {
            let [sources, targets] = clouds.clone().map(|mut cloud| {
                cloud.coordinates.extend([far, far]);
                cloud.weights.push(1.0);
                cloud
            });
            let cost = proven(&sources, &targets, metric).cost();
            assert!(
                (cost / plain.cost() - 1.0).abs() < 1e-15,
                "{metric} beside {far}: {cost}"
            );
        }
    }
}

#[test]
fn the_number_of_threads_does_not_change_the_plan() {
    let rng = &mut Rng::with_seed(2);
    let [sources, targets] = [1100, 1000].map(|count| Cloud::real(count, 2, rng, Rng::f64));
    for metric in [Metric::SquaredEuclidean, Metric::Manhattan] {
        let [one, three] = [1, 3].map(|threads| {
            let pool = rayon::ThreadPoolBuilder::new()
                .num_threads(threads)
                .build()
                .unwrap();
            pool.install(|| proven(&sources, &targets, metric))
        });
        assert!(one.moves().eq(three.moves()));
        assert_eq!(one.source_potentials(), three.source_potentials());
    }
}

#[test]
fn points_without_weights_share_the_total() {
    let (two, three) = (
        PointSet::new(&[0.0, 6.0], 1).unwrap(),
        PointSet::new(&[0.0, 3.0, 6.0], 1).unwrap(),
    );
    let cost = |sources, targets| {
        transport_points(sources, targets, Metric::Euclidean, &Control::new())
            .unwrap()
            .cost()
    };
    assert_eq!(cost(two, three), 1.0);
    assert_eq!(cost(two.weights(&[6.0, 0.0]).unwrap(), three), 18.0);
    assert_eq!(cost(three, two.weights(&[6.0, 0.0]).unwrap()), 18.0);
}

#[test]
fn the_check_refuses_the_plan_of_other_points() {
    let rng = &mut Rng::with_seed(3);
    let [sources, targets] = [(); 2].map(|()| Cloud::real(20, 2, rng, Rng::f64));
    let plan = proven(&sources, &targets, Metric::SquaredEuclidean);
    let flaw = |change: &dyn Fn(&mut Cloud)| {
        let mut other = sources.clone();
        change(&mut other);
        plan.check(other.set(), targets.set(), &Control::new())
            .unwrap_err()
            .to_string()
    };
    assert!(flaw(&|cloud| cloud.coordinates[0] += 1e-13).contains("the plan joins source 0"));
    assert!(flaw(&|cloud| cloud.weights.swap(1, 2)).contains("the amounts of source 1"));
    // Source 6 weighs nothing, and its potential is the highest that its place allows.
    let nearer = |cloud: &mut Cloud| {
        let prices = plan.target_potentials();
        let offer = |&target: &usize| {
            sources.distance(6, &targets, target, Metric::SquaredEuclidean) - prices[target]
        };
        let best = (0..20)
            .min_by(|one, other| offer(one).total_cmp(&offer(other)))
            .unwrap();
        cloud.coordinates[12] = targets.coordinates[2 * best];
    };
    assert!(flaw(&nearer).contains("the potentials of source 6"));
}

#[test]
fn bad_input_is_refused_with_its_cause() {
    let says = |error: Error, words: &str| assert!(error.to_string().contains(words), "{error}");
    says(PointSet::new(&[], 2).unwrap_err(), "at least one point");
    says(PointSet::new(&[1.0; 3], 2).unwrap_err(), "no whole number");
    says(PointSet::new(&[0.0, f64::NAN], 1).unwrap_err(), "index 1");
    let line = PointSet::new(&[0.0, 1.0], 1).unwrap();
    let weighted = |weights| line.weights(weights).unwrap();
    says(line.weights(&[1.0]).unwrap_err(), "number of weights");
    let error = |sources, targets| {
        transport_points(sources, targets, Metric::default(), &Control::new()).unwrap_err()
    };
    says(
        error(line, PointSet::new(&[0.0, 1.0], 2).unwrap()),
        "dimension",
    );
    says(error(line, weighted(&[2.0, -1.0])), "negative");
    says(
        error(weighted(&[1.0, 1.0]), weighted(&[1.0, 2.0])),
        "add up to",
    );
    says(error(weighted(&[0.0, 0.0]), line), "every weight is 0");
    says(
        error(line, PointSet::new(&[1e300, 1e-300], 1).unwrap()),
        "too small",
    );
    let hurried = Control::new().time_limit(Duration::ZERO);
    assert_eq!(
        transport_points(line, line, Metric::default(), &hurried).unwrap_err(),
        Error::TimeLimit
    );
}

#[test]
fn points_in_many_dimensions_can_be_cancelled_while_they_are_put_in_order() {
    const DIMENSION: usize = 24;
    let rng = &mut Rng::with_seed(0);
    let coordinates = Vec::from_iter((0..3000 * DIMENSION).map(|_| rng.f64()));
    let set = PointSet::new(&coordinates, DIMENSION).unwrap();
    let (asked, pivots) = (AtomicU64::new(0), Arc::new(AtomicU64::new(0)));
    let seen = Arc::clone(&pivots);
    let control = Control::new()
        .on_progress(move |progress| seen.store(progress.done, Relaxed))
        .cancel_when(move || asked.fetch_add(1, Relaxed) >= 2 * DIMENSION as u64);
    let outcome = transport_points(set, set, Metric::default(), &control);
    assert_eq!(outcome.unwrap_err(), Error::Cancelled);
    assert_eq!(pivots.load(Relaxed), 0);
}
