//! The parser: which packet each word belongs to, and what it is there.

use verite_hdl::*;
use verite_isa::list::Header;

use super::classifier::{Classified, Packet};
use super::parsed::{Piece, RING_START, Role, Slot, Step};
use crate::engine::Kind;

/// What the next word is.
#[apply(states)]
pub enum Expect {
    Version,
    /// After a word that made no sense, only a version word does.
    Nothing,
    Header,
    Count,
    Instruction,
    Even,
    Odd,
    Vertex,
    LowCorner,
    HighCorner,
}

/// Takes a word a cycle while it has credit. It fills a buffer while primitives still use the last
/// one, but waits for those that use the one before.
#[apply(block)]
pub struct Parser {
    pub rst: Input<bool>,
    pub word: Inlet<Classified>,
    pub room: Input<bool>,
    /// The primitives before a fence need their vertices no more.
    pub fenced: Input<bool>,
    pub piece: Output<Piece>,
    /// Valid for every word.
    pub step: Outlet<Step, Always>,
    /// In time with `step`.
    pub role: Output<Role>,
    pub bad_packet: Output<bool>,
    pub bad_version: Output<bool>,

    #[new(Header::Z.bit())]
    named_bit: Setting<U<5>>,
    #[new(Header::FINE.bit())]
    fine_bit: Setting<U<5>>,
    #[new(Header::INTEGER_W.bit())]
    integer_bit: Setting<U<5>>,
    #[new(Header::STOCK.bit())]
    stock_bit: Setting<U<5>>,
    #[new(Header::INDEXED.bit())]
    indexed_bit: Setting<U<5>>,
    #[new(Header::PRIMITIVE_BIT as usize)]
    primitive_bit: Setting<U<5>>,
    #[new(Header::STRIP.bit())]
    strip_bit: Setting<U<5>>,
    #[new(Header::FAN.bit())]
    fan_bit: Setting<U<5>>,
    #[new(Header::CULL_CLOCKWISE.bit())]
    culls_bit: Setting<U<5>>,
    #[new(RING_START)]
    ring_start: Constant<U<8>>,

    state: Reg<Expect>,
    packet: Reg<Packet>,
    /// The fences that have yet to come back.
    fences: Reg<U<2>>,
    is_fence: Wire<bool>,
    is_command: Wire<bool>,
    completes: Wire<bool>,
    bits: Wire<U<32>>,
    named: Wire<U<8>>,
    taking: Wire<bool>,
    loads_odd: Reg<bool>,
    /// How many of the packet's count are left, and whether that is 1.
    left: Reg<U<24>>,
    is_final: Reg<bool>,
    ends_command: Wire<bool>,
    ends_vertex: Wire<bool>,
    /// The word ends one of what the packet counts.
    counts: Wire<bool>,

    is_indexed: Reg<bool>,
    is_strip: Reg<bool>,
    is_fan: Reg<bool>,
    /// Bits 8:1 of `field`, for each word that a vertex has after its position.
    layout: Reg<U<8>>,
    field: Reg<U<9>>,
    /// The part of `layout` that comes after `field`, and whether that is nothing.
    later: Reg<U<8>>,
    is_last: Reg<bool>,
    /// `later` without its lowest bit.
    further: Wire<U<8>>,
    /// How many corners a primitive has before its last one, and how many of those are still due.
    earlier: Wire<U<2>>,
    due: Reg<U<2>>,
    has_completed: Reg<bool>,
    is_hub: Reg<bool>,

    ring_slot: Reg<U<8>>,
    hub_slot: Reg<U<6>>,
    buffer_bank: Reg<bool>,
    buffer_start: Wire<Slot>,
    buffer_count: Reg<U<8>>,
    buffer_named: Reg<U<8>>,
    buffer_matches: Reg<bool>,
}

