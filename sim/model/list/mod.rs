//! Display lists: what `verite_raster` makes of each word. `docs/display-list.md` has the format.
//!
//! ```
//! use verite_model::isa::{Command, Primitive};
//! use verite_model::list::{Header, Reader, VERSION_WORD};
//!
//! let dot = Header::DRAW | Header::of(Primitive::Dot);
//! let (mut reader, mut commands) = (Reader::new(), Vec::new());
//! for word in [VERSION_WORD, dot.0, 1, 3 * 16 | 4 * 16 << 16] {
//!     reader.read(word, |command| commands.push(command))?;
//! }
//! assert_eq!(commands.last(), Some(&Command::TRI));
//! # Ok::<(), verite_model::list::Flaw>(())
//! ```

mod culling;
mod flaw;
mod reader;
mod vertex;

pub use flaw::Flaw;
pub use reader::{Reader, data_words};
pub use verite_isa::list::*;
pub use vertex::{into_float_range, is_fine, position, position_word, vertex_words};
