//! The sequencer: where instructions execute, and where time is the chip's.

use verite_hdl::*;
use verite_isa::SETUP_CYCLES;

use super::instruction::{Instruction, Order, Wait};
use super::row_bounds::{Extent, Row};
use crate::Config;

/// What happened in one cycle: enough to count a run's cycles from the ports alone.
#[apply(bundle)]
pub struct Activity {
    /// An instruction executed.
    pub executed: bool,
    /// It was a `tri` that launched. A beat in the same cycle belongs to the launch before.
    pub launched: bool,
    /// A row began, perhaps an empty one.
    pub row: bool,
    /// A beat of fragments set out for the output.
    pub beat: bool,
}

/// What a beat holds.
#[apply(bundle)]
pub struct Cargo {
    /// One bit for each lane that has a pixel.
    pub lanes: U<4>,
    /// It has none, but is a `sync`, which travels with the beats to keep its place.
    pub fence: bool,
}

/// A row that is about to begin.
#[apply(bundle)]
pub struct Upcoming {
    pub extent: Extent,
    pub one_beat: bool,
}

/// The registers on each output: one for the loop to end in, and one for the way to the block RAMs.
const REPORTING: usize = 2;

/// Executes instructions in order, with their waits, and counts off each row's pixels. It keeps only
/// what decides the timing.
///
/// With `v2200` timing a primitive takes 4 cycles, then one for each row and each pixel. With
/// `fast`, a row or a launch shares its cycle with the last beat before it.
///
/// Instructions are held back for the `lookahead` that the edge walk takes to answer a launch, so
/// that a row is never late. `fault` follows the other outputs by a cycle.
#[apply(block)]
#[new(config: Config, lookahead: usize)]
pub struct Sequencer<const A: usize> {
    pub rst: Input<bool>,
    pub instruction: Inlet<Instruction, Always>,
    pub row: Inlet<Row, Always>,
    /// The output's queue has room for a beat.
    pub room: Input<bool>,
    #[new(REPORTING)]
    pub beat: LateOutlet<Cargo>,
    #[new(REPORTING)]
    pub busy: ClearedOutput<bool>,
    #[new(REPORTING)]
    pub activity: ClearedOutput<Activity>,
    /// `activity.executed` will be high in the next cycle.
    #[new(REPORTING - 1)]
    pub executing: ClearedOutput<bool>,
    /// Why the next instruction did not execute, if it was there.
    #[new(REPORTING)]
    pub waited: ClearedOutput<Wait>,
    /// A beat was held back for want of room.
    #[new(REPORTING)]
    pub stalled: ClearedOutput<bool>,
    pub fault: Output<U<3>>,

    #[new(config.is_fast())]
    fast: Setting<bool>,
    #[new(config.lanes())]
    lanes: Setting<U<16>>,
    #[new(config.lanes().ilog2() as usize)]
    lane_bits: Setting<U<2>>,
    #[new((1 << config.lanes()) - 1)]
    all_lanes: Setting<U<4>>,
    /// A stop on the way to the queue, which may lie far from the issue stage.
    arriving: Stream<Reg<Order>, Reg<bool>, Always>,
    #[new(RamStyle::Distributed)]
    instructions: Fifo<Order, A>,
    /// The edge walk has had its time for one more instruction.
    #[new(lookahead)]
    answered: ClearedDelay<bool>,
    #[new(RamStyle::Distributed)]
    rows: Fifo<Extent, A>,
    /// These keep the queues out of the loop that decides what happens.
    next_instruction: Skid<Order>,
    next_row: Skid<Upcoming>,

    /// A launch moves through this in all its set-up cycles but the last.
    setup: Reg<U<{ SETUP_CYCLES as usize - 1 }>>,
    rows_left: Reg<bool>,
    drawing: Reg<bool>,
    last_beat: Reg<bool>,
    next_beat_is_last: Reg<bool>,
    /// The row's pixels that are left after the first of the next beat.
    more: Reg<U<16>>,
    /// What the instruction of `activity` raises. If `activity` had a reader here, the placer would
    /// keep its last register here too.
    #[new(REPORTING)]
    raised: ClearedDelay<U<3>>,
    /// `room`, a cycle later, so that `free` can be a register.
    may_emit: Reg<bool>,
    /// A row or a launch may begin in this cycle.
    free: Reg<bool>,

    upcoming: Wire<Order>,
    extent: Wire<Extent>,
    emit: Wire<bool>,
    /// The last primitive is over, or with `fast` timing will be after this cycle.
    finished: Wire<bool>,
    allowed: Wire<bool>,
    execute: Wire<bool>,
    launch: Wire<bool>,
    begin_row: Wire<bool>,
    fence: Wire<bool>,
    still_drawing: Wire<bool>,
    on_last_beat: Wire<bool>,
    lane_mask: Wire<U<4>>,
    unshadowed: Wire<bool>,
    unknown: Wire<bool>,
}

impl<const A: usize> Sequencer<A> {
    /// From an instruction to its `activity`, beyond the lookahead and any wait.
    pub const LATENCY: usize = FIFO_LATENCY + SKID_LATENCY + REPORTING;
}

