//! Tables with one point a row.

use foldhash::HashSet;

use super::headers::{Vocabulary, candidates, is_among, is_total, words};
use super::list::List;
use super::numbers::{Numbers, is_cost};
use super::rows::name;
use super::{EARLY, Table};
use crate::base::{
    Decimal, Diagnostic, NumberError, ParseError, Setting, listed, message, plural, quoted,
};
use crate::parser::Text;
use crate::problem::{PointQuestion, PointTable, Question, Role};

const NAME: Vocabulary = (
    Role::Node,
    "name label id point node site location city index unnamed0",
    "name id",
);
const WEIGHTS: &str = "weight weights mass supply demand amount quantity qty count w";
/// The headers that mark a column as an axis, and so the others as none.
const AXES: &str = "x y z easting northing";
const DEGREES: &str = "lat latitude lon lng long longitude";

impl PointTable {
    /// Reads the sources: a column for each axis, and maybe one of names and one of weights.
    /// `docs/points.md` has the rule. Takes time linear in the text.
    ///
    /// # Errors
    /// If the columns cannot be told, a number is missing or not finite, or a weight is negative.
    pub fn read_sources(text: Text<'_>, question: &PointQuestion) -> Result<Self, ParseError> {
        read(text, question, Role::Supply)
    }

    /// Reads the targets, as [`read_sources`](Self::read_sources) does the sources.
    ///
    /// # Errors
    /// As [`read_sources`](Self::read_sources).
    pub fn read_targets(text: Text<'_>, question: &PointQuestion) -> Result<Self, ParseError> {
        read(text, question, Role::Demand)
    }
}

struct Columns {
    name: Option<usize>,
    weight: Option<usize>,
    axes: Vec<usize>,
}

fn read(
    mut text: Text<'_>,
    question: &PointQuestion,
    role: Role,
) -> Result<PointTable, ParseError> {
    let roles = [NAME, (role, WEIGHTS, "weight mass supply demand")];
    let mut settings = Question::default();
    settings
        .reading
        .columns
        .clone_from(&question.reading.columns);
    let table = Table::read(&mut text, &settings)?;
    let mut list = find(&table, &roles, question);
    let columns = Columns::find(&mut list, &roles, question)?;
    let used: Vec<usize> = columns
        .axes
        .iter()
        .copied()
        .chain(columns.weight)
        .chain(columns.name)
        .collect();
    let numbers = &mut Numbers::new(
        list.table,
        list.start,
        &used[..used.len() - columns.name.iter().count()],
    );
    let (mut coordinates, mut names, mut weights) = (Vec::new(), Vec::new(), Vec::new());
    let (mut seen, mut repeated, mut totals) = (HashSet::default(), None, Vec::new());
    list.read(&used, &[], |row, cells| {
        let cell = |column: usize| cells[column];
        if let Some(label) = columns.name.map(cell).filter(|label| is_total(label)) {
            totals.push((row.line, label));
            return Ok(());
        }
        let mut number = |what, column| {
            number(numbers, what, cell(column)).map_err(|cause| row.error_at(column, cause))
        };
        for &axis in &columns.axes {
            coordinates.push(number("coordinate", axis)?);
        }
        if let Some(column) = columns.weight {
            match number("weight", column)? {
                weight @ 0.0.. => weights.push(weight),
                _ => {
                    return Err(row.error_at(
                        column,
                        format!("the weight {} is negative", quoted(cell(column))),
                    ));
                }
            }
        }
        if let Some(label) = columns.name.map(cell) {
            repeated = repeated.or((!seen.insert(label)).then_some((row.line, label)));
            names.push(name(label));
        }
        Ok(())
    })?;
    let mut notes = std::mem::take(&mut list.notes);
    totals
        .into_iter()
        .for_each(|(line, label)| notes.leave_out(line, "row", label));
    if let Some((line, label)) = repeated {
        notes.warn(
            line,
            format!("the name {} is given to more than one point", quoted(label)),
        );
    }
    if coordinates.is_empty() {
        return Err(list.error("there are no points"));
    }
    notes.table = columns.describe(&list, coordinates.len());
    let account = notes.finish();
    let header = |&column: &usize| {
        list.header
            .map_or(String::new(), |_| list.titles[column].clone())
    };
    Ok(PointTable {
        axes: columns.axes.iter().map(header).collect(),
        coordinates,
        names: columns.name.map(|_| names),
        weights: columns.weight.map(|_| weights),
        headers: list.header.map(|_| list.titles.clone()).unwrap_or_default(),
        description: account.description,
        left_out: account.left_out,
        warnings: account.warnings,
    })
}

