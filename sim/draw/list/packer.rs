//! From primitives and commands, one at a time, to packets.

use foldhash::HashMap;

use verite_model::list::{BUFFER_VERTICES, Header, into_float_range, is_fine, vertex_words};

use super::builder::Builder;
use super::words::List;
use crate::isa::{Command, Primitive};
use crate::setup::{DrawError, Slopes, Vertex, drawctl_for, vertex_count};

/// The most vertices in a packet, repeats included.
const MOST_CORNERS: usize = 3 << 16;
/// Setup's waiting jobs keep the engine busy for about as long as this many take to enter.
const SHARED_VERTICES: usize = BUFFER_VERTICES as usize / 2;

/// Makes the list that draws what [`Setup`](crate::setup::Setup) does, bit for bit.
#[derive(Clone, Debug)]
pub struct Packer {
    builder: Builder,
    shares_vertices: bool,
    /// What the waiting primitives have in common.
    batch: Option<(Primitive, Slopes, Header)>,
    vertices: Vec<Vertex>,
    places: HashMap<Vertex, u32>,
    /// Each corner's place among the vertices, in the order of a list.
    corners: Vec<u32>,
    /// The last primitive, in the order in which it was given.
    last: Vec<Vertex>,
}

impl Packer {
    /// One that writes each primitive's vertices in full.
    pub fn separate() -> Self {
        Self {
            builder: Builder::bare(),
            shares_vertices: false,
            batch: None,
            vertices: vec![],
            places: HashMap::default(),
            corners: vec![],
            last: vec![],
        }
    }

    /// One that uses indices where they save words.
    pub fn indexed() -> Self {
        Self {
            shares_vertices: true,
            ..Self::separate()
        }
    }

    /// Adds one of the core's commands.
    pub fn command(&mut self, command: Command) {
        self.flush();
        self.builder.command(command);
    }

    /// Adds a primitive. After an error nothing has changed.
    pub fn draw(
        &mut self,
        primitive: Primitive,
        vertices: &[Vertex],
        slopes: Slopes,
    ) -> Result<(), DrawError> {
        let mut options =
            Header::naming(drawctl_for(primitive, vertices, slopes)?) | Header::of(primitive);
        if slopes == Slopes::Stock {
            options = options | Header::STOCK;
        }
        let batch = Some((primitive, slopes, options));
        let is_full =
            self.shares_vertices && self.vertices.len() + vertices.len() > SHARED_VERTICES;
        if self.batch != batch || is_full || self.corners.len() >= MOST_CORNERS {
            self.flush();
        }
        self.batch = batch;
        vertices.clone_into(&mut self.last);
        // Of an aaedge's third corner only the position counts, and a list has it first.
        let (ends, inside) = self
            .last
            .split_at_mut(vertices.len() - usize::from(primitive == Primitive::AaEdge));
        into_float_range(ends);
        for &vertex in inside.iter().chain(&*ends) {
            let mut add = || {
                self.vertices.push(vertex);
                self.vertices.len() as u32 - 1
            };
            self.corners.push(match self.shares_vertices {
                true => *self.places.entry(vertex).or_insert_with(add),
                false => add(),
            });
        }
        Ok(())
    }

    /// The list.
    pub fn finish(mut self) -> List {
        self.flush();
        self.builder.finish()
    }

    fn flush(&mut self) {
        let Some((primitive, slopes, mut options)) = self.batch.take() else {
            return;
        };
        if self.vertices.iter().any(is_fine) {
            options = options | Header::FINE;
        }
        let (builder, corners) = (&mut self.builder, self.corners.len());
        let primitives = (corners / vertex_count(primitive)) as u32;
        let size = vertex_words(options, &self.vertices[0]).count();
        if 2 + self.vertices.len() * size + corners < corners * size {
            builder.buffer(options, self.vertices.len() as u32);
            self.vertices
                .iter()
                .for_each(|vertex| builder.vertex(vertex));
            builder.draw(options | Header::INDEXED, primitives);
            self.corners.iter().for_each(|&place| builder.index(place));
        } else {
            builder.draw(options, primitives);
            self.corners
                .iter()
                .for_each(|&place| builder.vertex(&self.vertices[place as usize]));
        }
        // A later `add` may read what the last primitive has left in the registers.
        let drawn = builder.setup.commands(primitive, &self.last, slopes);
        drawn.expect("the vertices have made a primitive before");
        self.vertices.clear();
        self.places.clear();
        self.corners.clear();
    }
}
