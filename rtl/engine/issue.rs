//! Issue: commands in, and out what each one means to the engine.

use verite_hdl::*;
use verite_isa::{DrawCtl, FILL_HAZARD_INSTRUCTIONS, Opcode, Register};

use super::instruction::{Bank, CommandBits, Instruction, Wait, Written};
use super::register_file::RegisterFile;
use crate::Config;

/// What the opcode says beyond the arithmetic.
#[apply(states)]
pub enum Class {
    Bubble,
    Plain,
    Tri,
    Sync,
    Fill,
    Unknown,
}

/// Decodes one command a cycle and does its arithmetic, ahead of the chip's time: the sequencer
/// applies the waits.
#[apply(block)]
#[new(config: Config)]
pub struct Issue {
    pub rst: Input<bool>,
    pub offered: Inlet<CommandBits, Always>,
    /// High in the cycle after a command is taken.
    pub taken: Output<bool>,
    pub instruction: Outlet<Instruction, Always>,
    #[new(config.is_tapped())]
    pub written: Optional<OutputWire<Written>>,

    #[new(config.is_fast())]
    fast: Setting<bool>,
    #[new(config.is_tapped())]
    tapped: Setting<bool>,
    #[new(Opcode::Nop as usize)]
    op_nop: Constant<U<8>>,
    #[new(Opcode::Add as usize)]
    op_add: Constant<U<8>>,
    #[new(Opcode::Addv as usize)]
    op_addv: Constant<U<8>>,
    #[new(Opcode::Set as usize)]
    op_set: Constant<U<8>>,
    #[new(Opcode::Setv as usize)]
    op_setv: Constant<U<8>>,
    #[new(Opcode::Sync as usize)]
    op_sync: Constant<U<8>>,
    #[new(Opcode::Fill as usize)]
    op_fill: Constant<U<8>>,
    #[new(Opcode::Tri as usize)]
    op_tri: Constant<U<8>>,
    #[new(usize::from(Register::DRAWCTL.0 / 2))]
    drawctl_pair: Constant<U<7>>,
    #[new(DrawCtl::SHADOW.0 as usize)]
    shadow_code: Constant<U<4>>,
    #[new(DrawCtl::EXACT.bit())]
    exact_bit: Setting<U<5>>,

    has_command: Replica<bool>,
    command: Reg<CommandBits>,
    opcode: Wire<U<8>>,
    scalar: Wire<bool>,
    vector: Wire<bool>,
    named: Wire<U<2>>,
    writable: Wire<U<2>>,
    #[new(config)]
    registers: RegisterFile,
    /// The class of the instruction that leaves the register file.
    #[new(RegisterFile::LATENCY)]
    late_class: ClearedDelay<Class>,

    shadowing: Reg<bool>,
    exact: Reg<bool>,
    /// One bit for each of the last instructions: it was a `tri`.
    recent_tri: Reg<U<{ FILL_HAZARD_INSTRUCTIONS as usize }>>,
    pair: Wire<U<7>>,
    halves: Wire<U<2>>,
    writes_control: Wire<bool>,
    writes_shadow: Wire<bool>,
    /// The write is to slot 15 alone, which the chip does not use.
    spare: Wire<bool>,
    shadowing_after: Wire<bool>,
    waits: Wire<Wait>,
}

impl Issue {
    pub const LATENCY: usize = RegisterFile::LATENCY + 2;
}

