//! The model that Excel's Solver saves in a workbook.

use super::Text;
use super::workbook::package::Package;
use crate::base::Diagnostic;
use crate::problem::{Problem, Question};

/// Whether the workbook has a model on the sheet called `wanted`, or else on any.
pub(super) fn has_model(bytes: &[u8], wanted: Option<&str>) -> bool {
    Package::open(bytes).is_ok_and(|package| {
        let mut names = package.names.iter();
        names.any(|name| {
            name.name == "solver_adj"
                && wanted.is_none_or(|wanted| package.sheet_named(wanted) == name.sheet)
        })
    })
}

pub(super) fn read(_: Text<'_>, _: &Question) -> Result<Problem, Diagnostic> {
    Err("the workbook holds a Solver model, which cannot be read yet".into())
}
