//! The model that Excel's Solver saves in a workbook.
//!
//! ```text
//! names -> setup -> formulas -> linear program -> tree of equations -> network
//! ```

mod book;
mod bridges;
mod criteria;
mod evaluate;
mod formula;
mod functions;
mod labels;
mod naming;
mod network;
mod numbers;
mod program;
mod ratio;
mod refill;
mod setup;
mod sheet;
mod tables;
mod tree;
mod value;

use std::collections::HashMap;
use std::sync::Arc;

pub(crate) use refill::{Edit, SheetEdits, refill};
pub(crate) use sheet::Cursor;

use super::Text;
use super::contents::{Contents, Kind};
use super::workbook::package::Package;
use crate::base::{Diagnostic, Setting, diagnostic, listed, message, quoted};
use crate::mcmf::Options;
use crate::problem::{Account, Format, Hidden, Names, Problem, Question, SolverModel, Status};
use book::Book;
use network::Flows;
use program::Program;
use setup::Setup;

/// Whether the workbook has a model on the sheet called `wanted`, or else on any.
pub(super) fn has_model(bytes: &[u8], wanted: Option<&str>) -> bool {
    Package::open(bytes).is_ok_and(|package| setup::has_model(&package, wanted))
}

pub(super) fn read(mut text: Text<'_>, question: &Question) -> Result<Problem, Diagnostic> {
    let bytes = text.workbook_bytes()?;
    let bytes =
        bytes.ok_or("a Solver model is read from an .xlsx or .xlsm workbook, and this is text")?;
    match pose(bytes, question, None) {
        Err(error)
            if error.kind() == diagnostic::Kind::Ambiguous && needs_floors(bytes, question) =>
        {
            pose(bytes, question, Some(false))
        }
        posed => posed,
    }
}

/// Whether a model that does not say if its cells may be negative is unbounded if they may. Then
/// only the other reading can have an optimum.
fn needs_floors(bytes: &[u8], question: &Question) -> bool {
    let plain = Question {
        reading: question.reading.clone(),
        decimals: question.decimals,
        ..Question::default()
    };
    pose(bytes, &plain, Some(true)).is_ok_and(|problem| {
        let answer = problem.solve(&Options::new());
        answer.is_ok_and(|answer| answer.status() == Status::Unbounded)
    })
}

/// `allows_negatives` stands in for `solver_neg`, where that is not saved.
fn pose(
    bytes: &[u8],
    question: &Question,
    allows_negatives: Option<bool>,
) -> Result<Problem, Diagnostic> {
    let find = |keeps_stocks| find_network(bytes, question, allows_negatives, keeps_stocks);
    // With a variable for each stock the work is linear, but one may stand in a network's way.
    let (setup, mut flows, mut model) = match find(true) {
        Err(first) if first.had_stocks => find(false).map_err(|second| {
            if second.is_past_a_limit {
                first
            } else {
                second
            }
        }),
        found => found,
    }
    .map_err(|refusal| refusal.error)?;
    refuse_settings(question, setup.is_maximized)?;

    let (draft, outside) = flows.draft(question.decimals)?;
    (model.outside, model.workbook) = (outside, bytes.to_vec());
    let mut description = describe(&setup, &model, draft.scale.divisors.is_some());
    if allows_negatives == Some(false) {
        description += "; no cell is negative, which the model leaves open but any optimum needs";
    }
    let account = Account {
        description,
        solver: Some(Arc::new(model)),
        ..Account::default()
    };
    let contents = Contents {
        draft,
        names: Names::Listed(distinct(flows.names)),
        kind: Kind::Costs,
        account,
    };
    let mut question = question.clone();
    question.maximize = setup.is_maximized;
    Ok(contents.into_problem(Format::Solver, &question)?)
}

struct Refusal {
    error: Diagnostic,
    had_stocks: bool,
    is_past_a_limit: bool,
}

fn find_network(
    bytes: &[u8],
    question: &Question,
    allows_negatives: Option<bool>,
    keeps_stocks: bool,
) -> Result<(Setup, Flows, SolverModel), Refusal> {
    let opened = Package::open(bytes).and_then(|package| {
        let (home, scope) = setup::choose_model(&package, question.reading.sheet.as_deref())?;
        Ok((Book::open(package, home)?, scope))
    });
    let refusal = |error, book: Option<&Book<'_>>| Refusal {
        error,
        had_stocks: book.is_some_and(|book| {
            book.stocks
                .as_ref()
                .is_some_and(|stocks| !stocks.is_empty())
        }),
        is_past_a_limit: book.is_some_and(Book::is_past_a_limit),
    };
    let (mut book, scope) = opened.map_err(|error| refusal(error, None))?;
    book.stocks = keeps_stocks.then(Vec::new);
    network_of(&mut book, scope, question, allows_negatives)
        .map_err(|error| refusal(error, Some(&book)))
}

