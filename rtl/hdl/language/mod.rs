//! What blocks are written with.

mod array;
mod conversion;
mod delay;
mod description;
mod keyed;
mod macros;
mod net;
mod numbers;
pub(crate) mod packing;
mod part;
mod resize;
mod signals;
mod stream;
mod value;
mod vetted;
mod word;

pub use macro_rules_attribute::apply;
pub use rust_hdl_core::prelude::{Logic, hdl_gen};
#[doc(hidden)]
pub use {pastey::paste, rust_hdl_core::ast};

pub use array::Optional;
pub(crate) use conversion::{Conversion, Vector};
pub use delay::{ClearedDelay, ClearedOutput, Delay, Late, LateOutput};
pub use description::{At, BlockNode, Body, Clocks, Line, NetNode, Node, Role, Step, Target};
pub use keyed::{Keyed, Keys, Picks};
#[doc(hidden)]
pub use macros::logic;
pub use net::{
    Constant, Input, Net, Output, OutputWire, Reg, Register, Replica, Setting, Tied, Wire,
};
pub use packing::Side;
pub use part::{Block, Part};
pub use resize::{Ceiling, Clamped, Fraction, GetBits, Point, Repeated, Saturated, Sticky};
pub use signals::{Signal, signals, signals_of};
pub use stream::{Always, DelayedStream, Inlet, LateOutlet, Outlet, OutletWire, Stream};
pub use value::{Leaf, Value, Zeros};
#[doc(hidden)]
pub use vetted::{Vetted, vet};
pub use word::{Fixed, FromBits, INHERITED, Place, S, U, UFixed, Word, unsigned_cast};

pub use crate::{
    verite_block as block, verite_bundle as bundle, verite_comment as comment,
    verite_logic as logic, verite_states as states,
};
