//! A design for the ULX3S board: the core, a small pixel stage, a serial port and DVI out.
//! `docs/board.md` is its manual.
//!
//! ```text
//! uart ─┬→ deframer → record_queue → interpreter → core → pixel_stage → picture     clk
//! rom ──┘                                                                  ↓
//!                                                                video → tmds       pixel_clk
//!                                                                          ↓
//!                                                                      serializer   bit_clk
//! ```

mod colour;
mod deframer;
mod delay;
mod depth_test;
pub mod format;
mod interpreter;
mod pixel_stage;
mod ram;
mod record_queue;
mod rom;
mod serializer;
mod shader;
mod synchroniser;
mod texture_axis;
mod tmds;
mod top;
mod uart;
mod video;

pub use colour::Rgb565;
pub use pixel_stage::{Change, PixelStage};
pub use tmds::TmdsEncoder;
pub use top::Board;

/// The picture's columns. The screen shows each pixel twice, both ways.
pub const WIDTH: usize = 320;
/// The picture's rows.
pub const HEIGHT: usize = 240;
/// The most texels along each side of the texture.
pub const TEXTURE_SIDE: usize = 128;
/// The size of the command ROM.
pub const ROM_BYTES: usize = 1 << rom::ADDRESS_BITS;
/// The size of the queue in which records wait. One byte of it stays empty.
pub const QUEUE_BYTES: usize = 1 << record_queue::ADDRESS_BITS;

/// The frequency of `clk`, which the PLL in [`SHELL`] makes.
pub const ENGINE_HZ: usize = 100_000_000;
/// The serial port's bits a second. A byte has 8 data bits, no parity and one stop bit.
pub const BAUD: usize = 3_000_000;

/// The Verilog module `verite_ulx3s`, which adds the PLL and the output primitives to a [`Board`].
pub const SHELL: &str = include_str!("verite_ulx3s.v");
