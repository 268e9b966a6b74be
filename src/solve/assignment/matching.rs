//! The ways an assignment can end, each with its proof.

use crate::base::{Error, Exact};
use crate::transport::MatrixShortage;
use crate::transport::sparse::{NONE, Optimum};

/// The verdict on an assignment that must match its smaller side fully. `Cost` is `i128` for an
/// [`Assignment`](crate::Assignment), and [`Exact`] for a
/// [`FloatAssignment`](crate::FloatAssignment) or a [`SparseCostMatrix`](crate::SparseCostMatrix).
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(bound(
        serialize = "Matching<Cost>: serde::Serialize",
        deserialize = "Matching<Cost>: serde::Deserialize<'de>"
    ))
)]
pub enum AssignmentOutcome<Cost = i128> {
    /// A matching of least cost.
    Optimal(Matching<Cost>),
    /// The longer of the two lists can be paired only within the shorter one.
    #[non_exhaustive]
    #[cfg_attr(feature = "serde", serde(with = "serial"))]
    Infeasible {
        /// Rows, in increasing order.
        rows: Vec<usize>,
        /// Columns, in increasing order.
        columns: Vec<usize>,
    },
}

/// Pairs that share no row and no column, with prices that prove no as many pairs cheaper.
///
/// A row's price and a column's add up to at most the cost of their pair, and to just that cost
/// if they are matched. Those left unmatched have the highest price of their side. When the
/// smaller side is matched fully, that price is 0, so all prices add up to the cost.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Matching<Cost = i128> {
    pub(crate) cost: Cost,
    pub(crate) pairs: Vec<(usize, usize)>,
    pub(crate) row_prices: Vec<Cost>,
    pub(crate) column_prices: Vec<Cost>,
}

impl<Cost: Clone> Matching<Cost> {
    /// The sum of the pairs' costs.
    pub fn cost(&self) -> Cost {
        self.cost.clone()
    }

    /// The `(row, column)` pairs, by increasing row.
    pub fn pairs(&self) -> &[(usize, usize)] {
        &self.pairs
    }

    /// The price of each row.
    pub fn row_prices(&self) -> &[Cost] {
        &self.row_prices
    }

    /// The price of each column.
    pub fn column_prices(&self) -> &[Cost] {
        &self.column_prices
    }
}

impl Matching {
    fn to_exact(&self) -> Matching<Exact> {
        let exact = |prices: &[i128]| prices.iter().map(|&price| price.into()).collect();
        Matching {
            cost: self.cost.into(),
            pairs: self.pairs.clone(),
            row_prices: exact(&self.row_prices),
            column_prices: exact(&self.column_prices),
        }
    }
}

impl Matching<Exact> {
    pub(super) fn new(optimum: Optimum) -> Self {
        let columns = optimum.partners.column_of.iter().enumerate();
        let pairs = columns.filter(|pair| *pair.1 != NONE);
        Self {
            cost: optimum.cost,
            pairs: pairs.map(|(row, &column)| (row, column as usize)).collect(),
            row_prices: optimum.row_potentials,
            column_prices: optimum.column_potentials,
        }
    }

    /// Turns the answer for the negated costs into that for the largest total, and back.
    pub(super) fn negate(&mut self) {
        let prices = self.row_prices.iter_mut().chain(&mut self.column_prices);
        for number in prices.chain([&mut self.cost]) {
            *number = -std::mem::take(number);
        }
    }

    pub(super) fn into_whole(self) -> Result<Matching, Error> {
        let whole = |number: &Exact| number.to_i128().ok_or(Error::Overflow);
        let all_whole = |prices: &[Exact]| prices.iter().map(whole).collect::<Result<_, _>>();
        Ok(Matching {
            cost: whole(&self.cost)?,
            pairs: self.pairs,
            row_prices: all_whole(&self.row_prices)?,
            column_prices: all_whole(&self.column_prices)?,
        })
    }
}

impl AssignmentOutcome {
    pub(super) fn to_exact(&self) -> AssignmentOutcome<Exact> {
        match self {
            Self::Optimal(matching) => AssignmentOutcome::Optimal(matching.to_exact()),
            Self::Infeasible { rows, columns } => AssignmentOutcome::Infeasible {
                rows: rows.clone(),
                columns: columns.clone(),
            },
        }
    }
}

impl AssignmentOutcome<Exact> {
    pub(super) fn new(found: Result<Matching<Exact>, MatrixShortage>) -> Self {
        match found {
            Ok(matching) => Self::Optimal(matching),
            Err(MatrixShortage { rows, columns, .. }) => Self::Infeasible { rows, columns },
        }
    }

    pub(super) fn into_whole(self) -> Result<AssignmentOutcome, Error> {
        Ok(match self {
            Self::Optimal(matching) => AssignmentOutcome::Optimal(matching.into_whole()?),
            Self::Infeasible { rows, columns } => AssignmentOutcome::Infeasible { rows, columns },
        })
    }
}

#[cfg(feature = "serde")]
mod serial {
    use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

    use super::Matching;
    use crate::base::Exact;
    use crate::network::checked_serde;

    checked_serde!(
        Matching<i128> {
            cost: i128,
            pairs: Vec<(usize, usize)>,
            row_prices: Vec<i128>,
            column_prices: Vec<i128>,
        },
        "pairs must be in order, share no row or column, and have prices that add up to their cost",
        |matching| matching.to_exact().partners().is_ok()
    );

    checked_serde!(
        Matching<Exact> {
            cost: Exact,
            pairs: Vec<(usize, usize)>,
            row_prices: Vec<Exact>,
            column_prices: Vec<Exact>,
        },
        "pairs must be in order, share no row or column, and have prices that add up to their cost",
        |matching| matching.partners().is_ok()
    );

    type Lists = (Vec<usize>, Vec<usize>);

    pub fn serialize<S: Serializer>(
        rows: &[usize],
        columns: &[usize],
        serializer: S,
    ) -> Result<S::Ok, S::Error> {
        (rows, columns).serialize(serializer)
    }

    pub fn deserialize<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Lists, D::Error> {
        let (rows, columns) = Lists::deserialize(deserializer)?;
        let in_order = |list: &[usize]| list.is_sorted_by(|a, b| a < b);
        if rows.len() != columns.len() && in_order(&rows) && in_order(&columns) {
            return Ok((rows, columns));
        }
        let rule = "the rows and the columns must be in increasing order, and differ in number";
        Err(de::Error::custom(rule))
    }
}
