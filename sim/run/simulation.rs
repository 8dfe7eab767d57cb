//! The rust-hdl simulation, on its own clock loop.

use super::{Device, Inputs, Outputs, RunError};
use crate::isa::{Faults, Fragment};
use crate::rtl::engine::LaneBits;
use crate::rtl::hdl::{Block, Part};
use crate::rtl::{Config, Core};

/// The RTL itself as a [`Device`]. A cycle is one pass over its blocks and one over its registers.
pub struct Simulation {
    core: Box<Core>,
}

impl Simulation {
    /// The core at power-up.
    pub fn new(config: Config) -> Self {
        Self {
            core: Box::new(Core::new(config)),
        }
    }

    /// The core, with every net as it is in the present cycle.
    pub fn core(&self) -> &Core {
        &self.core
    }
}

impl Device for Simulation {
    fn cycle(&mut self, inputs: &Inputs) -> Result<Outputs, RunError> {
        let core = &mut *self.core;
        core.tick();
        core.rst.next = inputs.reset;
        core.s_axis_cmd_tdata.next = inputs.command.into();
        core.s_axis_cmd_tvalid.next = inputs.command_valid;
        core.m_axis_frag_tready.next = inputs.fragment_ready;
        core.update_all();

        let mut outputs = Outputs {
            command_ready: core.s_axis_cmd_tready.val(),
            fragment_valid: core.m_axis_frag_tvalid.val(),
            lanes: Default::default(),
            busy: core.busy.val(),
            idle: core.idle.val(),
            synced: core.synced.val(),
            faults: Faults(core.fault.val().raw() as u8),
            activity: core.activity.val(),
        };
        if outputs.fragment_valid {
            for (words, lane) in outputs.lanes.iter_mut().zip(&core.m_axis_frag_tdata) {
                *words = pack(&lane.val());
            }
        }
        Ok(outputs)
    }

    fn sample(&mut self, values: &mut Vec<u64>) -> Result<(), RunError> {
        self.core.sample(values);
        Ok(())
    }
}

fn pack(lane: &LaneBits) -> [u64; 3] {
    let LaneBits {
        position,
        texel,
        shade,
    } = lane;
    let mut words = Fragment {
        x: position.x.raw() as i16,
        y: position.y.raw() as i16,
        u: texel.u.raw() as i32,
        v: texel.v.raw() as i32,
        r: shade.r.raw() as u8,
        g: shade.g.raw() as u8,
        b: shade.b.raw() as u8,
        a: shade.a.raw() as u8,
        r2: shade.r2.raw() as u8,
        g2: shade.g2.raw() as u8,
        b2: shade.b2.raw() as u8,
        f: shade.f.raw() as u8,
        z: shade.z.raw() as u16,
        coverage: shade.coverage.raw() as u8,
    }
    .to_lane();
    words[2] |= shade.launch.raw() << 56 | u64::from(shade.valid) << 63;
    words
}
