//! Gathers the last three corners, and compares each with the scissor.

use verite_hdl::*;

use super::parsed::{Piece, Slot, Step};
use super::vetting::{Coordinate, Placed, Position, Vetting};
use crate::engine::Kind;

#[apply(bundle)]
pub struct Corner {
    pub slot: Slot,
    pub position: Position,
    pub is_bad: bool,
    /// The scissor's sides that it is beyond: left, top, right and bottom.
    pub beyond: U<4>,
}

/// The newest corner is `c`. A primitive with fewer than three has the last ones.
#[apply(bundle)]
pub struct Trio {
    pub a: Corner,
    pub b: Corner,
    pub c: Corner,
}

#[apply(bundle)]
pub struct Stored {
    pub position: Position,
    pub is_bad: bool,
}

/// From a step until its vertex is stored, and from there until it is compared.
const STORING: usize = Vetting::LATENCY + 1;
const LOOKING_UP: usize = RAM_LATENCY + 1;

/// Looks each corner up by its slot, so that an index is like any other.
#[apply(block)]
pub struct Gathering {
    pub rst: Input<bool>,
    pub piece: Input<Piece>,
    pub step: Inlet<Step, Always>,
    pub placed: Inlet<Placed, Always>,
    /// The step after which `trio` is as it is.
    pub late_step: Outlet<Step, Always>,
    pub trio: Output<Trio>,
    pub bad_index: Output<bool>,

    #[new(RamStyle::Block)]
    vertices: Ram<Stored, 9>,
    #[new(STORING)]
    wanted: Delay<Slot>,
    #[new(LOOKING_UP)]
    slot: Delay<Slot>,
    coordinates: [Wire<Coordinate>; 2],
    found: Reg<Stored>,
    /// The first pixel at or after it.
    pixels: [Reg<S<14>>; 2],
    #[new(STORING + LOOKING_UP)]
    comparing: DelayedStream<Step>,
    #[new(STORING + LOOKING_UP)]
    bits: Delay<U<32>>,
    low: [Reg<S<16>>; 2],
    high: [Reg<S<16>>; 2],
    /// It is a triangle. The other types may paint the pixel on either side of a vertex.
    #[new(STORING + LOOKING_UP)]
    is_tight: Delay<bool>,
    tightness: Wire<S<18>>,
    /// Negative if it is beyond that side.
    past_low: [Wire<S<18>>; 2],
    before_high: [Wire<S<18>>; 2],
    corner: Reg<Corner>,
    shifting: Stream<Reg<Step>, Reg<bool>, Always>,
}

impl Gathering {
    pub const LATENCY: usize = STORING + LOOKING_UP + 2;
}

#[apply(logic)]
impl Logic for Gathering {
    #[hdl_gen]
    fn update(&mut self) {
        if self.step.valid.val() && self.step.val().is_corner && self.step.val().is_missing {
            self.bad_index.next = true;
        }
        self.vertices.write.next = self.placed.valid.val();
        self.vertices.write_address.next = self.placed.val().slot;
        self.vertices.write_data.next.position = self.placed.val().position;
        self.vertices.write_data.next.is_bad = self.placed.val().is_bad;
        self.wanted.next = self.piece.val().slot;
        self.vertices.read.next = true;
        self.vertices.advance.next = true;
        self.vertices.read_address.next = self.wanted.val();
        self.slot.next = self.wanted.val();
        self.found.next = self.vertices.read_data.val();
        self.coordinates[0].next = self.vertices.read_data.val().position.x;
        self.coordinates[1].next = self.vertices.read_data.val().position.y;

        Stream::join(&mut self.step, &mut self.comparing);
        self.bits.next = self.piece.val().bits;
        self.is_tight.next = self.step.val().style.kind == Kind::Triangle;
        self.tightness.next = self.is_tight.val().get_bits::<18>(0).into();
        for axis in 0..2 {
            self.pixels[axis].next = self.coordinates[axis].val().get_bits::<14>(Ceiling);
            self.past_low[axis].next = (self.pixels[axis].val().get_bits::<18>(0) << 1)
                - ((self.low[axis].val().get_bits::<18>(0) << 1) | self.tightness.val());
            self.before_high[axis].next = (self.high[axis].val().get_bits::<18>(0) << 1)
                - ((self.pixels[axis].val().get_bits::<18>(0) << 1) | self.tightness.val());
            if self.comparing.valid.val() && self.comparing.val().scissor.get_bit(0) {
                self.low[axis].next = self.bits.val().get_bits::<16>(16 * axis).into();
            }
            if self.comparing.valid.val() && self.comparing.val().scissor.get_bit(1) {
                self.high[axis].next = self.bits.val().get_bits::<16>(16 * axis).into();
            }
        }
        self.corner.next.slot = self.slot.val();
        self.corner.next.position = self.found.val().position;
        self.corner.next.is_bad = self.found.val().is_bad || self.comparing.val().is_missing;
        self.corner.next.beyond = self.past_low[0].val().get_bit(17).get_bits::<4>(0)
            | (self.past_low[1].val().get_bit(17).get_bits::<4>(0) << 1)
            | (self.before_high[0].val().get_bit(17).get_bits::<4>(0) << 2)
            | (self.before_high[1].val().get_bit(17).get_bits::<4>(0) << 3);

        Stream::join(&mut self.comparing, &mut self.shifting);
        Stream::join(&mut self.shifting, &mut self.late_step);
        if self.shifting.valid.val() && self.shifting.val().is_corner {
            self.trio.next.c = self.corner.val();
            if !self.shifting.val().keeps_hub {
                self.trio.next.a = self.trio.val().b;
            }
            if !self.shifting.val().keeps_hub
                || self.shifting.val().style.kind == Kind::Triangle
                || self.shifting.val().style.kind == Kind::Aaedge
            {
                self.trio.next.b = self.trio.val().c;
            }
        }

        if self.rst.val() {
            self.bad_index.next = false;
            self.shifting.valid.next = false;
            self.late_step.valid.next = false;
            for axis in 0..2 {
                self.low[axis].next = 0x8000.into();
                self.high[axis].next = 0x7FFF.into();
            }
        }
    }
}
