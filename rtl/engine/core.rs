//! The core: the stages, wired together.

use verite_hdl::*;

use super::dispatch::Dispatch;
use super::edge_walk::EdgeWalk;
use super::instruction::{CommandBits, Write, Written};
use super::issue::Issue;
use super::lane::{Lane, LaneBits};
use super::row_bounds::RowBounds;
use super::sequencer::{Activity, Sequencer};
use super::shadow::Shadow;
use super::span_walk::SpanWalk;
use super::subpixel::Subpixel;
use super::y_correction::YCorrection;
use crate::Config;

/// Without back-pressure, the cycles from a pixel's busy cycle to the cycle in which its fragment
/// is taken.
pub const FRAGMENT_LATENCY: u64 = Core::fragment_latency(Config::V2200) as u64;

/// The core takes at least this many commands ahead, and walks as many rows.
pub const LEAST_CREDIT: usize = 32;

/// The address bits of every queue.
const QUEUE_BITS: usize = queue_bits(Core::credit(Config::DEEPEST));

/// A beat of fragments, with lane 0 lowest.
pub type FragmentPort = Stream<Vec<OutputWire<LaneBits>>, OutputWire<bool>, Input<bool>>;

/// What the bus window watches, outside reset.
#[apply(bundle)]
pub struct Taps {
    pub written: Written,
    /// An instruction leaves the issue stage, with `write` for the engine.
    pub issued: bool,
    pub write: Write,
    /// The lanes that have a pixel in this cycle's beat.
    pub lanes: U<4>,
}

/// The Triangle Engine: commands in, fragments out.
#[apply(block)]
#[new(config: Config)]
pub struct Core {
    /// Synchronous and active high. One cycle is enough, and one is needed after power-up.
    pub rst: Input<bool>,
    pub s_axis_cmd: Inlet<CommandBits, OutputWire<bool>>,
    #[new(config.lanes())]
    pub m_axis_frag: FragmentPort,
    /// The engine is drawing.
    pub busy: OutputWire<bool>,
    /// No command and no fragment is in flight.
    pub idle: Output<bool>,
    /// One pulse for each `sync`, between the fragments before it and those after it.
    pub synced: OutputWire<bool>,
    /// Set until reset. Bit 0: `tri` with shadowing off. Bit 1: unknown opcode or primitive type.
    /// Bit 2: Fill Engine hazard.
    pub fault: OutputWire<U<3>>,
    /// Pulses for performance counters, in time with `busy`.
    pub activity: OutputWire<Activity>,
    /// For the bus window.
    #[new(config.is_tapped())]
    pub tap: Optional<OutputWire<Taps>>,

    #[new(config.is_tapped())]
    tapped: Setting<bool>,
    #[new(config)]
    issue: Issue,
    #[new(config)]
    shadow: Shadow<QUEUE_BITS>,
    #[new(config)]
    y_correction: YCorrection,
    edge_walk: EdgeWalk,
    row_bounds: RowBounds,
    #[new(config, Self::lookahead(config))]
    sequencer: Sequencer<QUEUE_BITS>,
    #[new(config)]
    dispatch: Dispatch<QUEUE_BITS>,
    #[new(config)]
    subpixel: Subpixel,
    #[new(config)]
    span_walk: SpanWalk,
    #[init(vec![Lane::new(config); config.lanes()])]
    lanes: Vec<Lane<QUEUE_BITS>>,
    #[new(Self::credit(config))]
    command_credit: Credit<QUEUE_BITS>,
    #[new(Self::credit(config))]
    row_credit: Credit<QUEUE_BITS>,
    #[new(Self::credit(config))]
    beat_credit: Credit<QUEUE_BITS>,
    /// A beat or a fence left in the last cycle.
    delivered: Reg<bool>,
}

// No latency depends on the depth of a queue, so these ask stages with any.
impl Core {
    /// The cycles from an instruction that leaves the issue stage to the header of its rows.
    const fn lookahead(config: Config) -> usize {
        Shadow::<0>::LATENCY + YCorrection::latency(config) + EdgeWalk::LATENCY + RowBounds::LATENCY
    }

    /// The cycles from a command that an idle core takes to its `activity`.
    pub const fn command_latency(config: Config) -> usize {
        Issue::LATENCY + Self::lookahead(config) + Sequencer::<0>::LATENCY
    }

    /// [`FRAGMENT_LATENCY`], for a configuration that may be [deepened](Config::deepened).
    pub const fn fragment_latency(config: Config) -> usize {
        Dispatch::<0>::LATENCY
            + Subpixel::latency(config)
            + SpanWalk::LATENCY
            + Lane::<0>::latency(config)
    }

