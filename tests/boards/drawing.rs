//! `queenflow dot` on boards.

use crate::support::run;

/// The (cost, flow) of each drawn arc.
fn arcs(dot: &str) -> Vec<(u64, u64)> {
    let value = |line: &str, key: &str| {
        line.split(' ')
            .find_map(|word| word.strip_prefix(key)?.parse().ok())
            .unwrap()
    };
    let lines = dot.lines().filter(|line| line.contains("capacity=1"));
    lines
        .map(|line| (value(line, "cost="), value(line, "flow=")))
        .collect()
}

#[test]
fn the_graph_is_the_solved_network() {
    for (flags, count) in [(&[][..], 5 * 5 + 2 * 5), (&["--used-only"], 3 * 5)] {
        let dot = run(
            &[&["dot", "data/sample.txt", "--case", "4"], flags].concat(),
            "",
        )
        .answer();
        let arcs = arcs(&dot);
        assert_eq!(arcs.len(), count);
        assert_eq!(arcs.iter().map(|(_, flow)| flow).sum::<u64>(), 3 * 5);
        assert_eq!(arcs.iter().map(|(cost, flow)| cost * flow).sum::<u64>(), 8);
        for words in [
            "Case 4: 8 moves",
            "queen (2, 5)",
            "target (1, 3)",
            "rankdir=LR",
        ] {
            assert!(dot.contains(words), "no {words} in {dot}");
        }
    }
}

#[test]
fn each_case_gets_a_graph() {
    assert_eq!(
        run(&["dot", "data/sample.txt"], "")
            .answer()
            .matches("digraph")
            .count(),
        4
    );
    run(&["dot", "data/sample.txt", "--case", "5"], "")
        .exits(2)
        .says("the last is case 4");
}

#[test]
fn a_large_board_points_to_used_only() {
    let file = run(&["generate", "--size", "300"], "").answer();
    assert_eq!(run(&["dot"], &file).exits(2).says("--used-only").out, "");
    assert_eq!(
        arcs(&run(&["dot", "--used-only"], &file).answer()).len(),
        900
    );
}
