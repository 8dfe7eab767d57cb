//! The options that record a run: its waveform and its trace.

use std::ops::RangeInclusive;
use std::path::PathBuf;
use std::str::FromStr;
use std::sync::Weak;

use verite::isa::Command;
use verite::model::Stats;
use verite::record::{RecordError, Watch, Window};
use verite::rtl::hdl::bench::Device;
use verite::run::{Backend, Testbench};
use verite::trace::{Form, Numbers, Trace};
use verite::wave::{Format, Wave};

use crate::diagnostic;
use crate::engine::Engine;
use crate::output::{Guard, Output, OutputLimit};

/// About the bytes of a trace's line without its fragments, and of each fragment.
const LINE_BYTES: u64 = 80;
const FRAGMENT_BYTES: u64 = 50;

#[derive(clap::Args, Default)]
#[command(next_help_heading = "Waveform and trace")]
#[command(group = clap::ArgGroup::new("recording").multiple(true))]
pub struct RecordArgs {
    /// Write a waveform, .fst or .vcd, and beside it a .gtkw view for GTKWave
    #[arg(long, value_name = "FILE", group = "recording", value_parser = WaveFile::at)]
    pub wave: Option<WaveFile>,
    /// The same waveform in another format.
    #[arg(skip)]
    pub second_wave: Option<WaveFile>,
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
    /// What the trace shows
    #[arg(long, value_enum, default_value_t, requires = "trace")]
    pub form: Form,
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
    pub fn is_empty(&self) -> bool {
        self.wave.is_none() && self.trace.is_none()
    }

    /// Opens the files, if any is asked for. Among the commands, each `None` is a word of a list.
    pub fn open(
        &self,
        engine: &Engine,
        commands: impl Iterator<Item = Option<Command>> + Clone,
        guard: &mut Guard,
        limit: OutputLimit,
    ) -> anyhow::Result<Option<Recording<'_>>> {
        if self.is_empty() {
            return Ok(None);
        } else if engine.backend == Backend::Model {
            let option = self.wave.as_ref().map_or("--trace", |_| "--wave");
            let message =
                format!("{option} needs signals, and the model has none: use --backend rtl");
            return Err(diagnostic::usage(message));
        }
        let window = match (self.cycles.clone(), self.primitives.clone()) {
            (Some(cycles), _) => Window::Cycles(cycles),
            (_, Some(primitives)) => Window::Primitives(primitives),
            _ => Window::All,
        };
        let config = engine.config;
        let watch = Watch::new(commands.clone().flatten(), config, &window)?;
        let cycles = watch.estimate_cycles(commands, config, &engine.stalls);
        let view = self.wave.as_ref().and_then(|wave| wave.view.as_ref());
        let view = view.map(|path| guard.create("--wave", path)).transpose()?;

        let mut readers = vec![];
        let trace = self.trace.as_ref().map(|path| {
            let output = guard.create("--trace", path)?;
            if output.is_stored() {
                let line = LINE_BYTES + FRAGMENT_BYTES * config.lanes() as u64;
                let remedy = "record less with --cycles or --primitives";
                limit.admit(output.path(), cycles * line, remedy)?;
            }
            readers.push(output.reader());
            anyhow::Ok(Trace::new(output, config, self.numbers)?.with_form(self.form))
        });
        let trace = trace.transpose()?;
        let mut open_wave = |file: &WaveFile| {
            let output = guard.create("--wave", &file.path)?;
            // An FST file is built on the disk wherever it goes.
            let is_stored = output.is_stored() || file.format == Format::Fst;
            readers.push(output.reader());
            let wave = Wave::new(output, file.format, config, &self.signals);
            let wave = wave.map_err(|error| match error {
                RecordError::NoSuchSignal { .. } if !self.signals.is_empty() => {
                    diagnostic::usage(format!("--signals: {error}"))
                }
                _ => error.into(),
            })?;
            if is_stored {
                let remedy = "record less with --cycles, --primitives or --signals";
                limit.admit(
                    &file.path,
                    wave.predict_bytes(cycles, &engine.stalls),
                    remedy,
                )?;
            }
            anyhow::Ok(wave)
        };
        let [wave, second] =
            [&self.wave, &self.second_wave].map(|file| file.as_ref().map(&mut open_wave));
        Ok(Some(Recording {
            args: self,
            watch,
            recorders: ((wave.transpose()?, second.transpose()?), trace),
            readers,
            view,
        }))
    }
}

type Waves = (Option<Wave<Output>>, Option<Wave<Output>>);

/// The open files of a run that is being recorded.
pub struct Recording<'a> {
    args: &'a RecordArgs,
    watch: Watch,
    recorders: (Waves, Option<Trace<Output>>),
    readers: Vec<Weak<()>>,
    view: Option<Output>,
}

impl Recording<'_> {
    /// Takes the present cycle, and tells whether it wants more.
    pub fn observe(&mut self, bench: &mut Testbench<impl Device>) -> Result<bool, RecordError> {
        self.watch.observe(bench, &mut self.recorders)?;
        Ok(self.is_read() && !self.watch.is_done())
    }

    fn is_read(&self) -> bool {
        self.readers.iter().any(|reader| reader.strong_count() > 0)
    }

    /// Completes the files, and gives them to be committed.
    pub fn finish(self, stats: &Stats, guard: &Guard) -> anyhow::Result<Vec<Output>> {
        if self.is_read() {
            self.watch.finish(stats)?;
        }
        let ((wave, second), trace) = self.recorders;
        let mut outputs = Vec::from_iter(trace.map(Trace::finish).transpose()?);
        outputs.extend(second.map(Wave::finish).transpose()?.map(|(file, _)| file));
        if let Some((waveform, view)) = wave.map(Wave::finish).transpose()? {
            if let Some(mut out) = self.view {
                let primitive = self.args.primitives.as_ref().map_or(0, |p| *p.start());
                view.write(&mut out, waveform.path(), primitive)?;
                outputs.extend(guard.seal_view(out)?);
            }
            outputs.push(waveform);
        }
        Ok(outputs)
    }
}
