//! Reads a file as the command would, and follows the remedies of a stop.

use queenflow::diagnostic::Diagnostic;
use queenflow::{
    AtMost, Error, Format, Hidden, Labels, NameMatching, Options, Problem, Question, Quotas, Role,
    Supplies, TablePart, Text,
};

/// A file, and all that is said about it.
#[derive(Clone, Default)]
pub struct Asking {
    file: Vec<u8>,
    format: Option<Format>,
    question: Question,
    supplies: Vec<Vec<u8>>,
    quotas: Option<Vec<u8>>,
}

fn named<Value: Copy + ToString>(all: &[Value], name: &str) -> Value {
    *all.iter().find(|value| value.to_string() == name).unwrap()
}

impl Asking {
    pub fn new(file: impl AsRef<[u8]>) -> Self {
        let file = file.as_ref().to_vec();
        Self {
            file,
            ..Self::default()
        }
    }

    /// With the setting `name`. That of a side table takes its text.
    pub fn with(mut self, name: &str, value: &str) -> Self {
        let (question, text) = (&mut self.question, value.to_owned());
        let reading = &mut question.reading;
        let pairs = value.split(',').filter_map(|pair| pair.split_once('='));
        match name {
            "format" => self.format = Format::from_name(value),
            "supplies" => self.supplies.push(text.into()),
            "quotas" => self.quotas = Some(text.into()),
            "source" => question.sources.push(text),
            "sink" => question.sinks.push(text),
            "flow_limit" => question.flow_limit = Some(text),
            "at_most" => question.at_most = Some(named(&[AtMost::Supply, AtMost::Demand], value)),
            "maximize" => question.maximize = true,
            "two_way" => question.two_way = true,
            "minimize" => reading.minimize = true,
            "sheet" => reading.sheet = Some(text),
            "encoding" => reading.encoding = Some(text),
            "decimal_mark" => reading.decimal_mark = value.chars().next(),
            "hidden" => reading.hidden = Some(named(&[Hidden::Keep, Hidden::Skip], value)),
            "names" => {
                reading.names = Some(named(&[NameMatching::Exact, NameMatching::Loose], value))
            }
            "labels" => {
                reading.labels = Some(named(
                    &[Labels::Both, Labels::Rows, Labels::Columns, Labels::None],
                    value,
                ))
            }
            "cells" => {
                reading.cells = pairs
                    .map(|(part, place)| (named(TablePart::ALL, part), place.into()))
                    .collect()
            }
            "columns" => reading
                .columns
                .extend(pairs.map(|(role, header)| (named(Role::ALL, role), header.into()))),
            "values" => reading
                .values
                .extend(pairs.map(|(word, cost)| (word.into(), cost.into()))),
            _ => panic!("{name}"),
        }
        self
    }

    pub fn read(&self) -> Result<Problem, Diagnostic> {
        let mut question = self.question.clone();
        let text = |bytes| Text::with_reading(bytes, &self.question.reading);
        for (file, name) in self.supplies.iter().zip(["first", "second"]) {
            let table = Supplies::read(text(&file[..]), &question.reading)?;
            question.supplies = Some(question.supplies.unwrap_or_default().join(table, name));
        }
        if let Some(file) = &self.quotas {
            question.quotas = Some(Quotas::read(text(&file[..]), &question.reading)?);
        }
        let mut text = text(&self.file[..]);
        let format = self
            .format
            .map_or_else(|| Format::detect(&mut text, &question), Ok)?;
        Ok(Problem::read(text, format, &question)?)
    }

    /// The objective, or else the status.
    pub fn solve(&self) -> Result<String, Diagnostic> {
        match self.read()?.solve(&Options::new()) {
            Ok(answer) => Ok(answer
                .objective()
                .map_or(answer.status().to_string(), |total| total.to_string())),
            Err(Error::Invalid(stop)) => Err(stop),
            Err(error) => panic!("{error}"),
        }
    }

    /// As it is after each of the first four remedies of `stop`.
    fn mended(&self, stop: &Diagnostic) -> Vec<Self> {
        let remedies = stop.remedies().iter().take(4);
        let mend = |asking: Self, setting: &queenflow::diagnostic::Setting| {
            asking.with(setting.name(), setting.value().unwrap_or(""))
        };
        remedies
            .map(|remedy| remedy.settings.iter().fold(self.clone(), mend))
            .collect()
    }

    /// Whether the remedies of `stop` lead to `objective` in as many `rounds`.
    pub fn leads_to(&self, stop: &Diagnostic, objective: &str, rounds: usize) -> bool {
        self.mended(stop).iter().any(|next| match next.solve() {
            Ok(found) => found == objective,
            Err(stop) => rounds > 1 && next.leads_to(&stop, objective, rounds - 1),
        })
    }

    #[track_caller]
    pub fn gives(&self, objective: &str) {
        let file = String::from_utf8_lossy(&self.file);
        assert_eq!(
            self.solve().map_err(|stop| stop.to_string()).as_deref(),
            Ok(objective),
            "{file}"
        );
    }

    /// It must stop with these `words`, and its remedies must lead to each of `objectives`.
    #[track_caller]
    pub fn stops(&self, words: &str, objectives: &[&str]) {
        let file = String::from_utf8_lossy(&self.file);
        let stop = self.solve().expect_err(&file);
        assert!(stop.to_string().contains(words), "{file}\n{stop}");
        for objective in objectives {
            assert!(
                self.leads_to(&stop, objective, 2),
                "{file}\nnot {objective}: {stop}"
            );
        }
    }
}
