//! Pairs and prices, in doubles.

pub(super) const NONE: u32 = u32::MAX;

/// Up to rounding, each paired row has its cheapest column: that of least cost less price. If the
/// columns outnumber the rows, no price is above 0 and those of free columns are 0.
pub(super) struct Matching {
    pub column_of: Vec<u32>,
    pub row_of: Vec<u32>,
    /// The estimated cost of each row's pair.
    pub own_costs: Vec<f64>,
    pub prices: Vec<f64>,
}

impl Matching {
    pub fn new(rows: usize, prices: Vec<f64>) -> Self {
        Self {
            column_of: vec![NONE; rows],
            row_of: vec![NONE; prices.len()],
            own_costs: vec![0.0; rows],
            prices,
        }
    }

    /// Returns the column that the row had.
    #[inline(always)]
    pub fn pair(&mut self, row: usize, column: usize, cost: f64) -> u32 {
        (self.row_of[column], self.own_costs[row]) = (row as u32, cost);
        std::mem::replace(&mut self.column_of[row], column as u32)
    }

    #[inline(always)]
    pub fn row_potential(&self, row: usize) -> f64 {
        self.own_costs[row] - self.prices[self.column_of[row] as usize]
    }

    #[inline(always)]
    pub fn largest_potential(&self) -> f64 {
        let rows = (0..self.column_of.len()).map(|row| self.row_potential(row));
        let all = rows.chain(self.prices.iter().copied());
        // The bits of doubles that are not negative are in their order.
        f64::from_bits(all.fold(0, |largest, potential| {
            potential.abs().to_bits().max(largest)
        }))
    }

    pub fn free_columns(&self) -> impl Iterator<Item = usize> {
        (0..self.row_of.len()).filter(|&column| self.row_of[column] == NONE)
    }
}
