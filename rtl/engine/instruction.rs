//! An instruction, from the command port to its effects.

use verite_hdl::*;
use verite_isa::Parameter;

/// One beat of the command port.
#[apply(bundle)]
pub struct CommandBits {
    pub s1: U<8>,
    pub s2: U<8>,
    pub d: U<8>,
    pub opcode: U<8>,
    pub even: U<32>,
    pub odd: U<32>,
}

/// The three banks of 16 shadowed registers, and DrawCtl.
#[apply(states)]
pub enum Bank {
    Start,
    Span,
    Edge,
    Control,
}

/// The pairs of a bank.
#[apply(states)]
pub enum Pair {
    Xy,
    Zq,
    Ra,
    Gb,
    R2f,
    G2b2,
    Uv,
    Slope,
}

impl Pair {
    /// The one that holds a parameter.
    pub fn of(parameter: Parameter) -> Self {
        U::<3>::new((parameter.start().0 / 2).into()).into()
    }
}

/// A write that reaches the engine.
#[apply(bundle)]
pub struct Write {
    pub bank: Bank,
    pub pair: Pair,
    pub to_even: bool,
    pub to_odd: bool,
    pub even: U<32>,
    pub odd: U<32>,
}

/// Why an instruction cannot execute while the engine is busy.
#[apply(states)]
pub enum Wait {
    /// It can.
    Never,
    /// It is a `tri`.
    Tri,
    /// It is a `sync`.
    Sync,
    /// It is a `fill`.
    Fill,
    /// It writes DrawCtl.
    Control,
    /// It writes a shadowed register.
    Shadow,
}

/// What an instruction means for the timing.
#[apply(bundle)]
pub struct Order {
    pub launch: bool,
    pub waits: Wait,
    /// `waits` is not `Never`: decoded here, to keep the sequencer's loop short.
    pub blocking: bool,
    /// Its opcode is none of the engine's.
    pub unknown: bool,
    /// It is a `fill` too soon after a `tri`.
    pub hazard: bool,
}

/// An instruction with its arithmetic done.
#[apply(bundle)]
pub struct Instruction {
    pub write: Write,
    pub order: Order,
}

/// The RISC's registers that an instruction writes.
#[apply(bundle)]
pub struct Target {
    /// A register's number without bit 0.
    pub pair: U<7>,
    /// Bit 0 for the even register, bit 1 for the odd one.
    pub halves: U<2>,
}

/// A write to the RISC's registers.
#[apply(bundle)]
pub struct Written {
    pub target: Target,
    pub even: U<32>,
    pub odd: U<32>,
}
