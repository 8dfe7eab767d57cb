//! Signals that are not in the design, and say in words and numbers what it is doing.

use crate::isa::{Command, Opcode, Register};
use crate::model::destinations;
use crate::record::{Cycle, Phase};
use crate::rtl::hdl::{Leaf, Role, Signal};

/// The code of "nothing" among the names of a byte.
const NONE: u64 = 256;

/// In the order of [`values`].
pub fn signals() -> Vec<Signal> {
    let phases = Phase::NAMED.map(|(name, _)| name.into()).into();
    let opcodes = byte_names(|code| {
        let named = Opcode::NAMED.iter().find(|(_, known)| *known as u8 == code);
        named.map_or(format!("0x{code:02X}"), |(name, _)| (*name).into())
    });
    let registers = byte_names(|number| Register(number).to_string());
    vec![
        number("cycle"),
        number("primitive"),
        label("phase", phases),
        label("offered_opcode", opcodes.clone()),
        label("offered_register", registers.clone()),
        label("opcode", opcodes),
        label("register", registers),
    ]
}

pub fn values(cycle: &Cycle) -> [u64; 7] {
    let offered = cycle.inputs.command_valid.then_some(cycle.inputs.command);
    let opcode = |command: Option<Command>| command.map_or(NONE, |c| (c.word >> 24).into());
    let register = |command: Option<Command>| {
        let written = command.and_then(|command| destinations(command).next());
        let named = written.filter(|&register| register != Register::ZERO);
        named.map_or(NONE, |register| register.0.into())
    };
    [
        cycle.number.cast_unsigned(),
        cycle.primitive.map_or(u64::MAX, u64::from),
        cycle.phase as u64,
        opcode(offered),
        register(offered),
        opcode(cycle.instruction),
        register(cycle.instruction),
    ]
}

pub fn byte_names(name: impl Fn(u8) -> String) -> Vec<String> {
    (0..=u8::MAX).map(name).chain(["-".into()]).collect()
}

pub fn number(name: &str) -> Signal {
    label(name, vec![])
}

/// One with names for its values, or else a signed number.
pub fn label(name: &str, states: Vec<String>) -> Signal {
    Signal {
        scope: vec![],
        name: name.into(),
        role: Role::Wire,
        leaf: Leaf {
            signed: states.is_empty(),
            states,
            ..Leaf::of_width(48)
        },
    }
}
