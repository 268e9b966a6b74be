//! Small problems of the kinds that break other solvers, on every engine.

use crate::support::run;

#[test]
fn every_case_has_its_known_answer_and_a_proof() {
    for row in include_str!("cases/manifest.tsv").lines().skip(1) {
        let [file, mode, status, objective, flow_value, _] =
            row.split('\t').collect::<Vec<_>>()[..]
        else {
            panic!("a row of the manifest has six cells: {row}");
        };
        let path = format!("tests/problems/cases/{file}");
        let flags: &[&str] = match mode {
            "mcmf" => &["--source", "s", "--sink", "t"],
            "assign-partial" => &["--partial"],
            _ => &[],
        };
        if status == "invalid" {
            run(&[&path], "").exits(2).says("line ");
            continue;
        }
        for engine in ["auto", "spfa", "simplex", "scaling"] {
            let arguments = [&["--json", "--engine", engine, &path], flags].concat();
            let json = run(&arguments, "").exits((status != "optimal").into()).out;
            for (key, value) in [
                ("status", &*format!("\"{status}\"")),
                ("objective", objective),
                ("flow_value", flow_value),
            ] {
                assert!(
                    value == "-" || json.contains(&format!("\"{key}\":{value},")),
                    "{file} on {engine}: {json}"
                );
            }
            run(&["verify", &path, "-"], json).exits(0);
        }
    }
}
