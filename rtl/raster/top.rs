//! Setup and the core, wired together.

use verite_hdl::*;

use super::setup::Setup;
use crate::engine::{Activity, FragmentPort, Taps};
use crate::{Config, Core};

/// Triangle setup and the Triangle Engine: a display list in, fragments out.
#[apply(block)]
#[new(config: Config)]
pub struct Raster {
    /// Synchronous and active high. One cycle is enough, and one is needed after power-up.
    pub rst: Input<bool>,
    pub s_axis_list: Inlet<U<32>, OutputWire<bool>>,
    #[new(config.lanes())]
    pub m_axis_frag: FragmentPort,
    /// The engine is drawing.
    pub busy: OutputWire<bool>,
    /// Every word that was taken has had all of its effect, and no fragment is in flight.
    pub idle: Output<bool>,
    /// One pulse for each `sync`, between the fragments before it and those after it.
    pub synced: OutputWire<bool>,
    /// Set until reset. Bits 2:0 are the core's. From bit 3: unknown packet, unknown version,
    /// vertex out of range, w not positive, index past the buffer.
    pub fault: OutputWire<U<8>>,
    /// Pulses for performance counters, in time with `busy`.
    pub activity: OutputWire<Activity>,
    /// For the bus window.
    #[new(config.is_tapped())]
    pub tap: Optional<OutputWire<Taps>>,

    #[new(config.is_tapped())]
    tapped: Setting<bool>,
    setup: Setup,
    #[new(config)]
    core: Core,
}

#[apply(logic)]
impl Logic for Raster {
    #[hdl_gen]
    fn update(&mut self) {
        Stream::join(&mut self.s_axis_list, &mut self.setup.list);
        Stream::join(&mut self.setup.command, &mut self.core.s_axis_cmd);
        Stream::join(&mut self.core.m_axis_frag, &mut self.m_axis_frag);
        self.busy.next = self.core.busy.val();
        self.idle.next = self.rst.val()
            || (self.setup.idle.val()
                && self.core.idle.val()
                && !(self.s_axis_list.valid.val() && self.setup.list.ready.val()));
        self.synced.next = self.core.synced.val();
        self.fault.next =
            (self.setup.fault.val().get_bits::<8>(0) << 3) | self.core.fault.val().get_bits::<8>(0);
        self.activity.next = self.core.activity.val();
        if self.tapped.val() {
            self.tap.next = self.core.tap.val();
        }
    }
}
