//! What the owner entered in Solver's dialog, which it saves as defined names.

use std::rc::Rc;

use super::book::{Book, MOST_CELLS};
use super::evaluate::{Context, Operand};
use super::formula::Expression;
use super::ratio::Ratio;
use super::value::Fault;
use crate::base::diagnostic::Kind;
use crate::base::{Address, Diagnostic, Setting, listed, message, printable, quoted, split_sheet};
use crate::parser::workbook::package::{DefinedName, Package};
use crate::problem::{Area, Place};

const CHANGING: &str = "solver_adj";

pub(super) struct Setup {
    pub(super) changing: Vec<Area>,
    pub(super) objective: Place,
    pub(super) is_maximized: bool,
    /// The value that the objective must reach, if it is not to be the least or the greatest.
    pub(super) target: Option<Side>,
    pub(super) entries: Vec<Entry>,
    /// Whether a changing cell without a lower bound may be negative; `None` if that is not saved.
    pub(super) allows_negatives: Option<bool>,
}

/// One line of the dialog's list of constraints.
pub(super) struct Entry {
    pub(super) left: Side,
    pub(super) relation: Relation,
    /// `None` for whole and binary cells.
    pub(super) right: Option<Side>,
}

#[derive(Clone)]
pub(super) struct Side {
    pub(super) expression: Rc<Expression>,
    /// As the owner sees it.
    pub(super) text: String,
    /// Its cells, if it is just a range.
    pub(super) area: Option<Area>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Relation {
    AtMost,
    Equal,
    AtLeast,
    Whole,
    Binary,
}

/// The `solver_adj` of each sheet that has one, with the sheet. Excel makes it local; one that is
/// not belongs to the sheet of its cells, unless that has its own.
fn models<'a>(package: &'a Package<'_>) -> Vec<(usize, &'a DefinedName)> {
    let home = |name: &DefinedName| {
        let first = &name.formula[..name.formula.find('!').map_or(0, |end| end + 1)];
        (name.sheet.filter(|&sheet| sheet < package.sheets.len()))
            .or_else(|| package.sheet_named(&split_sheet(first).0?))
    };
    let names = package
        .names
        .iter()
        .filter(|name| name.name.eq_ignore_ascii_case(CHANGING));
    let mut models = Vec::from_iter(names.filter_map(|name| Some((home(name)?, name))));
    let local = Vec::from_iter(models.iter().filter_map(|(_, name)| name.sheet));
    models.retain(|(sheet, name)| name.sheet.is_some() || !local.contains(sheet));
    models
}

pub(super) fn has_model(package: &Package<'_>, wanted: Option<&str>) -> bool {
    let wanted = wanted.map(|name| package.sheet_named(name));
    // A sheet that does not exist is refused with the names of the models.
    models(package)
        .iter()
        .any(|&(sheet, _)| wanted.flatten().is_none_or(|wanted| wanted == sheet))
}

/// The sheet whose model is meant, and the sheet to which its names are local.
pub(super) fn choose_model(
    package: &Package<'_>,
    wanted: Option<&str>,
) -> Result<(u32, Option<usize>), Diagnostic> {
    let mut models = models(package);
    // The cells of such a model have been deleted.
    let is_whole = |(_, name): &(usize, &DefinedName)| !name.formula.contains("#REF!");
    if wanted.is_none() && models.iter().any(is_whole) {
        models.retain(is_whole);
    }
    let title = |sheet: usize| package.sheets[sheet].name.as_str();
    let chosen = match wanted {
        Some(wanted) => models
            .iter()
            .find(|&&(sheet, _)| package.sheet_named(wanted) == Some(sheet)),
        None => models.first().filter(|_| models.len() == 1),
    };
    let mut error = match (chosen, wanted) {
        (Some(&(sheet, name)), _) => return Ok((sheet as u32, name.sheet)),
        _ if models.is_empty() => return Err("no sheet of the workbook has a Solver model".into()),
        (None, Some(wanted)) => Diagnostic::from(message!(
            "there is no sheet {} with a Solver model",
            quoted(wanted)
        )),
        (None, None) => {
            let sheets = listed(
                models
                    .iter()
                    .map(|&(sheet, _)| quoted(title(sheet)).to_string()),
            );
            Diagnostic::from(format!("the sheets {sheets} each have a Solver model"))
                .of_kind(Kind::Ambiguous)
        }
    };
    for &(sheet, _) in &models {
        let purpose = message!("To solve the model on {}", quoted(title(sheet)));
        error = error.with_remedy(purpose, vec![Setting::SHEET.to(title(sheet))]);
    }
    Err(error)
}

/// The names of one model.
struct Dialog<'b, 'a> {
    book: &'b mut Book<'a>,
    scope: Option<usize>,
    context: Context,
}

