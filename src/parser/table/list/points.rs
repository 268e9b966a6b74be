//! Tables with one point a row.

use foldhash::HashSet;

use super::List;
use super::rows::Fields;
use crate::base::{
    Decimal, Diagnostic, NumberError, ParseError, Setting, listed, message, plural, quoted,
};
use crate::parser::Text;
use crate::parser::sheet::{CellKind, EARLY, EVERYTHING, is_number, name};
use crate::parser::table::book::{Book, doubt_hidden};
use crate::parser::table::headers::{Vocabulary, candidates, is_same};
use crate::parser::table::numbers::{DecimalMark, Numbers, refuse_error};
use crate::parser::table::words::{is_among, is_total, shows_no_part, words};
use crate::parser::table::{Result, Table};
use crate::problem::{PointQuestion, PointTable, Role};
use crate::transport::Metric;

const NAME: Vocabulary = Vocabulary::new(
    Role::Node,
    "name label id point node site location city index unnamed0",
    "name id",
);
const WEIGHTS: &str =
    "weight weights mass supply demand amount quantity qty count w capacity stock";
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
        Ok(read(text, question, Role::Supply).map_err(|stop| stop.cause)?)
    }

    /// Reads the targets, as [`read_sources`](Self::read_sources) does the sources.
    ///
    /// # Errors
    /// As [`read_sources`](Self::read_sources).
    pub fn read_targets(text: Text<'_>, question: &PointQuestion) -> Result<Self, ParseError> {
        Ok(read(text, question, Role::Demand).map_err(|stop| stop.cause)?)
    }
}

struct Columns {
    name: Option<u32>,
    weight: Option<u32>,
    axes: Vec<u32>,
}

fn read(mut text: Text<'_>, question: &PointQuestion, role: Role) -> Result<PointTable> {
    let roles = [
        NAME,
        Vocabulary::new(role, WEIGHTS, "weight mass supply demand"),
    ];
    let settings = question.reading.alone();
    let book = Book::open_alone(&mut text, &question.reading, true)?;
    let table = Table::whole(book.main_sheet(&settings)?, &settings);
    doubt_hidden(table.sheet, EVERYTHING, &question.reading)?;
    let mut list = List {
        notes: book.notes(&[table.sheet.name]),
        ..find(&table, &roles)
    };
    let columns = Columns::find(&list, &roles, question)?;
    let numeric = Vec::from_iter(columns.axes.iter().copied().chain(columns.weight));
    let used = Vec::from_iter(numeric.iter().copied().chain(columns.name));
    let (mut numbers, mark) = (Numbers::new(&settings), list.decimal_mark(numeric));
    let (mut coordinates, mut names, mut weights) = (Vec::new(), Vec::new(), Vec::new());
    let (mut seen, mut repeated, mut totals) = (HashSet::default(), None, Vec::new());
    list.read(
        Fields {
            columns: &used,
            names: &[],
            further: &[],
        },
        &mut |row, cells| {
            let fault = |slot: usize, cause| table.fault(row.address(used[slot]), cause);
            let label = columns.name.map(|_| cells[cells.len() - 1]);
            if let Some(label) = label.filter(|label| is_total(label)) {
                totals.push(quoted(label).to_string());
                return Ok(());
            }
            let mut number = |what, slot: usize| {
                number(&mut numbers, what, cells[slot], &mark).map_err(|cause| fault(slot, cause))
            };
            for axis in 0..columns.axes.len() {
                coordinates.push(number("coordinate", axis)?);
            }
            if let Some(slot) = columns.weight.map(|_| columns.axes.len()) {
                match number("weight", slot)? {
                    weight @ 0.0.. => weights.push(weight),
                    _ => {
                        return Err(fault(
                            slot,
                            message!("the weight {} is negative", quoted(cells[slot])).into(),
                        ));
                    }
                }
            }
            if let Some(label) = label {
                refuse_error(label).map_err(|cause| fault(cells.len() - 1, cause))?;
                repeated = repeated.or((!seen.insert(label)).then_some((row.index, label)));
                names.push(name(label));
            }
            Ok(())
        },
    )?;
    let mut notes = std::mem::take(&mut list.notes);
    notes.leave_out("row", &totals);
    if let Some((row, label)) = repeated {
        notes.warn(
            row,
            message!("the name {} is given to more than one point", quoted(label)),
        );
    }
    if coordinates.is_empty() {
        return Err(list.fault("there are no points").into());
    }
    notes.table = columns.describe(&list, coordinates.len());
    let account = notes.finish();
    let header = |&column: &u32| {
        list.header
            .map_or(String::new(), |_| list.titles[column as usize].clone())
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
fn find<'a>(table: &'a Table, roles: &[Vocabulary; 2]) -> List<'a> {
    let plain = || table.rows().take(EARLY).filter(|row| !row.is_remark());
    if plain().all(|row| row.end() == 1) {
        let first = plain()
            .find(|row| is_number(row.cell(0)))
            .map_or(u32::MAX, |row| row.index);
        return List::below(
            table,
            plain().take_while(|row| row.index < first).last(),
            first,
        );
    }
    List::find(table, &|titles| {
        let has_role = !candidates(titles, roles, table.reading())
            .concat()
            .is_empty();
        let is_known = has_role || titles.iter().any(|title| is_usual_axis(title));
        // pandas heads the columns of an array with their numbers, after an empty cell.
        let is_numbered = || {
            titles[0].is_empty()
                && titles[1..]
                    .iter()
                    .zip(0..)
                    .all(|(title, number)| title.parse::<usize>() == Ok(number))
        };
        titles.iter().filter(|title| !title.is_empty()).count() > 1
            && (is_numbered() || is_known && !titles.iter().any(|title| is_number(title)))
    })
}

