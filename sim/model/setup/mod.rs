//! Setup: from vertices to the commands that draw them. It stands for the chip's microcode, works
//! in integers and does no I/O. `docs/setup.md` has its rules and promises.
//!
//! ```
//! use verite_isa::Primitive;
//! use verite_model::setup::{Attribute, Setup, Slopes, Vertex};
//!
//! let corner = |x, y| Vertex::new(x, y)?.with(Attribute::Z, 100.0);
//! let corners = [corner(0.0, 0.0)?, corner(5.0, 0.0)?, corner(5.0, 5.0)?];
//! let commands = Setup::new().commands(Primitive::Triangle, &corners, Slopes::Exact)?;
//!
//! let mut model = verite_model::Model::new();
//! let launched = commands.iter().find_map(|&command| model.advance(command).launched);
//! assert_eq!(launched.unwrap().pixels, 15);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod commands;
mod error;
mod parameters;
mod perspective;
mod plane;
mod shape;
mod vertex;

pub use commands::Commands;
pub use error::{DrawError, vertex_count};
pub use shape::Slopes;
pub(crate) use shape::side;
pub use vertex::{Attribute, COORDINATE_RANGE, SUBPIXELS, Vertex, VertexError};

use core::mem::replace;

use crate::registers::{Registers, destinations};
use crate::saved::{self, LoadError};
use shape::{Shape, nearest_pixel};
use verite_isa::{Command, DrawCtl, Opcode, Parameter, Primitive, Register};

/// Turns vertices into commands. It follows the engine's state, to write DrawCtl only when that
/// changes, and to keep what one primitive iterated from the next.
#[derive(Clone, Debug)]
pub struct Setup {
    /// Whether DrawCtl was last written by a load, and so is known whatever the RISC held before.
    knows_drawctl: bool,
    registers: Registers,
    /// What commands from elsewhere last gave each parameter, or else its reset value.
    resting: [u32; Parameter::ALL.len()],
    /// Whether a primitive has iterated each parameter since it had that value.
    is_used_up: [bool; Parameter::ALL.len()],
}

impl Default for Setup {
    fn default() -> Self {
        Self {
            knows_drawctl: false,
            registers: Registers::default(),
            resting: Parameter::ALL.map(Parameter::reset_value),
            is_used_up: [false; _],
        }
    }
}

const SIGNATURE: [u8; 4] = *b"VRTS";

impl Setup {
    /// The length of what [`save`](Self::save) gives.
    pub const SAVED_BYTES: usize =
        saved::FRAME_BYTES + Registers::SAVED_BYTES + 4 * (1 + 2 * Parameter::ALL.len());

    /// A setup for an engine that has just been reset.
    pub fn new() -> Self {
        Self::default()
    }

    /// Takes note of a reset of the engine, which most of the RISC's registers survive.
    pub fn reset(&mut self) {
        self.registers.reset();
        *self = Self {
            registers: self.registers.clone(),
            ..Self::default()
        };
    }

    /// All that it knows of the engine. Later commands depend on that, so it belongs in a save
    /// beside the model's own state.
    pub fn save(&self) -> [u8; Self::SAVED_BYTES] {
        saved::write(SIGNATURE, |out| {
            self.registers.save(out);
            out.word(self.knows_drawctl.into());
            for (resting, is_used_up) in self.resting.into_iter().zip(self.is_used_up) {
                out.word(resting);
                out.word(is_used_up.into());
            }
        })
    }

    /// Takes on a state that was saved. After an error nothing has changed.
    pub fn load(&mut self, bytes: &[u8]) -> Result<(), LoadError> {
        let mut saved = saved::open(SIGNATURE, Self::SAVED_BYTES, bytes)?;
        let mut loaded = Self {
            registers: Registers::saved(&mut saved)?,
            knows_drawctl: saved.word_up_to(1)? == 1,
            ..Self::default()
        };
        for (resting, is_used_up) in loaded.resting.iter_mut().zip(&mut loaded.is_used_up) {
            *resting = saved.word()?;
            *is_used_up = saved.word_up_to(1)? == 1;
        }
        *self = loaded;
        Ok(())
    }

    /// Takes note of a command from elsewhere, which may change DrawCtl or a parameter.
    pub fn observe(&mut self, command: Command) {
        if destinations(command).any(|register| register == Register::DRAWCTL) {
            self.knows_drawctl = matches!(command.opcode(), Some(Opcode::Set | Opcode::Setv));
        }
        for write in self.registers.writes(command) {
            for copy in self.registers.copies_reached(write.register) {
                if let Some(parameter) = copy.parameter().filter(|p| p.start() == copy) {
                    self.resting[parameter as usize] = write.value;
                    self.is_used_up[parameter as usize] = false;
                }
            }
        }
        self.registers.execute(command);
        let drawctl = self.registers.drawctl();
        if command.opcode() == Some(Opcode::Tri) && drawctl.has(DrawCtl::SHADOW) {
            for parameter in Parameter::ALL {
                self.is_used_up[parameter as usize] |= drawctl.has(parameter.enable());
            }
        }
    }

