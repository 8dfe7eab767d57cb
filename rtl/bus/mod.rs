//! The core behind a memory-mapped window. `docs/bus.md` is the manual.
//!
//! ```text
//! axi_lite ─┐                    ┌→ core ─→ fragments
//!           ├→ decoder → window ─┤   ↓ taps
//! wishbone ─┘                    └← mirror (copies), counters
//! ```

mod axi_lite;
mod copies;
mod counters;
mod decoder;
pub mod map;
mod mirror;
mod window;
mod wishbone;

pub use axi_lite::AxiLite;
pub use wishbone::Wishbone;

use super::Config;
use super::hdl::{Node, Part};

/// A bus that the window can be on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Bus {
    /// AXI4-Lite.
    AxiLite,
    /// Wishbone B4, with classic cycles.
    Wishbone,
}

impl Bus {
    /// Every bus.
    pub const ALL: [Self; 2] = [Self::AxiLite, Self::Wishbone];

    /// The name on the command line.
    pub const fn name(self) -> &'static str {
        match self {
            Self::AxiLite => "axi-lite",
            Self::Wishbone => "wishbone",
        }
    }

    /// The name of the wrapper's module.
    pub const fn top(self) -> &'static str {
        match self {
            Self::AxiLite => "verite_axi_lite",
            Self::Wishbone => "verite_wishbone",
        }
    }

    /// The wrapper's structure and logic.
    pub fn describe(self, config: Config) -> Node {
        match self {
            Self::AxiLite => AxiLite::new(config).describe(),
            Self::Wishbone => Wishbone::new(config).describe(),
        }
    }
}
