//! What the binary writes for networks and matrices, and which flags it refuses.

use crate::support::run;

const BETWEEN: [&str; 4] = ["--source", "s", "--sink", "t"];
const SLOPES: &str = include_str!("cases/equal_slope.edges.csv");

fn between(flags: &[&str], input: &str) -> crate::support::Run {
    run(&[flags, &BETWEEN].concat(), input)
}

#[test]
fn the_reason_for_no_optimum_is_told_in_the_file_s_names() {
    let bounds = "from,to,capacity,cost,lower\n";
    for (flags, input, told) in [
        (
            &[][..],
            include_str!("cases/bottleneck.min"),
            "nodes 1, 2 and 3 supply 9, but the arcs leaving them carry at most 7",
        ),
        (
            &[],
            "p min 2 0\nn 1 0.9\nn 2 -0.6\n",
            "supplies total 0.9, but demands total 0.6",
        ),
        (
            &[],
            ",X,Y,Z\nA,1,,\nB,,2,3\nC,1,,\n",
            "rows A and C share only column X",
        ),
        (
            &[],
            ",X,Y\nA,1,\nB,2,\nC,1,\n",
            "column Y cannot be paired with any row",
        ),
        (
            &BETWEEN,
            &format!("{bounds}s,a,5,1,0\na,t,9,1,7\n"),
            "a must send at least 7, but the arcs entering it carry at most 5",
        ),
        (
            &["--source", "s", "--sink", "t", "--flow-limit", "2"],
            &format!("{bounds}s,t,9,1,7\n"),
            "t must receive at least 7, but no arc leaves it and it can keep at most 2",
        ),
        (
            &BETWEEN,
            "from,to,cost\ns,a,1\na,t,1\n",
            "the path s -> a -> t has unlimited capacity",
        ),
        (
            &["--maximize"],
            "from,to,cost\na,a,1.5\n",
            "the cycle a -> a has unlimited capacity, and each unit sent round it costs 1.5",
        ),
    ] {
        let out = run(flags, input).exits(1).out;
        assert_eq!(
            out.lines().next().unwrap().rsplit_once(": ").unwrap().1,
            told
        );
    }
}

#[test]
fn tables_list_flows_pairs_and_breakpoints() {
    let flows = between(&["--output", "csv"], SLOPES).answer();
    assert_eq!(
        flows,
        "from,to,flow,cost\ns,t,2,5\ns,a,3,2\na,t,3,3\ns,t,1,8\n"
    );
    assert_eq!(
        between(&["--output", "csv", "--curve"], SLOPES).answer(),
        "flow,cost\n0,0\n5,25\n6,33\n"
    );
    assert_eq!(
        run(&["--output", "csv"], "4,1\n2,3.5\n").answer(),
        "row,column,cost\n1,2,1\n2,1,2\n"
    );
    assert_eq!(
        run(
            &["--output", "dimacs"],
            "p min 2 2\nn 1 1\nn 2 -1\na 1 2 0 1 4\na 1 2 0 1 3\n"
        )
        .answer(),
        "s 3\nf 1 2 0\nf 1 2 1\n"
    );
    run(
        &["--output", "csv", "tests/problems/cases/bottleneck.min"],
        "",
    )
    .exits(1)
    .says("carry at most 7");
}

#[test]
fn names_stay_text_in_every_output() {
    let edges = "from,to,capacity,cost\ns,\"=1+1,\"\"\\N&\u{1b}\",1,1\n\"=1+1,\"\"\\N&\u{1b}\",-5,1,1\n-5,t,1,1\n";
    assert!(
        between(&["--output", "csv"], edges)
            .answer()
            .contains("\n\"'=1+1,\"\"\\N&\u{1b}\",-5,1,1\n")
    );
    assert_eq!(
        between(&["--json"], edges).records()[0]["nodes"][1],
        "=1+1,\"\\N&\u{1b}"
    );
    assert!(
        between(&["dot"], edges)
            .answer()
            .contains(r#"label = "=1+1,\"\\N&amp;\\u{1b}""#)
    );
    for flags in [&[][..], &["--output", "dimacs"]] {
        assert!(!between(flags, edges).answer().contains('\u{1b}'));
    }
}

#[test]
fn dot_gives_each_arc_its_numbers_and_marks_what_is_in_the_way() {
    let arcs = |flags: &[&str], status| -> Vec<String> {
        let dot = run(&[&["dot"], flags].concat(), "").exits(status).out;
        dot.lines()
            .filter(|line| line.contains("capacity="))
            .map(String::from)
            .collect()
    };
    let plan = [
        "data/shipping.csv",
        "--supplies",
        "data/shipping-supplies.csv",
        "--used-only",
    ];
    assert_eq!((arcs(&plan[..3], 0).len(), arcs(&plan, 0).len()), (6, 5));
    assert!(
        arcs(&plan, 0)
            .iter()
            .any(|arc| arc.contains(r#"capacity="45" cost="3.75" flow="35""#))
    );
    assert_eq!(
        arcs(&["--used-only", "tests/problems/cases/bottleneck.min"], 1).len(),
        2
    );
    assert_eq!(
        arcs(
            &[
                "--used-only",
                "tests/problems/cases/inf_negative_cycle.edges.csv"
            ],
            1
        )
        .len(),
        3
    );
}

#[test]
fn a_flag_that_does_not_apply_is_refused() {
    for (arguments, cause) in [
        ("data/staff.csv --flow-limit 2", "--flow-limit needs"),
        (
            "data/staff.csv --partial --flow-limit 1.5",
            "not a whole number of pairs",
        ),
        ("data/staff.csv --curve", "--curve needs"),
        ("data/pipes.max --maximize", "--maximize needs costs"),
        ("data/pipes.max --partial", "--partial does not apply"),
        ("data/pipes.max --flow-limit -1", "negative"),
        ("data/pipes.max --source 2 --sink 2", "the same node"),
        (
            "data/pipes.max --source 1 --sink 9",
            "whose nodes are 1 to 5",
        ),
        (
            "data/pipes.max --supplies data/shipping-supplies.csv",
            "only to an edge list",
        ),
        ("data/pipes.max --json --output csv", "cannot be used with"),
        ("data/sample.txt --output csv", "--output does not apply"),
        ("data/sample.txt --decimals 2", "--decimals does not apply"),
        ("data/shipping.csv --strict", "nothing asks for any flow"),
    ] {
        run(&arguments.split(' ').collect::<Vec<_>>(), "")
            .exits(2)
            .says(cause);
    }
}

#[test]
fn a_total_beyond_128_bits_is_exact_unless_rounding_is_asked_for() {
    let edges = "from,to,capacity,cost\ns,t,1000.00000000000000001,1000.00000000000000001\n";
    let exact = between(&[], edges).answer();
    assert!(exact.contains("cost 1000000.0000000000000200000000000000000001\n"));
    let rounded = between(&["--decimals", "6"], edges).says("--decimals changed 2 numbers");
    assert!(rounded.out.contains("optimal: minimum cost 1000000\n"));
}

#[test]
fn the_full_arcs_of_a_partial_shipment_are_not_called_a_minimum_cut() {
    let arguments = ["--partial", "tests/problems/cases/bottleneck.min"];
    let summary = run(&arguments, "").answer();
    assert!(
        summary.contains("held back by: 3 -> 4 and 3 -> 5"),
        "{summary}"
    );
    let picture = run(&[&["dot"], &arguments[..]].concat(), "").answer();
    assert!(
        picture.contains("for a flow of 7; held back by: the red arcs"),
        "{picture}"
    );
}
