//! Simulates a program into output files: what the subcommands that draw have in common.

use std::io::Write;
use std::path::PathBuf;
use std::sync::Weak;

use clap::builder::ArgPredicate;
use verite::export::board;
use verite::isa::{Command, Fragment};
use verite::list::List;
use verite::model::Sink;
use verite::model::Stats;
use verite::model::{self, Survey};
use verite::picture::{Picture, Size};
use verite::rtl::hdl::bench::Probes;
use verite::run::Testbench;
use verite::run::csv::CsvWriter;

use crate::engine::Engine;
use crate::output::{Force, Guard, Output, OutputLimit};
use crate::progress::{self, Progress};
use crate::record::RecordArgs;

/// About the bytes of a row of `--fragments`, and of a primitive in `--stats`.
const FRAGMENT_BYTES: u64 = 60;
const PRIMITIVE_BYTES: u64 = 56;

#[derive(clap::Args, Default)]
#[command(next_help_heading = "Outputs (`-` is standard output)")]
pub struct OutputArgs {
    /// Write the picture
    #[arg(long, value_name = "FILE")]
    pub png: Option<PathBuf>,
    /// The picture's size; with --serial the default is the board's 320x240
    #[arg(long, value_name = "WxH", default_value_t)]
    #[arg(default_value_if("serial", ArgPredicate::IsPresent, "320x240"))]
    pub size: Size,
    /// Write every fragment, as CSV
    #[arg(long, value_name = "FILE")]
    pub fragments: Option<PathBuf>,
    /// Write the timing and the checksum, as JSON
    #[arg(long, value_name = "FILE")]
    pub stats: Option<PathBuf>,
    /// Write the display list, which `run` takes too
    #[arg(long, value_name = "FILE")]
    pub list: Option<PathBuf>,
    /// Write a stream that draws the picture on the board, for its serial port
    #[arg(long, value_name = "FILE")]
    pub serial: Option<PathBuf>,
    #[command(flatten)]
    pub limit: OutputLimit,
    #[command(flatten)]
    pub force: Force,
    #[command(flatten)]
    pub record: RecordArgs,
}

/// What is to be drawn.
pub struct Work<'a, C> {
    pub commands: C,
    /// It draws the same.
    pub list: Option<&'a List>,
    pub survey: Survey,
}

impl OutputArgs {
    pub fn is_empty(&self) -> bool {
        let paths = [
            &self.png,
            &self.fragments,
            &self.stats,
            &self.list,
            &self.serial,
        ];
        paths.iter().all(|path| path.is_none()) && self.record.is_empty()
    }

    /// Whether [`Work::list`] is needed.
    pub fn needs_list(&self, engine: &Engine) -> bool {
        self.list.is_some() || engine.config.takes_list()
    }

    /// Runs the work from power-up, for as long as an output or the summary needs. The outputs
    /// are still to be committed. `picture` is painted if a PNG is asked for.
    pub fn simulate(
        &self,
        engine: &Engine,
        work: Work<impl Iterator<Item = Command> + Clone + Send>,
        mut picture: Picture,
        guard: &mut Guard,
        is_summarized: bool,
    ) -> anyhow::Result<(Stats, Vec<Output>)> {
        let Work {
            commands,
            list,
            survey,
        } = work;
        let mut create = |option, path: &Option<PathBuf>| {
            (path.as_ref().map(|path| guard.create(option, path))).transpose()
        };
        let (mut png, mut json) = (create("--png", &self.png)?, create("--stats", &self.stats)?);
        let csv = create("--fragments", &self.fragments)?;
        let mut serial = create("--serial", &self.serial)?;
        let mut words = create("--list", &self.list)?;
        let sent = list.filter(|_| engine.config.takes_list());
        let mut recording = match sent {
            Some(list) => self
                .record
                .open(engine, list.words_and_commands(), guard, self.limit)?,
            None => self
                .record
                .open(engine, commands.clone().map(Some), guard, self.limit)?,
        };
        let lists = [
            (&csv, survey.fragments * FRAGMENT_BYTES),
            (&words, list.map_or(0, |list| 4 * list.0.len() as u64)),
            (&json, u64::from(survey.launches) * PRIMITIVE_BYTES),
        ];
        for (output, bytes) in lists {
            if let Some(output) = output.as_ref().filter(|output| output.is_stored()) {
                self.limit.admit(output.path(), bytes, "draw less")?;
            }
        }
        if let Some((out, list)) = words.as_mut().zip(list) {
            list.write(out)?;
        }
        if let Some(serial) = &mut serial {
            serial.write_all(&board::stream(commands.clone(), &picture)?)?;
        }

        let probes = recording
            .as_ref()
            .map_or(Probes::Ports, |_| Probes::Signals);
        let Engine {
            backend, config, ..
        } = *engine;
        let mut device = progress::starting(backend, || backend.device(config, probes))?;
        let demand = Demand {
            is_whole: is_summarized || png.is_some() || json.is_some(),
            reader: csv.as_ref().map(Output::reader).unwrap_or_default(),
        };
        let mut csv = csv.map(CsvWriter::new);
        let painted = png.is_some().then_some(&mut picture);
        let mut sinks = (&mut csv, (painted, Progress::of(survey.fragments)));
        let mut stats = match device.as_deref_mut() {
            None => model::run_streamed(commands, &mut (&mut sinks, demand)),
            Some(device) => {
                let mut bench = match sent {
                    Some(list) => Testbench::of_list(device, &list.0, engine.stalls.clone()),
                    None => Testbench::new(device, commands, engine.stalls.clone()),
                };
                let mut is_running = true;
                while is_running {
                    is_running = bench.step(&mut sinks)? && !sinks.is_full();
                    let is_recording = match &mut recording {
                        Some(recording) => recording.observe(&mut bench)?,
                        None => false,
                    };
                    is_running &= is_recording || !demand.is_full();
                }
                bench.into_stats()
            }
        };
        drop(sinks);
        if let (Some(list), None) = (sent, device) {
            stats.faults = stats.faults | list.faults();
        }

        let csv = csv.map(CsvWriter::finish).transpose()?;
        let recorded = recording.map(|recording| recording.finish(&stats, guard));
        let recorded = recorded.transpose()?.unwrap_or_default();
        if let Some(png) = &mut png {
            picture.write_png(png)?;
        }
        if let Some(json) = &mut json {
            engine.write_stats(&stats, json)?;
        }
        let outputs = [png, csv, json, words, serial].into_iter().flatten();
        Ok((stats, outputs.chain(recorded).collect()))
    }
}

/// Full once no output needs more fragments.
struct Demand {
    /// Something is made of the whole run, at its end.
    is_whole: bool,
    /// That of `--fragments`.
    reader: Weak<()>,
}

impl Sink for Demand {
    fn accept(&mut self, _: u32, _: &[Fragment]) {}

    fn is_full(&self) -> bool {
        !self.is_whole && self.reader.strong_count() == 0
    }
}
