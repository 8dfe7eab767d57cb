//! The files that `verite verilog` writes. The same input gives the same bytes.
//!
//! ```
//! use verite::{export, rtl::Config};
//!
//! let files = export::files(Config::V2200, None);
//! assert_eq!(files[0].name, "verite_core.v");
//! assert!(files[0].text.contains("module verite_core"));
//! ```

pub mod board;
mod definitions;
mod file;
mod fusesoc;
mod headers;
mod name;
mod vectors;

pub use file::File;
pub use name::{Name, NameError};

use crate::rtl::bus::Bus;
use crate::rtl::hdl::ECP5_MODELS;
use crate::rtl::hdl::verilog::enclosed;
use crate::rtl::{Config, Target, verilog};

fn file(name: &str, text: impl Into<String>) -> File {
    File {
        name: name.into(),
        text: text.into(),
    }
}

/// Every file for one configuration, with or without a bus's wrapper. The core is first.
pub fn files(config: Config, bus: Option<Bus>) -> Vec<File> {
    let mut files = design(config, bus);
    let is_ecp5 = config.target() == Target::Ecp5;
    let models = is_ecp5.then(|| file("verite_ecp5_cells.v", ECP5_MODELS));
    let include = String::from_iter(
        models
            .iter()
            .map(|file| format!("`include \"{}\"\n", file.name)),
    );
    let top = verilog::top(config);
    let fusesoc = fusesoc::core_file(&files, models.as_ref(), bus.map_or(&top, |bus| bus.top()));
    let list: String = files.iter().map(|file| file.name.clone() + "\n").collect();
    files.extend([
        file("verite.f", list),
        file("verite.h", headers::c(config, bus)),
        file("verite.vh", headers::verilog(config, bus)),
        file(
            "verite_tb.v",
            include + &enclosed(include_str!("verite_tb.v")),
        ),
        file("verite_tb_vectors.vh", vectors::include_file(config)),
        file("verite.core", fusesoc),
    ]);
    files.extend(models);
    files.extend(match config.target() {
        Target::Ecp5 => vec![file(
            "verite.lpf",
            include_str!("../../constraints/ecp5.lpf"),
        )],
        Target::Portable => vec![
            file("verite.lpf", include_str!("../../constraints/core.lpf")),
            file("verite.xdc", include_str!("../../constraints/core.xdc")),
            file("verite.sdc", include_str!("../../constraints/core.sdc")),
        ],
    });
    files
}

/// The files to synthesize.
fn design(config: Config, bus: Option<Bus>) -> Vec<File> {
    let name = verilog::top(config) + ".v";
    let Some(bus) = bus else {
        return vec![file(&name, verilog::core(config))];
    };
    let [core, wrapper] = verilog::wrapped(config, bus);
    vec![
        file(&name, core),
        file(&format!("{}.v", bus.top()), wrapper),
    ]
}
