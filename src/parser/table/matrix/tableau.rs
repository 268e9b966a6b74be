//! Reads blocks of costs and their amounts: as an assignment, a transport table or a network.

use foldhash::{HashMap, HashSet};

use super::block::Matrix;
use crate::base::{Decimal, Diagnostic, NodeId, Setting, message, plural, quoted};
use crate::network::Column;
use crate::parser::contents::Kind;
use crate::parser::sheet::Row;
use crate::parser::table::layout::Extract;
use crate::parser::table::nodes::Nodes;
use crate::parser::table::notes::Notes;
use crate::parser::table::numbers::{DecimalMark, Numbers};
use crate::parser::table::vector::{Known, Vector, count_of_pairs};
use crate::parser::table::{COLUMNS, ROWS, Result, SIDES, Stop};
use crate::problem::{Format, Names, Question, Quotas, Role, likeness};

pub(crate) struct Tableau<'a> {
    question: &'a Question,
    /// Several join by their labels.
    pub(super) costs: Vec<Matrix<'a>>,
    /// One for each block of costs, if there are any.
    capacities: Vec<Matrix<'a>>,
    amounts: Vec<Vector<'a>>,
    /// Whether a row and a column of one name are one node.
    is_network: bool,
    notes: Notes,
}

/// Whether a vector could be that of a side.
type Fits<'a> = &'a dyn Fn(&Vector, usize) -> bool;

/// For each block, the node of each of its rows and columns.
type Ends = Vec<[Vec<NodeId>; 2]>;