#[apply(logic)]
impl<const A: usize> Logic for Sequencer<A> {
    #[hdl_gen]
    fn update(&mut self) {
        comment!("What can happen in this cycle.");
        self.upcoming.next = self.next_instruction.outlet.val();
        self.extent.next = self.next_row.outlet.val().extent;
        self.may_emit.next = self.room.val();
        self.emit.next = self.drawing.val() && self.may_emit.val();
        self.finished.next = self.free.val() && !self.rows_left.val();
        if !self.upcoming.val().blocking {
            self.allowed.next = true;
        } else if self.upcoming.val().launch {
            self.allowed.next = self.finished.val() && self.next_row.outlet.valid.val();
        } else {
            self.allowed.next = self.finished.val() && !self.drawing.val() && self.may_emit.val();
        }
        self.execute.next = self.next_instruction.outlet.valid.val() && self.allowed.val();
        self.launch.next = self.next_instruction.outlet.valid.val()
            && self.upcoming.val().launch
            && self.finished.val()
            && self.next_row.outlet.valid.val();
        self.begin_row.next =
            self.free.val() && self.rows_left.val() && self.next_row.outlet.valid.val();

        self.arriving.next = self.instruction.val().order;
        self.arriving.valid.next = self.instruction.valid.val() && !self.rst.val();
        Stream::join(&mut self.arriving, &mut self.instructions.tail);
        self.answered.next = self.instruction.valid.val();
        self.instructions.publish.next = self.answered.val();
        Stream::join(
            &mut self.instructions.head,
            &mut self.next_instruction.inlet,
        );
        self.next_instruction.outlet.ready.next = self.allowed.val();
        self.rows.tail.next = self.row.val().extent;
        self.rows.tail.valid.next = self.row.valid.val();
        self.rows.publish.next = self.row.valid.val();
        self.rows.head.ready.next = self.next_row.inlet.ready.val();
        self.next_row.inlet.valid.next = self.rows.head.valid.val();
        self.next_row.inlet.next.extent = self.rows.head.val();
        self.next_row.inlet.next.one_beat =
            !(self.rows.head.val().more >> self.lane_bits.val()).any();
        self.next_row.outlet.ready.next = self.free.val()
            && (self.rows_left.val()
                || (self.next_instruction.outlet.valid.val() && self.upcoming.val().launch));

        comment!("The walk along the row.");
        self.still_drawing.next = self.drawing.val();
        self.on_last_beat.next = self.last_beat.val();
        if self.free.val() {
            self.still_drawing.next = self.begin_row.val() && !self.extent.val().empty;
            self.on_last_beat.next = self.next_row.outlet.val().one_beat;
            self.next_beat_is_last.next =
                !(self.extent.val().more >> (self.lane_bits.val() + 1)).any();
            self.more.next = self.extent.val().more;
        } else if self.emit.val() {
            self.still_drawing.next = !self.last_beat.val();
            self.on_last_beat.next = self.next_beat_is_last.val();
            self.next_beat_is_last.next = (self.more.val() >> self.lane_bits.val()) == 2;
            self.more.next = self.more.val() - self.lanes.val();
        }
        self.drawing.next = self.still_drawing.val();
        self.last_beat.next = self.on_last_beat.val();
        if self.launch.val() || self.begin_row.val() {
            self.rows_left.next = !self.extent.val().last;
        }
        if self.fast.val() {
            self.free.next =
                !self.still_drawing.val() || (self.on_last_beat.val() && self.room.val());
            self.busy.next = self.rows_left.val() || self.drawing.val();
        } else {
            self.setup.next = self.setup.val() << 1;
            if self.launch.val() {
                self.setup.next = (self.setup.val() << 1) | 1;
            }
            self.free.next =
                !self.still_drawing.val() && !self.launch.val() && !self.setup.val().any();
            self.busy.next = !self.finished.val();
        }

        self.lane_mask.next = self.all_lanes.val();
        for lane in 1..4 {
            if self.lanes.val() > lane
                && self.last_beat.val()
                && (self.more.val() & (self.lanes.val() - 1)) == lane - 1
            {
                self.lane_mask.next = ((1 << lane) - 1).into();
            }
        }

        self.beat.next.lanes = 0.into();
        if self.emit.val() {
            self.beat.next.lanes = self.lane_mask.val();
        }
        self.fence.next = self.execute.val() && self.upcoming.val().waits == Wait::Sync;
        self.beat.valid.next = self.emit.val() || self.fence.val();
        self.beat.next.fence = self.fence.val();

        comment!("Status.");
        self.executing.next = self.execute.val();
        self.activity.next.executed = self.execute.val();
        self.activity.next.launched = self.launch.val();
        self.activity.next.row = self.begin_row.val();
        self.activity.next.beat = self.emit.val();
        self.stalled.next = self.drawing.val() && !self.may_emit.val();
        self.waited.next = Wait::Never;
        if self.next_instruction.outlet.valid.val() && !self.allowed.val() {
            self.waited.next = self.upcoming.val().waits;
        }
        self.unshadowed.next =
            self.upcoming.val().waits == Wait::Tri && !self.upcoming.val().launch;
        self.unknown.next =
            self.upcoming.val().unknown || (self.upcoming.val().launch && self.extent.val().empty);
        self.raised.next = 0.into();
        if self.execute.val() {
            self.raised.next = self.unshadowed.val().get_bits::<3>(0)
                | (self.unknown.val().get_bits::<3>(0) << 1)
                | (self.upcoming.val().hazard.get_bits::<3>(0) << 2);
        }
        self.fault.next = self.fault.val() | self.raised.val();

        if self.rst.val() {
            self.rows_left.next = false;
            self.drawing.next = false;
            self.free.next = true;
            if !self.fast.val() {
                self.setup.next = 0.into();
            }
            self.fault.next = 0.into();
        }
    }
}
