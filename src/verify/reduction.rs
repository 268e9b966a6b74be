//! Why a curve proves nothing.

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Objection {
    /// The samples do not prove the breakpoints.
    WrongCurve,
}
