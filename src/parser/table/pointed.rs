//! The layout that a reading points at, part by part. All other cells are left out.

use super::book::{Book, doubt_hidden};
use super::layout::Layout;
use super::matrix::{self, Matrix, Tableau};
use super::vector::Vector;
use super::words::speaks_of_gains;
use super::{COLUMNS, ROWS, Result, Table, check_named};
use crate::base::{Range, Setting, message, quoted};
use crate::parser::sheet::{EVERYTHING, Grid, Sheet, name};
use crate::problem::{Format, Question, Role, TablePart};

/// A part, and where it stands.
struct Place<'a> {
    part: TablePart,
    sheet: &'a Sheet<'a>,
    range: Range,
}

struct Places<'a> {
    all: Vec<Place<'a>>,
    /// Of the sheets that a part other than a table stands on.
    grids: Vec<(&'a str, Grid<'a>)>,
    question: &'a Question,
}

pub(super) fn layout<'a>(
    book: &'a Book,
    question: &'a Question,
    format: Option<Format>,
) -> Result<Layout<'a>> {
    let places = Places::find(book, question)?;
    let amounts = places.amounts();
    let [costs, capacities] =
        [TablePart::Costs, TablePart::Capacities].map(|part| places.matrices(part));
    let (mut costs, mut capacities) = (costs?, capacities?);
    let mut used = Vec::from_iter(places.all.iter().map(|place| place.sheet.name));
    let stated = Vec::from_iter(
        question
            .reading
            .cells
            .iter()
            .map(|(part, place)| format!("{part} in {place}")),
    );
    let has_labels = places
        .of(TablePart::Rows)
        .chain(places.of(TablePart::Columns))
        .next()
        .is_some();

    if costs.is_empty() && capacities.is_empty() {
        if has_labels {
            return Err(message!("in {}, labels go with a range of costs", Setting::CELLS).into());
        }
        let table = places.table(book)?;
        used.push(table.sheet.name);
        let mut notes = book.notes(&used);
        notes.clauses.extend(stated);
        return Layout::of_table(table, format, amounts, notes);
    } else if places.of(TablePart::Table).next().is_some() {
        return Err(message!(
            "{} takes a table or its costs and capacities, not both",
            Setting::CELLS
        )
        .into());
    }
    check_named(question, &[])?;
    places.relabel(if costs.is_empty() {
        &mut capacities
    } else {
        &mut costs
    })?;
    for place in places
        .of(TablePart::Costs)
        .filter(|place| place.range != EVERYTHING)
    {
        let captions = places.grid(place).captions(place.range);
        matrix::doubt_gains(
            captions
                .into_iter()
                .find(|caption| speaks_of_gains(caption)),
            question,
        )?;
    }
    let mut notes = book.notes(&used);
    notes.clauses.extend(stated);
    let is_network = format == Some(Format::Adjacency);
    Ok(Layout::Tableau(Tableau::new(
        question,
        [costs, capacities],
        amounts,
        is_network,
        notes,
    )))
}

impl<'a> Places<'a> {
    fn find(book: &'a Book, question: &'a Question) -> Result<Self> {
        let mut places = Self {
            all: Vec::new(),
            grids: Vec::new(),
            question,
        };
        for (part, place) in &question.reading.cells {
            let (sheet, range) = book.find(place, question)?;
            doubt_hidden(sheet, range, &question.reading)?;
            if sheet.rows(range).next().is_none() {
                return Err(message!(
                    "{} names {} for the {part}, and that is empty",
                    Setting::CELLS,
                    quoted(place)
                )
                .into());
            }
            let is_shared =
                |other: &&Place| other.sheet.name == sheet.name && other.range.overlaps(range);
            // A square's labels may serve both sides.
            let may_share = |part| matches!(part, TablePart::Rows | TablePart::Columns);
            if let Some(other) = places
                .all
                .iter()
                .filter(is_shared)
                .find(|other| !may_share(other.part) || !may_share(*part))
            {
                let (first, second) = (other.part, part);
                return Err(message!(
                    "in {}, the {second} in {} shares cells with the {first}",
                    Setting::CELLS,
                    quoted(place)
                )
                .into());
            }
            if *part != TablePart::Table && !places.grids.iter().any(|grid| grid.0 == sheet.name) {
                places
                    .grids
                    .push((sheet.name, Grid::new(sheet.rows(EVERYTHING))));
            }
            places.all.push(Place {
                part: *part,
                sheet,
                range,
            });
        }
        Ok(places)
    }

