//! Brings a network in fractions to the decimals that every reader hands on.

use super::network::Flows;
use super::ratio::Ratio;
use crate::base::{Decimal, Diagnostic, NodeId, Setting};
use crate::parser::draft::Draft;

fn too_long() -> Diagnostic {
    let error =
        Diagnostic::from("the model's numbers have too many digits for exact 128-bit arithmetic");
    error.with_remedy("To round them", vec![Setting::DECIMALS.to(9)])
}

impl Flows {
    fn amounts(&mut self) -> impl Iterator<Item = &mut Ratio> {
        let bounds = self
            .arcs
            .iter_mut()
            .flat_map(|arc| [&mut arc.lower].into_iter().chain(&mut arc.capacity));
        self.supplies.iter_mut().chain(bounds)
    }

    /// A supply or a bound that is not whole.
    pub(super) fn fraction(&mut self) -> Option<Ratio> {
        self.amounts()
            .find(|amount| !amount.is_whole())
            .map(|amount| amount.size())
    }

    /// Also gives the outside, if the network needs one.
    pub(super) fn draft(
        &mut self,
        decimals: Option<u32>,
    ) -> Result<(Draft, Option<NodeId>), Diagnostic> {
        let mut draft = Draft::new(decimals);
        // The least multipliers that make decimals of all amounts, and of all costs.
        let mut divisors = [Ratio::ONE, Ratio::ONE];
        let mut admit = |number: &mut Ratio, divisor: &mut Ratio| {
            if number.is_whole() || divisor.truncated().is_none() {
                return;
            }
            // No fraction here needs more places, and a power of ten must stay small.
            if let Some(rounded) = decimals.map(|places| number.rounded(places.min(4096))) {
                draft.rounded += usize::from(rounded != *number);
                *number = rounded;
            }
            *divisor = &*divisor * &(&*number * divisor).decimal_form().0;
        };
        self.amounts()
            .for_each(|amount| admit(amount, &mut divisors[0]));
        self.arcs
            .iter_mut()
            .for_each(|arc| admit(&mut arc.cost, &mut divisors[1]));
        let [Some(amounts), Some(costs)] = divisors.each_ref().map(Ratio::truncated) else {
            return Err(too_long());
        };
        draft.scale.divisors =
            Some([amounts as u64, costs as u64]).filter(|divisors| *divisors != [1, 1]);
        let decimal = |number: &Ratio, kind: usize| -> Result<Decimal, Diagnostic> {
            (number * &divisors[kind]).to_decimal().ok_or_else(too_long)
        };

        let rest = self
            .supplies
            .iter()
            .fold(Ratio::ZERO, |rest, supply| &rest - supply);
        let has_outside = !rest.is_zero() || self.arcs.iter().any(|arc| arc.ends.contains(&None));
        let outside = NodeId(self.supplies.len() as u32);
        self.names.extend(has_outside.then(|| "outside".to_owned()));
        for supply in self.supplies.iter().chain(has_outside.then_some(&rest)) {
            let node = draft.network.add_node(0);
            draft.set_supply(node, decimal(supply, 0)?)?;
        }
        for arc in &self.arcs {
            let ends = arc.ends.map(|end| end.map_or(outside, NodeId));
            // Owners write 1E+99 for no limit, which the draft knows how to take.
            let capacity = arc
                .capacity
                .as_ref()
                .map(|capacity| decimal(capacity, 0))
                .transpose()?;
            draft.add_arc(
                ends,
                decimal(&arc.lower, 0)?,
                capacity,
                decimal(&arc.cost, 1)?,
            )?;
        }
        Ok((draft, has_outside.then_some(outside)))
    }
}
