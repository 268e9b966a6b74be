//! Points on the globe, and depots with room to spare.

use std::fs;

use fastrand::Rng;
use queenflow::{
    AtMost, Control, Metric, Options, PointSet, Problem, Question, Supplies, transport_points,
};
use tempfile::TempDir;

use super::seeds;
use crate::support::{Run, run};

/// By the angle between two vectors, which shares no formula with the haversine.
fn distance(metric: Metric, one: &[f64], other: &[f64]) -> f64 {
    let [across, along] = [0, 1].map(|axis| (one[axis] - other[axis]).abs());
    let vector = |point: &[f64]| {
        let [latitude, longitude] = [point[0], point[1]].map(f64::to_radians);
        [
            latitude.cos() * longitude.cos(),
            latitude.cos() * longitude.sin(),
            latitude.sin(),
        ]
    };
    let length = |sign: f64| {
        vector(one)
            .iter()
            .zip(vector(other))
            .map(|(one, other)| (one + sign * other).powi(2))
            .sum::<f64>()
            .sqrt()
    };
    match metric {
        Metric::Haversine => 2.0 * 6371.0088 * length(-1.0).atan2(length(1.0)),
        Metric::Manhattan => across + along,
        Metric::Euclidean => across.hypot(along),
        _ => across * across + along * along,
    }
}

#[test]
fn plans_cost_what_the_general_engines_find() {
    for seed in seeds(48) {
        let rng = &mut Rng::with_seed(seed);
        let metric = [
            Metric::Haversine,
            Metric::Manhattan,
            Metric::Euclidean,
            Metric::SquaredEuclidean,
        ][seed as usize % 4];
        let at_most = [None, Some(AtMost::Supply), Some(AtMost::Demand)][seed as usize % 3];
        let count = rng.usize(1..7);
        let mut degrees = |range: f64| (rng.f64() * 8.0 - 4.0).round() * range / 4.1;
        let places = [0, 1]
            .map(|_| Vec::from_iter((0..count).flat_map(|_| [degrees(90.0), degrees(180.0)])));
        let weights = Vec::from_iter((0..count).map(|_| f64::from(rng.u8(1..5))));
        let weights =
            [AtMost::Supply, AtMost::Demand].map(|side| {
                Vec::from_iter(weights.iter().map(|weight| {
                    weight + f64::from(rng.u8(..3) * u8::from(at_most == Some(side)))
                }))
            });
        let [sources, targets] =
            [(0, AtMost::Supply), (1, AtMost::Demand)].map(|(side, limited)| {
                let set = PointSet::new(&places[side], 2)
                    .unwrap()
                    .weights(&weights[side])
                    .unwrap();
                if at_most == Some(limited) {
                    set.at_most()
                } else {
                    set
                }
            });
        let plan = transport_points(sources, targets, metric, &Control::new()).unwrap();
        plan.check(sources, targets, &Control::new()).unwrap();

        let (mut question, mut supplies, mut lanes) =
            (Question::default(), Supplies::new(), Vec::new());
        for (index, source) in places[0].chunks(2).enumerate() {
            supplies = supplies
                .supply(&format!("s{index}"), weights[0][index])
                .demand(&format!("t{index}"), weights[1][index]);
            for (other, target) in places[1].chunks(2).enumerate() {
                lanes.push((
                    format!("s{index}"),
                    format!("t{other}"),
                    distance(metric, source, target),
                ));
            }
        }
        (question.supplies, question.at_most) = (Some(supplies), at_most);
        let answer = Problem::from_pairs(lanes, &question)
            .unwrap()
            .solve(&Options::new())
            .unwrap();
        let cost = answer.objective().unwrap().to_f64();
        assert!(
            (plan.cost() - cost).abs() <= 1e-9 * cost,
            "{seed}: {} {cost}",
            plan.cost()
        );
    }
}

fn points(depots: &str, shops: &str, flags: &[&str], input: &str) -> Run {
    let folder = TempDir::new().unwrap();
    let paths = [("depots.csv", depots), ("shops.csv", shops)].map(|(name, text)| {
        fs::write(folder.path().join(name), text).unwrap();
        folder.path().join(name).display().to_string()
    });
    run(&[&["points", &paths[0], &paths[1]], flags].concat(), input)
}

#[test]
fn latitude_and_longitude_go_by_their_headers() {
    let (paris, flags) = (
        "name,Longitude,Latitude\nParis,2.3522,48.8566\n",
        ["--metric", "haversine", "--json"],
    );
    let plan = points("name,lat,lon\nLondon,51.5074,-0.1278\n", paris, &flags, "").exits(0);
    assert!((plan.records()[0]["objective"].as_f64().unwrap() - 343.56).abs() < 0.01);
    points("name,x,y\nLondon,-0.1278,51.5074\n", paris, &flags, "")
        .exits(2)
        .says("--axes");
    points("name,lat,lon\nPerth,115.9,-31.9\n", paris, &flags, "")
        .exits(2)
        .says("latitude within");
}

#[test]
fn a_plan_with_room_to_spare_is_proven_and_cannot_be_forged() {
    let (depots, shops) = (
        "name,x,y,weight\nfar,9,0,5\nnear,1,0,2\n",
        "name,x,y\na,0,0\nb,0,1\n",
    );
    points(depots, "x,y,weight\n0,0,2\n", &[], "")
        .exits(2)
        .says("--at-most supply");
    points(depots, shops, &["--at-most", "demand"], "")
        .exits(2)
        .says("--at-most supply");
    let plan = points(depots, shops, &["--at-most", "supply", "--json"], "").exits(0);
    let mut answer = plan.records().remove(0);
    assert_eq!([&answer["objective"], &answer["flow_value"]], [3.0, 2.0]);
    points(depots, shops, &["--verify", "-"], &plan.out).exits(0);
    // Prices that prove the far depot's plan among those that leave the near one idle.
    for step in answer["plan"].as_array_mut().unwrap() {
        (step["source"], step["from"]) = (1.into(), "far".into());
    }
    (answer["objective"], answer["potential_exponent"]) = (163.into(), 0.into());
    (answer["source_potentials"], answer["target_potentials"]) =
        (vec!["0", "-80"].into(), vec!["81", "82"].into());
    let verdict = points(depots, shops, &["--verify", "-"], &answer.to_string())
        .exits(1)
        .out;
    assert!(verdict.contains("does not suit what it keeps"), "{verdict}");
}
