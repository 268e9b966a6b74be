use std::fs;

use serde_json::{Value, json};
use tempfile::TempDir;

use crate::support::{Run, run};

const SAMPLES: [&str; 3] = ["points", "data/points-depots.csv", "data/points-shops.csv"];
const TARGETS: &str = "name,x,y,weight\nc,0,1.5,2\nd,9,0,2\n";

/// Runs the command by Manhattan distance, with `sources` on standard input.
fn points(sources: impl AsRef<[u8]>, targets: &str, flags: &[&str]) -> Run {
    let folder = TempDir::new().unwrap();
    let path = folder.path().join("targets.csv");
    fs::write(&path, targets).unwrap();
    run(
        &[
            &[
                "points",
                "-",
                path.to_str().unwrap(),
                "--metric",
                "cityblock",
            ],
            flags,
        ]
        .concat(),
        sources,
    )
}

#[track_caller]
fn objective(sources: impl AsRef<[u8]>, targets: &str, flags: &[&str]) -> f64 {
    let done = points(sources, targets, &[flags, &["--json"]].concat()).exits(0);
    done.records()[0]["objective"].as_f64().unwrap()
}

#[test]
fn a_table_gives_one_answer_however_it_is_saved() {
    for sources in [
        "name,x,y,weight\na,0,0,3\nb,10,0,1\n",
        "\u{feff}Name;X;Y;Weight (kg)\r\na;0,0;0;3\r\nb;10,0;0;1\r\n",
        "Depots\n\ny\tsupply\tx\n0\t3\t0\n0\t1\t1e1\n",
        ",x,y,mass\n0,0,0,3\n1,10,0,1\n",
        "name,x,y,weight\na,0,0,3\nb,10,0,1\nTotal,,,4\n",
        "name,x,y,weight\na,0,0,3\nname,x,y,weight\nb,10,0,1\n",
        "city,east,north,amount,note\na,0,0,3,old\nb,10,0,1,new\n",
        "0 0\n0 0\n0 0\n10 0\n",
        "a,0,0\nb,0,0\nc,0,0\nd,10,0\n",
        ",0,1\n0,0,0\n1,0,0\n2,0,0\n3,10,0\n",
    ] {
        assert_eq!(objective(sources, TARGETS, &[]), 13.0, "{sources}");
    }
    assert_eq!(objective("1\n5\n", "depth\n2\n9\n", &[]), 2.5);
}

