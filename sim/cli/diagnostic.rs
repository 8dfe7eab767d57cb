//! Shows errors and findings, with the line of source that they are about.

use std::fmt;
use std::io::Write;
use std::ops::Range;
use std::process::ExitCode;

use codespan_reporting::diagnostic::{Diagnostic, Label, Severity};
use codespan_reporting::files::{self, Files};
use codespan_reporting::term::{self, termcolor::Buffer};

/// The most bytes of a line that are shown before a marked part, and from its start on.
const CONTEXT_BYTES: usize = 120;

/// Options that are each well formed, but do not go together.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
struct Usage(String);

/// An error that ends with the exit status of wrong usage.
pub fn usage(message: impl fmt::Display) -> anyhow::Error {
    Usage(message.to_string()).into()
}

/// Prints the error that ended a subcommand, and gives the exit status.
pub fn show_error(error: &anyhow::Error) -> ExitCode {
    match error.downcast_ref::<Report>() {
        Some(report) => to_stderr(&report.to_string()),
        None => show(Severity::Error, format!("{error:#}")),
    }
    ExitCode::from(if error.is::<Usage>() { 2 } else { 1 })
}

/// Prints a warning that is about no line of source.
pub fn warn(message: impl fmt::Display) {
    show(Severity::Warning, message);
}

/// Tells of something that was done unasked.
pub fn note(message: impl fmt::Display) {
    show(Severity::Note, message);
}

fn show(severity: Severity, message: impl fmt::Display) {
    let text = Report::plain(severity, message).to_string();
    to_stderr(&format!("{}\n", text.trim_end()));
}

/// Prints coloured text, or plain text where colours are not wanted.
pub fn to_stderr(text: &str) {
    // A failure to print here has nowhere to be reported.
    let _ = anstream::stderr().write_all(text.as_bytes());
}

/// A message about a marked part of one line. It displays in colour.
#[derive(Debug)]
pub struct Report {
    diagnostic: Diagnostic<()>,
    excerpt: Excerpt,
}

impl Report {
    pub fn new(severity: Severity, message: impl fmt::Display, excerpt: Excerpt) -> Self {
        let label = Label::primary((), excerpt.marked.clone());
        let diagnostic = Diagnostic::new(severity)
            .with_message(message)
            .with_label(label);
        Self {
            diagnostic,
            excerpt,
        }
    }

    /// One that is about no line.
    pub fn plain(severity: Severity, message: impl fmt::Display) -> Self {
        Self {
            diagnostic: Diagnostic::new(severity).with_message(message),
            excerpt: Excerpt::default(),
        }
    }

    /// Names the rule that the message is about.
    pub fn rule(mut self, name: &str) -> Self {
        self.diagnostic.code = Some(name.into());
        self
    }

    /// Adds a line under the source, if there is a `text` for it.
    pub fn note(mut self, heading: &str, text: Option<impl fmt::Display>) -> Self {
        let note = text.map(|text| format!("{heading}: {text}"));
        self.diagnostic.notes.extend(note);
        self
    }
}

impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&render(&self.diagnostic, &self.excerpt))
    }
}

impl std::error::Error for Report {}

fn render(diagnostic: &Diagnostic<()>, excerpt: &Excerpt) -> String {
    let mut buffer = Buffer::ansi();
    term::emit_to_write_style(&mut buffer, &term::Config::default(), excerpt, diagnostic)
        .expect("an excerpt holds its marked part, and memory takes any write");
    String::from_utf8_lossy(buffer.as_slice()).into_owned()
}

/// As much of one line as is worth showing, with control characters made harmless.
#[derive(Debug, Default)]
pub struct Excerpt {
    file: String,
    line: u32,
    column: usize,
    text: String,
    marked: Range<usize>,
}

impl Excerpt {
    /// `marked` is a range of bytes in `text`, which is line number `line` of `file`.
    pub fn new(file: &str, line: u32, text: &str, marked: Range<usize>) -> Self {
        let from = text.floor_char_boundary(marked.start.saturating_sub(CONTEXT_BYTES));
        let to = text.floor_char_boundary(marked.start + CONTEXT_BYTES);
        let is_unprintable = |c: char| c.is_control() && c != '\t';
        let show = |part: Range<usize>| text[part].replace(is_unprintable, "\u{FFFD}");
        let ellipsis = |is_cut| if is_cut { "…" } else { "" };
        let end = marked.end.min(to);
        let before = format!("{}{}", ellipsis(from > 0), show(from..marked.start));
        let (inside, after) = (show(marked.start..end), show(end..to));
        Self {
            file: file.into(),
            line,
            column: text[..marked.start].chars().count() + 1,
            text: format!("{before}{inside}{after}{}", ellipsis(to < text.len())),
            marked: before.len()..before.len() + inside.len(),
        }
    }
}

impl<'a> Files<'a> for Excerpt {
    type FileId = ();
    type Name = &'a str;
    type Source = &'a str;

    fn name(&'a self, (): ()) -> Result<&'a str, files::Error> {
        Ok(&self.file)
    }

    fn source(&'a self, (): ()) -> Result<&'a str, files::Error> {
        Ok(&self.text)
    }

    fn line_index(&self, (): (), _: usize) -> Result<usize, files::Error> {
        Ok(0)
    }

    fn line_number(&self, (): (), _: usize) -> Result<usize, files::Error> {
        Ok(self.line as usize)
    }

    fn column_number(&self, (): (), _: usize, _: usize) -> Result<usize, files::Error> {
        Ok(self.column)
    }

    fn line_range(&self, (): (), _: usize) -> Result<Range<usize>, files::Error> {
        Ok(0..self.text.len())
    }
}
