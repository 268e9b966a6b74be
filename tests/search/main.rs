//! The searches against published counts and brute force.

mod oracle;
mod single;