impl Dialog<'_, '_> {
    /// `what` is how a message calls it.
    fn side(&mut self, name: &str, what: &str) -> Result<Side, Diagnostic> {
        let missing = || format!("the Solver model has no {what}");
        let index = self.book.name_index(self.scope, name).ok_or_else(missing)?;
        let text = printable(&self.book.package.names[index].formula).replace('$', "");
        if text.contains("#REF!") {
            return Err(format!(
                "the {what} of the Solver model is {text}: its cells were deleted"
            )
            .into());
        }
        let expression = self.book.definition(index);
        let expression =
            expression.map_err(|fault| fault.about(&|| format!("the {what}, {text}")))?;
        let mut named = Rc::clone(&expression);
        if let Expression::Name(index) = *named {
            named = self.book.definition(index).unwrap_or(named);
        }
        let area = match &*named {
            Expression::Reference(reference) => Some(self.context.area(reference)),
            _ => None,
        };
        Ok(Side {
            expression,
            text,
            area,
        })
    }

    fn number(&self, name: &str) -> Option<i64> {
        let formula = &self.book.package.names[self.book.name_index(self.scope, name)?].formula;
        Ratio::parse(formula).filter(Ratio::is_whole)?.truncated()
    }

    /// Nothing is computed yet, since the changing cells are not known.
    fn areas(&mut self, name: &str, what: &str) -> Result<Vec<Area>, Diagnostic> {
        let side = self.side(name, what)?;
        let about = |fault: Fault| fault.about(&|| format!("the {what}, {}", side.text));
        let mut parts = vec![
            self.book
                .evaluate(&side.expression, self.context)
                .map_err(about)?,
        ];
        let mut areas = Vec::new();
        while let Some(part) = parts.pop() {
            match part {
                Operand::Area(area) => areas.push(area),
                Operand::Union(inner) => parts.extend(inner.into_iter().rev()),
                Operand::Grid(_) => return Err(about("this names no cells".into())),
            }
        }
        Ok(areas)
    }

    fn changing(&mut self) -> Result<Vec<Area>, Diagnostic> {
        let areas = self.areas(CHANGING, "range of changing cells")?;
        let count: u64 = areas.iter().map(|area| area.count()).sum();
        if count > MOST_CELLS {
            return Err(format!(
                "the Solver model has {count} changing cells, and the limit is {MOST_CELLS}"
            )
            .into());
        }
        // Whether such a name is in use or left over, the file does not say.
        let more = self.areas("solver_adj1", "").unwrap_or_default();
        match more.iter().find(|area| !areas.contains(area)) {
            Some(&area) => Err(format!(
                "the name solver_adj1 may add {} to the changing cells; list all of them in Solver's dialog, and delete that name",
                self.book.titles.area(area)
            )
            .into()),
            None => Ok(areas),
        }
    }

    fn entry(&mut self, number: i64) -> Result<Entry, Diagnostic> {
        let left = self.side(
            &format!("solver_lhs{number}"),
            &format!("left side of constraint {number}"),
        )?;
        let refuse = |cause: &str| Err(format!("the constraint on {} {cause}", left.text).into());
        let relation = match self.number(&format!("solver_rel{number}")) {
            Some(1) => Relation::AtMost,
            Some(2) => Relation::Equal,
            Some(3) => Relation::AtLeast,
            Some(4) => Relation::Whole,
            Some(5) => Relation::Binary,
            Some(6) => return refuse("makes its cells all different, which no network can hold"),
            _ => return refuse("is of a kind that Excel's own Solver does not have"),
        };
        let right = (!matches!(relation, Relation::Whole | Relation::Binary)).then(|| {
            self.side(
                &format!("solver_rhs{number}"),
                &format!("right side of constraint {number}"),
            )
        });
        let right = right.transpose()?;
        Ok(Entry {
            left,
            relation,
            right,
        })
    }
}

impl Setup {
    pub(super) fn read(book: &mut Book<'_>, scope: Option<usize>) -> Result<Self, Diagnostic> {
        let context = book.outside_cells();
        let mut dialog = Dialog {
            book,
            scope,
            context,
        };
        let changing = dialog.changing()?;
        let objective = match dialog.areas("solver_opt", "objective")?[..] {
            [area] if area.count() == 1 => area.at(0),
            _ => return Err("the objective of the Solver model is more than one cell".into()),
        };
        let (is_maximized, target) = match dialog.number("solver_typ") {
            Some(kind @ (1 | 2)) => (kind == 1, None),
            Some(3) => (false, Some(dialog.side("solver_val", "value to reach")?)),
            _ => {
                return Err(
                    "the Solver model does not say whether to minimize or to maximize".into(),
                );
            }
        };
        let count = match dialog.number("solver_num") {
            None if dialog.book.name_index(scope, "solver_lhs1").is_some() => {
                return Err(
                    "the Solver model does not say how many of its constraints are in use".into(),
                );
            }
            count => count.unwrap_or(0),
        };
        Ok(Self {
            changing,
            objective,
            is_maximized,
            target,
            entries: (1..=count)
                .map(|number| dialog.entry(number))
                .collect::<Result<_, _>>()?,
            allows_negatives: dialog.number("solver_neg").map(|choice| choice != 1),
        })
    }
}

impl Book<'_> {
    /// Where the dialog's own formulas are computed.
    pub(super) fn outside_cells(&self) -> Context {
        let place = Place {
            sheet: self.titles.home,
            address: Address::default(),
        };
        Context::new(place, true)
    }
}
