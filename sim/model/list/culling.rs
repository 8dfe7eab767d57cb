//! Which primitives are dropped before setup.

use crate::setup::{SUBPIXELS, Vertex, side};
use verite_isa::Primitive;
use verite_isa::list::Header;

/// The first pixel that is inside, and the first that is beyond: each as x and y.
#[derive(Clone, Copy, Debug)]
pub(super) struct Scissor(pub [[i16; 2]; 2]);

impl Scissor {
    pub const OPEN: Self = Self([[i16::MIN; 2], [i16::MAX; 2]]);

    /// Whether all that a primitive could paint is beyond one side.
    pub fn excludes(&self, primitive: Primitive, vertices: &[Vertex]) -> bool {
        // The other types may paint the pixel on either side of a vertex.
        let (vertices, margin) = match primitive {
            Primitive::Triangle => (vertices, 0),
            Primitive::AaEdge => (&vertices[..2], 1),
            _ => (vertices, 1),
        };
        (0..2).any(|axis| {
            let [low, high] = self.0.map(|corner| i32::from(corner[axis]));
            let next_pixel =
                |v: &Vertex| (v.position()[axis] + SUBPIXELS - 1).div_euclid(SUBPIXELS);
            vertices.iter().all(|v| next_pixel(v) <= low - margin)
                || vertices.iter().all(|v| next_pixel(v) >= high + margin)
        })
    }
}

/// Whether a packet culls a triangle. Every second one of a strip `is_mirrored`.
pub(super) fn is_culled(header: Header, corners: &[Vertex; 3], is_mirrored: bool) -> bool {
    let [a, b, c] = corners.each_ref().map(Vertex::position);
    header.has(match side(a, c, b) {
        0 => Header::CULL_CLOCKWISE | Header::CULL_COUNTERCLOCKWISE,
        area if (area > 0) != is_mirrored => Header::CULL_CLOCKWISE,
        _ => Header::CULL_COUNTERCLOCKWISE,
    })
}
