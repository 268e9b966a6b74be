//! Models as textbooks and owners lay them out.

use crate::inspection::report::{last_column_sum, page_of, tables};
use queenflow::{Blank, Question};

use super::transport;
use super::workbook::Workbook;

#[test]
fn the_answer_is_in_the_labels_and_cells_of_the_sheet() {
    let workbook = transport();
    workbook
        .tells("Solver model on sheet \"Model\": minimize B10 by changing B6:D7")
        .tells("Hull -> Ely (C7)");
    let answer = workbook.answer();
    let cells = Vec::from_iter(
        answer
            .cells()
            .map(|(cell, value)| format!("{cell}={value}")),
    );
    assert_eq!(cells.join(" "), "B6=15 C6=0 D6=15 B7=5 C7=25 D7=0");
    let lane = answer.flows().next().unwrap();
    assert_eq!([lane.from, lane.to], ["Leeds (E6)", "Bath (B8)"]);
}

#[test]
fn arcs_run_as_their_labels_say_whichever_way_the_balance_is_written() {
    for (first, second, sign) in [("B", "C", 1), ("C", "B", -1)] {
        let balance = |row| {
            format!(
                "=SUMIF({first}2:{first}4,F{row},A2:A4)-SUMIF({second}2:{second}4,F{row},A2:A4)"
            )
        };
        let sheet = format!(
            "Ship | From | To | Cost || Node | Net
                  | 3    | 2  | 1    || 1    | {} | {}
                  | 1    | 3  | 1    || 2    | {} | {}
                  | 1    | 2  | 5    || 3    | {} | 0
             =SUMPRODUCT(A2:A4,D2:D4)",
            balance(2),
            sign,
            balance(3),
            -sign,
            balance(4)
        );
        let workbook = Workbook::new().cells("A1", &sheet).minimize("A5", "A2:A4");
        workbook
            .subject_to("G2:G4 = H2:H4")
            .tells("minimum 2")
            .tells("3 -> 2 (A2)");
    }
}

#[test]
fn repeated_and_implied_constraints_change_nothing() {
    (transport().cells("E8", "=SUM(B6:D7) | =SUM(E6:E7)-SUM(B8:D8) | =E6/2"))
        .subject_to("E6:E7 <= G6:G7")
        .subject_to("G6:G7 >= E6:E7")
        .subject_to("E8 <= SUM(G6:G7)")
        .subject_to("F8 = 0")
        .subject_to("G8 <= 15")
        .subject_to("G6 <= G7")
        .subject_to("B6:D7 >= 0")
        .subject_to("B6:D7 <= 1E+99")
        .subject_to("B6:D7 int")
        .set("adj", "B6:D6,B6:D7")
        .set("lhs12", "#REF!")
        .comes_to("460");
}

#[test]
fn a_constraint_that_no_network_holds_is_named_wherever_it_stands_in_the_list() {
    let side = |formula| transport().cells("B11", formula);
    side("=B6+C7")
        .subject_to("B11 <= 30")
        .is_refused("B11 <= 30 on B11 (=B6+C7): it ties");
    (side("=B6+C7")
        .set("lhs1", "B11")
        .set("rhs1", "30")
        .subject_to("E6:E7 <= G6:G7"))
    .is_refused("B11 (=B6+C7)");
    transport()
        .subject_to("B10 <= 500")
        .is_refused("B10 (=SUMPRODUCT(B2:D3,B6:D7)): it weighs B6 by 8 and C6 by 9");
    transport()
        .subject_to("B6:D6 dif")
        .is_refused("all different");
    transport()
        .subject_to("B6:D7 <= B9:D9")
        .is_refused("differ in size");
    transport()
        .subject_to("#REF! <= 5")
        .is_refused("constraint 3");
    transport()
        .cells("B10", "=SUM(B2:D3)")
        .is_refused("B10 (=SUM(B2:D3)) depends on no changing cell");
    transport().set("opt", "").is_refused("no objective");
}

#[test]
fn a_model_that_is_silent_on_signs_takes_the_only_reading_with_an_optimum() {
    let silent = transport().set("neg", "");
    silent.tells("no cell is negative").comes_to("460");
    let bounded = silent.subject_to("B6:D7 >= 0");
    assert!(!bounded.summary().contains("no cell is negative"));
}

