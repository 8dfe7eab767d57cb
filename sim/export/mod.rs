//! The files that `verite verilog` writes. The same input gives the same bytes.
//!
//! ```
//! use verite::{export, rtl::Config};
//!
//! let files = export::files(Config::V2200);
//! assert_eq!(files[0].name, "verite_core.v");
//! assert!(files[0].text.contains("module verite_core"));
//! ```

use crate::rtl::{Config, verilog};

/// One file of the export.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct File {
    /// Its name in the export's folder.
    pub name: &'static str,
    /// Its contents.
    pub text: String,
}

/// Every file for one configuration, the core first.
pub fn files(config: Config) -> Vec<File> {
    vec![File {
        name: "verite_core.v",
        text: verilog::core(config),
    }]
}
