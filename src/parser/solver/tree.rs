//! Finds the network in a system of equations.
//!
//! The equations describe a network if they can be arranged as the edges of a tree, so that the
//! equations of each variable form a path. Each equation then states the net outflow of the nodes
//! below its edge, and each variable is an arc between the ends of its path. If no variable is in
//! more than two equations, the tree is a star and each equation is one node's balance.

use std::collections::VecDeque;

use super::bridges::{self, Groups};
use super::program::Term;
use super::ratio::Ratio;
use crate::base::order;

/// The terms add up to the constant.
pub(super) struct Equation {
    pub(super) terms: Vec<Term>,
    pub(super) constant: Ratio,
}

/// There is a node for each equation. `None` is the root, which makes up the balance.
pub(super) struct Graph {
    /// The tail and the head of each variable.
    pub(super) ends: Vec<[Option<u32>; 2]>,
    pub(super) supplies: Vec<Ratio>,
    /// For each node, one that stands for its connected part. A part may be mirrored as a whole.
    pub(super) parts: Vec<u32>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Failure {
    NoNetwork,
    PastTheLimit,
}

/// Steps that the search may take, which is quadratic at worst.
pub(super) struct Allowance(u64);

impl Allowance {
    pub(super) const STEPS: u64 = 500_000_000;

