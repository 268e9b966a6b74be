//! Checks saved routes and sensitivities.
