//! From words to commands.

use super::culling::{Scissor, is_culled};
use super::flaw::Flaw;
use super::vertex::{Field, fields};
use crate::setup::{self, Commands, Slopes, Vertex, vertex_count};
use verite_isa::list::{BUFFER_VERTICES, Header, MOST_COUNT, VERSION_WORD};
use verite_isa::{Command, Opcode, Primitive};

/// What the next word is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Expect {
    Version,
    /// After a word that made no sense, only a version word does.
    Nothing,
    Header,
    Count,
    /// The word of this number within a command, a vertex or a scissor.
    Part(usize),
}

/// Follows a display list word by word, as `verite_raster` does.
#[derive(Clone, Debug)]
pub struct Reader {
    expect: Expect,
    header: Header,
    /// The packet's count, and how many of those have been read.
    count: u32,
    done: u32,
    command: [u32; 3],
    /// The words of each vertex in this packet.
    fields: ([Field; 9], usize),
    vertex: Option<Vertex>,
    /// The corners so far of the next primitive. One with a flaw is `None`, here as in the buffer.
    corners: ([Option<Vertex>; 3], usize),
    buffer: [Option<Vertex>; BUFFER_VERTICES as usize],
    buffer_header: Header,
    buffer_count: u32,
    scissor: Scissor,
}

impl Default for Reader {
    fn default() -> Self {
        Self {
            expect: Expect::Version,
            header: Header::default(),
            count: 0,
            done: 0,
            command: [0; _],
            fields: ([Field::Position; _], 0),
            vertex: None,
            corners: ([None; _], 0),
            buffer: [None; _],
            buffer_header: Header::default(),
            buffer_count: 0,
            scissor: Scissor::OPEN,
        }
    }
}

/// How many data words follow a command's instruction word in a list.
pub fn data_words(command: Command) -> usize {
    match command.opcode() {
        Some(Opcode::Set) => 1,
        Some(Opcode::Setv) => 2,
        _ => 0,
    }
}

impl Reader {
    /// One that has just been reset.
    pub fn new() -> Self {
        Self::default()
    }

    /// Whether a list that ended here would be cut short.
    pub fn is_within_packet(&self) -> bool {
        matches!(self.expect, Expect::Count | Expect::Part(_))
    }

    /// Takes the next word, and gives `execute` the commands that it completes. After an error
    /// there were none, and reading goes on.
    pub fn read(&mut self, word: u32, mut execute: impl FnMut(Command)) -> Result<(), Flaw> {
        match (self.expect, self.header.kind()) {
            (Expect::Version | Expect::Nothing | Expect::Header, _) if word == VERSION_WORD => {
                self.expect = Expect::Header;
            }
            (Expect::Nothing, _) => {}
            (Expect::Version, _) => return self.lose_track(Flaw::Version(word)),
            (Expect::Header, _) => return self.read_header(Header(word), execute),
            (Expect::Count, _) => return self.read_count(word),
            (Expect::Part(part), Header::COMMANDS) => {
                self.command[part..].fill(0);
                self.command[part] = word;
                let [word, even, odd] = self.command;
                let command = Command { word, even, odd };
                if self.ends(part, 1 + data_words(command)) {
                    execute(command);
                    self.count_one();
                }
            }
            (Expect::Part(part), Header::SCISSOR) => {
                self.scissor.0[part] = [word as i16, (word >> 16) as i16];
                if self.ends(part, 2) {
                    self.expect = Expect::Header;
                }
            }
            (Expect::Part(_), _) if self.header.has(Header::INDEXED) => {
                let vertex = self.look_up(word);
                self.add_corner(vertex.clone().unwrap_or_default(), execute);
                vertex?;
            }
            (Expect::Part(part), _) => return self.read_vertex(part, word, execute),
        }
        Ok(())
    }

    fn lose_track(&mut self, flaw: Flaw) -> Result<(), Flaw> {
        self.expect = Expect::Nothing;
        Err(flaw)
    }

    fn read_header(
        &mut self,
        header: Header,
        mut execute: impl FnMut(Command),
    ) -> Result<(), Flaw> {
        let is_within = |options: Header| header.0 & !options.0 == header.kind().0;
        let has_one_topology = !(header.has(Header::STRIP) && header.has(Header::FAN));
        self.header = header;
        self.expect = Expect::Count;
        match header.kind() {
            _ if header == Header::COMMANDS => {}
            _ if header == Header::SCISSOR => self.expect = Expect::Part(0),
            Header::BUFFER if is_within(Header::FORMAT) => {}
            Header::DRAW
                if is_within(Header::OPTIONS)
                    && has_one_topology
                    && header.primitive().is_some() =>
            {
                execute(Command::drawctl(header.drawctl()));
            }
            kind if kind == Header(VERSION_WORD).kind() => {
                return self.lose_track(Flaw::Version(header.0));
            }
            _ => return self.lose_track(Flaw::Header(header.0)),
        }
        Ok(())
    }

