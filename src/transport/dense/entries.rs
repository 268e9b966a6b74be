//! The caller's numbers, in the type and the order in which they are stored.

use crate::base::Binary;
use crate::transport::vector::{LANES, Vector};

/// A type that a [`CostMatrix`](crate::CostMatrix) can borrow: `f64`, `f32`, `i64` or `i32`.
pub trait MatrixEntry: Entry {}

/// Public in name only, which seals [`MatrixEntry`].
pub trait Entry: Copy + Sync {
    fn wrap(values: &[Self]) -> Values<'_>;
    /// Exact, but for an `i64` beyond 2⁵³.
    fn nearest_double(self) -> f64;
}

#[derive(Clone, Copy)]
pub enum Values<'a> {
    F64(&'a [f64]),
    F32(&'a [f32]),
    I64(&'a [i64]),
    I32(&'a [i32]),
}

macro_rules! entry {
    ($($type:ty => $variant:ident),*) => {$(
        impl MatrixEntry for $type {}

        impl Entry for $type {
            fn wrap(values: &[Self]) -> Values<'_> {
                Values::$variant(values)
            }

            #[inline(always)]
            fn nearest_double(self) -> f64 {
                self as f64
            }
        }
    )*};
}

entry!(f64 => F64, f32 => F32, i64 => I64, i32 => I32);

/// Evaluates `$body` with `$slice` bound to the values in their own type.
macro_rules! with_values {
    ($values:expr, $slice:ident => $body:expr) => {{
        use $crate::transport::dense::entries::Values;
        match $values {
            Values::F64($slice) => $body,
            Values::F32($slice) => $body,
            Values::I64($slice) => $body,
            Values::I32($slice) => $body,
        }
    }};
}

pub(super) use with_values;

/// The first lanes of `values`, as doubles.
#[inline(always)]
pub(super) fn load<V: Vector, T: Entry>(values: &[T]) -> V {
    let values = &values[..LANES];
    V::new([
        values[0].nearest_double(),
        values[1].nearest_double(),
        values[2].nearest_double(),
        values[3].nearest_double(),
    ])
}

/// One entry, exactly.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Cell {
    Real(f64),
    Whole(i64),
}

/// The survey lets no NaN through.
impl Eq for Cell {}

impl Cell {
    /// `None` for a forbidden pair.
    pub fn exact(self) -> Option<Binary> {
        match self {
            Self::Real(value) => Binary::from_f64(value),
            Self::Whole(value) => Some(Binary::new(value.into(), 0)),
        }
    }
}

/// A matrix whose entry at `(row, column)` is at `row * row_step + column * column_step`.
#[derive(Clone, Copy)]
pub(super) struct Entries<'a> {
    pub values: Values<'a>,
    pub rows: usize,
    pub columns: usize,
    pub row_step: usize,
    pub column_step: usize,
}

impl<'a> Entries<'a> {
    pub fn row_major<T: Entry>(values: &'a [T], rows: usize, columns: usize) -> Self {
        Self {
            values: T::wrap(values),
            rows,
            columns,
            row_step: columns,
            column_step: 1,
        }
    }

    pub fn transposed(self) -> Self {
        Self {
            values: self.values,
            rows: self.columns,
            columns: self.rows,
            row_step: self.column_step,
            column_step: self.row_step,
        }
    }

    #[inline(always)]
    pub fn position(&self, row: usize, column: usize) -> usize {
        row * self.row_step + column * self.column_step
    }

    #[inline(always)]
    pub fn nearest_double(&self, row: usize, column: usize) -> f64 {
        with_values!(self.values, values => values[self.position(row, column)].nearest_double())
    }

    #[inline(always)]
    pub fn cell(&self, row: usize, column: usize) -> Cell {
        let position = self.position(row, column);
        match self.values {
            Values::F64(values) => Cell::Real(values[position]),
            Values::F32(values) => Cell::Real(values[position].into()),
            Values::I64(values) => Cell::Whole(values[position]),
            Values::I32(values) => Cell::Whole(values[position].into()),
        }
    }
}
