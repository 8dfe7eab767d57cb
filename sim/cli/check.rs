//! `verite check`.

use std::io::{self, Write};
use std::process::ExitCode;

use anstream::{AutoStream, ColorChoice};
use codespan_reporting::diagnostic::Severity;
use verite::wording::counted;

use crate::output::Output;
use crate::source::ProgramArgs;

/// Report each rule of the chip that a program breaks
#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    program: ProgramArgs,
}

impl Args {
    pub fn run(self) -> anyhow::Result<ExitCode> {
        let source = self.program.read()?;
        let verdict = &source.verdict;
        let mut findings = source.findings(Severity::Error);
        if AutoStream::choice(&io::stdout()) == ColorChoice::Never {
            findings = anstream::adapter::strip_str(&findings).to_string();
        }
        let summary = format!(
            "{}: {} in {}, {} and {}",
            source.name,
            counted(verdict.findings.len(), "finding"),
            counted(source.program.commands().len(), "command"),
            counted(verdict.launches, "primitive"),
            counted(verdict.cycles, "cycle"),
        );
        Output::write_whole("-", |out| writeln!(out, "{findings}{summary}"))?;
        Ok(ExitCode::from(u8::from(!verdict.findings.is_empty())))
    }
}
