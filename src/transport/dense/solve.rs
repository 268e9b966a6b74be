//! Turns a matrix the way that suits the engines, and their result back.

use num_bigint::BigInt;

use super::assign::{assign, tiny};
use super::costs::Costs;
use super::matrix::{CostMatrix, Goal};
use super::plan::{MatrixOutcome, MatrixPlan, Shipment};
use super::shortage::MatrixShortage;
use super::simplex::{self, Optimum};
use super::survey::Sizes;
use crate::base::{Error, Exact, order};

pub(super) fn solve(matrix: &CostMatrix<'_>, goal: Goal) -> Result<MatrixOutcome, Error> {
    let CostMatrix {
        entries,
        maximize,
        with_potentials,
        ref control,
    } = *matrix;
    // Rows are best read whole, but an assignment must have no more rows than columns.
    let (is_turned, limit, exponent) = match goal {
        Goal::Assign(limit) if entries.rows != entries.columns => {
            (entries.rows > entries.columns, limit, 0)
        }
        Goal::Assign(limit) => (entries.column_step != 1, limit, 0),
        Goal::Transport(ref amounts) => (entries.column_step != 1, None, amounts.exponent),
    };
    let turned = if is_turned {
        entries.transposed()
    } else {
        entries
    };
    let tiny = match goal {
        Goal::Assign(_) => tiny::solve(&Costs::unsurveyed(turned, maximize, limit), is_turned),
        Goal::Transport(_) => None,
    };
    if !with_potentials && let Some(plan) = tiny {
        return Ok(MatrixOutcome::Optimal(plan));
    }
    let sizes = Sizes::survey(&entries, maximize, control)?;
    let costs = Costs::new(turned, sizes, maximize, limit);
    let amounts = match goal {
        Goal::Assign(_) => None,
        Goal::Transport(mut amounts) => {
            if is_turned {
                std::mem::swap(&mut amounts.supplies, &mut amounts.demands);
            }
            Some(amounts)
        }
    };
    let optimize = |costs: &Costs<'_>, with_potentials: bool| match &amounts {
        _ if costs.rows == 0 || costs.columns == 0 => Ok(Optimum {
            shipments: Vec::new(),
            potentials: with_potentials.then(|| vec![BigInt::ZERO; costs.rows + costs.columns]),
        }),
        None => assign(costs, with_potentials, control),
        Some(amounts) => simplex::transport(costs, amounts, with_potentials, control),
    };
    let rest = sizes.below_big_m(&entries, maximize, control)?;
    let Optimum {
        mut shipments,
        potentials,
    } = match rest.and_then(|rest| costs.without_big_m(sizes.largest, rest)) {
        None => optimize(&costs, with_potentials)?,
        Some(narrow) if !with_potentials => optimize(&narrow, false)?,
        Some(narrow) => {
            // The plan is optimal for the true costs too, but its proof must be found anew.
            let shipments = optimize(&narrow, true)?.shipments;
            let balanced = if amounts.is_none() {
                costs.balanced()
            } else {
                costs
            };
            let zeros = vec![0.0; balanced.rows + balanced.columns];
            simplex::mend(&balanced, &shipments, zeros, true, control)?
        }
    };

    let is_forbidden = |pair: &&Shipment| !costs.allows(pair.row, pair.column);
    if let Some(pair) = shipments.iter().filter(is_forbidden).min() {
        let shortage = MatrixShortage::find(&costs, &shipments, pair.row)
            .expect("an optimum uses forbidden pairs only where it must");
        let shortage = if is_turned {
            shortage.transposed()
        } else {
            shortage
        };
        return Ok(MatrixOutcome::Infeasible(shortage));
    }
    shipments.retain(|pair| !costs.is_slack(pair.row) && !costs.is_capped(pair.row, pair.column));
    if is_turned {
        for pair in &mut shipments {
            std::mem::swap(&mut pair.row, &mut pair.column);
        }
    }
    order::sort_by_key(&mut shipments, Shipment::key);
    // The potentials of one optimum prove every other, so asking for them need not change the plan.
    let mut plan = tiny.unwrap_or_else(|| MatrixPlan {
        unit_costs: shipments
            .iter()
            .map(|pair| entries.cell(pair.row, pair.column))
            .collect(),
        shipments,
        exponent,
        potentials: None,
    });
    plan.potentials = potentials.map(|potentials| {
        let (rows, columns) = split(&costs, potentials, maximize);
        if is_turned {
            (columns, rows)
        } else {
            (rows, columns)
        }
    });
    Ok(MatrixOutcome::Optimal(plan))
}

/// The rows' and the columns' potentials as a plan states them. A slack row's becomes 0.
fn split(costs: &Costs<'_>, mut rows: Vec<BigInt>, maximize: bool) -> (Vec<Exact>, Vec<Exact>) {
    let columns = rows.split_off(rows.len() - costs.columns);
    let zero = rows.drain(costs.rows..).next().unwrap_or_default();
    let side = |potentials: Vec<BigInt>, is_negated: bool| {
        let shifted = potentials.into_iter().map(|potential| potential - &zero);
        let signed = shifted.map(|potential| if is_negated { -potential } else { potential });
        signed
            .map(|potential| Exact::new(potential, costs.lowest_bit))
            .collect()
    };
    (side(rows, maximize), side(columns, !maximize))
}