#[test]
fn saved_shares_of_a_total_still_add_up_to_it() {
    let shares = "=40/3 -> 13.333333333333334\n=140/3 -> 46.666666666666664";
    let balanced = |needs| (transport().cells("G6", shares).cells("B9", needs)).set("rel1", "2");
    let thirds =
        "=100/3 -> 33.333333333333336 | =40/3 -> 13.333333333333334 | =40/3 -> 13.333333333333334";
    balanced(thirds).set("rel2", "2").tells("minimum 586.6666");
    // A value that is not the formula's stays as it was saved.
    balanced("=100/3 -> 33.4 | 13.3 | 13.3").tells("optimal");
}

#[test]
fn a_vast_limit_on_a_sum_is_no_limit() {
    transport().cells("G6", "1E+99").comes_to("440");
}

#[test]
fn a_name_for_the_whole_workbook_yields_to_that_of_the_sheet() {
    transport().name("solver_adj", "Model!B6").comes_to("460");
}

#[test]
fn whole_numbers_need_whole_data() {
    let workbook = transport().cells("G6", "29.5");
    workbook.comes_to("462");
    workbook
        .subject_to("B6:D7 int")
        .is_refused("B6:D7 is whole");
    transport()
        .cells("B2", "8.5")
        .subject_to("B6:D7 int")
        .comes_to("467.5");
}

#[test]
fn thirds_are_solved_exactly() {
    let thirds = transport()
        .cells("E6", "=3*SUM(B6:D6)\n=3*SUM(B7:D7)")
        .cells("G6", "100\n80");
    thirds.comes_to("446.6666666666666667");
    thirds
        .cells("B10", "=3*SUMPRODUCT(B2:D3,B6:D7)/268")
        .comes_to("5");
    let mut question = Question::default();
    (question.sensitivity, question.paths) = (true, true);
    let sevenths = transport()
        .cells("B10", "=SUMPRODUCT(B2:D3,B6:D7)/7")
        .subject_to("B6 <= 50/3");
    assert!(sevenths.ask(&question).is_ok());
}

#[test]
fn only_a_bound_on_the_cell_itself_lifts_the_floor_of_zero() {
    let lone = || Workbook::new().cells("A1", "| =A1+5").minimize("A1", "A1");
    lone().subject_to("A1 >= -3").comes_to("-3");
    lone().subject_to("B1 >= 0").comes_to("0");
    lone().subject_to("B1 >= 0").set("neg", "2").comes_to("-5");
    lone()
        .set("neg", "2")
        .tells("unbounded: no constraint keeps A1");
    lone()
        .set("neg", "2")
        .set("typ", "1")
        .subject_to("A1 <= -2")
        .comes_to("-2");
    (lone().subject_to("B1 >= 0").set("neg", "")).is_refused("whether A1 may be negative");
    lone()
        .set("opt", "B1")
        .set("typ", "3")
        .set("val", "7")
        .tells("value 7")
        .tells("A1                 2");
}

#[test]
fn an_infeasible_model_names_its_conflict() {
    transport()
        .cells("G6", "5")
        .tells("by 15: E6:E7 <= G6:G7 and B8:D8 >= B9:D9");
    transport()
        .subject_to("C6:C7 <= 10")
        .tells("by 5: C8 >= C9 (Ely) and C6:C7 <= 10");
    transport()
        .subject_to("E6 >= 31")
        .tells("E6 <= G6 (Leeds) and E6 >= 31 contradict");
    transport()
        .subject_to("B6 <= -1")
        .tells("B6 <= -1 and B6 >= 0 contradict");
    transport()
        .subject_to("G6 >= G7")
        .tells("G6 >= G7 cannot hold");
}

#[test]
fn the_saved_plan_is_judged() {
    assert!(!transport().summary().contains("own plan"));
    transport()
        .cells("B6", "20|10|0\n0|15|15")
        .tells("feasible, at 535; the optimum saves 75");
    transport()
        .cells("B6", "14.9999999999999|0|15\n5|25|0")
        .tells("optimal already");
    transport()
        .cells("B6", "20|25|15")
        .tells("not feasible: it breaks E6 <= G6 (Leeds)");
    transport()
        .cells("B6", "21|0|9\n-1|25|6")
        .tells("it breaks B7 >= 0");
}

