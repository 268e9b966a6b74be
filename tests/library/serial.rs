//! The `serde` feature.

use std::fmt::Debug;

use fastrand::Rng;
use queenflow::{ArcSpec, ExactOutcome, Flow, Matching, Network};
use queenflow::{Assignment, AssignmentOutcome, Cut, Cycle, Exact, FloatAssignment};
use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::library::floats::network;
use crate::library::random::cost;

fn round_trip<Value: Serialize + DeserializeOwned + PartialEq + Debug>(value: &Value) {
    let text = serde_json::to_string(value).unwrap();
    assert_eq!(&serde_json::from_str::<Value>(&text).unwrap(), value);
}

#[test]
fn networks_and_outcomes_come_back_equal() {
    for seed in 0..200 {
        let mut rng = Rng::with_seed(seed);
        let mut network = network(&mut rng, 3, 4);
        let (source, sink) = (network.node(0).unwrap(), network.node(1).unwrap());
        let costs = [(); 4].map(|()| cost(&mut rng, seed));
        round_trip(&network.solve().unwrap());
        round_trip(&network.between(source, sink).min_cost_max_flow().unwrap());
        round_trip(
            &network
                .floats()
                .costs(&costs)
                .between(source, sink)
                .solve()
                .unwrap(),
        );
        round_trip(
            &FloatAssignment::dense(2, 2, &costs)
                .unwrap()
                .solve()
                .unwrap(),
        );
        network.add_node(i128::MIN);
        round_trip(&network);
    }
    round_trip(&Assignment::dense(1, 2, &[4, 3]).unwrap().solve().unwrap());
    round_trip(&Assignment::new(1, 2).unwrap().solve().unwrap());
}

#[test]
fn each_kind_of_exact_outcome_keeps_its_stored_form() {
    let mut network = Network::new();
    let [mine, port] = [0, 0].map(|supply| network.add_node(supply));
    network.add_arc(mine, port, ArcSpec::new()).unwrap();
    network.add_arc(port, mine, ArcSpec::new()).unwrap();
    let loaded = network.floats().supplies(&[0.75, -0.75]);
    for (question, stored) in [
        (
            loaded.clone().costs(&[0.5, 1.0]),
            r#"{"Optimal":{"cost":"0.375","unit":-2,"flows":[3,0],"potentials":["-0.5","0"],"value":0,"source_side":null}}"#,
        ),
        (
            loaded.clone().capacities(&[0.5, 1.0]),
            r#"{"Infeasible":{"cut":{"nodes":[0],"supply":3,"limit":2},"unit":-2}}"#,
        ),
        (
            loaded.clone().costs(&[0.5, -1.0]),
            r#"{"Unbounded":{"arcs":[0,1],"cost":"-0.5","feasible_flows":[4,1]}}"#,
        ),
        (
            loaded.between(mine, port),
            r#"{"Unlimited":{"arcs":[0],"feasible_flows":[3,0]}}"#,
        ),
    ] {
        let outcome: ExactOutcome = serde_json::from_str(stored).unwrap();
        assert_eq!(question.verify(&outcome), Ok(()), "{stored}");
        assert_eq!(serde_json::to_string(&outcome).unwrap(), stored);
        round_trip(&question.solve().unwrap());
    }
}

/// Reads `sound`, and refuses it after each one of the `changes`.
#[track_caller]
fn refuses<Value: DeserializeOwned>(sound: &str, changes: &[(&str, &str)]) {
    assert!(serde_json::from_str::<Value>(sound).is_ok());
    for (from, to) in changes {
        let changed = sound.replacen(from, to, 1);
        assert!(
            serde_json::from_str::<Value>(&changed).is_err(),
            "{changed}"
        );
    }
}

#[test]
fn a_broken_invariant_is_refused() {
    refuses::<Network>(
        r#"{"supplies":[1,-1],"arcs":[[0,1,{"lower":2,"capacity":3,"cost":4}]]}"#,
        &[
            ("[0,1", "[0,2"),
            ("3", "1"),
            ("2", &i128::MIN.to_string()),
            ("capacity", "capacty"),
        ],
    );
    refuses::<Cut>(
        r#"{"nodes":[0,2],"supply":5,"limit":4}"#,
        &[("0,2", "2,2"), ("0,2", ""), ("5", "4")],
    );
    refuses::<Cycle>(
        r#"{"arcs":[1],"cost":-3,"feasible_flows":[0,0]}"#,
        &[("1", "2"), ("1", ""), ("-3", "0")],
    );
    refuses::<Flow>(
        r#"{"value":7,"solution":{"cost":0,"flows":[],"potentials":[0,1]},"source_side":[0]}"#,
        &[("7", "-7"), ("[0]", "[2]"), ("[0]", "[0,1]")],
    );
    refuses::<Matching>(
        r#"{"cost":9,"pairs":[[0,1],[1,0]],"row_prices":[4,5],"column_prices":[0,0]}"#,
        &[
            ("9", "8"),
            ("[1,0]", "[1,1]"),
            ("[1,0]", "[2,0]"),
            ("[0,1],[1,0]", "[1,0],[0,1]"),
        ],
    );
    refuses::<AssignmentOutcome>(r#"{"Infeasible":[[0,1],[3]]}"#, &[("3", "3,4"), ("0", "1")]);
    refuses::<Exact>(r#""-2.25""#, &[("25", "250"), ("25", "5e3"), ("-2.25", "")]);
    refuses::<Cut<Exact>>(
        r#"{"cut":{"nodes":[0],"supply":5,"limit":4},"unit":-3}"#,
        &[("-3", "-2000000000")],
    );
}
