//! The integer types that the engines are compiled for.

use std::fmt::Debug;
use std::ops::{Add, AddAssign, Mul, Neg, Shl, Shr, Sub, SubAssign};

use crate::network::Column;

/// A signed machine integer.
pub(crate) trait Integer:
    Copy
    + Debug
    + Default
    + Ord
    + Send
    + Sync
    + Into<i128>
    + From<i32>
    + Add<Output = Self>
    + Sub<Output = Self>
    + Mul<Output = Self>
    + Shl<u32, Output = Self>
    + Shr<u32, Output = Self>
    + Neg<Output = Self>
    + AddAssign
    + SubAssign
    + 'static
{
    const ZERO: Self;
    const ONE: Self;
    const MAX: Self;

    /// `value` must fit; the bounds in `normalize` see to that.
    fn narrow(value: i128) -> Self;

    fn column(values: Vec<Self>) -> Column;

    /// The column's values, if it stores them in this type.
    fn slice(column: &Column) -> Option<&[Self]>;

    /// Addition modulo the width, for terms that may drift while their sum is known to fit.
    fn plus(self, other: Self) -> Self;

    /// Subtraction modulo the width.
    fn minus(self, other: Self) -> Self;

    #[inline(always)]
    fn wide(self) -> i128 {
        self.into()
    }

    /// The nearest value within `±limit`.
    #[inline(always)]
    fn clamped(self, limit: i32) -> i32 {
        self.clamp((-limit).into(), limit.into()).cast()
    }

    /// Converts to another width, in which the value must fit.
    #[inline(always)]
    fn cast<Other: Integer>(self) -> Other {
        Other::narrow(self.wide())
    }
}

macro_rules! integer {
    ($type:ty, $column:ident) => {
        impl Integer for $type {
            const ZERO: Self = 0;
            const ONE: Self = 1;
            const MAX: Self = <$type>::MAX;

            #[inline(always)]
            fn narrow(value: i128) -> Self {
                debug_assert!(
                    Self::try_from(value).is_ok(),
                    "{value} breaks a proven bound"
                );
                value as Self
            }

            fn column(values: Vec<Self>) -> Column {
                Column::$column(values)
            }

            fn slice(column: &Column) -> Option<&[Self]> {
                match column {
                    Column::$column(values) => Some(values),
                    _ => None,
                }
            }

            #[inline(always)]
            fn plus(self, other: Self) -> Self {
                self.wrapping_add(other)
            }

            #[inline(always)]
            fn minus(self, other: Self) -> Self {
                self.wrapping_sub(other)
            }
        }
    };
}

integer!(i32, Narrow);
integer!(i64, Medium);
integer!(i128, Wide);

/// The widths for one problem.
pub(crate) trait Width: 'static {
    /// Holds the flow and the cost of any one arc.
    type Value: Integer;
    /// Holds the excess and the price of any node.
    type Sum: Integer;
}

pub(super) struct Narrow;
pub(super) struct Medium;
pub(super) struct Wide;

impl Width for Narrow {
    type Value = i32;
    type Sum = i64;
}

impl Width for Medium {
    type Value = i64;
    type Sum = i64;
}

impl Width for Wide {
    type Value = i128;
    type Sum = i128;
}

/// Which [`Width`] a problem needs.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Bits {
    Narrow,
    Medium,
    Wide,
}

/// Calls a function that is generic over [`Width`] at the width `$bits`.
macro_rules! at_width {
    ($bits:expr, $function:ident($($argument:expr),*)) => {{
        use $crate::mcmf::width::{Bits, Medium, Narrow, Wide};
        match $bits {
            Bits::Narrow => $function::<Narrow>($($argument),*),
            Bits::Medium => $function::<Medium>($($argument),*),
            Bits::Wide => $function::<Wide>($($argument),*),
        }
    }};
}

pub(super) use at_width;
