//! Checks the outcome of an assignment. It shares no code with the solver.
//!
//! A [`Flaw`] numbers the rows and then the columns as nodes, and the allowed pairs as arcs.

use super::{AssignmentOutcome, Matching};
use crate::base::{ArcId, Exact, NodeId};
use crate::network::{Flaw, require};

impl Matching<Exact> {
    /// The partner of each row and of each column, if the matching agrees with itself.
    pub(super) fn partners(&self) -> Result<[Vec<Option<usize>>; 2], Flaw> {
        let prices = [&self.row_prices, &self.column_prices];
        let mut partners = prices.map(|prices| vec![None; prices.len()]);
        let node = |side, index| NodeId((side * self.row_prices.len() + index) as u32);
        let mut total = Exact::default();
        require(self.pairs.is_sorted(), Flaw::OtherNetwork)?;
        for &(row, column) in &self.pairs {
            for (side, index, other) in [(0, row, column), (1, column, row)] {
                let partner = partners[side].get_mut(index).ok_or(Flaw::OtherNetwork)?;
                let is_free = partner.replace(other).is_none();
                require(is_free, Flaw::NotConserved(node(side, index)))?;
                total = total + prices[side][index].clone();
            }
        }
        require(total == self.cost, Flaw::WrongTotal)?;
        Ok(partners)
    }
}

/// A problem as the checker reads it.
pub(super) struct Allowed<'a> {
    pub rows: usize,
    pub columns: usize,
    /// Each allowed pair's number, row, column and cost.
    pub pairs: &'a mut dyn Iterator<Item = (ArcId, (usize, usize), Exact)>,
}

impl Allowed<'_> {
    pub fn verify(self, outcome: &AssignmentOutcome<Exact>) -> Result<(), Flaw> {
        match outcome {
            AssignmentOutcome::Optimal(matching) => self.verify_full(matching),
            AssignmentOutcome::Infeasible { rows, columns } => self.verify_crowded([rows, columns]),
        }
    }

    fn verify_full(self, matching: &Matching<Exact>) -> Result<(), Flaw> {
        let partners = matching.partners()?;
        let sizes = partners.each_ref().map(Vec::len);
        require(sizes == [self.rows, self.columns], Flaw::OtherNetwork)?;
        let is_full = matching.pairs.len() == self.rows.min(self.columns);
        require(is_full, Flaw::NotLargest)?;
        let prices = [&matching.row_prices, &matching.column_prices];
        let larger = usize::from(self.rows < self.columns);
        let suits = |(price, partner): (&Exact, &Option<usize>)| {
            let order = price.cmp(&Exact::default());
            order.is_eq() || (order.is_lt() && partner.is_some())
        };
        let is_settled = prices[larger].iter().zip(&partners[larger]).all(suits);
        require(self.rows == self.columns || is_settled, Flaw::WrongTotal)?;

        let mut is_paid: Vec<bool> = partners[0].iter().map(Option::is_none).collect();
        for (arc, (row, column), cost) in self.pairs {
            let order = (prices[0][row].clone() + prices[1][column].clone()).cmp(&cost);
            require(order.is_le(), Flaw::NotComplementary(arc))?;
            is_paid[row] |= order.is_eq() && partners[0][row] == Some(column);
        }
        require(!is_paid.contains(&false), Flaw::WrongTotal)
    }

    fn verify_crowded(self, lists: [&[usize]; 2]) -> Result<(), Flaw> {
        let sizes = [self.rows, self.columns];
        let mut inside = sizes.map(|size| vec![false; size]);
        for (inside, list) in inside.iter_mut().zip(lists) {
            for &index in list {
                let member = inside.get_mut(index).ok_or(Flaw::OtherNetwork)?;
                require(!std::mem::replace(member, true), Flaw::OtherNetwork)?;
            }
        }
        let crowded = usize::from(lists[0].len() < lists[1].len());
        let other = 1 - crowded;
        let stays_inside =
            |ends: [usize; 2]| !inside[crowded][ends[crowded]] || inside[other][ends[other]];
        let is_proof = lists[crowded].len() > lists[other].len()
            && sizes[crowded] <= sizes[other]
            && self.pairs.map(|pair| pair.1.into()).all(stays_inside);
        require(is_proof, Flaw::CutIsPassable)
    }
}
