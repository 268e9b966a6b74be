//! What the report and the terminal say. `tests/browser` tries how the page behaves.

use queenflow::{Inspector, Problem};
use serde_json::Value;

use crate::support::run;

type Table = Vec<Vec<String>>;

const BETWEEN: [&str; 4] = ["--source", "s", "--sink", "t"];

pub fn page_of(problem: &Problem) -> String {
    let mut page = Vec::new();
    Inspector::from(problem)
        .write_report("model", &mut page)
        .unwrap();
    String::from_utf8(page).unwrap()
}

fn scripts(markup: &str) -> impl Iterator<Item = Value> {
    let starts = markup.split(r#"type="application/json">"#).skip(1);
    starts.map(|rest| serde_json::from_str(rest.split_once("</script>").unwrap().0).unwrap())
}

/// All rows of each table in a section, from the data that the page's script reads.
pub fn tables(page: &str, section: &str) -> Vec<Table> {
    fn spelled(cell: &Value, names: &[Value]) -> String {
        match cell {
            Value::String(text) => text.clone(),
            Value::Array(pieces) => pieces.iter().map(|piece| spelled(piece, names)).collect(),
            node => spelled(
                &names.iter().find(|name| name[0] == *node).unwrap()[1],
                names,
            ),
        }
    }
    let Some((_, start)) = page.split_once(&format!(r#"<section id="{section}">"#)) else {
        return Vec::new();
    };
    let list = |value: &Value| value.as_array().unwrap().clone();
    let names = list(&scripts(page).last().unwrap());
    let row = |row: &Value| list(row).iter().map(|cell| spelled(cell, &names)).collect();
    let tables = scripts(start.split_once("</section>").unwrap().0);
    tables
        .map(|rows| list(&rows).iter().map(row).collect())
        .collect()
}

pub fn last_column_sum(table: &Table) -> f64 {
    table
        .iter()
        .map(|row| row[row.len() - 1].parse::<f64>().unwrap())
        .sum()
}

/// A line whose nodes each take one unit from the first. Its routes have n² / 2 arcs.
fn line(nodes: usize) -> String {
    let mut file = format!("p min {nodes} {0}\nn 1 {0}\n", nodes - 1);
    file.extend((2..=nodes).map(|node| format!("n {node} -1\n")));
    file.extend((2..=nodes).map(|node| format!("a {} {node} 0 {nodes} 1\n", node - 1)));
    file
}

#[test]
fn a_long_line_gets_a_page_without_all_its_routes() {
    let page = run(&["report"], line(50_000)).answer();
    assert!(page.len() < 5_000_000, "{} bytes", page.len());
    assert!(page.contains("more rows than the page can hold"));
    // The flows and the routes each end with the objective.
    assert_eq!(page.matches(">1249975000</td></tr></tfoot>").count(), 2);
}

#[test]
fn a_page_is_not_saved_under_the_name_of_another_kind_of_file() {
    let folder = tempfile::tempdir().unwrap();
    let points = [
        "points",
        "data/points-depots.csv",
        "data/points-shops.csv",
        "--report",
    ];
    for command in [&["report", "data/depots.csv", "-o"][..], &points] {
        for (name, status) in [
            ("plan.xlsx", 2),
            ("plan.PDF", 2),
            ("plan.htm", 0),
            ("plan", 0),
        ] {
            let path = folder.path().join(name);
            let done = run(&[command, &[path.to_str().unwrap()]].concat(), "").exits(status);
            assert_eq!(path.exists(), status == 0);
            assert_eq!(done.err.contains("plan.html"), status == 2);
        }
    }
}

#[test]
fn parallel_arcs_are_told_apart() {
    let file = "from,to,capacity,cost\ns,t,1,1\ns,a,2,1\na,t,9,1\ns,t,3,2\n";
    let said = |flags: &[&str]| run(&[flags, &BETWEEN].concat(), file).answer();
    assert!(said(&[]).contains("minimum cut: s -> t (arc 1), s -> a and s -> t (arc 4)"));
    let routes = said(&["--paths", "--sensitivity"]);
    assert_eq!(routes.matches("\n  s -> t (arc 4)").count(), 4, "{routes}");
    assert!(said(&["trace"]).contains("  s -> t (arc 4)\n"));
    let flows = tables(&said(&["report"]), "plan").remove(0);
    let heads: Vec<&str> = flows.iter().map(|row| &*row[1]).collect();
    assert_eq!(heads, ["t (arc 4)", "a", "t", "t (arc 1)"]);
}

#[test]
fn right_to_left_names_are_isolated_once_in_the_terminal_and_in_dot() {
    let file = "from,to,capacity,cost\ns,حلب,9,1\nحلب,עכו,1,1\nעכו,t,9,1\n";
    let [first, second] = ["حلب", "עכו"].map(|name| format!("\u{2068}{name}\u{2069}"));
    for flags in [&["--paths", "--sensitivity"][..], &["trace"], &["dot"]] {
        let text = run(&[flags, &BETWEEN].concat(), file).answer();
        let rest = text.replace(&first, "").replace(&second, "");
        assert!(
            rest.len() < text.len() && !rest.contains(['ح', 'ע', '\u{2068}']),
            "{text}"
        );
    }
    // A name cannot end its own isolate, or leave an override running.
    let file = "from,to,capacity\ns,a\u{2069}\u{202e}b,1\na\u{2069}\u{202e}b,t,2\n";
    assert!(
        run(&BETWEEN, file)
            .answer()
            .contains("s -> \u{2068}a\\u{2069}\u{202e}b\u{2069}")
    );
    assert!(
        !run(&[&["--output", "csv"], &BETWEEN[..]].concat(), file)
            .answer()
            .contains('\u{2068}')
    );
}

#[test]
fn columns_line_up_by_the_width_of_their_text() {
    let text = run(&BETWEEN, "from,to,capacity\ns,東京,1\n東京,t,2\ns,t,3\n").answer();
    assert!(
        text.ends_with("  s -> 東京     1\n  東京 -> t     1\n  s -> t        3\n"),
        "{text}"
    );
}

#[test]
fn a_crowded_allocation_is_told_how_many_places_to_add_or_whom_to_leave_out() {
    let wishes = "student,choice 1,choice 2\nS1,Maps,\nS2,Maps,\nS3,Maps,\nS4,Music,Robots\n";
    let page = run(&["report", "--quotas", "data/places.csv"], wishes)
        .exits(1)
        .out;
    let repairs = tables(&page, "repairs");
    assert_eq!(repairs[0], [["raise the quota of Maps", "2", "3", "1"]]);
    assert!(
        repairs[1].len() == 1 && repairs[1][0][0].starts_with("leave S"),
        "{repairs:?}"
    );
}

#[test]
fn a_repair_names_the_pin_that_is_in_the_way() {
    let wishes = "student,choice 1,choice 2\nS1,Maps,\nS2,Maps,\nS3,Music,\nS4,Robots,\n";
    let flags = [
        "report",
        "--quotas",
        "data/places.csv",
        "--goal",
        "fair",
        "--forbid",
        "S3=Music",
    ];
    let page = run(&flags, wishes).exits(1).out;
    assert_eq!(
        tables(&page, "repairs")[0][0][0],
        "stop forbidding S3 → Music"
    );
}

#[test]
fn a_repair_names_the_group_that_is_in_the_way() {
    let folder = tempfile::tempdir().unwrap();
    let quotas = folder.path().join("quotas.csv");
    let rows = "name,max,group\nMaps,2,Lee\nMusic,2,Lee\nRobots,3,\nLee,2,\n";
    std::fs::write(&quotas, rows).unwrap();
    let wishes = "student,choice 1,choice 2\nS1,Maps,\nS2,Maps,\nS3,Music,\nS4,Robots,\n";
    let flags = ["report", "--quotas", quotas.to_str().unwrap()];
    let repairs = tables(&run(&flags, wishes).exits(1).out, "repairs");
    assert_eq!(
        repairs[0],
        [["raise the maximum of the group Lee", "2", "3", "1"]]
    );
    let page = run(&flags, wishes.replace("S3,Music,", "S3,Music,Robots")).answer();
    assert_eq!(tables(&page, "groups"), [[["Lee", "100.0", "2", "0", "2"]]]);
}

#[test]
fn a_page_uses_the_headers_of_its_file() {
    let page = run(&["report", "data/bids.csv"], "").answer();
    for words in [
        "Least total hours: 16",
        ">driver</th>",
        ">route</th>",
        ">hours</th>",
    ] {
        assert!(page.contains(words), "no {words}");
    }
    let file = "Origin,Destination,Limit,Profit\ns,t,2,3\n";
    let page = run(&[&["report", "--maximize"], &BETWEEN[..]].concat(), file).answer();
    for words in [
        "Best total Profit: 6",
        ">Origin</th>",
        ">Limit</th>",
        "flow/Limit @ Profit",
    ] {
        assert!(page.contains(words), "no {words}");
    }
}
