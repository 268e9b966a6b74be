//! Writers for transport between point sets.
