//! The RISC's registers and its vector adder.

use super::read_port::ReadPort;
use crate::rtl::hdl::*;
use crate::rtl::isa;

/// The registers that an instruction writes.
#[apply(bundle)]
pub struct Target {
    /// A register's number without bit 0.
    pub pair: U<7>,
    /// Bit 0 for the even register, bit 1 for the odd one.
    pub halves: U<2>,
}

/// What an instruction does to the registers.
#[apply(bundle)]
pub struct Operation {
    pub target: Target,
    /// It works on pairs.
    pub vector: bool,
    /// Its result is `even` and `odd`, not a sum.
    pub load: bool,
    pub even: U<32>,
    pub odd: U<32>,
}

/// Carries out one operation a cycle, also when it reads what the one before it wrote.
///
/// The result comes 4 cycles later. A single register's result is in both halves.
#[apply(block)]
pub struct RegisterFile {
    pub rst: Input<bool>,
    pub operation: Input<Operation>,
    /// S1 and S2.
    pub source: [Input<U<8>>; 2],
    pub target: Output<Target>,
    pub result: [Output<U<32>>; 2],

    drawctl_pair: Constant<U<7>>,
    ports: [ReadPort; 2],
    reading: Reg<Operation>,
    picking: Reg<Operation>,
    adding: Reg<Operation>,
    even_operand: [Wire<U<32>>; 2],
    odd_operand: [Wire<U<32>>; 2],
    even_result: Wire<U<32>>,
}

impl RegisterFile {
    /// The cycles from `operation` to `result`.
    pub const LATENCY: usize = 4;

    pub fn new() -> Self {
        Self {
            drawctl_pair: Constant::new(usize::from(isa::Register::DRAWCTL.0 / 2)),
            ports: [ReadPort::new(), ReadPort::new()],
            ..Self::default()
        }
    }
}

#[apply(logic)]
impl Logic for RegisterFile {
    #[hdl_gen]
    fn update(&mut self) {
        self.reading.next = self.operation.val();
        self.picking.next = self.reading.val();
        self.adding.next = self.picking.val();

        for port in 0..2 {
            self.ports[port].register.next = self.source[port].val();
            self.ports[port].vector.next = self.picking.val().vector;
            self.ports[port].adding.next = self.adding.val().target;
            self.ports[port].writing.next = self.target.val();
            self.ports[port].result[0].next = self.result[0].val();
            self.ports[port].result[1].next = self.result[1].val();
            self.ports[port].write_enable.next = !self.rst.val();

            if !self.ports[port].stale[0].val() {
                self.even_operand[port].next = self.ports[port].operand[0].val();
            } else if self.ports[port].crossed.val() {
                self.even_operand[port].next = self.result[1].val();
            } else {
                self.even_operand[port].next = self.result[0].val();
            }
            if self.ports[port].stale[1].val() {
                self.odd_operand[port].next = self.result[1].val();
            } else {
                self.odd_operand[port].next = self.ports[port].operand[1].val();
            }
        }

        if self.adding.val().load {
            self.even_result.next = self.adding.val().even;
        } else {
            self.even_result.next = self.even_operand[0].val() + self.even_operand[1].val();
        }
        self.target.next = self.adding.val().target;
        self.result[0].next = self.even_result.val();
        if !self.adding.val().vector {
            self.result[1].next = self.even_result.val();
        } else if self.adding.val().load {
            self.result[1].next = self.adding.val().odd;
        } else {
            self.result[1].next = self.odd_operand[0].val() + self.odd_operand[1].val();
        }

        if self.rst.val() {
            self.reading.next.target.halves = 0.into();
            self.picking.next.target.halves = 0.into();
            self.adding.next.target.halves = 0.into();
            comment!("RAM has no reset, so DrawCtl is cleared by a write.");
            self.target.next.pair = self.drawctl_pair.val();
            self.target.next.halves = 1.into();
            self.result[0].next = 0.into();
        }
    }
}
