//! Plans and grid answers as JSON. The lists are streamed, since they can run to gigabytes.

use std::cell::Cell;
use std::io::{self, BufWriter, Write};

use serde::ser::{self, Serialize, SerializeSeq, Serializer};

use crate::board::{GridOutcome, Plan, Solved, Square, Step};
use crate::mcmf::Options;
use crate::schema::{BoardAnswer, LazyList};

impl Plan<'_> {
    /// Writes one line of JSON: `status`, `objective`, `moves` as `[row, column, to_row,
    /// to_column]` and the proof that no plan is shorter: `potentials` for a grid, `target_prices`
    /// for a large board.
    ///
    /// # Errors
    /// If `out` fails, or with [`io::ErrorKind::TimedOut`] if the time limit of `options` runs out.
    /// The line is then left unfinished, so that no program takes it for a whole plan.
    pub fn write_json(&self, mut out: impl Write, options: &Options) -> io::Result<()> {
        self.json(&mut out, options)
    }

    fn json(&self, out: &mut dyn Write, options: &Options) -> io::Result<()> {
        let steps = Steps {
            plan: *self,
            options,
            interruption: Cell::new(None),
        };
        let mut answer = BoardAnswer::optimal(self.moves());
        answer.moves = Some(&steps);
        match self.0 {
            Solved::Grid(solution) => answer.potentials = numbers(solution.node_potentials()),
            Solved::Board(_, pairing) => answer.set_target_prices(&pairing.target_prices),
        }
        write_line(out, &answer).map_err(|error| steps.interruption.take().unwrap_or(error))
    }
}

impl GridOutcome {
    /// Writes one line of JSON: `status`, and then either `objective` with the `flows` and
    /// `potentials` of the grid's network, or `reason` with the squares of the region as `cut`.
    ///
    /// # Errors
    /// If `out` fails.
    pub fn write_json(&self, mut out: impl Write) -> io::Result<()> {
        self.json(&mut out)
    }

    fn json(&self, out: &mut dyn Write) -> io::Result<()> {
        let answer: BoardAnswer = match self {
            Self::Optimal(solution) => BoardAnswer {
                flows: numbers(solution.arc_flows()),
                potentials: numbers(solution.node_potentials()),
                ..BoardAnswer::optimal(solution.moves())
            },
            Self::Infeasible(shortage) => {
                let cell = |square: &Square| [square.row, square.column].map(i64::from);
                BoardAnswer {
                    reason: Some(shortage.to_string()),
                    cut: Some(LazyList::of(shortage.squares().iter().map(cell))),
                    ..BoardAnswer::new(<BoardAnswer>::INFEASIBLE)
                }
            }
        };
        write_line(out, &answer)
    }
}

fn numbers<'a>(numbers: impl Iterator<Item = i32> + 'a) -> Option<LazyList<'a, i64>> {
    Some(LazyList::of(numbers.map(i64::from)))
}

/// A buffer of its own keeps the many small writes from each being a dynamic call.
fn write_line(out: &mut dyn Write, answer: &impl Serialize) -> io::Result<()> {
    let mut out = BufWriter::with_capacity(1 << 16, out);
    serde_json::to_writer(&mut out, answer)?;
    out.write_all(b"\n")?;
    out.into_inner()
        .map(drop)
        .map_err(io::IntoInnerError::into_error)
}

/// The steps of a plan, each worked out as it is written.
struct Steps<'a> {
    plan: Plan<'a>,
    options: &'a Options,
    /// Why the control stopped the writing. A serde error could hold only its words.
    interruption: Cell<Option<io::Error>>,
}

impl Serialize for Steps<'_> {
    fn serialize<S: Serializer>(&self, json: S) -> Result<S::Ok, S::Error> {
        let (mut list, mut failure) = (json.serialize_seq(None)?, None);
        let ending = self.plan.write_trips(self.options, |trip| {
            let written = trip.into_steps().try_for_each(|Step { from, to }| {
                list.serialize_element(&[from.row, from.column, to.row, to.column])
            });
            written.map_err(|error| {
                failure = Some(error);
                io::ErrorKind::Other.into()
            })
        });
        match ending {
            Ok(()) => list.end(),
            Err(interruption) => Err(failure.unwrap_or_else(|| {
                self.interruption.set(Some(interruption));
                ser::Error::custom("stopped")
            })),
        }
    }
}
