//! The sensitivity of a plain network.

use num_bigint::BigInt;

use super::{Change, Leeway, Margins, Road};
use crate::base::{ArcId, Error, NodeId};
use crate::mcmf::Options;
use crate::network::{Network, Outcome, Solution};

/// What binds an optimum, made by [`Network::sensitivity`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Sensitivity {
    values: Vec<i128>,
    ranges: Vec<[Option<i128>; 2]>,
    transfers: Vec<Option<i128>>,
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

    /// The change in the least cost from each transfer given to [`Network::sensitivity_by`].
    /// `None` where no flow could meet it.
    pub fn transfer_costs(&self) -> &[Option<i128>] {
        &self.transfers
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
        self.sensitivity_by(solution, 1, &[], options)
    }

    /// As [`sensitivity`](Self::sensitivity), where one more unit is `unit` of the network's own.
    /// It also prices each of `transfers`: a unit more of supply at its first node, and of demand
    /// at its second.
    ///
    /// ```
    /// use queenflow::{ArcSpec, Network, Options, Outcome};
    ///
    /// let mut network = Network::new();
    /// let (plant, shop) = (network.add_node(0), network.add_node(0));
    /// network.add_arc(plant, shop, ArcSpec::new().capacity(3).cost(2))?;
    /// network.add_arc(plant, shop, ArcSpec::new().cost(7))?;
    /// let Outcome::Optimal(solution) = network.solve()? else { panic!() };
    /// let transfers = [(plant, shop), (shop, plant)];
    /// let by_tens = network.sensitivity_by(&solution, 10, &transfers, &Options::new())?;
    /// assert_eq!(by_tens.transfer_costs(), [Some(3 * 2 + 7 * 7), None]);
    /// # Ok::<(), queenflow::Error>(())
    /// ```
    ///
    /// # Errors
    /// As `sensitivity`, and if `unit` is not positive or a node is not in this network.
    pub fn sensitivity_by(
        &self,
        solution: &Solution,
        unit: i128,
        transfers: &[(NodeId, NodeId)],
        options: &Options,
    ) -> Result<Sensitivity, Error> {
        if unit <= 0 {
            return Err(Error::invalid("the unit must be positive"));
        }
        let last = transfers.iter().map(|&(from, to)| from.max(to)).max();
        if let Some(node) = last.filter(|node| node.index() >= self.node_count()) {
            return Err(Error::UnknownNode(node));
        }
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
            unit,
            terminals: None,
            return_arc: None,
            control: &options.control,
        };
        let roads: Vec<Road> = self.arcs().map(Road::alone).collect();
        let changes: Vec<Change> = (roads.iter().copied().map(Change::Widen))
            .chain(transfers.iter().map(|&(from, to)| Change::Send(from, to)))
            .collect();
        let (effects, leeways) = margins.find(&changes, &roads)?;
        let fit = |number: BigInt| i128::try_from(number).map_err(|_| Error::Overflow);
        let range = |(arc, leeway): (ArcId, Leeway)| {
            let [low, high] = leeway.map(|halves| halves.map(|halves| fit(cost(arc) + halves / 2)));
            Ok([low.transpose()?, high.transpose()?])
        };
        let mut costs: Vec<Option<i128>> = (effects.into_iter())
            .map(|effect| effect.map(|effect| fit(effect.cost)).transpose())
            .collect::<Result<_, _>>()?;
        Ok(Sensitivity {
            transfers: costs.split_off(roads.len()),
            values: costs.into_iter().flatten().collect(),
            ranges: (self.arcs().zip(leeways).map(range)).collect::<Result<_, Error>>()?,
        })
    }
}
