//! Turns the JSON of a saved answer back into the outcome that it claims.

use std::collections::HashMap;

use ethnum::I256;
use serde::Deserialize;
use serde_json::value::RawValue;

use crate::base::{ArcId, Decimal, NodeId, quoted};
use crate::network::{Column, Cycle, Flaw, Solution};
use crate::problem::{Names, Problem};
use crate::schema::{Rejection, SavedAnswer};
use crate::solve::{Curve, Flow, FlowOutcome, Sample};

#[derive(Clone, Copy)]
enum Unit {
    Amount,
    Price,
    Total,
}

#[derive(Deserialize)]
struct SavedSample<'a> {
    #[serde(borrow)]
    flow_value: &'a RawValue,
    objective: &'a RawValue,
    flows: Vec<(usize, &'a RawValue)>,
    potentials: Vec<(usize, &'a RawValue)>,
}

/// Reads what is needed to check the claim, and nothing that follows from it.
pub(super) struct Claim<'a> {
    pub(super) problem: &'a Problem,
    pub(super) saved: &'a SavedAnswer,
}

impl Claim<'_> {
    pub(super) fn outcome(&self) -> Result<FlowOutcome, Rejection> {
        match self.saved.required::<String>("status")?.as_str() {
            "optimal" => self.optimum().map(FlowOutcome::Optimal),
            "infeasible" => {
                let cut = self.problem.reduction.cut_of(&self.node_set("cut")?);
                cut.map(FlowOutcome::Infeasible)
                    .map_err(|objection| self.problem.reject(&objection))
            }
            "unbounded" => self.endless(),
            status => Err(Rejection::new(format!(
                "the status {} is unknown",
                quoted(status)
            ))),
        }
    }

    fn optimum(&self) -> Result<Flow, Rejection> {
        let (problem, reduction) = (self.problem, &self.problem.reduction);
        let (flows, value) = self.flows("flows")?;
        let potentials = self.column("potentials", Unit::Price, reduction.own_nodes, "nodes")?;
        let potentials = reduction.with_hub_potentials(potentials, &flows);
        let objective = self.saved.required("objective")?;
        let cost = if problem.is_max_flow() {
            0
        } else {
            self.number("objective", objective, Unit::Total)?
        };
        let source_side = match (
            reduction.terminals(),
            self.saved.optional::<&RawValue>("min_cut")?,
        ) {
            (Some(terminals), Some(_)) => {
                let mut nodes = self.node_set("min_cut")?;
                nodes.extend(problem.question.partial.then_some(terminals.source));
                Some(nodes)
            }
            _ => None,
        };
        Ok(Flow {
            value,
            solution: Solution {
                cost,
                flows,
                potentials,
            },
            source_side,
        })
    }

    fn endless(&self) -> Result<FlowOutcome, Rejection> {
        let reduction = &self.problem.reduction;
        let arcs: Vec<ArcId> = self
            .numbered("cycle", reduction.own_arcs)?
            .into_iter()
            .map(ArcId)
            .collect();
        let (feasible_flows, value) = self.flows("feasible_flows")?;
        if self
            .saved
            .optional::<String>("unbounded")?
            .is_some_and(|quantity| quantity == "flow")
        {
            return Ok(FlowOutcome::Unlimited {
                path: arcs,
                start: Flow::feasible(value, feasible_flows),
            });
        }
        let cost: I256 = arcs
            .iter()
            .map(|&arc| I256::new(reduction.network.spec(arc).cost))
            .sum();
        let cost = cost
            .try_into()
            .map_err(|_| self.problem.reject(&Flaw::WrongTotal.into()))?;
        Ok(FlowOutcome::Unbounded(Cycle {
            arcs,
            cost,
            feasible_flows,
        }))
    }

    pub(super) fn curve(&self) -> Result<Curve, Rejection> {
        let point = |(amount, cost)| {
            Ok((
                self.number("curve", amount, Unit::Amount)?,
                self.number("curve", cost, Unit::Total)?,
            ))
        };
        let number = |text, unit| self.number("curve_proof", text, unit);
        let changes = |changes: Vec<(usize, _)>, unit| {
            // Position 0 wraps to an index that no network has.
            let change = |(position, value): (usize, _)| {
                Ok((position.wrapping_sub(1), number(value, unit)?))
            };
            changes
                .into_iter()
                .map(change)
                .collect::<Result<_, Rejection>>()
        };
        let mut curve = Curve {
            breakpoints: self
                .saved
                .required::<Vec<_>>("curve")?
                .into_iter()
                .map(point)
                .collect::<Result<_, Rejection>>()?,
            samples: Vec::new(),
        };
        for sample in self.saved.required::<Vec<SavedSample>>("curve_proof")? {
            curve.samples.push(Sample {
                amount: number(sample.flow_value, Unit::Amount)?,
                cost: number(sample.objective, Unit::Total)?,
                flows: changes(sample.flows, Unit::Amount)?,
                potentials: changes(sample.potentials, Unit::Price)?,
            });
        }
        Ok(curve)
    }

    /// The flows on all arcs, those of hubs too, and the amount that they send.
    fn flows(&self, key: &str) -> Result<(Column, i128), Rejection> {
        let reduction = &self.problem.reduction;
        let flows =
            reduction.with_hub_flows(self.column(key, Unit::Amount, reduction.own_arcs, "arcs")?);
        let value = reduction
            .value_of(&flows)
            .map_err(|objection| self.problem.reject(&objection))?;
        Ok((flows, value))
    }

    fn column(
        &self,
        key: &str,
        unit: Unit,
        count: usize,
        things: &str,
    ) -> Result<Column, Rejection> {
        let numbers: Vec<&RawValue> = self.saved.required(key)?;
        if numbers.len() != count {
            return Err(Rejection::new(format!(
                "\"{key}\" has {} numbers, but the problem has {count} {things}",
                numbers.len()
            )));
        }
        numbers
            .into_iter()
            .map(|number| self.number(key, number, unit))
            .collect()
    }

    fn number(&self, key: &str, text: &RawValue, unit: Unit) -> Result<i128, Rejection> {
        let (problem, scale) = (self.problem, self.problem.scale);
        let units = Decimal::parse(text.get())
            .ok()
            .and_then(|number| match unit {
                Unit::Amount => number.units(scale.amounts),
                Unit::Price => problem.signed(number).units(scale.costs),
                Unit::Total => problem.signed(number).units(scale.amounts + scale.costs),
            });
        units.ok_or_else(|| {
            let text = quoted(text.get());
            Rejection::new(format!(
                "{text} in \"{key}\" is no number within the problem's decimal places and 128 bits"
            ))
        })
    }

    /// Indices, from positions that count from 1 to `count`.
    fn numbered(&self, key: &str, count: usize) -> Result<Vec<u32>, Rejection> {
        let index = |position: usize| match (1..=count).contains(&position) {
            true => Ok(position as u32 - 1),
            false => Err(Rejection::new(format!(
                "{position} in \"{key}\" is not among 1 to {count}"
            ))),
        };
        self.saved
            .required::<Vec<usize>>(key)?
            .into_iter()
            .map(index)
            .collect()
    }

    /// The nodes in increasing order.
    fn node_set(&self, key: &str) -> Result<Vec<NodeId>, Rejection> {
        let count = self.problem.reduction.own_nodes;
        let mut indices = match &self.problem.names {
            Names::Numbers => self.numbered(key, count)?,
            Names::Table { .. } => self.numbered(&format!("{key}_numbers"), count)?,
            Names::Listed(names) => {
                let known: HashMap<&String, u32> = names.iter().zip(0..).collect();
                let unknown = |name: &str| {
                    Rejection::new(format!("{} in \"{key}\" is not a node", quoted(name)))
                };
                let index = |name: &String| known.get(name).copied().ok_or_else(|| unknown(name));
                self.saved
                    .required::<Vec<String>>(key)?
                    .iter()
                    .map(index)
                    .collect::<Result<_, _>>()?
            }
        };
        indices.sort_unstable();
        indices.dedup();
        Ok(indices.into_iter().map(NodeId).collect())
    }
}
