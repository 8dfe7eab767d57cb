//! The ways to run a program.

use std::fmt;

use super::error::RunError;
use crate::rtl::hdl::ECP5_MODELS;
use crate::rtl::hdl::bench::{self, Design, Device, Probes, Simulation};
use crate::rtl::{self, Config, Core, Target, verilog};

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

/// The core at power-up, in the rust-hdl simulation.
pub fn simulation(config: Config) -> Simulation<Core> {
    Simulation::new(Core::new(config))
}

/// Any design likewise.
pub fn design_simulation(config: Config) -> Box<dyn Device> {
    Box::new(Simulation::boxed(rtl::design(config)))
}

/// What `verite verilog` writes, for a Verilog simulator.
pub fn design(config: Config, probes: Probes) -> Design {
    let design = Design::of(&*rtl::design(config), verilog::PREFIX, probes);
    let mut design = design.expect("the designs have only translatable logic");
    if config.target() == Target::Ecp5 {
        design.verilog = verilog::core(config) + ECP5_MODELS;
    }
    design
}

impl Backend {
    /// The design at power-up, or `None` for the model, which has no ports.
    pub fn device(
        self,
        config: Config,
        probes: Probes,
    ) -> Result<Option<Box<dyn Device>>, RunError> {
        self.device_for(config, || design(config, probes))
    }

    /// The same, with any Verilog for the backends that run Verilog.
    pub fn device_for(
        self,
        config: Config,
        design: impl FnOnce() -> Design,
    ) -> Result<Option<Box<dyn Device>>, RunError> {
        let backend = match self {
            Self::Rtl => bench::Backend::Simulation,
            Self::Model => return Ok(None),
            Self::Verilator => bench::Backend::Verilator,
            Self::Icarus => bench::Backend::Icarus,
        };
        Ok(Some(backend.start(rtl::design(config), |_| Ok(design()))?))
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