#[apply(logic)]
impl Logic for Parser {
    #[hdl_gen]
    fn update(&mut self) {
        self.bits.next = self.word.val().bits;
        self.named.next = self.bits.val().get_bits::<8>(self.named_bit.val());
        self.taking.next = self.word.valid.val() && self.word.ready.val();
        self.step.valid.next = self.taking.val();
        self.word.ready.next = self.room.val() && !self.fences.val().get_bit(1);
        self.is_fence.next =
            self.state.val() == Expect::Header && self.word.val().packet == Packet::Buffer;
        if self.taking.val() && self.is_fence.val() {
            self.fences.next = self.fences.val() + (!self.fenced.val()).get_bits::<2>(0);
        } else {
            self.fences.next = self.fences.val() - self.fenced.val().get_bits::<2>(0);
        }

        self.ends_command.next = (self.state.val() == Expect::Instruction
            && !self.word.val().loads_even)
            || (self.state.val() == Expect::Even && !self.loads_odd.val())
            || self.state.val() == Expect::Odd;
        self.ends_vertex.next = self.state.val() == Expect::Vertex && self.is_last.val();
        self.counts.next =
            self.ends_command.val() || (self.ends_vertex.val() && !self.due.val().any());
        self.further.next = self.later.val() & (self.later.val() - 1);
        self.earlier.next = 2.into();
        if self.packet.val() == Packet::Buffer || self.step.val().style.kind == Kind::Dot {
            self.earlier.next = 0.into();
        } else if self.step.val().style.kind == Kind::Line
            || self.step.val().style.kind == Kind::Span
        {
            self.earlier.next = 1.into();
        }

        comment!("Packets.");
        if self.taking.val() {
            match self.state.val() {
                Expect::Version => {
                    self.state.next = Expect::Header;
                    if self.word.val().packet != Packet::Version {
                        self.state.next = Expect::Nothing;
                        self.bad_version.next = true;
                    }
                }
                Expect::Header => match self.word.val().packet {
                    Packet::Version => {}
                    Packet::OtherVersion => {
                        self.state.next = Expect::Nothing;
                        self.bad_version.next = true;
                    }
                    Packet::Unknown => {
                        self.state.next = Expect::Nothing;
                        self.bad_packet.next = true;
                    }
                    Packet::Scissor => self.state.next = Expect::LowCorner,
                    _ => self.state.next = Expect::Count,
                },
                Expect::Count => {
                    if !self.word.val().fits_count
                        || (self.packet.val() == Packet::Buffer && !self.word.val().fits_buffer)
                    {
                        self.state.next = Expect::Nothing;
                        self.bad_packet.next = true;
                    } else if self.word.val().is_zero {
                        self.state.next = Expect::Header;
                    } else if self.packet.val() == Packet::Commands {
                        self.state.next = Expect::Instruction;
                    } else {
                        self.state.next = Expect::Vertex;
                    }
                }
                Expect::Instruction => self.state.next = Expect::Even,
                Expect::Even => self.state.next = Expect::Odd,
                Expect::Odd => {}
                Expect::Vertex => {}
                Expect::LowCorner => self.state.next = Expect::HighCorner,
                Expect::HighCorner => self.state.next = Expect::Header,
                _ => {
                    if self.word.val().packet == Packet::Version {
                        self.state.next = Expect::Header;
                    }
                }
            }
            if self.ends_command.val() {
                self.state.next = Expect::Instruction;
            }
            if self.counts.val() {
                self.left.next = self.left.val() - 1;
                self.is_final.next = self.left.val() == 2;
                if self.is_final.val() {
                    self.state.next = Expect::Header;
                }
            }
        }

        comment!("What is read in one state alone follows the word on offer, until that is taken.");
        if self.state.val() == Expect::Header {
            self.packet.next = self.word.val().packet;
            self.piece.next.is_fine = self.bits.val().get_bit(self.fine_bit.val());
            self.piece.next.is_integer = self.bits.val().get_bit(self.integer_bit.val());
            self.step.next.style.named = self.named.val();
            self.step.next.style.kind = self
                .bits
                .val()
                .get_bits::<3>(self.primitive_bit.val())
                .into();
            self.step.next.style.is_stock = self.bits.val().get_bit(self.stock_bit.val());
            self.step.next.culls = self.bits.val().get_bits::<2>(self.culls_bit.val());
            self.is_indexed.next = self.bits.val().get_bit(self.indexed_bit.val());
            self.is_strip.next = self.bits.val().get_bit(self.strip_bit.val());
            self.is_fan.next = self.bits.val().get_bit(self.fan_bit.val());
            self.layout.next = (self.named.val() & 0xF)
                | (((self.named.val() & 0x50).any()).get_bits::<8>(0) << 4)
                | (((self.named.val() & 0xA0).any()).get_bits::<8>(0) << 6)
                | ((((self.named.val() & 0x10) << 1) | ((self.named.val() & 0x20) << 2))
                    & self
                        .bits
                        .val()
                        .get_bit(self.fine_bit.val())
                        .get_bits::<8>(Repeated));
            if self.bits.val().get_bit(self.indexed_bit.val()) {
                self.layout.next = 0.into();
            }
        }
        if self.state.val() == Expect::Count {
            self.left.next = self.bits.val().get_bits::<24>(0);
            self.is_final.next = self.word.val().is_one;
            self.due.next = self.earlier.val();
            self.has_completed.next = false;
            self.is_hub.next = self.is_fan.val();
        }

        self.role.next.is_header = self.state.val() == Expect::Header;
        self.role.next.is_even = self.state.val() == Expect::Even;
        self.role.next.is_odd = self.state.val() == Expect::Odd;
        if self.state.val() == Expect::Instruction {
            self.loads_odd.next = self.word.val().loads_odd;
        }

        comment!("Vertices.");
        if self.state.val() == Expect::Count || (self.taking.val() && self.is_last.val()) {
            self.field.next = (!self.is_indexed.val()).get_bits::<9>(0);
            self.later.next = self.layout.val();
            self.is_last.next = !self.layout.val().any();
        } else if self.taking.val() {
            self.field.next =
                (self.later.val().get_bits::<9>(0) ^ self.further.val().get_bits::<9>(0)) << 1;
            self.later.next = self.further.val();
            self.is_last.next = !self.further.val().any();
        }
        if self.taking.val() && self.ends_vertex.val() {
            self.is_hub.next = false;
            self.due.next = self.due.val() - 1;
            if !self.due.val().any() {
                self.has_completed.next = true;
                self.due.next = self.earlier.val();
                if self.is_strip.val() || self.is_fan.val() {
                    self.due.next = 0.into();
                }
            }
            if self.packet.val() == Packet::Buffer {
                self.buffer_count.next = self.buffer_count.val() + 1;
            } else if self.is_hub.val() {
                self.hub_slot.next = self.hub_slot.val() + 1;
            } else if self.ring_slot.val().all() {
                self.ring_slot.next = self.ring_start.val();
            } else {
                self.ring_slot.next = self.ring_slot.val() + 1;
            }
        }
        if self.taking.val()
            && self.state.val() == Expect::Count
            && self.packet.val() == Packet::Buffer
            && self.word.val().fits_buffer
        {
            self.buffer_bank.next = !self.buffer_bank.val();
            self.buffer_count.next = 0.into();
            self.buffer_named.next = self.step.val().style.named;
        }
        self.buffer_matches.next = self.buffer_named.val() == self.step.val().style.named;
        comment!("Every second triangle of a strip turns the other way.");
        if self.step.valid.val()
            && self.step.val().completes
            && self.is_strip.val()
            && self.state.val() != Expect::Header
        {
            self.step.next.culls = (self.step.val().culls << 1) | (self.step.val().culls >> 1);
        }

        self.piece.next.bits = self.bits.val();
        self.piece.next.field = self.field.val();
        self.piece.next.is_last = self.ends_vertex.val() && !self.is_indexed.val();
        self.buffer_start.next = (self.buffer_bank.val().get_bits::<9>(0) << 7) | 256;
        if self.is_indexed.val() {
            self.piece.next.slot =
                self.buffer_start.val() | (self.bits.val().get_bits::<9>(0) & 127);
        } else if self.packet.val() == Packet::Buffer {
            self.piece.next.slot =
                self.buffer_start.val() | (self.buffer_count.val().get_bits::<9>(0) & 127);
        } else if self.is_hub.val() {
            self.piece.next.slot = self.hub_slot.val().get_bits::<9>(0);
        } else {
            self.piece.next.slot = self.ring_slot.val().get_bits::<9>(0);
        }
        self.step.next.is_corner = self.ends_vertex.val() && self.packet.val() == Packet::Draw;
        self.completes.next =
            self.ends_vertex.val() && self.packet.val() == Packet::Draw && !self.due.val().any();
        self.step.next.is_missing = self.is_indexed.val()
            && !(self.buffer_matches.val()
                && self.word.val().fits_buffer
                && self.bits.val().get_bits::<8>(0) < self.buffer_count.val());
        self.step.next.keeps_hub = self.is_fan.val() && self.has_completed.val();
        self.is_command.next = self.ends_command.val()
            || (self.state.val() == Expect::Header && self.word.val().packet == Packet::Draw);
        self.step.next.completes = self.completes.val();
        self.step.next.is_command = self.is_command.val();
        self.step.next.is_fence = self.is_fence.val();
        self.step.next.has_job =
            self.completes.val() || self.is_command.val() || self.is_fence.val();
        self.step.next.scissor = (self.state.val() == Expect::LowCorner).get_bits::<2>(0)
            | ((self.state.val() == Expect::HighCorner).get_bits::<2>(0) << 1);

        if !self.taking.val() || self.state.val() != Expect::Vertex || self.rst.val() {
            self.piece.next.field = 0.into();
        }
        if !self.taking.val() || self.rst.val() {
            self.piece.next.is_last = false;
        }
        if self.rst.val() {
            self.word.ready.next = false;
            self.step.valid.next = false;
            self.state.next = Expect::Version;
            self.fences.next = 0.into();
            self.buffer_bank.next = false;
            self.bad_packet.next = false;
            self.bad_version.next = false;
            self.ring_slot.next = self.ring_start.val();
            self.hub_slot.next = 0.into();
            self.buffer_count.next = 0.into();
        }
    }
}
