//! What software sees of the engine, in plain integers: registers, commands and fragments.
//!
//! This is the one definition. The RTL, the host and the generated headers all read it.

mod command;
mod control;
mod fragment;
mod register;

pub use command::{Command, FILL_HAZARD_INSTRUCTIONS, Opcode};
pub use control::{DrawCtl, Dx, Faults, Primitive};
pub use fragment::{Fragment, LANE_BITS, LANE_FIELDS, LaneField};
pub use register::{CONSTANTS, Parameter, Register};

/// With `v2200` timing, the cycles for which a primitive is busy before its first row.
pub const SETUP_CYCLES: u64 = 4;

/// With `v2200` timing and no back-pressure, the cycles from a pixel's busy cycle to the cycle in
/// which its fragment is taken.
pub const FRAGMENT_LATENCY: u64 = 23;
