//! The searches against published counts and brute force.

mod command;
mod counts;
mod listings;
mod nearest;
mod oracle;
mod single;
mod tours;
