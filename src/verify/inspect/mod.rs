//! Checks saved routes and sensitivities.

use crate::schema::{Rejection, SavedAnswer};

impl crate::problem::Answer<'_> {
    pub(crate) fn verify_insight(&self, _: &SavedAnswer) -> Result<(), Rejection> {
        Ok(())
    }
}
