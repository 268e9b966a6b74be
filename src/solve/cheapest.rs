//! An optimum under costs of any size, drawn by lot if there are several.

use fastrand::Rng;

use super::{WideOutcome, solve_wide};
use crate::base::{ArcId, Error, NodeId, Whole};
use crate::mcmf::{self, Engine, Options};
use crate::network::{Column, Network, Outcome};

pub(crate) struct Cheapest {
    pub(crate) flows: Column,
    pub(crate) potentials: Vec<Whole>,
    pub(crate) engine: Engine,
}

/// Solves `network` with `cost` in place of its own costs. `None` if there is no optimum.
///
/// With a `seed`, the engine gets the nodes and the arcs in a random order. Whatever it does then,
/// two nodes that differ only in their numbers have the same chances.
pub(crate) fn cheapest(
    network: &Network,
    cost: &dyn Fn(ArcId) -> Whole,
    seed: Option<u64>,
    options: &Options,
) -> Result<Option<Cheapest>, Error> {
    let Some(seed) = seed else {
        return in_order(network.clone(), cost, options);
    };
    let mut rng = Rng::with_seed(seed);
    let (mut new_ids, mut arcs) = (
        Vec::from_iter(network.nodes()),
        Vec::from_iter(network.arcs()),
    );
    rng.shuffle(&mut new_ids);
    rng.shuffle(&mut arcs);
    let moved = |ends: &[NodeId]| {
        arcs.iter()
            .map(|arc| new_ids[ends[arc.index()].index()])
            .collect()
    };
    let gathered = |column: &Column| arcs.iter().map(|arc| column.get(arc.index())).collect();
    let mut shuffled = Network {
        supplies: Column::Zeros(new_ids.len()),
        tails: moved(&network.tails),
        heads: moved(&network.heads),
        lowers: gathered(&network.lowers),
        rooms: gathered(&network.rooms),
        costs: Column::default(),
    };
    for (id, supply) in new_ids.iter().zip(network.supplies.iter()) {
        shuffled.supplies.set(id.index(), supply);
    }
    let found = in_order(shuffled, &|arc| cost(arcs[arc.index()]), options)?;
    Ok(found.map(|found| {
        let mut flows = Column::Zeros(arcs.len());
        for (arc, flow) in arcs
            .iter()
            .zip(found.flows.iter())
            .filter(|used| used.1 != 0)
        {
            flows.set(arc.index(), flow);
        }
        let potential = |id: &NodeId| found.potentials[id.index()].clone();
        Cheapest {
            flows,
            potentials: new_ids.iter().map(potential).collect(),
            engine: found.engine,
        }
    }))
}

fn in_order(
    mut network: Network,
    cost: &dyn Fn(ArcId) -> Whole,
    options: &Options,
) -> Result<Option<Cheapest>, Error> {
    if let Some(costs) = network.arcs().map(|arc| cost(arc).small()).collect() {
        network.costs = costs;
        match mcmf::solve(&network, options) {
            // The costs fit one by one, but their sums need the wide method.
            Err(Error::Overflow) => {}
            Err(error) => return Err(error),
            Ok((Outcome::Optimal(found), engine)) => {
                return Ok(Some(Cheapest {
                    flows: found.flows,
                    potentials: found.potentials.iter().map(Whole::from).collect(),
                    engine,
                }));
            }
            Ok(_) => return Ok(None),
        }
    }
    network.costs = Column::Zeros(network.arc_count());
    Ok(
        match solve_wide(&network, |arc| cost(arc).big(), options)? {
            (WideOutcome::Optimal(found), engine) => Some(Cheapest {
                flows: found.flows,
                potentials: found.potentials.into_iter().map(Whole::from).collect(),
                engine,
            }),
            _ => None,
        },
    )
}
