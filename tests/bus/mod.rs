//! The bus wrappers in the rust-hdl simulation, as a driver sees them.

mod context;
pub mod master;
pub mod programs;
mod window;
