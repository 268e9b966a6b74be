//! Hands a table with no forbidden pair to the engines for cost matrices.

use std::borrow::Cow;

use super::{Aim, Model, Optimum, Whole, Wholes};
use crate::base::{Control, Error};
use crate::network::Column;
use crate::transport::{MatrixTask, solve_whole};

/// Below this many cells either engine takes well under a millisecond, and the general one can be
/// followed in a trace.
const FEWEST_CELLS: usize = 1 << 10;

/// `None` unless the model is a plain assignment or a balanced transport problem with 64-bit numbers.
pub(super) fn solve(model: &Model, control: &Control) -> Result<Option<Optimum>, Error> {
    let Some((rows, columns)) = shape(model) else {
        return Ok(None);
    };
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

    let (mut flows, mut cost) = (Column::Zeros(costs.len()), Whole::ZERO);
    for shipment in &found.shipments {
        let (arc, units) = (
            shipment.row * columns + shipment.column,
            i128::from(shipment.units),
        );
        flows.set(arc, units);
        cost = cost + units * i128::from(costs[arc]);
    }
    let potentials = found
        .row_potentials
        .iter()
        .map(|price| -price)
        .chain(found.column_potentials);
    Ok(Some(Optimum {
        amount: model.fixed_amount(),
        cost,
        flows,
        potentials: Wholes::Small(potentials.collect()),
        tolls: Vec::new(),
        source_side: None,
    }))
}

/// The rows and the columns, if the arcs are all their pairs, row by row, and nothing else limits them.
fn shape(model: &Model) -> Option<(usize, usize)> {
    let network = &model.network;
    let rows = model
        .is_row
        .as_ref()?
        .iter()
        .take_while(|&&is_row| is_row)
        .count();
    let columns = network.node_count() - rows;
    let is_plain = model.aim == Aim::LeastCost
        && model.wide_costs.is_none()
        && model.passages.is_empty()
        && !model.has_quotas
        && !model.rules.has_pins
        && model.rules.seed.is_none();
    let cells = (0..rows).flat_map(|row| (rows..rows + columns).map(move |column| (row, column)));
    let arcs =
        (network.tails.iter().zip(&network.heads)).map(|(tail, head)| (tail.index(), head.index()));
    let is_complete = network.arc_count() >= FEWEST_CELLS
        && network.arc_count() == rows * columns
        && arcs.eq(cells);
    (is_plain && is_complete).then_some((rows, columns))
}
