//! The hardware and its export. Nothing here depends on the host.

pub mod board;
pub mod bus;
mod config;
pub mod engine;
pub mod hdl;
pub mod isa;
pub mod stream;
pub mod verilog;

pub use config::{Config, ConfigError, Timing};
pub use engine::Core;
