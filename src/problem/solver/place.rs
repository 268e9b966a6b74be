//! Cells and ranges on the sheets of a workbook.

use crate::base::{Address, Range, printable};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Place {
    pub(crate) sheet: u32,
    pub(crate) address: Address,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Area {
    pub(crate) sheet: u32,
    pub(crate) range: Range,
}

impl Area {
    pub(crate) fn count(self) -> u64 {
        self.range.size().into_iter().map(u64::from).product()
    }

    pub(crate) fn contains(self, place: Place) -> bool {
        self.sheet == place.sheet && self.range.contains(place.address)
    }

    /// A cell of the same sheet.
    pub(crate) fn place(self, address: Address) -> Place {
        let sheet = self.sheet;
        Place { sheet, address }
    }

    /// Row by row.
    pub(crate) fn places(self) -> impl Iterator<Item = Place> {
        (self.range.addresses()).map(move |address| self.place(address))
    }

    /// The one of its [`places`](Self::places) at `offset`.
    pub(crate) fn at(self, offset: u32) -> Place {
        let (first, width) = (self.range.first, self.range.size()[1]);
        self.place(Address::new(
            first.row + offset / width,
            first.column + offset % width,
        ))
    }
}

impl From<Place> for Area {
    fn from(place: Place) -> Self {
        Self {
            sheet: place.sheet,
            range: Range::new(place.address, place.address),
        }
    }
}

/// The names of the sheets.
#[derive(Clone, Debug)]
pub(crate) struct Sheets {
    pub(crate) names: Vec<String>,
    /// The sheet of the model, whose cells go by their addresses alone.
    pub(crate) home: u32,
}

impl Sheets {
    pub(crate) fn cell(&self, place: Place) -> String {
        self.area(place.into())
    }

    /// `B4:E6`, `Costs!B4:E6` or `'Unit costs'!B4:E6`, safe for a terminal.
    pub(crate) fn area(&self, Area { sheet, range }: Area) -> String {
        match &self.names[sheet as usize] {
            _ if sheet == self.home => range.to_string(),
            name if name.chars().all(char::is_alphanumeric) => format!("{name}!{range}"),
            name => format!("'{}'!{range}", printable(name.replace('\'', "''"))),
        }
    }
}
