//! Display lists: what `verite_raster` takes. `docs/display-list.md` has the format.
//!
//! A [`Builder`] writes the packets that you name, and a [`Packer`] chooses them for you.

mod builder;
mod packer;
mod reading;

use std::io::{self, Write};

pub use builder::Builder;
pub use packer::Packer;
pub use reading::{Finding, Reading};
pub use verite_model::list::*;

use crate::isa::Command;

#[cfg(doctest)]
#[doc = include_str!("../../../docs/display-list.md")]
struct Manual;

/// The words of a display list, sound or not.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct List(pub Vec<u32>);

/// A file whose length is not a whole number of words.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("a display list is made of 4-byte words, and this one has {0} bytes")]
pub struct LengthError(pub usize);

impl List {
    /// Whether a file starts as a list of any version does.
    pub fn is_in(bytes: &[u8]) -> bool {
        bytes.starts_with(&VERSION_WORD.to_le_bytes()[..3])
    }

    /// Reads a file's little-endian words.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, LengthError> {
        match bytes.as_chunks() {
            (words, []) => Ok(Self(
                words.iter().map(|&word| u32::from_le_bytes(word)).collect(),
            )),
            _ => Err(LengthError(bytes.len())),
        }
    }

    /// Writes it as a file. `out` should be buffered.
    pub fn write(&self, mut out: impl Write) -> io::Result<()> {
        self.0
            .iter()
            .try_for_each(|word| out.write_all(&word.to_le_bytes()))
    }

    /// A list of these commands and no vertices.
    pub fn of_commands(commands: impl IntoIterator<Item = Command>) -> Self {
        let mut builder = Builder::bare();
        commands
            .into_iter()
            .for_each(|command| builder.command(command));
        builder.into_list()
    }

    /// What the core gets of it after a reset, made as it is asked for.
    pub fn commands(&self) -> impl Iterator<Item = Command> + Clone + Send {
        let mut reader = Box::new(Reader::new());
        self.0.iter().flat_map(move |&word| {
            let mut commands = vec![];
            _ = reader.read(word, |command| commands.push(command));
            commands
        })
    }
}
