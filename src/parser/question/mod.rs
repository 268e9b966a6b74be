//! Joins what a file says with what the caller asks.

mod supplies;

use super::contents::{Contents, Kind};
use super::draft::{Draft, is_infinite};
use crate::base::{Error, NodeId, ParseWarning, plural, quoted};
use crate::network::{Column, Network};
use crate::problem::{Names, Problem, Question};
use crate::solve::{Goal, Reduction, Terminals};

impl Contents {
    /// The problem, or why the question does not fit the file.
    pub(crate) fn into_problem(mut self, question: &Question) -> Result<Problem, String> {
        if let Some(supplies) = &question.supplies {
            self.take_supplies(supplies)?;
        }
        let ends = self.ends(question)?;
        self.refuse_idle_flags(question, ends.is_some())?;
        let limit = match question.flow_limit.as_deref().map(str::trim) {
            Some(text) if !is_infinite(text) => Some(self.limit(text)?),
            _ => None,
        };
        if question.maximize {
            let costs = &mut self.draft.network.costs;
            let negated: Option<Column> = costs.iter().map(i128::checked_neg).collect();
            *costs = negated.ok_or_else(|| Error::Overflow.to_string())?;
        }
        self.warn(ends.is_some());
        let reduction = self
            .kind
            .reduce(self.draft.network, ends, limit, question.partial);
        Ok(Problem {
            reduction: reduction.map_err(|error| error.to_string())?,
            names: self.names,
            scale: self.draft.scale,
            question: question.clone(),
            warnings: self.warnings,
        })
    }

    fn warn(&mut self, has_ends: bool) {
        let Draft {
            network, rounded, ..
        } = &self.draft;
        if !has_ends
            && matches!(self.names, Names::Listed(_))
            && network.supplies.iter().all(|supply| supply == 0)
            && network.lowers.iter().all(|lower| lower <= 0)
            && network.costs.iter().all(|cost| cost >= 0)
        {
            let cause = "nothing asks for any flow: give --source and --sink, or --supplies";
            self.warnings.push(ParseWarning::new(None, cause));
        }
        if *rounded > 0 {
            let cause = format!("--decimals changed {rounded} number{}", plural(*rounded));
            self.warnings.push(ParseWarning::new(None, cause));
        }
    }

    /// The source and the sink. The question's come before the file's.
    fn ends(&self, question: &Question) -> Result<Option<[NodeId; 2]>, String> {
        let [source, sink] = match self.kind {
            Kind::Pairs(_) if question.source.is_some() || question.sink.is_some() => {
                return Err("--source and --sink do not apply to an assignment".into());
            }
            Kind::Capacities(ends) => ends,
            _ => [None; 2],
        };
        let source = self.find("source", question.source.as_deref())?.or(source);
        let sink = self.find("sink", question.sink.as_deref())?.or(sink);
        let is_p_max = matches!(
            (&self.kind, &self.names),
            (Kind::Capacities(_), Names::Numbers)
        );
        match (source, sink) {
            (Some(source), Some(sink)) => Ok(Some([source, sink])),
            (None, _) if is_p_max => Err("there is no source: add a line \"n NODE s\"".into()),
            (_, None) if is_p_max => Err("there is no sink: add a line \"n NODE t\"".into()),
            (None, None) => Ok(None),
            _ => Err("--source and --sink go together".into()),
        }
    }

    fn find(&self, role: &str, name: Option<&str>) -> Result<Option<NodeId>, String> {
        let Some(name) = name else { return Ok(None) };
        let node = self.names.find(name, self.draft.network.node_count());
        let unknown = |hint| {
            format!(
                "the {role} {} is not a node of the file{hint}",
                quoted(name)
            )
        };
        node.map(Some).map_err(unknown)
    }

    fn limit(&mut self, text: &str) -> Result<i128, String> {
        let limit = self.draft.number("flow limit", text)?;
        if matches!(self.kind, Kind::Pairs(_)) && limit.places() > 0 {
            return Err(format!(
                "the flow limit {limit} is not a whole number of pairs"
            ));
        }
        self.draft.amount(limit)
    }

    fn refuse_idle_flags(&self, question: &Question, has_ends: bool) -> Result<(), String> {
        let has_costs = !matches!(self.kind, Kind::Capacities(_));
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

impl Kind {
    fn reduce(
        self,
        network: Network,
        ends: Option<[NodeId; 2]>,
        limit: Option<i128>,
        partial: bool,
    ) -> Result<Reduction, Error> {
        let terminals = ends.map(|[source, sink]| Terminals {
            source,
            sink,
            limit,
        });
        let reduction = match (self, terminals) {
            (Self::Pairs(is_row), _) if partial => {
                Reduction::partial_assignment(network, is_row, limit)?
            }
            (Self::Pairs(is_row), _) => Reduction::assignment(network, is_row)?,
            (_, None) if partial => Reduction::partial(network, limit)?,
            (_, None) => Reduction::new(network, Goal::LeastCost),
            (Self::Costs | Self::Transport(_), Some(terminals)) => {
                Reduction::new(network, Goal::MinCostMaxFlow(terminals))
            }
            (Self::Capacities(_), Some(terminals)) => {
                Reduction::new(network, Goal::MaxFlow(terminals))
            }
        };
        if let Some(terminals) = reduction.terminals() {
            terminals.check(&reduction.network)?;
        }
        Ok(reduction)
    }
}
