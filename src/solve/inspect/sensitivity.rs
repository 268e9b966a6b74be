//! The sensitivity of a plain network.

use num_bigint::BigInt;

use super::{Change, Leeway, Margins, Road};
use crate::base::{ArcId, Error};
use crate::mcmf::Options;
use crate::network::{Network, Outcome, Solution};

/// What binds an optimum, made by [`Network::sensitivity`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Sensitivity {
    values: Vec<i128>,
    ranges: Vec<[Option<i128>; 2]>,
}

impl Sensitivity {
    /// The most that nodes times arcs may come to, since each node takes a few searches.
    pub const MAX_SIZE: u64 = 1_000_000_000;

    /// The change in the least cost if `arc` could carry one more unit; never above 0. `None` for
    /// an arc that the network does not have.
    pub fn capacity_value(&self, arc: ArcId) -> Option<i128> {
        self.values.get(arc.index()).copied()
    }

    /// The lowest and highest cost of `arc` at which the flows stay optimal, each `None` if there
    /// is no limit. `None` for an arc that the network does not have.
    pub fn cost_range(&self, arc: ArcId) -> Option<[Option<i128>; 2]> {
        self.ranges.get(arc.index()).copied()
    }
}

impl Network {
    /// The worth of each capacity and the range of each cost at `solution`, by a few runs of
    /// Dijkstra's method for each node and one for each full arc.
    ///
    /// ```
    /// use queenflow::{ArcSpec, Network, Options, Outcome};
    ///
    /// let mut network = Network::new();
    /// let (plant, shop) = (network.add_node(5), network.add_node(-5));
    /// let rail = network.add_arc(plant, shop, ArcSpec::new().capacity(3).cost(2))?;
    /// network.add_arc(plant, shop, ArcSpec::new().cost(7))?;
    /// let Outcome::Optimal(solution) = network.solve()? else { panic!() };
    /// let sensitivity = network.sensitivity(&solution, &Options::new())?;
    /// assert_eq!(sensitivity.capacity_value(rail), Some(-5));
    /// assert_eq!(sensitivity.cost_range(rail), Some([None, Some(7)]));
    /// # Ok::<(), queenflow::Error>(())
    /// ```
    ///
    /// # Errors
    /// If `solution` is no optimum of this network, the network is past
    /// [`Sensitivity::MAX_SIZE`], a figure needs more than 128 bits, or the time runs out.
    pub fn sensitivity(
        &self,
        solution: &Solution,
        options: &Options,
    ) -> Result<Sensitivity, Error> {
        if !Margins::can_cover(self, self.arc_count()) {
            return Err(Error::TooLarge {
                what: "nodes times arcs, for sensitivity,",
                limit: Sensitivity::MAX_SIZE,
            });
        }
        let optimum = Outcome::Optimal(solution.clone());
        (self.verify(&optimum)).map_err(|flaw| Error::invalid(flaw.to_string()))?;
        let cost = |arc| BigInt::from(self.spec(arc).cost);
        let margins = Margins {
            network: self,
            flows: &solution.flows,
            reduced: &|arc| {
                cost(arc) + solution.potential(self.tail(arc)) - solution.potential(self.head(arc))
            },
            cost: &cost,
            unit: 1,
            terminals: None,
            return_arc: None,
            control: &options.control,
        };
        let roads: Vec<Road> = self.arcs().map(Road::alone).collect();
        let changes: Vec<Change> = roads.iter().copied().map(Change::Widen).collect();
        let (effects, leeways) = margins.find(&changes, &roads)?;
        let fit = |number: BigInt| i128::try_from(number).map_err(|_| Error::Overflow);
        let range = |(arc, leeway): (ArcId, Leeway)| {
            let [low, high] = leeway.map(|halves| halves.map(|halves| fit(cost(arc) + halves / 2)));
            Ok([low.transpose()?, high.transpose()?])
        };
        Ok(Sensitivity {
            values: (effects.into_iter().flatten())
                .map(|effect| fit(effect.cost))
                .collect::<Result<_, _>>()?,
            ranges: (self.arcs().zip(leeways).map(range)).collect::<Result<_, Error>>()?,
        })
    }
}
