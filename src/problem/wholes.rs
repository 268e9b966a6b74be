//! Lists of integers of any size.

use crate::base::Whole;
use crate::network::Column;

/// A list of [`Whole`]s, as compact as a [`Column`] while they are all small.
#[derive(Clone, Debug)]
pub(crate) enum Wholes {
    Small(Column),
    Big(Vec<Whole>),
}

impl Wholes {
    #[inline]
    pub(crate) fn get(&self, index: usize) -> Whole {
        match self {
            Self::Small(column) => column.get(index).into(),
            Self::Big(values) => values[index].clone(),
        }
    }

    #[inline]
    pub(crate) fn set(&mut self, index: usize, value: Whole) {
        match (&mut *self, value) {
            (Self::Small(column), Whole::Small(value)) => column.set(index, value),
            (Self::Big(values), value) => values[index] = value,
            (Self::Small(column), value) => {
                *self = Self::Big(column.iter().map(Whole::from).collect());
                self.set(index, value);
            }
        }
    }

    #[inline]
    pub(crate) fn add(&mut self, index: usize, term: impl Into<Whole>) {
        self.set(index, self.get(index) + term);
    }
}
