//! How to read a table.

use serde::{Deserialize, Serialize};

/// How to read a table, where the file alone does not settle it. A saved answer records it.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Reading {}
