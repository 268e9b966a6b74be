//! Problems whose arcs come from code instead of a file.

use std::collections::HashMap;
use std::fmt::Display;

use crate::base::{Decimal, NodeId, ParseError};
use crate::network::{Column, Network};
use crate::parser::contents::{Contents, Kind};
use crate::parser::draft::Draft;
use crate::problem::{Format, NamedArc, Names, Problem, Question};

/// Names in the order of first mention.
#[derive(Default)]
struct Roll {
    names: Vec<String>,
    places: HashMap<String, usize>,
}

impl Roll {
    fn place(&mut self, name: &str) -> usize {
        *self.places.entry(name.to_owned()).or_insert_with(|| {
            self.names.push(name.to_owned());
            self.names.len() - 1
        })
    }
}

impl Problem {
    /// The problem that an edge list with these rows states, in linear time.
    ///
    /// ```
    /// use queenflow::{AtMost, NamedArc, Options, Problem, Question, Supplies};
    ///
    /// let mut question = Question::default();
    /// let nodes = Supplies::new().supply("mine", 9).demand("port", 4).cost("depot", 0.25);
    /// (question.supplies, question.at_most) = (Some(nodes), Some(AtMost::Supply));
    /// let roads = [NamedArc::new("mine", "depot").cost(1), NamedArc::new("depot", "port").cost(2)];
    /// let answer = Problem::from_arcs(roads, &question)?.solve(&Options::new())?;
    /// assert_eq!(answer.objective().unwrap().to_string(), "13");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// As [`read`](Self::read). The line of an error is the number of the arc, from 1.
    pub fn from_arcs(
        arcs: impl IntoIterator<Item = NamedArc>,
        question: &Question,
    ) -> Result<Self, ParseError> {
        let (arcs, mut nodes) = (Vec::from_iter(arcs), Roll::default());
        let ends: Vec<[usize; 2]> = arcs
            .iter()
            .map(|arc| arc.ends.each_ref().map(|name| nodes.place(name)))
            .collect();
        let has_costs = arcs.iter().any(|arc| arc.cost.is_some());
        let kind = if has_costs {
            Kind::Costs
        } else {
            Kind::Capacities([None; 2])
        };
        let draft = draft(nodes.names.len(), arcs.iter().zip(ends), question)?;
        contents(draft, Names::Listed(nodes.names), kind).into_problem(Format::Edges, question)
    }

    /// The problem that a list of row, column and cost states, in linear time: an assignment, or
    /// with [`Question::supplies`] a transport problem. A pair that is not listed is forbidden.
    ///
    /// ```
    /// use queenflow::{Options, Problem, Question, Quotas};
    ///
    /// let mut question = Question::default();
    /// question.quotas = Some(Quotas::new().quota("paper", 2, 2));
    /// let bids = [("first", "paper", 3), ("second", "paper", 9), ("third", "paper", 4)];
    /// let answer = Problem::from_pairs(bids, &question)?.solve(&Options::new())?;
    /// assert_eq!(answer.objective().unwrap().to_string(), "7");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// As [`read`](Self::read). The line of an error is the number of the pair, from 1.
    pub fn from_pairs(
        pairs: impl IntoIterator<Item = (impl AsRef<str>, impl AsRef<str>, impl Display)>,
        question: &Question,
    ) -> Result<Self, ParseError> {
        let arcs: Vec<NamedArc> = (pairs.into_iter())
            .map(|(row, column, cost)| NamedArc::new(row.as_ref(), column.as_ref()).cost(cost))
            .collect();
        let (mut rows, mut columns) = (Roll::default(), Roll::default());
        let ends: Vec<[usize; 2]> = arcs
            .iter()
            .map(|arc| [rows.place(&arc.ends[0]), columns.place(&arc.ends[1])])
            .collect();
        let (row_count, count) = (rows.names.len(), rows.names.len() + columns.names.len());
        let ends = ends
            .into_iter()
            .map(|[row, column]| [row, row_count + column]);
        let draft = draft(count, arcs.iter().zip(ends), question)?;
        let names = Names::Table {
            rows: row_count,
            row_labels: rows.names,
            column_labels: columns.names,
        };
        let kind = Kind::Pairs((0..count).map(|node| node < row_count).collect());
        contents(draft, names, kind).into_problem(Format::Pairs, question)
    }
}

fn draft<'a>(
    nodes: usize,
    arcs: impl Iterator<Item = (&'a NamedArc, [usize; 2])>,
    question: &Question,
) -> Result<Draft, ParseError> {
    Network::check_size(nodes, 0).map_err(ParseError::without_line)?;
    let mut draft = Draft::new(question.decimals);
    draft.network.supplies = Column::Zeros(nodes);
    let mut add = |arc: &NamedArc, ends: [usize; 2]| {
        let lower = draft.number("lower bound", &arc.lower)?;
        let capacity = draft.capacity(&arc.capacity, lower)?;
        let cost = arc
            .cost
            .as_ref()
            .map_or(Ok(Decimal::default()), |cost| draft.number("cost", cost))?;
        draft.add_arc(ends.map(|end| NodeId(end as u32)), lower, capacity, cost)
    };
    for (line, (arc, ends)) in (1..).zip(arcs) {
        add(arc, ends).map_err(|cause| ParseError::new(line, cause))?;
    }
    Ok(draft)
}

fn contents(draft: Draft, names: Names, kind: Kind) -> Contents {
    Contents {
        draft,
        names,
        kind,
        account: Default::default(),
    }
}
