//! Setup: the stages, wired together.

use verite_hdl::*;

use super::assembler::Assembler;
use super::classifier::Classifier;
use super::distances::Distances;
use super::draft::Draft;
use super::fetch::Fetch;
use super::finish::Finish;
use super::fit::Fit;
use super::gathering::Gathering;
use super::launcher::{LONGEST_TURN, Launcher, Source};
use super::lens::Lens;
use super::merge::{COMMAND_BITS, COMMAND_CREDIT, Merge};
use super::outline::Outline;
use super::parsed::RING_SLOTS;
use super::parser::Parser;
use super::relay::PERIOD;
use super::shape::Shape;
use super::sorting::{Job, Sorting};
use super::vetting::Vetting;
use super::weigher::Weigher;
use crate::engine::CommandBits;

/// From a step until the launcher may take its job.
const QUEUEING: usize = Gathering::LATENCY + Sorting::LATENCY + FIFO_LATENCY;
/// Enough for a job a cycle, whose refund and the parser's answer take 6 more. Beyond that, waiting
/// jobs keep the engine busy while a buffer is filled.
const JOB_CREDIT: usize = credit_for(&[QUEUEING + 6], 32);
const JOB_BITS: usize = queue_bits(JOB_CREDIT);

/// From the primitive to its weights and slopes, which its first turn must meet.
const WEIGHED: usize = Shape::LATENCY + Weigher::LATENCY;
const FETCHED: usize = WEIGHED - Fetch::LATENCY;
/// From the primitive to the first write of its planes.
const FINISHED: usize = WEIGHED + Draft::LATENCY + Fit::LATENCY + Finish::LATENCY;
/// A pair's writes come every 4 cycles, and are taken in 3. The outline's 6, which go first, make
/// up for that in all 6 pairs.
const MERGED: usize = FINISHED + FIFO_LATENCY;

const _: () = {
    assert!(Outline::SLOPE_LATENCY == Weigher::LATENCY);
    assert!(Shape::LATENCY + Outline::LATENCY + FIFO_LATENCY <= MERGED);
    assert!(
        Distances::LATENCY < QUEUEING + 2,
        "a distance is read before it is stored"
    );
    // Waiting jobs have 3 slots each, and a vertex a cycle may come while one is fetched.
    assert!(3 * (JOB_CREDIT + 5) + FETCHED + LONGEST_TURN + 4 <= RING_SLOTS);
    assert!(JOB_CREDIT + 4 + MERGED + 2 < 1 << COMMAND_BITS);
};

/// Triangle setup: a display list in, the core's commands out.
#[apply(block)]
pub struct Setup {
    pub rst: Input<bool>,
    pub list: Inlet<U<32>, OutputWire<bool>>,
    pub command: OutletWire<CommandBits>,
    /// Every word that it has taken has had all of its effect.
    pub idle: Output<bool>,
    /// Set until reset. From bit 0: packet, version, vertex, w and index.
    pub fault: OutputWire<U<5>>,

    classifier: Classifier,
    parser: Parser,
    assembler: Assembler,
    vetting: Vetting,
    distances: Distances,
    gathering: Gathering,
    sorting: Sorting,
    #[new(RamStyle::Block)]
    jobs: Fifo<Job, JOB_BITS>,
    #[new(FETCHED + Fetch::LATENCY)]
    launcher: Launcher,
    shape: Shape,
    outline: Outline,
    weigher: Weigher,
    #[new(FETCHED)]
    lens: Lens,
    fetch: Fetch,
    draft: Draft,
    fit: Fit,
    finish: Finish,
    #[new(MERGED - 1)]
    merge: Merge,
    #[new(JOB_CREDIT)]
    job_credit: Credit<JOB_BITS>,
    #[new(COMMAND_CREDIT)]
    command_credit: Credit<COMMAND_BITS>,
    /// A job counts until its first command does.
    #[new(2)]
    job_left: ClearedDelay<bool>,
    is_empty: Wire<bool>,
}

impl Setup {
    /// What its proofs must know of it.
    #[doc(hidden)]
    pub const FIGURES: [(&str, usize); 6] = [
        ("PERIOD", PERIOD),
        ("LONGEST_TURN", LONGEST_TURN),
        ("JOB_LATENCY", Gathering::LATENCY + Sorting::LATENCY),
        ("JOB_CREDIT", JOB_CREDIT),
        ("COMMAND_CREDIT", COMMAND_CREDIT),
        ("MERGE_LEAD", MERGED - 1),
    ];

    /// Without stalls, the cycles from a command's last word until the core is offered it.
    pub const LATENCY: usize = 3 + SKID_LATENCY + QUEUEING + MERGED + 3 + FIFO_LATENCY;
}

