//! A top block's Verilog, inside a harness that gathers its ports into two vectors.

use std::fmt::Write;

use super::ports::{Field, Ports};
use super::tool::{Sources, ToolError};
use crate::{Block, Side, verilog};

/// Whether [`Device::sample`](super::Device::sample) will be called. A Verilog simulator is slower
/// for it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Probes {
    /// Only the ports are read.
    Ports,
    /// Every signal is read, which needs the export's own hierarchy and names.
    Signals,
}

/// What a Verilog simulator runs.
#[derive(Clone, Debug)]
pub struct Design {
    /// The export. An edited copy or a netlist with the same top module may take its place.
    pub verilog: String,
    /// Its ports.
    pub ports: Ports,
    top: verilog::Top,
    /// Each signal's name, if they are probed.
    probes: Option<Vec<Option<String>>>,
}

impl Design {
    /// Exports a block, with `prefix` before each module's name.
    pub fn of(top: &dyn Block, prefix: &str, probes: Probes) -> Result<Self, ToolError> {
        let [file] = verilog::files([&top.description()], prefix)?;
        let is_probed = probes == Probes::Signals;
        Ok(Self {
            verilog: file.text,
            ports: Ports::of(top),
            top: file.top,
            probes: is_probed.then(|| verilog::references(top)).transpose()?,
        })
    }

    pub(super) fn probe_count(&self) -> Option<usize> {
        self.probes.as_ref().map(Vec::len)
    }

    pub(super) fn sources(&self) -> Sources {
        let bits = |side| 64 * self.ports.words(side);
        let (inputs, outputs) = (bits(Side::Inputs), bits(Side::Outputs));
        let mut settings = format!("`define INPUT_BITS {inputs}\n`define OUTPUT_BITS {outputs}\n");
        let mut probes = String::new();
        if let Some(references) = &self.probes {
            _ = writeln!(settings, "`define PROBES {}", references.len());
            for (index, name) in references.iter().enumerate() {
                let signal = name
                    .as_ref()
                    .map_or("1'b0".into(), |name| format!("top.{name}"));
                _ = writeln!(probes, "`PROBE({index}, {signal})");
            }
        }
        vec![
            ("harness.v", include_str!("harness.v").into()),
            ("design.v", self.verilog.clone()),
            ("settings.vh", settings),
            ("instance.vh", self.instance()),
            ("probes.vh", probes),
        ]
    }

    fn instance(&self) -> String {
        let clocks = self.top.clocks.iter();
        let mut connections = Vec::from_iter(clocks.map(|clock| format!(".{clock}(clk)")));
        for port in self.ports.inputs.chunk_by(|a, b| a.port == b.port) {
            connections.push(format!(".{}({})", port[0].port, slices("inputs", port)));
        }
        let mut text = String::new();
        for port in self.ports.outputs.chunk_by(|a, b| a.port == b.port) {
            let (name, width) = (&port[0].port, width(port));
            _ = writeln!(text, "wire [{}:0] out_{name};", width - 1);
            connections.push(format!(".{name}(out_{name})"));
        }
        for port in self.ports.outputs.chunk_by(|a, b| a.port == b.port) {
            let (name, target) = (&port[0].port, slices("outputs", port));
            _ = match &port[0].valid {
                Some(valid) => writeln!(text, "assign {target} = out_{valid} ? out_{name} : 0;"),
                None => writeln!(text, "assign {target} = out_{name};"),
            };
        }
        for run in self.ports.outputs.chunk_by(is_adjacent) {
            let end = run[0].offset + width(run);
            if !end.is_multiple_of(64) {
                _ = writeln!(text, "assign outputs[{}:{end}] = 0;", end | 63);
            }
        }
        text + &format!("{} top ({});\n", self.top.module, connections.join(",\n  "))
    }
}

fn width(fields: &[Field]) -> usize {
    fields.iter().map(|field| field.leaf.width).sum()
}

fn is_adjacent(low: &Field, high: &Field) -> bool {
    low.offset + low.leaf.width == high.offset
}

/// The bits of `vector` that hold these fields.
fn slices(vector: &str, fields: &[Field]) -> String {
    let slice = |run: &[Field]| format!("{vector}[{} +: {}]", run[0].offset, width(run));
    let runs = Vec::from_iter(fields.chunk_by(is_adjacent).rev().map(slice));
    format!("{{{}}}", runs.join(", "))
}
