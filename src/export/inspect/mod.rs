//! Traces, routes and sensitivities as text.
