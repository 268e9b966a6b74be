//! Assignment, with no more rows than columns: solved in doubles, and then proved or mended.
//!
//! At 800 a side it takes a fifth of the time of `mcmf::simplex` on the same arcs.

mod across;
mod auction;
mod gated;
mod matching;
mod padded;
mod paths;
mod proof;
mod registers;
mod rough;
mod shortlists;
mod small;
mod ties;
pub(super) mod tiny;

use matching::NONE;
use proof::Core;

use super::amounts::Amounts;
use super::costs::Costs;
use super::plan::Shipment;
use super::simplex::{self, Optimum};
use crate::base::{Control, Error};

pub(super) fn assign(
    costs: &Costs<'_>,
    with_potentials: bool,
    control: &Control,
) -> Result<Optimum, Error> {
    let spare = costs.columns - costs.rows;
    let balanced = costs.balanced();
    let Some((mut matching, doubts)) = rough::solve(costs, control)? else {
        let mut amounts = Amounts {
            supplies: vec![1; costs.rows],
            demands: vec![1; costs.columns],
            exponent: 0,
        };
        amounts.supplies.extend((spare > 0).then_some(spare as u64));
        return simplex::transport(&balanced, &amounts, with_potentials, control);
    };
    let is_optimal = match doubts.map(|doubts| doubts.core(costs, &matching)) {
        Some(None) => true,
        Some(Some(core)) if is_worth_solving(costs, &core) => {
            let mut store = Vec::new();
            let part = costs.part(&core.rows, &core.columns, &mut store);
            let shipments = assign(&part, false, control)?.shipments;
            core.columns
                .iter()
                .for_each(|&column| matching.row_of[column] = NONE);
            for pair in shipments.iter().filter(|pair| pair.row < part.rows) {
                let cost = part.estimate(pair.row, pair.column);
                matching.pair(core.rows[pair.row], core.columns[pair.column], cost);
            }
            true
        }
        _ => !with_potentials && proof::is_exact(costs, &matching, control)?,
    };
    let pair = |row, column| Shipment {
        row,
        column,
        units: 1,
    };
    let pairs = matching.column_of.iter().enumerate();
    let mut shipments: Vec<_> = pairs
        .map(|(row, &column)| pair(row, column as usize))
        .collect();
    if is_optimal && !with_potentials {
        return Ok(Optimum {
            shipments,
            potentials: None,
        });
    }
    shipments.extend(
        matching
            .free_columns()
            .map(|column| pair(costs.rows, column)),
    );
    let potential = |node: usize| match node.checked_sub(balanced.rows) {
        Some(column) => -matching.prices[column],
        None if costs.is_slack(node) => 0.0,
        None => matching.row_potential(node),
    };
    let potentials = (0..balanced.rows + balanced.columns)
        .map(potential)
        .collect();
    simplex::mend(&balanced, &shipments, potentials, with_potentials, control)
}

/// Whether to solve the doubtful part by itself, where doubles see its finer scale. It must be
/// well smaller than the whole, which bounds the recursion and the memory.
fn is_worth_solving(costs: &Costs<'_>, core: &Core) -> bool {
    let (part, whole) = (
        core.rows.len() * core.columns.len(),
        costs.rows * costs.columns,
    );
    costs.estimates_are_exact() && (part <= whole / 16 || part <= (whole * 3 / 4).min(1 << 14))
}