#[test]
fn what_is_left_out_is_named_and_flags_take_it_in() {
    let sources = "x,y,tonnes\n0,0,3\n10,0,1\n";
    points(sources, TARGETS, &[])
        .exits(2)
        .says("--columns supply=tonnes");
    points(sources, TARGETS, &["--json", "--columns", "ignore=tonnes"])
        .exits(0)
        .says(r#"left out: column "tonnes""#);
    assert_eq!(
        objective(sources, TARGETS, &["--columns", "supply=tonnes"]),
        13.0
    );
    assert_eq!(objective(sources, TARGETS, &["--axes", "y"]), 3.0);
    points(sources, TARGETS, &["--columns", "supply=tons"])
        .exits(2)
        .says("heads no column");
    points("lat,lon\n1,2\n", "lat,lon\n3,4\n", &[])
        .exits(2)
        .says("--metric haversine")
        .says("--axes lat,lon");
    points("lat,lon\n1,2\n", "lat,lon\n3,4\n", &["--axes", "lat,lon"]).exits(0);
}

#[test]
fn decimal_weights_are_exact_and_unequal_totals_are_refused() {
    let csv = points(
        "x,weight\n0,0.1\n1,0.2\n90,0.7\n",
        "x,weight\n0,0.3\n90,0.7\n",
        &["--output", "csv"],
    )
    .answer();
    assert_eq!(
        csv,
        "source,target,amount,distance,cost\n1,1,0.1,0,0\n2,1,0.2,1,0.2\n3,2,0.7,0,0\n"
    );
    let (sources, targets) = ("x,weight\n0,10000000\n", "x,weight\n3,10000001\n");
    points(sources, targets, &[])
        .exits(2)
        .says("the targets 10000001")
        .says("--normalize");
    assert_eq!(objective(sources, targets, &["--normalize"]), 3.0);
}

#[test]
fn bad_tables_are_refused_with_their_line_and_cause() {
    for (sources, words) in [
        (
            "x,y\n0,0\n1,\n",
            "line 3, column 2: the coordinate is missing",
        ),
        ("x,y\n0,0\nnan,1\n", "is not a finite number"),
        ("x,y\n0,0\n1e999,1\n", "beyond the range"),
        ("x,y\n0,0\n1e-999,1\n", "beyond the range"),
        ("x,y,weight\n0,0,5\n1,1,-1\n", "is negative"),
        ("x,y,weight\n0,0,0\n", "add up to 0"),
        ("x,z\n0,0\n", "the axes differ"),
        ("0,0,1\n2,3,4\n", "the axes differ"),
        ("x,y\n1e308,1e308\n", "beyond the range"),
        ("x,y\n", "no points"),
        ("", "no column of coordinates"),
    ] {
        points(sources, TARGETS, &[]).exits(2).says(words);
    }
}

#[test]
fn verification_vouches_for_every_field() {
    let saved = run(
        &[&SAMPLES[..], &["--metric", "cityblock", "--json"]].concat(),
        "",
    )
    .records()
    .remove(0);
    let verify = |saved: &Value, flags: &[&str]| {
        run(
            &[&SAMPLES[..], &["--verify", "-"], flags].concat(),
            saved.to_string(),
        )
    };
    let text = run(
        &[&SAMPLES[..], &["--metric", "euclidean", "--json"]].concat(),
        "",
    )
    .answer();
    assert!(
        run(&[&SAMPLES[..], &["--verify", "-"]].concat(), text)
            .exits(0)
            .out
            .starts_with("verified")
    );
    verify(&saved, &["--metric", "euclidean"]).exits(1);
    for (pointer, value, words) in [
        ("/status", json!("infeasible"), "status"),
        ("/objective", json!(1), "objective"),
        ("/flow_value", json!(99), "flow_value"),
        ("/metric", json!("euclidean"), "rejected"),
        ("/plan/0/from", json!("East"), "entry 1"),
        ("/plan/1/amount", json!(0.5), "entry 2"),
        ("/plan/0/units", json!("1"), r#"source "North""#),
        ("/plan/0/target", json!(7), "not of these points"),
        ("/plan/0/source", json!(0), "malformed"),
        (
            "/potential_exponent",
            json!(i32::MAX),
            "not of these points",
        ),
        (
            "/source_potentials/1",
            json!("5"),
            "do not add up to their distance",
        ),
        ("/target_potentials", json!([]), "not of these points"),
    ] {
        let mut forged = saved.clone();
        *forged.pointer_mut(pointer).unwrap() = value;
        let done = verify(&forged, &[]).exits(1);
        assert!(done.out.contains(words), "{pointer}: {done:?}");
    }
    let mut forged = saved;
    forged["remark"] = json!("unchecked");
    verify(&forged, &[]).exits(2).says("unknown field");
}

#[test]
fn names_stay_text_in_the_report_and_the_csv() {
    let folder = TempDir::new().unwrap();
    let path = folder.path().join("plan.html");
    let flags = ["--report", path.to_str().unwrap(), "--output", "csv"];
    let csv = points("name,x,y\n<b>&,0,0\n=1+1,9,1\n", TARGETS, &flags).answer();
    assert!(csv.contains("\n'=1+1,d,2,1,2\n"), "{csv}");
    let page = fs::read_to_string(path).unwrap();
    assert!(page.contains("&lt;b&gt;&amp;") && !page.contains("<b>"));
    assert_eq!(
        page.matches("node source").count(),
        3,
        "two sources and the legend"
    );
}
