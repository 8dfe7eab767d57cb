//! Lint and synthesis, for any Verilog text. An error is what the tool printed.

use super::tool::Folder;

/// Verilator with `-Wall` and Icarus have nothing to say, and Yosys finds no latch, loop, undriven
/// net or missing module.
pub fn lint(verilog: &str, top: &str) -> Result<(), String> {
    verilator(verilog, top)?;
    icarus(verilog, top)?;
    yosys(verilog, top)
}

/// Reads the text both as SystemVerilog, the default, and as Verilog-2005.
pub fn verilator(verilog: &str, top: &str) -> Result<(), String> {
    let folder = Folder::with_design(verilog);
    let lint = [
        "--lint-only",
        "-Wall",
        "-Wno-DECLFILENAME",
        "--top-module",
        top,
        "design.v",
    ];
    folder.run("verilator", &lint)?;
    let as_2005 = [&["--default-language", "1364-2005"], &lint[..]].concat();
    folder.run("verilator", &as_2005).map(drop)
}

pub fn icarus(verilog: &str, top: &str) -> Result<(), String> {
    let arguments = ["-g2005", "-Wall", "-t", "null", "-s", top, "design.v"];
    Folder::with_design(verilog).run_silent("iverilog", &arguments)
}

pub fn yosys(verilog: &str, top: &str) -> Result<(), String> {
    flattened(
        verilog,
        top,
        "check -assert; select -assert-none t:$*latch* t:$sr",
    )
}

/// Every path from an input to an output passes a register.
pub fn no_combinational_path(verilog: &str, top: &str) -> Result<(), String> {
    flattened(verilog, top, "select -assert-none i:* %co*:-$dff o:* %i")
}

fn flattened(verilog: &str, top: &str, checks: &str) -> Result<(), String> {
    let script =
        format!("read_verilog design.v; hierarchy -check -top {top}; proc; flatten; {checks}");
    Folder::with_design(verilog).run_silent("yosys", &["-q", "-p", &script])
}

/// `synth_<family>` goes through, and leaves nothing but that family's cells.
pub fn synthesise(verilog: &str, top: &str, family: &str) -> Result<(), String> {
    let script = format!(
        "read_verilog design.v; synth_{family} -top {top}; check -assert; \
         select -assert-none t:$* t:$scopeinfo %d t:$paramod* %d"
    );
    let folder = Folder::with_design(verilog);
    folder.run("yosys", &["-q", "-p", &script]).map(drop)
}
