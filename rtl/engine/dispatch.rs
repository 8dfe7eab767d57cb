//! Dispatch: from the sequencer's decisions to the orders for the parameters.

use verite_hdl::*;

use super::instruction::{Instruction, Write};
use super::row_bounds::{Row, Run, Start};
use super::scale::Share;
use super::sequencer::{Activity, Cargo};
use crate::Config;

/// Up to four neighbouring pixels of one row, or a fence.
#[apply(bundle)]
pub struct Beat {
    pub cargo: Cargo,
    pub run: Run,
    /// The launch count.
    pub launch: U<7>,
}

/// One cycle's orders for the parameters.
#[apply(bundle)]
pub struct Step {
    /// Begin a primitive with the registers as they are after this cycle's write.
    pub launch: bool,
    /// Begin a row, after this cycle's beat.
    pub row: bool,
    /// Move on along the row.
    pub beat: bool,
}

/// Queues the wide parts of instructions and rows, and sends each on when the sequencer has
/// executed it. That keeps the block RAMs out of the sequencer's loop.
#[apply(block)]
#[new(config: Config)]
pub struct Dispatch<const A: usize> {
    pub rst: Input<bool>,
    pub instruction: Inlet<Instruction, Always>,
    pub row: Inlet<Row, Always>,
    pub activity: Input<Activity>,
    /// `activity.executed`, a cycle early.
    pub executing: Input<bool>,
    pub cargo: Inlet<Cargo, Always>,
    /// After a reset its values are zero.
    pub write: Outlet<Write, Always>,
    pub step: Output<Step>,
    /// With a launch fy, and with a row fx.
    pub fraction: Output<Share>,
    pub beat: Outlet<Beat, Always>,

    #[new(config.lanes())]
    lanes: Setting<S<16>>,
    /// A copy that can lie beside its queue, which is far from the sequencer.
    executed: Replica<bool>,
    #[new(config.ram_style())]
    writes: Fifo<Write, A>,
    #[new(config.ram_style())]
    starts: Fifo<Start, A>,
    /// That of the next beat.
    run: Reg<Run>,
    stride: Wire<S<16>>,
    launch_count: Reg<U<7>>,
}

impl<const A: usize> Dispatch<A> {
    pub const LATENCY: usize = 1;
}

#[apply(logic)]
impl<const A: usize> Logic for Dispatch<A> {
    #[hdl_gen]
    fn update(&mut self) {
        self.writes.tail.next = self.instruction.val().write;
        self.writes.tail.valid.next = self.instruction.valid.val();
        self.writes.publish.next = self.instruction.valid.val();
        self.executed.next = self.executing.val() && !self.rst.val();
        self.writes.head.ready.next = self.executed.val();
        self.write.next = self.writes.head.val();
        self.write.valid.next = self.activity.val().executed;

        self.starts.tail.next = self.row.val().start;
        self.starts.tail.valid.next = self.row.valid.val();
        self.starts.publish.next = self.row.valid.val();
        self.starts.head.ready.next = self.activity.val().launched || self.activity.val().row;
        self.fraction.next = self.starts.head.val().fraction;
        self.step.next.launch = self.activity.val().launched;
        self.step.next.row = self.activity.val().row;
        self.step.next.beat = self.activity.val().beat;

        self.stride.next = self.lanes.val();
        if self.run.val().leftward {
            self.stride.next = -self.lanes.val();
        }
        if self.activity.val().row {
            self.run.next = self.starts.head.val().run;
        } else if self.activity.val().beat {
            self.run.next.x = self.run.val().x + self.stride.val();
        }
        if self.activity.val().launched {
            self.launch_count.next = self.launch_count.val() + 1;
        }
        self.beat.valid.next = self.cargo.valid.val();
        self.beat.next.cargo = self.cargo.val();
        self.beat.next.run = self.run.val();
        self.beat.next.launch = self.launch_count.val();

        if self.rst.val() {
            comment!("The first launch counts this up to zero.");
            self.launch_count.next = 127.into();
            self.write.valid.next = false;
            self.write.next.even = 0.into();
            self.write.next.odd = 0.into();
            self.beat.valid.next = false;
        }
    }
}
