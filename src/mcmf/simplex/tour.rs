//! Node potentials, kept so that a whole subtree can move and shift in O(√n).
//!
//! Walking round the tree crosses each edge twice, down and up. In that tour a subtree is one
//! range, and hanging it from another of its nodes only rotates the range. The tour is a linked
//! list cut into chunks, and a potential is a node's own part plus its chunk's offset, so shifting
//! a range touches its chunks and not its nodes.
//!
//! Invariants, checked in debug builds:
//! - a chunk is a run of consecutive steps, and the chunk list follows the tour;
//! - a node is priced in the chunk of the step that leads up from it;
//! - the root's two steps are alone in chunk 0, so every walk meets a chunk's end.

use crate::mcmf::width::Integer;

/// One crossing of a tree edge. The crossing back is `step ^ 1`.
#[derive(Clone, Copy)]
struct Step {
    next: u32,
    previous: u32,
    chunk: u32,
    /// The node that this step leads up from; for a step down, the root, which is never priced.
    owner: u32,
}

#[derive(Clone, Copy)]
struct Chunk {
    next: u32,
    previous: u32,
    length: u32,
}

#[derive(Clone, Copy)]
#[repr(C, packed(4))]
struct Price<Sum: Copy> {
    own: Sum,
    chunk: u32,
}

const ROOT_CHUNK: u32 = 0;

pub(super) struct Tour<Sum: Copy> {
    steps: Vec<Step>,
    /// The step that leads up from each node.
    ascents: Vec<u32>,
    prices: Vec<Price<Sum>>,
    offsets: Vec<Sum>,
    chunks: Vec<Chunk>,
    spare_chunks: Vec<u32>,
    /// Chunks are cut and merged up to this length, and take in no more once half as long again.
    chunk_length: u32,
    /// Steps and chunks visited since the last call of `take_work`.
    work: usize,
}

impl<Sum: Integer> Tour<Sum> {
    /// `order` lists every node twice, on the way down and on the way up; the root, which is the
    /// last node, comes first and last.
    pub fn new(order: &[u32], potentials: &[Sum]) -> Self {
        let root = potentials.len() as u32 - 1;
        let blank = Step {
            next: 0,
            previous: 0,
            chunk: ROOT_CHUNK,
            owner: root,
        };
        let mut steps = vec![blank; order.len()];
        let mut entered = vec![false; potentials.len()];
        let mut previous = 2 * root + 1;
        for &node in order {
            let leaving = std::mem::replace(&mut entered[node as usize], true);
            let step = 2 * node + u32::from(leaving);
            steps[step as usize].owner = if leaving { node } else { root };
            steps[step as usize].previous = previous;
            steps[previous as usize].next = step;
            previous = step;
        }
        let mut tour = Self {
            steps,
            ascents: (0..=root).map(|node| 2 * node + 1).collect(),
            prices: potentials
                .iter()
                .map(|&own| Price {
                    own,
                    chunk: ROOT_CHUNK,
                })
                .collect(),
            offsets: vec![Sum::ZERO],
            chunks: Vec::new(),
            spare_chunks: Vec::new(),
            // Steps are scattered and chunks are few, so in a large tour a step costs more to visit.
            chunk_length: (root.isqrt() * 5 / 4).clamp(4, 128 + root.isqrt() / 4),
            work: 0,
        };
        tour.recut();
        tour
    }

    #[inline(always)]
    pub fn potential(&self, node: u32) -> Sum {
        let price = self.prices[node as usize];
        price.own.plus(self.offsets[price.chunk as usize])
    }

    pub fn take_work(&mut self) -> usize {
        std::mem::take(&mut self.work)
    }

    #[inline(always)]
    fn step(&self, step: u32) -> Step {
        self.steps[step as usize]
    }

    /// Whether `node` is `top` or below it.
    pub fn is_below(&self, node: u32, top: u32) -> bool {
        let (sought, last) = (self.ascents[node as usize], self.ascents[top as usize]);
        let first = last ^ 1;
        let [sought_chunk, first_chunk, last_chunk] =
            [sought, first, last].map(|step| self.step(step).chunk);
        if sought_chunk == first_chunk || sought_chunk == last_chunk {
            let (mut step, end) = if sought_chunk == first_chunk {
                (first, last)
            } else {
                (last, first)
            };
            while step != sought && step != end && self.step(step).chunk == sought_chunk {
                let Step { next, previous, .. } = self.step(step);
                step = if end == last { next } else { previous };
            }
            return step == sought;
        }
        let mut chunk = first_chunk;
        while chunk != last_chunk && chunk != sought_chunk {
            chunk = self.chunks[chunk as usize].next;
        }
        chunk == sought_chunk
    }