    fn of(&self, part: TablePart) -> impl Iterator<Item = &Place<'a>> {
        self.all.iter().filter(move |place| place.part == part)
    }

    fn grid(&self, place: &Place) -> &Grid<'a> {
        let own = self.grids.iter().find(|grid| grid.0 == place.sheet.name);
        &own.expect("the sheet of each part has a grid").1
    }

    /// The ranges of numbers on the sheet of `place`, which hold no labels.
    fn taken(&self, place: &Place) -> Vec<Range> {
        let is_of_numbers =
            |other: &&Place| !matches!(other.part, TablePart::Rows | TablePart::Columns);
        let own = self
            .all
            .iter()
            .filter(|other| other.sheet.name == place.sheet.name);
        let ranges = own.filter(is_of_numbers).map(|other| other.range);
        ranges.filter(|&range| range != place.range).collect()
    }

    fn amounts(&self) -> Vec<Vector<'a>> {
        let mut amounts = Vec::new();
        for (part, role) in [
            (TablePart::Supply, Role::Supply),
            (TablePart::Demand, Role::Demand),
        ] {
            let vector = |place: &Place<'a>| {
                Vector::at(
                    role,
                    place.sheet,
                    self.grid(place),
                    place.range,
                    &self.taken(place),
                )
            };
            amounts.extend(self.of(part).map(vector));
        }
        amounts
    }

    fn matrices(&self, part: TablePart) -> Result<Vec<Matrix<'a>>> {
        let mut matrices: Vec<Matrix> = Vec::new();
        for place in self.of(part) {
            let mut matrix = match place.range {
                EVERYTHING => matrix::of_file(Table::whole(place.sheet, self.question))?,
                range => Matrix::at(place.sheet, self.grid(place), range, &self.taken(place)),
            };
            matrices
                .iter()
                .for_each(|earlier| matrix.continue_labels(earlier));
            matrices.push(matrix);
        }
        Ok(matrices)
    }

    /// Gives the nth matrix the nth labels that are pointed at.
    fn relabel(&self, matrices: &mut [Matrix]) -> Result<()> {
        for (side, part) in [(ROWS, TablePart::Rows), (COLUMNS, TablePart::Columns)] {
            for (index, place) in self.of(part).enumerate() {
                let cells = self.grid(place).filled(place.range);
                let labels = Vec::from_iter(cells.into_iter().map(|cell| name(cell.1)));
                let (count, needed) = (
                    labels.len(),
                    matrices.get(index).map_or(0, |matrix| matrix.size()[side]),
                );
                if count != needed {
                    let cause =
                        format!("there are {count} labels here, for {needed} {part} of costs");
                    return Err(place.sheet.fault(place.range.first, cause).into());
                }
                matrices[index].labels[side] = labels;
            }
        }
        Ok(())
    }

    /// The ranges of the table, or else the problem's whole sheet.
    fn table(&self, book: &'a Book) -> Result<Table<'a>> {
        let Some(first) = self.of(TablePart::Table).next() else {
            let sheet = book.main_sheet(self.question)?;
            return match self.all.iter().any(|place| place.sheet.name == sheet.name) {
                true => Err(message!(
                    "{} must also say where the costs or the table stand",
                    Setting::CELLS
                )
                .into()),
                false => Ok(Table::whole(sheet, self.question)),
            };
        };
        let ranges = Vec::from_iter(self.of(TablePart::Table).map(|place| place.range));
        let is_one_sheet = self
            .of(TablePart::Table)
            .all(|place| place.sheet.name == first.sheet.name);
        if !is_one_sheet || !ranges.is_sorted_by(|upper, lower| upper.last.row < lower.first.row) {
            return Err(message!(
                "in {}, the pieces of a table go from the top of one sheet down",
                Setting::CELLS
            )
            .into());
        }
        Ok(Table {
            sheet: first.sheet,
            ranges,
            question: self.question,
        })
    }
}
