//! The geometry of each primitive: which pixels it covers, and where attributes are sampled.
//!
//! Lengths are in 1/16 pixel unless a comment gives another format.

use super::commands::Commands;
use super::vertex::{SUBPIXELS as PIXEL, Vertex};
use verite_isa::{Command, Dx, Primitive, Register};

/// From 1/16 pixel to the registers' 16.16.
const TO_REGISTER: i32 = (1 << 16) / PIXEL;

/// How finely the edges' slopes are loaded.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Slopes {
    /// 32 fraction bits, with the `exact` extension: coverage is exactly the top-left rule.
    #[default]
    Exact,
    /// The chip's own 16 fraction bits. Slot 15 is never written.
    Stock,
}

/// A primitive, ready to be loaded. Attributes run *along* it from the first corner to the last:
/// down the long edge, or through a span. Only in a triangle do they also run *across*.
#[derive(Clone, Copy, Debug)]
pub(super) struct Shape<'a> {
    pub primitive: Primitive,
    pub slopes: Slopes,
    /// The first, middle and last corner. Without a middle one, the last stands for it.
    pub corners: [&'a Vertex; 3],
    /// From the first corner to the last, on the axis of the walk.
    pub length: u32,
    /// From the first corner to the middle one, likewise.
    pub rise: u32,
    /// From the first corner to the first sample, likewise.
    pub lead: u32,
    /// Twice a triangle's area: `length` times its widest row.
    pub area: u32,
    dx: Dx,
    /// The corners' positions, with the major direction second.
    points: [[i32; 2]; 3],
    /// The engine only walks down. Going up, a line leaves out its top and draws its bottom.
    is_upward: bool,
    /// dXLong, as 16.32.
    long_slope: i64,
}

impl<'a> Shape<'a> {
    /// There must be as many vertices as the primitive takes.
    pub fn new(primitive: Primitive, vertices: &'a [Vertex], slopes: Slopes) -> Self {
        use Primitive::*;
        let (from, to) = (&vertices[0], &vertices[usize::from(primitive != Dot)]);
        let ([x0, y0], [x1, y1]) = (from.position(), to.position());
        let swapxy = matches!(primitive, Line | AaEdge) && x0.abs_diff(x1) > y0.abs_diff(y1);
        let axis = usize::from(primitive != Span && !swapxy);
        let is_reversed = to.position()[axis] < from.position()[axis];
        let corners = match primitive {
            Triangle => sorted([from, to, &vertices[2]]),
            _ if is_reversed => [to, from, from],
            _ => [from, to, to],
        };
        let point = |vertex: &Vertex| match vertex.position() {
            [x, y] if swapxy => [y, x],
            position => position,
        };
        let points @ [top, mid, bottom] = corners.map(point);
        let side = match primitive {
            Triangle => side(top, bottom, mid),
            AaEdge => side(top, bottom, point(&vertices[2])),
            _ => 0,
        };
        let [first, middle, last] = corners.map(|corner| corner.position()[axis]);
        let is_upward = primitive == Line && is_reversed;
        Self {
            primitive,
            slopes,
            corners,
            length: first.abs_diff(last),
            rise: first.abs_diff(middle),
            lead: first.abs_diff(next_pixel(first + i32::from(is_upward))),
            area: side.unsigned_abs() as u32 * u32::from(primitive == Triangle),
            dx: Dx::new(primitive, side < 0, swapxy),
            points,
            is_upward,
            long_slope: slope(top, bottom),
        }
    }

    /// The bits that `area` has more than `length`: the widest row is 2 to that power, within a
    /// factor of 2.
    pub fn width_bits(&self) -> i32 {
        bit_length(self.area) - bit_length(self.length)
    }

    /// True from a widest row of 2 pixels, and false up to 1. Refinements that move a sample
    /// slightly are kept to such triangles: they could carry a sliver's values beyond its corners'.
    pub fn is_wide(&self) -> bool {
        self.width_bits() >= 5
    }

    /// Whether it has one sample along at most, and so needs no gradient that way.
    pub fn is_short(&self) -> bool {
        self.length < PIXEL as u32
    }

    /// How far the long edge of a wide stock triangle strays to the left on each row, as 16.32.
    pub fn stray(&self) -> u16 {
        match self.slopes {
            Slopes::Stock if self.is_wide() => self.long_slope as u16,
            _ => 0,
        }
    }

