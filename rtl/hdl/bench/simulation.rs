//! The rust-hdl simulation, on its own clock loop.

use super::device::{Device, DeviceError};
use super::ports::Ports;
use crate::{Block, Side};

/// A block itself as a [`Device`]. A cycle is one pass over its blocks and one over its registers.
pub struct Simulation<B: ?Sized> {
    top: Box<B>,
    ports: Ports,
    has_started: bool,
}

impl<B: Block> Simulation<B> {
    /// Starts from the block as it is.
    pub fn new(top: B) -> Self {
        Self::boxed(Box::new(top))
    }
}

impl<B: Block + ?Sized> Simulation<B> {
    /// The same for a block that is chosen at run time.
    pub fn boxed(top: Box<B>) -> Self {
        Self {
            ports: Ports::of(&*top),
            top,
            has_started: false,
        }
    }
}

impl<B: Block + ?Sized> Device for Simulation<B> {
    fn ports(&self) -> &Ports {
        &self.ports
    }

    fn cycle(&mut self, inputs: &[u64], outputs: &mut [u64]) -> Result<(), DeviceError> {
        if std::mem::replace(&mut self.has_started, true) {
            self.top.tick_top();
        }
        self.top.load_ports(Side::Inputs, inputs);
        self.top.update_all();
        self.top.store_ports(Side::Outputs, outputs);
        Ok(())
    }

    fn sample(&mut self, values: &mut Vec<u64>) -> Result<(), DeviceError> {
        self.top.sample(values);
        Ok(())
    }
}
