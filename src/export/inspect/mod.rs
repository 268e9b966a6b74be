//! Traces, routes and sensitivities as text.

impl crate::problem::Answer<'_> {
    /// Returns how many rows were left out.
    pub(crate) fn write_insight(&self, _: impl std::io::Write, _: usize) -> std::io::Result<usize> {
        Ok(0)
    }
}
