//! Setup in hardware, one file a stage, and the core behind it. `docs/setup.md` has the arithmetic.
//!
//! ```text
//! a word a cycle   classifier → parser → vetting, distances → gathering → sorting ─┐
//!                  ┌───────────────────────────────────────────────────────────────┘
//! a primitive in   launcher → shape ─┬→ outline ─────────────┐
//! 17 cycles                          └→ weigher, lens ─┐     │
//! a parameter      ┌───────────────────────────────────┘     ↓
//! in 2 cycles      fetch → draft → fit → finish ─────────→ merge → core
//! ```
//!
//! Only the parser and the launcher ever wait, each for its credit. All else takes a fixed time.

mod assembler;
mod classifier;
mod distances;
mod divider;
mod draft;
mod fetch;
mod finish;
mod fit;
mod gathering;
mod launcher;
mod lens;
mod merge;
mod outline;
mod parsed;
mod parser;
mod product;
mod relay;
mod setup;
mod shape;
mod sorting;
mod top;
mod vetting;
mod weigher;

pub use relay::PERIOD;
pub use setup::Setup;
pub use top::Raster;
