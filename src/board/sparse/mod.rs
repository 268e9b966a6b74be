//! Large boards, solved on a sparse network that grows by pricing.
//!
//! Manhattan distance is a metric, so flow may pass through any square of a queen or a target at
//! no extra cost. The simplex starts with arcs between neighbours. Sweeps then find the arcs that
//! its potentials violate among all pairs, and it goes on from the same basis until there are none.
//!
//! Its first basis comes from the same problem with the sites gathered into groups.

mod pairs;
mod prices;
mod sites;
mod sweep;
#[cfg(test)]
mod tests;

use sites::{GROUP, Site};
use sweep::Sweeper;

use crate::base::{Control, Error};
use crate::mcmf::{Edge, GrowingSimplex, Meter};

/// A coarse level only gives the next its start, so it stops after this many rounds of pricing.
const COARSE_ROUNDS: usize = 2;
/// What a round of sweeps costs for each site.
const SWEEP_STEPS: usize = 150;

/// For each queen, the index of its target; and for each target, a price such that every queen's
/// own target is among those of least distance minus price. O(n) memory.
pub(crate) fn pair(
    queens: &[u32],
    targets: &[u32],
    control: &Control,
) -> Result<(Vec<u32>, Vec<u64>), Error> {
    let sites = sites::of_board(queens, targets);
    let simplex = optimize(&sites, usize::MAX, &mut Meter::new(control))?;
    let target_indices = pairs::split(queens.len(), &sites, &simplex.edges());
    Ok((
        target_indices,
        prices::of_targets(targets, sites, simplex.potentials()),
    ))
}

/// A flow that meets the supplies of `sites`, at the least cost unless `rounds` run out.
fn optimize(sites: &[Site], rounds: usize, meter: &mut Meter<'_>) -> Result<GrowingSimplex, Error> {
    let distance = |one: u32, other: u32| sites[one as usize].distance(&sites[other as usize]);
    let mut simplex = GrowingSimplex::new(&first_tree(sites, meter)?, distance);
    let sweeper = Sweeper::new(sites);
    sweeper
        .nearest()
        .for_each(|(tail, head)| simplex.add_arc(tail, head, distance(tail, head)));
    simplex.optimize(meter)?;
    for round in 0..rounds {
        // Rounds take turns to find the worst arcs into each site and, with every arc and
        // potential reversed, out of it.
        let sign = if round % 2 == 0 { 1 } else { -1 };
        let potentials: Vec<i64> = simplex
            .potentials()
            .iter()
            .map(|potential| sign * potential)
            .collect();
        let mut violated = sweeper.violated(&potentials).peekable();
        meter.count(SWEEP_STEPS * sites.len());
        if violated.peek().is_none() {
            break;
        }
        // An arc that runs against the flow only slows pricing; a sweep would find it again.
        simplex.retain_arcs(|cost, reduced_cost| 4 * reduced_cost <= 3 * i64::from(cost));
        for (other, site) in violated {
            let (tail, head) = if sign > 0 {
                (other, site)
            } else {
                (site, other)
            };
            simplex.add_arc(tail, head, distance(tail, head));
        }
        simplex.optimize(meter)?;
    }
    Ok(simplex)
}

/// Every site trades with the hub of its group, and the hubs with each other.
fn first_tree(sites: &[Site], meter: &mut Meter<'_>) -> Result<Vec<Edge>, Error> {
    let (hubs, gathered) = sites::gather(sites);
    let to_hub = |(index, site): (usize, &Site)| Edge {
        parent: hubs[index / GROUP],
        flow_up: site.supply,
    };
    let mut edges: Vec<Edge> = sites.iter().enumerate().map(to_hub).collect();
    if hubs.len() > 1 {
        for (&hub, edge) in hubs
            .iter()
            .zip(optimize(&gathered, COARSE_ROUNDS, meter)?.edges())
        {
            edges[hub as usize] = Edge {
                parent: hubs[edge.parent as usize],
                ..edge
            };
        }
    }
    Ok(edges)
}
