//! Cuts and joins the tour's chunks. No potential changes unless a shift is given.

use super::{Chunk, Price, ROOT_CHUNK, Step, Tour};
use crate::mcmf::width::Integer;

impl<Sum: Integer> Tour<Sum> {
    #[inline(always)]
    pub(super) fn link_chunks(&mut self, left: u32, right: u32) {
        self.chunks[left as usize].next = right;
        self.chunks[right as usize].previous = left;
    }

    /// Puts `step` into `chunk`, adds `change` to its owner's own part, and returns it.
    #[inline(always)]
    fn assign(&mut self, step: u32, chunk: u32, change: Sum) -> Step {
        let step = &mut self.steps[step as usize];
        step.chunk = chunk;
        let price = &mut self.prices[step.owner as usize];
        *price = Price {
            own: price.own.plus(change),
            chunk,
        };
        *step
    }

    /// Hands the steps from `first` to `last`, which share a chunk, to the chunk `to`.
    #[inline(always)]
    pub(super) fn relabel(&mut self, first: u32, last: u32, to: u32, shift: Sum) {
        let from = self.step(first).chunk;
        let change = shift
            .plus(self.offsets[from as usize])
            .minus(self.offsets[to as usize]);
        let (mut step, mut count) = (first, 1);
        while step != last {
            step = self.assign(step, to, change).next;
            count += 1;
        }
        self.assign(last, to, change);
        self.hand_over(from, to, count);
    }

    #[inline(always)]
    fn hand_over(&mut self, from: u32, to: u32, count: u32) {
        self.chunks[to as usize].length += count;
        self.chunks[from as usize].length -= count;
        self.work += count as usize;
        let Chunk {
            next,
            previous,
            length,
        } = self.chunks[from as usize];
        if length == 0 {
            self.link_chunks(previous, next);
            self.spare_chunks.push(from);
        }
    }

    /// An empty chunk, listed after `left`.
    fn insert_chunk(&mut self, left: u32, offset: Sum) -> u32 {
        let chunk = self.spare_chunks.pop().unwrap_or_else(|| {
            self.chunks.push(Chunk {
                next: 0,
                previous: 0,
                length: 0,
            });
            self.offsets.push(offset);
            self.chunks.len() as u32 - 1
        });
        self.offsets[chunk as usize] = offset;
        self.link_chunks(chunk, self.chunks[left as usize].next);
        self.link_chunks(left, chunk);
        chunk
    }

    /// Makes `step` the first of a chunk, by relabelling the shorter part of the one it is in.
    pub(super) fn split_before(&mut self, step: u32) {
        let Step {
            chunk, previous, ..
        } = self.step(step);
        if self.step(previous).chunk != chunk {
            return;
        }
        let (mut left, mut right) = (previous, step);
        let (first, last, after) = loop {
            let (further_left, further_right) = (self.step(left).previous, self.step(right).next);
            if self.step(further_left).chunk != chunk {
                break (left, previous, self.chunks[chunk as usize].previous);
            }
            if self.step(further_right).chunk != chunk {
                break (step, right, chunk);
            }
            (left, right) = (further_left, further_right);
        };
        let part = self.insert_chunk(after, self.offsets[chunk as usize]);
        self.relabel(first, last, part, Sum::ZERO);
    }

    /// Joins the chunks that meet just before `step`, if that is cheap.
    pub(super) fn merge_before(&mut self, step: u32) {
        let Step {
            chunk: right,
            previous,
            ..
        } = self.step(step);
        let left = self.step(previous).chunk;
        let [left_length, right_length] =
            [left, right].map(|chunk| self.chunks[chunk as usize].length);
        let count = left_length.min(right_length);
        if left == right
            || left.min(right) == ROOT_CHUNK
            || left_length + right_length > self.chunk_length
        {
            return;
        }
        let forwards = right_length == count;
        let (mut step, from, to) = if forwards {
            (step, right, left)
        } else {
            (previous, left, right)
        };
        let change = self.offsets[from as usize].minus(self.offsets[to as usize]);
        for _ in 0..count {
            let Step { next, previous, .. } = self.assign(step, to, change);
            step = if forwards { next } else { previous };
        }
        self.hand_over(from, to, count);
    }

    /// Cuts the whole tour into chunks of equal length, with no offsets.
    pub(super) fn recut(&mut self) {
        let offsets = std::mem::replace(&mut self.offsets, vec![Sum::ZERO]);
        self.chunks = vec![Chunk {
            next: ROOT_CHUNK,
            previous: ROOT_CHUNK,
            length: 2,
        }];
        self.spare_chunks.clear();
        let end = self.steps.len() as u32 - 1;
        let (mut step, mut chunk) = (self.step(end ^ 1).next, ROOT_CHUNK);
        while step != end {
            if chunk == ROOT_CHUNK || self.chunks[chunk as usize].length == self.chunk_length {
                chunk = self.insert_chunk(chunk, Sum::ZERO);
            }
            self.chunks[chunk as usize].length += 1;
            step = self
                .assign(step, chunk, offsets[self.step(step).chunk as usize])
                .next;
        }
        self.work += self.steps.len();
    }
}
