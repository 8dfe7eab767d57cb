//! Reads the program that a subcommand is given, and checks it.

use std::io;
use std::path::{Path, PathBuf};

use anyhow::Context;
use codespan_reporting::diagnostic::Severity;
use verite::check::{self, Finding, Verdict};
use verite::limits;
use verite::model::TooLong;
use verite::program::{self, Program};

use crate::diagnostic::{self, Excerpt, Report};

#[derive(clap::Args)]
pub struct CycleLimit {
    /// Refuse work that would take the chip more cycles than this
    #[arg(long, value_name = "N", default_value_t = limits::DEFAULT_MAX_CYCLES)]
    pub max_cycles: u64,
}

#[derive(clap::Args)]
pub struct ProgramArgs {
    /// A program in text form; `-` is standard input
    #[arg(value_name = "PROGRAM")]
    path: PathBuf,
    #[command(flatten)]
    limit: CycleLimit,
}

/// A program within the limits, with its text and the checker's verdict.
pub struct Source {
    /// What messages call it.
    pub name: String,
    text: String,
    pub program: Program,
    pub verdict: Verdict,
}

impl ProgramArgs {
    /// Where the program is read from. Standard input may be a file too.
    pub fn file(&self) -> &Path {
        let is_stdin = self.path.as_os_str() == "-";
        if is_stdin {
            "/dev/stdin".as_ref()
        } else {
            &self.path
        }
    }

    /// Reads, parses and checks the program. An error quotes the line at fault.
    pub fn read(&self) -> anyhow::Result<Source> {
        self.read_with(check::check)
    }

    /// The same, with any rules.
    pub fn read_with(
        &self,
        check: fn(&Program, u64) -> Result<Verdict, TooLong>,
    ) -> anyhow::Result<Source> {
        let (name, bytes) = if self.path.as_os_str() == "-" {
            ("<stdin>".into(), limits::read(io::stdin()))
        } else {
            let name = self.path.display().to_string();
            (name, limits::read_file(&self.path))
        };
        let bytes = bytes.with_context(|| format!("cannot read {name}"))?;
        let text = encoding_rs::UTF_8.decode(&bytes).0.into_owned();
        drop(bytes);

        let line_text = |line: u32| program::lines(&text).nth(line as usize - 1).unwrap_or("");
        let program = Program::parse(&text).map_err(|error| {
            let excerpt = Excerpt::new(&name, error.line, line_text(error.line), error.columns);
            Report::new(Severity::Error, &error.cause, excerpt).note("help", error.cause.help())
        })?;
        let verdict = check(&program, self.limit.max_cycles).map_err(|error| {
            let line = program.line(error.command);
            let excerpt = instruction(&name, line, line_text(line));
            let help = "look for a wrong coordinate, or raise --max-cycles";
            Report::new(Severity::Error, error, excerpt).note("help", Some(help))
        })?;
        Ok(Source {
            name,
            text,
            program,
            verdict,
        })
    }
}

impl Source {
    /// Prints the findings as warnings.
    pub fn warn(&self) {
        diagnostic::to_stderr(&self.findings(Severity::Warning));
    }

    /// The findings, as coloured text.
    pub fn findings(&self, severity: Severity) -> String {
        let mut lines = (1..).zip(program::lines(&self.text)).peekable();
        let reports = self.verdict.findings.iter().map(|finding| {
            while lines.next_if(|&(line, _)| line < finding.line).is_some() {}
            let text = lines.peek().map_or("", |&(_, text)| text);
            let problem = &finding.problem;
            Report::new(
                severity,
                problem,
                instruction(&self.name, finding.line, text),
            )
            .rule(problem.rule())
            .note("effect", Some(problem.effect()))
            .note("help", Some(problem.remedy()))
            .note("repeats", repeats(finding))
            .to_string()
        });
        reports.collect()
    }
}

fn instruction(file: &str, line: u32, text: &str) -> Excerpt {
    Excerpt::new(file, line, text, program::instruction_columns(text))
}

fn repeats(finding: &Finding) -> Option<String> {
    let lines: Vec<_> = finding.repeat_lines.iter().map(u32::to_string).collect();
    let (unlisted, lines) = (finding.repeats - lines.len(), lines.join(", "));
    match (finding.repeats, unlisted) {
        (0, _) => None,
        (1, _) => Some(format!("line {lines}")),
        (_, 0) => Some(format!("lines {lines}")),
        _ => Some(format!("lines {lines} and {unlisted} more")),
    }
}
