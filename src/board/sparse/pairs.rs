//! Splits the flow on a tree into paths from queens to targets, in O(n).
//!
//! From the leaves up, each subtree pairs off what it can and hands the rest, all queens or all
//! targets, to its parent. So each edge is crossed by as many paths as it has flow.

use super::sites::Site;
use crate::mcmf::Edge;

/// A linked list of unpaired sites.
#[derive(Clone, Copy)]
struct Waiting {
    first: usize,
    last: usize,
    /// How many, negative for targets.
    supply: i32,
}

/// For each of `size` rows, the row of its queen's target. A row without sites keeps its own.
pub(super) fn split(size: usize, sites: &[Site], edges: &[Edge]) -> Vec<u32> {
    let mut target_rows: Vec<u32> = (0..size as u32).collect();
    let alone = |(index, site): (usize, &Site)| Waiting {
        first: index,
        last: index,
        supply: site.supply,
    };
    let mut lists: Vec<Waiting> = sites.iter().enumerate().map(alone).collect();
    let mut next = vec![0; sites.len()];
    // The top node counts as its own child, so it never becomes a leaf.
    let mut children = vec![0u32; sites.len()];
    edges
        .iter()
        .for_each(|edge| children[edge.parent as usize] += 1);
    let mut leaves: Vec<usize> = (0..sites.len())
        .filter(|&node| children[node] == 0)
        .collect();
    while let Some(leaf) = leaves.pop() {
        let parent = edges[leaf].parent as usize;
        debug_assert_eq!(lists[leaf].supply, edges[leaf].flow_up);
        let (mut more, mut fewer) = (lists[leaf], lists[parent]);
        if more.supply < fewer.supply {
            (more, fewer) = (fewer, more);
        }
        while more.supply > 0 && fewer.supply < 0 {
            target_rows[sites[more.first].row as usize] = sites[fewer.first].row as u32;
            (more.first, more.supply) = (next[more.first], more.supply - 1);
            (fewer.first, fewer.supply) = (next[fewer.first], fewer.supply + 1);
        }
        lists[parent] = match (more.supply, fewer.supply) {
            (0, _) => fewer,
            (_, 0) => more,
            _ => {
                next[more.last] = fewer.first;
                Waiting {
                    first: more.first,
                    last: fewer.last,
                    supply: more.supply + fewer.supply,
                }
            }
        };
        children[parent] -= 1;
        if children[parent] == 0 {
            leaves.push(parent);
        }
    }
    target_rows
}
