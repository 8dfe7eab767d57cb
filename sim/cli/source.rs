//! Reads the program that a subcommand is given.

use std::io;
use std::path::PathBuf;

use anyhow::Context;
use verite::limits;
use verite::program::{self, Program};

use crate::diagnostic::{Excerpt, Report};

/// A program's text, and the name that messages call it by.
pub struct Source {
    pub name: String,
}

#[derive(clap::Args)]
pub struct ProgramArg {
    /// A program in text form; `-` is standard input
    #[arg(value_name = "PROGRAM")]
    path: PathBuf,
}

impl ProgramArg {
    /// Reads and parses the program. An error quotes the line at fault.
    pub fn read(&self) -> anyhow::Result<(Source, Program)> {
        let (name, bytes) = if self.path.as_os_str() == "-" {
            ("<stdin>".into(), limits::read(io::stdin()))
        } else {
            let name = self.path.display().to_string();
            (name, limits::read_file(&self.path))
        };
        let bytes = bytes.with_context(|| format!("cannot read {name}"))?;
        let text = encoding_rs::UTF_8.decode(&bytes).0.into_owned();
        let program = Program::parse(&text).map_err(|error| {
            let line = program::lines(&text).nth(error.line as usize - 1);
            let excerpt = Excerpt::new(&name, error.line, line.unwrap_or(""), error.columns);
            Report::error(&error.cause, excerpt).note("help", error.cause.help())
        })?;
        Ok((Source { name }, program))
    }
}
