//! The RISC's registers, the engine's copies, and what instructions do to them.

use crate::launch::Launch;
use crate::saved::{LoadError, Reader, Writer};
use verite_isa::{CONSTANTS, Command, DrawCtl, Opcode, Parameter, Register};

/// The RISC's 256 registers, and the engine's copies of `%128..%175`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Registers {
    risc: [u32; 256],
    engine: [u32; Register::SHADOWED_COUNT],
}

/// A value on its way to a register, which may be one that ignores it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Write {
    /// Where it goes.
    pub register: Register,
    /// The raw bits.
    pub value: u32,
}

/// The registers that a command writes, in order: none, one or a pair.
#[inline]
pub fn destinations(command: Command) -> impl Iterator<Item = Register> {
    let (first, count) = match command.opcode() {
        Some(Opcode::Add | Opcode::Set) => (command.d(), 1),
        Some(Opcode::Addv | Opcode::Setv | Opcode::Tri) => (command.d().even(), 2),
        _ => (Register::ZERO, 0),
    };
    (0..count).map(move |half| Register(first.0 + half))
}

fn writable() -> impl Iterator<Item = Register> {
    let all = (0..=u8::MAX).map(Register);
    all.filter(|register| register.is_writable())
}

impl Default for Registers {
    fn default() -> Self {
        let mut registers = Self {
            risc: [0; _],
            engine: [0; _],
        };
        registers.risc[..CONSTANTS.len()].copy_from_slice(&CONSTANTS);
        registers.reset();
        registers
    }
}

impl Registers {
    /// What the RISC reads from a register.
    #[inline]
    pub fn read(&self, register: Register) -> u32 {
        self.risc[usize::from(register.0)]
    }

    /// The engine's copy of a register, if it keeps one.
    #[inline]
    pub fn engine_copy(&self, register: Register) -> Option<u32> {
        register.shadow_index().map(|index| self.engine[index])
    }

    /// The value of `%40`.
    #[inline]
    pub fn drawctl(&self) -> DrawCtl {
        DrawCtl(self.read(Register::DRAWCTL))
    }

    /// The primitive that the engine's copies describe: after a `tri`, the one that it launched.
    #[inline]
    pub fn launch(&self) -> Launch {
        Launch::new(self.drawctl(), self.engine)
    }

    /// What a command would write if it came next, in order.
    #[inline]
    pub fn writes(&self, command: Command) -> impl Iterator<Item = Write> + use<> {
        let sum = |s2, s1| self.read(s2).wrapping_add(self.read(s1));
        let (s2, s1) = (command.s2(), command.s1());
        let values = match command.opcode() {
            Some(Opcode::Set | Opcode::Setv) => [command.even, command.odd],
            Some(Opcode::Add) => [sum(s2, s1), 0],
            _ => [sum(s2.even(), s1.even()), sum(s2.odd(), s1.odd())],
        };
        let writes = destinations(command).zip(values);
        writes.map(|(register, value)| Write { register, value })
    }

    /// Whether a write to a register would now reach the engine.
    #[inline]
    pub fn reaches_engine(&self, register: Register) -> bool {
        register.shadow_index().is_some() && self.drawctl().has(DrawCtl::SHADOW)
    }

    /// The engine's copies that a write to a register would now change: none, its own or, under
    /// `mono`, those of a whole colour.
    pub fn copies_reached(&self, register: Register) -> impl Iterator<Item = Register> + use<> {
        let (copies, count) = match self.mono_copies(register) {
            _ if !self.reaches_engine(register) => ([register; 3], 0),
            Some(colour) => (colour, 3),
            None => ([register; 3], 1),
        };
        copies.into_iter().take(count)
    }

    #[inline]
    fn mono_copies(&self, register: Register) -> Option<[Register; 3]> {
        if !self.drawctl().has(DrawCtl::MONO) {
            return None;
        }
        let component = register.parameter()?;
        let bank = register.0 - component.start().0;
        let colour = component.mono_group()?;
        Some(colour.map(|component| Register(component.start().0 + bank)))
    }

    /// Carries out a command's writes.
    #[inline]
    pub fn execute(&mut self, command: Command) {
        let mut writes = self.writes(command);
        // Not a loop, which the compiler would keep as one.
        if let Some(first) = writes.next() {
            self.write(first);
        }
        if let Some(second) = writes.next() {
            self.write(second);
        }
    }

    /// The same for a primitive's commands, with less work: under setup's DrawCtl, each load
    /// reaches its own copy and no other.
    pub(crate) fn execute_setup(&mut self, drawctl: DrawCtl, commands: &[Command]) {
        self.risc[usize::from(Register::DRAWCTL.0)] = drawctl.0;
        for command in commands {
            if let Some(index) = command.d().shadow_index() {
                let first = usize::from(command.d().0);
                (self.risc[first], self.engine[index]) = (command.even, command.even);
                if command.word >> 24 == Opcode::Setv as u32 {
                    (self.risc[first | 1], self.engine[index | 1]) = (command.odd, command.odd);
                }
            }
        }
    }

    #[inline(always)]
    fn write(&mut self, Write { register, value }: Write) {
        if register.is_writable() {
            self.risc[usize::from(register.0)] = value;
        }
        if self.reaches_engine(register) {
            match self.mono_copies(register) {
                Some(colour) => colour.iter().for_each(|&copy| self.load(copy, value)),
                None => self.load(register, value),
            }
        }
    }

    pub(super) fn reset(&mut self) {
        self.risc[usize::from(Register::DRAWCTL.0)] = 0;
        self.engine.fill(0);
        for parameter in Parameter::ALL {
            self.load(parameter.start(), parameter.reset_value());
        }
    }

    /// DrawCtl, `%128..%255` and the copies.
    pub(super) const SAVED_BYTES: usize = 4 * (1 + 128 + Register::SHADOWED_COUNT);

    pub(super) fn save(&self, out: &mut Writer) {
        writable().for_each(|register| out.word(self.read(register)));
        self.engine.iter().for_each(|&copy| out.word(copy));
    }

    pub(super) fn saved(saved: &mut Reader) -> Result<Self, LoadError> {
        let mut registers = Self::default();
        for register in writable() {
            registers.risc[usize::from(register.0)] = saved.word()?;
        }
        for copy in &mut registers.engine {
            *copy = saved.word()?;
        }
        Ok(registers)
    }

    #[inline]
    fn load(&mut self, copy: Register, value: u32) {
        if let Some(index) = copy.shadow_index() {
            self.engine[index] = value;
        }
    }
}
