//! Successive shortest paths by SPFA on the residual network of a board, in every lane at once.
//!
//! The network is complete with unit capacities, so a matching is all of its residual form: an arc
//! from each queen to each target that it does not hold, and one back, at minus the cost, from the
//! target that it holds. Queens are joined to the source one at a time.
//!
//! Targets sit in slots. With k queens matched, slot i < k holds the target of queen i and the
//! other slots hold the free targets. So one index means "a matched queen" in every lane, although
//! the lanes' matchings differ, and no step needs a gather.
//!
//! Two facts follow from the matching being optimal for its queens. With costs in 0..=C:
//! - A label is at most C, by the direct arc, and at least -C, or its path would close a negative
//!   cycle. So sums stay within ±2C, and C = 2(n - 1) fits bytes up to n = 32.
//! - No path from a matched target to a free one is negative. So a target whose label is no better
//!   than the nearest free target's need not be scanned.

use super::lanes::Lanes;

/// The residual network and the labels, each indexed by slot.
pub(super) struct Residual<'a, L> {
    pub(super) queen_columns: &'a [L],
    pub(super) target_rows: &'a mut [L],
    pub(super) target_columns: &'a mut [L],
    /// The cost of the best known path from the source to each matched target.
    pub(super) labels: &'a mut [L],
    /// The label with which each target was last scanned. It is in SPFA's queue while its label is
    /// lower, and the queue is served in sweeps over the slots.
    pub(super) scanned_at: &'a mut [L],
    /// The queen before each matched target on its path.
    pub(super) parents: &'a mut [L],
}

/// The end of the best known path to the sink.
#[derive(Clone, Copy)]
struct Exit<L> {
    label: L,
    queen: L,
}

impl<L: Lanes> Residual<'_, L> {
    /// Sends one unit from the source through queen `new`. All queens before it must be matched.
    ///
    /// No lane's result depends on the others: a scan changes only the lanes that had it queued.
    #[inline(always)]
    pub(super) fn add_queen(&mut self, new: usize) {
        let far = L::splat(L::FAR);
        self.labels[..new].fill(far);
        self.scanned_at[..new].fill(far);
        let mut exit = Exit {
            label: far,
            queen: far,
        };
        self.scan(new, L::splat(0), new, &mut exit);
        let mut is_busy = true;
        while is_busy {
            is_busy = false;
            // Paths mostly lead away from the new queen's row, which is the last.
            for slot in (0..new).rev() {
                let label = self.labels[slot];
                let is_queued = label.is_below(self.scanned_at[slot].least(exit.label));
                if is_queued.any() {
                    self.scanned_at[slot] = label;
                    let queen_label = is_queued.choose(label.minus(self.held_cost(slot)), far);
                    self.scan(slot, queen_label, new, &mut exit);
                    is_busy = true;
                }
            }
        }
        self.augment(new, exit.queen);
    }

    /// The cost of the arc from the queen of `slot` to the target in it.
    #[inline(always)]
    pub(super) fn held_cost(&self, slot: usize) -> L {
        let queen = (L::splat(slot as i16), self.queen_columns[slot]);
        cost(queen, self.target_rows[slot], self.target_columns[slot])
    }

    /// Relaxes every arc out of the queen of `slot`, reached at `queen_label`.
    #[inline(always)]
    fn scan(&mut self, slot: usize, queen_label: L, matched: usize, exit: &mut Exit<L>) {
        let row = L::splat(slot as i16);
        let queen = (row, self.queen_columns[slot]);
        let (rows, free_rows) = self.target_rows.split_at(matched);
        let (columns, free_columns) = self.target_columns.split_at(matched);
        let paths = self.labels.iter_mut().zip(&mut *self.parents);
        for ((&target_row, &target_column), (label, parent)) in rows.iter().zip(columns).zip(paths)
        {
            let offer = queen_label.plus(cost(queen, target_row, target_column));
            *parent = offer.is_below(*label).choose(row, *parent);
            *label = offer.least(*label);
        }
        // Every free target has a free arc to the sink, so only the nearest matters.
        let mut nearest = L::splat(L::FAR);
        for (&target_row, &target_column) in free_rows.iter().zip(free_columns) {
            nearest = nearest.least(cost(queen, target_row, target_column));
        }
        let offer = queen_label.plus(nearest);
        exit.queen = offer.is_below(exit.label).choose(row, exit.queen);
        exit.label = offer.least(exit.label);
    }

    /// Gives `last` its nearest free target, and each queen before it on the path the target that
    /// the one after gave up.
    #[inline(always)]
    fn augment(&mut self, new: usize, last: L) {
        let mut column = last;
        for slot in 0..=new {
            column = last
                .equals(L::splat(slot as i16))
                .choose(self.queen_columns[slot], column);
        }
        // The nearest free target so far is in hand, and slot `new` is empty.
        let mut hand = (self.target_rows[new], self.target_columns[new]);
        let mut nearest = cost((last, column), hand.0, hand.1);
        for slot in new + 1..self.target_rows.len() {
            let offer = cost(
                (last, column),
                self.target_rows[slot],
                self.target_columns[slot],
            );
            self.exchange(slot, offer.is_below(nearest), &mut hand);
            nearest = nearest.least(offer);
        }
        let mut taker = last;
        while taker.is_below(L::splat(new as i16)).any() {
            for slot in 0..new {
                let takes = taker.equals(L::splat(slot as i16));
                self.exchange(slot, takes, &mut hand);
                taker = takes.choose(self.parents[slot], taker);
            }
        }
        (self.target_rows[new], self.target_columns[new]) = hand;
    }

    /// Swaps the target in `slot` with the one in `hand`, in the lanes of `mask`.
    #[inline(always)]
    fn exchange(&mut self, slot: usize, mask: L, hand: &mut (L, L)) {
        let (row, column) = (self.target_rows[slot], self.target_columns[slot]);
        self.target_rows[slot] = mask.choose(hand.0, row);
        self.target_columns[slot] = mask.choose(hand.1, column);
        *hand = (mask.choose(row, hand.0), mask.choose(column, hand.1));
    }
}

#[inline(always)]
fn cost<L: Lanes>((row, column): (L, L), target_row: L, target_column: L) -> L {
    row.gap(target_row).plus(column.gap(target_column))
}
