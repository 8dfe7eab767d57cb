//! Reads the program or the display list that a subcommand is given, and checks it.

use std::borrow::Cow;
use std::io;
use std::path::{Path, PathBuf};

use anyhow::{Context, anyhow, bail};
use codespan_reporting::diagnostic::Severity;
use verite::check::{self, Finding, Verdict};
use verite::limits;
use verite::list::List;
use verite::model::TooLong;
use verite::program::{self, Program};
use verite::rtl::Config;

use crate::diagnostic::{self, Excerpt, Report};
use crate::wording::counted;

#[derive(clap::Args)]
pub struct CycleLimit {
    /// Refuse work that would take the chip more cycles than this
    #[arg(long, value_name = "N", default_value_t = limits::DEFAULT_MAX_CYCLES)]
    pub max_cycles: u64,
}

#[derive(clap::Args)]
pub struct ProgramArgs {
    /// A program in text form, or a display list; `-` is standard input
    #[arg(value_name = "PROGRAM")]
    path: PathBuf,
    #[command(flatten)]
    limit: CycleLimit,
}

/// A program within the limits, with its text and the checker's verdict.
pub struct Source {
    /// What messages call it.
    pub name: String,
    origin: Origin,
    pub program: Program,
    pub verdict: Verdict,
}

enum Origin {
    Text(String),
    /// With each flaw's name and message.
    List(List, Vec<(&'static str, String)>),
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
        if List::is_in(&bytes) || self.path.extension().is_some_and(|ending| ending == "list") {
            return self.read_list(name, &bytes, check);
        }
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
            origin: Origin::Text(text),
            program,
            verdict,
        })
    }

    fn read_list(
        &self,
        name: String,
        bytes: &[u8],
        check: fn(&Program, u64) -> Result<Verdict, TooLong>,
    ) -> anyhow::Result<Source> {
        let list = List::from_bytes(bytes).with_context(|| format!("cannot read {name}"))?;
        if list.0.is_empty() {
            bail!("{name}: the file is empty, and a list starts with its version word");
        }
        let reading = list.read(limits::MAX_LIST_COMMANDS);
        if reading.commands.len() > limits::MAX_LIST_COMMANDS {
            bail!(
                "{name}: the list stands for more than {} commands",
                limits::MAX_LIST_COMMANDS
            );
        }
        let mut flaws = Vec::from_iter(reading.findings.iter().map(|finding| {
            let rule = finding.flaw.fault().names().next().unwrap_or_default();
            match finding.repeats {
                0 => (rule, finding.to_string()),
                more => (
                    rule,
                    format!(
                        "{finding} (and {} with this fault)",
                        counted(more, "later word")
                    ),
                ),
            }
        }));
        if reading.is_cut_short {
            let message = format!("word {}: the list ends inside a packet", list.0.len() - 1);
            flaws.push(("cut-short", message));
        }
        let program = Program::from(reading);
        let verdict = check(&program, self.limit.max_cycles).map_err(|error| {
            let word = program.line(error.command);
            anyhow!(
                "{name}: word {word}: {error}; look for a wrong coordinate, or raise --max-cycles"
            )
        })?;
        Ok(Source {
            name,
            origin: Origin::List(list, flaws),
            program,
            verdict,
        })
    }
}

impl Source {
    /// The display list that it is, or that draws it.
    pub fn list(&self) -> Cow<'_, List> {
        match &self.origin {
            Origin::Text(text) => {
                Cow::Owned(Program::parse_list(text).expect("it has been parsed"))
            }
            Origin::List(list, _) => Cow::Borrowed(list),
        }
    }

    fn flaws(&self) -> &[(&'static str, String)] {
        match &self.origin {
            Origin::Text(_) => &[],
            Origin::List(_, flaws) => flaws,
        }
    }

    /// Refuses a flawed list for a design that has no faults to show for it.
    pub fn admit(&self, config: Config) -> anyhow::Result<()> {
        match self.flaws() {
            [(_, flaw), ..] if !config.takes_list() => {
                bail!(
                    "{}: {flaw}; --design raster runs it as the hardware does",
                    self.name
                )
            }
            _ => Ok(()),
        }
    }

    pub fn finding_count(&self) -> usize {
        self.flaws().len() + self.verdict.findings.len()
    }

    /// Prints the findings as warnings.
    pub fn warn(&self) {
        diagnostic::to_stderr(&self.findings(Severity::Warning));
    }

    /// The findings, as coloured text.
    pub fn findings(&self, severity: Severity) -> String {
        let text = match &self.origin {
            Origin::Text(text) => Some(text),
            Origin::List(..) => None,
        };
        let mut lines = text.map(|text| (1..).zip(program::lines(text)).peekable());
        let flaws = self.flaws().iter().map(|(rule, flaw)| {
            Report::plain(severity, format!("{}: {flaw}", self.name)).rule(rule)
        });
        let broken = self.verdict.findings.iter().map(|finding| {
            let (problem, line) = (&finding.problem, finding.line);
            let report = match &mut lines {
                None => Report::plain(severity, format!("{}: word {line}: {problem}", self.name)),
                Some(lines) => {
                    while lines.next_if(|&(number, _)| number < line).is_some() {}
                    let text = lines.peek().map_or("", |&(_, text)| text);
                    Report::new(severity, problem, instruction(&self.name, line, text))
                }
            };
            report
                .rule(problem.rule())
                .note("effect", Some(problem.effect()))
                .note("help", Some(problem.remedy()))
                .note("repeats", repeats(finding, self.program.unit()))
        });
        flaws
            .chain(broken)
            .map(|report| report.to_string())
            .collect()
    }
}

fn instruction(file: &str, line: u32, text: &str) -> Excerpt {
    Excerpt::new(file, line, text, program::instruction_columns(text))
}

fn repeats(finding: &Finding, unit: &str) -> Option<String> {
    let lines: Vec<_> = finding.repeat_lines.iter().map(u32::to_string).collect();
    let (unlisted, lines) = (finding.repeats - lines.len(), lines.join(", "));
    match (finding.repeats, unlisted) {
        (0, _) => None,
        (1, _) => Some(format!("{unit} {lines}")),
        (_, 0) => Some(format!("{unit}s {lines}")),
        _ => Some(format!("{unit}s {lines} and {unlisted} more")),
    }
}
