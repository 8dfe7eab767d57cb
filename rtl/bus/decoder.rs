//! From an address to what is there.

use super::map::Region;
use verite_hdl::*;
use verite_isa::Register;

/// A decoded address.
#[apply(bundle)]
pub struct Location {
    pub region: Region,
    /// Which of the RISC's registers, or in its low 6 bits which of the engine's copies.
    pub index: U<8>,
}

/// Decodes a word's address in 1 cycle, and holds the result until the next `take`.
#[apply(block)]
#[new(takes_list: bool)]
pub struct Decoder {
    pub take: Input<bool>,
    pub word: Input<U<10>>,
    pub location: Output<Location>,

    #[new(takes_list)]
    takes_list: Setting<bool>,
    #[new(Region::Even as usize)]
    even: Constant<U<10>>,
    #[new(Region::Odd as usize)]
    odd: Constant<U<10>>,
    #[new(Region::WORDS.len())]
    single_words: Constant<U<4>>,
    #[new((Region::Copies.offset() as usize / 4) >> 6)]
    copies_page: Constant<U<4>>,
    #[new(Register::SHADOWED_COUNT)]
    copy_count: Constant<U<6>>,
    #[new((Region::Registers.offset() as usize / 4) >> 8)]
    registers_page: Constant<U<2>>,
}

#[apply(logic)]
impl Logic for Decoder {
    #[hdl_gen]
    fn update(&mut self) {
        if self.take.val() {
            self.location.next.index = self.word.val().get_bits::<8>(0);
            if self.takes_list.val() && self.word.val().get_bit(9) {
                self.location.next.region = Region::Command;
            } else if self.takes_list.val()
                && (self.word.val().get_bits::<6>(4).any()
                    || self.word.val() == self.even.val()
                    || self.word.val() == self.odd.val())
            {
                self.location.next.region = Region::Unmapped;
            } else if self.word.val().get_bits::<2>(8) == self.registers_page.val() {
                self.location.next.region = Region::Registers;
            } else if self.word.val().get_bits::<4>(6) == self.copies_page.val()
                && self.word.val().get_bits::<6>(0) < self.copy_count.val()
            {
                self.location.next.region = Region::Copies;
            } else if !self.word.val().get_bits::<6>(4).any()
                && self.word.val().get_bits::<4>(0) < self.single_words.val()
            {
                self.location.next.region = self.word.val().get_bits::<4>(0).into();
            } else {
                self.location.next.region = Region::Unmapped;
            }
        }
    }
}