    /// Cuts off the subtree of the last node of `stem`, a path upwards, and hangs it from `parent`
    /// by the first. Its potentials grow by `shift`.
    pub fn regraft(&mut self, stem: &[u32], parent: u32, shift: Sum) {
        let up = self.ascents[stem[stem.len() - 1] as usize];
        let down = up ^ 1;
        self.move_range(down, up, self.ascents[parent as usize], shift);
        if stem.len() == 1 {
            return;
        }
        let turn = self.ascents[stem[0] as usize];
        self.move_range(
            turn,
            self.step(up).previous,
            self.step(down).next,
            Sum::ZERO,
        );

        // Each edge of the stem now leads up from its other end.
        let root = self.ascents.len() as u32 - 1;
        let mut ascent = up;
        for &node in stem {
            let (potential, chunk) = (self.potential(node), self.step(ascent).chunk);
            self.prices[node as usize] = Price {
                own: potential.minus(self.offsets[chunk as usize]),
                chunk,
            };
            self.steps[ascent as usize].owner = node;
            self.steps[ascent as usize ^ 1].owner = root;
            ascent = std::mem::replace(&mut self.ascents[node as usize], ascent) ^ 1;
        }
        self.work += stem.len();
    }

    /// Moves the steps from `first` to `last` to just before `place`, which is not among them.
    fn move_range(&mut self, first: u32, last: u32, place: u32, shift: Sum) {
        let (before, after) = (self.step(first).previous, self.step(last).next);
        let (from, to) = (self.step(first).chunk, self.step(place).chunk);
        let within_one_chunk = from == self.step(last).chunk;
        let has_room = from == to || self.chunks[to as usize].length <= self.chunk_length * 3 / 2;
        if within_one_chunk && has_room {
            if from != to || shift != Sum::ZERO {
                self.relabel(first, last, to, shift);
            }
            self.splice(first, last, place);
            return;
        }
        for step in [first, after, place] {
            self.split_before(step);
        }
        let [first_chunk, last_chunk, place_chunk] =
            [first, last, place].map(|step| self.step(step).chunk);
        if shift != Sum::ZERO {
            let mut chunk = first_chunk;
            loop {
                self.offsets[chunk as usize] = self.offsets[chunk as usize].plus(shift);
                self.work += 1;
                if chunk == last_chunk {
                    break;
                }
                chunk = self.chunks[chunk as usize].next;
            }
        }
        self.link_chunks(self.step(before).chunk, self.step(after).chunk);
        self.link_chunks(self.chunks[place_chunk as usize].previous, first_chunk);
        self.link_chunks(last_chunk, place_chunk);
        self.splice(first, last, place);
        for step in [after, first, place] {
            self.merge_before(step);
        }
        if (self.chunks.len() - self.spare_chunks.len()) * self.chunk_length as usize
            > 4 * self.steps.len() + 64
        {
            self.recut();
        }
    }

    #[inline(always)]
    fn splice(&mut self, first: u32, last: u32, place: u32) {
        self.link_steps(self.step(first).previous, self.step(last).next);
        self.link_steps(self.step(place).previous, first);
        self.link_steps(last, place);
    }

    #[inline(always)]
    fn link_steps(&mut self, left: u32, right: u32) {
        self.steps[left as usize].next = right;
        self.steps[right as usize].previous = left;
    }

    #[inline(always)]
    fn link_chunks(&mut self, left: u32, right: u32) {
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
    fn relabel(&mut self, first: u32, last: u32, to: u32, shift: Sum) {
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
    fn split_before(&mut self, step: u32) {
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
    fn merge_before(&mut self, step: u32) {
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
    fn recut(&mut self) {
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

    /// Checks the invariants against the tree that `parent` describes, in O(n).
    #[cfg(debug_assertions)]
    pub fn assert_consistent(&self, parent: impl Fn(u32) -> u32) {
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
