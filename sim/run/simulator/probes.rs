//! Hierarchical references to the core's signals.

use std::collections::{HashMap, HashSet};

use super::ToolError;
use crate::rtl::hdl::{Role, Signal, signals};
use crate::rtl::{Config, Core};

/// The lines of `probes.vh`: one for each of the core's signals, in their order.
pub fn lines(verilog: &str, config: Config) -> Result<Vec<String>, ToolError> {
    let modules = modules(verilog);
    let line = |(index, signal): (usize, &Signal)| {
        let absent = || ToolError::NoSignal(signal.path());
        let mut module = modules.get("verite_core").ok_or_else(absent)?;
        for instance in &signal.scope {
            let kind = module.instances.get(instance.as_str());
            module = kind.and_then(|kind| modules.get(kind)).ok_or_else(absent)?;
        }
        let reference = match signal.role {
            _ if module.nets.contains(signal.name.as_str()) => format!("core.{}", signal.path()),
            // The export leaves out a private net that the configuration never assigns.
            Role::Wire | Role::Reg | Role::Replica => "1'b0".into(),
            _ => return Err(absent()),
        };
        Ok(format!("`PROBE({index}, {reference})\n"))
    };
    let signals = signals(&Core::new(config));
    signals.iter().enumerate().map(line).collect()
}

#[derive(Default)]
struct Module<'a> {
    nets: HashSet<&'a str>,
    /// The module of each instance.
    instances: HashMap<&'a str, &'a str>,
}

/// What each module declares. The export has one declaration a line.
fn modules(verilog: &str) -> HashMap<&str, Module<'_>> {
    let mut modules = HashMap::<_, Module>::new();
    let mut current = "";
    for line in verilog.lines() {
        let words: Vec<_> = line
            .trim_end_matches([',', ';'])
            .split_whitespace()
            .collect();
        let module = modules.entry(current).or_default();
        match words[..] {
            ["module", name, ..] => current = name,
            ["input" | "output" | "wire" | "reg", .., name] => _ = module.nets.insert(name),
            [kind, .., name, "("] if kind.starts_with("verite_") => {
                module.instances.insert(name, kind);
            }
            _ => {}
        }
    }
    modules
}
