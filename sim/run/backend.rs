//! The ways to run a program.

use std::fmt;

use super::{Design, Device, Icarus, Purpose, RunError, Simulation, VerilatorModel};
use crate::rtl::{Config, verilog};

/// What runs a program.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, clap::ValueEnum)]
pub enum Backend {
    /// The rust-hdl simulation
    #[default]
    Rtl,
    /// The reference model: the fastest, but it has no signals, and predicts v2200 timing alone
    Model,
    /// The exported Verilog in Verilator, which builds it on first use
    Verilator,
    /// The exported Verilog in Icarus Verilog: slow, but it reports unknown bits
    Icarus,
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
    pub fn device(
        self,
        config: Config,
        probes: Probes,
    ) -> Result<Option<Box<dyn Device>>, RunError> {
        let verilog = self.runs_verilog().then(|| verilog::core(config));
        self.device_for(&Design {
            verilog: verilog.unwrap_or_default(),
            config,
            probes,
        })
    }

    /// The same, with any Verilog for the backends that run Verilog.
    pub fn device_for(self, design: &Design) -> Result<Option<Box<dyn Device>>, RunError> {
        Ok(Some(match self {
            Self::Rtl => Box::new(Simulation::new(design.config)),
            Self::Model => return Ok(None),
            Self::Verilator => Box::new(VerilatorModel::build(design, Purpose::Speed)?.start()),
            Self::Icarus => Box::new(Icarus::start(design)?),
        }))
    }

    /// Whether it is an outside simulator of Verilog.
    pub fn runs_verilog(self) -> bool {
        matches!(self, Self::Verilator | Self::Icarus)
    }
}

/// Its name on the command line.
impl fmt::Display for Backend {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let value = clap::ValueEnum::to_possible_value(self).expect("no backend is hidden");
        f.pad(value.get_name())
    }
}
