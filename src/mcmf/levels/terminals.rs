//! Finds the nodes that no flow passes through.
//!
//! A *terminal* has a supply and only arcs out, or a demand and only arcs in, and each of its arcs
//! could carry all of that. The points of a clustering are terminals, and so are shops. Only the more
//! numerous kind counts, sources or sinks, so no arc joins two terminals.

use std::cmp::Ordering::{Greater, Less};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use crate::mcmf::instance::Instance;
use crate::mcmf::residual::total_excess;
use crate::mcmf::sweep;
use crate::mcmf::width::{Integer, Width};

/// Terminals are many if they outnumber the other nodes by this factor. Counting supplies then spares
/// most networks the passes over their arcs.
const TERMINALS_A_HUB: usize = if cfg!(test) { 1 } else { 8 };

/// Whether each node is a terminal. `None` unless they are many, and the arcs can be [`loosened`].
pub(super) fn find<W: Width>(instance: &Instance<'_, W>) -> Option<Vec<bool>> {
    let (supplies, zero) = (&instance.supplies[..], W::Value::ZERO);
    let are_many = |count: usize| count > TERMINALS_A_HUB * (supplies.len() - count);
    let count_of = |side| {
        supplies
            .iter()
            .filter(|&supply| supply.cmp(&zero) == side)
            .count()
    };
    let side = [Greater, Less]
        .into_iter()
        .find(|&side| are_many(count_of(side)))?;
    let (outer_ends, inner_ends) = match side {
        Greater => (instance.tails, instance.heads),
        _ => (instance.heads, instance.tails),
    };
    let marks = Vec::from_iter(
        supplies
            .iter()
            .map(|supply| AtomicBool::new(supply.cmp(&zero) == side)),
    );
    sweep::map(instance.arc_count(), &|arcs| {
        // A store that changes nothing would still take the memory from the other threads.
        let strike = |node: usize| {
            if marks[node].load(Relaxed) {
                marks[node].store(false, Relaxed);
            }
        };
        for arc in arcs {
            let (outer, capacity) = (outer_ends[arc].index(), instance.capacity(arc));
            strike(inner_ends[arc].index());
            if supplies[outer].max(-supplies[outer]) > capacity {
                strike(outer);
            }
        }
    });
    let is_terminal = Vec::from_iter(marks.into_iter().map(AtomicBool::into_inner));
    let count = is_terminal
        .iter()
        .filter(|&&is_terminal| is_terminal)
        .count();
    // An excess is at most the supply plus the capacities of the node's arcs.
    let most_ceiling = W::Sum::MAX.wide() / (instance.arc_count() as i128 + 2);
    (are_many(count) && total_excess(supplies) < most_ceiling).then_some(is_terminal)
}

/// The same problem with no limit on the arcs of terminals, which changes no flow that meets the
/// supplies. A terminal can then stand for several, and its one used arc can be in the tree.
pub(super) fn loosened<'a, W: Width>(
    instance: &'a Instance<'a, W>,
    is_terminal: &[bool],
) -> Instance<'a, W> {
    let ceiling = (instance.ceiling).max((total_excess(&instance.supplies) + 1).cast());
    let capacities = sweep::filled(instance.arc_count(), &|arcs, capacities| {
        for (arc, capacity) in arcs.zip(capacities) {
            let (tail, head) = instance.ends(arc);
            *capacity = if is_terminal[tail] || is_terminal[head] {
                ceiling
            } else {
                instance.capacity(arc)
            };
        }
    });
    Instance {
        supplies: instance.supplies.clone(),
        costs: (&*instance.costs).into(),
        capacities: capacities.into(),
        ceiling,
        ..*instance
    }
}
