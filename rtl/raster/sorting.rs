//! Culls each primitive and sorts its corners, one a cycle.

use verite_hdl::*;

use super::gathering::Trio;
use super::parsed::{Slot, Step, Style};
use super::vetting::Position;
use crate::engine::Kind;

/// What the launcher does with a job.
#[apply(states)]
pub enum Task {
    Draw,
    Command,
    /// The primitive is flawed, culled or outside the scissor.
    Drop,
    /// Tell the parser when the primitives so far have been fetched.
    Fence,
}

/// A primitive's vertices. Without a middle one, the last stands for it.
#[apply(bundle)]
pub struct Slots {
    pub first: Slot,
    pub middle: Slot,
    pub last: Slot,
}

/// What a primitive is, and how the engine walks it.
#[apply(bundle)]
pub struct Course {
    pub style: Style,
    pub leftward: bool,
    pub swapxy: bool,
    /// It is a line that was given from the bottom up.
    pub is_upward: bool,
}

/// A primitive or a command, in the list's order.
#[apply(bundle)]
pub struct Job {
    pub task: Task,
    pub course: Course,
    pub slots: Slots,
    /// Twice a triangle's area.
    pub area: UFixed<32, 8>,
}

/// For two corners, whether the first is above the second, or level and to its left.
#[apply(bundle)]
pub struct Ranking {
    pub ba: bool,
    pub cb: bool,
    pub ca: bool,
    /// `c` is strictly to the left of `b`, or above it.
    pub c_is_left: bool,
    pub c_is_above: bool,
}

/// From the trio to the products of its sides.
const MEASURING: usize = 2 + Multiplier::LATENCY;

/// Makes a job of each step that has one.
#[apply(block)]
pub struct Sorting {
    pub rst: Input<bool>,
    pub step: Inlet<Step, Always>,
    pub trio: Input<Trio>,
    pub job: Outlet<Job, Always>,

    kind: Wire<Kind>,
    #[new(MEASURING + 1)]
    has_job: ClearedDelay<bool>,
    #[new(MEASURING + 1)]
    is_excluded: Delay<bool>,
    #[new(MEASURING)]
    late_step: Delay<Step>,
    #[new(MEASURING)]
    unsorted: Delay<Slots>,
    ab: Reg<Position>,
    bc: Reg<Position>,
    /// y, and below it x, made unsigned.
    keys: [Wire<S<34>>; 2],
    ca: Reg<bool>,
    #[new(MEASURING - 1)]
    ranking: Delay<Ranking>,
    sum: Reg<Fixed<18, 4>>,
    difference: Reg<Fixed<18, 4>>,
    #[new(MEASURING - 2)]
    is_x_major: Delay<bool>,
    #[init([(); 2].map(|()| Multiplier::new(Multiplier::LATENCY)))]
    products: [Multiplier; 2],

    /// The multipliers may lie far away.
    crossed: [Reg<S<33>>; 2],
    late_kind: Wire<Kind>,
    swapxy: Wire<bool>,
    is_reversed: Wire<bool>,
    finishing: Reg<Step>,
    slots: Reg<Slots>,
    is_swapped: Reg<bool>,
    is_upward: Reg<bool>,
    /// Sorting has changed the way in which the corners turn.
    is_mirrored: Reg<bool>,
    /// Twice the area, positive if the corners come clockwise.
    area: Reg<Fixed<33, 8>>,
    is_flat: Reg<bool>,
    size: Wire<Fixed<33, 8>>,
    is_culled: Wire<bool>,
}

impl Sorting {
    pub const LATENCY: usize = MEASURING + 2;
}

