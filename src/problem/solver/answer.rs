//! The answer to a Solver model, in the terms of its workbook.

use super::{Rule, SolverModel, Wording};
use crate::base::diagnostic::Kind;
use crate::base::{
    ArcId, Diagnostic, Error, Exact, NodeId, SHOWN, Setting, Whole, isolated, listed, order,
};
use crate::problem::{Answer, Blank, Endless, ModelOutcome, Problem, Shortfall};
use crate::solve::membership;

impl Problem {
    pub(crate) fn solver_model(&self) -> Option<&SolverModel> {
        self.account.solver.as_deref()
    }

    /// What the objective of a Solver model is, which need not be a cost.
    pub(in crate::problem) fn solver_goal(&self) -> Option<&'static str> {
        Some(match self.solver_model()?.has_target {
            true => "value",
            false if self.question.maximize => "maximum",
            false => "minimum",
        })
    }

    /// The hubs that give or take one more unit of a node's fixed amount. In a Solver model the
    /// outside does both.
    pub(crate) fn partners(&self, node: NodeId, hubs: [Option<NodeId>; 2]) -> [Option<NodeId>; 2] {
        let model = self
            .solver_model()
            .filter(|model| node.index() < model.constraint_nodes);
        match model.and_then(|model| model.outside) {
            None => hubs,
            outside if self.model.fixed(node) < 0 => [outside, None],
            outside => [None, outside],
        }
    }

    /// Whether the node's supply is only the upper limit that an inequality of a Solver model sets.
    pub(in crate::problem) fn may_keep_supply(&self, node: NodeId) -> bool {
        let is_open = |model: &SolverModel| {
            model
                .fixed
                .binary_search_by_key(&node, |fixed| fixed.0)
                .is_err()
        };
        self.model.fixed(node) > 0 && self.solver_model().is_some_and(is_open)
    }

    /// The arcs of a Solver model that have this cell, or these labels.
    pub(in crate::problem) fn arcs_called(&self, name: &str) -> Vec<ArcId> {
        let plain = |text: &str| text.replace([' ', '$'], "").to_lowercase();
        let (Some(model), wanted) = (self.solver_model(), plain(name)) else {
            return Vec::new();
        };
        let names = |arc| {
            model
                .arc_cell(arc)
                .into_iter()
                .chain([model.arc_label(arc, "->")])
        };
        let arcs = self.model.network.arcs();
        arcs.filter(|&arc| names(arc).any(|known| plain(&known) == wanted))
            .collect()
    }

    /// For a Solver model, the extension that its [filled copy](Answer::write_xlsx) must have:
    /// `xlsm` if the workbook may hold macros, and otherwise `xlsx`.
    pub fn filled_copy_extension(&self) -> Option<&'static str> {
        Some(if self.solver_model()?.has_macros {
            "xlsm"
        } else {
            "xlsx"
        })
    }
}

impl Answer {
    /// For a Solver model, the address and the optimal value of each changing cell, such as `B9`,
    /// or `Plan!B9` off the model's own sheet. Nothing for other problems, or without an optimum.
    pub fn cells(&self) -> impl Iterator<Item = (String, Exact)> {
        let arcs = (0..).map(ArcId).zip(self.cell_units());
        arcs.filter_map(|(arc, units)| {
            Some((
                self.problem.solver_model()?.arc_cell(arc)?,
                self.problem.amount(units),
            ))
        })
    }

    /// The value of each changing cell, in the network's units.
    pub(crate) fn cell_units(&self) -> Vec<Whole> {
        let (Some(solver), Some(optimum)) = (self.problem.solver_model(), self.optimum()) else {
            return Vec::new();
        };
        let mut units = Vec::from_iter(
            optimum
                .flows
                .iter()
                .take(solver.changing_count)
                .map(Whole::from),
        );
        for &(arc, twin) in &solver.twins {
            units[arc.index()] = units[arc.index()].clone() - optimum.flows.get(twin.index());
        }
        units
    }

    /// Stops if the answer rests on a cost that the workbook does not give.
    pub(in crate::problem) fn check_costs_are_given(&self) -> Result<(), Error> {
        let Some(solver) = self
            .problem
            .solver_model()
            .filter(|solver| !solver.unpriced.is_empty())
        else {
            return Ok(());
        };
        let mut is_used = Vec::from_iter(
            self.cell_units()
                .into_iter()
                .map(|units| units != Whole::ZERO),
        );
        if let ModelOutcome::Unbounded(endless) = &self.outcome {
            is_used = vec![false; solver.arcs.len()];
            endless
                .arcs
                .iter()
                .for_each(|arc| is_used[arc.index()] = true);
        }
        let used = Vec::from_iter(
            solver
                .unpriced
                .iter()
                .filter(|(arc, _)| is_used.get(arc.index()) == Some(&true)),
        );
        if used.is_empty() {
            return Ok(());
        }
        let lanes = listed(used.iter().map(|(arc, _)| solver.arc_name(*arc, "->")));
        let costs = listed(used.iter().map(|(_, cost)| solver.sheets.cell(*cost)));
        let setting = |blank: Blank| vec![Setting::variant("blank", "Blank", blank)];
        let cause = match used.len() {
            1 => format!("the best plan uses {lanes}, but its cost, {costs}, holds no number"),
            _ => format!("the best plan uses {lanes}, but their costs, {costs}, hold no number"),
        };
        Err(Error::invalid(
            (Diagnostic::from(cause).of_kind(Kind::Ambiguous))
                .with_remedy("If a lane without a cost is closed", setting(Blank::Closed))
                .with_remedy("If it costs 0, as Excel has it", setting(Blank::Free)),
        ))
    }

