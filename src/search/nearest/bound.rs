//! A lower bound on the moves to any solution among the open squares.
//!
//! Queens must go to different rows, which is an assignment problem. The other rules only charge
//! [`Tolls`], and the cheapest assignment less their refund is the bound (Lagrangian relaxation).

use super::SIZE_LIMIT;
use super::assignment::{PerQueen, assign};
use super::squares::{Squares, lines_through};
use super::subset::Subsets;
use super::tolls::{Excess, MOVE, Tolls};
use crate::base::{Control, Error, order, parallel};
use crate::search::ones;

/// Rounds of toll-setting for each row at the root, whose tolls every node inherits.
const ROOT_ROUNDS_PER_ROW: usize = 64;
/// Rounds at any other node. More would save branches, but no time.
const NODE_ROUNDS: usize = 5;

/// The cost of moving each queen of the starting board to each square.
pub(super) struct Start {
    size: usize,
    costs: Vec<PerQueen>,
}

impl Start {
    pub(super) fn new(columns: &[u32]) -> Self {
        let size = columns.len();
        let mut costs = vec![[0; SIZE_LIMIT]; size * size];
        for (square, costs) in costs.iter_mut().enumerate() {
            for (row, &column) in columns.iter().enumerate() {
                let moves =
                    row.abs_diff(square / size) + (column as usize - 1).abs_diff(square % size);
                costs[row] = moves as i32 * MOVE;
            }
        }
        Self { size, costs }
    }

    fn costs(&self, row: usize, column: usize) -> &[i32] {
        &self.costs[row * self.size + column][..self.size]
    }
}

/// A set of solutions in the search tree, and the tolls and prices that bound it.
#[derive(Clone)]
pub(super) struct Node {
    squares: Squares,
    tolls: Tolls,
    prices: PerQueen,
}

/// The cheapest way to send the queens to different rows, under the tolls.
struct Relaxed {
    bound: i32,
    excess: Excess,
    /// For each row, its queen's cost less her price.
    net_costs: [i32; SIZE_LIMIT],
}

impl Node {
    /// All solutions under each kind of bound, the most promising first, and the fewest moves that
    /// those prove.
    pub(super) fn roots(start: &Start, control: &Control) -> Result<(Vec<Self>, u32), Error> {
        let mut roots = parallel::map(3, true, &|kind| {
            let mut root = Self {
                squares: Squares::all(start.size),
                tolls: Tolls::new([None, Some(0), Some(1)][kind]),
                prices: [0; SIZE_LIMIT],
            };
            Ok((root.raise_bound(start, control)?, root))
        })?;
        let best = roots.iter().map(|&(bound, _)| bound).fold(0, i32::max);
        // Heeding a sum slows every node, so it must gain half a move to lead.
        order::sort_by_key(&mut roots, |(bound, root)| {
            best.abs_diff(bound - root.tolls.heeded.map_or(0, |_| MOVE / 2))
                .into()
        });
        let roots = roots.into_iter().map(|(_, root)| root).collect();
        Ok((roots, (best as u32).div_ceil(MOVE as u32)))
    }

    /// The columns, counted from 1, if one solution is all that is left.
    pub(super) fn solution(&self) -> Option<Vec<u32>> {
        let columns = self
            .squares
            .rows()
            .iter()
            .map(|open| open.trailing_zeros() + 1);
        self.squares.is_solved().then(|| columns.collect())
    }

    /// Seeks the best tolls by the volume algorithm, which steps from the best so far along a
    /// running mean of subgradients. Returns their bound.
    fn raise_bound(&mut self, start: &Start, control: &Control) -> Result<i32, Error> {
        let subsets = &mut Subsets::default();
        // With no tolls the bound is 0 or more.
        let (mut bound, mut best) = (0, self.tolls.clone());
        let mut mean = Excess::default();
        let mut rise = MOVE as f32;
        for round in 0..ROOT_ROUNDS_PER_ROW * start.size {
            control.checkpoint("branches", 0, None)?;
            let Some(relaxed) = self.relax(start, subsets) else {
                break;
            };
            mean.blend(&relaxed.excess, (1.0 / (round + 1) as f32).max(0.05));
            if relaxed.bound > bound {
                (bound, best) = (relaxed.bound, self.tolls.clone());
                rise *= 1.2;
            } else {
                self.tolls = best.clone();
                rise *= 0.97;
            }
            self.tolls.adjust(&mean, rise);
        }
        self.tolls = best;
        Ok(bound)
    }

    /// Closes squares that no solution within `budget` moves uses, and returns `None` if it finds
    /// that there is no such solution. If it leaves one solution, that one is within the budget.
    pub(super) fn tighten(
        mut self,
        start: &Start,
        budget: u32,
        subsets: &mut Subsets,
    ) -> Option<Self> {
        let budget = budget as i32 * MOVE;
        let mut mean = Excess::default();
        for round in 0.. {
            if !self.squares.settle() {
                return None;
            }
            let solved = self.squares.is_solved();
            if round == NODE_ROUNDS && !solved {
                break;
            }
            let relaxed = self
                .relax(start, subsets)
                .filter(|relaxed| relaxed.bound <= budget)?;
            // With every queen placed the refund equals the tolls, and that bound was the cost.
            if solved {
                break;
            }
            let slack = budget - relaxed.bound;
            self.close_costly_squares(start, &relaxed, slack);
            if round + 1 < NODE_ROUNDS {
                // Aim just past the budget. A mean is shorter than its parts, so full steps diverge.
                mean.blend(&relaxed.excess, if round == 0 { 1.0 } else { 0.5 });
                self.tolls.adjust(&mean, 0.375 * (slack + MOVE) as f32);
            }
        }
        Some(self)
    }

