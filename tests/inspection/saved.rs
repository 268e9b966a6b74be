//! `verify` on saved routes and sensitivity.

use serde_json::{Value, json};

use crate::inspection::shipping;
use crate::support::{Run, run};

fn verify(answer: &Value) -> Run {
    run(&["verify", "data/shipping.csv", "-"], answer.to_string())
}

fn saved(flags: &[&str]) -> Value {
    shipping(&[&["--json"], flags].concat()).records().remove(0)
}

#[test]
fn any_false_figure_is_rejected() {
    let answer = saved(&["--paths", "--sensitivity", "--partial"]);
    verify(&answer).exits(0);
    for (place, value) in [
        ("/capacity_values/3", json!(-2.5)),
        ("/capacity_flows/0", json!(1)),
        ("/cost_ranges/0/1", Value::Null),
        ("/marginal_costs/0/value", json!(9)),
        ("/paths/0/flow", json!(1)),
        ("/paths/0/flow", json!(-35)),
        ("/paths/0/unit_cost", json!(0)),
        ("/paths/0/nodes/0", json!("Bristol")),
        ("/paths/0/arcs/0", json!(2)),
        ("/paths/0/arcs/0", json!(0)),
        ("/paths/0/arcs/0", json!(i64::MIN)),
        ("/paths/0/arcs", json!([])),
        ("/paths", json!([])),
    ] {
        let mut changed = answer.clone();
        *changed.pointer_mut(place).unwrap() = value;
        let refusal = verify(&changed).exits(1);
        assert!(
            (refusal.out + &refusal.err).contains(place.split('/').nth(1).unwrap()),
            "{place}"
        );
    }
}

#[test]
fn another_split_is_accepted_unless_a_route_stops_halfway() {
    let mut answer = saved(&["--paths"]);
    let paths = answer["paths"].as_array_mut().unwrap();
    let place = paths
        .iter()
        .position(|path| path["arcs"] == json!([1, 6]))
        .unwrap();
    paths[place]["flow"] = json!(30);
    paths.push(json!({"nodes": ["Leeds", "Derby", "Norwich"], "arcs": [1, 6], "flow": 5, "unit_cost": 6.25}));
    verify(&answer).exits(0);

    let paths = answer["paths"].as_array_mut().unwrap();
    paths.pop();
    paths.push(json!({"nodes": ["Leeds", "Derby"], "arcs": [1], "flow": 5, "unit_cost": 2.5}));
    paths.push(json!({"nodes": ["Derby", "Norwich"], "arcs": [6], "flow": 5, "unit_cost": 3.75}));
    verify(&answer).exits(1);
}

#[test]
fn chosen_arcs_are_recorded_and_checked() {
    let mut answer = saved(&["--sensitivity", "--arc", "Derby -> London", "--arc", "1-2"]);
    let all = saved(&["--sensitivity"]);
    assert_eq!(answer["sensitivity_arcs"], json!([1, 2, 5]));
    assert_eq!(answer["cost_ranges"][2], all["cost_ranges"][4]);
    verify(&answer).exits(0);
    for wrong in [4, 7] {
        answer["sensitivity_arcs"][2] = json!(wrong);
        verify(&answer).exits(1);
    }
}

#[test]
fn an_infeasible_answer_has_no_routes() {
    let file = "tests/problems/cases/bottleneck.min";
    let mut answer = run(&["--json", "--paths", file], "")
        .exits(1)
        .records()
        .remove(0);
    answer["paths"] = json!([]);
    run(&["verify", file, "-"], answer.to_string()).exits(1);
}
