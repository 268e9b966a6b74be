//! Tiny random models, and their answers by trying every flow. Nothing here is shared with the library.

use fastrand::Rng;
use queenflow::{AtMost, NamedArc, ParseError, Problem, Question, Quotas, Supplies};

#[derive(Clone, Copy, Debug)]
pub struct Arc {
    tail: usize,
    head: usize,
    lower: i64,
    pub capacity: Option<i64>,
    cost: i64,
}

#[derive(Clone, Copy, Debug, Default)]
struct Node {
    /// The range of its net outflow.
    least: i64,
    most: i64,
    capacity: Option<i64>,
    fee: i64,
    /// Whether its net outflow above this counts as sent.
    sends_above: Option<i64>,
}

#[derive(Clone, Debug)]
pub struct Sketch {
    pub arcs: Vec<Arc>,
    nodes: Vec<Node>,
    has_sides: bool,
    pub question: Question,
    /// Every cost, fee and price is written times ten to this power.
    pub exponent: i32,
}

const ENDLESS: i64 = 1000;

fn name(node: usize) -> String {
    format!("n{node}")
}

impl Sketch {
    pub fn random(random: &mut Rng) -> Self {
        let mut sketch = Self {
            arcs: Vec::new(),
            nodes: vec![Node::default(); random.usize(2..6)],
            has_sides: random.bool(),
            question: Question::default(),
            exponent: *random.choice(&[0, 0, -2, 300]).unwrap(),
        };
        match sketch.has_sides {
            false => sketch.draw_network(random),
            true => sketch.draw_pairs(random),
        }
        let question = &mut sketch.question;
        question.maximize = random.u8(..3) == 0;
        if question.partial || !question.sources.is_empty() {
            question.flow_limit = (random.u8(..4) == 0).then(|| random.u8(..4).to_string());
            question.break_even = random
                .bool()
                .then(|| format!("{}e{}", random.i64(-2..9), sketch.exponent));
            question.curve = sketch.exponent <= 0 && random.bool();
        }
        sketch
    }

    fn draw_network(&mut self, random: &mut Rng) {
        let count = self.nodes.len();
        self.question.two_way = random.u8(..4) == 0;
        // The first arcs mention every node.
        let rows = if self.question.two_way {
            3
        } else {
            random.usize(3..6)
        };
        self.arcs = Vec::from_iter((0..rows).map(|row| {
            let lower = if random.u8(..8) == 0 {
                random.i64(-1..2)
            } else {
                0
            };
            let mut ends = [2 * row, 2 * row + 1].map(|end| {
                if end < count {
                    end
                } else {
                    random.usize(..count)
                }
            });
            random.shuffle(&mut ends);
            Arc {
                tail: ends[0],
                head: ends[1],
                lower,
                capacity: Some(lower + random.i64(0..3)),
                cost: random.i64(-2..7),
            }
        }));
        let mut supplies = vec![0; count];
        let has_terminals = random.u8(..3) == 0;
        for _ in 0..random.u8(..if has_terminals { 2 } else { 4 }) {
            supplies[random.usize(..count)] += 1;
            supplies[random.usize(..count)] -= i64::from(random.u8(..4) > 0);
        }
        self.draw_amounts(random, &supplies, !has_terminals);
        if has_terminals {
            let mut order = Vec::from_iter(0..count);
            random.shuffle(&mut order);
            let (sources, rest) = order.split_at(random.usize(1..count.min(3)));
            let sinks = &rest[..random.usize(1..=rest.len().min(2))];
            for &source in sources {
                (self.nodes[source].most, self.nodes[source].sends_above) =
                    (ENDLESS, Some(supplies[source]));
            }
            sinks
                .iter()
                .for_each(|&sink| self.nodes[sink].least = -ENDLESS);
            let named = |nodes: &[usize]| nodes.iter().copied().map(name).collect();
            (self.question.sources, self.question.sinks) = (named(sources), named(sinks));
        }
    }

    fn draw_amounts(&mut self, random: &mut Rng, supplies: &[i64], may_be_open: bool) {
        let question = &mut self.question;
        match random.u8(..4) {
            0 if may_be_open => question.at_most = Some(AtMost::Supply),
            1 if may_be_open => question.at_most = Some(AtMost::Demand),
            2 if may_be_open => question.partial = true,
            _ => {}
        }
        let mut table = Supplies::new();
        for (index, (node, &supply)) in self.nodes.iter_mut().zip(supplies).enumerate() {
            let side = if supply > 0 {
                AtMost::Supply
            } else {
                AtMost::Demand
            };
            let other = if question.partial || question.at_most == Some(side) {
                0
            } else {
                supply
            };
            (node.least, node.most) = (supply.min(other), supply.max(other));
            node.sends_above = (may_be_open && supply > 0).then_some(0);
            table = table.supply(&name(index), supply);
            if random.u8(..4) == 0 {
                node.capacity = Some(random.i64(0..3));
                table = table.capacity(&name(index), node.capacity.unwrap());
            }
            if random.u8(..4) == 0 {
                node.fee = random.i64(-1..4);
                table = table.cost(&name(index), format!("{}e{}", node.fee, self.exponent));
            }
        }
        question.supplies = Some(table);
    }

