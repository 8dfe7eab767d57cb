//! What software sees of the engine, in plain integers: registers, commands and fragments.
//!
//! This is the one definition. The RTL, the host and the generated headers all read it.

#![warn(missing_docs)]
#![no_std]

mod command;
mod control;
mod fixed;
mod fragment;
pub mod list;
mod padding;
mod register;
mod text;

pub use command::{Command, FILL_HAZARD_INSTRUCTIONS, Opcode};
pub use control::{DrawCtl, Dx, Faults, Primitive};
pub use fixed::Fixed;
pub use fragment::{Fragment, LANE_BITS, LANE_FIELDS, LaneField};
pub use register::{CONSTANTS, Parameter, Register};
pub use text::Value;

/// With `v2200` timing, the cycles for which a primitive is busy before its first row.
pub const SETUP_CYCLES: u64 = 4;
