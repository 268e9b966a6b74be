//! The DIMACS reader, and exact decimals.

use std::io::Read;

use queenflow::{Format, Options, Problem, Question, Text};

use crate::problems::{json_with, read, record};

const ROADS: &str = "p min 3 3\nn 1 4\nn 3 -4\na 1 2 0 3 1\na 2 3 0 5 2\na 1 3 0 5 7\n";

/// The fast path needs room to look ahead, so each text is read both with and without it.
fn objective(text: &str, decimals: Option<u32>) -> Result<String, String> {
    let slowly = solve(text, decimals);
    assert_eq!(
        solve(&format!("{text}\nc{:200}", ""), decimals),
        slowly,
        "{text}"
    );
    slowly
}

fn solve(text: &str, decimals: Option<u32>) -> Result<String, String> {
    let mut question = Question::default();
    question.decimals = decimals;
    let problem = read(text, Format::Dimacs, &question).map_err(|error| error.to_string())?;
    let answer = problem
        .solve(&Options::new())
        .map_err(|error| error.to_string())?;
    Ok(answer
        .objective()
        .map(|total| total.to_string())
        .or(answer.reason())
        .unwrap())
}

#[test]
fn every_way_of_writing_a_file_gives_its_answer() {
    for text in [
        ROADS.to_uppercase(),
        format!("\u{feff}{}", ROADS.replace('\n', "\r\n").replace(' ', "\t")),
        ROADS.replace("\na", "\nc-- note\n\n  a"),
        ROADS.replace("n 3 -4\n", "") + "n 3 -4",
        ROADS.replace("1 2 0 3 1", "1.0 2 -0 +3.0 1e0 # cheap"),
        ROADS.replace("0 5 7", "0 -1 7").replace("0 5 2", "0 INF 2"),
    ] {
        assert_eq!(objective(&text, None).as_deref(), Ok("16"), "{text}");
    }
}

#[test]
fn minus_one_is_a_capacity_above_a_negative_lower_bound() {
    assert_eq!(
        objective("p min 1 1\na 1 1 -3 -1 -2\n", None).as_deref(),
        Ok("2")
    );
}

#[test]
fn faults_are_told_with_their_line() {
    for (text, message) in [
        (
            format!("{ROADS}a 1 3 0 5 1\n"),
            "line 7: more arcs than the 3 that line 1 declares",
        ),
        (
            ROADS.replace("3 3", "3 4"),
            "line 1: the header declares 4 arcs, but the file has 3",
        ),
        (format!("{ROADS}n 1 2\n"), "line 7: node 1 is given twice"),
        (
            ROADS.replace("n 3 -", "n 1 -"),
            "line 3: node 1 is given twice",
        ),
        (ROADS.replace("n 3 -", "n 4 -"), "line 3: there is no node"),
        (format!("{ROADS}z 1 2\n"), "line 7: unknown line \"z\""),
        (format!("{ROADS}p min 1 1\n"), "line 7: a second \"p\" line"),
        (ROADS.replace("0 5 2", "5 2"), "line 5: a field is missing"),
        (ROADS.replace("0 5 2", "0 5 2 2"), "line 5: too many fields"),
        (
            ROADS.replace("0 5 2", "0 -2 2"),
            "line 5: the capacity -2 is below the lower bound 0",
        ),
        (
            ROADS.replace("0 5 2", "0 5 inf"),
            "line 5: the cost \"inf\" must be finite",
        ),
        (
            ROADS.replace("0 5 2", "0 5 2,5"),
            "line 5: the cost \"2,5\" is not a number",
        ),
        (
            ROADS.replace("a 1 2", "a 0 2"),
            "line 4: there is no node \"0\"",
        ),
        (
            ROADS.replace("a 1 2", "a 1 4294967298"),
            "line 4: there is no node",
        ),
        ("a 1 2 0 1 1\n".into(), "line 1: a line such as"),
        ("p sp 2 1\n".into(), "line 1: the problem \"sp\""),
        (
            "p min 4000000000 1\n".into(),
            "line 1: the number of nodes is limited",
        ),
        (
            "p min 1 99999999999999999999999\n".into(),
            "line 1: the number of arcs is limited",
        ),
        (
            "p asn 200000000 800000000\nn 200000000\n".into(),
            "line 1: the header declares",
        ),
        (
            "p min 200000000 1\na 1 2 0 1 1\n".into(),
            "line 1: the header declares 200000000 nodes",
        ),
        ("p max 2 0\nn 1 s\n".into(), "there is no sink"),
        (
            "p max 3 0\nn 1 s\nn 2 s\n".into(),
            "line 3: a second node is marked s",
        ),
        (
            "p asn 3 3\na 1 2 5\nc\na 1 3 5\na 2 3 5\nn 1\n".into(),
            "line 5: an arc must lead from",
        ),
        ("c nothing\n".into(), "there is no line such as"),
    ] {
        let error = objective(&text, None).unwrap_err();
        assert!(error.starts_with(message), "{error}");
    }
}