    pub(super) fn spend(&mut self, steps: usize) -> Result<(), Failure> {
        self.0 = self
            .0
            .checked_sub(steps as u64)
            .ok_or(Failure::PastTheLimit)?;
        Ok(())
    }
}

/// The equations of one variable, each with whether the variable is subtracted there.
type Column = Vec<(u32, bool)>;

pub(super) fn find_network(equations: &[Equation], variables: usize) -> Result<Graph, Failure> {
    let mut columns = vec![Column::new(); variables];
    for (row, equation) in (0..).zip(equations) {
        for &(variable, is_subtracted) in &equation.terms {
            columns[variable as usize].push((row, is_subtracted));
        }
    }
    let mut constants = Vec::from_iter(equations.iter().map(|equation| equation.constant.clone()));
    let is_star = |columns: &[Column]| columns.iter().all(|column| column.len() <= 2);
    let mut allowance = Allowance(Allowance::STEPS);
    if !is_star(&columns) {
        eliminate(equations, &mut columns, &mut constants, &mut allowance)?;
    }
    let parents = match is_star(&columns) {
        true => vec![None; equations.len()],
        false => {
            let paths = columns.iter().filter(|column| column.len() > 1);
            let paths = paths.map(|column| column.iter().map(|entry| entry.0).collect());
            bridges::arrange(equations.len(), paths.collect(), &mut allowance)?
        }
    };
    orient(&columns, &constants, &parents).ok_or(Failure::NoNetwork)
}

/// Subtracts each equation from those that hold all its shared variables, as a hub's throughput
/// from its balance. That keeps a network a network, and leaves most real models as a star in
/// about linear time. Each step leaves fewer terms than before.
fn eliminate(
    equations: &[Equation],
    columns: &mut [Column],
    constants: &mut [Ratio],
    allowance: &mut Allowance,
) -> Result<(), Failure> {
    // A row lists the variables that it has, and some that it has lost.
    let mut rows = Vec::from_iter(
        equations
            .iter()
            .map(|equation| Vec::from_iter(equation.terms.iter().map(|term| term.0))),
    );
    let mut queue = Vec::from_iter(0..rows.len() as u32);
    order::sort_by_key(&mut queue, |&row| rows[row as usize].len() as u64);
    let (mut queue, mut is_queued) = (VecDeque::from(queue), vec![true; rows.len()]);
    // For each other row, the shared variables of like sign less those of unlike sign.
    let mut agreements = vec![0isize; rows.len()];
    while let Some(row) = queue.pop_front() {
        is_queued[row as usize] = false;
        let mut variables = std::mem::take(&mut rows[row as usize]);
        order::sort_by_key(&mut variables, |&variable| variable.into());
        variables.dedup();
        let (mut shared, mut own, mut others) = (Vec::new(), Vec::new(), Vec::new());
        for variable in variables {
            let column = &columns[variable as usize];
            allowance.spend(column.len())?;
            let Some(&(_, sign)) = column.iter().find(|entry| entry.0 == row) else {
                continue;
            };
            rows[row as usize].push(variable);
            if column.len() == 1 {
                own.push((variable, sign))
            } else {
                shared.push(variable)
            }
            for &(other, other_sign) in column.iter().filter(|entry| entry.0 != row) {
                others.extend((agreements[other as usize] == 0).then_some(other));
                agreements[other as usize] += if sign == other_sign { 1 } else { -1 };
            }
        }
        let helps = shared.len() > own.len()
            && shared
                .iter()
                .any(|&variable| columns[variable as usize].len() > 2);
        let holds_all = |other: u32| agreements[other as usize].unsigned_abs() == shared.len();
        for &other in others.iter().filter(|&&other| helps && holds_all(other)) {
            let (other, is_alike) = (other as usize, agreements[other as usize] > 0);
            let constant = &constants[row as usize];
            constants[other] = if is_alike {
                &constants[other] - constant
            } else {
                &constants[other] + constant
            };
            for &(variable, sign) in &own {
                columns[variable as usize].push((other as u32, sign != is_alike));
                rows[other].push(variable);
            }
            if !std::mem::replace(&mut is_queued[other], true) {
                queue.push_back(other as u32);
            }
        }
        for &variable in shared.iter().filter(|_| helps) {
            columns[variable as usize].retain(|entry| !holds_all(entry.0));
        }
        others
            .into_iter()
            .for_each(|other| agreements[other as usize] = 0);
    }
    Ok(())
}

/// Negates equations until each variable goes up one branch of the tree and down another. It
/// checks that the tree fits, so no answer rests on how that was found.
fn orient(columns: &[Column], constants: &[Ratio], parents: &[Option<u32>]) -> Option<Graph> {
    let mut signs = Groups::new(parents.len());
    // For each row of the current column: its sign there, and whether a row below it is there too.
    let mut marks = vec![None::<(bool, bool)>; parents.len()];
    let mut tips = Vec::with_capacity(columns.len());
    for column in columns {
        column
            .iter()
            .for_each(|&(row, sign)| marks[row as usize] = Some((sign, false)));
        let mut tops = [None::<(u32, bool)>; 2];
        for &(row, sign) in column {
            let parent = parents[row as usize];
            let is_consistent = match (
                parent.and_then(|parent| Some((parent, marks[parent as usize].as_mut()?))),
                tops,
            ) {
                (Some((parent, (parent_sign, is_passed))), _) => {
                    !std::mem::replace(is_passed, true)
                        && signs.join(row, parent, sign != *parent_sign)
                }
                (None, [None, _]) => tops[0].replace((row, sign)).is_none(),
                (None, [Some((other, other_sign)), _]) => {
                    tops[1].replace((row, sign)).is_none()
                        && parents[other as usize] == parent
                        && signs.join(row, other, sign == other_sign)
                }
            };
            is_consistent.then_some(())?;
        }
        let mut lowest = column
            .iter()
            .filter(|entry| matches!(marks[entry.0 as usize].take(), Some((_, false))));
        let apex = tops[0].and_then(|(row, _)| parents[row as usize]);
        tips.push(([lowest.next().copied(), lowest.next().copied()], apex));
        lowest.for_each(drop);
    }

    let (parts, is_negated): (Vec<u32>, Vec<bool>) =
        (0..parents.len() as u32).map(|row| signs.find(row)).unzip();
    let ends = tips.into_iter().map(|(lowest, apex)| {
        let mut ends = [apex; 2];
        for (row, sign) in lowest.into_iter().flatten() {
            ends[usize::from(sign != is_negated[row as usize])] = Some(row);
        }
        ends
    });
    let mut supplies = vec![Ratio::ZERO; parents.len()];
    for (row, constant) in constants.iter().enumerate() {
        let outflow = if is_negated[row] {
            -constant
        } else {
            constant.clone()
        };
        supplies[row] = &supplies[row] + &outflow;
        if let Some(parent) = parents[row] {
            supplies[parent as usize] = &supplies[parent as usize] - &outflow;
        }
    }
    // A node moves with its parent, since the two share the supply below it.
    let mut joined = Groups::new(parents.len());
    for (row, parent) in (0..).zip(parents) {
        joined.unite(row, parts[row as usize]);
        joined.unite(row, parent.unwrap_or(row));
    }
    Some(Graph {
        ends: ends.collect(),
        supplies,
        parts: (0..parents.len() as u32)
            .map(|row| joined.find(row).0)
            .collect(),
    })
}
