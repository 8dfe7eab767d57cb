//! The options that say what runs a program and how, and what can be told of a run on that.

use std::io::Write;

use crate::wording::{counted, listed};
use verite::isa::Faults;
use verite::model::Stats;
use verite::rtl::Config;
use verite::run::{Backend, Stalls};

use crate::config::ConfigArgs;
use crate::{diagnostic, output};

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

/// What runs a program, and how.
#[derive(Default)]
pub struct Engine {
    pub backend: Backend,
    pub config: Config,
    pub stalls: Stalls,
}

impl Engine {
    /// Whether a run's cycles are those of this configuration and these stalls.
    fn is_timed(&self) -> bool {
        self.backend != Backend::Model || self.config == Config::V2200 && self.stalls.are_none()
    }

    pub fn write_stats(&self, stats: &Stats, mut out: impl Write) -> anyhow::Result<()> {
        if self.is_timed() {
            serde_json::to_writer(&mut out, stats)?;
        } else {
            diagnostic::warn(
                "the model predicts only the core's v2200 timing without stalls, so the cycles in --stats \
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
        Ok(output::print(|out| writeln!(out, "{line}"))?)
    }
}
