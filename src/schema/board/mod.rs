//! The saved answer to a board or a grid, with or without its plan.

mod list;
mod reading;

use std::borrow::Cow;
use std::fmt;

pub(crate) use list::LazyList;
pub(crate) use reading::ReadBoardAnswer;
use serde::{Deserialize, Deserializer, Serialize};
use serde_json::value::RawValue;

use crate::base::{Decimal, quoted};

/// The row and column of one square, and then of another.
pub(crate) type TwoSquares = [i64; 4];

/// One line of JSON, with its keys in this order. `docs/plans.md` says which keys each kind of
/// answer has. `Moves` is whatever can write the steps; [`ReadBoardAnswer`] keeps none of them.
#[derive(Serialize, Deserialize)]
pub(crate) struct BoardAnswer<'a, Moves = ()> {
    pub status: Option<Cow<'a, str>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub objective: Option<Count>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub flow_value: Option<Count>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub moves: Option<Moves>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub assignment: Option<LazyList<'a, TwoSquares>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub flows: Option<LazyList<'a, i64>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub potentials: Option<LazyList<'a, i64>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub target_prices: Option<LazyList<'a, i64>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub reason: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub cut: Option<LazyList<'a, [i64; 2]>>,
}

impl<'a, Moves> BoardAnswer<'a, Moves> {
    pub const OPTIMAL: &'static str = "optimal";
    pub const INFEASIBLE: &'static str = "infeasible";

    /// An answer that so far has only this status.
    pub fn new(status: &'a str) -> Self {
        Self {
            status: Some(status.into()),
            objective: None,
            flow_value: None,
            moves: None,
            assignment: None,
            flows: None,
            potentials: None,
            target_prices: None,
            reason: None,
            cut: None,
        }
    }

    pub fn optimal(moves: u64) -> Self {
        Self {
            objective: Some(Count::Whole(moves)),
            ..Self::new(Self::OPTIMAL)
        }
    }

    /// Only a large board has prices. They are sums of distances, far below 2⁶³.
    pub fn set_target_prices(&mut self, prices: &'a [u64]) {
        let signed = prices.iter().map(|price| price.cast_signed());
        self.target_prices = (!prices.is_empty()).then(|| LazyList::of(signed));
    }

    /// The keys that it has, other than `status`.
    pub fn keys(&self) -> impl Iterator<Item = &'static str> + use<'a, Moves> {
        let keys = [
            ("objective", self.objective.is_some()),
            ("flow_value", self.flow_value.is_some()),
            ("moves", self.moves.is_some()),
            ("assignment", self.assignment.is_some()),
            ("flows", self.flows.is_some()),
            ("potentials", self.potentials.is_some()),
            ("target_prices", self.target_prices.is_some()),
            ("reason", self.reason.is_some()),
            ("cut", self.cut.is_some()),
        ];
        keys.into_iter().filter(|key| key.1).map(|key| key.0)
    }
}

/// A number of moves or queens. It is read digit by digit, so `2.0` is 2 and nothing near it is.
#[derive(PartialEq, Serialize)]
#[serde(untagged)]
pub(crate) enum Count {
    Whole(u64),
    /// The JSON of anything else.
    Other(String),
}

impl<'de> Deserialize<'de> for Count {
    fn deserialize<D: Deserializer<'de>>(json: D) -> Result<Self, D::Error> {
        let text = Box::<RawValue>::deserialize(json)?;
        let number = Decimal::parse(text.get()).ok();
        let whole = number.and_then(|number| number.to_string().parse().ok());
        Ok(whole.map_or_else(|| Self::Other(text.get().to_owned()), Self::Whole))
    }
}

impl fmt::Display for Count {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Whole(count) => count.fmt(formatter),
            Self::Other(text) => quoted(text).fmt(formatter),
        }
    }
}
