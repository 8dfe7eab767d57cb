//! Stream parts. A sender that cannot stall counts its [`Credit`] at a [`Fifo`] instead, so no
//! pipeline in the engine needs a clock enable.

mod credit;
mod fifo;
mod ring;

pub use credit::Credit;
pub use fifo::Fifo;
pub use ring::Ring;
