//! The tour's invariants, for debug builds.

use super::{Step, Tour};
use crate::mcmf::width::Integer;

impl<Sum: Integer> Tour<Sum> {
    /// Checks the invariants against the tree that `parent` describes, in O(n).
    pub fn assert_consistent(&self, parent: &dyn Fn(u32) -> u32) {
        let root = self.ascents.len() as u32 - 1;
        let mut lengths = vec![0; self.chunks.len()];
        let mut path = vec![root];
        let mut step = self.step(2 * root).next;
        while step != 2 * root + 1 {
            let Step {
                next,
                previous,
                chunk,
                owner,
            } = self.step(step);
            assert_eq!(self.step(next).previous, step);
            let chunk_before = self.step(previous).chunk;
            assert!(chunk == chunk_before || self.chunks[chunk_before as usize].next == chunk);
            lengths[chunk as usize] += 1;
            if owner == root {
                let child = self.step(step ^ 1).owner;
                assert_eq!(path.last(), Some(&parent(child)));
                path.push(child);
            } else {
                assert_eq!(path.pop(), Some(owner));
                assert_eq!(
                    (step, chunk),
                    (
                        self.ascents[owner as usize],
                        self.prices[owner as usize].chunk
                    )
                );
            }
            step = next;
        }
        assert_eq!(lengths.iter().sum::<u32>(), 2 * root);
        assert!(
            lengths
                .iter()
                .zip(&self.chunks)
                .skip(1)
                .all(|(&length, chunk)| length == chunk.length)
        );
    }
}
