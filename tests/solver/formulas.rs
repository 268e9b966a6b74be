//! Formulas mean what they mean to Excel, or are refused by cell.

use super::transport;
use super::workbook::Workbook;

#[test]
fn every_spelling_of_the_total_gives_the_same_optimum() {
    for formula in [
        "=B2*B6+C2*C6+D2*D6+B3*B7+C3*C7+D3*D7",
        "=+sumproduct( $B$2:$D$3 * B$6:D$7 )",
        "{=SUM(B2:D3*B6:D7)}",
        "=IFERROR(SUMPRODUCT(Costs,Plan),0)+PRODUCT(B2,B6,2)-16*SUBTOTAL(109,A6:B6)",
        "=SUMPRODUCT(Costs,Model!Plan)",
        "=SUMPRODUCT('Unit''s costs'!A1:C2,B6:D7)",
        "=-(-SUMPRODUCT(B2:D3,B6:D7)*200%)/2^1+-2^2-4",
        "=SUMPRODUCT(B2:D2,B6:D6)+SUM(MMULT(B3:D3,TRANSPOSE(B7:D7)))",
        "=SUMPRODUCT(OFFSET(A1,1,1,2,3),INDIRECT(\"B6:D\"&7))",
        "=SUMPRODUCT(B2:INDEX(Costs,2,3),Plan)",
        "=SUMPRODUCT({8,9,7;12,7,1.2E+1},Plan)",
        "=IF(A2=\"LEEDS\",SUMPRODUCT(Costs,Plan),B6*B7)",
        "=SUMPRODUCT(--(A2:A3<>\"\")*Costs*Plan)",
        "{=SUM(IF(Costs>0,Costs*Plan))}",
        "=SUMPRODUCT(Costs,Plan)+B6*(VLOOKUP(\"hull\",A2:D3,3,FALSE)-INDEX(B2:D2,MATCH(\"Rye\",B1:D1,0)))",
        "=SUMPRODUCT(Costs,Plan)+B6*(HLOOKUP(\"Rye\",B1:D3,3,0)-ABS(-12))",
        "=SUMPRODUCT(Costs,Plan,--ISNUMBER(Costs))+B6*ISNUMBER(A2)+B7*ISNUMBER(A1)",
        "=SUMPRODUCT(Costs,Plan)+_xlfn.SINGLE(B6:D6)-B6",
        "=SUMPRODUCT(Costs,Plan)+6*AVERAGE(Plan)-SUM((B6:D6,B7:D7))*MAX(1,MIN(B2:D2)-9)",
    ] {
        println!("{formula}");
        (transport()
            .cells("B10", formula)
            .name("Costs", "Model!B2:D3")
            .name("plan", "Model!B6:D7"))
        .sheet("Unit's costs")
        .cells("A1", "8|9|7\n12|7|12")
        .comes_to("460");
    }
}

#[test]
fn shared_and_array_formulas_and_relative_names_move_with_their_cell() {
    let shared = r#"<f t="shared" ref="B8:D8" si="0">SUM(B$6:B7)</f> | <f t="shared" si="0"/> | <f t="shared" si="0"/>"#;
    transport().cells("B8", shared).comes_to("460");
    let array = r#"<f t="array" ref="B8:D8">B6:D6+B7:D7</f><v>0</v> | 0 | 0"#;
    transport().cells("B8", array).comes_to("460");
    (transport().cells("B8", array))
        .set("lhs2", "_xlfn.ANCHORARRAY(B8)")
        .comes_to("460");
    transport()
        .cells("B8", "=B6:D6+B7:D7 | =B6:D6+B7:D7 | =B6:D6+B7:D7")
        .comes_to("460");
    (transport().cells("B8", "=SUM(Above) | =SUM(Above) | =SUM(Above)"))
        .name("Above", "Model!A$6:A$7")
        .comes_to("460");
    let product = r#"<f t="shared" ref="B8:D8" si="0">SUM(B6:B7)+IF(B1="Ely",B6*B7)</f> | <f t="shared" si="0"/>"#;
    transport()
        .cells("B8", product)
        .is_refused("C8 (=SUM(C6:C7)+IF(C1=\"Ely\",C6*C7)): it multiplies");
}

/// The maximum of what `formula` counts of the cells in column C, which are at most 1, 2, 4, ...
fn counted(formula: &str) -> Workbook {
    let list = "From  | To | Flow | Most
                Leeds | 1  |      | 1
                LEEDS | '1 |      | 2
                Lee*  | 2  |      | 4
                      | 3  |      | 8
                Hull  |    |      | 16";
    (Workbook::new()
        .cells("A1", list)
        .cells("F1", &format!("{formula} | leeds")))
    .maximize("F1", "C2:C6")
    .subject_to("C2:C6 <= D2:D6")
}

#[test]
fn criteria_match_as_in_excel() {
    for (formula, sum) in [
        ("=SUMIF(A:A,G1,C:C)", "3"),
        ("=SUMIF(A2:A6,\"=Leeds\",C2)", "3"),
        ("=SUMIF(A2:A6,\"l*\",C2:C6)", "7"),
        ("=SUMIF(A2:A6,\"Lee~*\",C2:C6)", "4"),
        ("=SUMIF(A2:A6,\"?ul?\",C2:C6)", "16"),
        ("=SUMIF(A2:A6,\"<>Leeds\",C2:C6)", "28"),
        ("=SUMIF(A2:A6,\"\",C2:C6)", "8"),
        ("=SUMIF(A2:A6,\"<>\",C2:C6)", "23"),
        ("=SUMIF(B2:B6,1,C2:C6)", "3"),
        ("=SUMIF(B2:B6,\">=\"&B2,C2:C6)", "13"),
        ("=SUMIF(B2:B6,Z9,C2:C6)+C2", "1"),
        ("=SUMIFS(C:C,A:A,\"lee*\",B:B,\">1\")", "4"),
        ("=SUMPRODUCT(SUMIF(B2:B6,{2,3},C2:C6),{1,10})", "84"),
        ("=SUMPRODUCT((B2:B6=1)*C2:C6)", "1"),
    ] {
        println!("{formula}");
        counted(formula).comes_to(sum);
    }
    counted("=SUMIF(A:A,G1,C:C)+SUMIF(B:B,2,C:C)")
        .cells("A9", "=C2 | =C3")
        .comes_to("7");
    counted("=SUMIF(B:B,2,C:C)")
        .cells("B9", "=C3 | 1")
        .is_refused("not linear");
    counted("=SUMIF(B2:B6,\"100%\",C2:C6)").is_refused("may take for a date or a number");
    counted("=SUMIF(C2:C6,\">0\")").is_refused("not linear");
}

