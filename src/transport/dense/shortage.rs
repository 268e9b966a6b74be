//! Why forbidden pairs leave no plan.

use std::fmt;

use super::costs::Costs;
use super::plan::Shipment;
use crate::base::listed;

/// Some of one side, and all their possible partners, who are too few or can take too little.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct MatrixShortage {
    /// In increasing order.
    pub rows: Vec<usize>,
    /// In increasing order.
    pub columns: Vec<usize>,
    /// Whether it is the rows that lack partners, or else the columns.
    pub rows_are_crowded: bool,
}

impl MatrixShortage {
    /// Follows allowed pairs and shipments from `row`, which sends along a forbidden pair. If that
    /// leads to no column that can take more, the rows on the way are crowded (Hall, "On
    /// representatives of subsets", 1935). It always does so when the shipments are optimal.
    pub(super) fn find(costs: &Costs<'_>, shipments: &[Shipment], row: usize) -> Option<Self> {
        let mut senders = vec![Vec::new(); costs.columns];
        for pair in shipments {
            if !costs.is_slack(pair.row) && costs.allows(pair.row, pair.column) {
                senders[pair.column].push(Some(pair.row));
            } else {
                senders[pair.column].push(None);
            }
        }
        let (mut rows, mut columns) = (vec![row], Vec::new());
        let mut is_listed = vec![false; costs.rows];
        is_listed[row] = true;
        let mut unreached: Vec<usize> = (0..costs.columns).collect();
        let mut done = 0;
        while let Some(&row) = rows.get(done) {
            for column in unreached.extract_if(.., |column| costs.allows(row, *column)) {
                columns.push(column);
                for &sender in &senders[column] {
                    if !std::mem::replace(&mut is_listed[sender?], true) {
                        rows.push(sender?);
                    }
                }
            }
            done += 1;
        }
        rows.sort_unstable();
        columns.sort_unstable();
        Some(Self {
            rows,
            columns,
            rows_are_crowded: true,
        })
    }

    pub(crate) fn transposed(self) -> Self {
        Self {
            rows: self.columns,
            columns: self.rows,
            rows_are_crowded: !self.rows_are_crowded,
        }
    }
}

impl fmt::Display for MatrixShortage {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut sides = [("row", &self.rows), ("column", &self.columns)];
        sides.rotate_left(usize::from(!self.rows_are_crowded));
        let [crowded, partners] = sides.map(|(noun, positions)| {
            let list = listed(positions.iter().map(usize::to_string));
            match positions.len() {
                0 => None,
                1 => Some(format!("{noun} {list}")),
                _ => Some(format!("{noun}s {list}")),
            }
        });
        let crowded = crowded.unwrap_or_default();
        match partners {
            Some(partners) => write!(
                formatter,
                "{crowded} can be paired only with {partners}, and that is not enough"
            ),
            None => write!(formatter, "every pair of {crowded} is forbidden"),
        }
    }
}
