//! The launcher: starts each primitive on its way, and says where each command will come from.

use verite_hdl::*;

use super::parsed::Slot;
use super::relay::PERIOD;
use super::sorting::{Job, Task};

/// Where a command comes from.
#[apply(states)]
pub enum Source {
    Nothing,
    List,
    Outline,
    Plane,
    Tri,
}

/// The loads of a primitive's positions and slopes, and of each pair of parameters.
pub const OUTLINE_WRITES: usize = 6;
pub const PAIR_WRITES: usize = 3;
const _: () = assert!(
    PAIR_WRITES == 3,
    "`tri_step` multiplies by it with an adder"
);
/// The most cycles for one primitive.
pub const LONGEST_TURN: usize = OUTLINE_WRITES + 6 * PAIR_WRITES + 1;

/// Spends a cycle on each of a job's commands, but a period at least on a primitive, and one cycle
/// on one that is dropped.
#[apply(block)]
#[new(fetching: usize)]
pub struct Launcher {
    pub rst: Input<bool>,
    pub job: Inlet<Job>,
    pub room: Input<bool>,
    /// It holds for a period.
    pub primitive: Outlet<Job, Always>,
    /// The pairs of parameters that it names, a cycle later. From bit 0: Z and Q, U and V, colours.
    pub pairs: Output<U<6>>,
    /// Its corners in turn, from a cycle later.
    pub slot: Outlet<Slot, Always>,
    /// Two cycles after a job is taken, its first command's.
    pub source: Output<Source>,
    /// `fetching` cycles after it has taken a fence.
    #[new(fetching)]
    pub fenced: ClearedOutput<bool>,

    #[new(OUTLINE_WRITES)]
    outline_writes: Constant<U<5>>,
    #[new(PERIOD - 2)]
    least_wait: Constant<U<5>>,
    taking: Wire<bool>,
    launching: Wire<bool>,
    has_command: Reg<bool>,
    is_running: Reg<bool>,
    is_free: Wire<bool>,
    step: Reg<U<5>>,
    named: Wire<U<8>>,
    counts: [Wire<U<3>>; 7],
    pair_count: Reg<U<3>>,
    /// The step of the `tri`, and the one after which the next job may be taken.
    tri_step: Reg<U<5>>,
    last_wait: Reg<U<5>>,
    is_ending: Reg<bool>,
}

#[apply(logic)]
impl Logic for Launcher {
    #[hdl_gen]
    fn update(&mut self) {
        self.taking.next = self.job.valid.val() && self.job.ready.val();
        self.launching.next = self.taking.val() && self.job.val().task == Task::Draw;
        self.has_command.next = self.taking.val() && self.job.val().task == Task::Command;
        self.fenced.next = self.taking.val() && self.job.val().task == Task::Fence;
        self.primitive.valid.next = self.launching.val();
        if self.job.ready.val() {
            self.primitive.next = self.job.val();
        }

        self.named.next = self.primitive.val().course.style.named;
        self.pairs.next = (self.named.val() & 0x03).any().get_bits::<6>(0)
            | ((self.named.val() & 0x0C).any().get_bits::<6>(0) << 1)
            | ((self.named.val() & 0x50).any().get_bits::<6>(0) << 2)
            | (self.named.val().get_bit(4).get_bits::<6>(0) << 3)
            | ((self.named.val() & 0xA0).any().get_bits::<6>(0) << 4)
            | (self.named.val().get_bit(5).get_bits::<6>(0) << 5);
        self.counts[0].next = 0.into();
        for i in 0..6 {
            self.counts[i + 1].next =
                self.counts[i].val() + self.pairs.val().get_bit(i).get_bits::<3>(0);
        }
        self.pair_count.next = self.counts[6].val();
        self.tri_step.next = self.outline_writes.val()
            + (self.pair_count.val().get_bits::<5>(0) << 1)
            + self.pair_count.val().get_bits::<5>(0);
        self.last_wait.next = self.least_wait.val();
        if self.tri_step.val() > self.least_wait.val() {
            self.last_wait.next = self.tri_step.val() - 1;
        }

        self.step.next = self.step.val() + 1;
        if self.is_ending.val() || !self.is_running.val() {
            self.step.next = 0.into();
        }
        self.is_free.next = !self.is_running.val() || self.is_ending.val();
        self.is_ending.next = false;
        self.slot.valid.next = self.is_running.val() && self.step.val() < 3;
        self.slot.next = self.primitive.val().slots.first;
        if self.step.val().get_bit(0) {
            self.slot.next = self.primitive.val().slots.middle;
        } else if self.step.val().get_bit(1) {
            self.slot.next = self.primitive.val().slots.last;
        }
        self.source.next = Source::Nothing;
        if self.has_command.val() {
            self.source.next = Source::List;
        } else if self.is_running.val() && self.step.val() < self.outline_writes.val() {
            self.source.next = Source::Outline;
        } else if self.is_running.val() {
            if self.step.val() < self.tri_step.val() {
                self.source.next = Source::Plane;
            } else if self.step.val() == self.tri_step.val() {
                self.source.next = Source::Tri;
            }
            if self.step.val() == self.last_wait.val() {
                self.is_ending.next = true;
                self.is_free.next = true;
            }
        }
        self.is_running.next =
            self.launching.val() || (self.is_running.val() && !self.is_ending.val());
        self.job.ready.next = self.room.val() && self.is_free.val() && !self.launching.val();

        if self.rst.val() {
            self.job.ready.next = false;
            self.primitive.valid.next = false;
            self.slot.valid.next = false;
            self.has_command.next = false;
            self.is_running.next = false;
            self.is_ending.next = false;
            self.source.next = Source::Nothing;
        }
    }
}
