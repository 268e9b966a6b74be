//! What each line of a DIMACS file means.
//!
//! Nothing is sized by the `p` line until the arcs have been counted, so a header that lies
//! allocates nothing.

use super::batch::Batch;
use super::node_set::NodeSet;
use super::plain;
use super::syntax::{Header, Variant, is_comment, shaped, whole_number};
use crate::base::{Decimal, Diagnostic, NodeId, ParseError, message, quoted};
use crate::network::Column;
use crate::parser::contents::{Contents, Kind};
use crate::parser::draft::Draft;
use crate::problem::{Names, Scale};

/// The most nodes beyond those that the lines of a file could mention. Each takes memory to solve.
const MAX_IDLE_NODES: usize = 10_000_000;

#[derive(Default)]
pub(super) struct Reader {
    draft: Draft,
    /// Empty between runs of plain arcs.
    batch: Batch,
    header: Option<Header>,
    /// The lines taken so far.
    line: u64,
    /// The nodes that have an `n` line, which in `p asn` are the rows.
    described: NodeSet,
    /// With their lines.
    supplies: Vec<(NodeId, Decimal, u64)>,
    /// Those of the fast path, in a third of the memory.
    plain_supplies: Vec<(NodeId, i64)>,
    source: Option<NodeId>,
    sink: Option<NodeId>,
    /// Arcs at which the line number stops rising by one: their indices and lines.
    arc_lines: Vec<(usize, u64)>,
}

impl Reader {
    pub(super) fn new(decimals: Option<u32>) -> Self {
        Self {
            draft: Draft::new(decimals),
            ..Self::default()
        }
    }

    /// Takes whole-number lines from the start of `text`, and returns their length.
    pub(super) fn take_plain_lines(&mut self, text: &[u8]) -> usize {
        match (self.header, text.first()) {
            (Some(header), Some(b'n')) => self.take_plain_nodes(text, header),
            (Some(header), _)
                if self.draft.scale == Scale::default() && self.draft.wide_costs.is_none() =>
            {
                self.take_plain_arcs(text, header)
            }
            _ => 0,
        }
    }

    fn take_plain_nodes(&mut self, text: &[u8], header: Header) -> usize {
        let fields = |text| match header.variant {
            Variant::Min => plain::numbers(b'n', text),
            Variant::Assignment => {
                plain::numbers(b'n', text).map(|([node], length)| ([node, 0], length))
            }
            Variant::Max => None,
        };
        let mut taken = 0;
        while let Some(([node, supply], length)) = fields(&text[taken..])
            && (1..=header.nodes as i64).contains(&node)
            && let node = NodeId(node as u32 - 1)
            && self.described.insert(node)
        {
            (self.line, taken) = (self.line + 1, taken + length);
            self.plain_supplies
                .extend((supply != 0).then_some((node, supply)));
        }
        taken
    }

    fn take_plain_arcs(&mut self, text: &[u8], header: Header) -> usize {
        match header.variant {
            Variant::Min => self.take_run(text, header, |fields| fields),
            Variant::Max => self.take_run(text, header, |[tail, head, capacity]| {
                [tail, head, 0, capacity, 0]
            }),
            Variant::Assignment => self.take_run(text, header, |[row, column, cost]| {
                [row, column, 0, -1, cost]
            }),
        }
    }

    /// `in_full` turns a line's fields into those of `p min`.
    #[inline(never)]
    fn take_run<const FIELDS: usize>(
        &mut self,
        text: &[u8],
        header: Header,
        in_full: impl Fn([i64; FIELDS]) -> [i64; 5],
    ) -> usize {
        let (network, mut rest) = (&mut self.draft.network, text);
        let (first, mut count) = (network.arc_count(), 0);
        while first + count < header.arcs
            && let Some((fields, length)) = plain::numbers(b'a', rest)
            && self.batch.push(network, header.nodes, in_full(fields))
        {
            (rest, count) = (&rest[length..], count + 1);
        }
        if count > 0 {
            self.batch.flush(network);
            self.note_arc_line(header, first, self.line + 1);
            self.line += count as u64;
        }
        text.len() - rest.len()
    }

    /// An assignment's arcs can be checked only once all its `n` lines are in.
    fn note_arc_line(&mut self, header: Header, arc: usize, line: u64) {
        let follows = |&(known, at): &(usize, u64)| at + (arc - known) as u64 == line;
        if header.variant == Variant::Assignment && !self.arc_lines.last().is_some_and(follows) {
            self.arc_lines.push((arc, line));
        }
    }

    pub(super) fn take_line(&mut self, line: &str) -> Result<(), ParseError> {
        self.line += 1;
        let mut words = line
            .split(|mark: char| mark.is_whitespace() || mark == '\u{200b}')
            .filter(|word| !word.is_empty());
        let Some(tag) = words.next().filter(|tag| !is_comment(tag)) else {
            return Ok(());
        };
        // One more than any line has, to tell that there are too many.
        let (mut fields, mut count) = ([""; 6], 0);
        for (field, word) in fields
            .iter_mut()
            .zip(words.take_while(|word| !word.starts_with('#')))
        {
            (*field, count) = (word, count + 1);
        }
        let fields = &fields[..count];
        let taken = match (tag, self.header) {
            ("p" | "P", None) => self.take_header(fields),
            ("p" | "P", Some(header)) => {
                Err(format!("a second \"p\" line; the first is line {}", header.line).into())
            }
            ("n" | "N" | "a" | "A", None) => Err(
                "a line such as \"p min NODES ARCS\" must come before the nodes and arcs".into(),
            ),
            ("n" | "N", Some(header)) => self.take_node(header, fields),
            ("a" | "A", Some(header)) => self.take_arc(header, fields),
            _ => Err(message!(
                "unknown line {}: a DIMACS line starts with c, p, n or a",
                quoted(tag)
            )
            .into()),
        };
        taken.map_err(|cause| ParseError::new(self.line, cause))
    }

