//! A primitive's edges and lengths.

use verite_hdl::*;

use super::parsed::Slot;
use super::sorting::{Course, Job};
use super::vetting::{Coordinate, Placed, Position};
use crate::engine::Kind;

/// A distance on the axis of the walk, in pixels.
pub type Length = UFixed<16, 4>;

/// Attributes run along a primitive, from its first corner to its last, and across a triangle.
#[apply(bundle)]
pub struct Measures {
    pub course: Course,
    pub area: UFixed<32, 8>,
    /// From the first corner to the last, to the middle one, and to the first sample.
    pub length: Length,
    pub rise: Length,
    pub lead: UFixed<5, 4>,
    /// `lead`, but no further than the last corner.
    pub reach: UFixed<5, 4>,
}

/// Reads the corners' positions, and measures. Its outputs hold until the next primitive's come.
#[apply(block)]
pub struct Shape {
    pub rst: Input<bool>,
    pub placed: Inlet<Placed, Always>,
    pub primitive: Inlet<Job, Always>,
    pub slot: Inlet<Slot, Always>,
    /// The corners in turn, with the major direction as y.
    pub point: Output<Position>,
    pub measures: Outlet<Measures, Always>,
    /// Of the long edge, the upper short one and the lower one, in time with `measures`.
    pub runs: [Output<Coordinate>; 3],
    pub heights: [Output<Length>; 3],

    #[new(RamStyle::Block)]
    positions: Ram<Position, 9>,
    #[new(Self::POINT_LATENCY - 1)]
    is_shifting: Delay<bool>,
    #[new(Self::LATENCY - 1)]
    is_done: ClearedDelay<bool>,
    first: Reg<Position>,
    middle: Reg<Position>,
    last: Reg<Position>,
    /// Where the first corner is within its pixel.
    start: Reg<U<4>>,
    back: Wire<U<4>>,
}

impl Shape {
    /// From the primitive to its first point.
    pub const POINT_LATENCY: usize = RAM_LATENCY + 2;
    /// Then the three points, their differences, the length and the reach.
    pub const LATENCY: usize = Self::POINT_LATENCY + 6;
}

#[apply(logic)]
impl Logic for Shape {
    #[hdl_gen]
    fn update(&mut self) {
        self.positions.write.next = self.placed.valid.val();
        self.positions.write_address.next = self.placed.val().slot;
        self.positions.write_data.next = self.placed.val().position;
        self.positions.read.next = true;
        self.positions.advance.next = true;
        self.positions.read_address.next = self.slot.val();
        self.point.next = self.positions.read_data.val();
        if self.primitive.val().course.swapxy {
            self.point.next.x = self.positions.read_data.val().y;
            self.point.next.y = self.positions.read_data.val().x;
        }
        self.is_shifting.next = self.slot.valid.val();
        if self.is_shifting.val() {
            self.first.next = self.middle.val();
            self.middle.next = self.last.val();
            self.last.next = self.point.val();
        }

        self.runs[0].next = self.last.val().x - self.first.val().x;
        self.runs[1].next = self.middle.val().x - self.first.val().x;
        self.runs[2].next = self.last.val().x - self.middle.val().x;
        self.heights[0].next =
            (self.last.val().y.get_bits::<16>(0) - self.first.val().y.get_bits::<16>(0)).into();
        self.heights[1].next =
            (self.middle.val().y.get_bits::<16>(0) - self.first.val().y.get_bits::<16>(0)).into();
        self.heights[2].next =
            (self.last.val().y.get_bits::<16>(0) - self.middle.val().y.get_bits::<16>(0)).into();

        self.measures.next.course = self.primitive.val().course;
        self.measures.next.area = self.primitive.val().area;
        self.measures.next.length = self.heights[0].val();
        self.measures.next.rise = self.heights[1].val();
        self.start.next = self.first.val().y.get_bits::<4>(0).into();
        if self.primitive.val().course.style.kind == Kind::Span {
            self.measures.next.length = self.runs[0].val().get_bits::<16>(0).into();
            self.measures.next.rise = self.runs[0].val().get_bits::<16>(0).into();
            self.start.next = self.first.val().x.get_bits::<4>(0).into();
        }
        comment!("The engine only walks down. Going up, a line leaves out its top.");
        self.back.next = -self.start.val();
        self.measures.next.lead = self.back.val().get_bits::<5>(0).into();
        if self.primitive.val().course.is_upward && !self.start.val().any() {
            self.measures.next.lead = 16.into();
        }
        self.measures.next.reach = self.measures.val().lead;
        if !self.measures.val().length.get_bits::<11>(5).any()
            && self.measures.val().length.get_bits::<5>(Point::<4>) < self.measures.val().lead
        {
            self.measures.next.reach = self.measures.val().length.get_bits::<5>(Point::<4>);
        }
        self.is_done.next = self.primitive.valid.val();
        self.measures.valid.next = self.is_done.val() && !self.rst.val();
    }
}