fn network_of(
    book: &mut Book<'_>,
    scope: Option<usize>,
    question: &Question,
    allows_negatives: Option<bool>,
) -> Result<(Setup, Flows, SolverModel), Diagnostic> {
    let mut setup = Setup::read(book, scope)?;
    setup.allows_negatives = setup.allows_negatives.or(allows_negatives);
    let program = Program::read(book, &setup, question.reading.blank)?;
    let graph =
        network::find_graph(&program).map_err(|failure| network::blame(failure, &program, book))?;
    let whole = program.whole;
    let (mut flows, mut model) = network::build(graph, program, book, &setup);
    // A network with whole supplies and bounds has a whole optimum.
    if let Some(constraint) = whole.filter(|_| model.contradiction.is_empty())
        && let Some(fraction) = flows.fraction()
    {
        let constraint = model.constraints[constraint as usize].describe(None, &model.sheets);
        return Err(format!(
            "the constraint {constraint}: a network keeps to that only if all its amounts are whole, and one comes to {}",
            fraction.shown()
        )
        .into());
    }
    model.has_macros = book
        .package
        .part("[Content_Types].xml")
        .is_ok_and(|types| types.contains("macroEnabled.main"));
    Ok((setup, flows, model))
}

/// The model states its whole problem.
fn refuse_settings(question: &Question, is_maximized: bool) -> Result<(), Diagnostic> {
    let reading = &question.reading;
    let given = [
        (question.maximize && !is_maximized).then_some(Setting::MAXIMIZE),
        (!question.sources.is_empty()).then_some(Setting::SOURCE),
        (!question.sinks.is_empty()).then_some(Setting::SINK),
        question.supplies.is_some().then_some(Setting::SUPPLIES),
        question.quotas.is_some().then_some(Setting::QUOTAS),
        question.at_most.is_some().then_some(Setting::AT_MOST),
        question.two_way.then_some(Setting::TWO_WAY),
        question.partial.then_some(Setting::PARTIAL),
        question.curve.then_some(Setting::CURVE),
        (!question.require.is_empty()).then_some(Setting::REQUIRE),
        (!question.forbid.is_empty()).then_some(Setting::FORBID),
        question.flow_limit.is_some().then_some(Setting::FLOW_LIMIT),
        question.break_even.is_some().then_some(Setting::BREAK_EVEN),
        (!reading.columns.is_empty()).then_some(Setting::COLUMNS),
        reading.of_tables_only(),
        (reading.minimize && is_maximized).then_some(Setting::MINIMIZE),
        reading
            .hidden
            .filter(|&hidden| hidden == Hidden::Skip)
            .map(Hidden::setting),
    ];
    given.into_iter().flatten().next().map_or(Ok(()), |setting| {
        let cause = message!(
            "{} does not apply to a Solver model, which states its whole problem; to read the sheet as a table instead, give {}",
            setting,
            Setting::field("format", "Format")
        );
        Err(Diagnostic::from(cause).of_kind(diagnostic::Kind::Conflict))
    })
}

fn describe(setup: &Setup, model: &SolverModel, has_endless_decimals: bool) -> String {
    let sheets = &model.sheets;
    let objective = sheets.cell(setup.objective);
    let goal = match &setup.target {
        Some(target) => format!("make {objective} equal {}", target.text),
        None if setup.is_maximized => format!("maximize {objective}"),
        None => format!("minimize {objective}"),
    };
    let count = setup.entries.len();
    format!(
        "the Solver model on sheet {}: {goal} by changing {}, under {count} constraint{}{}",
        quoted(&sheets.names[sheets.home as usize]),
        listed(setup.changing.iter().map(|&area| sheets.area(area))),
        crate::base::plural(count),
        if has_endless_decimals {
            "; solved in exact fractions, whose endless decimals are shown rounded"
        } else {
            ""
        }
    )
}

/// A saved answer tells nodes by their names.
fn distinct(mut names: Vec<String>) -> Vec<String> {
    let mut counts = HashMap::new();
    for name in &mut names {
        let count: &mut usize = counts.entry(name.clone()).or_default();
        *count += 1;
        if *count > 1 {
            *name += &format!(" #{count}");
        }
    }
    names
}
