//! Every kind of change that a solver takes.

use fastrand::Rng;
use queenflow::{ArcSpec, Network, Solver};

use crate::restarts::random::Shape;

fn random_spec(shape: Shape, rng: &mut Rng) -> ArcSpec {
    let lower = if rng.u8(..6) == 0 {
        rng.i128(-shape.amount..=shape.amount / 4)
    } else {
        0
    };
    let spec = ArcSpec::new()
        .lower(lower)
        .cost(rng.i128(-shape.cost / 4 - 1..=shape.cost));
    if rng.u8(..6) == 0 {
        spec
    } else {
        spec.capacity(lower + rng.i128(0..=shape.amount))
    }
}

/// One random change, with numbers up to those of `shape`.
pub fn change(solver: &mut Solver, shape: Shape, rng: &mut Rng) {
    let network = solver.network();
    let [one, other] = [(); 2].map(|()| network.node(rng.usize(..network.node_count())).unwrap());
    let arc = network.arc(rng.usize(..network.arc_count().max(1)));
    let (spec, amount) = (random_spec(shape, rng), rng.i128(0..=shape.amount));
    match (rng.u8(..40), arc) {
        (0, _) => _ = solver.add_node(0),
        (1..5, _) | (_, None) => _ = solver.add_arc(one, other, spec).unwrap(),
        (kind @ 5..13, _) => {
            // Now and then the supplies no longer balance.
            let taken = if kind == 5 && rng.bool() { 0 } else { -amount };
            for (node, more) in [(one, amount), (other, taken)] {
                let supply = solver.network().supply_of(node).unwrap();
                solver.set_supply(node, supply + more).unwrap();
            }
        }
        (13..20, Some(arc)) => {
            let lower = network.spec_of(arc).unwrap().lower_bound();
            solver.set_capacity(arc, lower + amount).unwrap();
        }
        (20..25, Some(arc)) => solver.set_spec(arc, spec).unwrap(),
        (_, Some(arc)) => solver.set_cost(arc, spec.unit_cost()).unwrap(),
    }
}

/// Brings back the numbers of an `earlier` network, and closes the arcs that have come since.
pub fn revert(solver: &mut Solver, earlier: &Network) {
    for node in solver.network().nodes() {
        solver
            .set_supply(node, earlier.supply_of(node).unwrap_or(0))
            .unwrap();
    }
    for arc in solver.network().arcs() {
        let spec = earlier.spec_of(arc).unwrap_or(ArcSpec::new().capacity(0));
        solver.set_spec(arc, spec).unwrap();
    }
}
