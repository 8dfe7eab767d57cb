//! The core's ports, whatever simulates it.

use super::{Difference, ToolError};
use crate::isa::{Command, Faults, Fragment};
use crate::rtl::engine::Activity;

/// The most lanes in any configuration.
pub const MAX_LANES: usize = 4;

/// The input ports in one cycle.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Inputs {
    /// `rst`.
    pub reset: bool,
    /// `s_axis_cmd_tdata`.
    pub command: Command,
    /// `s_axis_cmd_tvalid`.
    pub command_valid: bool,
    /// `m_axis_frag_tready`.
    pub fragment_ready: bool,
}

/// The output ports in one cycle.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Outputs {
    /// `s_axis_cmd_tready`.
    pub command_ready: bool,
    /// `m_axis_frag_tvalid`.
    pub fragment_valid: bool,
    /// `m_axis_frag_tdata` while it is valid, and otherwise zero. Each lane's lowest word is first.
    pub lanes: [[u64; 3]; MAX_LANES],
    /// `busy`.
    pub busy: bool,
    /// `idle`.
    pub idle: bool,
    /// `synced`.
    pub synced: bool,
    /// `fault`.
    pub faults: Faults,
    /// `activity_*`.
    pub activity: Activity,
}

impl Outputs {
    /// The fragments on offer, each with its launch count modulo 128.
    #[inline]
    pub fn fragments(&self) -> impl Iterator<Item = (u8, Fragment)> {
        let top_byte = |lane: &[u64; 3]| (lane[2] >> 56) as u8;
        let valid = self.lanes.iter().filter(move |lane| top_byte(lane) >= 0x80);
        valid.map(move |lane| (top_byte(lane) & 0x7F, Fragment::from_lane(*lane)))
    }
}

/// A simulation of `verite_core`.
pub trait Device {
    /// Goes on to the next cycle, with these inputs during it. The outputs are meaningless until a
    /// cycle with `reset` has passed.
    fn cycle(&mut self, inputs: &Inputs) -> Result<Outputs, RunError>;

    /// Appends the present cycle's value of each of the core's
    /// [`signals`](crate::rtl::hdl::signals), in their order.
    fn sample(&mut self, values: &mut Vec<u64>) -> Result<(), RunError>;
}

impl<D: Device + ?Sized> Device for &mut D {
    fn cycle(&mut self, inputs: &Inputs) -> Result<Outputs, RunError> {
        (**self).cycle(inputs)
    }

    fn sample(&mut self, values: &mut Vec<u64>) -> Result<(), RunError> {
        (**self).sample(values)
    }
}

impl<D: Device + ?Sized> Device for Box<D> {
    fn cycle(&mut self, inputs: &Inputs) -> Result<Outputs, RunError> {
        (**self).cycle(inputs)
    }

    fn sample(&mut self, values: &mut Vec<u64>) -> Result<(), RunError> {
        (**self).sample(values)
    }
}

/// Why a run stopped early.
#[derive(Debug, thiserror::Error)]
pub enum RunError {
    /// The core did something that its ports' rules forbid.
    #[error("in cycle {cycle} after the reset, the core {what}")]
    Protocol {
        /// The cycle, counted from the reset.
        cycle: u64,
        /// What it did.
        what: &'static str,
    },
    /// A four-state simulator found an X or a Z on a control output or in a valid beat.
    #[error("in cycle {cycle} after the reset, {field} is X or Z")]
    Unknown {
        /// The cycle, counted from the reset.
        cycle: u64,
        /// The port, or the field of a lane.
        field: String,
    },
    /// Backends that were compared disagree.
    #[error(transparent)]
    Differ(#[from] Difference),
    /// A Verilog simulator cannot be built or run.
    #[error(transparent)]
    Tool(#[from] ToolError),
}