    /// Whether the long edge moves by whole pixels, which makes every fx a number of sixteenths.
    pub fn has_whole_slope(&self) -> bool {
        self.long_slope as u32 == 0
    }

    pub fn is_leftward(&self) -> bool {
        self.dx.leftward()
    }

    /// Appends the loads of the positions, dX and the slopes. XMid is among them even where it is
    /// not used, since the chip wants it reloaded before every `tri`.
    pub fn load(&self, commands: &mut Commands) {
        let [top, mid, bottom] = self.points;
        let [[x_top, y_top], [x_mid, y_mid], [_, y_bot]] = self.points.map(|at| self.loaded(at));
        commands.push(Command::setv(Register::X_TOP, x_top, y_top));
        commands.push(Command::setv(Register::X_MID, x_mid, y_mid));
        commands.push(Command::setv(Register::DX, self.dx.0, y_bot));
        let mut load = |register, slope: i64| {
            let extension = (self.slopes == Slopes::Exact).then_some((slope << 16) as u32);
            commands.load_pair(register, [Some((slope >> 16) as u32), extension]);
        };
        if !matches!(self.primitive, Primitive::Span | Primitive::Dot) {
            load(Register::DX_LONG, self.long_slope);
        }
        if self.primitive == Primitive::Triangle {
            load(Register::DX_TOP, slope(top, mid));
            load(Register::DX_BOT, slope(mid, bottom));
        }
    }

    /// What the registers get for a corner, as 16.16.
    fn loaded(&self, [x, y]: [i32; 2]) -> [u32; 2] {
        let (point, run) = match self.primitive {
            Primitive::Triangle | Primitive::AaEdge => ([x, y], 0),
            // Half a pixel less turns the engine's ceiling into the nearest pixel.
            Primitive::Line => (
                [x - PIXEL / 2, next_pixel(y + i32::from(self.is_upward))],
                ((self.long_slope >> 16) as i32 * self.lead as i32) >> 4,
            ),
            Primitive::Span => ([x, nearest_pixel(y)], 0),
            Primitive::Dot => ([nearest_pixel(x), nearest_pixel(y)], 0),
        };
        [point[0] * TO_REGISTER + run, point[1] * TO_REGISTER].map(i32::cast_unsigned)
    }
}

pub(super) fn bit_length(value: u32) -> i32 {
    (u32::BITS - value.leading_zeros()) as i32
}

/// From the top. x breaks ties, so that the vertices' order never shows in the fragments.
fn sorted(mut corners: [&Vertex; 3]) -> [&Vertex; 3] {
    for at in [0, 1, 0] {
        let ([x0, y0], [x1, y1]) = (corners[at].position(), corners[at + 1].position());
        if (y1, x1) < (y0, x0) {
            corners.swap(at, at + 1);
        }
    }
    corners
}

/// The coordinate of the first pixel at or after one.
fn next_pixel(coordinate: i32) -> i32 {
    (coordinate + PIXEL - 1) & -PIXEL
}

/// Ties go to the smaller.
pub(super) fn nearest_pixel(coordinate: i32) -> i32 {
    next_pixel(coordinate - PIXEL / 2)
}

/// Twice the triangle's area: positive if `point` is to the right of the downward edge.
pub(crate) fn side(top: [i32; 2], bottom: [i32; 2], point: [i32; 2]) -> i64 {
    let from_top = |[x, y]: [i32; 2]| [x - top[0], y - top[1]].map(i64::from);
    let ([run, height], [x, y]) = (from_top(bottom), from_top(point));
    x * height - run * y
}

/// dx/dy as 16.32, or 0 if dy is not positive. Rounded down, it leaves the edge less than 2⁻²⁰ to
/// the left of the true one, and no pixel that is off the true edge is that close to it.
fn slope(top: [i32; 2], bottom: [i32; 2]) -> i64 {
    let (run, height) = (bottom[0] - top[0], bottom[1] - top[1]);
    if height <= 0 {
        return 0;
    }
    // Long division, 16 bits at a time, needs no more than a 32-bit processor has.
    let (whole, mut remainder) = (run.div_euclid(height), run.rem_euclid(height) as u32);
    (0..2).fold(whole.into(), |slope: i64, _| {
        let dividend = remainder << 16;
        remainder = dividend % height as u32;
        slope << 16 | i64::from(dividend / height as u32)
    })
}