#[apply(logic)]
impl Logic for Setup {
    #[hdl_gen]
    fn update(&mut self) {
        Stream::join(&mut self.list, &mut self.classifier.list);
        Stream::join(&mut self.classifier.word, &mut self.parser.word);
        self.vetting.piece.next = self.parser.piece.val();
        self.distances.piece.next = self.parser.piece.val();
        self.gathering.piece.next = self.parser.piece.val();
        Stream::join(&mut self.parser.step, &mut self.gathering.step);
        Stream::join(&mut self.vetting.placed, &mut self.gathering.placed);
        Stream::join(&mut self.gathering.late_step, &mut self.sorting.step);
        self.sorting.trio.next = self.gathering.trio.val();
        Stream::join(&mut self.sorting.job, &mut self.jobs.tail);
        self.jobs.publish.next = self.sorting.job.valid.val();
        Stream::join(&mut self.jobs.head, &mut self.launcher.job);

        Stream::join(&mut self.vetting.placed, &mut self.shape.placed);
        Stream::join(&mut self.launcher.primitive, &mut self.shape.primitive);
        Stream::join(&mut self.launcher.slot, &mut self.shape.slot);
        Stream::join(&mut self.shape.measures, &mut self.outline.measures);
        self.outline.point.next = self.shape.point.val();
        for i in 0..3 {
            self.outline.runs[i].next = self.shape.runs[i].val();
            self.outline.heights[i].next = self.shape.heights[i].val();
        }
        Stream::join(&mut self.shape.measures, &mut self.weigher.measures);
        Stream::join(&mut self.distances.slot, &mut self.lens.stored_slot);
        self.lens.stored.next = self.distances.distance.val();
        Stream::join(&mut self.launcher.primitive, &mut self.lens.primitive);
        Stream::join(&mut self.launcher.slot, &mut self.lens.slot);
        self.lens.pairs.next = self.launcher.pairs.val();
        self.lens.sizes.next = self.weigher.sizes.val();

        self.fetch.piece.next = self.parser.piece.val();
        Stream::join(&mut self.lens.recipe, &mut self.fetch.recipe);
        Stream::join(&mut self.fetch.turn, &mut self.draft.turn);
        self.draft.values.next = self.fetch.values.val();
        self.draft.weights.next = self.weigher.weights.val();
        self.draft.long_slope.next = self.outline.slopes[0].val();
        Stream::join(&mut self.draft.tag, &mut self.fit.tag);
        self.fit.product.next = self.draft.product.val();
        self.fit.shift.next = self.draft.shift.val();
        self.fit.start.next = self.draft.start.val();
        Stream::join(&mut self.fit.late_tag, &mut self.finish.tag);
        self.finish.gradient.next = self.fit.gradient.val();
        self.finish.start.next = self.fit.fitted_start.val();
        self.finish.is_upward.next = self.fit.is_upward.val();

        self.merge.source.next = self.launcher.source.val();
        self.assembler.bits.next = self.parser.piece.val().bits;
        self.assembler.role.next = self.parser.role.val();
        self.assembler.is_last.next =
            self.parser.step.valid.val() && self.parser.step.val().is_command;
        Stream::join(&mut self.assembler.command, &mut self.merge.listed);
        Stream::join(&mut self.outline.write, &mut self.merge.outline);
        Stream::join(&mut self.finish.write, &mut self.merge.plane);
        Stream::join(&mut self.merge.command, &mut self.command);

        self.job_credit.spend.next = self.parser.step.valid.val() && self.parser.step.val().has_job;
        self.job_left.next = self.launcher.job.valid.val() && self.launcher.job.ready.val();
        self.job_credit.refund.next = self.job_left.val();
        self.parser.fenced.next = self.launcher.fenced.val();
        self.parser.room.next = self.job_credit.room.val();
        self.command_credit.spend.next = self.launcher.source.val() != Source::Nothing;
        self.command_credit.refund.next = self.merge.left.val();
        self.launcher.room.next = self.command_credit.room.val();

        self.fault.next = self.parser.bad_packet.val().get_bits::<5>(0)
            | (self.parser.bad_version.val().get_bits::<5>(0) << 1)
            | (self.vetting.bad_vertex.val().get_bits::<5>(0) << 2)
            | (self.vetting.bad_w.val().get_bits::<5>(0) << 3)
            | (self.gathering.bad_index.val().get_bits::<5>(0) << 4);
        self.is_empty.next = !self.job_credit.outstanding.val().any()
            && !self.command_credit.outstanding.val().any();
        self.idle.next = self.rst.val()
            || (self.is_empty.val()
                && self.classifier.is_empty.val()
                && !self.parser.step.valid.val()
                && !(self.list.valid.val() && self.list.ready.val()));
    }
}
