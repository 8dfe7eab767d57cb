//! The Triangle Engine of the Rendition Vérité V2200 as hardware, written on [`verite_hdl`].
//!
//! [`Core`] is the [`engine`]. [`raster`] puts it behind setup, [`bus`] behind a register window,
//! [`board`] on the ULX3S, and [`stock`] into a design of rust-hdl's own blocks. [`verilog`] exports them.

#![warn(missing_docs)]

pub mod board;
pub mod bus;
mod config;
pub mod engine;
pub mod raster;
pub mod stock;
pub mod verilog;

pub use config::{Config, ConfigError, Design, Timing};
pub use engine::{Core, FRAGMENT_LATENCY};
pub use raster::Raster;
pub use verite_hdl as hdl;
pub use verite_hdl::Target;

/// The top block of a configuration's design, at power-up.
pub fn design(config: Config) -> Box<dyn hdl::Block> {
    match config.design() {
        Design::Core => Box::new(Core::new(config)),
        Design::Raster => Box::new(Raster::new(config)),
    }
}
