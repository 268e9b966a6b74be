//! Every mixture of model settings, against solving a changed file.
//!
//! All numbers are multiples of a quarter, so doubles hold them exactly.

use fastrand::Rng;
use queenflow::{
    Answer, AtMost, Exact, Format, Inspector, Options, Problem, Question, SavedAnswer, Supplies,
    Text,
};
use serde_json::{Value, json};

use super::report::{last_column_sum, page_of, tables};

const NAMES: [&str; 5] = ["a", "b", "c", "d", "e"];

#[derive(Clone, Debug)]
struct Model {
    /// The ends, the capacity and the cost.
    arcs: Vec<([usize; 2], f64, f64)>,
    supplies: [f64; 5],
    /// The capacity and the fee of node c.
    passage: Option<(f64, f64)>,
    question: Question,
}

impl Model {
    fn random(seed: u64) -> Self {
        let mut random = Rng::with_seed(seed);
        let grain = if random.bool() { 1.0 } else { 0.5 };
        let mut question = Question::default();
        let mut supplies = [3.0, 2.0, 0.0, -1.0, -4.0];
        match random.u8(..6) {
            0 => {}
            1 => (question.at_most, supplies[0]) = (Some(AtMost::Supply), 5.0),
            2 => (question.at_most, supplies[3]) = (Some(AtMost::Demand), -3.0),
            3 => question.partial = true,
            _ => {
                (question.sources, question.sinks) = (vec!["a".into()], vec!["e".into()]);
                question.sinks.extend(random.bool().then(|| "d".into()));
                supplies = [0.0; 5];
            }
        }
        if question.partial || !question.sources.is_empty() {
            question.break_even = (random.u8(..3) == 0).then(|| "4".into());
            question.flow_limit = (random.u8(..4) == 0).then(|| "3".into());
        }
        question.two_way = random.u8(..3) == 0;
        question.maximize = !question.two_way && random.u8(..4) == 0;
        let passage = random
            .bool()
            .then(|| (f64::from(random.u8(1..4)), f64::from(random.u8(..2))));
        let arcs = (0..11).map(|arc| {
            let ends = [arc % 5, (arc + random.usize(1..5)) % 5];
            (
                ends,
                grain * f64::from(random.u8(1..6)),
                grain * f64::from(random.u8(..5)),
            )
        });
        Self {
            arcs: arcs.collect(),
            supplies,
            passage,
            question,
        }
    }

    fn problem(&self) -> Option<Problem> {
        self.problem_with("")
    }

    /// With `exponent` after each cost and price.
    fn problem_with(&self, exponent: &str) -> Option<Problem> {
        let mut file = "from,to,capacity,cost\n".to_owned();
        for &([tail, head], capacity, cost) in &self.arcs {
            file += &format!(
                "{},{},{capacity},{cost}{exponent}\n",
                NAMES[tail], NAMES[head]
            );
        }
        let mut nodes = Supplies::new();
        if let Some((capacity, fee)) = self.passage {
            nodes = nodes
                .capacity("c", capacity)
                .cost("c", format!("{fee}{exponent}"));
        }
        for (name, supply) in NAMES.iter().zip(self.supplies) {
            nodes = nodes.supply(name, supply);
        }
        let mut question = self.question.clone();
        question.supplies = Some(nodes);
        question.break_even = question.break_even.map(|price| price + exponent);
        Problem::read(Text::new(file.as_bytes()), Format::Edges, &question).ok()
    }

    /// The objective and the amount after `change`.
    fn best(&self, change: impl FnOnce(&mut Self)) -> Option<[f64; 2]> {
        let mut changed = self.clone();
        change(&mut changed);
        let answer = changed.problem()?.solve(&Options::new()).unwrap();
        let amount = answer.flow_value().map_or(0.0, |amount| amount.to_f64());
        Some([answer.objective()?.to_f64(), amount])
    }
}

