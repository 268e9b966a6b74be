//! Damaged input is refused or solved with a proof. It never panics or hangs.

use std::io::sink;

use fastrand::Rng;
use queenflow::{Error, Format, Options, Question, Supplies, Text};

use crate::problems::{between, read, verify};

const SPLINTERS: [&str; 30] = [
    "\n",
    "\r",
    " ",
    "\t",
    ",",
    ";",
    "\"",
    "#",
    "-",
    ".",
    "e",
    "0",
    "1",
    "-1",
    "inf",
    "nan",
    "é",
    "\u{feff}",
    "Total",
    "id",
    "e-30",
    "e37",
    "1,234",
    ",,,\n",
    "\n\n",
    "n 1 ",
    "a 2 1 ",
    "sep=;\n",
    "9223372036854775807",
    "170141183460469231731687303715884105727",
];

fn mutate(sample: &str, random: &mut Rng) -> Vec<u8> {
    let mut bytes = sample.as_bytes().to_vec();
    for _ in 0..random.u8(1..5) {
        let start = random.usize(..=bytes.len());
        let longest = if random.u8(..10) == 0 { 80 } else { 3 };
        let end = (start + random.usize(..longest)).min(bytes.len());
        let replacement = match random.u8(..8) {
            0 => vec![random.u8(..)],
            1 => bytes[start..end].repeat(2),
            2 => Vec::new(),
            _ => random.choice(SPLINTERS).unwrap().into(),
        };
        bytes.splice(start..end, replacement);
    }
    bytes
}

fn has_huge_number(text: &str) -> bool {
    let words = text.split(|letter: char| letter.is_whitespace() || letter == ',');
    let mut sizes = words.filter_map(|word| word.parse().ok().map(f64::abs));
    sizes.any(|size| size.is_finite() && size != 0.0 && !(1e-9..1e9).contains(&size))
}

/// Whether the input was a problem, and was solved.
fn solves_or_refuses(input: &[u8], format: Format, question: &Question) -> bool {
    let shown = String::from_utf8_lossy(input);
    let Ok(problem) = read(input, format, question) else {
        return false;
    };
    let answer = match problem.solve(&Options::new()) {
        // Small numbers must never overflow.
        Err(Error::Overflow) if has_huge_number(&shown) => return false,
        // Nothing asks for any flow.
        Err(Error::Invalid(stop)) if !stop.remedies().is_empty() => return false,
        answer => answer.unwrap(),
    };
    answer
        .write_summary(sink(), usize::MAX)
        .and(answer.write_csv(sink()))
        .unwrap();
    let fits_dimacs = answer.write_dimacs(sink()).is_ok();
    assert!(fits_dimacs || has_huge_number(&shown), "{shown}");
    answer.write_dot(sink(), question.partial).unwrap();
    let mut json = Vec::new();
    answer.write_json(&mut json).unwrap();
    assert_eq!(
        verify(&problem, str::from_utf8(&json).unwrap()),
        Ok(answer.objective().map(|total| total.to_string())),
        "{shown}"
    );
    true
}

#[test]
fn damaged_problems_are_refused_or_solved() {
    let samples = [
        (
            include_str!("cases/lower_bounds.min"),
            Format::Dimacs,
            Question::default(),
        ),
        (
            include_str!("cases/huge_caps.max"),
            Format::Dimacs,
            Question::default(),
        ),
        (
            include_str!("cases/sparse_zero.asn"),
            Format::Dimacs,
            Question::default(),
        ),
        (
            include_str!("cases/inf_caps_bounded.edges.csv"),
            Format::Edges,
            between("s", "t"),
        ),
        (
            include_str!("cases/negative_costs.edges.csv"),
            Format::Edges,
            between("s", "t"),
        ),
        (
            include_str!("cases/forbidden.matrix.csv"),
            Format::Matrix,
            Question::default(),
        ),
        (
            include_str!("../../data/staff.csv"),
            Format::Matrix,
            Question::default(),
        ),
        ("T\n,X\nA,1\n", Format::Matrix, Question::default()),
    ];
    for (sample, format, question) in samples {
        let random = &mut Rng::with_seed(1);
        let readable = (0..1200).filter(|_| {
            let mut question = question.clone();
            question.partial = question.sources.is_empty() && random.u8(..4) == 0;
            question.curve = question.partial || !question.sources.is_empty();
            question.maximize = random.u8(..4) == 0;
            question.decimals = (random.u8(..4) == 0).then_some(1);
            solves_or_refuses(&mutate(sample, random), format, &question)
        });
        assert!((10..1150).contains(&readable.count()), "{sample}");
    }
}

#[test]
fn damaged_supplies_are_refused_or_solved() {
    let random = &mut Rng::with_seed(1);
    let readable = (0..3000).filter(|_| {
        let mut question = Question::default();
        let text = mutate(include_str!("../../data/shipping-supplies.csv"), random);
        question.supplies =
            Supplies::read(Text::new(&text[..]), &queenflow::Reading::default()).ok();
        question.partial = random.bool();
        question.supplies.is_some()
            && solves_or_refuses(
                include_bytes!("../../data/shipping.csv"),
                Format::Edges,
                &question,
            )
    });
    assert!((20..2900).contains(&readable.count()));
}
