//! What is drawn.

pub mod demo;
pub mod list;
pub mod mesh;
pub mod picture;
pub mod program;
pub mod scene;
