//! The exported Verilog: the writer's translations, lint, synthesis and formal proofs.

mod agreement;
pub mod lint;
mod proofs;
mod properties;
mod refused;
mod solver;
mod text;
pub mod tool;
mod translated;
