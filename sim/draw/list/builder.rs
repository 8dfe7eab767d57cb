//! Writes a list packet by packet, as the C header's helpers do.

use verite_model::list::{
    Header, MOST_COUNT, VERSION_WORD, data_words, position_word, vertex_words,
};

use super::words::List;
use crate::isa::{Command, DrawCtl, Parameter};
use crate::setup::{Setup, Vertex};

/// Builds a list. After [`draw`](Self::draw) or [`buffer`](Self::buffer), give it just the
/// vertices or indices that the packet takes.
///
/// A parameter that a draw does not name has the value that a command last gave it, or else its
/// reset value. The builder loads that again if an earlier draw has iterated the parameter.
#[derive(Clone, Debug)]
pub struct Builder {
    words: Vec<u32>,
    /// Where the count is, if the last packet is one of commands.
    open_count: Option<usize>,
    format: Header,
    pub(super) setup: Setup,
}

impl Default for Builder {
    fn default() -> Self {
        Self::new()
    }
}

impl Builder {
    /// Starts a list, and turns shadowing on, so that a `set` reaches the engine.
    pub fn new() -> Self {
        let mut builder = Self::bare();
        builder.command(Command::drawctl(DrawCtl::SHADOW));
        builder
    }

    pub(super) fn bare() -> Self {
        Self {
            words: vec![VERSION_WORD],
            open_count: None,
            format: Header::default(),
            setup: Setup::new(),
        }
    }

    /// Adds one of the core's commands.
    pub fn command(&mut self, command: Command) {
        let open = self.open_count.filter(|&at| self.words[at] < MOST_COUNT);
        let at = open.unwrap_or_else(|| {
            self.packet([Header::COMMANDS.0, 0]);
            self.words.len() - 1
        });
        self.open_count = Some(at);
        self.words[at] += 1;
        let words = [command.word, command.even, command.odd];
        self.words.extend(&words[..=data_words(command)]);
        self.setup.observe(command);
    }

    /// Starts so many primitives. `options` has their type, topology, culling and format.
    pub fn draw(&mut self, options: Header, primitives: u32) {
        self.reload(options.drawctl());
        self.packet([(Header::DRAW | options).0, primitives]);
        self.setup.observe(Command::drawctl(options.drawctl()));
        self.format = options;
    }

    /// Starts so many vertices, which replace those in the buffer. Of `options`, only the format counts.
    pub fn buffer(&mut self, options: Header, vertices: u32) {
        self.format = Header(options.0 & Header::FORMAT.0);
        self.packet([(Header::BUFFER | self.format).0, vertices]);
    }

    /// Adds a vertex in the packet's format.
    pub fn vertex(&mut self, vertex: &Vertex) {
        self.words.extend(vertex_words(self.format, vertex));
    }

    /// Adds an index to a draw that is [`INDEXED`](Header::INDEXED).
    pub fn index(&mut self, index: u32) {
        self.words.push(index);
    }

    /// Sets the scissor from its first pixel up to, but not including, `end`. Each is x and y.
    pub fn scissor(&mut self, start: [i16; 2], end: [i16; 2]) {
        self.packet([Header::SCISSOR.0, position_word(start), position_word(end)]);
    }

    /// Ends the list. It leaves no parameter iterated, so that no draw shows in the next list.
    pub fn finish(mut self) -> List {
        self.reload(DrawCtl::default());
        self.into_list()
    }

    pub(super) fn into_list(self) -> List {
        List(self.words)
    }

    fn packet<const N: usize>(&mut self, words: [u32; N]) {
        self.open_count = None;
        self.words.extend(words);
    }

    fn reload(&mut self, drawctl: DrawCtl) {
        let reloads = self.setup.reloads(drawctl);
        if reloads.iter().any(Option::is_some) {
            self.command(Command::drawctl(DrawCtl::SHADOW));
        }
        for (parameter, value) in Parameter::ALL.into_iter().zip(reloads) {
            if let Some(value) = value {
                self.command(Command::set(parameter.start(), value));
            }
        }
    }
}

impl List {
    /// A list of these commands and no vertices.
    pub fn of_commands(commands: impl IntoIterator<Item = Command>) -> Self {
        let mut builder = Builder::bare();
        commands
            .into_iter()
            .for_each(|command| builder.command(command));
        builder.into_list()
    }
}
