//! Tiny random problems, and their answers by trying every flow or matching.

use std::collections::BTreeMap;

use fastrand::Rng;
use queenflow::{Format, Problem, Question};

#[derive(Clone, Copy, Debug)]
pub struct Arc {
    pub tail: usize,
    pub head: usize,
    pub lower: i64,
    pub capacity: Option<i64>,
    pub cost: i64,
}

/// A network whose source, where it has one, is the first node, and whose sink is the second.
#[derive(Clone, Debug)]
pub struct Sketch {
    pub supplies: Vec<i64>,
    pub arcs: Vec<Arc>,
    pub question: Question,
}

/// For each amount that can be sent or matched, the best cost.
pub type Costs = BTreeMap<i64, i64>;

fn keep_best(costs: &mut Costs, question: &Question, amount: i64, cost: i64) {
    let limit = question
        .flow_limit
        .as_ref()
        .map_or(i64::MAX, |limit| limit.parse().unwrap());
    if (0..=limit).contains(&amount) {
        let best = costs.entry(amount).or_insert(cost);
        *best = if question.maximize {
            cost.max(*best)
        } else {
            cost.min(*best)
        };
    }
}

/// Asks for everything, or for as much as possible with the curve.
pub fn random_question(random: &mut Rng, mut question: Question, is_open: bool) -> Question {
    question.maximize = random.bool();
    question.partial = is_open && question.sources.is_empty();
    question.curve = is_open;
    question.flow_limit = (is_open && random.u8(..3) == 0).then(|| random.u8(..4).to_string());
    question
}

impl Sketch {
    pub fn random(random: &mut Rng, with_unlimited: bool) -> Self {
        let nodes = random.usize(2..5);
        let mut supplies = vec![0; nodes];
        for _ in 0..random.u8(..4) {
            supplies[random.usize(..nodes)] += 1;
            supplies[random.usize(..nodes)] -= i64::from(random.u8(..8) > 0);
        }
        let arcs = (0..random.u8(..7)).map(|_| {
            let lower = if random.u8(..5) == 0 {
                random.i64(-2..3)
            } else {
                0
            };
            Arc {
                tail: random.usize(..nodes),
                head: random.usize(..nodes),
                lower,
                capacity: (!with_unlimited || random.bool()).then(|| lower + random.i64(0..4)),
                cost: random.i64(-4..9),
            }
        });
        let arcs = arcs.collect();
        let question = match random.u8(..4) {
            0 => random_question(random, Question::default(), false),
            1 => random_question(random, Question::default(), true),
            _ => random_question(random, crate::problems::between("1", "2"), true),
        };
        Self {
            supplies,
            arcs,
            question,
        }
    }

    pub fn problem(&self) -> Problem {
        let mut text = format!("p min {} {}\n", self.supplies.len(), self.arcs.len());
        for (supply, node) in self.supplies.iter().zip(1..) {
            text += &format!("n {node} {supply}\n");
        }
        for Arc {
            tail,
            head,
            lower,
            capacity,
            cost,
        } in &self.arcs
        {
            let capacity = capacity.map_or("inf".into(), |capacity| capacity.to_string());
            text += &format!("a {} {} {lower} {capacity} {cost}\n", tail + 1, head + 1);
        }
        crate::problems::read(text, Format::Dimacs, &self.question).unwrap()
    }

    /// Needs every capacity to be finite.
    pub fn costs(&self) -> Costs {
        let mut costs = Costs::new();
        self.try_flows(&self.arcs, &mut vec![0; self.supplies.len()], 0, &mut costs);
        costs
    }

    fn try_flows(&self, arcs: &[Arc], outflow: &mut [i64], cost: i64, costs: &mut Costs) {
        let Some((arc, rest)) = arcs.split_first() else {
            if let Some(amount) = self.amount(outflow) {
                keep_best(costs, &self.question, amount, cost);
            }
            return;
        };
        for flow in arc.lower..=arc.capacity.unwrap() {
            outflow[arc.tail] += flow;
            outflow[arc.head] -= flow;
            self.try_flows(rest, outflow, cost + flow * arc.cost, costs);
            outflow[arc.tail] -= flow;
            outflow[arc.head] += flow;
        }
    }

    /// What these net outflows send, if the question allows them.
    fn amount(&self, outflow: &[i64]) -> Option<i64> {
        let pairs = || outflow.iter().zip(&self.supplies);
        if self.question.partial {
            let allowed =
                pairs().all(|(out, &supply)| (supply.min(0)..=supply.max(0)).contains(out));
            return allowed.then(|| outflow.iter().filter(|&&out| out > 0).sum());
        }
        let extra: Vec<i64> = pairs().map(|(out, supply)| out - supply).collect();
        let sent = if !self.question.sources.is_empty() {
            extra[0]
        } else {
            0
        };
        (extra[..2] == [sent, -sent] && extra[2..].iter().all(|&rest| rest == 0)).then_some(sent)
    }
}

/// A cost matrix in which `None` forbids a pair.
pub type Matrix = Vec<Vec<Option<i64>>>;

pub fn random_matrix(random: &mut Rng) -> Matrix {
    let (rows, columns) = (random.usize(1..6), random.usize(1..6));
    let mut cell = || random.bool().then(|| random.i64(-9..30));
    (0..rows)
        .map(|_| (0..columns).map(|_| cell()).collect())
        .collect()
}

pub fn matrix_problem(matrix: &Matrix, question: &Question) -> Problem {
    let cell = |cost: &Option<i64>| cost.map_or("inf".into(), |cost| cost.to_string());
    let rows = matrix
        .iter()
        .map(|row| row.iter().map(cell).collect::<Vec<_>>().join(",") + "\n");
    crate::problems::read(rows.collect::<String>(), Format::Matrix, question).unwrap()
}

pub fn matching_costs(matrix: &Matrix, question: &Question) -> Costs {
    let mut states = vec![(0u32, 0)];
    for row in matrix {
        for (taken, sum) in states.clone() {
            let free = row
                .iter()
                .enumerate()
                .filter(|(column, _)| taken >> column & 1 == 0);
            states.extend(
                free.filter_map(|(column, cost)| Some((taken | 1 << column, sum + (*cost)?))),
            );
        }
    }
    let mut costs = Costs::new();
    for (taken, cost) in states {
        let pairs = taken.count_ones() as usize;
        if question.partial || pairs == matrix.len().min(matrix[0].len()) {
            keep_best(&mut costs, question, pairs as i64, cost);
        }
    }
    costs
}

/// The first and last points, and those at which the slope changes.
pub fn corners(costs: &Costs) -> Vec<(i64, i64)> {
    let bends = |&(&amount, &cost): &(&i64, &i64)| {
        let neighbours = costs.get(&(amount - 1)).zip(costs.get(&(amount + 1)));
        neighbours.is_none_or(|(before, after)| before + after != 2 * cost)
    };
    costs
        .iter()
        .filter(bends)
        .map(|(&amount, &cost)| (amount, cost))
        .collect()
}
