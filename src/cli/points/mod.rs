//! The subcommand for point sets.

use anyhow::Result;

use super::status::Status;

#[derive(clap::Subcommand)]
pub enum Command {}

pub fn run(command: Command) -> Result<Status> {
    match command {}
}
