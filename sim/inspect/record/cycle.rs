//! One cycle, as a recorder sees it.

use crate::isa::{Command, Faults};
use crate::run::{Inputs, Outputs};

/// One cycle of a run.
#[derive(Clone, Debug, Default)]
pub struct Cycle {
    /// As in the statistics: the first instruction executes in cycle 0, and its command enters
    /// earlier. A list's first word enters in cycle 0.
    pub number: i64,
    /// The input ports.
    pub inputs: Inputs,
    /// The output ports.
    pub outputs: Outputs,
    /// The value of each of the design's [`signals`](crate::rtl::hdl::signals).
    pub values: Vec<u64>,
    /// What the cycle is spent on.
    pub phase: Phase,
    /// The instruction that executes or waits.
    pub instruction: Option<Command>,
    /// The number of the latest launch, this cycle's included.
    pub primitive: Option<u32>,
    /// The launch that the beat on offer belongs to.
    pub offered_primitive: Option<u32>,
    /// Bit n: a beat or a `sync` left the sequencer n cycles ago.
    pub sent: u64,
    /// The beats that set out before this cycle.
    pub beats_made: u64,
    /// The beats that were taken before it.
    pub beats_taken: u64,
    /// The engine is at the window's work, and not only the stages ahead of it or after it.
    pub is_engines_turn: bool,
    /// The faults that rise in this cycle.
    pub raised: Faults,
    /// A `sync` has executed, and its pulse is in this cycle or still to come.
    pub is_syncing: bool,
}

impl Cycle {
    /// Whether an instruction is there and cannot execute.
    pub fn is_waiting(&self) -> bool {
        self.instruction.is_some() && !self.outputs.activity.executed
    }
}

/// What a cycle is spent on. Where several hold, the engine's work comes before loading, and a beat
/// before a row.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Phase {
    /// Before cycle 0, or after the last cycle that the statistics count.
    #[default]
    Outside,
    /// An instruction executes, and the engine is idle.
    Loading,
    /// The engine prepares a primitive.
    SetUp,
    /// A row begins.
    Row,
    /// A beat of pixels sets out.
    Pixel,
    /// The output's queue is full.
    Stall,
    /// The engine is idle, and the next instruction has not arrived.
    Starved,
    /// All is executed and drawn, and the last fragments are on their way out.
    Draining,
}

impl Phase {
    /// Each phase with its name, in the order of their codes.
    pub const NAMED: [(&str, Self); 8] = [
        ("-", Self::Outside),
        ("loading", Self::Loading),
        ("set-up", Self::SetUp),
        ("row", Self::Row),
        ("pixel", Self::Pixel),
        ("stall", Self::Stall),
        ("starved", Self::Starved),
        ("draining", Self::Draining),
    ];
}
