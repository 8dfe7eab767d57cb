//! `verite verilog`.

use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::Context;
use verite::export::{self, File};
use verite::rtl::bus::Bus;

use crate::config::{ConfigArgs, one_of};
use crate::output::Output;

/// Write the core as Verilog, with headers, a testbench and constraints
#[derive(clap::Args)]
pub struct Args {
    /// The folder to write to, which is made if it is missing
    #[arg(long, value_name = "DIR")]
    out: PathBuf,
    #[command(flatten)]
    config: ConfigArgs,
    /// Also write a wrapper with a memory-mapped window on this bus
    #[arg(long, value_parser = one_of(Bus::ALL, Bus::name))]
    bus: Option<Bus>,
    /// Write the whole design for a board instead
    #[arg(long, value_parser = ["ulx3s"], conflicts_with_all = ["timing", "lanes", "bus"])]
    board: Option<String>,
}

impl Args {
    pub fn run(self) -> anyhow::Result<ExitCode> {
        let files = match self.board {
            Some(_) => verite::board::files(),
            None => export::files(self.config.config()?, self.bus),
        };
        write_files(&self.out, &files)?;
        Ok(ExitCode::SUCCESS)
    }
}

/// Replaces no file in `folder` until all the new ones are written.
fn write_files(folder: &Path, files: &[File]) -> anyhow::Result<()> {
    fs::create_dir_all(folder).with_context(|| format!("cannot make {}", folder.display()))?;
    let stage = |file: &File| {
        let mut output = Output::create(folder.join(&file.name))?;
        output.write_all(file.text.as_bytes())?;
        output.flush()?;
        Ok(output)
    };
    let staged: Vec<_> = files.iter().map(stage).collect::<io::Result<_>>()?;
    Ok(staged.into_iter().try_for_each(Output::commit)?)
}
