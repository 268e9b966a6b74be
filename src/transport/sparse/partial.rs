//! The cheapest of the largest matchings.
//!
//! Some rows are left out by one largest matching or another. Every such matching gives all their
//! columns to them, and matches all other rows (Dulmage and Mendelsohn, "Coverings of bipartite
//! graphs", 1958). So the problem falls into two, each of which matches its smaller side fully.

use super::Optimum;
use super::costs::PairCosts;
use super::graph::{Graph, NONE, Partners};
use crate::base::{Control, Error, Exact};

impl PairCosts {
    /// Matches as many pairs as possible.
    pub fn match_most(&self, control: &Control) -> Result<Optimum, Error> {
        let solve = |problem: &Self| {
            let found = problem.match_fully(control)?;
            Ok(found.expect("a largest matching fills the smaller side"))
        };
        let (rows, columns) = (self.graph.rows(), self.graph.columns);
        let largest = self.graph.largest(control)?;
        if rows - largest.free_rows().len() == rows.min(columns) {
            return solve(self);
        }
        let crowded = self.graph.all_crowded_rows(&largest, control);
        let spare = [
            others(&crowded.rows, rows),
            others(&crowded.columns, columns),
        ];
        let crowded = [crowded.rows, crowded.columns];
        let mut of_crowded = solve(&self.among(&crowded))?;
        let of_spare = solve(&self.among(&spare))?;

        // This lifts the free rows above all others, and closes the pairs between the two parts.
        let highest = |potentials: &[Exact]| {
            let highest = potentials.iter().max().cloned();
            highest.unwrap_or_default().max(Exact::default())
        };
        let lift = highest(&of_spare.row_potentials)
            + highest(&of_crowded.column_potentials)
            + Exact::new(1, self.bits().highest);
        for potential in &mut of_crowded.row_potentials {
            *potential = std::mem::take(potential) + lift.clone();
        }
        for potential in &mut of_crowded.column_potentials {
            *potential = std::mem::take(potential) - lift.clone();
        }

        let mut whole = Optimum {
            partners: Partners::new(rows, columns),
            row_potentials: vec![Exact::default(); rows],
            column_potentials: vec![Exact::default(); columns],
            cost: of_crowded.cost.clone() + of_spare.cost.clone(),
        };
        whole.include(of_crowded, &crowded);
        whole.include(of_spare, &spare);
        Ok(whole)
    }

    /// The problem of these rows and columns, numbered anew.
    fn among(&self, [rows, columns]: &[Vec<usize>; 2]) -> Self {
        let mut numbers = vec![NONE; self.graph.columns];
        for (number, &column) in (0..).zip(columns) {
            numbers[column] = number;
        }
        let pairs = rows.iter().map(|&row| self.graph.pairs_of(row).len()).sum();
        let mut graph = Graph::with_capacity((rows.len(), columns.len()), pairs);
        let mut costs = Vec::with_capacity(pairs);
        for &row in rows {
            for pair in self.graph.pairs_of(row) {
                let number = numbers[self.graph.heads[pair] as usize];
                if number != NONE {
                    graph.heads.push(number);
                    costs.push(self.costs[pair]);
                }
            }
            graph.end_row();
        }
        Self { graph, costs }
    }
}

/// The numbers below `count` that are not `listed`. Both are in increasing order.
fn others(listed: &[usize], count: usize) -> Vec<usize> {
    let mut listed = listed.iter().peekable();
    Vec::from_iter((0..count).filter(|index| listed.next_if_eq(&index).is_none()))
}

impl Optimum {
    /// Takes over the partners and the potentials that `part` has for these rows and columns.
    fn include(&mut self, part: Self, [rows, columns]: &[Vec<usize>; 2]) {
        for (&row, &column) in rows.iter().zip(&part.partners.column_of) {
            if column != NONE {
                (self.partners).pair(row as u32, columns[column as usize] as u32);
            }
        }
        for (&row, potential) in rows.iter().zip(part.row_potentials) {
            self.row_potentials[row] = potential;
        }
        for (&column, potential) in columns.iter().zip(part.column_potentials) {
            self.column_potentials[column] = potential;
        }
    }
}
