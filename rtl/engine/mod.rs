//! The Triangle Engine, one file a stage. `docs/architecture.md` has the block diagram.
//!
//! ```text
//! issue ─┬→ shadow → y_correction → edge_walk → row_bounds ─┐ rows
//!        └──────────────── instructions ────────────────────┴→ sequencer
//!                                  → subpixel → span_walk → lane (clamp, perspective) → out
//! ```

mod clamp;
mod core;
mod edge_walk;
mod issue;
mod iterator;
mod lane;
mod parameter_writes;
mod perspective;
mod read_port;
mod reciprocal;
mod register_file;
mod row_bounds;
mod scale;
mod sequencer;
mod shadow;
mod span_walk;
mod subpixel;
mod y_correction;

pub use self::core::Core;
pub use issue::{CommandBits, Wait};
pub use lane::LaneBits;
pub use perspective::Perspective;
pub use sequencer::Activity;

pub(super) use {
    issue::{Bank, Pair, Write},
    parameter_writes::ParameterWrites,
    read_port::register_banks,
    register_file::Target,
};
