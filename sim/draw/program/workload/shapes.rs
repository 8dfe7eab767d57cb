//! The benchmark's sets of primitives, and the programs that draw them.

use std::f64::consts::{PI, TAU};
use std::str::FromStr;

use fastrand::Rng;

use crate::isa::{Command, Primitive};
use crate::list::{List, Packer};
use crate::setup::{Attribute, SUBPIXELS, Setup, Slopes, Vertex, VertexError, vertex_count};

/// x and y, in pixels.
type Point = [f64; 2];

/// Generated primitives have their centres in a square of this many pixels.
const FIELD: f64 = 512.0;
const SMALLEST_ANGLE: f64 = PI / 9.0;

/// Primitives of one type, with positions but no attributes.
///
/// As text, a set is one triangle a line: `x0 y0 x1 y1 x2 y2`, in 1/16 pixel.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ShapeSet {
    primitive: Primitive,
    vertices: Vec<Vertex>,
}

impl ShapeSet {
    /// Triangles of `area` pixels with all angles 20° or more, before they snap to the grid.
    pub fn triangles(seed: u64, count: usize, area: f64) -> Result<Self, VertexError> {
        Self::scatter(Primitive::Triangle, seed, count, |rng| {
            let mut cuts = [rng.f64(), rng.f64()];
            cuts.sort_by(f64::total_cmp);
            let shares = [cuts[0], cuts[1] - cuts[0], 1.0 - cuts[1]];
            let angles = shares.map(|share| SMALLEST_ANGLE + share * (PI - 3.0 * SMALLEST_ANGLE));
            // On the circumcircle, a side spans twice the angle that faces it.
            let radius = (area / 2.0 / angles.map(f64::sin).iter().product::<f64>()).sqrt();
            let bearings = [0.0, 2.0 * angles[0], -2.0 * angles[1]];
            bearings.map(|bearing| [radius * bearing.cos(), radius * bearing.sin()])
        })
    }

    /// Triangles `length` pixels long and half a pixel thick.
    pub fn slivers(seed: u64, count: usize, length: f64) -> Result<Self, VertexError> {
        Self::scatter(Primitive::Triangle, seed, count, |rng| {
            let apex = [(rng.f64() - 0.5) * length, 0.5];
            [[-length / 2.0, 0.0], [length / 2.0, 0.0], apex]
        })
    }

    /// Lines `length` pixels long.
    pub fn lines(seed: u64, count: usize, length: f64) -> Result<Self, VertexError> {
        let ends = [[-length / 2.0, 0.0], [length / 2.0, 0.0]];
        Self::scatter(Primitive::Line, seed, count, |_| ends)
    }

    /// Dots.
    pub fn dots(seed: u64, count: usize) -> Result<Self, VertexError> {
        Self::scatter(Primitive::Dot, seed, count, |_| [[0.0; 2]])
    }

    /// Turns each shape by a random angle, and moves it to a random place.
    fn scatter<const N: usize>(
        primitive: Primitive,
        seed: u64,
        count: usize,
        shape: impl Fn(&mut Rng) -> [Point; N],
    ) -> Result<Self, VertexError> {
        let mut rng = Rng::with_seed(seed);
        let mut vertices = Vec::with_capacity(count * N);
        for _ in 0..count {
            let (sin, cos) = (rng.f64() * TAU).sin_cos();
            let centre = [rng.f64() * FIELD, rng.f64() * FIELD];
            for [x, y] in shape(&mut rng) {
                let turned = [x * cos - y * sin, x * sin + y * cos];
                vertices.push(Vertex::new(centre[0] + turned[0], centre[1] + turned[1])?);
            }
        }
        Ok(Self {
            primitive,
            vertices,
        })
    }

    /// The type of its primitives.
    pub fn primitive(&self) -> Primitive {
        self.primitive
    }

    /// The vertices of each primitive.
    pub fn shapes(&self) -> impl ExactSizeIterator<Item = &[Vertex]> {
        self.vertices.chunks(vertex_count(self.primitive))
    }

    /// The set with a random z, w, u, v, r, g, b and a at every vertex. Colours are whole numbers.
    pub fn shaded(&self, seed: u64) -> Self {
        use Attribute::*;
        let mut rng = Rng::with_seed(seed);
        let mut shaded = self.clone();
        for vertex in &mut shaded.vertices {
            for attribute in [Z, W, U, V, R, G, B, A] {
                let (lowest, highest) = match attribute {
                    Z => (0.0, 65535.0),
                    W => (1.0, 4.0),
                    _ => (0.0, 255.0),
                };
                let value = lowest + rng.f64() * (highest - lowest);
                let value = if matches!(attribute, R | G | B | A) {
                    value.round()
                } else {
                    value
                };
                *vertex = vertex
                    .with(attribute, value)
                    .expect("the value is in range");
            }
        }
        shaded
    }

    /// The commands that draw the set as it is.
    pub fn commands(&self) -> Vec<Command> {
        let mut setup = Setup::new();
        let mut commands = Vec::new();
        for vertices in self.shapes() {
            let drawn = setup.draw(self.primitive, vertices, Slopes::Exact, &mut commands);
            drawn.expect("a set's vertices all name the same attributes");
        }
        commands
    }

    /// The display list that draws the set as it is, from separate vertices.
    pub fn list(&self) -> List {
        let mut packer = Packer::separate();
        for vertices in self.shapes() {
            let drawn = packer.draw(self.primitive, vertices, Slopes::Exact);
            drawn.expect("a set's vertices all name the same attributes");
        }
        packer.finish()
    }

    /// The benchmark's program: the set with z, w, u, v, r, g, b and a all varying.
    pub fn program(&self) -> Vec<Command> {
        self.shaded(0).commands()
    }
}

/// Why some text is not a set of triangles.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("line {line}: {cause}")]
pub struct ParseError {
    /// The line, from 1.
    pub line: usize,
    /// What is wrong with it.
    pub cause: String,
}

impl FromStr for ShapeSet {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        let mut vertices = Vec::new();
        for (line, text) in (1..).zip(text.trim_start_matches('\u{FEFF}').lines()) {
            vertices.extend(parse_line(text).map_err(|cause| ParseError { line, cause })?);
        }
        Ok(Self {
            primitive: Primitive::Triangle,
            vertices,
        })
    }
}

fn parse_line(text: &str) -> Result<Vec<Vertex>, String> {
    let number = |word: &str| {
        let refusal = |_| format!("{word:?} is not a 32-bit whole number of 1/{SUBPIXELS} pixels");
        word.parse::<i32>().map_err(refusal)
    };
    let numbers: Vec<_> = text
        .split_whitespace()
        .map(number)
        .collect::<Result<_, _>>()?;
    if !matches!(numbers.len(), 0 | 6) {
        return Err(format!("a triangle takes 6 numbers, not {}", numbers.len()));
    }
    let vertex = |&[x, y]: &[i32; 2]| {
        Vertex::from_subpixels(x, y).map_err(|error| format!("{error} pixels"))
    };
    numbers.as_chunks().0.iter().map(vertex).collect()
}
