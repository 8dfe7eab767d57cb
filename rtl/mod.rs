//! The hardware and its export. Nothing here depends on the host.

pub mod isa;
