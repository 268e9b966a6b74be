//! The integers that a network takes.

/// An integer type that always fits `i128`: any built-in one but `u128`.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not an integer that always fits `i128`",
    note = "for `f64`, see `Network::floats` and `FloatAssignment`"
)]
pub trait Amount: Copy {
    /// The same number as an `i128`.
    fn widen(self) -> i128;
}

const _: () = assert!(usize::BITS < i128::BITS);

macro_rules! amounts {
    ($($integer:ty),*) => {$(
        impl Amount for $integer {
            #[inline]
            fn widen(self) -> i128 {
                self as i128
            }
        }
    )*};
}

amounts!(
    bool, i8, i16, i32, i64, i128, isize, u8, u16, u32, u64, usize
);
