//! Transport between point sets: the library against the general engine, and the command.

mod clouds;
mod command;
mod properties;
