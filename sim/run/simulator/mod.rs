//! Verilog simulators as [`Device`](super::Device)s.
//!
//! Both run `verite_core` inside `harness.v`, which gathers its ports into three words.

mod cache;
mod icarus;
mod probes;
mod tool;
mod verilator;

use std::fs;
use std::path::Path;
use std::process::Command;

pub use icarus::Icarus;
pub use tool::{Tool, ToolError};
pub use verilator::{Purpose, Verilator, VerilatorModel};

use super::{Inputs, MAX_LANES, Outputs, Probes};
use crate::isa::{Faults, LANE_BITS};
use crate::rtl::engine::Activity;
use crate::rtl::{Config, verilog};

/// Verilog whose top module is `verite_core`: the export, an edited copy or a netlist.
#[derive(Clone, Debug)]
pub struct Design {
    /// The text, with every module that it needs.
    pub verilog: String,
    /// The configuration whose ports it has.
    pub config: Config,
    /// [`Probes::Signals`] needs the export's own hierarchy and names.
    pub probes: Probes,
}

/// Files by name. They are compiled by these names alone, so no path reaches a tool's own parser.
type Sources = Vec<(&'static str, String)>;

impl Design {
    /// What `verite verilog` writes, to be read at its ports.
    pub fn export(config: Config) -> Self {
        Self {
            verilog: verilog::core(config),
            config,
            probes: Probes::Ports,
        }
    }

    /// What `harness.v` needs, and the number of probes in it.
    fn sources(&self) -> Result<(Sources, Option<usize>), ToolError> {
        let beat_bits = LANE_BITS * self.config.lanes();
        let mut settings = format!("`define BEAT_BITS {beat_bits}\n");
        let mut sources = vec![
            ("harness.v", include_str!("harness.v").into()),
            ("verite_core.v", self.verilog.clone()),
        ];
        let mut count = None;
        if self.probes == Probes::Signals {
            let lines = probes::lines(&self.verilog, self.config)?;
            settings += &format!("`define PROBES {}\n", lines.len());
            sources.push(("probes.vh", lines.concat()));
            count = Some(lines.len());
        }
        sources.push(("settings.vh", settings));
        Ok((sources, count))
    }
}

fn write_sources(sources: &Sources, folder: &Path) -> Result<(), ToolError> {
    sources.iter().try_for_each(|(name, text)| {
        fs::write(folder.join(name), text).map_err(ToolError::in_folder(folder))
    })
}

/// Has a tool work in a temporary folder, and keep its own temporary files there too.
fn inside<'a>(command: &'a mut Command, folder: &Path) -> &'a mut Command {
    let variables = ["TMPDIR", "TMP"].map(|name| (name, "."));
    command.current_dir(folder).envs(variables)
}

/// The harness's `stimulus`.
#[inline]
fn stimulus(inputs: &Inputs) -> [u32; 4] {
    let command = inputs.command;
    let controls = u32::from(inputs.command_valid)
        | u32::from(inputs.fragment_ready) << 1
        | u32::from(inputs.reset) << 2;
    [command.word, command.even, command.odd, controls]
}

/// The port of each bit of the harness's `status`, lowest first.
const STATUS_PORTS: [&str; 12] = [
    "s_axis_cmd_tready",
    "m_axis_frag_tvalid",
    "busy",
    "idle",
    "synced",
    "activity_executed",
    "activity_launched",
    "activity_row",
    "activity_beat",
    "fault",
    "fault",
    "fault",
];

/// Reads the harness's `status`, and leaves the lanes zero.
#[inline]
fn outputs(status: u32) -> Outputs {
    let bit = |index: u32| status >> index & 1 == 1;
    Outputs {
        command_ready: bit(0),
        fragment_valid: bit(1),
        lanes: [[0; 3]; MAX_LANES],
        busy: bit(2),
        idle: bit(3),
        synced: bit(4),
        activity: Activity {
            executed: bit(5),
            launched: bit(6),
            row: bit(7),
            beat: bit(8),
        },
        faults: Faults((status >> 9) as u8),
    }
}
