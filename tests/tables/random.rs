//! Seeded tables, against what they were written from.

use fastrand::Rng;
use queenflow::{Format, Inspector, Problem, Question, Text};

use crate::tables::detected;

/// The least cost of matching the smaller side, by trying every way.
fn least_cost(costs: &[Vec<u32>], taken: u32, spare_rows: usize) -> Option<u32> {
    let Some((row, rest)) = costs.split_first() else {
        return Some(0);
    };
    let free = (0..row.len()).filter(|column| taken >> column & 1 == 0);
    let matched =
        free.filter_map(|it| Some(row[it] + least_cost(rest, taken | 1 << it, spare_rows)?));
    let skipped = (spare_rows > 0).then(|| least_cost(rest, taken, spare_rows - 1));
    matched.chain(skipped.flatten()).min()
}

#[test]
fn ordinary_matrices_are_never_misread_and_seldom_asked_about() {
    const TABLES: usize = 1000;
    let (mut random, mut asked) = (Rng::with_seed(1), 0);
    for _ in 0..TABLES {
        let (rows, columns) = (random.usize(2..7), random.usize(2..7));
        let most = random.choice([2, 10, 100, 1000]).unwrap();
        let mut row = || Vec::from_iter((0..columns).map(|_| random.u32(..most)));
        let costs = Vec::from_iter((0..rows).map(|_| row()));
        let (on_top, at_side) = (random.bool(), random.bool());
        let mut lines = Vec::new();
        if on_top {
            let jobs = (0..columns).map(|job| format!("Job {job}"));
            lines.push(Vec::from_iter(
                at_side.then(String::new).into_iter().chain(jobs),
            ));
        }
        for (crew, costs) in costs.iter().enumerate() {
            let label = at_side.then(|| format!("Crew {crew}")).into_iter();
            lines.push(label.chain(costs.iter().map(u32::to_string)).collect());
        }
        let mark = random.choice([",", ";", "\t"]).unwrap();
        let text: String = lines.iter().map(|line| line.join(mark) + "\n").collect();
        let least = least_cost(&costs, 0, rows.saturating_sub(columns)).unwrap();
        match detected(&text) {
            Ok((objective, _)) => assert_eq!(objective, least.to_string(), "{text}"),
            Err(cause) if cause.contains("\nTo ") => asked += 1,
            Err(cause) => panic!("{text}\n{cause}"),
        }
    }
    assert!(asked <= TABLES / 100, "{asked}");
}

#[test]
fn names_of_any_length_come_back_as_the_csv_crate_wrote_them() {
    let mut random = Rng::with_seed(2);
    let pieces = ["a", "a", "b", "7", "é", "\"", ",", ";", "x y", "x\ny"];
    for delimiter in *b",;\t" {
        let mut name = |_| -> String {
            let inner = (0..random.usize(..14)).map(|_| pieces[random.usize(..pieces.len())]);
            ["n"].into_iter().chain(inner).collect()
        };
        let names = Vec::from_iter((0..900).map(&mut name));
        let mut end = || names[random.usize(..names.len())].as_str();
        let arcs = Vec::from_iter((0..1500).map(|_| [end(), end()]));
        let mut writer = (csv::WriterBuilder::new().delimiter(delimiter)).from_writer(Vec::new());
        writer.write_record(["from", "to", "cost"]).unwrap();
        for [tail, head] in &arcs {
            writer.write_record([tail, head, "1"]).unwrap();
        }
        let text = writer.into_inner().unwrap();
        let mut question = Question::default();
        question.reading.names = Some(queenflow::NameMatching::Exact);
        let problem = Problem::read(Text::new(&text[..]), Format::Edges, &question).unwrap();

        let mut mentioned = Vec::new();
        let mut number = |name| {
            let known = mentioned.iter().position(|&known| known == name);
            mentioned.extend(known.is_none().then_some(name));
            known.map_or(mentioned.len(), |index| index + 1)
        };
        let expected = Vec::from_iter(arcs.iter().map(|ends| ends.map(&mut number)));
        assert_eq!(Vec::from_iter(problem.node_names()), mentioned);
        let mut dimacs = Vec::new();
        Inspector::from(&problem).write_dimacs(&mut dimacs).unwrap();
        let dimacs = String::from_utf8(dimacs).unwrap();
        let lines = dimacs.lines().filter_map(|line| line.strip_prefix("a "));
        let end = |line: &str, at| line.split(' ').nth(at).unwrap().parse::<usize>().unwrap();
        assert!(lines.map(|line| [end(line, 0), end(line, 1)]).eq(expected));
    }
}

#[test]
fn likelihoods_hold_no_totals() {
    let mut random = Rng::with_seed(3);
    for (size, least_digits) in [(5, 20), (30, 0), (150, 0)] {
        let mut cell = |_| format!("{}e-{}", random.u32(1..1000), random.u32(least_digits..300));
        let mut row = |_| Vec::from_iter((0..size).map(&mut cell)).join(",") + "\n";
        let text: String = (0..size).map(&mut row).collect();
        let problem = Problem::read(
            Text::new(text.as_bytes()),
            Format::Matrix,
            &Question::default(),
        );
        let expected = format!("{size} × {size} cost matrix, no labels");
        assert_eq!(problem.unwrap().description(), expected);
    }
}