/// The feasible models, each with its answer and that as JSON.
fn solved() -> Vec<(Model, Answer, Value)> {
    let solve = |model: Model| {
        let mut asking = model.clone();
        (asking.question.paths, asking.question.sensitivity) = (true, true);
        let answer = asking.problem().unwrap().solve(&Options::new()).unwrap();
        let mut json = Vec::new();
        answer.write_json(&mut json).unwrap();
        let saved = SavedAnswer::read_all(Text::new(&json[..])).unwrap();
        answer.problem().verify(&saved[0]).unwrap();
        answer.objective().map(|total| total.to_string())?;
        Some((model, answer, serde_json::from_slice(&json).unwrap()))
    };
    let solved: Vec<_> = (0..70).map(Model::random).filter_map(solve).collect();
    assert!(solved.len() > 40, "only {} are feasible", solved.len());
    solved
}

fn number(value: &Value) -> f64 {
    value.as_f64().unwrap()
}

#[test]
fn one_more_unit_is_worth_what_solving_again_finds() {
    for (model, _, json) in solved() {
        let before = model.best(|_| {}).unwrap();
        let check = |after: Option<[f64; 2]>, value: &Value, flow: &Value| {
            assert_eq!(
                after.map(|after| after[0] - before[0]),
                value.as_f64(),
                "{model:?}"
            );
            if let Some(flow) = flow.as_f64() {
                assert_eq!(after.unwrap()[1] - before[1], flow, "{model:?}");
            }
        };
        for arc in 0..model.arcs.len() {
            let after = model.best(|model| model.arcs[arc].1 += 1.0);
            check(
                after,
                &json["capacity_values"][arc],
                &json["capacity_flows"][arc],
            );
        }
        let margins = json["marginal_costs"]
            .as_array()
            .map_or(&[][..], Vec::as_slice);
        let is_open = model.question.partial || model.question.at_most.is_some();
        assert_eq!(
            margins.len(),
            4 * usize::from(is_open) + usize::from(model.passage.is_some())
        );
        for margin in margins {
            let node = NAMES
                .iter()
                .position(|&name| margin["node"] == name)
                .unwrap();
            let after = model.best(|model| match margin["of"].as_str().unwrap() {
                "supply" => model.supplies[node] += 1.0,
                "demand" => model.supplies[node] -= 1.0,
                _ => model.passage.as_mut().unwrap().0 += 1.0,
            });
            check(after, &margin["value"], &margin["flow"]);
        }
    }
}

#[test]
fn flows_stay_optimal_to_the_ends_of_each_range_and_no_further() {
    for (model, _, json) in solved() {
        let price = model
            .question
            .break_even
            .as_ref()
            .map_or(0.0, |price| price.parse().unwrap());
        let net = |[objective, amount]: [f64; 2]| objective - price * amount;
        let before = net(model.best(|_| {}).unwrap());
        for (arc, &(_, _, cost)) in model.arcs.iter().enumerate() {
            let ways =
                [arc, arc + model.arcs.len()].map(|way| json["flows"][way].as_f64().unwrap_or(0.0));
            let stays = |new: f64| {
                let after = model.best(|model| model.arcs[arc].2 = new);
                after.map(|after| net(after) == before + (ways[0] + ways[1]) * (new - cost))
            };
            for (side, outward) in [(0, -0.25), (1, 0.25)] {
                // A cost that the settings refuse says nothing either way.
                let is_right = match json["cost_ranges"][arc][side].as_f64() {
                    Some(end) => stays(end) != Some(false) && stays(end + outward) != Some(true),
                    None => stays(4000.0 * outward) != Some(false),
                };
                assert!(is_right, "arc {arc} of {model:?}\n{json}");
            }
        }
    }
}

