//! The reference model: what the engine draws, and when it does so with `v2200` timing.
//!
//! It follows the programming manual in plain integers, does no I/O, and shares nothing with the
//! RTL but [`verite_isa`], so that each can judge the other.
//!
//! Without its default feature, `std`, it needs no allocator, and shades in small batches.
//!
//! ```
//! use verite_model::Model;
//! use verite_model::isa::{Command, DrawCtl};
//!
//! let mut model = Model::new();
//! model.execute(Command::drawctl(DrawCtl::SHADOW), &mut ());
//! let saved = model.save();
//! model.reset();
//! model.load(&saved)?;
//! assert_eq!(model.registers().drawctl(), DrawCtl::SHADOW);
//! # Ok::<(), verite_model::LoadError>(())
//! ```

#![warn(missing_docs)]
#![no_std]

#[cfg(feature = "std")]
extern crate std;

mod divide;
mod engine;
mod launch;
pub mod list;
mod registers;
mod saved;
pub mod setup;
mod shade;
mod sink;
mod walk;

pub use divide::divide;
pub use engine::{Model, PrimitiveStats, Step};
pub use launch::{Launch, Terms};
pub use registers::{Registers, Write, destinations};
pub use saved::LoadError;
pub use sink::Sink;
pub use verite_isa as isa;
pub use walk::{EDGE_FRACTION_BITS, Row, Rows};
