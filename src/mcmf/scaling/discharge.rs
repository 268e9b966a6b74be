//! Moves all excess to the deficits, along short admissible paths.

use std::collections::VecDeque;

use super::graph::PhaseGraph;
use super::trial::Trial;
use super::update::{NODE_STEPS, Updater};
use crate::base::Error;
use crate::mcmf::meter::Meter;
use crate::mcmf::width::{Integer, Width};

/// Looking this far ahead before pushing keeps flow out of dead ends.
const PATH_LENGTH: usize = 8;
/// An update is due after this many relabels for every hundred nodes.
const RELABEL_PERCENT: usize = 70;
/// Above this degree the search for an admissible arc stops at the first it meets.
const HUB_DEGREE: usize = 48;
/// One update can add up to 2²⁸ to this, which still leaves heights below `LONGEST`. Unit tests
/// lower it, to reach it at all.
const HEIGHT_LIMIT: i32 = if cfg!(test) { 40 } else { 1 << 29 };

/// Why discharging stopped.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Ending {
    Balanced,
    /// Some excess can reach no deficit.
    Stuck,
    /// The heights must be folded into the prices before going on.
    TooHigh,
    /// The trial of this ε has failed.
    TooSlow,
}

pub(super) fn discharge<W: Width>(
    graph: &mut PhaseGraph<W>,
    meter: &mut Meter<'_>,
    mut trial: Option<&mut Trial>,
    progress: (u64, u64),
) -> Result<Ending, Error> {
    let mut updater = Updater::new(graph.node_count());
    let mut active = VecDeque::new();
    let mut queued = vec![false; graph.node_count()];
    let mut path = [(0, 0); PATH_LENGTH];
    loop {
        if trial
            .as_mut()
            .is_some_and(|trial| trial.has_failed(&graph.excess, meter))
        {
            return Ok(Ending::TooSlow);
        }
        if !updater.update(graph, &mut active, meter, progress)? {
            return Ok(Ending::Stuck);
        }
        if is_too_high(&graph.heights) {
            return Ok(Ending::TooHigh);
        }
        queued.fill(false);
        for &node in &active {
            queued[node as usize] = true;
        }
        let mut relabels_left = graph.node_count() * RELABEL_PERCENT / 100 + 1;
        while relabels_left > 0 {
            let Some(&start) = active.front() else {
                return Ok(Ending::Balanced);
            };
            let start = start as usize;
            if graph.excess[start] <= W::Sum::ZERO {
                queued[start] = false;
                active.pop_front();
                continue;
            }
            let Some(length) = find_path(graph, start, &mut path, &mut relabels_left, meter) else {
                return Ok(Ending::TooHigh);
            };
            for &(tail, position) in &path[..length] {
                graph.push(tail as usize, position);
            }
            for &(_, position) in &path[..length] {
                let head = graph.residual.arcs[position as usize].head;
                if graph.excess[head as usize] > W::Sum::ZERO && !queued[head as usize] {
                    queued[head as usize] = true;
                    active.push_back(head);
                }
            }
            meter.count(length * NODE_STEPS / 2);
            meter.poll("scaling phases", progress.0, Some(progress.1))?;
        }
    }
}

fn is_too_high(heights: &[i32]) -> bool {
    heights.iter().any(|&height| height >= HEIGHT_LIMIT)
}

/// Fills `path` with admissible arcs from `start`, as tails and positions, raising each dead end and
/// stepping back from it. Returns their number, or `None` at the height limit.
#[inline(always)]
fn find_path<W: Width>(
    graph: &mut PhaseGraph<W>,
    start: usize,
    path: &mut [(u32, u32); PATH_LENGTH],
    relabels_left: &mut usize,
    meter: &mut Meter<'_>,
) -> Option<usize> {
    let (mut tip, mut length) = (start, 0);
    while length < PATH_LENGTH && graph.excess[tip] >= W::Sum::ZERO && *relabels_left > 0 {
        let height = graph.heights[tip];
        let mut position = graph.current[tip];
        if graph.residual.arcs[position as usize].tail_limit(&graph.heights) != height {
            let limit;
            (limit, position) = lowest_arc(graph, tip, meter);
            graph.current[tip] = position;
            if limit > height {
                *relabels_left -= 1;
                // A node with no way out steps up by one, so as not to jump to the limit.
                graph.heights[tip] = if limit == i32::MAX {
                    height + 1
                } else {
                    limit.min(HEIGHT_LIMIT)
                };
                if graph.heights[tip] == HEIGHT_LIMIT {
                    return None;
                }
                if length > 0 {
                    length -= 1;
                    tip = path[length].0 as usize;
                    continue;
                }
                if limit == i32::MAX {
                    *relabels_left = 0;
                    break;
                }
            }
        }
        path[length] = (tip as u32, position);
        length += 1;
        tip = graph.residual.arcs[position as usize].head as usize;
    }
    Some(length)
}

/// The arc that allows `node` the least height, as that height and its position.
#[inline(always)]
fn lowest_arc<W: Width>(graph: &PhaseGraph<W>, node: usize, meter: &mut Meter<'_>) -> (i32, u32) {
    let (positions, heights) = (graph.residual.positions(node), &graph.heights[..]);
    if positions.len() > HUB_DEGREE {
        let from = graph.current[node] as usize;
        let ahead = &graph.residual.arcs[from..positions.end];
        if let Some(skipped) = ahead
            .iter()
            .position(|arc| arc.tail_limit(heights) == heights[node])
        {
            meter.count(skipped + NODE_STEPS);
            return (heights[node], (from + skipped) as u32);
        }
    }
    meter.count(positions.len() + NODE_STEPS);
    // Packed into one word, the minimum needs no branch.
    let mut lowest = i64::MAX;
    for (position, arc) in positions.clone().zip(&graph.residual.arcs[positions]) {
        lowest = lowest.min(i64::from(arc.tail_limit(heights)) << 32 | position as i64);
    }
    ((lowest >> 32) as i32, lowest as u32)
}
