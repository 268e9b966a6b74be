//! Maximum flow.