/// Points on a line may fill just one column, which no other list does.
fn find<'a>(table: &'a Table, roles: &[Vocabulary; 2], question: &PointQuestion) -> List<'a> {
    let plain = || table.rows().take(EARLY).filter(|row| !row.is_remark());
    if plain().all(|row| row.len() == 1) {
        let first = plain()
            .find(|row| is_cost(row.cell(0)))
            .map_or(u64::MAX, |row| row.line);
        return List::below(
            table,
            plain().take_while(|row| row.line < first).last(),
            first,
        );
    }
    List::find(table, |titles| {
        let has_role = candidates(titles, roles, &question.reading)
            .iter()
            .any(|found| !found.is_empty());
        let is_known = has_role || titles.iter().any(|title| is_usual_axis(title));
        // pandas heads the columns of an array with their numbers, after an empty cell.
        let is_numbered = titles[0].is_empty()
            && titles[1..]
                .iter()
                .zip(0..)
                .all(|(title, number)| title.parse::<usize>() == Ok(number));
        titles.iter().filter(|title| !title.is_empty()).count() > 1
            && (is_numbered || is_known && !titles.iter().any(|title| is_cost(title)))
    })
}

fn is_usual_axis(title: &str) -> bool {
    matches!(&words(title)[..], [word] if is_among(word, AXES) || is_among(word, DEGREES))
}

impl Columns {
    fn find(
        list: &mut List<'_>,
        roles: &[Vocabulary; 2],
        question: &PointQuestion,
    ) -> Result<Self, ParseError> {
        let (headers, reading) = (list.titles.clone(), &question.reading);
        let titles = Vec::from_iter(headers.iter().map(String::as_str));
        let named = |axis: &String| {
            let place = titles
                .iter()
                .position(|title| title.to_lowercase() == axis.trim().to_lowercase());
            place.ok_or_else(|| {
                list.error(message!(
                    "{} names {}, which heads no column",
                    Setting::AXES,
                    quoted(axis)
                ))
            })
        };
        let mut axes = question
            .axes
            .iter()
            .map(named)
            .collect::<Result<Vec<usize>, _>>()?;
        let [mut name, weight] = list
            .columns(roles)?
            .map(|column| column.filter(|column| !axes.contains(column)));
        // A column of row numbers has no header.
        let is_label = |&column: &usize| {
            let is_filled = list.early.iter().any(|row| !row.cell(column).is_empty());
            let is_free =
                Some(column) != weight && !axes.contains(&column) && !is_usual_axis(titles[column]);
            is_filled && is_free && (titles[column].is_empty() || !list.has_numbers(column))
        };
        if name.is_none() && !reading.columns.contains(&(Role::Node, String::new())) {
            name = (0..titles.len().min(EARLY)).find(is_label);
        }
        if axes.is_empty() {
            let mut has_numbers = vec![false; titles.len()];
            for row in &list.early {
                has_numbers
                    .iter_mut()
                    .zip(row.cells())
                    .for_each(|(has, cell)| *has |= is_cost(cell));
            }
            let is_free = |&column: &usize| {
                ![name, weight].contains(&Some(column)) && !titles[column].is_empty()
            };
            let free = (0..titles.len()).filter(is_free);
            let (usual, mut others): (Vec<usize>, Vec<usize>) =
                free.partition(|&column| is_usual_axis(titles[column]));
            others.retain(|&column| has_numbers[column]);
            if !usual.is_empty() && !others.is_empty() && weight.is_none() {
                let (title, role) = (list.title(others[0]), roles[1].0);
                let cause = message!(
                    "the column {title} is left out; {} {role}=HEADER names the weights, and {} the axes",
                    Setting::COLUMNS,
                    Setting::AXES
                );
                list.warn(cause);
            }
            axes = if usual.is_empty() { others } else { usual };
        }
        if axes.is_empty() {
            return Err(list.error("there is no column of coordinates"));
        }
        if axes
            .iter()
            .any(|&axis| is_among(&words(titles[axis]).concat(), DEGREES))
        {
            list.warn("degrees are taken as lengths in a plane; for distances on the ground, project the points first");
        }
        Ok(Self { name, weight, axes })
    }

    fn describe(&self, list: &List<'_>, coordinates: usize) -> String {
        let (count, axes) = (
            coordinates / self.axes.len(),
            listed(self.axes.iter().map(|&axis| list.title(axis))),
        );
        let noun = if list.header.is_some() {
            String::new()
        } else {
            format!("column{} ", plural(self.axes.len()))
        };
        let named = self.name.map_or(String::new(), |name| {
            format!(", names in column {}", list.title(name))
        });
        let weights = self.weight.map_or("equal weights".into(), |weight| {
            format!("weights in column {}", list.title(weight))
        });
        format!(
            "{count} point{} at {noun}{axes}{named}, {weights}",
            plural(count)
        )
    }
}

/// The double nearest to the number in `cell`.
fn number(numbers: &mut Numbers, what: &str, cell: &str) -> Result<f64, Diagnostic> {
    let text = numbers.plain(cell)?;
    match text.parse::<f64>() {
        _ if cell.is_empty() => Err(format!("the {what} is missing").into()),
        Ok(value)
            if value.is_finite()
                && (value != 0.0 || Decimal::parse(&text).is_ok_and(Decimal::is_zero)) =>
        {
            Ok(value)
        }
        _ if Decimal::parse(&text).err() == Some(NumberError::Malformed) => {
            Err(format!("the {what} {} is not a finite number", quoted(cell)).into())
        }
        _ => Err(format!("the {what} {} is beyond the range of doubles", quoted(cell)).into()),
    }
}
