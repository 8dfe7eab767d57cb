//! Whole-system tests. They are one binary, so that the library is linked once.

mod checker;
mod demo;
mod drawing;
mod engine;
mod mesh;
mod model;
mod picture;
mod program_text;
mod scene;
mod shape_sets;
