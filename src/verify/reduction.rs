//! Empty; to be removed.
