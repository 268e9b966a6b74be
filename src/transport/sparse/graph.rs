//! Which rows may be paired with which columns, and which are.

use std::ops::Range;

use crate::mcmf::Adjacency;

/// The partner of a row or a column that has none.
pub(crate) const NONE: u32 = u32::MAX;

/// The allowed pairs, row by row. Within a row they may come in any order, and more than once.
#[derive(Clone, Debug)]
pub(crate) struct Graph {
    /// Where each row's pairs start, and where those of the last row end.
    pub starts: Vec<u32>,
    /// The column of each pair.
    pub heads: Vec<u32>,
    pub columns: usize,
}

impl Graph {
    /// A graph to which [`end_row`](Self::end_row) adds rows.
    pub fn with_capacity((rows, columns): (usize, usize), pairs: usize) -> Self {
        let mut starts = Vec::with_capacity(rows + 1);
        starts.push(0);
        Self {
            starts,
            heads: Vec::with_capacity(pairs),
            columns,
        }
    }

    /// Makes a row of the heads that were pushed since the last one.
    #[inline]
    pub fn end_row(&mut self) {
        self.starts.push(self.heads.len() as u32);
    }

    /// Sorts a list of pairs by row. Also returns where each pair was in the list.
    pub fn of_list(
        (rows, columns): (usize, usize),
        tails: &[u32],
        heads: &[u32],
    ) -> (Self, Vec<u32>) {
        let entries = tails.iter().map(|&row| row as usize).zip(0u32..);
        let (starts, origins) = Adjacency::new(rows, entries).into_parts();
        let graph = Self {
            starts,
            heads: origins.iter().map(|&pair| heads[pair as usize]).collect(),
            columns,
        };
        (graph, origins)
    }

    /// The graph with rows for columns, and where each of its pairs is in this one.
    pub fn transposed(&self) -> (Self, Vec<u32>) {
        let mut tails = Vec::with_capacity(self.heads.len());
        for (row, &end) in (0..).zip(&self.starts[1..]) {
            tails.resize(end as usize, row);
        }
        Self::of_list((self.columns, self.rows()), &self.heads, &tails)
    }

    #[inline]
    pub fn rows(&self) -> usize {
        self.starts.len() - 1
    }

    #[inline]
    pub fn pairs_of(&self, row: usize) -> Range<usize> {
        self.starts[row] as usize..self.starts[row + 1] as usize
    }

    #[inline]
    pub fn heads_of(&self, row: usize) -> &[u32] {
        &self.heads[self.pairs_of(row)]
    }
}

/// A matching, seen from both sides.
#[derive(Clone, Debug)]
pub(crate) struct Partners {
    pub column_of: Vec<u32>,
    pub row_of: Vec<u32>,
}

impl Partners {
    /// The empty matching.
    pub fn new(rows: usize, columns: usize) -> Self {
        Self {
            column_of: vec![NONE; rows],
            row_of: vec![NONE; columns],
        }
    }

    /// Returns the column that the row had.
    #[inline]
    pub fn pair(&mut self, row: u32, column: u32) -> u32 {
        self.row_of[column as usize] = row;
        std::mem::replace(&mut self.column_of[row as usize], column)
    }

    pub fn free_rows(&self) -> Vec<u32> {
        let rows = 0..self.column_of.len() as u32;
        rows.filter(|&row| self.column_of[row as usize] == NONE)
            .collect()
    }

    pub fn transpose(&mut self) {
        std::mem::swap(&mut self.column_of, &mut self.row_of);
    }
}
