//! The loads of a primitive's positions and slopes.

use verite_hdl::*;
use verite_isa::Dx;

use super::divider::{Divider, division_latency};
use super::relay::Relay;
use super::shape::{Length, Measures, Shape};
use super::vetting::{Coordinate, Position};
use crate::engine::{Bank, Kind, Pair, Write};

/// A slope has 16 bits on top of its 32 fraction bits.
const DIGITS: usize = 3;
/// From the slopes to a line's offset, and so to the first corner's turn.
const LEADING: usize = Multiplier::LATENCY + 1;
const WAITING: usize = Shape::LATENCY - Shape::POINT_LATENCY + Outline::SLOPE_LATENCY + LEADING;

/// Divides for the slopes, and then gives six writes in a row. One that is not needed has no half.
#[apply(block)]
pub struct Outline {
    pub rst: Input<bool>,
    pub point: Input<Position>,
    pub measures: Inlet<Measures, Always>,
    pub runs: [Input<Coordinate>; 3],
    pub heights: [Input<Length>; 3],
    /// dXLong, dXTop and dXBot. Each holds until the next primitive's comes.
    pub slopes: [OutputWire<Fixed<48, 32>>; 3],
    pub write: Outlet<Write, Always>,

    #[new(Dx::TYPE_BIT as usize)]
    type_bit: Setting<U<5>>,
    #[new(Dx::SWAPXY_BIT as usize)]
    swapxy_bit: Setting<U<5>>,
    #[new(Dx::LEFTWARD_BIT as usize)]
    leftward_bit: Setting<U<5>>,

    #[init([(); 3].map(|()| Divider::new(DIGITS)))]
    dividers: [Divider<16>; 3],
    #[new(Self::SLOPE_LATENCY)]
    waiting: Relay<Measures>,
    #[new(WAITING, RamStyle::Block)]
    points: Ring<Position, { WAITING.ilog2() as usize + 1 }>,
    kind: Wire<Kind>,
    code: Wire<U<3>>,
    #[new(Multiplier::LATENCY)]
    run: Multiplier,
    /// What brings a corner to the pixel that the type starts from, before it is rounded down.
    x_offset: Reg<Fixed<29, 16>>,
    y_offset: Reg<Coordinate>,
    x: Reg<Fixed<29, 16>>,
    y: Reg<Coordinate>,
    loaded_x: Wire<Fixed<32, 16>>,
    loaded_y: Wire<Fixed<32, 16>>,
    slope: Wire<U<48>>,
    #[new(LEADING)]
    is_starting: ClearedDelay<bool>,
    /// One bit for each write.
    turn: Reg<U<6>>,
}

impl Outline {
    /// From the measures to `slopes`, and to the first write.
    pub const SLOPE_LATENCY: usize = division_latency(DIGITS);
    pub const LATENCY: usize = Self::SLOPE_LATENCY + LEADING + 2;
}

#[apply(logic)]
impl Logic for Outline {
    #[hdl_gen]
    fn update(&mut self) {
        for i in 0..3 {
            self.dividers[i].start.next = self.measures.valid.val();
            self.dividers[i].high.next = 0.into();
            self.dividers[i].low.next = self.runs[i].val().get_bits::<16>(0).into();
            self.dividers[i].is_negative.next = self.runs[i].val() < 0;
            self.dividers[i].divisor.next = self.heights[i].val().into();
            self.slopes[i].next = self.dividers[i].quotient.val().into();
        }
        Stream::join(&mut self.measures, &mut self.waiting.early);
        self.points.early.next = self.point.val();
        self.kind.next = self.waiting.late.val().course.style.kind;
        self.code.next = self.kind.val().into();

        comment!("A line starts at its first row. Half a pixel less makes a ceiling the nearest.");
        self.run.a.next = self.slopes[0].val().get_bits::<18>(16);
        self.run.b.next = self.waiting.late.val().lead.get_bits::<18>(0).into();
        self.x_offset.next = 0.into();
        self.y_offset.next = 0.into();
        match self.kind.val() {
            Kind::Line => {
                self.x_offset.next =
                    (self.run.product.val().get_bits::<19>(4).get_bits::<29>(0) - 0x8000).into();
                self.y_offset.next = 15.into();
                if self.waiting.late.val().course.is_upward {
                    self.y_offset.next = 16.into();
                }
            }
            Kind::Span => self.y_offset.next = 7.into(),
            Kind::Dot => {
                self.x_offset.next = 0x7000.into();
                self.y_offset.next = 7.into();
            }
            _ => {}
        }
        self.x.next = self.points.late.val().x.get_bits::<29>(Point::<16>) + self.x_offset.val();
        self.y.next = self.points.late.val().y + self.y_offset.val();
        self.loaded_x.next = self.x.val().get_bits::<32>(Point::<16>);
        self.loaded_y.next = self.y.val().get_bits::<32>(Point::<16>);
        if self.kind.val() == Kind::Dot {
            self.loaded_x.next = self
                .x
                .val()
                .get_bits::<16>(Point::<0>)
                .get_bits::<32>(Point::<16>);
        }
        if self.kind.val() != Kind::Triangle && self.kind.val() != Kind::Aaedge {
            self.loaded_y.next = self
                .y
                .val()
                .get_bits::<16>(Point::<0>)
                .get_bits::<32>(Point::<16>);
        }

        self.is_starting.next = self.waiting.late.valid.val();
        self.turn.next = (self.turn.val() << 1) | self.is_starting.val().get_bits::<6>(0);
        self.write.valid.next = self.turn.val().any();
        self.write.next.bank = Bank::Start;
        self.slope.next = self.slopes[0].val().into();
        if (self.turn.val() & 0x12).any() {
            self.write.next.bank = Bank::Span;
            self.slope.next = self.slopes[1].val().into();
        } else if (self.turn.val() & 0x24).any() {
            self.write.next.bank = Bank::Edge;
            self.slope.next = self.slopes[2].val().into();
        }
        if self.turn.val().get_bits::<3>(0).any() {
            self.write.next.pair = Pair::Xy;
            self.write.next.to_even = true;
            self.write.next.to_odd = true;
            self.write.next.even = self.loaded_x.val().into();
            self.write.next.odd = self.loaded_y.val().into();
            if self.turn.val().get_bit(2) {
                self.write.next.even = (self.code.val().get_bits::<32>(0) << self.type_bit.val())
                    | (self.waiting.late.val().course.swapxy.get_bits::<32>(0)
                        << self.swapxy_bit.val())
                    | (self.waiting.late.val().course.leftward.get_bits::<32>(0)
                        << self.leftward_bit.val());
            }
        } else {
            self.write.next.pair = Pair::Slope;
            self.write.next.to_even = false;
            self.write.next.to_odd = false;
            if self.kind.val() == Kind::Triangle
                || (self.turn.val().get_bit(3)
                    && (self.kind.val() == Kind::Line || self.kind.val() == Kind::Aaedge))
            {
                self.write.next.to_even = true;
                self.write.next.to_odd = !self.waiting.late.val().course.style.is_stock;
            }
            self.write.next.even = self.slope.val().get_bits::<32>(16);
            self.write.next.odd = self.slope.val().get_bits::<32>(0) << 16;
        }

        if self.rst.val() {
            self.turn.next = 0.into();
            self.write.valid.next = false;
        }
    }
}
