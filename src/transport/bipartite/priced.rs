//! Successive shortest paths for one middle-sized board, with prices on the targets.
//!
//! Prices make every residual cost non-negative, so serving the queue lowest label first scans a
//! target at most once for each path, and only those nearer than the nearest free one.
//!
//! With costs in 0..=C, prices stay in -C..=C: a free target keeps its first price, and no queen
//! prefers it to the one that it holds. Scanned labels are in 0..=C and offers at most 3C.
//!
//! The engine for cost matrices takes four times as long at n = 64, and twice as long at n = 300.

use crate::base::{Control, Error};
use crate::transport::vector::{Kernel, Vector};

/// Targets are handled in blocks of one vector.
const BLOCK: usize = 16;
type Block = [i16; BLOCK];

/// All lengths are doubled, which leaves a label's lowest bit for its target's state: among equal
/// labels a free target then comes first. 3C doubled is 12n, which bounds n.
pub(crate) const MAX_SIZE: usize = i16::MAX as usize / 12;
const FREE: u16 = 0;
const MATCHED: u16 = 1;
const SCANNED: u16 = u16::MAX;

const NOBODY: usize = usize::MAX;
/// About a millisecond of relaxed arcs.
const ARCS_BETWEEN_CHECKPOINTS: usize = 1 << 23;

#[derive(Clone, Copy, Default)]
#[repr(align(32))]
struct Targets {
    rows: Block,
    columns: Block,
    prices: Block,
    labels: Block,
    /// The doubled row of the queen before each target on its path.
    parents: Block,
    states: [u16; BLOCK],
}

pub(super) struct Priced<'a> {
    queens: &'a [u32],
    control: &'a Control,
    blocks: Vec<Targets>,
    owners: Vec<usize>,
    held: Vec<usize>,
    scanned: Vec<usize>,
}

impl Kernel for &mut Priced<'_> {
    type Output = Result<(), Error>;

    #[inline(always)]
    fn run<V: Vector>(self) -> Self::Output {
        let size = self.queens.len();
        self.match_nearest();
        let mut arcs = 0;
        for queen in 0..size {
            if self.held[queen] != NOBODY {
                continue;
            }
            let end = self.search(queen);
            arcs += self.scanned.len() * size;
            self.augment(end);
            if arcs > ARCS_BETWEEN_CHECKPOINTS {
                self.control
                    .checkpoint("queens", queen as u64, Some(size as u64))?;
                arcs = 0;
            }
        }
        Ok(())
    }
}

impl<'a> Priced<'a> {
    pub fn new(queens: &'a [u32], targets: &[u32], control: &'a Control) -> Self {
        let size = queens.len();
        // The lanes past the last target stay scanned for good.
        let padding = Targets {
            states: [SCANNED; BLOCK],
            ..Targets::default()
        };
        let mut blocks = vec![padding; size.div_ceil(BLOCK)];
        for (target, &column) in targets.iter().enumerate() {
            let (block, lane) = (&mut blocks[target / BLOCK], target % BLOCK);
            (block.rows[lane], block.columns[lane]) = (2 * target as i16, 2 * column as i16);
            block.states[lane] = FREE;
        }
        Self {
            queens,
            control,
            blocks,
            owners: vec![NOBODY; size],
            held: vec![NOBODY; size],
            scanned: Vec::with_capacity(size),
        }
    }

    pub fn target_indices(&self) -> Vec<u32> {
        self.held.iter().map(|&target| target as u32).collect()
    }

    /// Prices each target at the distance to its nearest queen, who takes it if still free.
    #[inline(always)]
    fn match_nearest(&mut self) {
        self.clear_labels();
        for queen in 0..self.queens.len() {
            self.relax(queen, 0);
        }
        for target in 0..self.queens.len() {
            let (block, lane) = (&mut self.blocks[target / BLOCK], target % BLOCK);
            block.prices[lane] = block.labels[lane];
            let queen = block.parents[lane] as usize / 2;
            if self.held[queen] == NOBODY {
                (self.held[queen], self.owners[target]) = (target, queen);
                block.states[lane] = MATCHED;
            }
        }
    }

    #[inline(always)]
    fn clear_labels(&mut self) {
        for block in &mut self.blocks {
            block.labels = [i16::MAX; BLOCK];
        }
    }

    /// The free target nearest to `start` in the residual network.
    #[inline(always)]
    fn search(&mut self, start: usize) -> usize {
        self.clear_labels();
        let (mut queen, mut queen_label) = (start, 0);
        loop {
            let lowest = self.relax(queen, queen_label);
            let target = self.first_with(lowest);
            queen = self.owners[target];
            if queen == NOBODY {
                return target;
            }
            self.scanned.push(target);
            let (block, lane) = (&mut self.blocks[target / BLOCK], target % BLOCK);
            block.states = std::array::from_fn(|other| {
                if other as i16 == lane as i16 {
                    SCANNED
                } else {
                    block.states[other]
                }
            });
            let cost = (2 * queen as i16 - block.rows[lane]).abs()
                + (2 * self.queens[queen] as i16 - block.columns[lane]).abs();
            queen_label = (lowest - MATCHED) as i16 - cost + block.prices[lane];
        }
    }

    /// Relaxes every arc out of `queen`, and gives the lowest label, with its state, in the queue.
    #[inline(always)]
    fn relax(&mut self, queen: usize, queen_label: i16) -> u16 {
        let (row, column) = (2 * queen as i16, 2 * self.queens[queen] as i16);
        let mut lowest = [SCANNED; BLOCK];
        for block in &mut self.blocks {
            for (lane, lowest) in lowest.iter_mut().enumerate() {
                let cost = (row - block.rows[lane]).abs() + (column - block.columns[lane]).abs();
                let offer = queen_label + cost - block.prices[lane];
                let mask = -i16::from(offer < block.labels[lane]);
                block.parents[lane] = mask & row | !mask & block.parents[lane];
                block.labels[lane] = offer.min(block.labels[lane]);
                *lowest = (*lowest).min(block.labels[lane] as u16 | block.states[lane]);
            }
        }
        lowest.into_iter().fold(SCANNED, u16::min)
    }

    #[inline(always)]
    fn first_with(&self, lowest: u16) -> usize {
        for (index, block) in self.blocks.iter().enumerate() {
            let mut first = BLOCK as u16;
            for lane in 0..BLOCK {
                first = first.min(
                    if block.labels[lane] as u16 | block.states[lane] == lowest {
                        lane as u16
                    } else {
                        BLOCK as u16
                    },
                );
            }
            if first < BLOCK as u16 {
                return index * BLOCK + usize::from(first);
            }
        }
        unreachable!("the lowest label is some target's")
    }

    /// Reprices the scanned targets, and turns the path that ends at the free target `end`.
    #[inline(always)]
    fn augment(&mut self, end: usize) {
        let length = self.blocks[end / BLOCK].labels[end % BLOCK];
        for target in self.scanned.drain(..).chain([end]) {
            let (block, lane) = (&mut self.blocks[target / BLOCK], target % BLOCK);
            block.prices[lane] += block.labels[lane] - length;
            debug_assert!(block.prices[lane].abs().max(length) as usize <= 4 * self.queens.len());
            block.states[lane] = MATCHED;
        }
        let mut target = end;
        while target != NOBODY {
            let queen = self.blocks[target / BLOCK].parents[target % BLOCK] as usize / 2;
            self.owners[target] = queen;
            target = std::mem::replace(&mut self.held[queen], target);
        }
    }
}