    /// Appends a primitive's [`commands`](Self::commands). After an error nothing is appended.
    #[cfg(feature = "std")]
    pub fn draw(
        &mut self,
        primitive: Primitive,
        vertices: &[Vertex],
        slopes: Slopes,
        commands: &mut std::vec::Vec<Command>,
    ) -> Result<(), DrawError> {
        commands.extend_from_slice(&self.commands(primitive, vertices, slopes)?);
        Ok(())
    }

    /// The commands that draw a primitive, which the engine must be given next. An aaedge's
    /// vertices are the edge's ends and the triangle's third corner. An error changes nothing.
    pub fn commands(
        &mut self,
        primitive: Primitive,
        vertices: &[Vertex],
        slopes: Slopes,
    ) -> Result<Commands, DrawError> {
        let drawctl = drawctl_for(primitive, vertices, slopes)?;
        let mut commands = Commands::new();
        if !replace(&mut self.knows_drawctl, true) || self.registers.drawctl() != drawctl {
            commands.push(Command::drawctl(drawctl));
        }
        let reloads = self.reloads(drawctl);
        load(primitive, vertices, slopes, &reloads, &mut commands);
        // An `add` from elsewhere may read any of these.
        self.registers.execute_setup(drawctl, &commands);
        Ok(commands)
    }

    /// Takes note that primitives will iterate what `drawctl` enables. Returns, for each other
    /// parameter that an earlier primitive has iterated, the start value to load again.
    pub fn reloads(&mut self, drawctl: DrawCtl) -> [Option<u32>; Parameter::ALL.len()] {
        let mut reloads = [None; _];
        for (index, parameter) in Parameter::ALL.into_iter().enumerate() {
            let is_named = drawctl.has(parameter.enable());
            if replace(&mut self.is_used_up[index], is_named) && !is_named {
                reloads[index] = Some(self.resting[index]);
            }
        }
        reloads
    }
}

/// Appends the loads and the `tri` of vertices that make a primitive.
pub(crate) fn load(
    primitive: Primitive,
    vertices: &[Vertex],
    slopes: Slopes,
    reloads: &parameters::Words,
    commands: &mut Commands,
) {
    let shape = Shape::new(primitive, vertices, slopes);
    shape.load(commands);
    parameters::load(&shape, reloads, commands);
    // Loading a pair through `tri` would save nothing: its operands must be loaded first.
    commands.push(Command::TRI);
}

/// The DrawCtl that iterates just what the vertices name, if they make a primitive.
pub fn drawctl_for(
    primitive: Primitive,
    vertices: &[Vertex],
    slopes: Slopes,
) -> Result<DrawCtl, DrawError> {
    let found = vertices.len();
    if found != vertex_count(primitive) {
        return Err(DrawError::VertexCount { primitive, found });
    }
    if primitive == Primitive::Span {
        let row = |end: usize| nearest_pixel(vertices[end].position()[1]) / SUBPIXELS;
        if row(0) != row(1) {
            return Err(DrawError::SpanRows(row(0), row(1)));
        }
    }
    let mut drawctl = match slopes {
        Slopes::Exact => DrawCtl::SHADOW | DrawCtl::EXACT,
        Slopes::Stock => DrawCtl::SHADOW,
    };
    // One bit for each attribute.
    let named = vertices.iter().fold(0, |any, vertex| any | vertex.named);
    let is_named = |attribute| named >> attribute as u16 & 1 == 1;
    let is_mixed = vertices.iter().any(|vertex| vertex.named != named);
    for attribute in Attribute::ALL.into_iter().filter(|&a| is_named(a)) {
        if is_mixed
            && let Some(vertex) = vertices.iter().position(|vertex| !vertex.names(attribute))
        {
            return Err(DrawError::MissingAttribute { vertex, attribute });
        }
        if let Some(colour) = attribute.parameter().mono_group()
            && let Some(missing) = colour
                .into_iter()
                .map(Attribute::from)
                .find(|&part| !is_named(part))
        {
            let named = attribute;
            return Err(DrawError::PartialColour { named, missing });
        }
        drawctl = drawctl | attribute.parameter().enable();
    }
    Ok(drawctl)
}