    /// The limit of each credit: enough for the longest way to a queue and back.
    pub const fn credit(config: Config) -> usize {
        let beats = Self::fragment_latency(config) + 1;
        credit_for(&[Self::command_latency(config), beats], LEAST_CREDIT)
    }
}

#[apply(logic)]
impl Logic for Core {
    #[hdl_gen]
    fn update(&mut self) {
        self.s_axis_cmd.ready.next = self.command_credit.room.val();
        self.issue.offered.next = self.s_axis_cmd.val();
        self.issue.offered.valid.next = self.s_axis_cmd.valid.val() && self.s_axis_cmd.ready.val();

        Stream::join(&mut self.issue.instruction, &mut self.shadow.instruction);
        Stream::join(&mut self.shadow.outline, &mut self.y_correction.outline);
        Stream::join(&mut self.y_correction.walk, &mut self.edge_walk.walk);
        Stream::join(&mut self.edge_walk.crossing, &mut self.row_bounds.crossing);
        Stream::join(&mut self.row_bounds.row, &mut self.sequencer.row);
        Stream::join(&mut self.issue.instruction, &mut self.sequencer.instruction);
        self.busy.next = self.sequencer.busy.val();
        self.fault.next = self.sequencer.fault.val();
        self.activity.next = self.sequencer.activity.val();

        Stream::join(&mut self.issue.instruction, &mut self.dispatch.instruction);
        Stream::join(&mut self.row_bounds.row, &mut self.dispatch.row);
        Stream::join(&mut self.sequencer.beat, &mut self.dispatch.cargo);
        self.dispatch.executing.next = self.sequencer.executing.val();
        self.dispatch.activity.next = self.sequencer.activity.val();
        Stream::join(&mut self.dispatch.write, &mut self.subpixel.write);
        Stream::join(&mut self.dispatch.beat, &mut self.subpixel.beat);
        self.subpixel.step.next = self.dispatch.step.val();
        self.subpixel.fraction.next = self.dispatch.fraction.val();
        Stream::join(&mut self.subpixel.late_write, &mut self.span_walk.write);
        Stream::join(&mut self.subpixel.late_beat, &mut self.span_walk.bare_beat);
        self.span_walk.step.next = self.subpixel.late_step.val();
        for p in 0..4 {
            self.span_walk.offset[p].next = self.subpixel.offset[p].val();
        }

        for lane in 0..self.lanes.len() {
            Stream::join(&mut self.span_walk.beat, &mut self.lanes[lane].beat);
            self.lanes[lane].number.next = lane.into();
            self.lanes[lane].divide.next = self.span_walk.divide.val();
            for p in 0..12 {
                self.lanes[lane].value[p].next = self.span_walk.values[lane][p].val();
            }
            self.lanes[lane].fragment.ready.next = self.m_axis_frag.ready.val();
            self.m_axis_frag.payload[lane].next = self.lanes[lane].fragment.val();
        }
        self.m_axis_frag.valid.next = self.lanes[0].fragment.valid.val();
        self.synced.next = self.lanes[0].fence.val();

        if self.tapped.val() {
            self.tap.next.written = self.issue.written.val();
            self.tap.next.issued = self.issue.instruction.valid.val();
            self.tap.next.write = self.issue.instruction.val().write;
            self.tap.next.lanes = 0.into();
            if self.activity.val().beat {
                self.tap.next.lanes = self.sequencer.beat.val().lanes;
            }
        }

        self.command_credit.spend.next = self.issue.taken.val();
        self.command_credit.refund.next = self.activity.val().executed;
        self.row_credit.spend.next = self.edge_walk.crossing.valid.val();
        self.row_credit.refund.next = self.activity.val().launched || self.activity.val().row;
        self.edge_walk.room.next = self.row_credit.room.val();
        self.beat_credit.spend.next = self.sequencer.beat.valid.val();
        self.beat_credit.refund.next = self.delivered.val();
        self.sequencer.room.next = self.beat_credit.room.val();

        self.delivered.next =
            self.synced.val() || (self.m_axis_frag.valid.val() && self.m_axis_frag.ready.val());
        self.idle.next = !self.issue.offered.valid.val()
            && !self.issue.taken.val()
            && !self.command_credit.outstanding.val().any()
            && !self.busy.val()
            && !self.beat_credit.outstanding.val().any();
        if self.rst.val() {
            self.delivered.next = false;
            self.idle.next = true;
        }
    }
}
