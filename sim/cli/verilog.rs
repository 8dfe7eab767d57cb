//! `verite verilog`.

use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use verite::export::{self, Name};
use verite::rtl::Target;
use verite::rtl::bus::Bus;

use crate::config::{ConfigArgs, one_of};
use crate::output::{Force, Guard};

/// Write a design as Verilog, with headers, a testbench and constraints
#[derive(clap::Args)]
pub struct Args {
    /// The folder to write to, which is made if it is missing
    #[arg(long, value_name = "DIR")]
    out: PathBuf,
    #[command(flatten)]
    config: ConfigArgs,
    /// Leave the multipliers and memories to synthesis, or use an FPGA's own cells for a faster clock
    #[arg(long, default_value = "portable", value_parser = one_of(Target::ALL, Target::name))]
    target: Target,
    /// Also write a wrapper with a memory-mapped window on this bus
    #[arg(long, value_parser = one_of(Bus::ALL, Bus::name))]
    bus: Option<Bus>,
    /// Write the whole design for a board instead
    #[arg(long, value_parser = ["ulx3s"], conflicts_with_all = ["design", "timing", "lanes", "target", "bus"])]
    board: Option<String>,
    /// Stands for `verite` in every module's, file's, macro's and C name
    #[arg(long, default_value_t)]
    name: Name,
    #[command(flatten)]
    force: Force,
}

impl Args {
    pub fn run(self) -> anyhow::Result<ExitCode> {
        let files = match self.board {
            Some(_) => verite::export::board::files(),
            None => export::files(self.config.config()?.with_target(self.target), self.bus),
        };
        let mut guard = Guard::new(None::<&Path>, self.force);
        Guard::make_folder(&self.out)?;
        let mut outputs = vec![];
        for file in files.iter().map(|file| self.name.give(file)) {
            let mut output = guard.create("--out", &self.out.join(file.name))?;
            output.write_all(file.text.as_bytes())?;
            outputs.push(output);
        }
        let set = self.name.to_string();
        guard.replace_set(&self.out, &set, outputs)?.commit()?;
        Ok(ExitCode::SUCCESS)
    }
}
