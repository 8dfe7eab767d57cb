//! The ways to run a program.

use std::fmt;

use super::{Device, RunError, Simulation};
use crate::rtl::Config;

/// What runs a program.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, clap::ValueEnum)]
pub enum Backend {
    /// The rust-hdl simulation
    #[default]
    Rtl,
    /// The reference model: the fastest, but it has no signals, and predicts v2200 timing alone
    Model,
}

/// Whether [`Device::sample`] will be called. A Verilog simulator is slower for it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Probes {
    /// Only the ports are read.
    Ports,
    /// Every signal is read.
    Signals,
}

impl Backend {
    /// The core at power-up, or `None` for the model, which has no ports.
    pub fn device(self, config: Config, _: Probes) -> Result<Option<Box<dyn Device>>, RunError> {
        Ok(match self {
            Self::Rtl => Some(Box::new(Simulation::new(config))),
            Self::Model => None,
        })
    }
}

/// Its name on the command line.
impl fmt::Display for Backend {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let value = clap::ValueEnum::to_possible_value(self).expect("no backend is hidden");
        f.pad(value.get_name())
    }
}
