//! The integers that a network takes.

/// An integer that always fits `i128`: any `Into<i128>`, `usize` or `isize`.
///
/// `Kind` is inferred and never written. It exists because Rust allows no implementation for
/// `usize` beside one for every `Into<i128>`, unless a type parameter tells them apart.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not an integer that always fits `i128`",
    note = "for `f64`, see `Network::floats` and `FloatAssignment`"
)]
pub trait Amount<Kind>: sealed::Widen<Kind> {}

impl<Kind, Integer: sealed::Widen<Kind>> Amount<Kind> for Integer {}

mod sealed {
    pub enum Convertible {}
    pub enum PointerSized {}

    pub trait Widen<Kind> {
        fn widen(self) -> i128;
    }

    impl<Integer: Into<i128>> Widen<Convertible> for Integer {
        #[inline]
        fn widen(self) -> i128 {
            self.into()
        }
    }

    const _: () = assert!(usize::BITS < i128::BITS);

    impl Widen<PointerSized> for usize {
        #[inline]
        fn widen(self) -> i128 {
            self as i128
        }
    }

    impl Widen<PointerSized> for isize {
        #[inline]
        fn widen(self) -> i128 {
            self as i128
        }
    }
}
