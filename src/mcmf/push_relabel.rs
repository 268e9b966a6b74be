//! Replaced by the `max_flow` module.
