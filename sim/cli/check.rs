//! `verite check`.

use std::io::Write;
use std::process::ExitCode;

use crate::output::Output;
use crate::source::ProgramArg;

/// Read a program and report its first fault
#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    program: ProgramArg,
}

impl Args {
    pub fn run(self) -> anyhow::Result<ExitCode> {
        let (source, program) = self.program.read()?;
        let commands = program.commands().len();
        Output::write_whole("-", |out| {
            writeln!(out, "{}: {commands} commands", source.name)
        })?;
        Ok(ExitCode::SUCCESS)
    }
}