#[test]
fn later_decimals_rescale_what_came_before() {
    let text =
        "p min 2 3\nn 1 3\na 1 2 1 2 7\na 1 2 0 inf 10\na 1 2 0 0.25 0.30000000000000004\nn 2 -3\n";
    assert_eq!(objective(text, None).as_deref(), Ok("21.57500000000000001"));
    assert_eq!(objective(text, Some(1)).as_deref(), Ok("21.09"));
}

#[test]
fn a_number_that_cannot_be_held_is_refused_with_the_reason() {
    let arc = |fields: &str| format!("p min 2 1\nn 1 1e30\nn 2 -1e30\na 1 2 {fields}\n");
    for (fields, reason) in [
        ("0 1e-20 1", "round with `Question::decimals`"),
        ("0 inf 1e-401", "\"1e-401\" is beyond the range of doubles"),
        ("0 inf 2e308", "\"2e308\" is beyond the range of doubles"),
        (
            &format!("0 inf 0.{}", "7".repeat(40)),
            "has more than 38 digits",
        ),
        ("0 inf NaN", "line 4: the cost \"NaN\" is not a number"),
    ] {
        let error = read(arc(fields), Format::Dimacs, &Question::default()).unwrap_err();
        assert!(error.to_string().contains(reason), "{error}");
    }
}

#[test]
fn a_capacity_beyond_128_bits_is_no_limit() {
    for capacity in ["1.8e308", "1e38", &format!("{:.6}", 1e308)] {
        let text = format!("p min 2 1\nn 1 2.5\nn 2 -2.5\na 1 2 0 {capacity} 4\n");
        let problem = read(text, Format::Dimacs, &Question::default()).unwrap();
        assert_eq!(record(&problem)["objective"], 10, "{capacity}");
    }
}

#[test]
fn rounding_to_minus_one_lifts_no_capacity() {
    let error = objective(&ROADS.replace("0 5 2", "0 -0.9 2"), Some(0)).unwrap_err();
    assert!(error.contains("below the lower bound"), "{error}");
}

/// Hands out a few bytes at a time, so that lines straddle the reader's buffer.
struct Trickle<'a>(&'a [u8], usize);

impl Read for Trickle<'_> {
    fn read(&mut self, target: &mut [u8]) -> std::io::Result<usize> {
        self.0.read(&mut target[..self.1])
    }
}

#[test]
fn the_size_of_reads_changes_nothing() {
    let random = &mut fastrand::Rng::with_seed(1);
    // The numbers widen as the file goes on, across several batches.
    let arc = |index: i32| {
        let [tail, head] = [random.u8(1..10), random.u8(1..10)];
        let top = 1i64 << (index / 20);
        let lower = if index < 300 { 0 } else { random.i64(-top..=0) };
        format!(
            "a {tail} {head} {lower} {} {}\n",
            random.i64(0..=top),
            random.i64(-top..=top)
        )
    };
    let text = format!("p min 9 900\n{}", (0..900).map(arc).collect::<String>());
    let answer = |step| {
        let problem = Problem::read(
            Text::new(Trickle(text.as_bytes(), step)),
            Format::Dimacs,
            &Question::default(),
        );
        json_with(&problem.unwrap(), &Options::new())
    };
    for step in [7, 64, 333, 90_000] {
        assert_eq!(answer(step), answer(1));
    }
}
