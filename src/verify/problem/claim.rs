//! Turns a saved answer back into the outcome that it claims, in the model's units.

use std::collections::HashMap;

use super::require;
use crate::base::{ArcId, NodeId, quoted};
use crate::network::Column;
use crate::problem::{Endless, ModelOutcome, Names, Optimum, Problem, Whole, Wholes};
use crate::schema::{List, Number, Rejection, SavedEndless, SavedName, SavedOutcome};
use crate::solve::{Curve, Sample};

#[derive(Clone, Copy)]
enum Unit {
    Amount,
    Price,
    Total,
}

/// Reads what is needed to check the claim, and nothing that follows from it.
pub(super) struct Claim<'a> {
    pub(super) problem: &'a Problem,
    pub(super) said: &'a SavedOutcome,
}

pub(super) fn required<'a, Value>(
    key: &str,
    value: &'a Option<Value>,
) -> Result<&'a Value, Rejection> {
    value
        .as_ref()
        .ok_or_else(|| Rejection::new(format!("the answer has no \"{key}\"")))
}

impl Claim<'_> {
    pub(super) fn proven_outcome(&self) -> Result<ModelOutcome, Rejection> {
        let said = self.said;
        match required("status", &said.status)?.as_str() {
            "optimal" => self.optimum().map(ModelOutcome::Optimal),
            "infeasible" => {
                let nodes = self.node_set("cut", &said.cut, &said.cut_numbers)?;
                let shortfall = self
                    .problem
                    .model
                    .shortfall(nodes)
                    .map(ModelOutcome::Infeasible);
                shortfall.ok_or_else(|| {
                    Rejection::new("the net supply of the cut can cross its boundary")
                })
            }
            "unbounded" => self.endless().map(ModelOutcome::Unbounded),
            status => Err(Rejection::new(format!(
                "the status {} is unknown",
                quoted(status)
            ))),
        }
    }

    fn optimum(&self) -> Result<Optimum, Rejection> {
        let (problem, model, said) = (self.problem, &self.problem.model, self.said);
        let flows = self.flows("flows", &said.flows, 0)?;
        let count = model.network.node_count();
        let mut potentials = Wholes::Small(Column::Zeros(count));
        for (node, potential) in
            counted("potentials", &said.potentials, count, "nodes")?.enumerate()
        {
            potentials.set(node, self.number("potentials", &potential?, Unit::Price)?);
        }
        let tolls = match model.passages.len() {
            0 => Vec::new(),
            count => counted(
                "tolls",
                &said.tolls,
                count,
                "nodes with a capacity or a cost",
            )?
            .map(|entry| self.number("tolls", &entry?.1, Unit::Price))
            .collect::<Result<_, _>>()?,
        };
        let objective = required("objective", &said.objective)?;
        let cost = match problem.is_max_flow() {
            true => Whole::ZERO,
            false => self.number("objective", objective, Unit::Total)?,
        };
        let source_side = (said.min_cut.is_some() && model.seeks_largest_amount())
            .then(|| self.node_set("min_cut", &said.min_cut, &said.min_cut_numbers))
            .transpose()?;
        let (amount, outflows) = problem.check_feasible(&flows)?;
        let optimum = Optimum {
            amount,
            cost,
            flows,
            potentials,
            tolls,
            source_side,
        };
        problem.check_optimal(&optimum, &outflows).map(|()| optimum)
    }

    fn endless(&self) -> Result<Endless, Rejection> {
        let (problem, said) = (self.problem, self.said);
        let arcs = numbered("cycle", &said.cycle, problem.model.network.arc_count())?;
        let endless = Endless {
            is_path: said.unbounded == Some(SavedEndless::Flow),
            arcs: arcs.into_iter().map(ArcId).collect(),
            feasible_flows: self.flows("feasible_flows", &said.feasible_flows, 0)?,
        };
        problem.check_endless(&endless).map(|()| endless)
    }

    pub(super) fn curve(&self) -> Result<Curve, Rejection> {
        let mut curve = Curve::default();
        for point in required("curve", &self.said.curve)?.items("curve")? {
            let [amount, cost] = point?;
            let point = (
                self.small("curve", &amount, Unit::Amount)?,
                self.number("curve", &cost, Unit::Total)?,
            );
            curve.breakpoints.push(point);
        }
        let key = "curve_proof";
        // Number 0 wraps to an index that no network has.
        let flow = |(arc, flow): &(usize, Number)| {
            (self.small(key, flow, Unit::Amount)).map(|flow| (arc.wrapping_sub(1), flow))
        };
        let potential = |(node, price): &(usize, Number)| {
            (self.number(key, price, Unit::Price)).map(|price| (node.wrapping_sub(1), price))
        };
        for sample in required(key, &self.said.curve_proof)?.items(key)? {
            let sample = sample?;
            curve.samples.push(Sample {
                amount: self.small(key, &sample.flow_value, Unit::Amount)?,
                cost: self.number(key, &sample.objective, Unit::Total)?,
                flows: sample.flows.iter().map(flow).collect::<Result<_, _>>()?,
                potentials: sample
                    .potentials
                    .iter()
                    .map(potential)
                    .collect::<Result<_, _>>()?,
            });
        }
        Ok(curve)
    }

    /// Those of the problem's arcs, and of `more`.
    pub(super) fn flows(
        &self,
        key: &str,
        list: &Option<List<Number>>,
        more: usize,
    ) -> Result<Column, Rejection> {
        let flows = counted(
            key,
            list,
            self.problem.model.network.arc_count() + more,
            "arcs",
        )?;
        flows
            .map(|flow| self.small(key, &flow?, Unit::Amount))
            .collect()
    }

    fn number(&self, key: &str, number: &Number, unit: Unit) -> Result<Whole, Rejection> {
        let (problem, scale) = (self.problem, self.problem.scale);
        let units = number.quantity().and_then(|quantity| match unit {
            Unit::Amount => scale.amount().count(&quantity),
            Unit::Price => scale
                .price()
                .count(&quantity)
                .map(|units| problem.signed(units)),
            Unit::Total => scale
                .total()
                .count(&quantity)
                .map(|units| problem.signed(units)),
        });
        units.ok_or_else(|| {
            let text = quoted(&number.text());
            Rejection::new(format!(
                "{text} in \"{key}\" is no number within the problem's decimal places"
            ))
        })
    }

    fn small(&self, key: &str, number: &Number, unit: Unit) -> Result<i128, Rejection> {
        self.number(key, number, unit)?.small().ok_or_else(|| {
            Rejection::new(format!(
                "{} in \"{key}\" is beyond 128 bits",
                quoted(&number.text())
            ))
        })
    }

    /// The nodes in increasing order. A table's are read by number, since its labels may repeat.
    fn node_set(
        &self,
        key: &str,
        names: &Option<List<SavedName>>,
        numbers: &Option<List<usize>>,
    ) -> Result<Vec<NodeId>, Rejection> {
        let count = self.problem.model.network.node_count();
        let mut indices = match &*self.problem.names {
            Names::Table { .. } => numbered(&format!("{key}_numbers"), numbers, count)?,
            known => {
                let listed: &[String] = if let Names::Listed(listed) = known {
                    listed
                } else {
                    &[]
                };
                let places: HashMap<&String, u32> = listed.iter().zip(0..).collect();
                let index = |name: Result<SavedName, Rejection>| match (name?, known) {
                    (SavedName::Number(number), Names::Numbers) => index_of(key, number, count),
                    (SavedName::Number(number), _) => Err(Rejection::new(format!(
                        "{number} in \"{key}\" is not a name"
                    ))),
                    (SavedName::Text(name), _) => (places.get(&name).copied()).ok_or_else(|| {
                        Rejection::new(format!("{} in \"{key}\" is not a node", quoted(&name)))
                    }),
                };
                required(key, names)?
                    .items(key)?
                    .map(index)
                    .collect::<Result<_, _>>()?
            }
        };
        indices.sort_unstable();
        indices.dedup();
        Ok(indices.into_iter().map(NodeId).collect())
    }
}

/// The items of a list that must have one for each of `count` `things`.
fn counted<'a, Item: serde::Deserialize<'a>>(
    key: &'a str,
    list: &'a Option<List<Item>>,
    count: usize,
    things: &str,
) -> Result<impl Iterator<Item = Result<Item, Rejection>> + use<'a, Item>, Rejection> {
    let items = required(key, list)?.items(key)?;
    let length = items.len();
    require(length == count, || {
        format!("\"{key}\" has {length} numbers, but the problem has {count} {things}")
    })?;
    Ok(items)
}

/// Indices, from numbers that count from 1 to `count`.
pub(super) fn numbered(
    key: &str,
    list: &Option<List<usize>>,
    count: usize,
) -> Result<Vec<u32>, Rejection> {
    required(key, list)?
        .items(key)?
        .map(|number| index_of(key, number?, count))
        .collect()
}

fn index_of(key: &str, number: usize, count: usize) -> Result<u32, Rejection> {
    require((1..=count).contains(&number), || {
        format!("{number} in \"{key}\" is not among 1 to {count}")
    })?;
    Ok(number as u32 - 1)
}
