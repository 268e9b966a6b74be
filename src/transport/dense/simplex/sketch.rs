//! A smaller problem with one row for each group of like rows, and the same for columns. Its plan,
//! dealt out to the members, is a good first basis (Mérigot, "A multiscale approach to optimal
//! transport", 2011).

use super::start::Left;
use crate::base::order::{self, float_key};
use crate::transport::dense::costs::Costs;
use crate::transport::dense::likeness::GROUP;
use crate::transport::dense::plan::Shipment;

/// A side that is shorter than this is not grouped.
pub(super) const SHORTEST_GROUPED: usize = 32;

/// Nor is one that the other outnumbers by this factor: each of its groups would have many
/// partners, and dealing those out is too rough.
const LOPSIDED: usize = 8;

/// The groups of one side.
pub(super) struct Groups<'a> {
    order: Vec<usize>,
    size: usize,
    amounts: &'a [u64],
    /// The heaviest member of each, whose costs stand for the group's.
    pub leaders: Vec<usize>,
}

impl<'a> Groups<'a> {
    /// `partners` is the length of the other side.
    pub fn new(order: Vec<usize>, amounts: &'a [u64], partners: usize) -> Self {
        let is_short = order.len() < SHORTEST_GROUPED.max(partners / LOPSIDED);
        let size = if is_short { 1 } else { GROUP };
        let heaviest =
            |group: &[usize]| group.iter().copied().max_by_key(|&member| amounts[member]);
        Self {
            leaders: order.chunks(size).filter_map(heaviest).collect(),
            order,
            size,
            amounts,
        }
    }

    pub fn totals(&self) -> Vec<u64> {
        let total = |group: &[usize]| group.iter().map(|&member| self.amounts[member]).sum();
        self.order.chunks(self.size).map(total).collect()
    }

    /// Replaces each shipment's row, a group, by members, and swaps row and column. Each group
    /// becomes a forest, so a forest stays one.
    fn deal(
        &self,
        mut shipments: Vec<Shipment>,
        cost: &dyn Fn(usize, usize) -> f64,
    ) -> Vec<Shipment> {
        order::sort_by_key(&mut shipments, Shipment::key);
        let mut dealt = Vec::with_capacity(shipments.len() + self.order.len());
        let (mut left, mut ranked, mut extras) = (Left::default(), Vec::new(), Vec::new());
        for own in shipments.chunk_by(|one, other| one.row == other.row) {
            let (group, leader) = (own[0].row, self.leaders[own[0].row]);
            let members =
                &self.order[group * self.size..self.order.len().min((group + 1) * self.size)];
            // A member goes first to the partners that it likes better than its leader does.
            for (position, &member) in members.iter().enumerate() {
                let extra = |pair: &Shipment| cost(member, pair.column) - cost(leader, pair.column);
                extras.extend(own.iter().map(extra));
                let mean = extras.iter().sum::<f64>() / own.len() as f64;
                for (edge, extra) in (0..).zip(&extras) {
                    ranked.push((float_key(extra - mean), position as u32, edge));
                }
                extras.clear();
            }
            order::sort(&mut ranked);
            left.supplies.clear();
            left.supplies
                .extend(members.iter().map(|&member| self.amounts[member]));
            left.demands.clear();
            left.demands.extend(own.iter().map(|pair| pair.units));
            for (_, position, edge) in ranked.drain(..) {
                left.ship(position as usize, edge as usize);
            }
            dealt.extend(left.shipments.drain(..).map(|pair| Shipment {
                row: own[pair.column].column,
                column: members[pair.row],
                units: pair.units,
            }));
        }
        dealt
    }
}

/// Turns a plan between groups into one between their members.
pub(super) fn refine(
    costs: &Costs<'_>,
    [rows, columns]: &[Groups<'_>; 2],
    shipments: Vec<Shipment>,
) -> Vec<Shipment> {
    let halfway = rows.deal(shipments, &|row, group| {
        costs.estimate(row, columns.leaders[group])
    });
    columns.deal(halfway, &|column, row| costs.estimate(row, column))
}