    fn take_header(&mut self, fields: &[&str]) -> Result<(), Diagnostic> {
        let header = Header::parse(fields, self.line)?;
        self.draft.network.supplies = Column::Zeros(header.nodes);
        self.header = Some(header);
        Ok(())
    }

    fn node(&self, text: &str) -> Result<NodeId, Diagnostic> {
        let count = self.draft.network.node_count();
        let number = whole_number(text).filter(|number| (1..=count).contains(number));
        let node = number.map(|number| NodeId(number as u32 - 1));
        node.ok_or_else(|| {
            message!(
                "there is no node {}: the nodes are 1 to {count}",
                quoted(text)
            )
            .into()
        })
    }

    fn take_node(&mut self, header: Header, fields: &[&str]) -> Result<(), Diagnostic> {
        let [node, role] = match header.variant {
            Variant::Min => shaped(fields, "n NODE SUPPLY")?,
            Variant::Max => shaped(fields, "n NODE s|t")?,
            Variant::Assignment => shaped(fields, "n NODE").map(|[node]| [node, ""])?,
        };
        let node = self.node(node)?;
        if !self.described.insert(node) {
            return Err(format!("node {} is given twice", node.index() + 1).into());
        }
        match (header.variant, role) {
            (Variant::Min, supply) => {
                self.supplies
                    .push((node, self.draft.number("supply", supply)?, self.line))
            }
            (Variant::Max, "s" | "S") if self.source.is_none() => self.source = Some(node),
            (Variant::Max, "t" | "T") if self.sink.is_none() => self.sink = Some(node),
            (Variant::Max, "s" | "S" | "t" | "T") => {
                return Err(format!("a second node is marked {role}").into());
            }
            (Variant::Max, _) => {
                return Err(message!("a node is marked s or t, not {}", quoted(role)).into());
            }
            (Variant::Assignment, _) => {}
        }
        Ok(())
    }

    fn take_arc(&mut self, header: Header, fields: &[&str]) -> Result<(), Diagnostic> {
        let arc = self.draft.network.arc_count();
        if arc == header.arcs {
            return Err(format!(
                "more arcs than the {arc} that line {} declares",
                header.line
            )
            .into());
        }
        let [tail, head, lower, capacity, cost] = match header.variant {
            Variant::Min => shaped(fields, "a TAIL HEAD LOWER CAPACITY COST")?,
            Variant::Max => shaped(fields, "a TAIL HEAD CAPACITY")
                .map(|[tail, head, capacity]| [tail, head, "0", capacity, "0"])?,
            Variant::Assignment => shaped(fields, "a ROW COLUMN COST")
                .map(|[row, column, cost]| [row, column, "0", "inf", cost])?,
        };
        let ends = [self.node(tail)?, self.node(head)?];
        let lower = self.draft.number("lower bound", lower)?;
        let capacity = self.draft.capacity(capacity, lower)?;
        let cost = self.draft.number("cost", cost)?;
        self.note_arc_line(header, arc, self.line);
        self.draft.add_arc(ends, lower, capacity, cost)
    }

    pub(super) fn finish(mut self) -> Result<Contents, ParseError> {
        let missing = || ParseError::without_line("there is no line such as \"p min NODES ARCS\"");
        let header = self.header.ok_or_else(missing)?;
        let (nodes, arcs, line) = (header.nodes, header.arcs, header.line);
        let found = self.draft.network.arc_count();
        if found < arcs {
            return Err(ParseError::new(
                line,
                format!("the header declares {arcs} arcs, but the file has {found}"),
            ));
        }
        if nodes.saturating_sub(2 * arcs + self.described.len()) > MAX_IDLE_NODES {
            let cause = format!(
                "the header declares {nodes} nodes, and more than {MAX_IDLE_NODES} are on no line; number the nodes from 1 without gaps"
            );
            return Err(ParseError::new(line, cause));
        }
        for &(node, supply) in &self.plain_supplies {
            let supply = Decimal::new(supply.into(), 0);
            self.draft
                .set_supply(node, supply)
                .map_err(ParseError::without_line)?;
        }
        for &(node, supply, line) in &self.supplies {
            self.draft
                .set_supply(node, supply)
                .map_err(|cause| ParseError::new(line, cause))?;
        }
        let kind = match header.variant {
            Variant::Min => Kind::Costs,
            Variant::Max => Kind::Capacities([self.source, self.sink]),
            Variant::Assignment => Kind::Pairs(self.sides()?),
        };
        Ok(Contents {
            draft: self.draft,
            names: Names::Numbers,
            kind,
            account: Default::default(),
        })
    }

    /// Whether each node is a row, once every arc is known to lead from a row to a column.
    fn sides(&self) -> Result<Vec<bool>, ParseError> {
        let (network, is_row) = (&self.draft.network, |node| self.described.contains(node));
        let Some(arc) = network
            .arcs()
            .find(|&arc| !is_row(network.tail(arc)) || is_row(network.head(arc)))
        else {
            return Ok(network.nodes().map(is_row).collect());
        };
        let (first, line) =
            self.arc_lines[self.arc_lines.partition_point(|run| run.0 <= arc.index()) - 1];
        let cause = "an arc must lead from a node that has an \"n\" line to one that has none";
        Err(ParseError::new(line + (arc.index() - first) as u64, cause))
    }
}
