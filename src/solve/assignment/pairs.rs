//! An assignment as a network, for costs of either kind.

use std::ops::{Range, Sub};

use super::largest::{crowded_set, largest_matching};
use super::{AssignmentOutcome, Matching};
use crate::base::{ArcId, Error, NodeId};
use crate::mcmf::Options;
use crate::network::{ArcSpec, Column, Network};

/// The rows, then the columns, with an arc for each allowed pair. The arcs are unlimited, so no
/// pair ends with a negative reduced cost.
#[derive(Clone, Debug)]
pub(super) struct Pairs {
    pub rows: usize,
    pub columns: usize,
    pub network: Network,
    pub options: Options,
}

/// The cost, the flows and the potentials of an optimum; `None` if there is no flow.
pub(super) type Priced<Cost> = Option<(Cost, Column, Vec<Cost>)>;

impl Pairs {
    pub fn new(rows: usize, columns: usize) -> Result<Self, Error> {
        Network::check_size(rows.saturating_add(columns), 0)?;
        let network = Network {
            supplies: Column::Zeros(rows + columns),
            ..Network::new()
        };
        Ok(Self {
            rows,
            columns,
            network,
            options: Options::new(),
        })
    }

    /// The `(row, column)` of each cell of a matrix that is said to have `count`, row by row.
    pub fn cells(
        &self,
        count: usize,
    ) -> Result<impl Iterator<Item = (usize, usize)> + use<>, Error> {
        let (rows, columns) = (self.rows, self.columns);
        let cells = rows.saturating_mul(columns);
        if count != cells {
            return Err(Error::invalid(format!(
                "a matrix of {rows} by {columns} needs {cells} costs, not {count}"
            )));
        }
        Network::check_size(0, cells)?;
        Ok((0..rows).flat_map(move |row| (0..columns).map(move |column| (row, column))))
    }

    pub fn check(&self, row: usize, column: usize) -> Result<(), Error> {
        if row < self.rows && column < self.columns {
            return Ok(());
        }
        Err(Error::invalid(format!(
            "the pair ({row}, {column}) is outside the assignment"
        )))
    }

    #[inline]
    pub fn allow(&mut self, row: usize, column: usize, cost: i128) -> Result<(), Error> {
        self.check(row, column)?;
        let (tail, head) = (NodeId(row as u32), NodeId((self.rows + column) as u32));
        let spec = ArcSpec::new().cost(cost);
        self.network.add_arc(tail, head, spec).map(drop)
    }

    pub fn pair(&self, arc: ArcId) -> (usize, usize) {
        let (tail, head) = (self.network.tail(arc), self.network.head(arc));
        (tail.index(), head.index() - self.rows)
    }

    pub fn solve<Cost: Clone + Default + Ord + Sub<Output = Cost>>(
        &self,
        least_cost: impl Fn(&Network) -> Result<Priced<Cost>, Error>,
    ) -> Result<AssignmentOutcome<Cost>, Error> {
        match self.cheapest(self.rows.min(self.columns), least_cost)? {
            Some(matching) => Ok(AssignmentOutcome::Optimal(matching)),
            None => self.crowded(),
        }
    }

    pub fn solve_partial<Cost: Clone + Default + Ord + Sub<Output = Cost>>(
        &self,
        least_cost: impl Fn(&Network) -> Result<Priced<Cost>, Error>,
    ) -> Result<Matching<Cost>, Error> {
        let size = largest_matching(&self.network, &self.options)?.len();
        let matching = self.cheapest(size, least_cost)?;
        Ok(matching.expect("that many pairs were just found"))
    }

    /// The nodes of each side, and what each supplies when it is matched.
    fn sides(&self) -> [(Range<usize>, i128); 2] {
        let all = self.rows + self.columns;
        [(0..self.rows, 1), (self.rows..all, -1)]
    }

    /// Adds a node that can give each of `side` its `unit` of supply or demand.
    fn add_hub(network: &mut Network, side: Range<usize>, unit: i128) -> Result<NodeId, Error> {
        let hub = network.add_node(0);
        for node in side.map(|node| NodeId(node as u32)) {
            let (tail, head) = if unit > 0 { (hub, node) } else { (node, hub) };
            network.add_arc(tail, head, ArcSpec::new().capacity(1))?;
        }
        Ok(hub)
    }

    /// The cheapest matching of `size` pairs. A side with more members than that gets a hub.
    fn cheapest<Cost: Clone + Default + Ord + Sub<Output = Cost>>(
        &self,
        size: usize,
        least_cost: impl Fn(&Network) -> Result<Priced<Cost>, Error>,
    ) -> Result<Option<Matching<Cost>>, Error> {
        let mut network = self.network.clone();
        let mut hubs = [None; 2];
        for (slot, (side, unit)) in hubs.iter_mut().zip(self.sides()) {
            if side.len() == size {
                side.for_each(|node| network.supplies.set(node, unit));
            } else {
                let hub = Self::add_hub(&mut network, side, unit)?.index();
                network.supplies.set(hub, unit * size as i128);
                *slot = Some(hub);
            }
        }
        let Some((cost, flows, potentials)) = least_cost(&network)? else {
            return Ok(None);
        };
        // Only an unmatched node can lie beyond its hub, and drawing it level harms no pair.
        let [source, sink] = hubs.map(|hub| hub.map(|hub| &potentials[hub]));
        let zero = sink.or(source).cloned().unwrap_or_default();
        let row_price = |own| zero.clone() - source.map_or(own, |hub| hub.max(own)).clone();
        let column_price = |own| sink.map_or(own, |hub| hub.min(own)).clone() - zero.clone();
        let [(rows, _), (columns, _)] = self.sides();
        let used = (self.network.arcs()).filter(|arc| flows.get(arc.index()) > 0);
        let mut pairs: Vec<_> = used.map(|arc| self.pair(arc)).collect();
        pairs.sort_unstable();
        Ok(Some(Matching {
            cost,
            pairs,
            row_prices: potentials[rows].iter().map(row_price).collect(),
            column_prices: potentials[columns].iter().map(column_price).collect(),
        }))
    }

    fn crowded<Cost>(&self) -> Result<AssignmentOutcome<Cost>, Error> {
        let nodes = self.network.nodes();
        let is_row: Vec<bool> = nodes.map(|node| node.index() < self.rows).collect();
        let nodes = crowded_set(&self.network, &is_row, &self.options)?;
        let nodes = nodes.into_iter().map(NodeId::index);
        Ok(AssignmentOutcome::Infeasible {
            rows: nodes.clone().filter(|&node| node < self.rows).collect(),
            columns: (nodes.filter_map(|node| node.checked_sub(self.rows))).collect(),
        })
    }
}
