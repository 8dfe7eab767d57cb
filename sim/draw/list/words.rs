//! A list as words, and as a file.

use std::io::{self, Write};

use verite_model::list::VERSION_WORD;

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
}
