//! Saved routes, sensitivities and traces.
