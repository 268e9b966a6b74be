//! Exact numbers and long lists in JSON.

use std::marker::PhantomData;

use serde::{Deserialize, Deserializer, Serialize, Serializer};
use serde_json::value::{RawValue, to_raw_value};

use super::Rejection;
use crate::base::Exact;

/// A JSON value that should be a number, and that never passes through a double.
#[derive(Clone, Debug, Serialize)]
#[serde(untagged)]
pub(crate) enum Number {
    /// Most are, and these need no allocation.
    Integer(i128),
    Text(Box<RawValue>),
}

impl Number {
    /// `digits` is a number in plain digits.
    pub(crate) fn from_digits(digits: String) -> Self {
        Self::Text(RawValue::from_string(digits).expect("plain digits are JSON"))
    }

    /// `None` if the value is no number.
    pub(crate) fn quantity(&self) -> Option<Exact> {
        match self {
            Self::Integer(value) => Some(Exact::decimal(*value, 0)),
            Self::Text(text) => Exact::parse(text.get()),
        }
    }

    /// As it was written.
    pub(crate) fn text(&self) -> String {
        match self {
            Self::Integer(value) => value.to_string(),
            Self::Text(text) => text.get().to_owned(),
        }
    }
}

impl From<Exact> for Number {
    fn from(quantity: Exact) -> Self {
        (quantity.to_i128()).map_or_else(|| Self::from_digits(quantity.to_string()), Self::Integer)
    }
}

impl<'de> Deserialize<'de> for Number {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let text = <&RawValue>::deserialize(deserializer)?;
        Ok((text.get().parse()).map_or_else(|_| Self::Text(text.to_owned()), Self::Integer))
    }
}

/// A JSON array of `Item`s, kept as text: a few bytes for each of millions of flows.
#[derive(Debug, Serialize, Deserialize)]
#[serde(transparent, bound = "")]
pub(crate) struct List<Item> {
    text: Box<RawValue>,
    #[serde(skip)]
    item: PhantomData<Item>,
}

impl<Item: Serialize> FromIterator<Item> for List<Item> {
    fn from_iter<Items: IntoIterator<Item = Item>>(items: Items) -> Self {
        struct Once<Items>(std::cell::Cell<Option<Items>>);
        impl<Items: Iterator<Item: Serialize>> Serialize for Once<Items> {
            fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                serializer.collect_seq(self.0.take().into_iter().flatten())
            }
        }
        let text = to_raw_value(&Once(Some(items.into_iter()).into()));
        Self {
            text: text.expect("the items of an answer are JSON"),
            item: PhantomData,
        }
    }
}

impl List<Number> {
    /// Several times as fast as collecting them.
    pub(crate) fn of_integers(values: &[i32]) -> Self {
        Self {
            text: to_raw_value(values).expect("integers are JSON"),
            item: PhantomData,
        }
    }
}

impl<'a, Item: Deserialize<'a>> List<Item> {
    /// The items one by one. Messages call the list `key`.
    pub(crate) fn items(
        &'a self,
        key: &str,
    ) -> Result<impl ExactSizeIterator<Item = Result<Item, Rejection>>, Rejection> {
        let fault = move |_| Rejection::new(format!("\"{key}\" does not hold what it should"));
        let texts: Vec<&RawValue> = serde_json::from_str(self.text.get()).map_err(fault)?;
        Ok(texts
            .into_iter()
            .map(move |text| serde_json::from_str(text.get()).map_err(fault)))
    }
}
