//! `verite verilog`.

use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::Context;
use verite::export::{self, File};
use verite::rtl::{Config, Timing};

use crate::output::Output;

/// Write the core as Verilog
#[derive(clap::Args)]
pub struct Args {
    /// The folder to write to, which is made if it is missing
    #[arg(long, value_name = "DIR")]
    out: PathBuf,
    /// The chip's cycle counts, or no waits
    #[arg(long, default_value = "v2200", value_parser = ["v2200", "fast"])]
    timing: String,
    /// The most fragments in one beat: 1, 2 or 4
    #[arg(long, default_value_t = 1)]
    lanes: usize,
}

impl Args {
    pub fn run(self) -> anyhow::Result<ExitCode> {
        let timing = if self.timing == "fast" {
            Timing::Fast
        } else {
            Timing::V2200
        };
        let config = Config::new(timing, self.lanes)?;
        write_files(&self.out, &export::files(config))?;
        Ok(ExitCode::SUCCESS)
    }
}

/// Replaces no file in `folder` until all the new ones are written.
pub fn write_files(folder: &Path, files: &[File]) -> anyhow::Result<()> {
    fs::create_dir_all(folder).with_context(|| format!("cannot make {}", folder.display()))?;
    let stage = |file: &File| {
        let mut output = Output::create(folder.join(file.name))?;
        output.write_all(file.text.as_bytes())?;
        output.flush()?;
        Ok(output)
    };
    let staged: Vec<_> = files.iter().map(stage).collect::<io::Result<_>>()?;
    Ok(staged.into_iter().try_for_each(Output::commit)?)
}