    fn draw_pairs(&mut self, random: &mut Rng) {
        let (count, is_transport) = (self.nodes.len(), random.bool());
        let rows = random.usize(1..count);
        for (tail, head) in (0..rows).flat_map(|row| (rows..count).map(move |column| (row, column)))
        {
            // The first row and column mention every node.
            if tail == 0 || head == rows || random.bool() {
                let capacity = Some(if is_transport { 2 } else { 1 });
                self.arcs.push(Arc {
                    tail,
                    head,
                    lower: 0,
                    capacity,
                    cost: random.i64(-2..7),
                });
            }
        }
        let sign = |node: usize| if node < rows { 1 } else { -1 };
        if is_transport {
            let supplies = Vec::from_iter((0..count).map(|node| sign(node) * random.i64(0..3)));
            return self.draw_amounts(random, &supplies, true);
        }
        let (mut quotas, mut ranges) = (Quotas::new(), vec![(0, 1); count]);
        for node in (0..count).filter(|_| random.bool()).collect::<Vec<_>>() {
            let least = random.u64(0..5) / 2;
            let most = (node >= rows || random.u8(..6) > 0).then(|| least + random.u64(0..3));
            ranges[node] = (least as i64, most.map_or(ENDLESS, |most| most as i64));
            quotas = quotas.quota(&name(node), least, most);
        }
        self.question.quotas = Some(quotas).filter(|quotas| *quotas != Quotas::new());
        self.question.partial = random.bool();
        let totals = [&ranges[..rows], &ranges[rows..]]
            .map(|side| side.iter().map(|range| range.1).sum::<i64>());
        for (node, &(least, most)) in ranges.iter().enumerate() {
            let side = usize::from(node >= rows);
            let is_filled = !self.question.partial && totals[side] <= totals[1 - side];
            let ends = [if is_filled { most } else { least }, most].map(|end| sign(node) * end);
            let sends_above = (node < rows).then_some(0);
            self.nodes[node] = Node {
                least: ends[0].min(ends[1]),
                most: ends[0].max(ends[1]),
                sends_above,
                ..Node::default()
            };
        }
    }

    pub fn problem(&self) -> Problem {
        self.problem_for(&self.question).unwrap()
    }

    pub fn problem_for(&self, question: &Question) -> Result<Problem, ParseError> {
        let cost = |arc: &Arc| format!("{}e{}", arc.cost, self.exponent);
        if self.has_sides {
            let pairs = self
                .arcs
                .iter()
                .map(|arc| (name(arc.tail), name(arc.head), cost(arc)));
            return Problem::from_pairs(pairs, question);
        }
        let arcs = self.arcs.iter().map(|arc| {
            let capacity = arc
                .capacity
                .map_or("inf".into(), |capacity| capacity.to_string());
            NamedArc::new(&name(arc.tail), &name(arc.head))
                .lower(arc.lower)
                .capacity(capacity)
                .cost(cost(arc))
        });
        Problem::from_arcs(arcs, question)
    }

    /// The amount and the cost of the best flow. Needs every capacity to be finite.
    pub fn best(&self) -> Option<(i64, i64)> {
        let question = &self.question;
        let ways_back = self.arcs.iter().map(|&arc| Arc {
            tail: arc.head,
            head: arc.tail,
            ..arc
        });
        let arcs = Vec::from_iter(
            self.arcs
                .iter()
                .copied()
                .chain(ways_back.filter(|_| question.two_way)),
        );
        let mut all_flows = vec![Vec::new()];
        for arc in &arcs {
            let longer = |flows: Vec<i64>| {
                (arc.lower..=arc.capacity.unwrap()).map(move |flow| [&flows[..], &[flow]].concat())
            };
            all_flows = all_flows.into_iter().flat_map(longer).collect();
        }
        let sign = if question.maximize { -1 } else { 1 };
        let price = (question.break_even.as_ref())
            .map(|price| price.split('e').next().unwrap().parse::<i64>().unwrap());
        let feasible = all_flows
            .iter()
            .filter_map(|flows| self.judge(&arcs, flows));
        feasible.min_by_key(|&(amount, cost)| match price {
            Some(price) => (sign * (cost - price * amount), amount),
            None => (-amount, sign * cost),
        })
    }

    /// The amount and the cost of `flows`, if they are allowed.
    fn judge(&self, arcs: &[Arc], flows: &[i64]) -> Option<(i64, i64)> {
        let (mut amount, mut cost) = (0, 0);
        for (index, node) in self.nodes.iter().enumerate() {
            let (mut leaving, mut entering) = (0, 0);
            for (arc, flow) in arcs.iter().zip(flows) {
                if arc.tail == index {
                    leaving += flow;
                    cost += flow * (arc.cost + node.fee);
                }
                entering += if arc.head == index { *flow } else { 0 };
            }
            if !(node.least..=node.most).contains(&(leaving - entering))
                || node.capacity.is_some_and(|most| leaving > most)
            {
                return None;
            }
            amount += node.sends_above.map_or(0, |own| leaving - entering - own);
        }
        let is_balanced = self.question.sources.is_empty() || self.own_supply() == 0;
        let limit = self
            .question
            .flow_limit
            .as_ref()
            .map_or(ENDLESS, |limit| limit.parse().unwrap());
        (is_balanced && amount <= limit).then_some((amount, cost))
    }

    /// With sources and sinks: the sum of the supplies that their flow comes on top of.
    fn own_supply(&self) -> i64 {
        let own = |node: &Node| {
            if node.most == ENDLESS {
                node.least
            } else {
                node.most
            }
        };
        self.nodes.iter().map(own).sum()
    }

    /// Lifts some capacities of a network, to `capacity`.
    pub fn widened(&self, seed: u64, capacity: Option<i64>) -> Self {
        let (mut sketch, random) = (self.clone(), &mut Rng::with_seed(seed));
        sketch.question.curve = false;
        for arc in sketch
            .arcs
            .iter_mut()
            .filter(|_| !self.has_sides && random.u8(..3) > 0)
        {
            arc.capacity = capacity;
        }
        sketch
    }
}
