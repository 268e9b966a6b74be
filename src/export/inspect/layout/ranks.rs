//! Gives each node its layer.

use super::springs::Springs;
use crate::base::order::sort_by_wide_key;

/// An arc between two of a part's nodes, in the direction of its flow.
#[derive(Clone, Copy)]
pub(super) struct Tie {
    pub(super) ends: [usize; 2],
    pub(super) is_faint: bool,
}

impl Tie {
    /// How much its length, its bends and its crossings count.
    pub(super) fn weight(self) -> i64 {
        if self.is_faint { 1 } else { 8 }
    }
}

/// The rank of each of `count` nodes, with no rank empty. Arcs are as short as they can be. Those
/// with flow lead onwards, unless they close a cycle; faint ones may lead anywhere, or they would
/// string all the nodes out in a row.
pub(super) fn assign(count: usize, ties: &[Tie]) -> Vec<usize> {
    let mut springs = Springs::new(count);
    let mut onward = vec![Vec::new(); count];
    for tie in ties {
        let [tail, head] = tie.ends;
        if !tie.is_faint && !reaches(&onward, head, tail) {
            onward[tail].push(head);
            springs.separate(tail, head, 1);
        }
        springs.pull(tail, head, [1, 1], tie.weight());
    }
    let positions = springs.settle();
    let mut taken = positions.clone();
    sort_by_wide_key(&mut taken, |&position| position);
    taken.dedup();
    let rank = |position| taken.partition_point(|other| other < position);
    positions.iter().map(rank).collect()
}

fn reaches(onward: &[Vec<usize>], from: usize, to: usize) -> bool {
    let (mut is_seen, mut stack) = (vec![false; onward.len()], vec![from]);
    while let Some(node) = stack.pop() {
        if !std::mem::replace(&mut is_seen[node], true) {
            stack.extend(&onward[node]);
        }
    }
    is_seen[to]
}
