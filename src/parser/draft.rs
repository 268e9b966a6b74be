//! Builds a network of whole numbers from a stream of decimal ones.

use crate::base::{
    Decimal, Diagnostic, Error, Message, NodeId, NumberError, ParseError, Setting, message, quoted,
};
use crate::network::{ArcSpec, Column, Network, UNLIMITED};
use crate::problem::{Names, Scale};

/// A number below the range of doubles is read while it has at most these places, and all of its
/// kind fit in 128 bits.
const MAX_PLACES: u32 = 400;
const BEYOND_DOUBLES: &str = "is beyond the range of doubles, 5e-324 to 1.8e308";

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
    /// Every arc's cost, once they do not fit in 128 bits at `scale.costs` places. The network's
    /// own costs are then all 0.
    pub(crate) wide_costs: Option<Vec<Decimal>>,
    /// Whether a capacity was too large for 128 bits, and so stands as unlimited. No flow in 128
    /// bits reaches it, so an optimum or a cut holds for the file too. "Unbounded" may not.
    pub(crate) has_vast_capacity: bool,
    /// Pairs that the file forbids in so many words, which no cost for unlisted pairs opens.
    pub(crate) barred: Vec<[NodeId; 2]>,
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
    #[inline]
    pub(crate) fn number(&mut self, what: &str, text: &str) -> Result<Decimal, Diagnostic> {
        let is_tiny = |number: Decimal| (1..=MAX_PLACES).contains(&number.places());
        let cause: Message = match Decimal::parse_rounded(text, self.decimals) {
            Ok((number, rounded)) if number.is_in_double_range() || is_tiny(number) => {
                self.rounded += usize::from(rounded);
                return Ok(number);
            }
            Err(NumberError::Malformed) if text.is_empty() => {
                return Err(format!("the {what} is missing").into());
            }
            Err(NumberError::Malformed) if is_infinite(text.trim_start_matches('-')) => {
                "must be finite".into()
            }
            Err(NumberError::Malformed) => "is not a number".into(),
            Err(NumberError::TooManyDigits) => message!(
                "has more than 38 digits; round with {} N",
                Setting::DECIMALS
            ),
            Ok(_) | Err(NumberError::OutOfRange) => BEYOND_DOUBLES.into(),
        };
        Err(message!("the {what} {} {}", quoted(text), cause).into())
    }

    /// A number from [`Decimal::parse_short`], as [`Self::number`] would give it. `None` leaves the
    /// verdict to that.
    #[inline]
    pub(crate) fn admit(&mut self, number: Decimal) -> Option<Decimal> {
        let (number, is_rounded) = number
            .is_in_double_range()
            .then(|| number.rounded(self.decimals))?;
        self.rounded += usize::from(is_rounded);
        Some(number)
    }

    /// Reads a capacity: `inf`, or -1 above a lower bound of 0 or more, is unlimited.
    pub(crate) fn capacity(
        &mut self,
        text: &str,
        lower: Decimal,
    ) -> Result<Option<Decimal>, Diagnostic> {
        let is_minus_one = || Decimal::parse(text).is_ok_and(|number| number.units(0) == Some(-1));
        if is_infinite(text) || (text.starts_with('-') && !lower.is_negative() && is_minus_one()) {
            return Ok(None);
        }
        let capacity = self.number("capacity", text).map(Some);
        capacity.map_err(|cause| cause.followed_by("; for no limit, write inf"))
    }

    #[inline(always)]
    pub(crate) fn add_arc(
        &mut self,
        [tail, head]: [NodeId; 2],
        lower: Decimal,
        capacity: Option<Decimal>,
        cost: Decimal,
    ) -> Result<(), Diagnostic> {
        // First, so that the lower bound is not scaled to fewer places than the capacity.
        self.allow_amount_places(capacity.map_or(0, Decimal::places))?;
        let lower_units = if lower.is_zero() {
            0
        } else {
            self.amount(lower)?
        };
        let units = capacity.and_then(|capacity| capacity.units(self.scale.amounts));
        if units.is_none() && capacity.is_some_and(Decimal::is_negative) {
            return Err(too_wide(self.scale.amounts));
        }
        self.has_vast_capacity |= units.is_none() && capacity.is_some();
        let spec = ArcSpec {
            lower: lower_units,
            capacity: units,
            cost: self.cost(cost)?,
        };
        match (self.network.add_arc_inline(tail, head, spec), capacity) {
            (Ok(_), _) => Ok(()),
            (Err(Error::CapacityBelowLower { .. }), Some(capacity)) => {
                Err(format!("the capacity {capacity} is below the lower bound {lower}").into())
            }
            (Err(Error::Overflow), _) => Err(too_wide(self.scale.amounts)),
            (Err(error), _) => Err(error.into()),
        }
    }

    /// Adds an unlimited arc from a row to a column, each numbered from 0. The network is whole
    /// again after [`Self::join_sides`].
    #[inline(always)]
    pub(crate) fn add_pair(
        &mut self,
        [tail, head]: [NodeId; 2],
        cost: Decimal,
    ) -> Result<(), Diagnostic> {
        Network::check_size(0, self.network.arc_count() + 1)?;
        let cost = self.cost(cost)?;
        self.network.tails.push(tail);
        self.network.heads.push(head);
        self.network.costs.push(cost);
        Ok(())
    }

    /// Numbers the columns on from the rows, and tells which nodes are rows.
    pub(crate) fn join_sides(
        &mut self,
        [rows, columns]: [usize; 2],
        [row_labels, column_labels]: [Vec<String>; 2],
    ) -> Result<(Names, Vec<bool>), ParseError> {
        Network::check_size(rows + columns, 0).map_err(ParseError::without_line)?;
        let (arcs, network) = (self.network.arc_count(), &mut self.network);
        network.supplies = Column::Zeros(rows + columns);
        network.lowers = Column::Zeros(arcs);
        network.rooms = Column::Narrow(vec![UNLIMITED as i32; arcs]);
        network
            .heads
            .iter_mut()
            .for_each(|head| head.0 += rows as u32);
        (self.barred.iter_mut()).for_each(|[_, column]| column.0 += rows as u32);
        let is_row = (0..rows + columns).map(|node| node < rows).collect();
        Ok((
            Names::Table {
                rows,
                row_labels,
                column_labels,
            },
            is_row,
        ))
    }

    pub(crate) fn set_supply(&mut self, node: NodeId, supply: Decimal) -> Result<(), Diagnostic> {
        let supply = self.amount(supply)?;
        self.network.supplies.set(node.index(), supply);
        Ok(())
    }

    pub(crate) fn add_supply(&mut self, node: NodeId, more: Decimal) -> Result<(), Diagnostic> {
        let (more, supplies) = (self.amount(more)?, &mut self.network.supplies);
        let sum = supplies.get(node.index()).checked_add(more);
        supplies.set(
            node.index(),
            sum.ok_or_else(|| too_wide(self.scale.amounts))?,
        );
        Ok(())
    }

    /// `amount` in the network's units, which stay as they are until the next amount comes.
    #[inline(always)]
    pub(crate) fn amount(&mut self, amount: Decimal) -> Result<i128, Diagnostic> {
        self.allow_amount_places(amount.places())?;
        amount
            .units(self.scale.amounts)
            .ok_or_else(|| too_wide(self.scale.amounts))
    }

    /// The next arc's cost, in the network's units.
    #[inline(always)]
    fn cost(&mut self, cost: Decimal) -> Result<i128, Diagnostic> {
        match cost.units(self.scale.costs) {
            Some(units) if self.wide_costs.is_none() => Ok(units),
            _ => self.rescaled_cost(cost),
        }
    }

    #[cold]
    fn rescaled_cost(&mut self, cost: Decimal) -> Result<i128, Diagnostic> {
        let (before, costs) = (self.scale.costs, &mut self.network.costs);
        self.scale.costs = before.max(cost.places());
        if self.wide_costs.is_none()
            && let Some(units) = cost.units(self.scale.costs)
            && shift(costs, self.scale.costs - before).is_some()
        {
            return Ok(units);
        }
        let checked = self.wide_costs.as_ref().map_or(0, Vec::len);
        let wide = self.wide_costs.get_or_insert_with(|| {
            let narrow = std::mem::replace(costs, Column::Zeros(costs.len()));
            (narrow.iter().map(|units| Decimal::new(units, before))).collect()
        });
        wide.push(cost);
        match wide[checked..].iter().all(|cost| cost.is_in_double_range()) {
            true => Ok(0),
            false => Err(format!("a cost up to here {BEYOND_DOUBLES}").into()),
        }
    }

    #[inline]
    fn allow_amount_places(&mut self, places: u32) -> Result<(), Diagnostic> {
        if places <= self.scale.amounts {
            return Ok(());
        }
        let more = places - std::mem::replace(&mut self.scale.amounts, places);
        self.shift_amounts(more).ok_or_else(|| too_wide(places))
    }

    fn shift_amounts(&mut self, places: u32) -> Option<()> {
        let network = &mut self.network;
        for arc in 0..network.arc_count() {
            let (lower, room) = (network.lowers.get(arc), network.rooms.get(arc));
            if room != UNLIMITED {
                let capacity = Decimal::new(lower + room, 0).units(places);
                self.has_vast_capacity |= capacity.is_none();
                let room =
                    capacity.map_or(Some(UNLIMITED), |_| Decimal::new(room, 0).units(places));
                network.rooms.set(arc, room?);
            }
        }
        shift(&mut network.supplies, places).and(shift(&mut network.lowers, places))
    }
}

/// Multiplies every value by `10^places`. On overflow it changes nothing.
fn shift(column: &mut Column, places: u32) -> Option<()> {
    if places == 0 || matches!(column, Column::Zeros(_)) {
        return Some(());
    }
    let (least, most) = (column.iter()).fold((0, 0), |ends, it| (it.min(ends.0), it.max(ends.1)));
    let shifted = |value| Decimal::new(value, 0).units(places);
    shifted(least).and(shifted(most))?;
    // Only zeros fit beside a larger factor.
    let factor = shifted(1).unwrap_or(0);
    for index in 0..column.len() {
        column.set(index, column.get(index) * factor);
    }
    Some(())
}

fn too_wide(places: u32) -> Diagnostic {
    message!("the amounts up to here, with {places} decimal places, do not fit in exact 128-bit arithmetic; round with {} N, or use a larger unit", Setting::DECIMALS).into()
}