    /// Nodes that share out this one's solutions, the most promising first.
    pub(super) fn branches(&self, start: &Start, subsets: &mut Subsets) -> Vec<Self> {
        self.branch_on_diagonal(subsets)
            .unwrap_or_else(|| self.branch_on_row(start))
    }

    /// The outermost undecided diagonal of the heeded direction, used and unused. When the queens
    /// start along a diagonal, the cost depends mostly on which diagonals they end on, and placing
    /// a queen would hardly raise the bound.
    fn branch_on_diagonal(&self, subsets: &mut Subsets) -> Option<Vec<Self>> {
        let (direction, size) = (self.tolls.heeded?, self.squares.rows().len());
        let (used, others) = self.squares.diagonals(direction)?;
        if others != 0 && used.count_ones() as usize >= size {
            let mut only = self.clone();
            ones(others).for_each(|other| only.squares.decide(direction, other, false));
            return Some(vec![only]);
        }
        let middle = lines_through(size / 2, (size - 1) / 2)[direction];
        let diagonal = ones(others).max_by_key(|other| other.abs_diff(middle))?;
        let dearest = self.tolls.dearest_lines(&self.squares, subsets)?[direction];
        let is_dear = dearest >> diagonal & 1 == 1;
        let branch = |is_used| {
            let mut branch = self.clone();
            branch.squares.decide(direction, diagonal, is_used);
            branch
        };
        Some(vec![branch(is_dear), branch(!is_dear)])
    }

    /// The ways to fill the row with the fewest good choices.
    fn branch_on_row(&self, start: &Start) -> Vec<Self> {
        let rows = self.squares.rows();
        let choices = |row: usize| {
            ones(rows[row]).map(move |column| (self.least_net_cost(start, row, column), column))
        };
        // A choice counts half as much for each move that it adds to the bound.
        let breadth = |row: usize| {
            let least = choices(row).map(|(cost, _)| cost).fold(i32::MAX, i32::min);
            choices(row)
                .map(|(cost, _)| (1 << 16) >> ((cost - least + MOVE / 2) / MOVE).min(16))
                .sum::<i32>()
        };
        let undecided = (0..rows.len()).filter(|&row| !rows[row].is_power_of_two());
        // Queens in the middle rows attack the most squares.
        let row = undecided
            .min_by_key(|&row| (breadth(row), row.abs_diff(rows.len() / 2)))
            .unwrap_or(0);
        let mut choices: Vec<_> = choices(row).collect();
        order::sort_by_key(&mut choices, |&(cost, _)| cost.abs_diff(i32::MIN).into());
        let branches = choices.into_iter().map(|(_, column)| {
            let mut branch = self.clone();
            branch.squares.keep(row, 1 << column);
            branch
        });
        branches.collect()
    }

    /// The least that any queen, less her price, pays to end on this square.
    fn least_net_cost(&self, start: &Start, row: usize, column: usize) -> i32 {
        let net_costs = start
            .costs(row, column)
            .iter()
            .zip(&self.prices)
            .map(|(cost, price)| cost - price);
        net_costs.fold(i32::MAX, i32::min) + self.tolls.on(row, column)
    }

    fn relax(&mut self, start: &Start, subsets: &mut Subsets) -> Option<Relaxed> {
        let refunded = self.tolls.dearest_lines(&self.squares, subsets)?;
        let rows = self.squares.rows();
        let mut costs = [[i32::MAX; SIZE_LIMIT]; SIZE_LIMIT];
        for (row, &open) in rows.iter().enumerate() {
            for column in ones(open) {
                let toll = self.tolls.on(row, column);
                for (least, cost) in costs[row].iter_mut().zip(start.costs(row, column)) {
                    *least = (*least).min(cost + toll);
                }
            }
        }
        let queen_of = assign(&costs[..rows.len()], &mut self.prices);
        let mut bound = -self.tolls.total(refunded);
        let (mut columns, mut net_costs) = ([0; SIZE_LIMIT], [0; SIZE_LIMIT]);
        for (row, &open) in rows.iter().enumerate() {
            let (queen, cost) = (queen_of[row], costs[row][queen_of[row]]);
            let is_cheapest = |&column: &usize| {
                start.costs(row, column)[queen] + self.tolls.on(row, column) == cost
            };
            bound += cost;
            columns[row] = ones(open).find(is_cheapest).unwrap_or(0);
            net_costs[row] = cost - self.prices[queen];
        }
        Some(Relaxed {
            bound,
            excess: Excess::new(&columns[..rows.len()], refunded),
            net_costs,
        })
    }

    /// A queen on a square raises the bound by at least the square's reduced cost.
    fn close_costly_squares(&mut self, start: &Start, relaxed: &Relaxed, slack: i32) {
        for row in 0..start.size {
            let most = relaxed.net_costs[row] + slack;
            let affordable = ones(self.squares.rows()[row])
                .filter(|&column| self.least_net_cost(start, row, column) <= most);
            self.squares.keep(
                row,
                affordable.fold(0, |columns, column| columns | 1 << column),
            );
        }
    }
}
