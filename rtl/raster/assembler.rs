//! The parser's commands, put together from their words.

use verite_hdl::*;
use verite_isa::list::Header;
use verite_isa::{Command, DrawCtl};

use crate::engine::CommandBits;

/// Has a command a cycle after its last word. The header of a draw is one too: it sets DrawCtl.
#[apply(block)]
pub struct Assembler {
    pub bits: Input<U<32>>,
    /// The word is an instruction, unless it is one of these.
    pub is_header: Input<bool>,
    pub is_even: Input<bool>,
    pub is_odd: Input<bool>,
    pub command: Output<CommandBits>,

    #[new(Header::Z.bit())]
    named_bit: Setting<U<5>>,
    #[new(Header::STOCK.bit())]
    stock_bit: Setting<U<5>>,
    #[new(Command::drawctl(DrawCtl::SHADOW).word as usize)]
    set_drawctl: Constant<U<32>>,
    #[new(DrawCtl::SHADOW.0 as usize)]
    shadow_code: Constant<U<32>>,
    #[new(DrawCtl::Z.bit())]
    enables_bit: Setting<U<5>>,
    #[new(DrawCtl::EXACT.bit())]
    exact_bit: Setting<U<5>>,

    named: Wire<U<8>>,
    instruction: Wire<U<32>>,
}

#[apply(logic)]
impl Logic for Assembler {
    #[hdl_gen]
    fn update(&mut self) {
        self.named.next = self.bits.val().get_bits::<8>(self.named_bit.val());
        self.instruction.next = self.bits.val();
        if self.is_header.val() {
            self.instruction.next = self.set_drawctl.val();
        }
        if self.is_odd.val() {
            self.command.next.odd = self.bits.val();
        } else if self.is_even.val() {
            self.command.next.even = self.bits.val();
        } else {
            self.command.next.s1 = self.instruction.val().get_bits::<8>(0);
            self.command.next.s2 = self.instruction.val().get_bits::<8>(8);
            self.command.next.d = self.instruction.val().get_bits::<8>(16);
            self.command.next.opcode = self.instruction.val().get_bits::<8>(24);
            self.command.next.even = 0.into();
            self.command.next.odd = 0.into();
            if self.is_header.val() {
                self.command.next.even = self.shadow_code.val()
                    | (self.named.val().get_bits::<32>(0) << self.enables_bit.val())
                    | ((!self.bits.val().get_bit(self.stock_bit.val())).get_bits::<32>(0)
                        << self.exact_bit.val());
            }
        }
    }
}
