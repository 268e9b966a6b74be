//! The parts of an `.xlsx` or `.xlsm` file, and what its main part says of sheets and names.
//!
//! `calamine` tells neither a name's sheet nor a sheet's part.

use std::io::{Cursor, Read};

use zip::read::ZipFile;

use super::xml::{Xml, damaged};
use super::{MOST_BYTES, check_size};
use crate::base::Diagnostic;

pub(crate) struct Package<'a> {
    pub(crate) archive: zip::ZipArchive<Cursor<&'a [u8]>>,
    /// The bytes unpacked so far.
    unpacked: u64,
    /// Usually `xl/workbook.xml`.
    pub(crate) main_part: String,
    /// In the order of their tabs, with charts among them.
    pub(crate) sheets: Vec<SheetEntry>,
    pub(crate) names: Vec<DefinedName>,
    /// Whether the program that saved it asked for all formulas to be computed anew.
    pub(crate) recalculates_on_load: bool,
}

pub(crate) struct SheetEntry {
    pub(crate) name: String,
    pub(crate) part: String,
}

pub(crate) struct DefinedName {
    pub(crate) name: String,
    /// The sheet to which it is local.
    pub(crate) sheet: Option<usize>,
    /// Without `=`.
    pub(crate) formula: String,
}

/// A link from one part to another.
pub(crate) struct Link {
    id: String,
    /// The last word of its type, such as `worksheet` or `sharedStrings`.
    pub(crate) kind: String,
    pub(crate) part: String,
}

impl<'a> Package<'a> {
    /// Without sheets or names.
    pub(super) fn unread(bytes: &'a [u8]) -> Result<Self, Diagnostic> {
        Ok(Self {
            archive: zip::ZipArchive::new(Cursor::new(bytes)).map_err(|error| damaged(&error))?,
            unpacked: 0,
            main_part: String::new(),
            sheets: Vec::new(),
            names: Vec::new(),
            recalculates_on_load: false,
        })
    }

    /// Reads the main part only. It fails for a workbook of another kind.
    pub(crate) fn open(bytes: &'a [u8]) -> Result<Self, Diagnostic> {
        let mut package = Self::unread(bytes)?;
        let mut links = package.links("")?.into_iter();
        let main = links.find(|link| link.kind == "officeDocument");
        let main_part = main.ok_or("this is no .xlsx or .xlsm workbook")?.part;
        let (links, text) = (package.links(&main_part)?, package.part(&main_part)?);
        package.main_part = main_part;

        let mut xml = Xml::new(&text);
        while let Some(tag) = xml.next_in("workbook")? {
            let name = tag.attribute("name").unwrap_or_default();
            match tag.name() {
                "sheet" => {
                    let part = linked_part(&links, &tag.attribute("id").unwrap_or_default());
                    package.sheets.push(SheetEntry { name, part });
                }
                "definedName" => package.names.push(DefinedName {
                    name,
                    sheet: tag.attribute("localSheetId").and_then(|id| id.parse().ok()),
                    formula: xml.text(&tag)?.trim().trim_start_matches('=').to_owned(),
                }),
                "calcPr" => package.recalculates_on_load = tag.is_set("fullCalcOnLoad"),
                _ => {}
            }
        }
        Ok(package)
    }

    /// The sheet called `name`, in any letter case.
    pub(crate) fn sheet_named(&self, name: &str) -> Option<usize> {
        let name = name.to_lowercase();
        (self.sheets.iter()).position(|sheet| sheet.name.to_lowercase() == name)
    }

    /// Letter case does not count in a path, and some programs write `\` for `/`.
    pub(crate) fn find(&self, path: &str) -> Option<usize> {
        let is_alike = |&index: &usize| {
            let name = self.archive.name_for_index(index).and_then(Result::ok);
            name.is_some_and(|name| name.replace('\\', "/").eq_ignore_ascii_case(path))
        };
        (self.archive.index_for_name(path)).or_else(|| (0..self.archive.len()).find(is_alike))
    }

    /// The part at `path`, as it unpacks.
    pub(super) fn file(&mut self, path: &str) -> Result<ZipFile<'_, Cursor<&'a [u8]>>, Diagnostic> {
        let failed = |error: &dyn std::fmt::Display| damaged(&format_args!("{path}: {error}"));
        let index = self.find(path).ok_or_else(|| failed(&"no such part"))?;
        self.archive.by_index(index).map_err(|error| failed(&error))
    }

    /// The text of the part at `path`.
    pub(crate) fn part(&mut self, path: &str) -> Result<String, Diagnostic> {
        let failed = |error: &dyn std::fmt::Display| damaged(&format_args!("{path}: {error}"));
        let (unpacked, part) = (self.unpacked, self.file(path)?);
        check_size(unpacked.saturating_add(part.size()))?;
        let mut text = String::with_capacity(part.size() as usize);
        // The declared size may be false.
        let length = (part.take(MOST_BYTES + 1 - unpacked)).read_to_string(&mut text);
        self.unpacked += length.map_err(|error| failed(&error))? as u64;
        check_size(self.unpacked)?;
        // Offsets into the text would not count a byte-order mark.
        text.drain(..text.len() - text.trim_start_matches('\u{feff}').len());
        Ok(text)
    }

    /// The links from the part at `path`, or from the package itself if that is empty.
    pub(crate) fn links(&mut self, path: &str) -> Result<Vec<Link>, Diagnostic> {
        let (folder, file) = path.split_at(path.rfind('/').map_or(0, |slash| slash + 1));
        let list = format!("{folder}_rels/{file}.rels");
        if self.find(&list).is_none() {
            return Ok(Vec::new());
        }
        let (text, mut links) = (self.part(&list)?, Vec::new());
        let mut xml = Xml::new(&text);
        while let Some(tag) = xml.next_in("Relationships")? {
            match ["Id", "Type", "Target"].map(|name| tag.attribute(name)) {
                [Some(id), Some(kind), Some(target)] => links.push(Link {
                    id,
                    kind: kind.rsplit('/').next().unwrap_or_default().to_owned(),
                    part: resolve(folder, &target),
                }),
                _ if tag.is_empty && tag.name() == "Relationships" => break,
                _ => {}
            }
        }
        Ok(links)
    }
}

/// The part to which the link called `id` leads; empty if there is none.
pub(super) fn linked_part(links: &[Link], id: &str) -> String {
    let link = links.iter().find(|link| link.id == id);
    link.map(|link| link.part.clone()).unwrap_or_default()
}

/// The path of `target`, as seen from `folder`.
fn resolve(folder: &str, target: &str) -> String {
    let start = if target.starts_with('/') { "" } else { folder };
    let mut steps = Vec::new();
    for step in start.split('/').chain(target.split('/')) {
        match step {
            "" | "." => {}
            ".." => drop(steps.pop()),
            _ => steps.push(step),
        }
    }
    steps.join("/")
}
