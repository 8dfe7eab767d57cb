//! The options that record a run: its waveform and its trace.

use std::fs::File;
use std::io::Read;
use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};
use std::str::FromStr;

use verite::isa::Command;
use verite::record::{RecordError, Watch, Window};
use verite::rtl::Config;
use verite::run::{Backend, Device, Testbench};
use verite::stats::Stats;
use verite::trace::{Numbers, Trace};
use verite::wave::{Format, View, Wave};

use crate::diagnostic;
use crate::output::Output;

#[derive(clap::Args, Default)]
#[command(next_help_heading = "Waveform and trace")]
#[command(group = clap::ArgGroup::new("recording").multiple(true))]
pub struct RecordArgs {
    /// Write a waveform, .fst or .vcd, and beside it a .gtkw view for GTKWave
    #[arg(long, value_name = "FILE", group = "recording", value_parser = WaveFile::at)]
    pub wave: Option<WaveFile>,
    /// Write a trace: one line of text a cycle
    #[arg(long, value_name = "FILE", group = "recording")]
    pub trace: Option<PathBuf>,
    /// Record only these cycles: 120, 120..180 (both included), 120.. or ..180
    #[arg(
        long,
        value_name = "RANGE",
        requires = "recording",
        allow_hyphen_values = true
    )]
    #[arg(value_parser = |text: &str| range(text, i64::MIN..=i64::MAX))]
    pub cycles: Option<RangeInclusive<i64>>,
    /// Record only these launches, numbered from 0: from their commands to their last fragment
    #[arg(
        long,
        value_name = "RANGE",
        requires = "recording",
        conflicts_with = "cycles"
    )]
    #[arg(alias = "primitive", value_parser = |text: &str| range(text, 0..=u32::MAX))]
    pub primitives: Option<RangeInclusive<u32>>,
    /// Keep only these signals and blocks in the waveform, such as 'edge_walk,m_axis_*'
    #[arg(
        long,
        value_name = "PATTERNS",
        requires = "wave",
        value_delimiter = ','
    )]
    pub signals: Vec<String>,
    /// Which lines of the trace show their cycle's number
    #[arg(long, value_enum, default_value_t, requires = "trace")]
    pub numbers: Numbers,
}

/// Where a waveform goes.
#[derive(Clone)]
pub struct WaveFile {
    pub path: PathBuf,
    format: Format,
    /// Standard output has none.
    pub view: Option<PathBuf>,
}

impl WaveFile {
    fn at(path: &str) -> Result<Self, &'static str> {
        match path {
            "-" => Ok(Self {
                path: path.into(),
                format: Format::Vcd,
                view: None,
            }),
            _ => (Format::of(path).map(|format| Self::new(path.into(), format)))
                .ok_or("the name must end in .fst or .vcd"),
        }
    }

    pub fn new(path: PathBuf, format: Format) -> Self {
        let view = Some(path.with_extension("gtkw"));
        Self { path, format, view }
    }
}

/// An end that is left out is that of `whole`.
fn range<T: FromStr + Ord + Copy>(
    text: &str,
    whole: RangeInclusive<T>,
) -> Result<RangeInclusive<T>, &'static str> {
    let end = |text: &str, open: Option<&T>| match (text.trim(), open) {
        ("", Some(&open)) => Ok(open),
        (number, _) => (number.parse()).map_err(|_| "a range is N, FIRST..LAST, FIRST.. or ..LAST"),
    };
    let (first, last) = match text.split_once("..") {
        Some((first, last)) => (
            end(first, Some(whole.start()))?,
            end(last, Some(whole.end()))?,
        ),
        None => (end(text, None)?, end(text, None)?),
    };
    (first <= last)
        .then_some(first..=last)
        .ok_or("the range ends before it begins")
}

impl RecordArgs {
    /// Each file that is asked for, with its option.
    pub fn paths(&self) -> impl Iterator<Item = (&'static str, &Path)> {
        let wave = self.wave.as_ref();
        let all = [
            ("--wave", wave.map(|wave| &wave.path)),
            ("--wave", wave.and_then(|wave| wave.view.as_ref())),
            ("--trace", self.trace.as_ref()),
        ];
        (all.into_iter()).filter_map(|(option, path)| Some((option, path?.as_path())))
    }

    /// Opens the files, if any is asked for.
    pub fn open<'a>(
        &'a self,
        commands: &'a [Command],
        backend: Backend,
        config: Config,
    ) -> anyhow::Result<Option<Recording<'a>>> {
        let Some((option, _)) = self.paths().next() else {
            return Ok(None);
        };
        if backend == Backend::Model {
            let message =
                format!("{option} needs signals, and the model has none: use --backend rtl");
            return Err(diagnostic::usage(message));
        }
        let window = match (self.cycles.clone(), self.primitives.clone()) {
            (Some(cycles), _) => Window::Cycles(cycles),
            (_, Some(primitives)) => Window::Primitives(primitives),
            _ => Window::All,
        };
        let (mut wave, mut view, mut trace) = (None, None, None);
        if let Some(file) = &self.wave {
            let opened = Wave::new(
                Output::create(&file.path)?,
                file.format,
                config,
                &self.signals,
            );
            wave = Some(opened.map_err(|error| match error {
                RecordError::NoSuchSignal { .. } if !self.signals.is_empty() => {
                    diagnostic::usage(format!("--signals: {error}"))
                }
                _ => error.into(),
            })?);
            let replaceable = file.view.as_ref().filter(|view| may_replace(view));
            view = replaceable.map(Output::create).transpose()?;
        }
        if let Some(path) = &self.trace {
            trace = Some(Trace::new(Output::create(path)?, config, self.numbers)?);
        }
        Ok(Some(Recording {
            args: self,
            watch: Watch::new(commands, config, &window)?,
            recorders: (wave, trace),
            view,
        }))
    }
}

/// A view that GTKWave has saved holds someone's work, so it stays.
fn may_replace(view: &Path) -> bool {
    let mut start = vec![];
    let read = File::open(view).and_then(|file| {
        file.take(View::FIRST_LINE.len() as u64)
            .read_to_end(&mut start)
    });
    let is_foreign = read.is_ok_and(|bytes| bytes > 0) && start != View::FIRST_LINE.as_bytes();
    if is_foreign {
        let view = view.display();
        diagnostic::warn(format!(
            "{view} is your own view, so it is kept; delete it for a new one"
        ));
    }
    !is_foreign
}

/// The open files of a run that is being recorded.
pub struct Recording<'a> {
    args: &'a RecordArgs,
    watch: Watch<'a>,
    recorders: (Option<Wave<Output>>, Option<Trace<Output>>),
    view: Option<Output>,
}

impl Recording<'_> {
    pub fn observe(&mut self, bench: &mut Testbench<impl Device>) -> Result<(), RecordError> {
        self.watch.observe(bench, &mut self.recorders)
    }

    /// Completes the files, and gives them to be committed.
    pub fn finish(self, stats: &Stats) -> anyhow::Result<Vec<Output>> {
        self.watch.finish(stats)?;
        let (wave, trace) = self.recorders;
        let mut outputs = Vec::from_iter(trace.map(Trace::finish).transpose()?);
        if let Some((wave, file)) = wave.zip(self.args.wave.as_ref()) {
            let (waveform, view) = wave.finish()?;
            outputs.push(waveform);
            if let Some(mut out) = self.view {
                let primitive = self.args.primitives.as_ref().map_or(0, |p| *p.start());
                view.write(&mut out, &file.path, primitive)?;
                outputs.push(out);
            }
        }
        Ok(outputs)
    }
}
