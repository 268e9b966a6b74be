//! Turns the prices of the last phase into exact potentials.

use super::Scaling;
use crate::base::{ArcId, Error};
use crate::mcmf::adjacency::Adjacency;
use crate::mcmf::dijkstra::distances_from_all;
use crate::mcmf::meter::Meter;
use crate::mcmf::width::{Integer, Width};
use crate::network::{Column, Leg};

impl<W: Width> Scaling<'_, W> {
    /// Shortest distances in the residual network, from a start that reaches every node for free.
    ///
    /// With 1 added to each scaled cost, no reduced cost is negative and Dijkstra's algorithm
    /// applies. A path has fewer arcs than the scale, so rounding down removes the ones again.
    pub(super) fn exact_potentials(&self, meter: &mut Meter<'_>) -> Result<Column, Error> {
        let instance = self.instance;
        let open = |arc: ArcId| {
            let flow = self.flows[arc.index()];
            [flow < instance.capacity(arc.index()), flow > W::Value::ZERO]
        };
        let ends = [instance.tails, instance.heads];
        let legs = Adjacency::of_arcs(instance.node_count(), ends, &open);
        let follow = |leg: Leg| {
            let end = ends[usize::from(leg.is_forward)][leg.arc.index()];
            (
                end.index(),
                leg.sign() * self.reduced_cost(leg.arc.index()).wide() + 1,
            )
        };
        let starts = negated(&self.prices);
        let distances = distances_from_all(&starts, &legs, &follow, meter)?;
        Ok(unscaled(&distances, &starts, self.scale_bits))
    }
}

fn negated<Sum: Integer>(prices: &[Sum]) -> Vec<i128> {
    prices.iter().map(|price| -price.wide()).collect()
}

fn unscaled(distances: &[i128], starts: &[i128], scale_bits: u32) -> Column {
    let potential = |node: usize| (distances[node] - starts[node]) >> scale_bits;
    (0..starts.len()).map(potential).collect()
}
