//! Plans and grid answers as JSON. The lists are streamed, since they can run to gigabytes.

use std::io::{self, Write};

use crate::board::{GridOutcome, Plan, Solved, Step};
use crate::mcmf::Options;

impl Plan<'_> {
    /// Writes one line of JSON: `status`, `objective`, `moves` as `[row, column, to_row,
    /// to_column]` and the proof that no plan is shorter: `potentials` for a grid, `target_prices`
    /// for a large board. It writes in small pieces, so give it a buffered writer.
    ///
    /// # Errors
    /// If `out` fails, or with [`io::ErrorKind::TimedOut`] if the time limit of `options` runs out.
    /// The line is then left unfinished, so that no program takes it for a whole plan.
    pub fn write_json(&self, mut out: impl Write, options: &Options) -> io::Result<()> {
        write!(
            out,
            r#"{{"status":"optimal","objective":{},"moves":["#,
            self.moves()
        )?;
        let mut is_first = true;
        self.write_trips(options, |trip| {
            trip.into_steps().try_for_each(|Step { from, to }| {
                if !std::mem::take(&mut is_first) {
                    out.write_all(b",")?;
                }
                write_numbers(&mut out, [from.row, from.column, to.row, to.column])
            })
        })?;
        out.write_all(b"]")?;
        match self.0 {
            Solved::Grid(solution) => {
                out.write_all(br#","potentials":"#)?;
                write_numbers(&mut out, solution.node_potentials())?;
            }
            Solved::Board(_, pairing) if !pairing.target_prices.is_empty() => {
                out.write_all(br#","target_prices":"#)?;
                write_numbers(&mut out, pairing.target_prices.iter().copied())?;
            }
            Solved::Board(..) => {}
        }
        out.write_all(b"}\n")
    }
}

impl GridOutcome {
    /// Writes one line of JSON: `status`, and then either `objective` with the `flows` and
    /// `potentials` of the grid's network, or `reason` with the squares of the region as `cut`. It
    /// writes in small pieces, so give it a buffered writer.
    ///
    /// # Errors
    /// If `out` fails.
    pub fn write_json(&self, mut out: impl Write) -> io::Result<()> {
        match self {
            Self::Optimal(solution) => {
                write!(
                    out,
                    r#"{{"status":"optimal","objective":{},"flows":"#,
                    solution.moves()
                )?;
                write_numbers(&mut out, solution.arc_flows())?;
                out.write_all(br#","potentials":"#)?;
                write_numbers(&mut out, solution.node_potentials())?;
            }
            Self::Infeasible(shortage) => {
                // The sentence holds nothing that JSON would escape.
                write!(
                    out,
                    r#"{{"status":"infeasible","reason":"{shortage}","cut":"#
                )?;
                write_list(&mut out, shortage.squares(), |out, square| {
                    write_numbers(out, [square.row, square.column])
                })?;
            }
        }
        out.write_all(b"}\n")
    }
}

#[inline]
fn write_list<W: Write, T>(
    out: &mut W,
    items: impl IntoIterator<Item = T>,
    write_item: impl Fn(&mut W, T) -> io::Result<()>,
) -> io::Result<()> {
    out.write_all(b"[")?;
    for (index, item) in items.into_iter().enumerate() {
        if index > 0 {
            out.write_all(b",")?;
        }
        write_item(out, item)?;
    }
    out.write_all(b"]")
}

#[inline]
fn write_numbers(
    out: &mut impl Write,
    numbers: impl IntoIterator<Item: itoa::Integer>,
) -> io::Result<()> {
    write_list(out, numbers, |out, number| {
        out.write_all(itoa::Buffer::new().format(number).as_bytes())
    })
}
