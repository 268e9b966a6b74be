//! A plan for a person to read.

use std::cmp::Ordering;
use std::collections::HashSet;
use std::io::{self, Write};

use crate::board::{Mark, Plan, Scene, Square, counted};
use crate::mcmf::Options;

/// The most rows and columns that are drawn.
const LARGEST_DRAWN: u32 = 40;
/// The most columns that are drawn with a space between them.
const WIDEST_SPACED: u32 = 20;

impl Plan<'_> {
    /// Writes the number of moves, draws the position before and after if it is at most 40×40, and
    /// lists the moves with straight runs merged. The layout may change between releases.
    ///
    /// # Errors
    /// If `out` fails, or with [`io::ErrorKind::TimedOut`] if the time limit of `options` runs out.
    pub fn write_text(&self, mut out: impl Write, options: &Options) -> io::Result<()> {
        self.text(&mut out, options)
    }

    fn text(&self, out: &mut dyn Write, options: &Options) -> io::Result<()> {
        let (rows, columns) = self.scene().size();
        writeln!(
            out,
            "{}: {}",
            self.scene().title(),
            counted(self.moves(), "move")
        )?;
        if rows.max(columns) <= LARGEST_DRAWN {
            self.write_before_and_after(out)?;
        }
        if self.moves() > 0 {
            writeln!(out)?;
        }
        let width = Square::new(rows, columns).to_string().len();
        self.write_trips(options, |trip| {
            let [start, end] = [trip.start(), trip.end()].map(|square| square.to_string());
            write!(out, "{start:<width$} -> {end:<width$} ")?;
            for (index, (from, to)) in trip.runs().enumerate() {
                let comma = if index > 0 { "," } else { "" };
                write!(out, "{comma} {} {}", heading(from, to), from.distance(to))?;
            }
            writeln!(out)
        })
    }

    fn write_before_and_after(&self, out: &mut dyn Write) -> io::Result<()> {
        let scene = self.scene();
        let (rows, columns) = scene.size();
        let mut tokens: HashSet<Square> = scene.tokens().into_iter().collect();
        for trip in self.trips() {
            tokens.remove(&trip.start());
            tokens.insert(trip.end());
        }
        let after = |square| match scene.mark(square) {
            Mark::Wall => Mark::Wall,
            mark => Mark::floor_with(tokens.contains(&square), mark.is_target()),
        };
        let gap = if columns <= WIDEST_SPACED { " " } else { "" };
        let across =
            |cell: &dyn Fn(u32) -> String| (1..=columns).map(cell).collect::<Vec<_>>().join(gap);
        let numbers = across(&|column| (column % 10).to_string());
        let (margin, width) = (rows.to_string().len(), numbers.len().max("before".len()));
        writeln!(out, "\n{:margin$} {:width$}    after", "", "before")?;
        writeln!(out, "{:margin$} {numbers:width$}    {numbers}", "")?;
        for row in 1..=rows {
            let left = across(&|column| scene.mark(Square::new(row, column)).to_string());
            let right = across(&|column| after(Square::new(row, column)).to_string());
            writeln!(out, "{row:margin$} {left:width$}    {right}")?;
        }
        // Whoever wrote a grid knows its marks; a board was given as numbers.
        if let Scene::Board(_) = scene {
            writeln!(out, "{:margin$} o queen, x target, * queen on a target", "")?;
        }
        Ok(())
    }
}

fn heading(from: Square, to: Square) -> &'static str {
    match (to.row.cmp(&from.row), to.column.cmp(&from.column)) {
        (Ordering::Less, _) => "up",
        (Ordering::Greater, _) => "down",
        (_, Ordering::Less) => "left",
        _ => "right",
    }
}
