//! The Verilog writer.
//!
//! It reads the syntax trees that `#[hdl_gen]` makes of the blocks' `update` functions, so what is
//! exported is what is simulated. Every operand is written at exactly its Rust width, which leaves
//! Verilog's own widening rules nothing to do. What it cannot translate, it refuses by name.
//!
//! A bundle becomes one net for each field, and an array one for each element, joined with `_`.
//! Only a port whose name ends in `_tdata` is packed, first field and first element lowest.

mod aliases;
mod banner;
mod design;
mod drivers;
mod error;
mod expr;
mod keywords;
mod lower;
mod module;
mod print;
mod resolve;
mod scope;
mod statements;

pub use aliases::Aliases;
pub use banner::PROVENANCE;
use design::{EPILOGUE, PROLOGUE};
pub use error::{ExportError, Refusal};

use super::bus::Bus;
use super::hdl::Part;
use super::{Config, Core};

/// `verite_core.v`: the core in one self-contained file of Verilog-2005.
pub fn core(config: Config) -> String {
    let modules = modules(&Core::new(config)).expect("the core has only translatable logic");
    banner::core(config) + &modules
}

/// Two files: `verite_core.v` with the `tap_*` outputs, and a bus's wrapper around it.
pub fn wrapped(config: Config, bus: Bus) -> [String; 2] {
    let designs = design::Design::split(&Core::tapped(config).describe(), &bus.describe(config));
    let [core, wrapper] = designs.expect("the wrappers have only translatable logic");
    [
        format!("{}{core}", banner::core(config)),
        format!("{}{wrapper}", banner::wrapper(config, bus)),
    ]
}

/// The modules of any block and of all inside it, the top one first. A block of type `SpanWalk`
/// becomes `verite_span_walk`, and has a port for each [clock](super::hdl::Clocks) in it.
pub fn modules(top: &impl Part) -> Result<String, ExportError> {
    design::Design::of(&top.describe()).map(|design| design.to_string())
}

/// A file of modules that were written by hand, with the directives that generated ones get.
pub fn enclosed(modules: &str) -> String {
    format!("{PROLOGUE}\n{modules}\n{EPILOGUE}")
}
