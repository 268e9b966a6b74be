//! The residual network after some augmentations, for Graphviz.

use std::collections::BTreeSet;
use std::io::Write;

use super::painter::Painter;
use super::sketch::{Look, Sketch, SketchArc};
use crate::base::order::sort_by_wide_key;
use crate::base::{Error, NodeId, plural};
use crate::export::board_dot::MAX_FULL_SIZE;
use crate::problem::{InspectError, Inspector, Replay, Status, Subject, Whole};
use crate::solve::Leg;

impl Inspector<'_> {
    /// Writes the residual network after `step` augmentations as a Graphviz graph, with the next
    /// path stressed. Each edge has the attributes `capacity`, how much more it can take; `cost`, negated on
    /// a reverse edge; and `arc`, the arc's number from 1, negated likewise. With `used_only`, the
    /// only edges are those of the path and of arcs that carry flow.
    ///
    /// # Errors
    /// As [`write_trace`](Self::write_trace), if the trace has fewer steps, or if all arcs of
    /// a board with n above 100 are asked for.
    pub fn write_residual_dot(
        &self,
        step: u64,
        used_only: bool,
        mut out: impl Write,
    ) -> Result<Status, InspectError> {
        self.draw_residual(step, used_only, &mut out)
    }

    fn draw_residual(
        &self,
        step: u64,
        used_only: bool,
        out: &mut dyn Write,
    ) -> Result<Status, InspectError> {
        if matches!(self.subject, Subject::Board(board) if board.size() > MAX_FULL_SIZE && !used_only)
        {
            let limit =
                format!("above n = {MAX_FULL_SIZE}, only the used arcs of a board can be drawn");
            return Err(Error::invalid(limit).into());
        }
        let answer = self.problem()?.solve(&self.options)?;
        let Some(mut replay) = Replay::new(&answer, &self.options)? else {
            let (status, reason) = (answer.status(), answer.verdict());
            return Err(Error::invalid(format!(
                "there are no steps, since the problem is {status}: {reason}"
            ))
            .into());
        };
        for done in 0..step {
            if replay.step()?.is_none() {
                return Err(Error::invalid(format!(
                    "there is no step {step}; the last is step {done}"
                ))
                .into());
            }
        }
        sketch(&mut replay, self.subject, step, used_only)?.write_dot("residual", out)?;
        Ok(answer.status())
    }
}

fn sketch(
    replay: &mut Replay<'_>,
    subject: Subject<'_>,
    step: u64,
    used_only: bool,
) -> Result<Sketch, Error> {
    let (problem, flows, objective) = (replay.problem, replay.flows(), replay.objective());
    let (model, next) = (&problem.model, replay.step()?);
    let path: BTreeSet<i64> = next
        .iter()
        .flat_map(|next| replay.own_legs(&next.route).map(Leg::number))
        .collect();
    let painter = Painter::new(problem, subject, &flows);

    let edge = |leg: Leg| {
        let (flow, lower) = (
            flows.get(leg.arc.index()),
            model.network.spec(leg.arc).lower,
        );
        let spare = match leg.is_forward {
            true => painter.capacity(leg.arc).map(|capacity| capacity - flow),
            false => Some(flow - lower),
        };
        let look = match (path.contains(&leg.number()), leg.is_forward) {
            (true, true) => Look::Next,
            (true, false) => Look::NextReverse,
            (false, true) => Look::Idle,
            (false, false) => Look::Reverse,
        };
        if spare == Some(0) || used_only && look == Look::Idle && flow == lower {
            return None;
        }
        let (spare, cost) = (
            painter.limit(spare),
            problem.price(model.cost(leg.arc) * leg.sign()).to_string(),
        );
        let ends = leg.ends(&model.network).map(NodeId::index);
        Some(SketchArc {
            label: match problem.is_max_flow() {
                true => spare.clone(),
                false if painter.is_matching || painter.is_grid => cost.clone(),
                false => format!("{spare} @ {cost}"),
            },
            numbers: format!(r#"capacity="{spare}" cost="{cost}" arc="{}""#, leg.number()),
            ..SketchArc::new(leg.arc, ends, look)
        })
    };
    let legs = model.network.arcs().map(Leg::forward);
    let mut edges: Vec<SketchArc> = legs
        .flat_map(|leg| [leg, leg.reversed()])
        .filter_map(edge)
        .collect();
    // Graphviz paints later edges over earlier ones.
    sort_by_wide_key(&mut edges, |edge| edge.look);

    let outflows = model.outflows(&flows);
    let describe = |node: NodeId| {
        let mut drawn = painter.node(node);
        let left = Whole::from(model.network.supply(node)) - outflows.get(node.index());
        let is_endless = model.share(node).is_some_and(|share| share.most.is_none());
        if left != Whole::ZERO && !is_endless && !painter.is_matching && !painter.is_grid {
            drawn.notes.push(match left > Whole::ZERO {
                true => format!("{} left", problem.amount(left)),
                false => format!("{} short", problem.amount(-left)),
            });
        }
        drawn
    };
    let keeps_all = !used_only || matches!(subject, Subject::Board(_));
    let others: Vec<NodeId> = model.network.nodes().filter(|_| keeps_all).collect();

    let quantity = if problem.is_max_flow() {
        "flow"
    } else {
        "cost"
    };
    let outlook = match &next {
        None => "no path is left".to_owned(),
        Some(next) if problem.is_max_flow() => format!(
            "the next path carries {}",
            problem.amount(next.route.amount)
        ),
        Some(next) => format!(
            "the next path carries {} at {} a unit",
            problem.amount(next.route.amount),
            next.unit_cost
        ),
    };
    let steps = plural(step as usize);
    Ok(Sketch {
        caption: format!(
            "residual network after {step} step{steps}, at {quantity} {objective}; {outlook}"
        ),
        meanings: vec![
            (Look::Idle, "can take more"),
            (Look::Reverse, "flow that can be taken back"),
            (Look::Next, "the next path"),
            (Look::NextReverse, "the next path, taking flow back"),
        ],
        key: match problem.is_max_flow() {
            true => "spare capacity".into(),
            false if painter.is_matching || painter.is_grid => "cost".into(),
            false => "spare capacity @ cost".into(),
        },
        ..Sketch::joining(edges, &others, subject, &describe)
    })
}
