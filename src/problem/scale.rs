//! How whole numbers stand for decimal ones.

/// The decimal places by which a network's whole numbers are to be read.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Scale {
    /// Of supplies, bounds and flows.
    pub(crate) amounts: u32,
    /// Of unit costs and potentials.
    pub(crate) costs: u32,
}
