//! The Triangle Engine, one file a stage. `docs/architecture.md` has the block diagram.
//!
//! ```text
//! issue ─┬→ shadow → y_correction → edge_walk → row_bounds ─┐ rows
//!        └──────────────── instructions ────────────────────┴→ sequencer
//!                       → dispatch → subpixel → span_walk → lane (clamp, perspective) → out
//! ```
//!
//! Each stage states its latency, as its own registers plus its parts' latencies. Delay lines,
//! credits and the fragment latency follow from those.

mod clamp;
mod core;
mod dispatch;
mod edge_walk;
mod instruction;
mod issue;
mod iterator;
mod lane;
mod parameter_writes;
mod parameters;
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
mod walk_slot;
mod y_correction;

pub use self::core::{Core, FRAGMENT_LATENCY, FragmentPort};
pub use instruction::{CommandBits, Wait};
pub use lane::LaneBits;
pub use perspective::Perspective;
pub use row_bounds::RowBounds;
pub use sequencer::Activity;

pub(super) use {
    self::core::{LEAST_CREDIT, Taps},
    instruction::{Bank, Pair, Write, Written},
    parameter_writes::ParameterWrites,
    parameters::PerParameter,
    read_port::register_banks,
    reciprocal::Reciprocal,
    scale::{Scale, Share},
    shadow::Kind,
};
