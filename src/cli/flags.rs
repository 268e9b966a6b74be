//! The flags that say what the problem is and how to solve it, shared by several commands.

use std::path::{Path, PathBuf};

use anyhow::Result;
use clap::builder::{PossibleValuesParser, TypedValueParser};
use queenflow::{AtMost, Engine, Format, Goal, Options, Question, Quotas, Supplies};

use super::input::{Input, InputFlags, open_table};
use super::output::spare_input;
use super::work::WorkFlags;

/// What to ask of a network or a matrix.
#[derive(clap::Args)]
#[command(next_help_heading = "Networks and tables")]
pub struct ProblemFlags {
    /// Send the largest flow from this node, at the least cost; repeat it for several
    #[arg(long, value_name = "NAME", requires = "sink")]
    source: Vec<String>,
    /// The node that the flow from --source goes to; repeat it for several
    #[arg(long, value_name = "NAME", requires = "source")]
    sink: Vec<String>,
    /// A table of nodes with their supply, demand, capacity or cost; repeat it for several. Beside
    /// a matrix, rows supply and columns demand
    #[arg(long, value_name = "FILE")]
    supplies: Vec<PathBuf>,
    /// Take this side's amounts as upper limits, and meet the other side's in full
    #[arg(long, value_name = "SIDE", ignore_case = true, value_parser = one_of(&[AtMost::Supply, AtMost::Demand]))]
    at_most: Option<AtMost>,
    /// A table of name,min,max or name,capacity: how many pairs each row or column may be in
    #[arg(long, value_name = "FILE")]
    quotas: Vec<PathBuf>,
    /// Read each arc as two, one in each direction
    #[arg(long)]
    two_way: bool,
    /// Send a unit only while it costs less than X, or with --maximize earns more
    #[arg(long, value_name = "X", allow_negative_numbers = true)]
    break_even: Option<String>,
    /// Send at most this much from the source to the sink, or with --partial
    #[arg(long, value_name = "F", allow_negative_numbers = true)]
    flow_limit: Option<String>,
    /// Ship or match as much as possible when not everything can be
    #[arg(long)]
    partial: bool,
    /// Seek the greatest cost instead of the least
    #[arg(long)]
    maximize: bool,
    /// Round every number to N decimal places; without this, all are read exactly
    #[arg(long, value_name = "N")]
    decimals: Option<u32>,
    #[command(flatten)]
    rules: RuleFlags,
}

/// The rules of an allocation.
#[derive(clap::Args)]
#[command(next_help_heading = "Allocation")]
struct RuleFlags {
    /// The cost of a first choice, a second, and so on
    #[arg(
        long,
        value_name = "COST,...",
        value_delimiter = ',',
        allow_hyphen_values = true
    )]
    rank_costs: Vec<String>,
    /// Allow the pairs that the file does not list, at this cost
    #[arg(long, value_name = "COST", allow_negative_numbers = true)]
    unlisted: Option<String>,
    /// The best total; the best worst cost; the fewest at the worst costs; the most at the best;
    /// or the most even loads [default: total]
    #[arg(long, ignore_case = true, value_parser = one_of(Goal::ALL))]
    goal: Option<Goal>,
    /// Use this pair or arc; repeat it for several
    #[arg(long, value_name = "A=B")]
    require: Vec<String>,
    /// Do not use this pair or arc; repeat it for several
    #[arg(long, value_name = "A=B")]
    forbid: Vec<String>,
    /// Draw lots among equally good answers; the same N draws the same one
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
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
    /// The question that the flags ask, with their side tables read.
    pub fn question(&self, flags: &InputFlags) -> Result<Question> {
        let mut question = Question::default();
        question.reading = flags.reading();
        for path in &self.supplies {
            let (origin, text) = open_table(Some(path), &question.reading)?;
            let table = origin.blame(Supplies::read(text, &question.reading))?;
            question.supplies = Some(
                question
                    .supplies
                    .unwrap_or_default()
                    .join(table, &origin.to_string()),
            );
        }
        for path in &self.quotas {
            let (origin, text) = open_table(Some(path), &question.reading)?;
            let table = origin.blame(Quotas::read(text, &question.reading))?;
            question.quotas = Some(
                question
                    .quotas
                    .unwrap_or_default()
                    .join(table, &origin.to_string()),
            );
        }
        (question.sources, question.sinks) = (self.source.clone(), self.sink.clone());
        (question.flow_limit, question.break_even) =
            (self.flow_limit.clone(), self.break_even.clone());
        (question.partial, question.maximize) = (self.partial, self.maximize);
        (question.at_most, question.two_way) = (self.at_most, self.two_way);
        question.decimals = self.decimals;
        let rules = &self.rules;
        (question.rank_costs, question.unlisted) =
            (rules.rank_costs.clone(), rules.unlisted.clone());
        (question.require, question.forbid) = (rules.require.clone(), rules.forbid.clone());
        (question.goal, question.seed) = (rules.goal.unwrap_or_default(), rules.seed);
        Ok(question)
    }

    /// Opens a problem file to ask it `question`.
    pub fn open(
        &self,
        path: Option<&Path>,
        flags: &InputFlags,
        question: &Question,
    ) -> Result<Input> {
        let input = Input::open_as(path, flags, flags.format, question)?;
        self.refuse_for_boards(&input).map(|()| input)
    }

    /// Boards and grids take none of these flags.
    pub fn refuse_for_boards(&self, input: &Input) -> Result<()> {
        match input.format {
            Format::Baby | Format::Grid => input.refuse(&self.given()),
            _ => Ok(()),
        }
    }

    /// Each flag, and whether it is given.
    pub fn given(&self) -> Vec<(&'static str, bool)> {
        vec![
            ("--source", !self.source.is_empty()),
            ("--supplies", !self.supplies.is_empty()),
            ("--at-most", self.at_most.is_some()),
            ("--quotas", !self.quotas.is_empty()),
            ("--two-way", self.two_way),
            ("--break-even", self.break_even.is_some()),
            ("--flow-limit", self.flow_limit.is_some()),
            ("--partial", self.partial),
            ("--maximize", self.maximize),
            ("--decimals", self.decimals.is_some()),
            ("--rank-costs", !self.rules.rank_costs.is_empty()),
            ("--unlisted", self.rules.unlisted.is_some()),
            ("--goal", self.rules.goal.is_some()),
            ("--require", !self.rules.require.is_empty()),
            ("--forbid", !self.rules.forbid.is_empty()),
            ("--seed", self.rules.seed.is_some()),
        ]
    }

    /// Fails if writing to `output` would replace `file` or a side table.
    pub fn spare_inputs(&self, output: Option<&Path>, file: Option<&Path>) -> Result<()> {
        let tables = self
            .supplies
            .iter()
            .chain(&self.quotas)
            .map(PathBuf::as_path);
        tables
            .map(Some)
            .chain([file])
            .try_for_each(|input| spare_input(output, input))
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
