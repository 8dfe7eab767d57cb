//! The Triangle Engine of the Rendition Vérité V2200, as synthesizable RTL with a host around it.
//!
//! | To | Use |
//! |---|---|
//! | Say what is drawn | [`program`] for text, [`list`] for display lists, [`mesh`], [`scene`] and [`demo`] for 3D, and [`picture`] to paint it |
//! | Run it | [`setup`] and [`model`] in software, or [`run`] on the RTL and in Verilog simulators |
//! | Look inside | [`check`] for the chip's rules; [`record`] for a [`wave`] or a [`trace`] |
//! | Build hardware | [`isa`] for what software sees, [`rtl`] for the blocks, and [`export`] for the files |
//!
//! [`limits`] has the sizes past which input is refused.

#![warn(missing_docs)]

mod draw;
pub mod export;
mod inspect;
pub mod limits;
#[path = "predict/mod.rs"]
pub mod model;
pub mod run;
mod wording;

pub use draw::{demo, list, mesh, picture, program, scene};
pub use inspect::{check, record, trace, wave};
pub use verite_model::setup;
pub use verite_rtl as rtl;

#[cfg(doctest)]
#[doc = include_str!("../docs/architecture.md")]
struct Architecture;

/// What software sees of the engine: the crate [`verite_isa`], and the core's latency.
pub mod isa {
    pub use verite_isa::*;
    pub use verite_rtl::FRAGMENT_LATENCY;
}
