//! The files that the commands write, and when they stop writing them.

mod guard;
mod stopping;
