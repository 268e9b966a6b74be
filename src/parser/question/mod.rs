//! Joins what a file says with what the caller asks, into one [`Model`].

mod arcs;
mod conflicts;
mod costs;
mod doubts;
mod groups;
mod lookup;
mod pins;
mod quotas;
mod rules;
mod supplies;

use std::sync::Arc;

use super::contents::{Contents, Kind};
use super::draft::{Draft, is_infinite};
use crate::base::{
    Decimal, Diagnostic, Error, Message, NodeId, ParseError, Setting, message, plural, quoted,
};
use crate::network::Column;
use crate::problem::{Account, Aim, AtMost, Format, Model, Names, Problem, Question, Side};

/// A model in the making. Errors are causes for a person.
struct Statement<'a> {
    question: &'a Question,
    format: Format,
    draft: Draft,
    names: Names,
    account: Account,
    model: Model,
    has_costs: bool,
    /// The capacity and the fee of nodes, by increasing node, until their scale is settled.
    passages: Vec<(NodeId, Option<Decimal>, Decimal)>,
    /// The question as a saved answer will record it.
    recorded: Question,
}

impl Contents {
    /// The problem, or why the question does not fit the file.
    pub(crate) fn into_problem(
        self,
        format: Format,
        question: &Question,
    ) -> Result<Problem, ParseError> {
        let (mut model, mut ends) = (Model::default(), [None; 2]);
        let has_costs = !matches!(self.kind, Kind::Capacities(_));
        match self.kind {
            Kind::Costs => {}
            Kind::CostsBetween(given) | Kind::Capacities(given) => ends = given,
            Kind::Pairs(is_row) => {
                (model.is_row, model.is_assignment) = (Some(is_row), question.supplies.is_none())
            }
            Kind::Transport(is_row) => model.is_row = Some(is_row),
        }
        let usual = if format == Format::Choices {
            ["person", "option"]
        } else {
            ["row", "column"]
        };
        let mut account = self.account;
        for (noun, usual) in account.nouns.iter_mut().zip(usual) {
            if noun.is_empty() {
                *noun = usual.into();
            }
        }
        let statement = Statement {
            question,
            format,
            draft: self.draft,
            names: self.names,
            account,
            model,
            has_costs,
            passages: Vec::new(),
            recorded: Question {
                supplies: None,
                quotas: None,
                ..question.clone()
            },
        };
        statement.finish(ends).map_err(ParseError::without_line)
    }
}

