//! `plan`, and grids in `solve` and `dot`.

use std::fs;

use serde_json::json;

use crate::support::run;

#[test]
fn a_person_gets_both_positions_and_merged_runs() {
    let expected = "\
2x4 grid: 5 moves

  before     after
  1 2 3 4    1 2 3 4
1 o # # x    . # # *
2 . . . .    . . . .

(1,1) -> (1,4)  down 1, right 3, up 1
";
    assert_eq!(run(&["plan"], "o##x\n....\n").answer(), expected);
}

#[test]
fn boards_have_a_legend_and_later_cases_a_number() {
    let plans = run(&["plan", "data/sample.txt"], "").answer();
    assert!(plans.contains("o queen, x target") && plans.contains("\n\ncase 2\n"));
    let chosen = run(&["plan", "--case", "2", "data/sample.txt"], "").answer();
    assert!(chosen.starts_with("case 2\n") && plans.contains(&chosen));
}

#[test]
fn an_arrow_stops_short_of_a_token_on_its_target() {
    let picture = run(&["plan", "--svg", "-"], "o*x\n").answer();
    assert!(picture.contains("h17\"") && picture.contains("h11\""));
}

#[test]
fn the_examples_in_the_manual_print_what_it_shows() {
    let pages = [
        include_str!("../../docs/plans.md"),
        include_str!("../../docs/search.md"),
    ];
    let pages = pages.concat().replace('\r', "");
    let blocks = pages
        .split("```console")
        .skip(1)
        .filter_map(|rest| rest.split("```").next());
    let examples: Vec<&str> = blocks
        .flat_map(|block| block.split("\n$ ").skip(1))
        .collect();
    for example in &examples {
        let (line, shown) = example.split_once('\n').unwrap();
        let (input, command) = line.split_once("queenflow").unwrap();
        let input = input
            .split('\'')
            .nth(1)
            .unwrap_or_default()
            .replace("\\n", "\n");
        // A pipe from `plan` feeds the command after it.
        let out = command.split("| queenflow").fold(input, |input, command| {
            run(&command.split_whitespace().collect::<Vec<_>>(), input).out
        });
        assert_eq!(out.trim_end(), shown.trim_end(), "{line}");
    }
    assert!(!examples.is_empty());
}

#[test]
fn tokens_in_a_corridor_exchange_targets() {
    let records = run(&["plan", "--json"], "o**.x\n").exits(0).records();
    assert_eq!(
        records[0]["moves"],
        json!([[1, 3, 1, 4], [1, 4, 1, 5], [1, 2, 1, 3], [1, 1, 1, 2]])
    );
}

#[test]
fn a_shortage_names_its_region_and_later_grids_are_still_solved() {
    let grids = "oo#.x\n..#..\n\nxox\n\nox\n";
    let expected = "\
infeasible: the walled-off region around the target at (1,5), 4 squares in rows 1-2 and columns 4-5, has 1 target but 0 tokens
infeasible: the whole floor, 3 squares in row 1 and columns 1-3, has 2 targets but 1 token
1
";
    assert_eq!(run(&[], grids).exits(1).out, expected);
    let records = run(&["plan", "--json"], grids).exits(1).records();
    assert_eq!(records[0]["cut"], json!([[1, 4], [1, 5], [2, 4], [2, 5]]));
    assert_eq!(records[2]["objective"], 1);
}

#[test]
fn the_array_example_fills_its_centre_with_every_engine() {
    for (engine, name) in [
        ("auto", "grid"),
        ("simplex", "simplex"),
        ("scaling", "scaling"),
    ] {
        let solved = run(&["--engine", engine, "--stats", "data/array.txt"], "").exits(0);
        assert_eq!(solved.says(&format!(r#""engine":"{name}""#)).out, "609\n");
    }
}

#[test]
fn the_picture_in_the_docs_is_current() {
    let picture = run(&["plan", "--svg", "-", "data/warehouse.txt"], "").answer();
    assert_eq!(
        picture,
        include_str!("../../docs/plan.svg").replace('\r', "")
    );
}

#[test]
fn a_picture_shows_the_first_or_the_chosen_problem() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("plan.svg");
    let (name, grids) = (path.to_str().unwrap(), "o.x\n\noo*xx\n\nx\n");
    run(&["plan", "--svg", name], grids)
        .exits(1)
        .says("only the first problem is drawn");
    assert!(
        fs::read_to_string(&path)
            .unwrap()
            .contains("<title>1x3 grid: 2 moves</title>")
    );

    run(&["plan", "--svg", name, "--case", "2"], grids).answer();
    let picture = fs::read_to_string(&path).unwrap();
    assert_eq!(picture.matches("<animateMotion").count(), 3);

    run(&["plan", "--svg", name, "--case", "3"], grids)
        .exits(1)
        .says("no picture is written");
    run(&["plan", "--svg", name, "--case", "4"], grids)
        .exits(2)
        .says("there is no case 4");
    run(&["plan", "--svg", name], "ox".repeat(125_001))
        .exits(2)
        .says("too large for --svg");
    run(
        &["plan", "--svg", name],
        "o".repeat(3200) + &"x".repeat(3200),
    )
    .exits(2)
    .says("moves in a picture is limited to 10000000");
    run(&["plan", "--svg", name, name], "")
        .exits(2)
        .says("it is the input");
    assert_eq!(fs::read_to_string(&path).unwrap(), picture);
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
}

#[test]
fn dot_has_every_arc_with_its_numbers() {
    let all = run(&["dot"], "o.xo\n").answer();
    assert_eq!(all.matches(" -> ").count(), 8);
    let used = run(&["dot", "--used-only"], "o.xo\n").answer();
    let arcs: Vec<&str> = used.lines().filter(|line| line.contains(" -> ")).collect();
    assert!(arcs[0].contains("3 -> 2") && arcs[0].contains(r#"capacity="inf" cost="1" flow="1""#));
    assert!(arcs[1].contains("0 -> 4") && arcs[1].contains(r#"capacity="1" cost="0" flow="1""#));
    assert_eq!(arcs.len(), 2);
    assert!(
        run(&["dot"], "o#x\n")
            .exits(1)
            .out
            .contains("infeasible: the walled-off region")
    );
}

#[test]
fn what_does_not_apply_is_refused() {
    run(&["plan"], "p min 1 0\n")
        .exits(2)
        .says("plans are for boards and grids");
    run(&["plan", "--json", "--svg", "-"], "ox\n")
        .exits(2)
        .says("cannot share");
    run(&["--maximize"], "ox\n")
        .exits(2)
        .says("does not apply to grid input");
}

#[test]
fn solve_takes_one_grid_of_several() {
    let grids = "ox\n\no..x\n\nx\n";
    assert_eq!(run(&["solve", "--case", "2"], grids).answer(), "3\n");
    run(&["solve", "--case", "4"], grids)
        .exits(2)
        .says("no case 4");
}
