//! One page about a problem and its answer.
