//! Puts the properties in formal/ into the exported modules that they concern.

use std::fs;
use std::path::Path;

use verite::isa::DrawCtl;
use verite::rtl::bus::Bus;
use verite::rtl::raster::Setup;
use verite::rtl::{Config, Core};

/// What the solver is to find.
#[derive(Clone, Copy)]
pub enum Goal<'a> {
    /// After cycles in which all held, a failure of each assertion whose label starts with this.
    Failures(&'a str),
    /// Each cover.
    Covers,
}

fn read(name: &str) -> Option<String> {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("formal");
    fs::read_to_string(folder.join(name)).ok()
}

/// The name of the module that `text` declares.
pub fn module_name(text: &str) -> Option<&str> {
    let declaration = text.lines().find_map(|line| line.strip_prefix("module "))?;
    declaration.split(' ').next()
}

/// The export with its properties, for a proof of the module `top`.
pub fn insert(verilog: &str, config: Config, top: &str, goal: Goal) -> String {
    let mut text = format!(
        "`define LATENCY {}\n`define CREDIT {}\n`define EXACT_BIT {}\n",
        Core::fragment_latency(config),
        Core::credit(config),
        DrawCtl::EXACT.bit()
    );
    for (name, value) in Setup::FIGURES {
        text += &format!("`define {name} {value}\n");
    }
    if config.is_fast() {
        text += "`define FAST\n";
    }
    let is_wrapper = top == Bus::Wishbone.top();
    if is_wrapper {
        let signals_errors = verilog.contains(&format!("--bus {}", Bus::WishboneErr.name()));
        text += &format!("`define SIGNALS_ERRORS {}\n", u8::from(signals_errors));
    }
    text += &format!(
        "`define WHOLE_{}\n",
        top.trim_start_matches("verite_").to_uppercase()
    );
    if verilog.contains("slots_1") {
        text += "`define SECOND_SLOT\n";
    }
    for lane in 0..config.lanes() {
        text += &format!("`define LANE_{lane}\n");
    }
    for module in verilog.split("endmodule") {
        let Some(name) = module_name(module) else {
            continue;
        };
        let kind = name.trim_start_matches("verite_");
        text += module;
        // A second module of a kind has an instance's name after that.
        let first = || read(&format!("{}.svh", kind.rsplit_once('_')?.0));
        let properties = read(&format!("{kind}.svh")).or_else(first);
        // A wrapper's proof holds whatever the core does.
        if let Some(properties) = properties.filter(|_| name == top || !is_wrapper) {
            if name == top {
                text += "`define TOP\n";
            }
            if properties.contains(" property ") {
                // A module that is cleared a cycle after the reset needs none of its own.
                let reset = if module.contains("wire rst") {
                    "rst"
                } else {
                    "f_first"
                };
                text += &read("common.svh").unwrap().replace("`RESET", reset);
            }
            text += &as_wires(&properties, goal);
            text += "`undef TOP\n";
        }
        text += "endmodule\n";
    }
    text
}

/// Turns each `label: assert property (...)` into a wire, and each that the solver is asked about
/// into a second one, `label_goal`.
fn as_wires(properties: &str, goal: Goal) -> String {
    let rewrite = |line: &str| {
        let (label, rest) = line.split_once(": ")?;
        let (kind, condition) = rest.split_once(" property ")?;
        let seek = |not| format!("(* goal *) wire {label}_goal = f_known && {not}{label};");
        let role = match (kind, goal) {
            ("assume", _) => format!("always @* assume(!f_known || {label});"),
            ("cover", Goal::Covers) => seek(""),
            ("assert", Goal::Failures(start)) => format!(
                "reg {label}_held = 1; always @(posedge clk) {label}_held <= !f_known || {label}; \
                 always @* assume({label}_held); {}",
                if label.starts_with(start) {
                    seek("!")
                } else {
                    String::new()
                }
            ),
            ("assert" | "cover", _) => String::new(),
            _ => return None,
        };
        Some(format!("wire {label}; {role} assign {label} = {condition}"))
    };
    let lines = properties.lines();
    lines
        .map(|line| rewrite(line).unwrap_or(line.into()) + "\n")
        .collect()
}