    fn read_count(&mut self, count: u32) -> Result<(), Flaw> {
        let is_buffer = self.header.kind() == Header::BUFFER;
        let most = if is_buffer {
            BUFFER_VERTICES
        } else {
            MOST_COUNT
        };
        if count > most {
            return self.lose_track(Flaw::Count { count, most });
        }
        if is_buffer {
            (self.buffer_header, self.buffer_count) = (self.header, count);
        }
        let places = self.fields.0.iter_mut().zip(fields(self.header));
        self.fields.1 = places.map(|(place, field)| *place = field).count();
        (self.count, self.done, self.corners.1) = (count, 0, 0);
        self.expect = if count == 0 {
            Expect::Header
        } else {
            Expect::Part(0)
        };
        Ok(())
    }

    /// Moves past one of so many words, and tells whether it was the last.
    fn ends(&mut self, part: usize, parts: usize) -> bool {
        let is_last = part + 1 == parts;
        self.expect = Expect::Part(if is_last { 0 } else { part + 1 });
        is_last
    }

    fn count_one(&mut self) {
        self.done += 1;
        if self.done == self.count {
            self.expect = Expect::Header;
        }
    }

    fn look_up(&self, index: u32) -> Result<Option<Vertex>, Flaw> {
        let held = self.buffer_count;
        if index >= held {
            Err(Flaw::Index { index, held })
        } else if Header(self.header.0 ^ self.buffer_header.0).has(Header::ATTRIBUTES) {
            Err(Flaw::Format)
        } else {
            Ok(self.buffer[index as usize])
        }
    }

    fn read_vertex(
        &mut self,
        part: usize,
        word: u32,
        execute: impl FnMut(Command),
    ) -> Result<(), Flaw> {
        // The words after a flawed one are checked too.
        let mut vertex = self.vertex.unwrap_or_default();
        let read = self.fields.0[part].read(self.header, word, &mut vertex);
        let is_sound = read.is_ok() && (part == 0 || self.vertex.is_some());
        self.vertex = is_sound.then_some(vertex);
        if self.ends(part, self.fields.1) {
            if self.header.kind() == Header::BUFFER {
                self.buffer[self.done as usize] = self.vertex;
                self.count_one();
            } else {
                self.add_corner(self.vertex, execute);
            }
        }
        read
    }

    fn add_corner(&mut self, vertex: Option<Vertex>, execute: impl FnMut(Command)) {
        let primitive = self.header.primitive().unwrap_or(Primitive::Triangle);
        let (corners, held) = &mut self.corners;
        let count = vertex_count(primitive);
        corners[*held] = vertex;
        *held += 1;
        if *held < count {
            return;
        }
        let drawn = *corners;
        *held = 0;
        if self.header.has(Header::STRIP | Header::FAN) && count > 1 {
            corners[usize::from(self.header.has(Header::FAN))..count].rotate_left(1);
            *held = count - 1;
        }
        if drawn[..count].iter().all(Option::is_some) {
            self.draw(primitive, drawn.map(Option::unwrap_or_default), execute);
        }
        self.count_one();
    }

    fn draw(&self, primitive: Primitive, mut corners: [Vertex; 3], execute: impl FnMut(Command)) {
        let is_mirrored = self.header.has(Header::STRIP) && self.done % 2 == 1;
        match primitive {
            Primitive::Triangle if is_culled(self.header, &corners, is_mirrored) => return,
            // The corner inside comes first in a list, so that a fan outlines a polygon.
            Primitive::AaEdge => corners.rotate_left(1),
            _ => {}
        }
        let vertices = &corners[..vertex_count(primitive)];
        if !self.scissor.excludes(primitive, vertices) {
            let is_stock = self.header.has(Header::STOCK);
            let slopes = if is_stock {
                Slopes::Stock
            } else {
                Slopes::Exact
            };
            let mut commands = Commands::new();
            setup::load(primitive, vertices, slopes, &[None; _], &mut commands);
            commands.iter().copied().for_each(execute);
        }
    }
}
