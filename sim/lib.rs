//! The Triangle Engine of the Rendition Vérité V2200, as synthesizable RTL with a host around it.

#![warn(missing_docs)]

#[path = "../rtl/mod.rs"]
pub mod rtl;

pub mod csv;

pub mod demo;

pub mod board;

pub mod check;

pub mod explain;
pub mod export;

pub mod limits;

pub mod mesh;

pub mod model;

pub mod picture;

pub mod program;

pub mod record;

pub mod run;

pub mod scene;

pub mod scratch;

pub mod setup;

pub mod sink;

pub mod stats;

pub mod trace;

pub mod wave;

pub mod wording;

pub mod workload;

pub use rtl::isa;
