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
mod formal;
mod mesh;
mod model;
mod picture;
mod program_fuzz;
mod program_text;
mod recording;
mod scene;
mod shape_sets;