#[test]
fn a_table_is_named_by_its_columns() {
    let mut workbook = counted("=SUMIF(Lanes[From],G1,Lanes[[#Data],[Flow]])+E4")
        .cells("E4", "=10*Lanes[[#This Row],[Flow]]");
    let link = r#"<Relationships><Relationship Id="r" Type="x/table" Target="../tables/t.xml"/></Relationships>"#;
    let columns =
        ["From", "To", "Flow", "Most"].map(|name| format!(r#"<tableColumn name="{name}"/>"#));
    let table = format!(
        r#"<table displayName="Lanes" ref="A1:D6">{}</table>"#,
        columns.concat()
    );
    workbook
        .parts
        .insert("xl/worksheets/_rels/sheet0.xml.rels".into(), link.into());
    workbook.parts.insert("xl/tables/t.xml".into(), table);
    workbook.comes_to("43");
}

#[test]
fn a_constant_counts_as_its_saved_value_to_fifteen_digits() {
    let saved = "=ROUND(SQRT([1]Far!A1),ROWS(B2:B3)) -> 7.9999999999999991";
    transport().cells("B2", saved).comes_to("460");
    transport().cells("B2", "=1+1 -> 8").comes_to("460");
}

#[test]
fn a_constant_that_was_never_computed_is_not_taken_for_zero() {
    transport().cells("B2", "=C2-1").comes_to("460");
    transport()
        .cells("B2", "=SQRT(64)")
        .is_refused("B2 (=SQRT(64)): its value was never computed");
    let with_zero = |formula: &str| {
        let mut workbook = transport().cells("B2", &format!("{formula} -> 0"));
        workbook.calculation = r#"<calcPr fullCalcOnLoad="1"/>"#;
        workbook
    };
    with_zero("=C2-1").comes_to("460");
    with_zero("=SQRT(64)").is_refused("never computed");
    with_zero("=SQRT(0)")
        .cells("C2", "=SQRT(81) -> 9")
        .comes_to("305");
}

#[test]
fn a_changing_cell_is_found_behind_any_function() {
    for (formula, cause) in [
        ("=ROUND(B6,0) -> 0", "G6 (=ROUND(B6,0)): it calls ROUND"),
        ("=SQRT(OFFSET(A1,5,1)) -> 0", "it calls SQRT"),
        ("=SQRT(INDIRECT(\"B6\")) -> 0", "it calls SQRT"),
        ("=SQRT(SUM(A5:INDEX(C1:C7,7))) -> 0", "it calls SQRT"),
        ("=SQRT(SUMIF(B2:B3,12,B5)) -> 0", "it calls SQRT"),
        ("=INDIRECT(ADDRESS(6,2)) -> 0", "it calls ADDRESS"),
        ("=SUM(B1:B9 A6:D6) -> 0", "cannot be read"),
        ("=MAX(B6,30)", "not linear"),
        ("=IF(B6>0,30,0)", "not linear"),
        ("=30/B6", "divides by a changing cell"),
        ("=B6^2", "not linear"),
        ("=ABS(B6)", "not linear"),
        ("=B6*A6", "the text \"Leeds\""),
        ("=B6*#REF!", "the error #REF"),
        ("=B6*Missing", "Missing is not defined"),
        ("#N/A", "G6 holds the error #N/A"),
        (
            "plenty",
            "E6 <= G6 on E6 (=SUM(B6:D6)): a side is the text \"plenty\"",
        ),
    ] {
        transport().cells("G6", formula).is_refused(cause);
    }
}

#[test]
fn a_formula_that_the_model_does_not_use_is_no_matter() {
    transport()
        .cells("J1", "=B6*B7 | =K1 | #REF! | =((")
        .comes_to("460");
}

#[test]
fn circles_and_sizes_past_the_limits_are_refused() {
    transport()
        .cells("G6", "=G7\n=G6+B6")
        .is_refused("circular reference");
    transport()
        .cells("G6", "=Loop")
        .name("Loop", "Loop+1")
        .is_refused("circular");
    let nested = |depth| format!("={}30{}", "SUM(1*".repeat(depth), ")".repeat(depth));
    transport().cells("G6", &nested(64)).comes_to("460");
    transport()
        .cells("G6", &nested(5000))
        .is_refused("nested deeper than the limit of 100");
    transport()
        .set("adj", "A20:XFD1048576")
        .is_refused("the limit is 5000000");
    (transport().cells("B10", "=SUMPRODUCT(A20:ZZ999999,A20:ZZ999999)+B6"))
        .is_refused("the limit is 5000000");
    let squares = String::from_iter((20..60).map(|row| format!("=A{0}*A{0}\n", row - 1)));
    (transport()
        .cells("A19", "3")
        .cells("A20", &squares)
        .cells("G6", "=A59"))
    .is_refused("never computed");
}
