//! Setup: from vertices to the commands that draw them. It stands for the chip's microcode, works
//! in integers and does no I/O. `docs/setup.md` has its rules and promises.
//!
//! ```
//! use verite::isa::Primitive;
//! use verite::setup::{Attribute, Setup, Slopes, Vertex};
//!
//! let corner = |x, y| Vertex::new(x, y)?.with(Attribute::Z, 100.0);
//! let corners = [corner(0.0, 0.0)?, corner(5.0, 0.0)?, corner(5.0, 5.0)?];
//! let mut commands = Vec::new();
//! Setup::new().draw(Primitive::Triangle, &corners, Slopes::Exact, &mut commands)?;
//!
//! let stats = verite::model::run(&commands, &mut ());
//! assert_eq!(stats.primitives[0].pixels, 15);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod perspective;
mod plane;
mod shape;
mod vertex;

pub use vertex::{Attribute, COORDINATE_RANGE, SUBPIXELS, Vertex, VertexError};

use crate::isa::{Command, DrawCtl, Opcode, Parameter, Primitive, Register};
use crate::model::destinations;
use plane::Plane;
use shape::Shape;

/// How finely the edges' slopes are loaded.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Slopes {
    /// 32 fraction bits, with the `exact` extension: coverage is exactly the top-left rule.
    #[default]
    Exact,
    /// The chip's own 16 fraction bits. Slot 15 is never written.
    Stock,
}

/// Why some vertices make no primitive.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum DrawError {
    /// There are too few or too many.
    #[error(
        "`draw {}` takes {} {}, not {found}",
        primitive.name(),
        vertex_count(*primitive),
        if vertex_count(*primitive) == 1 { "vertex" } else { "vertices" }
    )]
    VertexCount {
        /// What was to be drawn.
        primitive: Primitive,
        /// How many there were.
        found: usize,
    },
    /// They do not all name the same attributes.
    #[error("vertex {} lacks {attribute}, which another vertex of the primitive names", vertex + 1)]
    MissingAttribute {
        /// The index of the vertex that lacks it.
        vertex: usize,
        /// What it lacks.
        attribute: Attribute,
    },
    /// They name only part of a colour.
    #[error("{named} is named without {missing}: a colour takes all three of its components")]
    PartialColour {
        /// A component that they name.
        named: Attribute,
        /// One that they lack.
        missing: Attribute,
    },
    /// The ends of a span are nearest to different rows.
    #[error("a span lies in one row, but its ends are in rows {0} and {1}")]
    SpanRows(i32, i32),
}

/// How many vertices [`Setup::draw`] takes for a primitive.
pub const fn vertex_count(primitive: Primitive) -> usize {
    match primitive {
        Primitive::Triangle | Primitive::AaEdge => 3,
        Primitive::Line | Primitive::Span => 2,
        Primitive::Dot => 1,
    }
}

/// Turns vertices into commands. It remembers DrawCtl, to write it only when it changes.
#[derive(Clone, Debug, Default)]
pub struct Setup {
    drawctl: Option<DrawCtl>,
}

impl Setup {
    /// A setup that assumes nothing about the engine. Start a new one after a reset.
    pub fn new() -> Self {
        Self::default()
    }

    /// Takes note of a command from elsewhere, which may change DrawCtl.
    pub fn observe(&mut self, command: Command) {
        if destinations(command).any(|register| register == Register::DRAWCTL) {
            let is_load = matches!(command.opcode(), Some(Opcode::Set | Opcode::Setv));
            self.drawctl = is_load.then_some(DrawCtl(command.even));
        }
    }

    /// Appends the commands that draw a primitive: loads, and then one `tri`. An aaedge's vertices
    /// are the edge's ends and the triangle's third corner. After an error nothing is appended.
    pub fn draw(
        &mut self,
        primitive: Primitive,
        vertices: &[Vertex],
        slopes: Slopes,
        commands: &mut Vec<Command>,
    ) -> Result<(), DrawError> {
        let shape = Shape::new(primitive, vertices, slopes)?;
        let drawctl = drawctl_for(vertices, slopes)?;
        if self.drawctl.replace(drawctl) != Some(drawctl) {
            commands.push(Command::drawctl(drawctl));
        }
        shape.load(commands);

        let planes = plane::planes(&shape);
        let mut load = |register: fn(Parameter) -> Register, value: fn(&Plane) -> i64| {
            for pair in Parameter::ALL.as_chunks::<2>().0 {
                let word = |parameter: Parameter| {
                    let plane = planes[parameter as usize].as_ref();
                    plane.map(|plane| value(plane) as u32)
                };
                commands.extend(load_pair(register(pair[0]), word(pair[0]), word(pair[1])));
            }
        };
        load(Parameter::start, |plane| plane.start);
        match primitive {
            Primitive::Triangle => {
                load(Parameter::span_gradient, |plane| plane.across);
                load(Parameter::edge_gradient, |plane| plane.along);
            }
            Primitive::Line | Primitive::AaEdge => {
                load(Parameter::edge_gradient, |plane| plane.along);
            }
            Primitive::Span => load(Parameter::span_gradient, |plane| plane.along),
            Primitive::Dot => {}
        }
        // Loading a pair through `tri` would save nothing: its operands must be loaded first.
        commands.push(Command::TRI);
        Ok(())
    }
}

/// The command that loads the given halves of a pair, and leaves any other half as it is.
fn load_pair(pair: Register, even: Option<u32>, odd: Option<u32>) -> Option<Command> {
    match (even, odd) {
        (Some(even), Some(odd)) => Some(Command::setv(pair, even, odd)),
        (Some(even), None) => Some(Command::set(pair, even)),
        (None, Some(odd)) => Some(Command::set(pair.odd(), odd)),
        (None, None) => None,
    }
}

/// The DrawCtl that iterates just what the vertices name, if they agree on that.
fn drawctl_for(vertices: &[Vertex], slopes: Slopes) -> Result<DrawCtl, DrawError> {
    let mut drawctl = match slopes {
        Slopes::Exact => DrawCtl::SHADOW | DrawCtl::EXACT,
        Slopes::Stock => DrawCtl::SHADOW,
    };
    let is_named = |attribute| vertices.iter().any(|vertex| vertex.names(attribute));
    for attribute in Attribute::ALL.into_iter().filter(|&a| is_named(a)) {
        if let Some(vertex) = vertices.iter().position(|vertex| !vertex.names(attribute)) {
            return Err(DrawError::MissingAttribute { vertex, attribute });
        }
        let colour = attribute.parameter().mono_group();
        let mut components = colour.into_iter().flatten().map(Attribute::from);
        if let Some(missing) = components.find(|&component| !is_named(component)) {
            let named = attribute;
            return Err(DrawError::PartialColour { named, missing });
        }
        drawctl = drawctl | attribute.parameter().enable();
    }
    Ok(drawctl)
}
