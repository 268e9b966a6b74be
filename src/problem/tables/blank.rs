//! The two things that an owner may mean by leaving a cost out.

use std::fmt;

use serde::{Deserialize, Serialize};

/// What an empty cell among the costs of a Solver model means.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Blank {
    /// The lane costs 0, as Excel has it.
    Free,
    /// The lane carries nothing.
    Closed,
}

/// In lower case, as a saved answer has it.
impl fmt::Display for Blank {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.serialize(formatter)
    }
}
