//! Saved routes, sensitivities and traces.

#[derive(serde::Serialize)]
pub(crate) struct SavedInsight {}

impl SavedInsight {
    pub(crate) fn new(_: &crate::problem::Answer) -> Self {
        Self {}
    }
}
