//! The flags that say what the problem is and how to solve it, shared by several commands.

use std::path::{Path, PathBuf};

use anyhow::Result;
use clap::builder::{PossibleValuesParser, TypedValueParser};
use queenflow::{Engine, Format, Options};

use super::input::{Input, InputFlags};
use super::work::WorkFlags;

/// What to ask of a network or a matrix.
#[derive(clap::Args)]
#[command(next_help_heading = "Networks and matrices")]
pub struct ProblemFlags {
    /// Send the largest flow from this node, at the least cost
    #[arg(long, value_name = "NAME", requires = "sink")]
    pub source: Option<String>,
    /// The node that the flow from --source goes to
    #[arg(long, value_name = "NAME", requires = "source")]
    pub sink: Option<String>,
    /// A CSV of nodes and their supplies, for an edge list; a demand is negative
    #[arg(long, value_name = "FILE")]
    pub supplies: Option<PathBuf>,
    /// Send at most this much from the source to the sink, or with --partial
    #[arg(long, value_name = "F", allow_negative_numbers = true)]
    pub flow_limit: Option<String>,
    /// Ship or match as much as possible when not everything can be
    #[arg(long)]
    pub partial: bool,
    /// Seek the greatest cost instead of the least
    #[arg(long)]
    pub maximize: bool,
    /// Round every number to N decimal places; without this, all are read exactly
    #[arg(long, value_name = "N")]
    pub decimals: Option<u32>,
}

/// How to solve.
#[derive(clap::Args)]
#[command(next_help_heading = "Resources")]
pub struct EngineFlags {
    /// The algorithm; all give the same cost
    #[arg(long, default_value = "auto", ignore_case = true, value_parser = one_of(&[Engine::Auto, Engine::Spfa, Engine::Simplex, Engine::Scaling]))]
    engine: Engine,
    #[command(flatten)]
    work: WorkFlags,
}

impl ProblemFlags {
    /// Opens a problem file. Boards and grids take none of these flags, so there they are refused.
    pub fn open(&self, path: Option<&Path>, flags: &InputFlags) -> Result<Input> {
        let mut input = Input::open(path, flags)?;
        // A table of numbers is an edge list if the flags speak of its nodes.
        let names_nodes = self.source.is_some() || self.supplies.is_some();
        if names_nodes && input.origin.is_taken_for_matrix {
            (input.format, input.origin.is_taken_for_matrix) = (Format::Edges, false);
        }
        if matches!(input.format, Format::Baby | Format::Grid) {
            input.refuse(&[
                ("--source", self.source.is_some()),
                ("--supplies", self.supplies.is_some()),
                ("--flow-limit", self.flow_limit.is_some()),
                ("--partial", self.partial),
                ("--maximize", self.maximize),
                ("--decimals", self.decimals.is_some()),
            ])?;
        }
        Ok(input)
    }
}

impl EngineFlags {
    /// Sizes the thread pool and starts the clock. Call it once.
    pub fn start(&self) -> Result<Options> {
        Ok(Options::new()
            .engine(self.engine)
            .control(self.work.start()?))
    }
}

/// A parser for counts and case numbers.
pub fn from_one(text: &str) -> Result<u64, &'static str> {
    let number = text.parse().ok().filter(|&number| number > 0);
    number.ok_or("expected a whole number, 1 or more")
}

/// A parser for the library's enums, which know their names but not clap.
pub fn one_of<T>(choices: &'static [T]) -> impl TypedValueParser<Value = T>
where
    T: ToString + Copy + Send + Sync,
{
    PossibleValuesParser::new(choices.iter().map(T::to_string)).try_map(move |name| {
        let found = choices
            .iter()
            .find(|choice| choice.to_string().eq_ignore_ascii_case(&name));
        found.copied().ok_or("not one of the possible values")
    })
}