#[apply(logic)]
impl Logic for Issue {
    #[hdl_gen]
    fn update(&mut self) {
        self.taken.next = self.offered.valid.val();
        self.has_command.next = self.offered.valid.val() && !self.rst.val();
        self.command.next = self.offered.val();

        comment!("Decode.");
        self.opcode.next = self.command.val().opcode;
        self.scalar.next =
            self.opcode.val() == self.op_add.val() || self.opcode.val() == self.op_set.val();
        self.vector.next = self.opcode.val() == self.op_addv.val()
            || self.opcode.val() == self.op_setv.val()
            || self.opcode.val() == self.op_tri.val();
        if !self.has_command.val() || !(self.scalar.val() || self.vector.val()) {
            self.named.next = 0.into();
        } else if self.vector.val() {
            self.named.next = 3.into();
        } else if self.command.val().d.get_bit(0) {
            self.named.next = 2.into();
        } else {
            self.named.next = 1.into();
        }
        if self.command.val().d.get_bit(7) {
            self.writable.next = 3.into();
        } else if self.command.val().d.get_bits::<7>(1) == self.drawctl_pair.val() {
            self.writable.next = 1.into();
        } else {
            self.writable.next = 0.into();
        }
        self.registers.source[0].next = self.command.val().s1;
        self.registers.source[1].next = self.command.val().s2;
        self.registers.operation.next.target.pair = self.command.val().d.get_bits::<7>(1);
        self.registers.operation.next.target.halves = self.named.val() & self.writable.val();
        self.registers.operation.next.vector = self.vector.val();
        self.registers.operation.next.load =
            self.opcode.val() == self.op_set.val() || self.opcode.val() == self.op_setv.val();
        self.registers.operation.next.even = self.command.val().even;
        self.registers.operation.next.odd = self.command.val().odd;

        if !self.has_command.val() {
            self.late_class.next = Class::Bubble;
        } else if self.opcode.val() == self.op_tri.val() {
            self.late_class.next = Class::Tri;
        } else if self.opcode.val() == self.op_sync.val() {
            self.late_class.next = Class::Sync;
        } else if self.opcode.val() == self.op_fill.val() {
            self.late_class.next = Class::Fill;
        } else if self.scalar.val() || self.vector.val() || self.opcode.val() == self.op_nop.val() {
            self.late_class.next = Class::Plain;
        } else {
            self.late_class.next = Class::Unknown;
        }

        if self.tapped.val() {
            self.written.next.target = self.registers.target.val();
            self.written.next.even = self.registers.result[0].val();
            self.written.next.odd = self.registers.result[1].val();
        }

        comment!("With the result in hand: what reaches the engine. %128 up is pair 64 up.");
        self.pair.next = self.registers.target.val().pair;
        self.halves.next = self.registers.target.val().halves;
        self.writes_control.next = self.halves.val().any() && !self.pair.val().get_bit(6);
        self.writes_shadow.next = self.halves.val().any()
            && self.shadowing.val()
            && self.pair.val().get_bits::<2>(5) == 2
            && !self.pair.val().get_bits::<2>(3).all();
        self.spare.next = self.pair.val().get_bits::<3>(0).all() && self.halves.val() == 2;
        self.shadowing_after.next = self.shadowing.val();
        if self.writes_control.val() {
            self.shadowing_after.next =
                self.registers.result[0].val().get_bits::<4>(0) == self.shadow_code.val();
            self.exact.next = self.registers.result[0].val().get_bit(self.exact_bit.val());
        }
        self.shadowing.next = self.shadowing_after.val();

        self.instruction.valid.next = self.late_class.val() != Class::Bubble;
        self.instruction.next.write.bank = self.pair.val().get_bits::<2>(3).into();
        if self.writes_control.val() {
            self.instruction.next.write.bank = Bank::Control;
        }
        self.instruction.next.write.pair = self.pair.val().get_bits::<3>(0).into();
        self.instruction.next.write.to_even =
            self.writes_control.val() || (self.writes_shadow.val() && self.halves.val().get_bit(0));
        self.instruction.next.write.to_odd =
            self.writes_shadow.val() && self.halves.val().get_bit(1);
        self.instruction.next.write.even = self.registers.result[0].val();
        self.instruction.next.write.odd = self.registers.result[1].val();
        self.instruction.next.order.launch =
            self.late_class.val() == Class::Tri && self.shadowing_after.val();

        self.waits.next = Wait::Never;
        if !self.fast.val() {
            if self.writes_control.val() {
                self.waits.next = Wait::Control;
            } else if self.writes_shadow.val() && (self.exact.val() || !self.spare.val()) {
                self.waits.next = Wait::Shadow;
            }
        }
        match self.late_class.val() {
            Class::Tri => self.waits.next = Wait::Tri,
            Class::Sync => self.waits.next = Wait::Sync,
            Class::Fill => self.waits.next = Wait::Fill,
            _ => {}
        }
        self.instruction.next.order.unknown = self.late_class.val() == Class::Unknown;
        self.instruction.next.order.hazard =
            self.late_class.val() == Class::Fill && self.recent_tri.val().any();
        self.instruction.next.order.waits = self.waits.val();
        self.instruction.next.order.blocking = self.waits.val() != Wait::Never;
        if self.late_class.val() != Class::Bubble {
            self.recent_tri.next = (self.recent_tri.val() << 1)
                | (self.late_class.val() == Class::Tri).get_bits::<3>(0);
        }

        if self.rst.val() {
            self.taken.next = false;
            self.instruction.valid.next = false;
            self.recent_tri.next = 0.into();
        }
    }
}
