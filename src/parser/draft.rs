//! Builds a network of whole numbers from a stream of decimal ones.

use crate::base::{Decimal, Error, NodeId, NumberError, quoted};
use crate::network::{ArcSpec, Column, Network, UNLIMITED};
use crate::problem::Scale;

/// A float's smallest value has 340 places when written with 17 digits.
const MAX_PLACES: u32 = 400;
const ADVICE: &str = "round with --decimals N, or use a larger unit";

/// A network being read. Errors are causes for a person, to which the parser adds the place.
///
/// A number with more places than those before it rescales the columns of its kind. That number
/// is not zero and would overflow in 39 more rescalings, so reading stays linear.
#[derive(Debug, Default)]
pub(crate) struct Draft {
    pub(crate) network: Network,
    pub(crate) scale: Scale,
    decimals: Option<u32>,
    /// How many numbers rounding has changed.
    pub(crate) rounded: usize,
}

/// Whether `text` is one of the usual words for positive infinity.
pub(crate) fn is_infinite(text: &str) -> bool {
    let word = text.strip_prefix('+').unwrap_or(text);
    ["inf", "infinity", "infinite", "unlimited", "∞"]
        .iter()
        .any(|known| word.eq_ignore_ascii_case(known))
}

impl Draft {
    pub(crate) fn new(decimals: Option<u32>) -> Self {
        Self {
            decimals,
            ..Self::default()
        }
    }

    /// Reads the number in `text`, which messages call `what`.
    pub(crate) fn number(&mut self, what: &str, text: &str) -> Result<Decimal, String> {
        let cause = match Decimal::parse_rounded(text, self.decimals) {
            Ok((number, rounded)) if number.places() <= MAX_PLACES => {
                self.rounded += usize::from(rounded);
                return Ok(number);
            }
            Err(NumberError::Malformed) if text.is_empty() => {
                return Err(format!("the {what} is missing"));
            }
            Err(NumberError::Malformed) if is_infinite(text.trim_start_matches('-')) => {
                "must be finite".into()
            }
            Err(NumberError::Malformed) => "is not a number".into(),
            _ => format!("does not fit in exact 128-bit arithmetic; {ADVICE}"),
        };
        Err(format!("the {what} {} {cause}", quoted(text)))
    }

    /// Reads a capacity: `inf`, or -1 above a lower bound of 0 or more, is unlimited.
    pub(crate) fn capacity(
        &mut self,
        text: &str,
        lower: Decimal,
    ) -> Result<Option<Decimal>, String> {
        let is_minus_one = || Decimal::parse(text).is_ok_and(|number| number.units(0) == Some(-1));
        if is_infinite(text) || (text.starts_with('-') && !lower.is_negative() && is_minus_one()) {
            return Ok(None);
        }
        let capacity = self.number("capacity", text).map(Some);
        capacity.map_err(|cause| cause + "; for no limit, write inf")
    }

    pub(crate) fn add_arc(
        &mut self,
        [tail, head]: [NodeId; 2],
        lower: Decimal,
        capacity: Option<Decimal>,
        cost: Decimal,
    ) -> Result<(), String> {
        // First, so that the lower bound is not scaled to fewer places than the capacity.
        self.allow_amount_places(capacity.map_or(0, Decimal::places))?;
        let spec = ArcSpec {
            lower: self.amount(lower)?,
            capacity: capacity.map(|capacity| self.amount(capacity)).transpose()?,
            cost: self.cost(cost)?,
        };
        match (self.network.add_arc(tail, head, spec), capacity) {
            (Ok(_), _) => Ok(()),
            (Err(Error::CapacityBelowLower { .. }), Some(capacity)) => Err(format!(
                "the capacity {capacity} is below the lower bound {lower}"
            )),
            (Err(Error::Overflow), _) => Err(too_wide("amounts", self.scale.amounts)),
            (Err(error), _) => Err(error.to_string()),
        }
    }

    pub(crate) fn set_supply(&mut self, node: NodeId, supply: Decimal) -> Result<(), String> {
        let supply = self.amount(supply)?;
        self.network.supplies.set(node.index(), supply);
        Ok(())
    }

    /// `amount` in the network's units, which stay as they are until the next amount comes.
    pub(crate) fn amount(&mut self, amount: Decimal) -> Result<i128, String> {
        self.allow_amount_places(amount.places())?;
        amount
            .units(self.scale.amounts)
            .ok_or_else(|| too_wide("amounts", self.scale.amounts))
    }

    fn cost(&mut self, cost: Decimal) -> Result<i128, String> {
        let places = self.scale.costs.max(cost.places());
        let more = places - std::mem::replace(&mut self.scale.costs, places);
        (shift(&mut self.network.costs, more, None).and_then(|()| cost.units(places)))
            .ok_or_else(|| too_wide("costs", places))
    }

    fn allow_amount_places(&mut self, places: u32) -> Result<(), String> {
        if places <= self.scale.amounts {
            return Ok(());
        }
        let more = places - std::mem::replace(&mut self.scale.amounts, places);
        let Network {
            supplies,
            lowers,
            rooms,
            ..
        } = &mut self.network;
        let fits = shift(supplies, more, None).is_some()
            && shift(lowers, more, None).is_some()
            && shift(rooms, more, Some(UNLIMITED)).is_some()
            && (lowers.iter().zip(rooms.iter()))
                .all(|(lower, room)| lower.checked_add(room.max(0)).is_some());
        fits.then_some(())
            .ok_or_else(|| too_wide("amounts", places))
    }
}

/// Multiplies every value but `kept` by `10^places`; `None` on overflow.
fn shift(column: &mut Column, places: u32, kept: Option<i128>) -> Option<()> {
    if places == 0 || matches!(column, Column::Zeros(_)) {
        return Some(());
    }
    let factor = 10i128.checked_pow(places);
    let shifted = |value: i128| match value == 0 || Some(value) == kept {
        true => Some(value),
        false => value.checked_mul(factor?),
    };
    *column = column.iter().map(shifted).collect::<Option<_>>()?;
    Some(())
}

fn too_wide(kind: &str, places: u32) -> String {
    format!(
        "the {kind} up to here, with {places} decimal places, do not fit in exact 128-bit arithmetic; {ADVICE}"
    )
}
