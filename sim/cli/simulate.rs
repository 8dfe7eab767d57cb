//! Simulates a program into output files: what the subcommands that draw have in common.

use std::io::Write;
use std::path::{Path, PathBuf};

use clap::builder::ArgPredicate;
use verite::board;
use verite::csv::CsvWriter;
use verite::isa::Faults;
use verite::model;
use verite::picture::{Picture, Size};
use verite::program::Program;
use verite::rtl::Config;
use verite::run::{Backend, Probes, Stalls, Testbench};
use verite::stats::Stats;
use verite::wording::{counted, listed};

use crate::config::ConfigArgs;
use crate::diagnostic;
use crate::output::Output;
use crate::progress::{self, Progress};
use crate::record::RecordArgs;

#[derive(clap::Args)]
pub struct StallArgs {
    /// Pause the input and the output, each in this share of the cycles, from 0 to 99
    #[arg(long, value_name = "PERCENT", default_value_t = 0)]
    #[arg(value_parser = clap::value_parser!(u8).range(..=i64::from(Stalls::MAX_PERCENT)))]
    stall: u8,
    /// Chooses the cycles that --stall pauses
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
}

impl StallArgs {
    pub fn stalls(&self) -> Stalls {
        Stalls::new(self.stall, self.seed)
    }
}

#[derive(clap::Args)]
#[command(next_help_heading = "Simulation")]
pub struct EngineArgs {
    /// What runs the program
    #[arg(long, value_enum, default_value_t)]
    backend: Backend,
    #[command(flatten)]
    config: ConfigArgs,
    #[command(flatten)]
    stalls: StallArgs,
}

impl EngineArgs {
    pub fn engine(&self) -> anyhow::Result<Engine> {
        Ok(Engine {
            backend: self.backend,
            config: self.config.config()?,
            stalls: self.stalls.stalls(),
        })
    }
}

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
    /// Write a stream that draws the picture on the board, for its serial port
    #[arg(long, value_name = "FILE")]
    pub serial: Option<PathBuf>,
    #[command(flatten)]
    pub record: RecordArgs,
}

impl OutputArgs {
    /// Each output that is asked for, with its option.
    pub fn paths(&self) -> Vec<(&'static str, &Path)> {
        let all = [
            ("--png", &self.png),
            ("--fragments", &self.fragments),
            ("--stats", &self.stats),
            ("--serial", &self.serial),
        ];
        let asked = all.map(|(option, path)| Some((option, path.as_deref()?)));
        asked
            .into_iter()
            .flatten()
            .chain(self.record.paths())
            .collect()
    }
}

/// What runs a program, and how.
#[derive(Default)]
pub struct Engine {
    pub backend: Backend,
    pub config: Config,
    pub stalls: Stalls,
}

impl Engine {
    /// Runs `program` from power-up into `outputs`, which appear only if it all goes well.
    /// `picture` is painted if a PNG is asked for.
    pub fn simulate(
        &self,
        program: &Program,
        mut picture: Picture,
        outputs: &OutputArgs,
    ) -> anyhow::Result<Stats> {
        let create = |path: &Option<PathBuf>| path.as_ref().map(Output::create).transpose();
        let (mut png, mut json) = (create(&outputs.png)?, create(&outputs.stats)?);
        let mut csv = create(&outputs.fragments)?.map(CsvWriter::new);
        let commands = program.commands();
        let mut recording = outputs.record.open(commands, self.backend, self.config)?;
        let mut serial = create(&outputs.serial)?;
        if let Some(serial) = &mut serial {
            serial.write_all(&board::stream(commands, &picture)?)?;
        }

        let probes = recording
            .as_ref()
            .map_or(Probes::Ports, |_| Probes::Signals);
        let mut device =
            progress::starting(self.backend, || self.backend.device(self.config, probes))?;
        let painted = png.is_some().then_some(&mut picture);
        let mut sinks = (&mut csv, (painted, Progress::of(commands)));
        let stats = match device.as_deref_mut() {
            None => model::run(commands, &mut sinks),
            Some(device) => {
                let mut bench = Testbench::new(device, commands, self.stalls.clone());
                let mut is_running = true;
                while is_running && !sinks.0.as_ref().is_some_and(CsvWriter::has_failed) {
                    is_running = bench.step(&mut sinks)?;
                    if let Some(recording) = &mut recording {
                        recording.observe(&mut bench)?;
                    }
                }
                bench.into_stats()
            }
        };
        drop(sinks);

        let csv = csv.map(CsvWriter::finish).transpose()?;
        let recorded = recording.map_or(Ok(vec![]), |recording| recording.finish(&stats))?;
        if let Some(png) = &mut png {
            picture.write_png(png)?;
        }
        if let Some(json) = &mut json {
            self.write_stats(&stats, json)?;
        }
        Output::commit_all(
            [png, csv, json, serial]
                .into_iter()
                .flatten()
                .chain(recorded),
        )?;
        Ok(stats)
    }

    /// Whether a run's cycles are those of this configuration and these stalls.
    fn is_timed(&self) -> bool {
        self.backend != Backend::Model || self.config == Config::V2200 && self.stalls.are_none()
    }

    fn write_stats(&self, stats: &Stats, mut out: impl Write) -> anyhow::Result<()> {
        if self.is_timed() {
            serde_json::to_writer(&mut out, stats)?;
        } else {
            diagnostic::warn(
                "the model predicts only v2200 timing without stalls, so the cycles in --stats \
                 are null; --backend rtl observes them",
            );
            serde_json::to_writer(&mut out, &stats.untimed())?;
        }
        Ok(writeln!(out)?)
    }

    /// Prints a run in one line.
    pub fn summarize(&self, name: &str, stats: &Stats) -> anyhow::Result<()> {
        let mut parts = vec![
            counted(stats.primitives.len(), "primitive"),
            counted(stats.fragments(), "fragment"),
        ];
        if self.is_timed() {
            let cycles = counted(stats.cycles, "cycle");
            parts.push(format!("{cycles} on {}", self.config));
        }
        parts.push(format!("checksum {}", stats.checksum));
        if stats.faults != Faults::default() {
            parts.push(format!("faults: {}", listed(stats.fault_names())));
        }
        let line = format!("{name}: {}", parts.join(", "));
        Ok(Output::write_whole("-", |out| writeln!(out, "{line}"))?)
    }
}
