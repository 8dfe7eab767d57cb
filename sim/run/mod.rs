//! Running a program on the RTL, cycle by cycle. The simulators themselves are in
//! [`rtl::hdl::bench`](crate::rtl::hdl::bench), and serve any block.
//!
//! ```
//! use verite::{program::Program, rtl::Config, run};
//!
//! let program = Program::parse("vertex x=3 y=4\ndraw dot")?;
//! let mut fragments = Vec::new();
//! let stats = run::rtl(program.commands(), Config::V2200, &mut fragments)?;
//! assert_eq!((fragments[0].1.x, fragments[0].1.y), (3, 4));
//! assert_eq!(stats.primitives[0].busy, 4 + 1 + 1);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod backend;
mod comparison;
pub mod csv;
mod error;
mod ports;
mod stalls;
mod tally;
mod testbench;

pub use backend::{Backend, design, design_simulation, simulation};
pub use comparison::Comparison;
pub use error::{Difference, RunError};
pub use ports::{Inputs, MAX_LANES, Outputs};
pub use stalls::Stalls;
pub use testbench::Testbench;

use crate::isa::Command;
use crate::list::List;
use crate::model::Sink;
use crate::model::Stats;
use crate::rtl::Config;

/// Runs a program from power-up on the rust-hdl simulation, without stalls.
pub fn rtl(commands: &[Command], config: Config, sink: &mut impl Sink) -> Result<Stats, RunError> {
    Testbench::new(design_simulation(config), commands, Stalls::NONE).finish(sink)
}

/// The same for a display list.
pub fn list(list: &List, config: Config, sink: &mut impl Sink) -> Result<Stats, RunError> {
    Testbench::of_list(design_simulation(config), &list.0, Stalls::NONE).finish(sink)
}