    /// How the plan that the workbook holds compares with the optimum.
    pub(crate) fn describe_saved_plan(&self) -> Option<String> {
        let solver = self.problem.solver_model()?;
        let (plan, best) = (solver.plan.as_ref()?, self.objective()?);
        let own = &plan.objective;
        if !plan.broken.is_empty() {
            let broken = solver.list(plan.broken.clone());
            return Some(format!(
                "the workbook's own plan is not feasible: it breaks {broken}"
            ));
        }
        let (verb, gain) = match self.problem.question.maximize {
            true => ("gains", best.clone() - own.clone()),
            false => ("saves", own.clone() - best.clone()),
        };
        // Solver leaves such values as 44.9999999999998 in the cells.
        let is_noise = !(gain.to_f64() > 1e-12 * best.to_f64().abs()
            || gain.to_i128().is_some_and(|gain| gain > 0));
        Some(match is_noise || solver.has_target {
            true => "the workbook's own plan is feasible, and optimal already".to_owned(),
            false => {
                format!("the workbook's own plan is feasible, at {own}; the optimum {verb} {gain}")
            }
        })
    }
}

impl SolverModel {
    /// Why there is no optimum, if there is none.
    pub(in crate::problem) fn explain(&self, answer: &Answer) -> Option<String> {
        match &answer.outcome {
            ModelOutcome::Optimal(_) => None,
            ModelOutcome::Infeasible(shortfall) => {
                Some(self.explain_conflict(&answer.problem, shortfall))
            }
            ModelOutcome::Unbounded(endless) => Some(self.explain_endless(endless)),
        }
    }

    /// The constraints behind the supplies within a cut, and behind the bounds across it.
    fn explain_conflict(&self, problem: &Problem, shortfall: &Shortfall) -> String {
        if let [_, more @ ..] = &self.contradiction[..] {
            let verb = if more.is_empty() {
                "cannot hold, whatever the changing cells are"
            } else {
                "contradict each other"
            };
            return format!("{} {verb}", self.list(self.contradiction.clone()));
        }
        let network = &problem.model.network;
        let inside = membership(network, &shortfall.nodes);
        let holds_outside = self.outside.is_some_and(|outside| inside[outside.index()]);
        let fixed = self
            .fixed
            .iter()
            .filter(|(node, _)| inside[node.index()] != holds_outside);
        let mut rules = Vec::from_iter(fixed.map(|&(_, rule)| rule));
        for (arc, origin) in network.arcs().zip(&self.arcs) {
            let [leaves, enters] = [network.tail(arc), network.head(arc)]
                .map(|end| inside[end.index()] == shortfall.is_surplus);
            // That a changing cell is not negative goes without saying.
            let is_plain =
                !leaves && arc.index() < self.changing_count && network.spec(arc).lower == 0;
            rules.extend(
                origin.rules[usize::from(leaves)].filter(|_| leaves != enters && !is_plain),
            );
        }
        let verb = if rules.len() == 1 {
            "this constraint is missed"
        } else {
            "these constraints conflict,"
        };
        format!(
            "{verb} by {}: {}",
            problem.amount(shortfall.gap()),
            self.list(rules)
        )
    }

    fn explain_endless(&self, endless: &Endless) -> String {
        let own = |arc: ArcId| {
            self.twins
                .iter()
                .find(|pair| pair.1 == arc)
                .map_or(arc, |pair| pair.0)
        };
        let cells = Vec::from_iter(
            endless
                .arcs
                .iter()
                .map(|&arc| own(arc))
                .filter(|arc| arc.index() < self.changing_count),
        );
        let cells = listed(cells.into_iter().map(|arc| self.arc_name(arc, "->")));
        format!("no constraint keeps {cells} from improving the objective without end")
    }

    /// A constraint of which every rule is meant goes by its ranges.
    fn list(&self, mut rules: Vec<Rule>) -> String {
        order::sort_by_key(&mut rules, |rule| {
            order::pair_key(rule.constraint, rule.offset)
        });
        rules.dedup();
        let mut items = Vec::new();
        for group in rules.chunk_by(|one, other| one.constraint == other.constraint) {
            let constraint = &self.constraints[group[0].constraint as usize];
            let is_all = |side: &Wording| matches!(side, Wording::Cells(area) if area.count() == group.len() as u64);
            if group.len() > 1 && constraint.sides.iter().any(is_all) {
                items.push(constraint.describe(None, &self.sheets));
                continue;
            }
            for &rule in group {
                let stated = constraint.describe(Some(rule.offset), &self.sheets);
                let shown = self.rule_labels.iter().take_while(|_| items.len() < SHOWN);
                items.push(match shown.filter(|labelled| labelled.0 == rule).last() {
                    Some(&(_, label)) => {
                        format!("{stated} ({})", isolated(&self.labels[label as usize]))
                    }
                    None => stated,
                });
            }
        }
        listed(items.into_iter())
    }
}
