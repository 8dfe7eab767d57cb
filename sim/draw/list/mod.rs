//! Display lists: what `verite_raster` takes. `docs/display-list.md` has the format.
//!
//! A [`Builder`] writes the packets that you name, and a [`Packer`] chooses them for you.

mod builder;
mod packer;
mod reading;
mod words;

pub use builder::Builder;
pub use packer::Packer;
pub use reading::{Finding, Reading};
pub use verite_model::list::*;
pub use words::{LengthError, List};

#[cfg(doctest)]
#[doc = include_str!("../../../docs/display-list.md")]
struct Manual;