#[test]
fn traces_and_exports_reach_the_same_objective() {
    for (model, answer, json) in solved() {
        let (inspector, objective) = (
            Inspector::from(answer.problem()),
            number(&json["objective"]),
        );
        let (mut lines, mut dimacs) = (Vec::new(), Vec::new());
        inspector.write_trace_json(&mut lines).unwrap();
        let last = String::from_utf8(lines)
            .unwrap()
            .lines()
            .last()
            .map(|line| serde_json::from_str::<Value>(line).unwrap());
        assert_eq!(
            last.map_or(0.0, |last| number(&last["objective"])),
            objective,
            "{model:?}"
        );

        inspector.write_dimacs(&mut dimacs).unwrap();
        let dimacs = String::from_utf8(dimacs).unwrap();
        let factors = dimacs
            .lines()
            .filter_map(|line| line.split_once("multiplied by ")?.1.parse::<f64>().ok());
        let factor = factors.product::<f64>() * if model.question.maximize { -1.0 } else { 1.0 };
        let export = Problem::read(
            Text::new(dimacs.as_bytes()),
            Format::Dimacs,
            &Question::default(),
        );
        let total = export
            .unwrap()
            .solve(&Options::new())
            .unwrap()
            .objective()
            .unwrap();
        assert_eq!(total.to_f64(), objective * factor, "{dimacs}");
    }
}

#[test]
fn what_holds_a_shipment_back_is_what_helps_when_widened() {
    for (model, answer, _) in solved() {
        if !model.question.partial || model.question.break_even.is_some() || model.question.two_way
        {
            continue;
        }
        let mut summary = Vec::new();
        answer.write_summary(&mut summary, usize::MAX).unwrap();
        let summary = String::from_utf8(summary).unwrap();
        let named = summary
            .lines()
            .find(|line| line.starts_with("held back by"))
            .unwrap_or("");
        let before = model.best(|_| {}).unwrap()[1];
        for (arc, &([tail, head], ..)) in model.arcs.iter().enumerate() {
            let helps = model.best(|model| model.arcs[arc].1 += 1.0).unwrap()[1] > before;
            assert_eq!(
                named.contains(&format!("{} -> {}", NAMES[tail], NAMES[head])),
                helps,
                "{summary}"
            );
        }
    }
}

