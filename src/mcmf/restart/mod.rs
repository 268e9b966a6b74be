//! A solver that goes on from its last answer.
