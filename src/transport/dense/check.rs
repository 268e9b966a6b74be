//! Checks an outcome by linear programming duality. It shares no arithmetic with the engines.

use std::cmp::Ordering;

use super::entries::{Cell, Entries};
use super::matrix::{CostMatrix, Goal};
use super::passes::in_blocks;
use super::plan::{MatrixOutcome, MatrixPlan};
use super::shortage::MatrixShortage;
use super::survey::Sizes;
use crate::base::{Error, Exact};

pub(super) fn check(
    matrix: &CostMatrix<'_>,
    goal: &Goal,
    outcome: &MatrixOutcome,
) -> Result<(), Error> {
    Sizes::survey(&matrix.entries, matrix.maximize, &matrix.control)?;
    let Entries { rows, columns, .. } = matrix.entries;
    let (amounts, exponent, is_filled, limit) = match goal {
        Goal::Assign(limit) => (
            [vec![1; rows], vec![1; columns]],
            0,
            [rows <= columns, columns <= rows],
            limit.and_then(Exact::from_f64),
        ),
        Goal::Transport(amounts) => (
            [amounts.supplies.clone(), amounts.demands.clone()],
            amounts.exponent,
            [true; 2],
            None,
        ),
    };
    let checker = Checker {
        matrix,
        amounts,
        exponent,
        is_filled,
        limit,
    };
    match outcome {
        MatrixOutcome::Optimal(plan) => checker.plan(plan),
        MatrixOutcome::Infeasible(shortage) => checker.shortage(shortage),
    }
}

/// Each array has the rows and then the columns.
struct Checker<'a> {
    matrix: &'a CostMatrix<'a>,
    amounts: [Vec<u64>; 2],
    exponent: i32,
    /// Whether the side's amounts must be met, or are only upper limits.
    is_filled: [bool; 2],
    limit: Option<Exact>,
}

fn require(holds: bool, flaw: &str) -> Result<(), Error> {
    holds
        .then_some(())
        .ok_or_else(|| Error::invalid(flaw.to_owned()))
}

impl Checker<'_> {
    /// `None` for a forbidden pair.
    fn entry(&self, row: usize, column: usize) -> Option<Exact> {
        match self.matrix.entries.cell(row, column) {
            Cell::Real(value) => Exact::from_f64(value),
            Cell::Whole(value) => Some(i128::from(value).into()),
        }
    }

    fn is_better(&self, one: &Exact, other: &Exact) -> bool {
        let better = if self.matrix.maximize {
            Ordering::Greater
        } else {
            Ordering::Less
        };
        one.cmp(other) == better
    }

    /// The plan is feasible, the potentials bound every plan, and the two totals meet.
    fn plan(&self, plan: &MatrixPlan) -> Result<(), Error> {
        let potentials: [&[Exact]; 2] = plan.potentials().map(Into::into).ok_or_else(|| {
            Error::invalid("the plan has no potentials; see `CostMatrix::with_potentials`")
        })?;
        let has_shape = (0..2).all(|side| potentials[side].len() == self.amounts[side].len());
        require(has_shape, "the plan is for a matrix of another shape")?;
        require(
            plan.exponent == self.exponent,
            "the plan is for other amounts",
        )?;

        let zero = Exact::from(0);
        let (mut left, mut total) = (self.amounts.clone(), zero.clone());
        for pair in plan.shipments() {
            let cost = self.entry(pair.row, pair.column);
            let cost = cost.ok_or_else(|| at(pair.row, pair.column, "is forbidden"))?;
            total = total + cost * i128::from(pair.units).into();
            for left in left.iter_mut().zip([pair.row, pair.column]) {
                let rest = left.0[left.1].checked_sub(pair.units);
                left.0[left.1] =
                    rest.ok_or_else(|| at(pair.row, pair.column, "carries too much"))?;
            }
        }
        let weighed = total.clone() * Exact::new(1, self.exponent);
        require(
            weighed == plan.cost(),
            "the plan's cost is not that of its pairs",
        )?;
        if let Some(limit) = &self.limit {
            let unpaired = left[0].iter().sum::<u64>().min(left[1].iter().sum());
            total = total + limit.clone() * i128::from(unpaired).into();
        }

        let mut bound = zero.clone();
        for side in 0..2 {
            let is_done = self.limit.is_some() || left[side].iter().all(|&units| units == 0);
            require(
                is_done || !self.is_filled[side],
                "the plan leaves an amount unmet",
            )?;
            for (potential, &amount) in potentials[side].iter().zip(&self.amounts[side]) {
                let is_valid = self.is_filled[side] || !self.is_better(&zero, potential);
                require(
                    is_valid,
                    "a potential of the larger side has the wrong sign",
                )?;
                bound = bound + potential.clone() * i128::from(amount).into();
            }
        }
        require(
            total == bound,
            "the potentials do not add up to the plan's cost",
        )?;
        self.no_pair_beats(potentials)
    }

    fn no_pair_beats(&self, [rows, columns]: [&[Exact]; 2]) -> Result<(), Error> {
        let is_beaten = |&(row, column): &(usize, usize)| {
            let sum = rows[row].clone() + columns[column].clone();
            let entry = self.entry(row, column);
            entry
                .iter()
                .chain(&self.limit)
                .any(|cost| self.is_better(cost, &sum))
        };
        // An exact sum takes as long as reading a hundred entries.
        let beaten = in_blocks(
            rows.len() * columns.len(),
            100,
            &self.matrix.control,
            &|positions| {
                let mut pairs =
                    positions.map(|position| (position / columns.len(), position % columns.len()));
                pairs.find(is_beaten)
            },
        )?;
        let first = beaten.into_iter().flatten().next();
        first.map_or(Ok(()), |(row, column)| {
            Err(at(row, column, "is better than its potentials allow"))
        })
    }

    fn shortage(&self, shortage: &MatrixShortage) -> Result<(), Error> {
        let sides = [&shortage.rows, &shortage.columns];
        let mut totals = [0; 2];
        for ((positions, amounts), total) in sides.iter().zip(&self.amounts).zip(&mut totals) {
            let is_list = positions.is_sorted_by(|one, next| one < next)
                && positions.last().is_none_or(|&last| last < amounts.len());
            require(
                is_list,
                "the shortage does not list rows and columns of the matrix in order",
            )?;
            *total = positions
                .iter()
                .map(|&position| amounts[position])
                .sum::<u64>();
        }
        let crowded = usize::from(!shortage.rows_are_crowded);
        let must_fill = self.is_filled[crowded] && self.limit.is_none();
        let is_short = must_fill && totals[crowded] > totals[1 - crowded];
        require(is_short, "the partners in the shortage are enough")?;
        let others = 0..self.amounts[1 - crowded].len();
        for other in others.filter(|other| sides[1 - crowded].binary_search(other).is_err()) {
            for &own in sides[crowded] {
                let (row, column) = if crowded == 0 {
                    (own, other)
                } else {
                    (other, own)
                };
                if self.matrix.entries.nearest_double(row, column).is_finite() {
                    return Err(at(
                        row,
                        column,
                        "is allowed, but the shortage leaves it out",
                    ));
                }
            }
        }
        Ok(())
    }
}

fn at(row: usize, column: usize, flaw: &str) -> Error {
    Error::invalid(format!("the pair at row {row}, column {column} {flaw}"))
}
