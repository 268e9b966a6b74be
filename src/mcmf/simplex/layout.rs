//! How the list of candidates is cut up and walked.

/// How candidates are kept.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Order {
    /// At seeded random places, so that the order of the input hardly matters.
    Shuffled,
    /// As they come, which must be with neighbours together. A group then shares its cache lines.
    Local,
}

/// A block has about this many groups.
const GROUPS: usize = 16;

/// Groups of consecutive candidates, visited so that each block meets nodes from all over.
#[derive(Clone, Copy, Default)]
pub(super) struct Layout {
    pub group_length: usize,
    pub groups: usize,
    /// The groups that a scan takes at least.
    pub block: usize,
    /// Coprime to `groups`, so that a round visits each once.
    stride: usize,
}

impl Layout {
    pub fn new(candidates: usize, order: Order) -> Self {
        let (block_length, shortest_group) = match order {
            Order::Shuffled => (candidates.isqrt() * 2, 8),
            Order::Local => (candidates.isqrt() / 4, 16),
        };
        let group_length = (block_length / GROUPS).max(shortest_group);
        let groups = candidates.div_ceil(group_length);
        // Steps near the golden section spread most evenly.
        let mut strides = (groups * 5 / 13..groups).filter(|&stride| are_coprime(stride, groups));
        Self {
            group_length,
            groups,
            block: block_length.div_ceil(group_length).max(1),
            stride: if order == Order::Local {
                strides.next().unwrap_or(1)
            } else {
                1
            },
        }
    }

    #[inline(always)]
    pub fn after(&self, group: usize) -> usize {
        let next = group + self.stride;
        if next >= self.groups {
            next - self.groups
        } else {
            next
        }
    }
}

fn are_coprime(one: usize, other: usize) -> bool {
    if other == 0 {
        one == 1
    } else {
        are_coprime(other, one % other)
    }
}