impl Statement<'_> {
    fn finish(mut self, file_ends: [Option<NodeId>; 2]) -> Result<Problem, Diagnostic> {
        let question = self.question;
        self.refuse_conflicts(file_ends != [None; 2])?;
        if question.two_way {
            self.add_ways_back()?;
        }
        if let Some(supplies) = &question.supplies {
            self.take_supplies(supplies)?;
        }
        self.take_terminals(file_ends)?;
        if self.model.is_assignment {
            self.take_ranks()?;
            self.take_quotas()?;
        }
        let has_terminals = !self.model.terminals[0].is_empty();
        match question.at_most {
            _ if question.partial => self.model.is_open = [true; 2],
            Some(side) => self.model.is_open = [side == AtMost::Supply, side == AtMost::Demand],
            None => {}
        }
        self.model.aim = match (has_terminals, self.has_costs) {
            (true, false) => Aim::MaxFlow,
            _ if has_terminals || question.partial => Aim::MinCostMaxFlow,
            _ => Aim::LeastCost,
        };
        self.refuse_idle_prices()?;
        let capacities = self.settle_amounts()?;
        let unlisted = self.take_unlisted_cost()?;
        self.take_pins(unlisted)?;
        let pooled = unlisted.map(|cost| self.open_unlisted(cost)).transpose()?;
        self.settle_costs(
            capacities,
            pooled.filter(|rows| !rows.is_empty()).zip(unlisted),
        )?;
        self.take_wishes()?;
        self.name_options();
        self.model.has_vast_capacity = self.draft.has_vast_capacity;
        self.model.network = Arc::new(std::mem::take(&mut self.draft.network));
        self.tell_oddities()?;
        Ok(Problem {
            model: Arc::new(self.model),
            names: Arc::new(self.names),
            question: Arc::new(self.recorded),
            account: Arc::new(self.account),
            scale: self.draft.scale,
            format: self.format,
        })
    }

    fn warn(&mut self, cause: impl Into<Diagnostic>) {
        self.account.warnings.push(Diagnostic::warning(None, cause));
    }

    /// Adds to the line that tells how the problem was read.
    fn describe(&mut self, words: &str) {
        let description = &mut self.account.description;
        description.extend([if description.is_empty() { "" } else { "; " }, words]);
    }

    fn add_ways_back(&mut self) -> Result<(), Error> {
        let network = &mut self.draft.network;
        for arc in network.arcs() {
            network.add_arc(network.head(arc), network.tail(arc), network.spec(arc))?;
        }
        if let Some(costs) = &mut self.draft.wide_costs {
            costs.extend_from_within(..);
        }
        self.model.is_two_way = true;
        self.describe("each arc runs both ways");
        Ok(())
    }

    /// The question's sources and sinks come before the file's.
    fn take_terminals(&mut self, file_ends: [Option<NodeId>; 2]) -> Result<(), Diagnostic> {
        let count = self.draft.network.node_count();
        for (side, names) in [&self.question.sources, &self.question.sinks]
            .into_iter()
            .enumerate()
        {
            let role = ["source", "sink"][side];
            let find = |name: &String| {
                let unknown = |hint: Message| {
                    message!(
                        "the {role} {} is not a node of the file{}",
                        quoted(name),
                        hint
                    )
                };
                self.names.find(name, count).map_err(unknown)
            };
            let mut nodes: Vec<NodeId> = names.iter().map(find).collect::<Result<_, _>>()?;
            nodes.extend(file_ends[side].filter(|_| names.is_empty()));
            nodes.sort_unstable();
            nodes.dedup();
            self.model.terminals[side] = nodes;
        }
        let [sources, sinks] = &self.model.terminals;
        let is_p_max = !self.has_costs && self.format == Format::Dimacs;
        match (sources.is_empty(), sinks.is_empty()) {
            (true, _) if is_p_max => Err("there is no source: add a line \"n NODE s\"".into()),
            (_, true) if is_p_max => Err("there is no sink: add a line \"n NODE t\"".into()),
            (true, false) | (false, true) => {
                Err(message!("{} and {} go together", Setting::SOURCE, Setting::SINK).into())
            }
            _ => match sources
                .iter()
                .find(|node| sinks.binary_search(node).is_ok())
            {
                Some(&both) => Err(message!(
                    "a source and a sink are the same node, {}",
                    quoted(&self.names.name(both))
                )
                .into()),
                None => Ok(()),
            },
        }
    }

    /// Brings the limit and the nodes' capacities to the scale of all other amounts.
    fn settle_amounts(&mut self) -> Result<Vec<Option<i128>>, Diagnostic> {
        let limit = match self.question.flow_limit.as_deref().map(str::trim) {
            Some(text) if !is_infinite(text) => Some(self.draft.number("flow limit", text)?),
            _ => None,
        };
        match limit {
            Some(limit) if limit.is_negative() => return Err("the flow limit is negative".into()),
            Some(limit) if self.model.is_assignment && limit.places() > 0 => {
                return Err(
                    format!("the flow limit {limit} is not a whole number of pairs").into(),
                );
            }
            _ => self.recorded.flow_limit = limit.map(|limit| limit.to_string()),
        }
        let capacities: Vec<_> = self
            .passages
            .iter()
            .map(|passage| passage.1)
            .chain([limit])
            .collect();
        let places = capacities
            .iter()
            .flatten()
            .map(|capacity| capacity.places())
            .max();
        self.draft.amount(Decimal::new(1, places.unwrap_or(0)))?;
        let draft = &mut self.draft;
        let units = |capacity: Option<Decimal>| {
            let units = capacity?.units(draft.scale.amounts);
            draft.has_vast_capacity |= units.is_none();
            units
        };
        let mut capacities: Vec<_> = capacities.into_iter().map(units).collect();
        self.model.limit = capacities.pop().flatten();
        let supplies = &self.draft.network.supplies;
        if matches!(supplies, Column::Wide(values) if values.contains(&i128::MIN)) {
            return Err(Error::Overflow.into());
        }
        Ok(capacities)
    }

    fn tell_oddities(&mut self) -> Result<(), Diagnostic> {
        let (model, network) = (&self.model, Arc::clone(&self.model.network));
        let gaining_arc = || {
            network
                .arcs()
                .find(|&arc| model.cost_with_fee(arc) < 0.into())
        };
        let asks_nothing = model.terminals[0].is_empty()
            && matches!(self.names, Names::Listed(_))
            && self.format != Format::Solver
            && network.supplies.iter().all(|supply| supply == 0)
            && network.lowers.iter().all(|lower| lower <= 0)
            && gaining_arc().is_none();
        let runs_to_and_fro = model.is_two_way
            && (gaining_arc().is_some()
                || network.lowers.iter().filter(|&lower| lower != 0).count()
                    > self.question.require.len());
        if asks_nothing {
            self.doubt_idleness();
        }
        if runs_to_and_fro {
            self.doubt(message!("with {} a lower bound or a gain counts in both directions, so flow may run to and fro; give each direction an arc of its own instead", Setting::TWO_WAY))?;
        }
        let rounded = self.draft.rounded;
        if rounded > 0 {
            self.warn(message!(
                "{} changed {rounded} number{}",
                Setting::DECIMALS,
                plural(rounded)
            ));
        }
        Ok(())
    }

    /// Whether the node is a row or a column, if the problem has those.
    fn side_of(&self, node: NodeId) -> Option<Side> {
        let is_row = self.model.is_row.as_ref()?[node.index()];
        Some(if is_row { Side::Sender } else { Side::Taker })
    }
}
