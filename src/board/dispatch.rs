//! Chooses the method for a board.

use super::Board;
use crate::{Engine, Error, Options};

/// For the queen of each row, the row of its target; and the engine that found them.
pub(super) fn pair(board: &Board, options: &Options) -> Result<(Vec<u32>, Engine), Error> {
    let size = board.size();
    let mut owners: Vec<Option<usize>> = vec![None; size];
    let mut held = vec![u32::MAX; size];
    for start in 0..size {
        options
            .control
            .checkpoint("queens", start as u64, Some(size as u64))?;
        let cost = |queen, target| i64::from(board.distance(queen, target));
        let mut labels: Vec<i64> = (0..size).map(|target| cost(start, target)).collect();
        let mut parents = vec![start; size];
        let mut queue: std::collections::VecDeque<usize> = (0..size).collect();
        let mut is_queued = vec![true; size];
        while let Some(through) = queue.pop_front() {
            is_queued[through] = false;
            let Some(queen) = owners[through] else {
                continue;
            };
            for target in 0..size {
                let label = labels[through] - cost(queen, through) + cost(queen, target);
                if label < labels[target] {
                    (labels[target], parents[target]) = (label, queen);
                    if !std::mem::replace(&mut is_queued[target], true) {
                        queue.push_back(target);
                    }
                }
            }
        }
        let free = (0..size).filter(|&target| owners[target].is_none());
        let mut target = free.min_by_key(|&target| labels[target]).unwrap_or(size);
        while target < size {
            owners[target] = Some(parents[target]);
            target = std::mem::replace(&mut held[parents[target]], target as u32) as usize;
        }
    }
    Ok((held, Engine::Spfa))
}
