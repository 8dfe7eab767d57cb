//! The list's own commands, put together from their words.

use verite_hdl::*;
use verite_isa::list::Header;
use verite_isa::{Command, DrawCtl};

use super::parsed::Role;
use crate::engine::CommandBits;

/// Has a command a cycle after its last word. The header of a draw is one too: it sets DrawCtl.
#[apply(block)]
pub struct Assembler {
    pub rst: Input<bool>,
    pub bits: Input<U<32>>,
    pub role: Input<Role>,
    pub is_last: Input<bool>,
    pub command: Outlet<CommandBits, Always>,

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
        self.command.valid.next = self.is_last.val() && !self.rst.val();
        self.named.next = self.bits.val().get_bits::<8>(self.named_bit.val());
        self.instruction.next = self.bits.val();
        if self.role.val().is_header {
            self.instruction.next = self.set_drawctl.val();
        }
        if self.role.val().is_odd {
            self.command.next.odd = self.bits.val();
        } else if self.role.val().is_even {
            self.command.next.even = self.bits.val();
        } else {
            self.command.next.s1 = self.instruction.val().get_bits::<8>(0);
            self.command.next.s2 = self.instruction.val().get_bits::<8>(8);
            self.command.next.d = self.instruction.val().get_bits::<8>(16);
            self.command.next.opcode = self.instruction.val().get_bits::<8>(24);
            self.command.next.even = 0.into();
            self.command.next.odd = 0.into();
            if self.role.val().is_header {
                self.command.next.even = self.shadow_code.val()
                    | (self.named.val().get_bits::<32>(0) << self.enables_bit.val())
                    | ((!self.bits.val().get_bit(self.stock_bit.val())).get_bits::<32>(0)
                        << self.exact_bit.val());
            }
        }
    }
}