#[apply(logic)]
impl Logic for Sorting {
    #[hdl_gen]
    fn update(&mut self) {
        self.has_job.next = self.step.valid.val() && self.step.val().has_job;
        self.late_step.next = self.step.val();
        self.kind.next = self.step.val().style.kind;
        self.unsorted.next.first = self.trio.val().a.slot;
        self.unsorted.next.middle = self.trio.val().b.slot;
        self.unsorted.next.last = self.trio.val().c.slot;
        if self.kind.val() == Kind::Dot {
            self.is_excluded.next = self.trio.val().c.is_bad || self.trio.val().c.beyond.any();
        } else if self.kind.val() == Kind::Triangle {
            self.is_excluded.next = self.trio.val().a.is_bad
                || self.trio.val().b.is_bad
                || self.trio.val().c.is_bad
                || (self.trio.val().a.beyond & self.trio.val().b.beyond & self.trio.val().c.beyond)
                    .any();
        } else {
            self.is_excluded.next = (self.kind.val() == Kind::Aaedge && self.trio.val().a.is_bad)
                || self.trio.val().b.is_bad
                || self.trio.val().c.is_bad
                || (self.trio.val().b.beyond & self.trio.val().c.beyond).any();
        }

        comment!("Compare the corners.");
        self.ab.next.x = self.trio.val().b.position.x - self.trio.val().a.position.x;
        self.ab.next.y = self.trio.val().b.position.y - self.trio.val().a.position.y;
        self.bc.next.x = self.trio.val().c.position.x - self.trio.val().b.position.x;
        self.bc.next.y = self.trio.val().c.position.y - self.trio.val().b.position.y;
        self.keys[0].next = (self.trio.val().a.position.y.get_bits::<34>(0) << 17)
            | ((self.trio.val().a.position.x.get_bits::<34>(0) & 0x1_FFFF) ^ 0x1_0000);
        self.keys[1].next = (self.trio.val().c.position.y.get_bits::<34>(0) << 17)
            | ((self.trio.val().c.position.x.get_bits::<34>(0) & 0x1_FFFF) ^ 0x1_0000);
        self.ca.next = self.keys[1].val() < self.keys[0].val();
        self.ranking.next.ca = self.ca.val();
        self.ranking.next.ba =
            self.ab.val().y < 0 || (!self.ab.val().y.any() && self.ab.val().x < 0);
        self.ranking.next.cb =
            self.bc.val().y < 0 || (!self.bc.val().y.any() && self.bc.val().x < 0);
        self.ranking.next.c_is_left = self.bc.val().x < 0;
        self.ranking.next.c_is_above = self.bc.val().y < 0;
        self.sum.next =
            self.bc.val().x.get_bits::<18>(Point::<4>) + self.bc.val().y.get_bits::<18>(Point::<4>);
        self.difference.next =
            self.bc.val().x.get_bits::<18>(Point::<4>) - self.bc.val().y.get_bits::<18>(Point::<4>);
        self.is_x_major.next = (self.sum.val() < 0) == (self.difference.val() < 0)
            && self.sum.val().any()
            && self.difference.val().any();
        self.products[0].a.next = self.ab.val().x.get_bits::<18>(0);
        self.products[0].b.next = self.bc.val().y.get_bits::<18>(0);
        self.products[1].a.next = self.ab.val().y.get_bits::<18>(0);
        self.products[1].b.next = self.bc.val().x.get_bits::<18>(0);

        comment!("Sort them. Equal ones keep their order.");
        self.late_kind.next = self.late_step.val().style.kind;
        self.swapxy.next = (self.late_kind.val() == Kind::Line
            || self.late_kind.val() == Kind::Aaedge)
            && self.is_x_major.val();
        self.is_reversed.next = self.ranking.val().c_is_above;
        if self.swapxy.val() || self.late_kind.val() == Kind::Span {
            self.is_reversed.next = self.ranking.val().c_is_left;
        }
        self.is_swapped.next = self.swapxy.val();
        self.is_upward.next = self.late_kind.val() == Kind::Line && self.is_reversed.val();
        self.is_mirrored.next = self.is_reversed.val() == self.swapxy.val();
        self.slots.next.first = self.unsorted.val().last;
        self.slots.next.middle = self.unsorted.val().last;
        self.slots.next.last = self.unsorted.val().last;
        if self.late_kind.val() == Kind::Triangle {
            self.is_mirrored.next =
                self.ranking.val().ba ^ self.ranking.val().cb ^ self.ranking.val().ca;
            if !self.ranking.val().ba && !self.ranking.val().ca {
                self.slots.next.first = self.unsorted.val().first;
            } else if self.ranking.val().ba && !self.ranking.val().cb {
                self.slots.next.first = self.unsorted.val().middle;
            }
            if self.ranking.val().ba != self.ranking.val().ca {
                self.slots.next.middle = self.unsorted.val().first;
            } else if self.ranking.val().ba == self.ranking.val().cb {
                self.slots.next.middle = self.unsorted.val().middle;
            }
            if self.ranking.val().ba && self.ranking.val().ca {
                self.slots.next.last = self.unsorted.val().first;
            } else if !self.ranking.val().ba && self.ranking.val().cb {
                self.slots.next.last = self.unsorted.val().middle;
            }
        } else if self.late_kind.val() != Kind::Dot {
            if self.is_reversed.val() {
                self.slots.next.middle = self.unsorted.val().middle;
                self.slots.next.last = self.unsorted.val().middle;
            } else {
                self.slots.next.first = self.unsorted.val().middle;
            }
        }
        for i in 0..2 {
            self.crossed[i].next = self.products[i].product.val().get_bits::<33>(0);
        }
        self.area.next = (self.crossed[0].val() - self.crossed[1].val()).into();
        self.is_flat.next = self.crossed[0].val() == self.crossed[1].val();
        self.finishing.next = self.late_step.val();

        comment!("Cull.");
        self.is_culled.next = false;
        self.size.next = 0.into();
        if self.finishing.val().style.kind == Kind::Triangle {
            self.is_culled.next = (self.finishing.val().culls.get_bit(0) && self.area.val() >= 0)
                || (self.finishing.val().culls.get_bit(1)
                    && (self.area.val() < 0 || self.is_flat.val()));
            self.size.next = self.area.val();
            if self.area.val() < 0 {
                self.size.next = -self.area.val();
            }
        }
        self.job.valid.next = self.has_job.val() && !self.rst.val();
        if self.finishing.val().is_command {
            self.job.next.task = Task::Command;
        } else if self.finishing.val().is_fence {
            self.job.next.task = Task::Fence;
        } else if self.is_excluded.val() || self.is_culled.val() {
            self.job.next.task = Task::Drop;
        } else {
            self.job.next.task = Task::Draw;
        }
        self.job.next.slots = self.slots.val();
        self.job.next.area = self.size.val().get_bits::<32>(0).into();
        self.job.next.course.style = self.finishing.val().style;
        self.job.next.course.swapxy = self.is_swapped.val();
        self.job.next.course.is_upward = self.is_upward.val();
        self.job.next.course.leftward = (self.finishing.val().style.kind == Kind::Triangle
            || self.finishing.val().style.kind == Kind::Aaedge)
            && !self.is_flat.val()
            && (self.area.val() < 0) != self.is_mirrored.val();
    }
}
