//! What can be wrong with a word.

use core::fmt;

use crate::setup::VertexError;
use verite_isa::Faults;
use verite_isa::list::VERSION_WORD;

/// Why a word of a display list raises a fault.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Flaw {
    /// It stands where a version word must, or is one of another version.
    Version(u32),
    /// It is no packet's header.
    Header(u32),
    /// A packet cannot hold so many.
    Count {
        /// The word.
        count: u32,
        /// What it may be.
        most: u32,
    },
    /// It is not a value that a vertex may have.
    Vertex(VertexError),
    /// It is a float that is not positive and normal, or an integer that is not positive.
    W,
    /// The buffer has no such vertex.
    Index {
        /// The word.
        index: u32,
        /// How many vertices it has.
        held: u32,
    },
    /// The buffer's vertices have other attributes than the packet names.
    Format,
}

impl Flaw {
    /// The bit of the `fault` port that it sets.
    pub fn fault(&self) -> Faults {
        match self {
            Self::Version(_) => Faults::VERSION,
            Self::Header(_) | Self::Count { .. } => Faults::PACKET,
            Self::Vertex(_) => Faults::VERTEX,
            Self::W => Faults::W,
            Self::Index { .. } | Self::Format => Faults::INDEX,
        }
    }
}

impl fmt::Display for Flaw {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Version(word) if word << 8 == VERSION_WORD << 8 => {
                let (version, known) = (word >> 24, VERSION_WORD >> 24);
                write!(f, "the list has version {version}, and this release reads {known}")
            }
            Self::Version(word) => {
                write!(f, "0x{word:08X} is not the version word, 0x{VERSION_WORD:08X}")
            }
            Self::Header(word) => write!(f, "0x{word:08X} is no packet's header"),
            Self::Count { count, most } => {
                write!(f, "the count is {count}, and this packet holds at most {most}")
            }
            Self::Vertex(error) => error.fmt(f),
            Self::W => f.write_str("w is out of range: it must be greater than 0 and, as a float, finite and not subnormal"),
            Self::Index { index, held } => {
                write!(f, "index {index} is past the buffer, whose count is {held}")
            }
            Self::Format => {
                f.write_str("the buffer's vertices have other attributes than this packet names")
            }
        }
    }
}

impl core::error::Error for Flaw {}
