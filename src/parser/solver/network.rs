//! Turns the linear program into arcs and supplies, or names the constraint that keeps it from that.

use super::book::Book;
use super::labels::{Labels, NONE};
use super::naming::{name_and_turn, node_label, stock_origin};
use super::program::{Bound, Definition, Program};
use super::ratio::Ratio;
use super::setup::Setup;
use super::tree::{Allowance, Equation, Failure, Graph, find_network};
use crate::base::{ArcId, Diagnostic, NodeId, order};
use crate::problem::{ArcOrigin, Rule, SolverModel};

/// A network in fractions. Its last node, if it is needed, is the outside.
pub(super) struct Flows {
    pub(super) names: Vec<String>,
    /// For all but the outside.
    pub(super) supplies: Vec<Ratio>,
    pub(super) arcs: Vec<Arc>,
}

pub(super) struct Arc {
    /// `None` is the outside.
    pub(super) ends: [Option<u32>; 2],
    pub(super) lower: Ratio,
    pub(super) capacity: Option<Ratio>,
    pub(super) cost: Ratio,
}

/// Each definition as an equation: its terms less its own variable.
fn equations(program: &Program) -> Vec<Equation> {
    let variables = program.changing_count() as u32..;
    let equation = |(variable, definition): (u32, &Definition)| Equation {
        terms: definition
            .terms
            .iter()
            .copied()
            .chain([(variable, true)])
            .collect(),
        constant: -&definition.constant,
    };
    variables.zip(&program.definitions).map(equation).collect()
}

pub(super) fn find_graph(program: &Program) -> Result<Graph, Failure> {
    find_network(&equations(program), program.variables.len())
}

/// Names the first constraint that does not fit with those before it. The rows of long ranges and
/// long sums come first, since the odd one out is seldom among those.
pub(super) fn blame(failure: Failure, program: &Program, book: &Book<'_>) -> Diagnostic {
    if failure == Failure::PastTheLimit {
        let limit = Allowance::STEPS;
        return format!("the constraints overlap so much that no network was found in them within the limit of {limit} steps").into();
    }
    let mut ranked = Vec::from_iter(0..program.definitions.len());
    order::sort_by_key(&mut ranked, |&index| {
        let Definition { cell, terms, .. } = &program.definitions[index];
        order::pair_key(
            !cell.map_or(0, |(_, area)| area.count() as u32),
            !(terms.len() as u32),
        )
    });
    let mut unranked = Vec::from_iter(equations(program).into_iter().map(Some));
    let equations = Vec::from_iter(ranked.iter().filter_map(|&index| unranked[index].take()));
    let counts = Vec::from_iter(1..equations.len());
    let fitting = counts.partition_point(|&count| {
        find_network(&equations[..count], program.variables.len()).is_ok()
    });
    let subject = match program.definitions[ranked[fitting]] {
        Definition {
            rule: Some(rule), ..
        } => program.cite(rule, book),
        Definition { cell, .. } => cell.map(|(cell, _)| book.cite(cell)).unwrap_or_default(),
    };
    Diagnostic::from("it ties changing cells together across the other constraints, and no network can hold that").about(subject)
}

struct Builder<'b, 'a> {
    program: &'b Program,
    flows: Flows,
    origins: Vec<ArcOrigin>,
    labels: Labels<'b, 'a>,
    /// Arcs for the values below 0, each with the arc of its variable.
    twins: Vec<(ArcId, Arc, ArcOrigin)>,
    fixed: Vec<(NodeId, Rule)>,
}

