//! Hands plain assignments and full tables to the engines that are made for them.

use std::borrow::Cow;

use super::{Aim, Model, Optimum, Wholes};
use crate::base::{Control, Error};
use crate::network::{Column, Network, Solution};
use crate::solve::Bipartite;
use crate::transport::{MatrixTask, solve_whole};

/// Below this many pairs any engine takes well under a millisecond, and the general one can be
/// followed in a trace.
const FEWEST_PAIRS: usize = 1 << 10;

/// `None` unless the model has 64-bit numbers, and is either a plain assignment that has an optimum
/// or a balanced transport problem with no forbidden pair.
pub(super) fn solve(model: &Model, control: &Control) -> Result<Option<Optimum>, Error> {
    let is_partial = model.is_assignment && model.aim == Aim::MinCostMaxFlow;
    let is_plain = (is_partial || model.aim == Aim::LeastCost)
        && model.limit.is_none()
        && model.wide_costs.is_none()
        && model.passages.is_empty()
        && !model.has_quotas
        && !model.rules.has_pins
        && model.rules.seed.is_none()
        && model.rules.beyond_reduction().is_none()
        && model.network.arc_count() >= FEWEST_PAIRS
        // A file may declare millions of nodes that no arc touches, and the general engines drop them.
        && model.network.node_count() <= 2 * model.network.arc_count();
    let Some(is_row) = model.is_row.as_deref().filter(|_| is_plain) else {
        return Ok(None);
    };
    let optimum = |found: Solution| Optimum {
        amount: model.fixed_amount(),
        cost: found.cost.into(),
        flows: found.flows,
        potentials: Wholes::Small(found.potentials),
        tolls: Vec::new(),
        source_side: None,
    };
    let pairs = || Bipartite::new(&model.network, is_row);
    if is_partial {
        let found = pairs().cheapest_of_largest(control)?;
        return Ok(found.map(|(found, source_side)| Optimum {
            amount: found.flows.iter().sum(),
            source_side: Some(source_side),
            ..optimum(found)
        }));
    }
    let found = match table_shape(&model.network, is_row) {
        Some(shape) => solve_table(model, shape, control)?,
        None if model.is_assignment => pairs().cheapest(control)?,
        None => None,
    };
    Ok(found.map(optimum))
}

fn solve_table(
    model: &Model,
    (rows, columns): (usize, usize),
    control: &Control,
) -> Result<Option<Solution>, Error> {
    let network = &model.network;
    let costs: Cow<[i64]> = match &network.costs {
        Column::Medium(costs) => costs.into(),
        Column::Narrow(costs) => costs.iter().map(|&cost| i64::from(cost)).collect(),
        _ => return Ok(None),
    };
    let sizes = network
        .supplies
        .iter()
        .enumerate()
        .map(|(node, supply)| if node < rows { supply } else { -supply });
    let Ok(sizes) = sizes.map(u64::try_from).collect::<Result<Vec<_>, _>>() else {
        return Ok(None);
    };
    let (supplies, demands) = sizes.split_at(rows);
    let [supplied, demanded] =
        [supplies, demands].map(|side| side.iter().map(|&size| i128::from(size)).sum::<i128>());
    let task = match model.is_assignment {
        true => MatrixTask::Assign,
        false if supplied == demanded && (1..1 << 60).contains(&supplied) => {
            MatrixTask::TransportUnits(supplies, demands)
        }
        false => return Ok(None),
    };
    let found = solve_whole(&costs, (rows, columns), task, control)?;

    // Fewer than 2⁶⁰ units at 64-bit costs add up within 128 bits.
    let (mut flows, mut cost) = (Column::Zeros(costs.len()), 0);
    for shipment in &found.shipments {
        let (arc, units) = (
            shipment.row * columns + shipment.column,
            i128::from(shipment.units),
        );
        flows.set(arc, units);
        cost += units * i128::from(costs[arc]);
    }
    let potentials = found
        .row_potentials
        .iter()
        .map(|price| -price)
        .chain(found.column_potentials);
    Ok(Some(Solution {
        cost,
        flows,
        potentials: potentials.collect(),
    }))
}

/// The rows and the columns, if the arcs are all their pairs, row by row.
fn table_shape(network: &Network, is_row: &[bool]) -> Option<(usize, usize)> {
    let rows = is_row.iter().take_while(|&&is_row| is_row).count();
    let columns = network.node_count() - rows;
    let cells = (0..rows).flat_map(|row| (rows..rows + columns).map(move |column| (row, column)));
    let arcs =
        (network.tails.iter().zip(&network.heads)).map(|(tail, head)| (tail.index(), head.index()));
    (network.arc_count() == rows * columns && arcs.eq(cells)).then_some((rows, columns))
}
