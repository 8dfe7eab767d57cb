//! Traces: a run as aligned text, one line a cycle. `docs/traces.md` describes the format.

mod backlog;
mod cells;
mod line;
mod setup;
mod summary;

use std::io::{self, Write};

pub use summary::Summary;

use crate::isa::Faults;
use crate::program::Program;
use crate::record::{Cycle, Phase, RecordError, Recorder, Run};
use crate::rtl::Config;
use crate::wording::counted;
use backlog::Backlog;
use cells::Cells;
use line::{Line, PIPELINE, RASTER, SNAPSHOT};

#[cfg(doctest)]
#[doc = include_str!("../../../docs/traces.md")]
struct Manual;

/// The trace of a program, as `verite run --trace` writes it.
pub fn text(program: &Program, run: &Run) -> Result<String, RecordError> {
    in_form(Form::Pipeline, program, run)
}

/// The same in the form that stays when the pipeline is retimed: `--form snapshot`. Only stalls,
/// and bursts of launches with `fast` timing, still depend on its depth.
pub fn snapshot(program: &Program, run: &Run) -> Result<String, RecordError> {
    in_form(Form::Snapshot, program, run)
}

fn in_form(form: Form, program: &Program, run: &Run) -> Result<String, RecordError> {
    let mut trace = Trace::new(vec![], run.config, Numbers::default())?.with_form(form);
    run.record(program.commands(), &mut trace)?;
    Ok(String::from_utf8(trace.finish()?).expect("a trace is ASCII"))
}

/// What a trace shows.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, clap::ValueEnum)]
pub enum Form {
    /// Every stage, each in its own time
    #[default]
    Pipeline,
    /// Instructions, the engine's cycles and their fragments, whatever the pipeline's depth
    Snapshot,
}

/// Which lines carry their cycle's number, besides the first. The fewer, the fewer lines differ
/// when something takes a cycle more.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, clap::ValueEnum)]
pub enum Numbers {
    /// Cycle 0 alone
    Start,
    /// Cycle 0 and each launch
    #[default]
    Launches,
    /// Every line
    All,
}

/// Writes each cycle as a line, and a [`Summary`] at the end.
pub struct Trace<W> {
    out: W,
    config: Config,
    form: Form,
    numbers: Numbers,
    cells: Cells,
    /// Made at the first cycle, whose number sets the first column's width.
    line: Option<Line>,
    backlog: Backlog,
    summary: Summary,
}

impl<W: Write> Trace<W> {
    /// Writes nothing yet. `out` should be buffered.
    pub fn new(out: W, config: Config, numbers: Numbers) -> Result<Self, RecordError> {
        Ok(Self {
            out,
            config,
            form: Form::default(),
            numbers,
            cells: Cells::new(config)?,
            line: None,
            backlog: Backlog::default(),
            summary: Summary::default(),
        })
    }

    /// The same in this form.
    pub fn with_form(mut self, form: Form) -> Self {
        (self.form, self.summary.omits_draining) = (form, form == Form::Snapshot);
        self
    }

    /// Where the cycles have gone so far.
    pub fn summary(&self) -> &Summary {
        &self.summary
    }

    /// Writes the summary, and gives the output back.
    pub fn finish(mut self) -> io::Result<W> {
        let timing = self.config.timing().name();
        let lanes = counted(self.config.lanes(), "lane");
        write!(self.out, "\n{timing} timing, {lanes}, {}", self.summary)?;
        Ok(self.out)
    }
}

impl<W: Write> Recorder for Trace<W> {
    fn record(&mut self, cycle: &Cycle) -> io::Result<()> {
        let is_snapshot = self.form == Form::Snapshot;
        if is_snapshot {
            self.review(cycle)?;
            if !cycle.is_engines_turn || matches!(cycle.phase, Phase::Outside | Phase::Draining) {
                return Ok(());
            }
        }
        let is_first = self.line.is_none();
        let columns = match self.config.takes_list() {
            _ if is_snapshot => SNAPSHOT,
            true => RASTER,
            false => PIPELINE,
        };
        let line = (self.line).get_or_insert_with(|| Line::new(columns, cycle.number));
        if is_first {
            self.out.write_all(line.heading())?;
        }
        let is_over = cycle.number >= 0 && cycle.phase == Phase::Outside;
        if is_over && !cycle.is_syncing && cycle.raised == Faults::default() {
            return Ok(());
        }
        self.summary.count(cycle);
        let is_numbered = match self.numbers {
            Numbers::Start => false,
            Numbers::Launches => cycle.outputs.activity.launched,
            Numbers::All => true,
        };
        line.begin((is_numbered || is_first || cycle.number == 0).then_some(cycle.number));
        if is_snapshot {
            self.cells.fill_engine(line, cycle);
            self.backlog.push(line.clone(), cycle);
            return Ok(());
        }
        self.cells.fill(line, cycle);
        self.out.write_all(line.end())
    }

    fn is_waiting(&self) -> bool {
        !self.backlog.is_empty()
    }

    fn review(&mut self, cycle: &Cycle) -> io::Result<()> {
        self.backlog.settle(cycle, &mut self.out)
    }
}