#[test]
fn no_picture_shows_a_helper() {
    for (_, answer, _) in solved().into_iter().step_by(4) {
        let (mut page, mut dot) = (Vec::new(), Vec::new());
        let inspector = Inspector::from(answer.problem());
        inspector.write_report("model", &mut page).unwrap();
        inspector.write_residual_dot(0, false, &mut dot).unwrap();
        let (page, dot) = (
            String::from_utf8(page).unwrap(),
            String::from_utf8(dot).unwrap(),
        );
        let mut names = page
            .split(r#"<text class="name""#)
            .skip(1)
            .map(|rest| rest.split(['>', '<']).nth(1).unwrap());
        assert!(names.all(|name| name.is_empty() || NAMES.contains(&name)));
        assert_eq!(
            dot.matches("width=").count() - dot.matches("penwidth=").count(),
            NAMES.len()
        );
    }
}

#[test]
fn every_table_of_costs_adds_up_to_the_objective() {
    for (model, answer, json) in solved().into_iter().step_by(2) {
        let page = page_of(answer.problem());
        for section in ["plan", "routes"] {
            if let Some(table) = tables(&page, section).first() {
                assert_eq!(
                    last_column_sum(table),
                    number(&json["objective"]),
                    "{model:?}"
                );
            }
        }
    }
}

#[test]
fn each_repair_that_a_page_offers_is_enough_and_none_of_it_is_idle() {
    let mut count = 0;
    for seed in 0..60 {
        let mut model = Model::random(seed);
        model.supplies = model.supplies.map(|supply| 3.0 * supply);
        if model.best(|_| {}).is_some() || model.question.two_way {
            continue;
        }
        let repairs = tables(&page_of(&model.problem().unwrap()), "repairs");
        assert!(!repairs.is_empty(), "{model:?}");
        let is_enough = |rows: &[Vec<String>]| {
            let amend = |model: &mut Model| rows.iter().for_each(|row| model.amend(row));
            model.best(amend).is_some()
        };
        for repair in repairs {
            assert!(is_enough(&repair), "{repair:?} for {model:?}");
            assert!(!is_enough(&repair[1..]), "{repair:?} for {model:?}");
            count += 1;
        }
    }
    assert!(count > 10, "only {count} repairs");
}

impl Model {
    /// Makes the change in a `row` such as "raise the capacity of a → b (arc 6)", 2, 5, 3.
    fn amend(&mut self, row: &[String]) {
        let node = |name| NAMES.iter().position(|&known| known == name).unwrap();
        let [from, to] = [1, 2].map(|column| row[column].parse::<f64>().unwrap());
        let stated = match row[0].split([' ', ')']).skip(2).collect::<Vec<_>>()[..] {
            ["supply", _, name] => &mut self.supplies[node(name)],
            ["demand", _, name] => return self.supplies[node(name)] += from - to,
            ["capacity", _, "c"] => &mut self.passage.as_mut().unwrap().0,
            [.., "(arc", number, ""] => &mut self.arcs[number.parse::<usize>().unwrap() - 1].1,
            [.., tail, "→", head] => {
                let mut arcs = self.arcs.iter_mut();
                &mut arcs.find(|arc| arc.0 == [tail, head].map(node)).unwrap().1
            }
            _ => panic!("{row:?}"),
        };
        assert_eq!(std::mem::replace(stated, to), from);
    }
}

#[test]
fn a_forged_figure_of_sensitivity_is_rejected_under_every_setting() {
    let mut random = Rng::with_seed(5);
    for (model, answer, json) in solved() {
        let arc = random.usize(..model.arcs.len());
        let margin = random.usize(..5);
        for pointer in [
            format!("/capacity_values/{arc}"),
            format!("/capacity_flows/{arc}"),
            format!("/cost_ranges/{arc}/0"),
            format!("/cost_ranges/{arc}/1"),
            format!("/marginal_costs/{margin}/value"),
        ] {
            let mut forged = json.clone();
            let Some(figure) = forged.pointer_mut(&pointer) else {
                continue;
            };
            *figure = json!(figure.as_f64().map_or(1000.0, |figure| figure + 0.25));
            let saved = SavedAnswer::read_all(Text::new(forged.to_string().as_bytes())).unwrap();
            let rejection = answer.problem().verify(&saved[0]).unwrap_err().to_string();
            assert!(
                rejection.contains(pointer.split('/').nth(1).unwrap()),
                "{pointer}: {rejection}"
            );
        }
    }
}

#[test]
fn costs_beyond_128_bits_give_the_same_figures_as_their_leading_digits() {
    let factor = Exact::from(10i128.pow(25)) * Exact::from(10i128.pow(20));
    for (mut model, ..) in solved() {
        model.question.sensitivity = true;
        model.question.curve = model.question.partial || !model.question.sources.is_empty();
        let [narrow, wide] = ["", "e45"].map(|exponent| {
            let answer = model
                .problem_with(exponent)
                .unwrap()
                .solve(&Options::new())
                .unwrap();
            let (mut json, mut trace) = (Vec::new(), Vec::new());
            answer.write_json(&mut json).unwrap();
            let saved = SavedAnswer::read_all(Text::new(&json[..])).unwrap();
            answer.problem().verify(&saved[0]).unwrap();
            Inspector::from(answer.problem())
                .write_trace_json(&mut trace)
                .unwrap();
            let end = format!("\"objective\":{}}}\n", answer.objective().unwrap());
            assert!(
                trace.is_empty() || trace.ends_with(end.as_bytes()),
                "{model:?}"
            );
            Vec::from_iter(answer.curve().into_iter().flatten())
        });
        let scaled = narrow
            .into_iter()
            .map(|[flow, cost]| [flow, cost * factor.clone()]);
        assert_eq!(Vec::from_iter(scaled), wide, "{model:?}");
    }
}
