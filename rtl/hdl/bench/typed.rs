//! A device behind the block's own ports.

use super::design::{Design, Probes};
use super::device::{Device, DeviceError};
use super::icarus::Icarus;
use super::lockstep::Lockstep;
use super::simulation::Simulation;
use super::tool::ToolError;
use super::verilator::{Purpose, VerilatorModel};
use crate::{Block, Side};

/// What simulates a block.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs)]
pub enum Backend {
    Simulation,
    Verilator,
    Icarus,
}

impl Backend {
    /// All three.
    pub const ALL: [Self; 3] = [Self::Simulation, Self::Verilator, Self::Icarus];

    /// The block at power-up. Only a Verilog simulator asks for the `design`.
    pub fn start(
        self,
        top: Box<dyn Block>,
        design: impl FnOnce(&dyn Block) -> Result<Design, ToolError>,
    ) -> Result<Box<dyn Device>, ToolError> {
        Ok(match self {
            Self::Simulation => Box::new(Simulation::boxed(top)),
            Self::Verilator => {
                Box::new(VerilatorModel::build(&design(&*top)?, Purpose::Speed)?.start())
            }
            Self::Icarus => Box::new(Icarus::start(&design(&*top)?)?),
        })
    }
}

/// Runs a device through a copy of its block: assign the inputs of [`top`](Self::top), make a
/// [`cycle`](Self::cycle), and read the outputs.
pub struct Bench<B, D> {
    /// Only its ports are used.
    pub top: B,
    /// What runs.
    pub device: D,
    inputs: Vec<u64>,
    outputs: Vec<u64>,
}

impl<B: Block + Clone + 'static> Bench<B, Lockstep<'static>> {
    /// The block in each of the backends at once. The first gives the samples.
    ///
    /// # Panics
    /// If there is none.
    pub fn lockstep(top: B, backends: &[Backend]) -> Result<Self, DeviceError> {
        let start = |backend: Backend, probes| {
            let device = backend.start(Box::new(top.clone()), |top| Design::of(top, "top", probes));
            device.map(|device| (format!("{backend:?}"), device))
        };
        let (name, first) = start(backends[0], Probes::Signals)?;
        let mut lockstep = Lockstep::new(name, first);
        for &backend in &backends[1..] {
            let (name, device) = start(backend, Probes::Ports)?;
            lockstep = lockstep.with(name, device);
        }
        Ok(Self::new(top, lockstep))
    }
}

impl<B: Block, D: Device> Bench<B, D> {
    /// `device` must have the ports of `top`.
    pub fn new(top: B, device: D) -> Self {
        Self {
            inputs: vec![0; device.ports().words(Side::Inputs)],
            outputs: vec![0; device.ports().words(Side::Outputs)],
            top,
            device,
        }
    }

    /// Goes on to the next cycle. The outputs are then those during it, before its clock edge.
    pub fn cycle(&mut self) -> Result<(), DeviceError> {
        self.top.store_ports(Side::Inputs, &mut self.inputs);
        self.device.cycle(&self.inputs, &mut self.outputs)?;
        self.top.load_ports(Side::Outputs, &self.outputs);
        Ok(())
    }
}
