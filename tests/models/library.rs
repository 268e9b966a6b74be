//! What a Rust program can ask of an answer, and the engines that large tables reach.

use fastrand::Rng;
use queenflow::{
    Answer, AtMost, Engine, Format, NamedArc, Options, Problem, Question, Status, Supplies, Text,
};

use crate::models::{json, verify};

fn read(text: &str, format: Format, question: &Question) -> Problem {
    Problem::read(Text::new(text.as_bytes()), format, question).unwrap()
}

#[test]
fn an_answer_outlives_its_problem_and_tells_all_by_name() {
    let solve = || -> Answer {
        let mut question = Question::default();
        question.supplies = Some(Supplies::new().supply("mine", 4.5).demand("port", 3));
        question.at_most = Some(AtMost::Supply);
        let arcs = [NamedArc::new("mine", "port").capacity(5).cost("0.1")];
        Problem::from_arcs(arcs, &question)
            .unwrap()
            .solve(&Options::new())
            .unwrap()
    };
    let answer = std::thread::spawn(solve).join().unwrap();
    assert_eq!(
        (
            answer.status(),
            answer.objective().map(|total| total.to_string()).as_deref()
        ),
        (Status::Optimal, Some("0.3"))
    );
    let flows = answer
        .flows()
        .map(|arc| format!("{} {} {} {}", arc.from, arc.to, arc.flow, arc.cost));
    assert_eq!(Vec::from_iter(flows), ["mine port 3 0.1"]);
    let spare = answer.spare().map(|(name, amount)| (name, amount.to_f64()));
    assert_eq!(
        (Vec::from_iter(spare), answer.unmet().count()),
        (vec![("mine".to_owned(), 1.5)], 0)
    );
}

#[test]
fn the_library_names_its_own_settings_and_no_flag() {
    let mut question = Question::default();
    question.curve = true;
    let refusal = Problem::from_pairs([("a", "b", 1)], &question)
        .unwrap_err()
        .to_string();
    assert!(
        refusal.contains("`Question::curve`") && !refusal.contains("--"),
        "{refusal}"
    );
}

#[test]
fn a_free_two_way_road_carries_flow_one_way_only() {
    for seed in 0..100 {
        let random = &mut Rng::with_seed(seed);
        let roads = (0..12).map(|road| {
            NamedArc::new(&(road % 6).to_string(), &random.u8(..6).to_string())
                .capacity(random.u8(1..9))
        });
        let mut question = Question::default();
        (question.sources, question.sinks, question.two_way) =
            (vec!["0".into()], vec!["5".into()], true);
        let problem = Problem::from_arcs(Vec::from_iter(roads), &question).unwrap();
        let answer = problem
            .solve(&Options::new().engine([Engine::Auto, Engine::Scaling][seed as usize % 2]))
            .unwrap();
        let flows = Vec::from_iter(answer.flows());
        assert!(
            (0..12).all(|road| flows[road].flow.is_zero() || flows[road + 12].flow.is_zero()),
            "seed {seed}"
        );
        verify(&problem, &json(&answer)).unwrap();
    }
}

#[test]
fn the_matrix_engines_agree_with_the_general_one_and_prove_it() {
    for seed in 0..12 {
        let random = &mut Rng::with_seed(seed);
        let (rows, columns) = (random.usize(32..45), random.usize(32..45));
        let cells = (0..rows * columns).map(|cell| {
            (
                format!("r{}", cell / columns),
                format!("c{}", cell % columns),
                random.i64(-50..500),
            )
        });
        let cells = Vec::from_iter(cells);
        let mut question = Question::default();
        question.maximize = seed % 3 == 0;
        if seed % 2 == 0 {
            let supplies = (0..rows).fold(Supplies::new(), |table, row| {
                table.supply(&format!("r{row}"), columns)
            });
            question.supplies = Some((0..columns).fold(supplies, |table, column| {
                table.demand(&format!("c{column}"), rows)
            }));
        }
        let problem = Problem::from_pairs(cells, &question).unwrap();
        let [special, general] = [Engine::Auto, Engine::Simplex]
            .map(|engine| problem.solve(&Options::new().engine(engine)).unwrap());
        assert_eq!(
            (
                special.engine(),
                special.objective().map(|total| total.to_string())
            ),
            (
                Some(Engine::Auto),
                general.objective().map(|total| total.to_string())
            ),
            "seed {seed}"
        );
        verify(&problem, &json(&special)).unwrap();
    }
}

#[test]
fn costs_of_any_size_give_the_exact_optimum() {
    // In doubles, both matchings cost 1e308.
    let problem = read(
        "1e308,1e308\n5e-324,1e-323\n",
        Format::Matrix,
        &Question::default(),
    );
    let answer = problem.solve(&Options::new()).unwrap();
    assert_eq!(
        answer.objective().map(|total| total.to_string()).unwrap(),
        format!("1{}.{}5", "0".repeat(308), "0".repeat(323))
    );
    verify(&problem, &json(&answer)).unwrap();
    assert!(verify(&problem, &json(&answer).replacen("5,", "6,", 1)).is_err());
}

#[test]
fn a_vast_capacity_is_unlimited_but_never_makes_a_problem_unbounded() {
    let arcs = "a 1 2 0 1.7e308 4\n";
    let shipped = read(
        &format!("p min 2 1\nn 1 2.5\nn 2 -2.5\n{arcs}"),
        Format::Dimacs,
        &Question::default(),
    );
    assert_eq!(
        shipped
            .solve(&Options::new())
            .unwrap()
            .objective()
            .map(|total| total.to_string())
            .as_deref(),
        Some("10")
    );
    let circulating = read(
        &format!("p min 2 2\n{arcs}a 2 1 0 inf -5\n"),
        Format::Dimacs,
        &Question::default(),
    );
    assert!(circulating.solve(&Options::new()).is_err());
}
