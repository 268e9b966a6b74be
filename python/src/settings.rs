//! The keywords of `solve_file`, from the words that `queenflow._settings` makes of them.

use std::fmt::Display;
use std::str::FromStr;

use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use queenflow::{
    AtMost, Blank, Format, Goal, Hidden, Labels, NameMatching, Question, Role, TablePart,
};

/// All that the keywords say, but for the side tables.
#[derive(Default)]
pub struct Settings {
    pub question: Question,
    pub format: Option<Format>,
    pub is_strict: bool,
}

impl Settings {
    /// Each keyword comes once for each of its values.
    pub fn new(given: Vec<(String, Vec<String>)>) -> PyResult<Self> {
        let mut settings = Self::default();
        for (name, words) in given {
            let refusal = |cause| PyValueError::new_err(format!("{name} must be {cause}"));
            settings.set(&name, words).map_err(refusal)?;
        }
        Ok(settings)
    }

    fn set(&mut self, name: &str, words: Vec<String>) -> Result<(), String> {
        let mut words = words.into_iter();
        let mut word = || words.next().unwrap_or_default();
        let question = &mut self.question;
        let reading = &mut question.reading;
        let keyed = |cause| format!("keyed by {cause}");
        match name {
            "format" => self.format = Some(one_of(Format::ALL, &word())?),
            "strict" => self.is_strict = true,
            "labels" => reading.labels = Some(side_with_labels(&word())?),
            "columns" => reading
                .columns
                .push((one_of(Role::ALL, &word()).map_err(keyed)?, word())),
            "cells" => reading
                .cells
                .push((one_of(TablePart::ALL, &word()).map_err(keyed)?, word())),
            "values" => reading.values.push((word(), word())),
            "decimal_mark" => reading.decimal_mark = Some(one_of(&['.', ','], &word())?),
            "names" => {
                reading.names = Some(one_of(
                    &[NameMatching::Exact, NameMatching::Loose],
                    &word(),
                )?)
            }
            "hidden" => reading.hidden = Some(one_of(&[Hidden::Keep, Hidden::Skip], &word())?),
            "minimize" => reading.minimize = true,
            "sheet" => reading.sheet = Some(word()),
            "encoding" => reading.encoding = Some(word()),
            "blank" => reading.blank = Some(one_of(&[Blank::Free, Blank::Closed], &word())?),
            "source" => question.sources.push(word()),
            "sink" => question.sinks.push(word()),
            "at_most" => {
                question.at_most = Some(one_of(&[AtMost::Supply, AtMost::Demand], &word())?);
            }
            "two_way" => question.two_way = true,
            "break_even" => question.break_even = Some(word()),
            "flow_limit" => question.flow_limit = Some(word()),
            "partial" => question.partial = true,
            "maximize" => question.maximize = true,
            "decimals" => question.decimals = Some(count(&word())?),
            "rank_costs" => question
                .rank_costs
                .extend(word().split(',').map(Into::into)),
            "unlisted" => question.unlisted = Some(word()),
            "goal" => question.goal = one_of(Goal::ALL, &word())?,
            "require" => question.require.push(word()),
            "forbid" => question.forbid.push(word()),
            "seed" => question.seed = Some(count(&word())?),
            "best" => question.best = Some(count(&word())?),
            "why" => question.why = Some(word()),
            "curve" => question.curve = true,
            "paths" => question.paths = true,
            "sensitivity" => question.sensitivity = true,
            "arcs" => question.arcs.push(word()),
            _ => unreachable!("Python knows no other keyword"),
        }
        Ok(())
    }
}

pub fn side_with_labels(word: &str) -> Result<Labels, String> {
    one_of(
        &[Labels::Both, Labels::Rows, Labels::Columns, Labels::None],
        word,
    )
}

/// The choice that displays as `word`.
fn one_of<T: Display + Copy>(choices: &[T], word: &str) -> Result<T, String> {
    let names: Vec<_> = choices.iter().map(T::to_string).collect();
    place_among(&names, word).map(|place| choices[place])
}

fn place_among(names: &[String], word: &str) -> Result<usize, String> {
    (names
        .iter()
        .position(|name| name.eq_ignore_ascii_case(word)))
    .ok_or_else(|| format!("one of {}, not {word:?}", names.join(", ")))
}

fn count<T: FromStr>(word: &str) -> Result<T, String> {
    (word.parse()).map_err(|_| format!("a whole number from 0, not {word}"))
}
