//! What waveforms and traces share: a window of a run, and each cycle inside it with its signals.
//!
//! A [`Run`] feeds a [`Recorder`] from the rust-hdl simulation. With a testbench of your own, on any
//! backend, call [`Watch::observe`] after each step.

mod cycle;
mod error;
mod recorder;
mod taps;
mod watch;
mod window;
mod writes;

pub use cycle::{Cycle, Phase};
pub use error::RecordError;
pub use recorder::Recorder;
pub(crate) use taps::{Tap, Taps};
pub use watch::Watch;
pub use window::Window;
pub(crate) use writes::WriteTaps;

use crate::isa::Command;
use crate::list::List;
use crate::model::Stats;
use crate::rtl::Config;
use crate::rtl::hdl::bench::Device;
use crate::run::{Stalls, Testbench, design_simulation};

/// How to run a program, and which part to record. The default is all of it, with the chip's timing
/// and no stalls.
#[derive(Clone, Debug)]
pub struct Run {
    /// The design and its configuration.
    pub config: Config,
    /// The pauses at its ports.
    pub stalls: Stalls,
    /// The part to record.
    pub window: Window,
}

impl Default for Run {
    fn default() -> Self {
        Self {
            config: Config::default(),
            stalls: Stalls::NONE,
            window: Window::All,
        }
    }
}

impl Run {
    /// Runs the commands from power-up on the rust-hdl simulation.
    pub fn record(
        &self,
        commands: &[Command],
        recorder: &mut impl Recorder,
    ) -> Result<Stats, RecordError> {
        let bench = Testbench::new(
            design_simulation(self.config),
            commands,
            self.stalls.clone(),
        );
        Self::follow(
            Watch::new(commands, self.config, &self.window)?,
            bench,
            recorder,
        )
    }

    /// The same for a display list.
    pub fn record_list(
        &self,
        list: &List,
        recorder: &mut impl Recorder,
    ) -> Result<Stats, RecordError> {
        let bench =
            Testbench::of_list(design_simulation(self.config), &list.0, self.stalls.clone());
        Self::follow(
            Watch::new(list.commands(), self.config, &self.window)?,
            bench,
            recorder,
        )
    }

    fn follow(
        mut watch: Watch,
        mut bench: Testbench<impl Device>,
        recorder: &mut impl Recorder,
    ) -> Result<Stats, RecordError> {
        let mut is_running = true;
        while is_running {
            is_running = bench.step(&mut ())?;
            watch.observe(&mut bench, recorder)?;
        }
        let stats = bench.into_stats();
        watch.finish(&stats)?;
        Ok(stats)
    }
}
