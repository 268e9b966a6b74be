//! How a flow is found, and why it is the best.
