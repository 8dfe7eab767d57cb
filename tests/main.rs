//! Whole-system tests. They are one binary, so that the library is linked once.

mod demo;
mod mesh;
mod picture;
mod program_text;
