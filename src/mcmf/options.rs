//! The caller's choices for a solve.

use std::fmt;

use crate::base::Control;

/// A min-cost flow algorithm. All reach the same verdict and the same cost; where several flows
/// are optimal, they may return different ones.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Engine {
    /// Chooses from the problem and from counted work, never from the clock.
    #[default]
    Auto,
    /// Successive shortest paths, found by SPFA. Exponential on some networks.
    Spfa,
    /// The primal network simplex method.
    Simplex,
    /// Cost scaling with push and relabel. Polynomial.
    Scaling,
}

impl fmt::Display for Engine {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.pad(match self {
            Self::Auto => "auto",
            Self::Spfa => "spfa",
            Self::Simplex => "simplex",
            Self::Scaling => "scaling",
        })
    }
}

/// How to solve: with which engine, and under what [`Control`].
///
/// Work that can use several threads runs on the current rayon pool. No answer depends on its size.
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct Options {
    pub(crate) engine: Engine,
    pub(crate) control: Control,
}

impl Options {
    /// [`Engine::Auto`], with no time limit.
    pub fn new() -> Self {
        Self::default()
    }

    /// Sets the engine.
    pub fn engine(mut self, engine: Engine) -> Self {
        self.engine = engine;
        self
    }

    /// Sets the time limit and the observer of progress.
    pub fn control(mut self, control: Control) -> Self {
        self.control = control;
        self
    }
}
