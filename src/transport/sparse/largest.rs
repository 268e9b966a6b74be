//! Matchings that ignore costs: the largest, and why it is no larger.

use super::graph::{Graph, NONE, Partners};
use crate::base::{Control, Error};
use crate::mcmf::Meter;
use crate::transport::MatrixShortage;

/// The level of a row that no search can use in this round.
const UNREACHED: u32 = u32::MAX;

impl Graph {
    /// A matching with as many pairs as can be.
    pub fn largest(&self, control: &Control) -> Result<Partners, Error> {
        let mut partners = Partners::new(self.rows(), self.columns);
        self.enlarge(&mut partners, &mut Meter::new(control))?;
        Ok(partners)
    }

    /// Why the smaller side cannot be matched fully, if that is so.
    pub fn shortage(&self, control: &Control) -> Result<Option<MatrixShortage>, Error> {
        if self.rows() > self.columns {
            let found = self.transposed().0.shortage(control)?;
            return Ok(found.map(MatrixShortage::transposed));
        }
        let partners = Partners::new(self.rows(), self.columns);
        self.crowded_rows(partners, &mut Meter::new(control))
    }

    /// Makes a matching as large as can be, in O(m √n) (Hopcroft and Karp, "An n^5/2 algorithm for
    /// maximum matchings in bipartite graphs", 1973). Whoever has a partner keeps one.
    ///
    /// A round takes the longer paths along its levels as well as the shortest, which saves rounds.
    pub fn enlarge(&self, partners: &mut Partners, meter: &mut Meter<'_>) -> Result<(), Error> {
        let mut free = partners.free_rows();
        free.retain(|&row| {
            let mut heads = self.heads_of(row as usize).iter();
            let open = heads.find(|&&column| partners.row_of[column as usize] == NONE);
            open.map(|&column| partners.pair(row, column)).is_none()
        });
        let mut levels = vec![UNREACHED; if free.is_empty() { 0 } else { self.rows() }];
        let (mut reached, mut path) = (Vec::new(), Vec::new());
        loop {
            reached.clone_from(&free);
            if !self.find_levels(partners, &mut reached, &mut levels, meter) {
                return Ok(());
            }
            let rows = self.rows() as u64;
            meter.poll("pairs", rows - free.len() as u64, Some(rows))?;
            free.retain(|&row| !self.augment(row, partners, &mut levels, &mut path));
            for &row in &reached {
                levels[row as usize] = UNREACHED;
            }
        }
    }

    /// Extends `reached` by breadth-first search. Returns whether that meets a free column.
    fn find_levels(
        &self,
        partners: &Partners,
        reached: &mut Vec<u32>,
        levels: &mut [u32],
        meter: &mut Meter<'_>,
    ) -> bool {
        for &row in &*reached {
            levels[row as usize] = 0;
        }
        let (mut done, mut has_path) = (0, false);
        while let Some(&row) = reached.get(done) {
            let (heads, next) = (self.heads_of(row as usize), levels[row as usize] + 1);
            for &column in heads {
                let owner = partners.row_of[column as usize];
                if owner == NONE {
                    has_path = true;
                } else if levels[owner as usize] == UNREACHED {
                    levels[owner as usize] = next;
                    reached.push(owner);
                }
            }
            meter.count(heads.len());
            done += 1;
        }
        has_path
    }

    /// Matches `root` along rising levels, if it can. Each row that it visits loses its level.
    fn augment(
        &self,
        root: u32,
        partners: &mut Partners,
        levels: &mut [u32],
        path: &mut Vec<(u32, u32)>,
    ) -> bool {
        // Each step is a row and the next of its pairs to try.
        path.push((root, self.starts[root as usize]));
        while let Some(&(row, next)) = path.last() {
            let depth = path.len();
            let rest = &self.heads[next as usize..self.starts[row as usize + 1] as usize];
            let leads_on = |&column: &u32| match partners.row_of[column as usize] {
                NONE => true,
                owner => levels[owner as usize] == depth as u32,
            };
            let Some(skipped) = rest.iter().position(leads_on) else {
                path.pop();
                continue;
            };
            path[depth - 1].1 += skipped as u32 + 1;
            let mut column = rest[skipped];
            let owner = partners.row_of[column as usize];
            if owner == NONE {
                while let Some((row, _)) = path.pop() {
                    column = partners.pair(row, column);
                }
                return true;
            }
            levels[owner as usize] = UNREACHED;
            path.push((owner, self.starts[owner as usize]));
        }
        false
    }

    /// Why not every row can have a partner, if that is so: all that alternating paths reach from a
    /// row that a largest matching leaves out. The columns among them are one fewer than the rows
    /// (Hall, "On representatives of subsets", 1935).
    pub(super) fn crowded_rows(
        &self,
        mut partners: Partners,
        meter: &mut Meter<'_>,
    ) -> Result<Option<MatrixShortage>, Error> {
        self.enlarge(&mut partners, meter)?;
        let left_out = partners.free_rows().first().copied();
        Ok(left_out.map(|row| self.reach(&partners, vec![row], meter)))
    }

    /// The rows that one largest matching or another leaves out, and their columns. `largest` may be
    /// any of them.
    pub fn all_crowded_rows(&self, largest: &Partners, control: &Control) -> MatrixShortage {
        self.reach(largest, largest.free_rows(), &mut Meter::new(control))
    }

    /// All that alternating paths reach from these free rows.
    fn reach(
        &self,
        largest: &Partners,
        mut free: Vec<u32>,
        meter: &mut Meter<'_>,
    ) -> MatrixShortage {
        let mut levels = vec![UNREACHED; self.rows()];
        self.find_levels(largest, &mut free, &mut levels, meter);
        let is_reached = |row: usize| levels.get(row).is_some_and(|&level| level != UNREACHED);
        let is_taken = |&column: &usize| is_reached(largest.row_of[column] as usize);
        MatrixShortage {
            rows: (0..self.rows()).filter(|&row| is_reached(row)).collect(),
            columns: (0..self.columns).filter(is_taken).collect(),
            rows_are_crowded: true,
        }
    }
}