#[test]
fn a_missing_cost_stops_the_run_only_if_its_lane_is_used() {
    let with = |workbook: &Workbook, blank| {
        let mut question = Question::default();
        question.reading.blank = Some(blank);
        workbook
            .ask(&question)
            .unwrap()
            .objective()
            .unwrap()
            .to_string()
    };
    for total in [
        "=SUMPRODUCT(B2:D3,B6:D7)",
        "=SUMPRODUCT(B2:D3*2*B6:D7)/2",
        "=B2*B6+C2*C6+D2*D6+B7*B3+C3*C7+D3*D7",
    ] {
        let workbook = transport().cells("B3", "|7").cells("B10", total);
        workbook.is_refused("uses Hull -> Bath (B7), but its cost, B3, holds no number");
        assert_eq!(
            [Blank::Free, Blank::Closed].map(|blank| with(&workbook, blank)),
            ["290", "465"]
        );
    }
    transport()
        .cells("B3", "-")
        .is_refused("B3, holds no number");
    transport()
        .cells("B3", "|7")
        .subject_to("B7 = 0")
        .comes_to("465");
    transport()
        .cells("B10", "=SUMPRODUCT(B2:D3,B6:D7)+SUMPRODUCT(J2:L3,B6:D7)")
        .comes_to("460");
}

/// Each month needs 2, and every third makes up to 6 at 1 a unit. Stock costs 1 a month.
fn months(count: usize) -> Workbook {
    let month = |row: usize| {
        let most = if row % 3 == 2 { 6 } else { 0 };
        format!(
            "M{row} | | {most} | =F{} | =D{row}+B{row} | =E{row}-2\n",
            row - 1
        )
    };
    let last = count + 1;
    (Workbook::new().cells("F1", &format!("0 | =SUM(B:B)+SUM(F2:F{last})")))
        .cells("A2", &String::from_iter((2..=last).map(month)))
        .minimize("G1", &format!("B2:B{last}"))
        .subject_to(&format!("B2:B{last} <= C2:C{last}"))
        .subject_to(&format!("E2:E{last} >= 2"))
        .subject_to(&format!("F2:F{last} <= 4"))
}

#[test]
fn stock_is_one_more_arc_with_its_own_cost() {
    let answer = months(6).answer();
    assert_eq!(answer.objective().unwrap().to_string(), "24");
    let carried = answer
        .flows()
        .filter(|arc| arc.from == "M2 (F2)" && arc.to == "M3 (E3)");
    assert_eq!(
        Vec::from_iter(carried.map(|arc| format!("{} at {}", arc.flow, arc.cost))),
        ["4 at 1"]
    );
}

#[test]
fn a_long_chain_of_formulas_needs_no_deep_stack() {
    let chain = String::from_iter((20..5020).map(|row| format!("=A{}+1\n", row + 1)));
    (transport().cells("A20", &chain).cells("A5020", "=B10"))
        .set("opt", "A20")
        .comes_to("5460");
}

#[test]
fn the_model_is_found_behind_reports_and_reset_sheets() {
    let reports = Workbook::default()
        .sheet("Answer Report 1")
        .cells("A1", "a|b\n1|2")
        .set("typ", "1");
    let workbook = reports
        .sheet("Old")
        .minimize("#REF!", "#REF!")
        .sheet("Plan");
    workbook
        .cells("A1", "|3")
        .maximize("A1", "A1")
        .subject_to("A1 <= B1")
        .comes_to("3");
}

#[test]
fn a_question_of_ones_own_is_refused() {
    let mut question = Question::default();
    question.maximize = true;
    assert!(
        transport()
            .ask(&question)
            .unwrap_err()
            .contains("states its whole problem")
    );
}

#[test]
fn the_page_of_an_infeasible_model_offers_only_changes_to_its_constraints() {
    let answer = transport().cells("G6", "5").answer();
    let repairs = tables(&page_of(answer.problem()), "repairs");
    assert_eq!(repairs.len(), 2);
    for repair in repairs {
        assert!(repair.iter().all(|row| !row[0].contains("outside")));
        assert_eq!(last_column_sum(&repair), 15.0);
    }
}
