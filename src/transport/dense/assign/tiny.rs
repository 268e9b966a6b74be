//! Assigns a tiny matrix with no survey, which would take as long as the solve.

use super::registers::{self, MAX_COLUMNS, members};
use crate::transport::dense::costs::Costs;
use crate::transport::dense::plan::{MatrixPlan, Shipment};

/// An optimal plan for [unsurveyed](Costs::unsurveyed) costs, turned back if `is_turned`. `None` if
/// none was found, or if it rests on a cost that was cut short.
#[inline]
pub(in crate::transport::dense) fn solve(costs: &Costs<'_>, is_turned: bool) -> Option<MatrixPlan> {
    let column_of = registers::solve(costs)?;
    // The pairs are put in order by the caller's rows.
    let (mut rows, mut partners) = (0, [0; MAX_COLUMNS]);
    for (row, &column) in (0..).zip(&column_of[..costs.rows]) {
        if costs.estimate(row.into(), column.into()) < costs.cap {
            let (row, column) = if is_turned {
                (column, row)
            } else {
                (row, column)
            };
            rows |= 1 << row;
            partners[usize::from(row)] = column;
        } else if !costs.is_capped_at_limit() {
            return None;
        }
    }
    let entries = match is_turned {
        true => costs.entries.transposed(),
        false => costs.entries,
    };
    let mut plan = MatrixPlan {
        shipments: Vec::with_capacity(costs.rows),
        unit_costs: Vec::with_capacity(costs.rows),
        exponent: 0,
        potentials: None,
    };
    for row in members(rows) {
        let column = partners[row].into();
        plan.shipments.push(Shipment {
            row,
            column,
            units: 1,
        });
        plan.unit_costs.push(entries.cell(row, column));
    }
    Some(plan)
}