fn is_usual_axis(title: &str) -> bool {
    matches!(&words(title)[..], [word] if is_among(word, AXES) || is_among(word, DEGREES))
}

impl Columns {
    fn find(list: &List, roles: &[Vocabulary; 2], question: &PointQuestion) -> Result<Self> {
        let (all, reading) = (0..list.titles.len() as u32, &question.reading);
        let title = |column: u32| list.titles[column as usize].as_str();
        let named = |axis: &String| {
            let unknown = || {
                list.fault(message!(
                    "{} names {}, which heads no column",
                    Setting::AXES,
                    quoted(axis)
                ))
            };
            all.clone()
                .find(|&column| is_same(title(column), axis))
                .ok_or_else(unknown)
        };
        let mut axes: Vec<u32> = question.axes.iter().map(named).collect::<Result<_, _>>()?;
        let found = list.columns(roles)?;
        let [mut name, weight] =
            [0, 1].map(|role| found[role].filter(|column| !axes.contains(column)));
        // A column of row numbers has no header.
        let is_label = |&column: &u32| {
            let is_filled = list.early.iter().any(|row| !row.cell(column).is_empty());
            let is_free =
                Some(column) != weight && !axes.contains(&column) && !is_usual_axis(title(column));
            is_filled && is_free && (title(column).is_empty() || !list.has_numbers(column))
        };
        if name.is_none() && !reading.columns.contains(&(Role::Node, String::new())) {
            name = all.clone().take(EARLY).find(is_label);
        }
        if axes.is_empty() {
            let mut has_numbers = vec![false; all.len()];
            for (column, cell) in list
                .early
                .iter()
                .flat_map(|row| row.filled())
                .filter(|cell| all.contains(&cell.0))
            {
                has_numbers[column as usize] |= CellKind::of(cell).is_numeric();
            }
            let is_free = |&column: &u32| {
                ![name, weight].contains(&Some(column))
                    && !title(column).is_empty()
                    && !list.is_named(Role::Ignore, column)
            };
            let (usual, mut others): (Vec<u32>, Vec<u32>) = all
                .clone()
                .filter(is_free)
                .partition(|&column| is_usual_axis(title(column)));
            others.retain(|&column| has_numbers[column as usize]);
            if !usual.is_empty()
                && weight.is_none()
                && !reading.columns.iter().any(|named| named.0 == roles[1].role)
            {
                others.retain(|&column| !shows_no_part(title(column)));
                list.doubt_unread(&others, &[roles[1].role])?;
            }
            axes = if usual.is_empty() { others } else { usual };
            doubt_degrees(list, &axes, question)?;
        }
        if axes.is_empty() {
            return Err(list.fault("there is no column of coordinates").into());
        }
        Ok(Self { name, weight, axes })
    }

    fn describe(&self, list: &List, coordinates: usize) -> String {
        let count = coordinates / self.axes.len();
        let axes = listed(self.axes.iter().map(|&axis| list.title(axis)));
        let noun = list
            .header
            .map_or(format!("column{} ", plural(self.axes.len())), |_| {
                String::new()
            });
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

/// A degree of longitude is shorter than one of latitude, so a plane gives the wrong plan.
fn doubt_degrees(list: &List, axes: &[u32], question: &PointQuestion) -> Result<()> {
    let titles = Vec::from_iter(axes.iter().map(|&axis| list.titles[axis as usize].as_str()));
    if question.metric == Metric::Haversine
        || !titles
            .iter()
            .any(|title| is_among(&words(title).concat(), DEGREES))
    {
        return Ok(());
    }
    let cause = list.fault("latitude and longitude are degrees, which are no lengths in a plane");
    let cause = cause.with_remedy(
        "To measure along the ground, in kilometres",
        vec![Setting::variant("metric", "Metric", Metric::Haversine)],
    );
    Ok(question.reading.doubt(cause.with_remedy(
        "To take them as lengths all the same",
        vec![Setting::AXES.to(titles.join(","))],
    ))?)
}

/// The double nearest to the number in `cell`.
fn number(
    numbers: &mut Numbers,
    what: &str,
    cell: &str,
    mark: &DecimalMark,
) -> Result<f64, Diagnostic> {
    let text = numbers.plain(what, cell, mark)?;
    match text.parse::<f64>() {
        _ if cell.is_empty() => Err(format!("the {what} is missing").into()),
        Ok(value)
            if value.is_finite()
                && (value != 0.0 || Decimal::parse(&text).is_ok_and(Decimal::is_zero)) =>
        {
            Ok(value)
        }
        _ if Decimal::parse(&text).err() == Some(NumberError::Malformed) => {
            Err(message!("the {what} {} is not a finite number", quoted(cell)).into())
        }
        _ => Err(message!("the {what} {} is beyond the range of doubles", quoted(cell)).into()),
    }
}
