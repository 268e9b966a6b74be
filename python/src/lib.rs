//! The compiled half of the Python package. `queenflow/_native.pyi` lists what it offers, and the
//! Python files beside that give each call its keywords and its documentation.

mod answers;
mod costs;
mod errors;
mod files;
mod matrices;
mod network;
mod numbers;
mod outcome;
mod pairs;
mod points;
mod ranking;
mod running;
mod settings;
mod sources;

#[pyo3::pymodule]
mod _native {
    #[pymodule_export]
    use crate::{
        answers::Plan,
        files::solve_file,
        matrices::{assign_each, assign_within, linear_sum_assignment, transport_matrix},
        network::Solver,
        numbers::{binary_places, decimal_places},
        outcome::Outcome,
        pairs::match_pairs,
        points::transport_points,
        ranking::Ranking,
    };

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");
}
