//! The first stage of setup: all that a word could mean.

use verite_hdl::*;
use verite_isa::list::{BUFFER_VERTICES, Header, VERSION_WORD};
use verite_isa::{Opcode, Primitive};

/// What a word is as a header.
#[apply(states)]
pub enum Packet {
    Unknown,
    Version,
    OtherVersion,
    Commands,
    Draw,
    Buffer,
    Scissor,
}

/// A word, with what it is as a header, as a count and as an instruction.
#[apply(bundle)]
pub struct Classified {
    pub bits: U<32>,
    pub packet: Packet,
    pub is_zero: bool,
    pub is_one: bool,
    pub fits_count: bool,
    pub fits_buffer: bool,
    pub loads_even: bool,
    pub loads_odd: bool,
}

/// Compares each word with everything that the parser might expect, which keeps its loop short.
#[apply(block)]
pub struct Classifier {
    pub rst: Input<bool>,
    pub list: Inlet<U<32>, OutputWire<bool>>,
    pub word: OutletWire<Classified>,
    /// No word is inside.
    pub is_empty: OutputWire<bool>,

    #[new(VERSION_WORD as usize)]
    version: Constant<U<32>>,
    #[new(Header::COMMANDS.0 as usize)]
    commands: Constant<U<32>>,
    #[new(Header::SCISSOR.0 as usize)]
    scissor: Constant<U<32>>,
    #[new(Header::BUFFER.0 as usize)]
    buffer: Constant<U<32>>,
    #[new(Header::DRAW.0 as usize)]
    draw: Constant<U<32>>,
    #[new(Header::FORMAT.0 as usize)]
    format: Constant<U<32>>,
    #[new(Header::OPTIONS.0 as usize)]
    options: Constant<U<32>>,
    #[new(Header::PRIMITIVE_BIT as usize)]
    primitive_bit: Setting<U<5>>,
    #[new(Primitive::ALL.len())]
    primitives: Constant<U<3>>,
    #[new(Header::STRIP.bit())]
    strip_bit: Setting<U<5>>,
    #[new(BUFFER_VERTICES as usize)]
    buffer_vertices: Constant<U<8>>,
    #[new(Opcode::Set as usize)]
    op_set: Constant<U<8>>,
    #[new(Opcode::Setv as usize)]
    op_setv: Constant<U<8>>,

    bits: Reg<U<32>>,
    has_bits: Reg<bool>,
    classified: Stream<Reg<Classified>, Reg<bool>, Wire<bool>>,
    skid: Skid<Classified>,
}

#[apply(logic)]
impl Logic for Classifier {
    #[hdl_gen]
    fn update(&mut self) {
        Stream::join(&mut self.classified, &mut self.skid.inlet);
        Stream::join(&mut self.skid.outlet, &mut self.word);
        self.list.ready.next = self.classified.ready.val();
        self.is_empty.next =
            !self.has_bits.val() && !self.classified.valid.val() && !self.word.valid.val();

        if self.classified.ready.val() {
            self.bits.next = self.list.val();
            self.has_bits.next = self.list.valid.val();
            self.classified.valid.next = self.has_bits.val();
            self.classified.next.bits = self.bits.val();

            self.classified.next.packet = Packet::Unknown;
            if self.bits.val() == self.version.val() {
                self.classified.next.packet = Packet::Version;
            } else if self.bits.val().get_bits::<8>(0) == self.version.val().get_bits::<8>(0) {
                self.classified.next.packet = Packet::OtherVersion;
            } else if self.bits.val() == self.commands.val() {
                self.classified.next.packet = Packet::Commands;
            } else if self.bits.val() == self.scissor.val() {
                self.classified.next.packet = Packet::Scissor;
            } else if (self.bits.val() & !self.format.val()) == self.buffer.val() {
                self.classified.next.packet = Packet::Buffer;
            } else if (self.bits.val() & !self.options.val()) == self.draw.val()
                && self.bits.val().get_bits::<3>(self.primitive_bit.val()) < self.primitives.val()
                && !self.bits.val().get_bits::<2>(self.strip_bit.val()).all()
            {
                self.classified.next.packet = Packet::Draw;
            }

            self.classified.next.is_zero = !self.bits.val().any();
            self.classified.next.is_one = self.bits.val() == 1;
            self.classified.next.fits_count = !self.bits.val().get_bits::<8>(24).any();
            self.classified.next.fits_buffer = !self.bits.val().get_bits::<24>(8).any()
                && self.bits.val().get_bits::<8>(0) <= self.buffer_vertices.val();
            self.classified.next.loads_odd =
                self.bits.val().get_bits::<8>(24) == self.op_setv.val();
            self.classified.next.loads_even = self.bits.val().get_bits::<8>(24)
                == self.op_set.val()
                || self.bits.val().get_bits::<8>(24) == self.op_setv.val();
        }

        if self.rst.val() {
            self.has_bits.next = false;
            self.classified.valid.next = false;
        }
    }
}
