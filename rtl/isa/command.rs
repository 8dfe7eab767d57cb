//! Instructions, as they travel on the command port.

use super::{DrawCtl, Register};

/// A `fill` is a hazard when fewer instructions than this lie between it and the last `tri`,
/// whether or not that `tri` launched.
pub const FILL_HAZARD_INSTRUCTIONS: u32 = 3;

/// Bits 31:24 of an instruction. Any other value is a `nop` that raises a fault.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[repr(u8)]
pub enum Opcode {
    /// Does nothing.
    Nop = 0x00,
    /// D = S2 + S1.
    Add = 0x10,
    /// The same on both registers of each pair.
    Addv = 0x20,
    /// Loads D from the even data word.
    Set = 0xF0,
    /// Loads D's pair from the two data words.
    Setv = 0xF1,
    /// Waits for the engine, then pulses `synced` behind its last fragment.
    Sync = 0xF2,
    /// Stands for a Fill Engine instruction: waits for the engine.
    Fill = 0xF3,
    /// `addv`, then launch.
    Tri = 0xFE,
}

impl Opcode {
    /// Each opcode with its mnemonic.
    pub const NAMED: [(&str, Self); 8] = [
        ("nop", Self::Nop),
        ("add", Self::Add),
        ("addv", Self::Addv),
        ("set", Self::Set),
        ("setv", Self::Setv),
        ("sync", Self::Sync),
        ("fill", Self::Fill),
        ("tri", Self::Tri),
    ];
}

/// One beat of the command port: an instruction word and its two data words.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Command {
    /// Opcode in bits 31:24, D in 23:16, S2 in 15:8 and S1 in 7:0.
    pub word: u32,
    /// The value for `set`, and for the even register of `setv`.
    pub even: u32,
    /// The value for the odd register of `setv`.
    pub odd: u32,
}

impl Command {
    /// `nop`.
    pub const NOP: Self = Self::bare(Opcode::Nop);
    /// `sync`.
    pub const SYNC: Self = Self::bare(Opcode::Sync);
    /// `fill`.
    pub const FILL: Self = Self::bare(Opcode::Fill);
    /// A `tri` that loads nothing.
    pub const TRI: Self = Self::bare(Opcode::Tri);

    /// An instruction with register operands and no data.
    pub const fn new(opcode: Opcode, d: Register, s2: Register, s1: Register) -> Self {
        Self {
            word: u32::from_be_bytes([opcode as u8, d.0, s2.0, s1.0]),
            even: 0,
            odd: 0,
        }
    }

    const fn bare(opcode: Opcode) -> Self {
        Self::new(opcode, Register::ZERO, Register::ZERO, Register::ZERO)
    }

    /// `set d, value`.
    pub const fn set(d: Register, value: u32) -> Self {
        Self {
            even: value,
            ..Self::new(Opcode::Set, d, Register::ZERO, Register::ZERO)
        }
    }

    /// `setv d, even, odd`.
    pub const fn setv(d: Register, even: u32, odd: u32) -> Self {
        Self {
            even,
            odd,
            ..Self::new(Opcode::Setv, d, Register::ZERO, Register::ZERO)
        }
    }

    /// `drawctl value`.
    pub const fn drawctl(value: DrawCtl) -> Self {
        Self::set(Register::DRAWCTL, value.0)
    }

    /// The opcode, or `None` for an unknown one.
    #[inline]
    pub fn opcode(self) -> Option<Opcode> {
        let code = (self.word >> 24) as u8;
        let mut known = Opcode::NAMED.into_iter().map(|(_, opcode)| opcode);
        known.find(|&opcode| opcode as u8 == code)
    }

    /// The destination.
    #[inline]
    pub const fn d(self) -> Register {
        Register((self.word >> 16) as u8)
    }

    /// The first source in program text.
    #[inline]
    pub const fn s2(self) -> Register {
        Register((self.word >> 8) as u8)
    }

    /// The second source in program text.
    #[inline]
    pub const fn s1(self) -> Register {
        Register(self.word as u8)
    }
}
