//! Brings the arcs' costs, the nodes' fees and the break-even price to one scale and one sign.

use super::Statement;
use crate::base::{Decimal, Diagnostic, NodeId, Setting, message};
use crate::network::Column;
use crate::problem::{Aim, BREAK_EVEN_MARGIN, Passage, Pooled, Whole, WideCosts};

impl Statement<'_> {
    /// `capacities` are those of the passages, and `pooled` the rows of a pool with its cost.
    pub(super) fn settle_costs(
        &mut self,
        capacities: Vec<Option<i128>>,
        pooled: Option<(Vec<NodeId>, Decimal)>,
    ) -> Result<(), Diagnostic> {
        let price = self.question.break_even.as_deref().map(str::trim);
        let price = price
            .map(|text| self.draft.number("break-even price", text))
            .transpose()?;
        self.recorded.break_even = price.map(|price| price.to_string());
        let others = self.passages.iter().map(|passage| passage.2).chain(price);
        let needed = others
            .chain(pooled.as_ref().map(|pooled| pooled.1))
            .map(Decimal::places)
            .fold(self.draft.scale.costs, u32::max);
        let places = needed + u32::from(price.is_some());
        let signed = |cost: Decimal| if self.question.maximize { -cost } else { cost };

        let before = std::mem::replace(&mut self.draft.scale.costs, places);
        let (costs, mut wide) = (&mut self.draft.network.costs, self.draft.wide_costs.take());
        if wide.is_none() && (places > before || self.question.maximize) {
            let stated = costs.iter().map(|units| Decimal::new(units, before));
            let narrow: Option<Column> = stated
                .clone()
                .map(|cost| signed(cost).units(places))
                .collect();
            wide = narrow.is_none().then(|| stated.collect());
            *costs = narrow.unwrap_or(Column::Zeros(costs.len()));
        }
        self.model.wide_costs = wide.map(|costs| WideCosts {
            costs: costs.into_iter().map(signed).collect(),
            places,
        });

        let scaled = |cost| Whole::scaled(signed(cost), places);
        let passages = self.passages.iter().zip(capacities);
        self.model.passages = passages
            .map(|(&(node, _, fee), capacity)| Passage {
                node,
                capacity,
                fee: scaled(fee),
            })
            .collect();
        if let Some((rows, cost)) = pooled {
            let (cost, units) = (signed(cost), scaled(cost));
            if self.model.wide_costs.is_none() && units.small().is_none() {
                return Err(message!(
                    "{} has too many digits beside the other costs",
                    Setting::UNLISTED
                )
                .into());
            }
            self.model.rules.pooled = Some(Pooled { rows, cost, units });
        }
        if let Some(price) = price {
            self.model.aim = Aim::BreakEven(scaled(price) - BREAK_EVEN_MARGIN);
        }
        Ok(())
    }
}
