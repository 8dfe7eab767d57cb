//! `verite check`.

use std::io::{self, Write};
use std::process::ExitCode;

use crate::wording::counted;
use anstream::{AutoStream, ColorChoice};
use codespan_reporting::diagnostic::Severity;
use verite::check;

use crate::output;
use crate::source::ProgramArgs;

/// Report each rule of the chip, or of the format, that a program or a display list breaks
#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    program: ProgramArgs,
    /// Also report the `exact` extension, which the chip lacks
    #[arg(long)]
    stock: bool,
}

impl Args {
    pub fn run(self) -> anyhow::Result<ExitCode> {
        let source = self.program.read_with(match self.stock {
            true => check::check_stock,
            false => check::check,
        })?;
        let verdict = &source.verdict;
        let mut findings = source.findings(Severity::Error);
        if AutoStream::choice(&io::stdout()) == ColorChoice::Never {
            findings = anstream::adapter::strip_str(&findings).to_string();
        }
        let summary = format!(
            "{}: {} in {}, {} and {}",
            source.name,
            counted(source.finding_count(), "finding"),
            counted(source.program.commands().len(), "command"),
            counted(verdict.launches, "primitive"),
            counted(verdict.cycles, "cycle"),
        );
        output::print(|out| writeln!(out, "{findings}{summary}"))?;
        Ok(ExitCode::from(u8::from(source.finding_count() > 0)))
    }
}