/// The network, and what ties it to the workbook. Its outside and its file are left to the caller.
pub(super) fn build(
    mut graph: Graph,
    program: Program,
    book: &Book<'_>,
    setup: &Setup,
) -> (Flows, SolverModel) {
    let (mut labels, changing_count) = (Labels::new(book), program.changing_count());
    let (mut node_labels, mut names, mut rule_labels) = (Vec::new(), Vec::new(), Vec::new());
    for (definition, variable) in program
        .definitions
        .iter()
        .zip(&program.variables[changing_count..])
    {
        let label = node_label(definition, &program, book, &mut labels);
        node_labels.push(label);
        names.push(node_name(definition, labels.text(label), &program, book));
        let rules = variable
            .bounds
            .iter()
            .flatten()
            .filter_map(|bound| bound.rule);
        rule_labels.extend(rules.filter(|_| label != NONE).map(|rule| (rule, label)));
    }
    let origins = name_and_turn(&mut graph, book, &setup.changing, &node_labels, &mut labels);
    let mut builder = Builder {
        program: &program,
        flows: Flows {
            names,
            supplies: graph.supplies,
            arcs: Vec::with_capacity(program.variables.len()),
        },
        origins: Vec::with_capacity(program.variables.len()),
        labels,
        twins: Vec::new(),
        fixed: Vec::new(),
    };
    for ((variable, &ends), origin) in program.variables.iter().zip(&graph.ends).zip(origins) {
        builder.add_arc(ends, &variable.bounds, &variable.cost, origin);
    }
    for (definition, &ends) in graph.ends[changing_count..].iter().enumerate() {
        builder.add_sum(definition, ends);
    }
    let twins = builder.add_twins();
    if !program.contradiction.is_empty() {
        builder.add_node("contradiction".into(), 1);
    }
    if !program.constant.is_zero() {
        builder.add_constant(&book.titles.cell(setup.objective));
    }

    let Builder {
        flows,
        origins,
        labels,
        mut fixed,
        ..
    } = builder;
    order::sort_by_key(&mut fixed, |fixed| fixed.0.index() as u64);
    let unpriced = program.unpriced.iter();
    let model = SolverModel {
        workbook: Vec::new(),
        has_macros: false,
        sheets: book.titles.clone(),
        changing: setup.changing.clone(),
        has_target: setup.target.is_some(),
        labels: labels.texts,
        arcs: origins,
        twins,
        changing_count,
        constraint_nodes: program.definitions.len(),
        outside: None,
        fixed,
        rule_labels,
        unpriced: unpriced
            .map(|&(variable, cost)| (ArcId(variable), cost))
            .collect(),
        constraints: program.constraints,
        contradiction: program.contradiction,
        plan: program.plan,
    };
    (flows, model)
}

impl Builder<'_, '_> {
    fn add_node(&mut self, name: String, supply: i64) -> Option<u32> {
        self.flows.names.push(name);
        self.flows.supplies.push(Ratio::whole(supply));
        Some(self.flows.names.len() as u32 - 1)
    }

    /// Moves `amount` along `ends` for good.
    fn send(&mut self, ends: [Option<u32>; 2], amount: &Ratio) {
        for (node, change) in ends.into_iter().zip([-amount, amount.clone()]) {
            if let Some(supply) = node.map(|node| &mut self.flows.supplies[node as usize]) {
                *supply = &*supply + &change;
            }
        }
    }

    /// An arc needs a lower bound, so a variable without one also gets an arc the other way.
    fn add_arc(
        &mut self,
        ends: [Option<u32>; 2],
        bounds: &[Option<Bound>; 2],
        cost: &Ratio,
        mut origin: ArcOrigin,
    ) {
        origin.rules = bounds
            .each_ref()
            .map(|bound| bound.as_ref().and_then(|bound| bound.rule));
        let [lower, mut capacity] = bounds
            .each_ref()
            .map(|bound| bound.as_ref().map(|bound| bound.value.clone()));
        if lower.is_none() {
            let twin = Arc {
                ends: [ends[1], ends[0]],
                lower: capacity
                    .as_ref()
                    .map_or(Ratio::ZERO, |upper| (-upper).max(Ratio::ZERO)),
                capacity: None,
                cost: -cost,
            };
            let named = ArcOrigin {
                labels: [origin.labels[0], self.labels.add("below 0")],
                is_lane: false,
                rules: [origin.rules[1], None],
                ..origin
            };
            self.twins
                .push((ArcId(self.origins.len() as u32), twin, named));
            capacity = capacity.map(|upper| upper.max(Ratio::ZERO));
        }
        self.origins.push(origin);
        self.flows.arcs.push(Arc {
            ends,
            lower: lower.unwrap_or(Ratio::ZERO),
            capacity,
            cost: cost.clone(),
        });
    }