impl<'a> Tableau<'a> {
    pub(crate) fn new(
        question: &'a Question,
        [mut costs, capacities]: [Vec<Matrix<'a>>; 2],
        amounts: Vec<Vector<'a>>,
        is_network: bool,
        notes: Notes,
    ) -> Self {
        if let ([matrix], [supply, demand]) = (&costs[..], &amounts[..]) {
            let size = [supply.cells.len(), demand.cells.len()];
            let is_misshapen =
                ![size, [size[1], size[0]]].contains(&matrix.size()) && supply.side.is_none();
            let cells = || matrix.rows.iter().copied().flat_map(Row::filled).count();
            if is_misshapen && !matrix.may_be_ragged && size[0] * size[1] == cells() {
                costs = vec![matrix.clone().wrapped(0, size)];
            }
        }
        let names = |side: usize| {
            costs
                .iter()
                .flat_map(move |matrix| &matrix.labels[side])
                .filter(|label| !label.is_empty())
        };
        // The columns of one stage are the rows of the next.
        let are_stages = costs.len() > 1
            && costs
                .iter()
                .any(|stage| stage.labels[COLUMNS] != costs[0].labels[COLUMNS])
            && {
                let rows = HashSet::from_iter(names(ROWS).map(|label| likeness(label)));
                names(COLUMNS).any(|label| rows.contains(&likeness(label)))
            };
        let has_terminals = !question.sources.is_empty() && !question.reading.cells.is_empty();
        let is_network = is_network || are_stages || costs.is_empty() || has_terminals;
        Self {
            question,
            costs,
            capacities,
            amounts,
            is_network,
            notes,
        }
    }

    fn has(&self, role: Role) -> bool {
        self.amounts.iter().any(|vector| vector.role == role)
    }

    pub(crate) fn format(&self) -> Format {
        match self.has(Role::Supply) && self.has(Role::Demand) {
            _ if self.is_network => Format::Adjacency,
            true => Format::Transport,
            false => Format::Matrix,
        }
    }

    pub(crate) fn extract(self) -> Result<Extract> {
        if !self.costs.is_empty() && ![0, self.costs.len()].contains(&self.capacities.len()) {
            return Err(message!(
                "{} needs a range of capacities for each range of costs",
                Setting::CELLS
            )
            .into());
        }
        match self.is_network {
            true => self.extract_network(),
            false => self.extract_sides(),
        }
    }

    fn decimal_mark(&self, matrix: &Matrix<'a>) -> DecimalMark<'a> {
        let beside = self
            .amounts
            .iter()
            .filter(|vector| vector.sheet.name == matrix.sheet.name);
        matrix.decimal_mark(&Vec::from_iter(beside.map(Vector::range)))
    }

    /// The nodes of each side, numbered from 0, and their labels.
    fn sides(&self) -> Result<(Ends, [Vec<String>; 2])> {
        if let [matrix] = &self.costs[..] {
            let ends = matrix
                .size()
                .map(|count| Vec::from_iter((0..count as u32).map(NodeId)));
            return Ok((vec![ends], matrix.labels.clone()));
        }
        let (mut ends, mut labels) = (
            vec![[Vec::new(), Vec::new()]; self.costs.len()],
            [Vec::new(), Vec::new()],
        );
        for side in SIDES {
            let mut nodes = Nodes::new(&self.question.reading);
            for (matrix, ends) in self.costs.iter().zip(&mut ends) {
                // A line with no label is the same in all pieces that share it.
                let name = |(label, place): (&String, u32)| match label.is_empty() {
                    true => format!("{} {}", ["line", "cell"][side], place + 1),
                    false => label.clone(),
                };
                let names = matrix.labels[side]
                    .iter()
                    .zip(matrix.places(side))
                    .map(name);
                ends[side] = Vec::from_iter(names.map(|name| nodes.of_name(name)));
            }
            labels[side] = nodes.finish()?;
        }
        Ok((ends, labels))
    }

    /// The side that supplies: as the margins or the labels say, or else the only one that fits the
    /// numbers, or else the one that they stand along. Failing all, the rows.
    fn supplying_side(&self, known: &[Known; 2], size: [usize; 2]) -> usize {
        let places = SIDES.map(|side| self.costs[0].places(side));
        let stands_along = |vector: &Vector, side: usize| {
            let own = vector
                .cells
                .iter()
                .map(|cell| [cell.0.row, cell.0.column][side]);
            vector.sheet.name == self.costs[0].sheet.name && own.eq(places[side].iter().copied())
        };
        // Each with whether it takes all vectors to agree: what is far off may be a neighbour's.
        let tests: [(Fits, bool); 5] = [
            (&|vector, side| vector.side == Some(side), false),
            (&|vector, side| vector.touches_names(&known[side]), false),
            (&|vector, side| vector.cells.len() == size[side], false),
            (&|vector, side| vector.by_name(&known[side]).is_some(), true),
            (&stands_along, true),
        ];
        let verdict = |&(test, takes_all): &(Fits, bool)| {
            let speaks_for = |supplying: usize| {
                let agrees = |vector: &&Vector| {
                    let own = if vector.role == Role::Supply {
                        supplying
                    } else {
                        1 - supplying
                    };
                    test(vector, own) && !test(vector, 1 - own)
                };
                let count = self.amounts.iter().filter(agrees).count();
                count > 0 && (!takes_all || count == self.amounts.len())
            };
            SIDES
                .into_iter()
                .find(|&side| speaks_for(side) && !speaks_for(1 - side))
        };
        tests.iter().find_map(verdict).unwrap_or(ROWS)
    }

    /// Whether a side table gives supplies to columns alone, and demands to rows alone.
    fn has_supplying_columns(&self, labels: &[Vec<String>; 2]) -> bool {
        let entries = self
            .question
            .supplies
            .as_ref()
            .map_or(&[][..], |table| &table.entries);
        let names = labels
            .each_ref()
            .map(|labels| HashSet::from_iter(labels.iter().filter(|_| !entries.is_empty())));
        let mut seen = [[false; 2]; 2];
        for entry in entries {
            let amount = |text: &Option<String>| {
                Decimal::parse(text.as_ref()?)
                    .ok()
                    .filter(|amount| !amount.is_zero())
            };
            let is_demand = amount(&entry.supply)
                .map(Decimal::is_negative)
                .or(amount(&entry.demand).map(|_| true));
            let side = SIDES.into_iter().find(|&side| {
                names[side].contains(&entry.name) && !names[1 - side].contains(&entry.name)
            });
            side.zip(is_demand)
                .into_iter()
                .for_each(|(side, is_demand)| seen[side][usize::from(is_demand)] = true);
        }
        seen == [[false, true], [true, false]]
    }

    /// The amount of each row and column, where the vectors give that side any.
    fn amounts_of_sides(
        &self,
        numbers: &mut Numbers,
        labels: &[Vec<String>; 2],
    ) -> Result<(usize, [Vec<Decimal>; 2])> {
        let size = labels.each_ref().map(Vec::len);
        let known = labels
            .each_ref()
            .map(|labels| Known::new(if self.amounts.is_empty() { &[] } else { labels }));
        let (supplying, mark) = (
            self.supplying_side(&known, size),
            self.decimal_mark(&self.costs[0]),
        );
        let mut sides = [Vec::new(), Vec::new()];
        for (side, role) in [(supplying, Role::Supply), (1 - supplying, Role::Demand)] {
            let mut given = vec![None; if self.has(role) { size[side] } else { 0 }];
            for vector in self.amounts.iter().filter(|vector| vector.role == role) {
                let owners = vector.owners(&known[side], &Vec::from_iter(0..size[side]))?;
                let amounts = vector.amounts(
                    numbers,
                    Some(&mark).filter(|_| vector.sheet.name == self.costs[0].sheet.name),
                )?;
                for ((owner, amount), cell) in owners.into_iter().zip(amounts).zip(&vector.cells) {
                    if amount.is_negative() {
                        let cause = format!(
                            "the {role} {amount} is negative; beside a matrix, write it without a sign"
                        );
                        return Err(vector.sheet.fault(cell.0, cause).into());
                    } else if given[owner].replace(amount).is_some() {
                        return Err(vector
                            .sheet
                            .fault(cell.0, format!("this {role} is given twice"))
                            .into());
                    }
                }
            }
            if let Some(missing) = given.iter().position(Option::is_none) {
                return Err(message!(
                    "the {role} of {} is missing",
                    quoted(&labels[side][missing])
                )
                .into());
            }
            sides[side] = given.into_iter().flatten().collect();
        }
        Ok((supplying, sides))
    }

    fn extract_sides(mut self) -> Result<Extract> {
        let (format, mut numbers) = (self.format(), Numbers::new(self.question));
        let (ends, mut labels) = self.sides()?;
        for (matrix, [rows, columns]) in self.costs.iter().zip(&ends) {
            let mark = self.decimal_mark(matrix);
            matrix.read(&mut |[row, column], cell| {
                numbers.add_pair([rows[row], columns[column]], cell, &mark)
            })?;
        }
        self.refuse_repeats(&numbers)?;
        let (supplying, mut amounts) = self.amounts_of_sides(&mut numbers, &labels)?;
        let capacities = self.capacities_of_arcs(&mut numbers, &ends)?;
        self.describe_sides(&labels, format);
        let has_amounts = format == Format::Transport || self.question.supplies.is_some();
        if !has_amounts && !capacities.is_empty() {
            return Err("capacities need supplies and demands, or a source and a sink".into());
        }
        let quotas = (!has_amounts && !self.amounts.is_empty())
            .then(|| quotas(&amounts, &labels))
            .transpose()?;
        if has_amounts
            && (supplying == COLUMNS
                || self.amounts.is_empty() && self.has_supplying_columns(&labels))
        {
            let network = &mut numbers.draft.network;
            std::mem::swap(&mut network.tails, &mut network.heads);
            numbers
                .draft
                .barred
                .iter_mut()
                .for_each(|pair| pair.reverse());
            self.notes.clauses.push("the columns supply".into());
            self.notes.account.nouns.reverse();
            labels.reverse();
            amounts.reverse();
        }
        let size = labels.each_ref().map(Vec::len);
        let (names, is_row) = numbers.draft.join_sides(size, labels)?;
        for (side, first) in [(ROWS, 0), (COLUMNS, size[ROWS])]
            .into_iter()
            .filter(|_| has_amounts)
        {
            for (node, &amount) in (first as u32..).map(NodeId).zip(&amounts[side]) {
                numbers
                    .draft
                    .set_supply(node, if side == ROWS { amount } else { -amount })?;
            }
        }
        limit_arcs(&mut numbers, &capacities)?;
        let kind = if format == Format::Transport {
            Kind::Transport(is_row)
        } else {
            Kind::Pairs(is_row)
        };
        let mut extract = Extract::new(numbers, names, kind, format, self.notes)?;
        extract.quotas = quotas;
        Ok(extract)
    }

    fn describe_sides(&mut self, labels: &[Vec<String>; 2], format: Format) {
        let [rows, columns] = labels.each_ref().map(Vec::len);
        let kind = if format == Format::Transport {
            "transport table"
        } else {
            "cost matrix"
        };
        let labelled = match SIDES.map(|side| self.costs[0].has_labels(side)) {
            [true, true] => "labels on both sides",
            [false, true] => "labels on the columns",
            [true, false] => "labels on the rows",
            [false, false] => "no labels",
        };
        self.notes.table = format!("{rows} × {columns} {kind}, {labelled}");
    }

    /// Two blocks that give one pair a cost are two tables, not two stages.
    fn refuse_repeats(&self, numbers: &Numbers) -> Result<()> {
        let (network, mut seen) = (&numbers.draft.network, HashSet::default());
        let mut pairs = network
            .tails
            .iter()
            .zip(&network.heads)
            .filter(|_| self.costs.len().max(self.capacities.len()) > 1);
        match pairs.all(|(&tail, &head)| seen.insert([tail, head])) {
            true => Ok(()),
            false => Err(message!(
                "the ranges in {} join by their labels, and so give one pair twice",
                Setting::CELLS
            )
            .into()),
        }
    }

    /// The capacity of each arc so far, if there are blocks of them.
    fn capacities_of_arcs(
        &self,
        numbers: &mut Numbers,
        ends: &Ends,
    ) -> Result<Vec<Option<Decimal>>> {
        let mut known = HashMap::default();
        for ((matrix, costs), ends) in self.capacities.iter().zip(&self.costs).zip(ends) {
            let order = SIDES.map(|side| {
                match matrix.has_labels(side)
                    && costs.has_labels(side)
                    && matrix.labels[side] != costs.labels[side]
                {
                    true => {
                        let lines = Known::new(&costs.labels[side]);
                        matrix.labels[side]
                            .iter()
                            .map(|label| lines.find(label))
                            .collect()
                    }
                    false => (matrix.size()[side] == costs.size()[side])
                        .then(|| Vec::from_iter(0..costs.size()[side])),
                }
            });
            let [Some(rows), Some(columns)] = order else {
                return Err(matrix
                    .sheet
                    .fault(
                        matrix.range().first,
                        "these capacities have other rows or columns than their costs",
                    )
                    .into());
            };
            let mark = self.decimal_mark(matrix);
            matrix.read(&mut |[row, column], cell| {
                let capacity = match numbers.is_no_arc(cell) {
                    true => Some(Decimal::default()),
                    false => numbers.capacity(cell, &mark)?,
                };
                known.insert(
                    [ends[ROWS][rows[row]], ends[COLUMNS][columns[column]]],
                    capacity,
                );
                Ok(())
            })?;
        }
        let network = &numbers.draft.network;
        let arcs = network
            .tails
            .iter()
            .zip(&network.heads)
            .filter(|_| !self.capacities.is_empty());
        let capacities: Option<_> = arcs
            .map(|(&tail, &head)| known.get(&[tail, head]).copied())
            .collect();
        Ok(capacities.ok_or(
            "an arc has a cost and an empty capacity; write 0 for no arc, or inf for no limit",
        )?)
    }

    /// The nodes of a network. Without labels they are numbered from 1, or from 0 if the question
    /// names such a node.
    fn nodes(&self, blocks: &[Matrix]) -> Result<(Ends, Vec<String>)> {
        let question = self.question;
        let supplies = question
            .supplies
            .iter()
            .flat_map(|table| &table.entries)
            .map(|entry| &entry.name);
        let first = usize::from(
            !supplies
                .chain(&question.sources)
                .chain(&question.sinks)
                .any(|name| name == "0"),
        );
        let (mut nodes, mut ends) = (Nodes::new(&question.reading), Vec::new());
        for matrix in blocks {
            let [height, width] = matrix.size();
            let labelled = SIDES.map(|side| matrix.has_labels(side));
            if labelled.contains(&false) && (height != width || blocks.len() > 1) {
                let cause = format!(
                    "a matrix of arcs needs labels on both sides, or must be one square; this is {height} × {width}"
                );
                return Err(Stop::of_layout(
                    matrix.sheet.fault(matrix.range().first, cause),
                ));
            }
            let numbers = Vec::from_iter((first..first + height).map(|number| number.to_string()));
            ends.push(SIDES.map(|side| {
                let names = [side, 1 - side]
                    .into_iter()
                    .find(|&own| labelled[own])
                    .map_or(&numbers, |own| &matrix.labels[own]);
                Vec::from_iter(names.iter().map(|name| nodes.of_name(name.clone())))
            }));
        }
        Ok((ends, nodes.finish()?))
    }

    fn extract_network(mut self) -> Result<Extract> {
        let (has_costs, mut numbers) = (!self.costs.is_empty(), Numbers::new(self.question));
        let blocks = if has_costs {
            &self.costs
        } else {
            &self.capacities
        };
        let (ends, names) = self.nodes(blocks)?;
        numbers.draft.network.supplies = Column::Zeros(names.len());
        let mut free_arc = None;
        for (matrix, [tails, heads]) in blocks.iter().zip(&ends) {
            let mark = self.decimal_mark(matrix);
            matrix.read(&mut |[row, column], cell| {
                let (arc, zero) = ([tails[row], heads[column]], Decimal::default());
                let (capacity, cost) = match has_costs {
                    true => (None, numbers.cost_of_pair(cell, &mark)?),
                    false if numbers.is_no_arc(cell) => (None, None),
                    false => (numbers.capacity(cell, &mark)?, Some(zero)),
                };
                let is_free = has_costs && cost.is_some_and(Decimal::is_zero);
                if is_free && arc[0] != arc[1] && self.question.reading.value_of(cell).is_none() {
                    free_arc.get_or_insert((matrix.sheet, matrix.address(ROWS, row, column), cell));
                }
                match cost.filter(|_| {
                    !(capacity.is_some_and(Decimal::is_zero) || is_free && arc[0] == arc[1])
                }) {
                    Some(cost) => Ok(numbers.draft.add_arc(arc, zero, capacity, cost)?),
                    None => Ok(()),
                }
            })?;
        }
        self.refuse_repeats(&numbers)?;
        if has_costs && self.capacities.is_empty() {
            self.doubt_bare_costs(free_arc.filter(|_| blocks.len() == 1).map(
                |(sheet, address, cell)| {
                    (
                        sheet.fault(address, "this could be an arc that is free, or no arc"),
                        cell,
                    )
                },
            ))?;
        } else if has_costs {
            let capacities = self.capacities_of_arcs(&mut numbers, &ends)?;
            limit_arcs(&mut numbers, &capacities)?;
        }
        let known = Known::new(if self.amounts.is_empty() { &[] } else { &names });
        for vector in &self.amounts {
            // Without labels, supplies are those of the first rows, and demands of the last columns.
            let lines = if vector.role == Role::Supply {
                &ends[0][ROWS]
            } else {
                &ends[ends.len() - 1][COLUMNS]
            };
            let owners = vector.owners(
                &known,
                &Vec::from_iter(lines.iter().map(|node| node.index())),
            )?;
            vector.add_to(&mut numbers, &owners, &self.question.reading)?;
        }
        let (nodes, arcs) = (names.len(), numbers.draft.network.arc_count());
        self.notes.table = format!("matrix of {arcs} arc{} among {nodes} nodes", plural(arcs));
        let kind = if has_costs {
            Kind::Costs
        } else {
            Kind::Capacities([None; 2])
        };
        Extract::new(
            numbers,
            Names::Listed(names),
            kind,
            Format::Adjacency,
            self.notes,
        )
    }

    /// With no capacities, a 0 may stand for no arc, and a flow from a source has no end.
    fn doubt_bare_costs(&self, zero: Option<(Diagnostic, &str)>) -> Result<()> {
        let question = self.question;
        let has_no_end = !question.sources.is_empty()
            && question.flow_limit.is_none()
            && question.break_even.is_none()
            && question.supplies.is_none();
        if has_no_end && question.reading.cells.is_empty() {
            let cause = "from a source to a sink, these numbers could be capacities or costs";
            question.reading.doubt(cause).map_err(Stop::of_layout)?;
        }
        if let Some((cause, cell)) = zero {
            let means = |value: &str| vec![Setting::VALUES.to(format!("{cell}={value}"))];
            question.reading.doubt(
                (cause.with_remedy("To read each 0 as no arc", means("inf")))
                    .with_remedy("To read it as an arc that is free", means("0")),
            )?;
        }
        Ok(())
    }
}

fn limit_arcs(numbers: &mut Numbers, capacities: &[Option<Decimal>]) -> Result<()> {
    for (arc, capacity) in capacities
        .iter()
        .enumerate()
        .filter_map(|(arc, capacity)| Some((arc, (*capacity)?)))
    {
        if capacity.is_negative() {
            return Err(format!("the capacity {capacity} is negative").into());
        }
        let units = numbers.draft.amount(capacity)?;
        numbers.draft.network.rooms.set(arc, units);
    }
    Ok(())
}

/// Amounts for one side alone say how many pairs each of its lines may be in.
fn quotas(amounts: &[Vec<Decimal>; 2], labels: &[Vec<String>; 2]) -> Result<Quotas> {
    let mut quotas = Quotas::new();
    for side in SIDES {
        for (index, (amount, label)) in amounts[side].iter().zip(&labels[side]).enumerate() {
            let most = count_of_pairs(*amount)?;
            let label = if label.is_empty() {
                &(index + 1).to_string()
            } else {
                label
            };
            quotas = quotas.quota(&format!("{} {label}", ["row", "column"][side]), 0, most);
        }
    }
    Ok(quotas)
}
