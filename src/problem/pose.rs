//! Joins what a file says with what the caller asks.

use unicode_normalization::UnicodeNormalization;

use super::draft::Draft;
use super::names::{Names, quoted};
use super::{Problem, Question};
use crate::flow::{Goal, Reduction, Terminals};
use crate::network::Column;
use crate::{Error, NodeId, ParseWarning};

/// What a file asks by itself.
#[derive(Debug)]
pub(crate) enum Kind {
    /// Arcs with costs, and perhaps supplies.
    Costs,
    /// Arcs without costs, and perhaps a source and a sink.
    Capacities {
        source: Option<NodeId>,
        sink: Option<NodeId>,
    },
    /// Pairs from rows to columns; for each node, whether it is a row.
    Pairs(Vec<bool>),
}

/// A file that has been read.
#[derive(Debug)]
pub(crate) struct Contents {
    pub(crate) draft: Draft,
    pub(crate) names: Names,
    pub(crate) kind: Kind,
    pub(crate) warnings: Vec<ParseWarning>,
}

impl Contents {
    /// The problem, or why the question does not fit the file.
    pub(crate) fn pose(mut self, question: &Question) -> Result<Problem, String> {
        let ends = self.ends(question)?;
        self.refuse_idle_flags(question, ends.is_some())?;
        let limit = question
            .flow_limit
            .as_deref()
            .map(|text| self.limit(text))
            .transpose()?;
        let terminals = ends.map(|[source, sink]| Terminals {
            source,
            sink,
            limit,
        });
        let Self {
            draft:
                Draft {
                    mut network,
                    scale,
                    rounded,
                    ..
                },
            names,
            kind,
            mut warnings,
        } = self;

        if question.maximize {
            let negated: Option<Column> = network.costs.iter().map(i128::checked_neg).collect();
            network.costs = negated.ok_or_else(|| Error::Overflow.to_string())?;
        }
        let asks_nothing = terminals.is_none() && network.supplies.iter().all(|supply| supply == 0);
        if asks_nothing
            && matches!(names, Names::Listed(_))
            && network.lowers.iter().all(|lower| lower <= 0)
            && network.costs.iter().all(|cost| cost >= 0)
        {
            warnings.push(ParseWarning::new(
                None,
                "nothing asks for any flow: give --source and --sink, or --supplies",
            ));
        }
        if rounded > 0 {
            let plural = if rounded == 1 { "" } else { "s" };
            warnings.push(ParseWarning::new(
                None,
                format!("--decimals changed {rounded} number{plural}"),
            ));
        }

        let reduction = match (kind, terminals) {
            (Kind::Pairs(is_row), _) if question.partial => {
                Reduction::partial_assignment(network, is_row, limit)
            }
            (Kind::Pairs(is_row), _) => Reduction::assignment(network, is_row),
            (_, None) if question.partial => Reduction::partial(network, limit),
            (_, None) => Ok(Reduction::new(network, Goal::LeastCost)),
            (Kind::Costs, Some(terminals)) => {
                Ok(Reduction::new(network, Goal::MinCostMaxFlow(terminals)))
            }
            (Kind::Capacities { .. }, Some(terminals)) => {
                Ok(Reduction::new(network, Goal::MaxFlow(terminals)))
            }
        };
        let reduction = reduction.map_err(|error| error.to_string())?;
        if let Some(terminals) = reduction.terminals() {
            terminals
                .check(&reduction.network)
                .map_err(|error| error.to_string())?;
        }
        Ok(Problem {
            reduction,
            names,
            scale,
            question: question.clone(),
            warnings,
        })
    }

    /// The source and the sink. The question's come before the file's.
    fn ends(&self, question: &Question) -> Result<Option<[NodeId; 2]>, String> {
        let (source, sink) = match self.kind {
            Kind::Pairs(_) if question.source.is_some() || question.sink.is_some() => {
                return Err("--source and --sink do not apply to an assignment".into());
            }
            Kind::Capacities { source, sink } => (source, sink),
            _ => (None, None),
        };
        let find = |role, name: &Option<String>| {
            name.as_deref()
                .map(|name| self.find(role, name))
                .transpose()
        };
        let source = find("source", &question.source)?.or(source);
        let sink = find("sink", &question.sink)?.or(sink);
        let is_p_max = matches!(
            (&self.kind, &self.names),
            (Kind::Capacities { .. }, Names::Numbers)
        );
        match (source, sink) {
            (Some(source), Some(sink)) => Ok(Some([source, sink])),
            (None, _) if is_p_max => Err("there is no source: add a line \"n NODE s\"".into()),
            (_, None) if is_p_max => Err("there is no sink: add a line \"n NODE t\"".into()),
            (None, None) => Ok(None),
            _ => Err("--source and --sink go together".into()),
        }
    }

    fn find(&self, role: &str, name: &str) -> Result<NodeId, String> {
        let count = self.draft.network.node_count();
        let (index, hint) = match &self.names {
            Names::Listed(names) => {
                let wanted: String = name.trim().nfc().collect();
                let index = names.iter().position(|known| *known == wanted);
                (
                    index,
                    if index.is_none() {
                        suggestion(names, name)
                    } else {
                        String::new()
                    },
                )
            }
            _ => {
                let number = name
                    .trim()
                    .parse::<usize>()
                    .ok()
                    .filter(|number| (1..=count).contains(number));
                (
                    number.map(|number| number - 1),
                    format!(", whose nodes are 1 to {count}"),
                )
            }
        };
        let node = index.map(|index| NodeId(index as u32));
        node.ok_or_else(|| {
            format!(
                "the {role} {} is not a node of the file{hint}",
                quoted(name)
            )
        })
    }

    fn limit(&mut self, text: &str) -> Result<i128, String> {
        let limit = self.draft.number("flow limit", text.trim())?;
        if matches!(self.kind, Kind::Pairs(_)) && limit.places() > 0 {
            return Err(format!(
                "the flow limit {limit} is not a whole number of pairs"
            ));
        }
        self.draft.amount(limit)
    }

    fn refuse_idle_flags(&self, question: &Question, has_ends: bool) -> Result<(), String> {
        let has_costs = !matches!(self.kind, Kind::Capacities { .. });
        let amount_is_open = has_ends || question.partial;
        let refusals = [
            (
                question.supplies.is_some() && !matches!(self.names, Names::Listed(_)),
                "--supplies applies only to an edge list",
            ),
            (
                question.partial && has_ends,
                "--partial does not apply with a source and a sink",
            ),
            (
                question.maximize && !has_costs,
                "--maximize needs costs, and the file has none",
            ),
            (
                question.curve && !has_costs,
                "--curve needs costs, and the file has none",
            ),
            (
                question.curve && !amount_is_open,
                "--curve needs --source and --sink, or --partial",
            ),
            (
                question.flow_limit.is_some() && !amount_is_open,
                "--flow-limit needs --source and --sink, or --partial",
            ),
        ];
        refusals
            .iter()
            .find(|(applies, _)| *applies)
            .map_or(Ok(()), |(_, cause)| Err((*cause).into()))
    }
}

/// The end of a message about an unknown `name`: a name that differs only in case, if any.
pub(crate) fn suggestion(names: &[String], name: &str) -> String {
    let wanted = name.trim().to_lowercase();
    let similar = names.iter().find(|known| known.to_lowercase() == wanted);
    similar.map_or_else(String::new, |known| {
        format!("; did you mean {}?", quoted(known))
    })
}
