//! Random models against trying every plan.
//!
//! `QUEENFLOW_SOLVER_MODELS` sets how many there are.

use fastrand::Rng;
use queenflow::{Question, Status};

use super::workbook::{Workbook, address};

/// Each changing cell is a whole number from -1 to 1, or from 0 to 2.
struct Model {
    lowers: Vec<i32>,
    costs: Vec<i32>,
    rows: Vec<Row>,
}

struct Row {
    factors: Vec<i32>,
    relation: &'static str,
    limit: i32,
}

fn dot(factors: &[i32], plan: &[i32]) -> i32 {
    factors
        .iter()
        .zip(plan)
        .map(|(factor, value)| factor * value)
        .sum()
}

impl Model {
    /// Most limits are met by one plan, so that most models are feasible.
    fn new(matrix: Vec<Vec<i32>>, random: &mut Rng) -> Self {
        let lowers = Vec::from_iter(matrix[0].iter().map(|_| -i32::from(random.u8(..4) == 0)));
        let plan = Vec::from_iter(lowers.iter().map(|lower| lower + random.i32(0..3)));
        let costs = plan
            .iter()
            .map(|_| random.i32(1..9) * [-1, 1][random.usize(..2)])
            .collect();
        let row = |factors: Vec<i32>| Row {
            relation: ["<=", "=", ">="][random.usize(..3)],
            limit: dot(&factors, &plan)
                + if random.u8(..12) == 0 {
                    random.i32(-3..4)
                } else {
                    0
                },
            factors,
        };
        let rows = matrix.into_iter().map(row).collect();
        Self {
            lowers,
            costs,
            rows,
        }
    }

    fn allows(&self, plan: &[i32]) -> bool {
        let holds = |row: &Row| match (row.relation, dot(&row.factors, plan) - row.limit) {
            ("<=", excess) => excess <= 0,
            (">=", excess) => excess >= 0,
            (_, excess) => excess == 0,
        };
        self.rows.iter().all(holds)
            && plan
                .iter()
                .zip(&self.lowers)
                .all(|(value, lower)| (0..3).contains(&(value - lower)))
    }

    fn least_cost(&self) -> Option<i32> {
        let plan = |code: i32| {
            Vec::from_iter(
                (0..)
                    .zip(&self.lowers)
                    .map(|(place, lower)| lower + code / 3i32.pow(place) % 3),
            )
        };
        let plans = (0..3i32.pow(self.lowers.len() as u32)).map(plan);
        plans
            .filter(|plan| self.allows(plan))
            .map(|plan| dot(&self.costs, &plan))
            .min()
    }

    /// Rows are scaled and shifted, and some are written as a change to the row before.
    fn workbook(&self, random: &mut Rng) -> Workbook {
        let count = self.costs.len();
        let line = |row| format!("{}:{}", address(row, 0), address(row, count - 1));
        let numbers = |numbers: &[i32], more: i32| {
            Vec::from_iter(numbers.iter().map(|number| (number + more).to_string())).join("|")
        };
        let mut workbook = (Workbook::new().cells("A2", &numbers(&self.lowers, 0)))
            .cells("A3", &numbers(&self.lowers, 2))
            .cells("A4", &numbers(&self.costs, 0))
            .cells("A5", &format!("=SUMPRODUCT({},{})", line(0), line(3)))
            .minimize("A5", &line(0))
            .subject_to(&format!("{} >= {}", line(0), line(1)))
            .subject_to(&format!("{} <= {}", line(0), line(2)));
        let mut before = None;
        for (number, row) in (6..).zip(&self.rows) {
            let (mut factors, mut formula) = (row.factors.clone(), "=0".to_owned());
            if let Some(before) = before.replace(&row.factors).filter(|_| random.u8(..3) == 0) {
                factors
                    .iter_mut()
                    .zip(before)
                    .for_each(|(factor, before)| *factor -= before);
                formula = format!("=A{}", number - 1);
            }
            formula
                .extend((0..count).map(|cell| format!("{:+}*{}", factors[cell], address(0, cell))));
            let (scale, shift) = (random.i32(1..8), random.i32(0..9));
            let cells = format!(
                "{formula} | ={shift}+A{number}/{scale} | =({})/{scale}+{shift}",
                row.limit
            );
            workbook =
                workbook
                    .cells(&format!("A{number}"), &cells)
                    .subject_to(&match random.bool() {
                        true => format!("A{number} {} {}", row.relation, row.limit),
                        false => format!("B{number} {} C{number}", row.relation),
                    });
        }
        workbook
    }

    /// `false` if it is refused.
    fn check(&self, random: &mut Rng, is_small: bool) -> bool {
        let answer = match self.workbook(random).ask(&Question::default()) {
            Ok(answer) => answer,
            Err(message) => {
                assert!(message.contains("no network can hold"), "{message}");
                return false;
            }
        };
        let whole = |number: queenflow::Exact| number.to_i128().unwrap() as i32;
        let (plan, cost) = (
            Vec::from_iter(answer.cells().map(|(_, value)| whole(value))),
            answer.objective().map(whole),
        );
        if answer.status() == Status::Optimal {
            assert!(self.allows(&plan) && cost == Some(dot(&self.costs, &plan)));
        }
        assert!(!is_small || cost == self.least_cost());
        true
    }
}

/// A row for each edge of a random tree, and a column for each of some paths in it. Every matrix
/// that a network can hold is such a one.
fn network_matrix(rows: usize, columns: usize, random: &mut Rng) -> Vec<Vec<i32>> {
    let reach = random.usize(1..=rows);
    let parents =
        Vec::from_iter((0..rows).map(|edge| random.usize(edge.saturating_sub(reach)..=edge)));
    let mut matrix = vec![vec![0; columns]; rows];
    for (column, sign) in (0..columns).flat_map(|column| [(column, 1), (column, -1)]) {
        let mut vertex = random.usize(..=rows);
        while vertex > 0 {
            matrix[vertex - 1][column] += sign;
            vertex = parents[vertex - 1];
        }
    }
    for row in matrix.iter_mut().filter(|_| random.bool()) {
        row.iter_mut().for_each(|factor| *factor = -*factor);
    }
    random.shuffle(&mut matrix);
    matrix
}

fn seeds() -> impl Iterator<Item = Rng> {
    let count = std::env::var("QUEENFLOW_SOLVER_MODELS").map_or(40, |count| count.parse().unwrap());
    (0..count).map(|seed| {
        println!("seed {seed}");
        Rng::with_seed(seed)
    })
}

#[test]
fn every_network_is_found_and_solved() {
    for mut random in seeds() {
        for (rows, columns) in [
            (random.usize(1..8), random.usize(2..7)),
            (random.usize(6..20), random.usize(8..25)),
        ] {
            let model = Model::new(network_matrix(rows, columns, &mut random), &mut random);
            assert!(model.check(&mut random, columns < 7));
        }
    }
}

#[test]
fn any_other_model_is_refused_or_solved_rightly() {
    let mut refusals = 0;
    for mut random in seeds() {
        let mut matrix = network_matrix(random.usize(2..6), 6, &mut random);
        matrix.push((0..6).map(|_| random.i32(-1..2)).collect());
        refusals += usize::from(!Model::new(matrix, &mut random).check(&mut random, true));
    }
    assert!(refusals > 0);
}