    /// Gives the changing cells among them, each with its twin.
    fn add_twins(&mut self) -> Vec<(ArcId, ArcId)> {
        let mut pairs = Vec::new();
        for (arc, twin, origin) in std::mem::take(&mut self.twins) {
            if arc.index() < self.program.changing_count() {
                pairs.push((arc, ArcId(self.origins.len() as u32)));
            }
            self.flows.arcs.push(twin);
            self.origins.push(origin);
        }
        pairs
    }

    /// For an arc that no cell shows.
    fn called(&mut self, name: &str) -> ArcOrigin {
        ArcOrigin {
            labels: [self.labels.add(name), NONE],
            ..ArcOrigin::default()
        }
    }

    /// Adds the variable of the definition at `index`. What a node must give or get becomes its
    /// supply, and only what may go beyond that is an arc to the outside.
    fn add_sum(&mut self, index: usize, ends: [Option<u32>; 2]) {
        let program = self.program;
        let (definition, variable) = (
            &program.definitions[index],
            &program.variables[program.changing_count() + index],
        );
        let lone_node = ends[0].xor(ends[1]).filter(|_| definition.rule.is_some());
        match (&variable.bounds, lone_node) {
            ([Some(lower), Some(upper)], Some(node)) if lower.value == upper.value => {
                self.send(ends, &lower.value);
                let rules = lower.rule.into_iter().chain(upper.rule);
                self.fixed.extend(rules.map(|rule| (NodeId(node), rule)));
            }
            // Owners write 1E+99 for no limit, which a capacity can be and a supply cannot.
            (bounds @ ([Some(bound), None] | [None, Some(bound)]), Some(_))
                if bound.value.size() < Ratio::whole(i64::MAX) =>
            {
                self.send(ends, &bound.value);
                let ends = if bounds[0].is_some() {
                    ends
                } else {
                    [ends[1], ends[0]]
                };
                let origin = self.called(&format!("slack of {}", self.flows.names[index]));
                self.add_arc(ends, &at_least_zero(bound.rule), &Ratio::ZERO, origin);
            }
            ([lower, upper], _) => {
                let origin = match (definition.cell, definition.rule) {
                    (Some((cell, area)), None) => stock_origin(cell, area, &mut self.labels),
                    _ => self.called(&format!("sum of {}", self.flows.names[index])),
                };
                let lower = lower
                    .clone()
                    .or_else(|| self.floor(definition, upper.as_ref()));
                self.add_arc(ends, &[lower, upper.clone()], &variable.cost, origin);
            }
        }
    }

    /// The least that a plain sum of flows can be, which spares it an arc for values below 0.
    fn floor(&self, definition: &Definition, upper: Option<&Bound>) -> Option<Bound> {
        let is_flow = |&(variable, is_subtracted): &(u32, bool)| {
            let lower = &self.program.variables[variable as usize].bounds[0];
            !is_subtracted && lower.as_ref().is_some_and(|lower| lower.value.is_zero())
        };
        let value = definition.constant.clone();
        let fits = upper.is_none_or(|upper| upper.value >= value);
        (fits && definition.terms.iter().all(is_flow)).then_some(Bound { value, rule: None })
    }

    /// One unit at that cost, so that every total and every export of the network has it.
    fn add_constant(&mut self, objective: &str) {
        let ends = [
            self.add_node("constant".into(), 1),
            self.add_node(format!("objective ({objective})"), -1),
        ];
        let origin = self.called(&format!("constant part of {objective}"));
        self.add_arc(ends, &at_least_zero(None), &self.program.constant, origin);
    }
}

fn node_name(definition: &Definition, label: &str, program: &Program, book: &Book<'_>) -> String {
    let place = match (definition.cell, definition.rule) {
        (Some((cell, _)), _) if !definition.is_balance => book.titles.cell(cell),
        (_, Some(rule)) => {
            program.constraints[rule.constraint as usize].describe(Some(rule.offset), &book.titles)
        }
        (_, None) => String::new(),
    };
    if label.is_empty() {
        place
    } else {
        format!("{label} ({place})")
    }
}

fn at_least_zero(rule: Option<Rule>) -> [Option<Bound>; 2] {
    let value = Ratio::ZERO;
    [Some(Bound { value, rule }), None]
}
