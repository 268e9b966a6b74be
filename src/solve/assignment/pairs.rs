//! The one assignment behind both public types. It answers in exact numbers.

use std::borrow::Cow;
use std::ops::Range;

use super::bipartite::short_costs;
use super::matrix::Matrix;
use super::verify::Allowed;
use super::{AssignmentOutcome, Matching};
use crate::base::{ArcId, Error, Exact, NodeId};
use crate::mcmf::{Engine, Options};
use crate::network::{ArcSpec, Column, Flaw, Network, Outcome};
use crate::solve::ExactOutcome;
use crate::transport::sparse::{Cost, Graph, PairCosts};

#[derive(Clone, Debug)]
pub(super) struct Pairs {
    rows: usize,
    columns: usize,
    /// The rows, then the columns, with an arc for each allowed pair. The arcs are unlimited, so no
    /// pair ends with a negative reduced cost.
    network: Network,
    /// The cost of each arc, if costs are doubles; otherwise empty.
    doubles: Vec<f64>,
    /// Stands for all the arcs, of which the network then has none.
    pub matrix: Option<Matrix>,
    pub options: Options,
}

/// The cost, the flows and the potentials of an optimum.
type Optimum = (Exact, Column, Vec<Exact>);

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
            doubles: Vec::new(),
            matrix: None,
            options: Options::new(),
        })
    }

    /// Checks that a matrix of `count` costs has one for each pair.
    pub fn check_cells(&self, count: usize) -> Result<(), Error> {
        let (rows, columns) = (self.rows, self.columns);
        let cells = rows.saturating_mul(columns);
        if count != cells {
            return Err(Error::invalid(format!(
                "a matrix of {rows} by {columns} needs {cells} costs, not {count}"
            )));
        }
        Network::check_size(0, cells)
    }

    fn check(&self, row: usize, column: usize) -> Result<(), Error> {
        if row < self.rows && column < self.columns {
            return Ok(());
        }
        Err(Error::invalid(format!(
            "the pair ({row}, {column}) is outside the assignment"
        )))
    }

    pub fn allow_whole(&mut self, row: usize, column: usize, cost: i128) -> Result<(), Error> {
        self.check(row, column)?;
        if let (Some(Matrix::Whole(costs)), Ok(cost)) = (&mut self.matrix, i64::try_from(cost)) {
            let cell = &mut costs[row * self.columns + column];
            *cell = cost.min(*cell);
            return Ok(());
        }
        self.make_arcs()?;
        self.add_arc(row, column, cost)
    }

    /// `cost` is finite, or infinity for a pair that it does not allow after all.
    pub fn allow_double(&mut self, row: usize, column: usize, cost: f64) -> Result<(), Error> {
        self.check(row, column)?;
        if let Some(Matrix::Doubles(costs)) = &mut self.matrix {
            let cell = &mut costs[row * self.columns + column];
            *cell = cost.min(*cell);
        } else if cost.is_finite() {
            self.add_arc(row, column, 0)?;
            self.doubles.push(cost);
        }
        Ok(())
    }

    fn add_arc(&mut self, row: usize, column: usize, cost: i128) -> Result<(), Error> {
        let (tail, head) = (NodeId(row as u32), NodeId((self.rows + column) as u32));
        let spec = ArcSpec::new().cost(cost);
        self.network.add_arc(tail, head, spec).map(drop)
    }

    fn pair(&self, arc: ArcId) -> (usize, usize) {
        let (tail, head) = (self.network.tail(arc), self.network.head(arc));
        (tail.index(), head.index() - self.rows)
    }

    fn cost(&self, arc: ArcId) -> Exact {
        match self.doubles.get(arc.index()) {
            Some(&cost) => Exact::from_f64(cost).expect("an arc's cost is finite"),
            None => self.network.spec(arc).cost.into(),
        }
    }

    /// Turns a matrix into arcs.
    fn make_arcs(&mut self) -> Result<(), Error> {
        let Some(matrix) = self.matrix.take() else {
            return Ok(());
        };
        for cell in 0..self.rows * self.columns {
            let (row, column) = (cell / self.columns, cell % self.columns);
            match &matrix {
                Matrix::Whole(costs) => self.add_arc(row, column, costs[cell].into())?,
                Matrix::Doubles(costs) => self.allow_double(row, column, costs[cell])?,
            }
        }
        Ok(())
    }

    /// The same assignment without a matrix.
    fn with_arcs(&self) -> Cow<'_, Self> {
        let mut pairs = Cow::Borrowed(self);
        if self.matrix.is_some() {
            let made = pairs.to_mut().make_arcs();
            made.expect("a matrix has no more cells than a network can have arcs");
        }
        pairs
    }

    /// The outcome of the engine for matrices, unless there is no matrix or another engine is named.
    fn solve_matrix(&self) -> Result<Option<AssignmentOutcome<Exact>>, Error> {
        let matrix = self
            .matrix
            .as_ref()
            .filter(|_| self.options.engine == Engine::Auto);
        let solve = |matrix: &Matrix| matrix.solve(self.rows, self.columns, &self.options.control);
        matrix.map(solve).transpose()
    }

    /// The pairs as the sparse engine takes them, unless another engine is named or a cost needs
    /// more than 64 bits.
    fn listed(&self) -> Option<PairCosts> {
        if self.options.engine != Engine::Auto {
            return None;
        }
        let costs = if self.doubles.is_empty() {
            short_costs(&self.network)?
        } else {
            self.doubles.iter().copied().map(Cost::double).collect()
        };
        let (graph, origins) = self.graph();
        Some(PairCosts::gathered(graph, &origins, &costs))
    }

    fn graph(&self) -> (Graph, Vec<u32>) {
        let ends = self.network.arcs().map(|arc| self.pair(arc));
        let (tails, heads): (Vec<_>, Vec<_>) = ends
            .map(|(row, column)| (row as u32, column as u32))
            .unzip();
        Graph::of_list((self.rows, self.columns), &tails, &heads)
    }

    pub fn solve(&self) -> Result<AssignmentOutcome<Exact>, Error> {
        if let Some(outcome) = self.solve_matrix()? {
            return Ok(outcome);
        }
        let (pairs, control) = (self.with_arcs(), &self.options.control);
        let found = if let Some(listed) = pairs.listed() {
            listed.match_fully(control)?.map(Matching::new)
        } else if let Some(shortage) = pairs.graph().0.shortage(control)? {
            Err(shortage)
        } else {
            Ok(pairs.cheapest(self.rows.min(self.columns))?)
        };
        Ok(AssignmentOutcome::new(found))
    }

    pub fn solve_partial(&self) -> Result<Matching<Exact>, Error> {
        if let Some(AssignmentOutcome::Optimal(matching)) = self.solve_matrix()? {
            return Ok(matching);
        }
        let (pairs, control) = (self.with_arcs(), &self.options.control);
        match pairs.listed() {
            Some(listed) => listed.match_most(control).map(Matching::new),
            None => pairs.cheapest(self.rows - pairs.graph().0.largest(control)?.free_rows().len()),
        }
    }

    pub fn verify(&self, outcome: &AssignmentOutcome<Exact>) -> Result<(), Flaw> {
        let listed = self.with_arcs();
        let pair = |arc| (arc, listed.pair(arc), listed.cost(arc));
        let allowed = Allowed {
            rows: self.rows,
            columns: self.columns,
            pairs: &mut listed.network.arcs().map(pair),
        };
        allowed.verify(outcome)
    }

    /// Solves the network once it has its hubs; `None` if there is no flow.
    fn least_cost(&self, network: &Network) -> Result<Option<Optimum>, Error> {
        if self.doubles.is_empty() {
            let Outcome::Optimal(found) = network.solve_with(&self.options)? else {
                return Ok(None);
            };
            let potentials = found.potentials().map(Exact::from).collect();
            return Ok(Some((found.cost.into(), found.flows, potentials)));
        }
        let mut costs = self.doubles.clone();
        // The arcs of hubs are free.
        costs.resize(network.arc_count(), 0.0);
        let question = network.floats().costs(&costs).options(self.options.clone());
        Ok(match question.solve()? {
            // Whole amounts are left in units of 1.
            ExactOutcome::Optimal(found) => Some((found.cost, found.flows, found.potentials)),
            _ => None,
        })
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

    /// The cheapest matching of `size` pairs, of which there must be one, by a general engine. A
    /// side with more members than that gets a hub.
    fn cheapest(&self, size: usize) -> Result<Matching<Exact>, Error> {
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
        let found = self.least_cost(&network)?;
        let (cost, flows, potentials) = found.expect("so many pairs can be matched");
        // Only an unmatched node can lie beyond its hub, and drawing it level harms no pair.
        let [source, sink] = hubs.map(|hub| hub.map(|hub| &potentials[hub]));
        let zero = sink.or(source).cloned().unwrap_or_default();
        let row_price = |own| zero.clone() - source.map_or(own, |hub| hub.max(own)).clone();
        let column_price = |own| sink.map_or(own, |hub| hub.min(own)).clone() - zero.clone();
        let [(rows, _), (columns, _)] = self.sides();
        let mut partners = vec![None; self.rows];
        for arc in self.network.arcs().filter(|arc| flows.get(arc.index()) > 0) {
            partners[self.network.tail(arc).index()] = Some(self.pair(arc));
        }
        Ok(Matching {
            cost,
            pairs: partners.into_iter().flatten().collect(),
            row_prices: potentials[rows].iter().map(row_price).collect(),
            column_prices: potentials[columns].iter().map(column_price).collect(),
        })
    }
}
