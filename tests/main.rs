//! Whole-system tests. They are one binary, so that the library is linked once.

mod board;
mod bus;
mod checker;
mod command_line;
mod demo;
mod drawing;
mod engine;
mod explanations;
mod export;
mod folder;
mod formal;
mod layout;
mod library;
mod mesh;
mod model;
mod mutant;
mod outputs;
mod picture;
mod program_fuzz;
mod program_text;
mod raster;
mod recording;
mod scene;
mod shape_sets;
mod simulate_command;
mod stock;
mod verification;

use verite::rtl::Config;

/// With one more register in each multiplier, and with so many that the credits must grow and Y
/// correction needs a second slot.
const DEEP: [Config; 2] = [Config::V2200.deepened(1), Config::V2200.deepened(4)];

/// How many random cases to try: `VERITE_TEST_SCALE` times the quick form's.
fn scaled(quick: usize) -> usize {
    let scale = std::env::var("VERITE_TEST_SCALE");
    quick * scale.map_or(1, |scale| scale.parse().expect("a whole number"))
}
