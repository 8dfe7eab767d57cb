//! Y correction: from a primitive's vertices to its first row.

use verite_hdl::*;
use verite_isa::SETUP_CYCLES;

use super::scale::Scale;
use super::shadow::{Coordinate, Kind, Outline, Style};
use super::walk_slot::{EdgeX, Rough, Rows, Walk, WalkSlot};
use crate::Config;

/// The chip's shortest time from one launch to the next.
const PERIOD: usize = SETUP_CYCLES as usize + 1;
const EDGES: usize = 3;
/// An edge's vertex is picked this long after its slope: as late as the copy still has it.
const VERTEX_LAG: usize = EDGES - 1;

/// Finds the rows, and moves each of the three edges from its vertex down to its first row (rules
/// 1 to 3 of the walk). It keeps up with the chip's launches, however long a product takes.
///
/// The edges take turns at one multiplier.
#[apply(block)]
#[new(config: Config)]
pub struct YCorrection {
    pub rst: Input<bool>,
    pub outline: Inlet<Outline>,
    pub walk: OutletWire<Walk>,

    /// A span or a dot: one row, and no correction.
    single: Wire<bool>,
    extension: [Wire<U<16>>; 3],
    held_style: Reg<Style>,
    held_single: Reg<bool>,
    held_x_top: Reg<Coordinate>,
    held_x_mid: Reg<Coordinate>,
    slope: [Reg<EdgeX>; 3],
    held_y: [Reg<Rough>; 3],
    top_fraction: Reg<UFixed<16, 16>>,
    mid_fraction: Reg<UFixed<16, 16>>,
    /// A further bit for each of the copy's edges that has had its turn.
    progress: Reg<U<3>>,

    /// These follow the copy by a cycle.
    ceiling: [Reg<S<17>>; 3],
    /// The rows between the first and YMid, and YBot.
    between: [Wire<S<18>>; 2],

    /// One bit for each edge: its slope enters the multiplier.
    turn: Reg<U<3>>,
    #[new(config, true)]
    correction: Scale,
    product: Wire<EdgeX>,
    /// The turn that `product` is from, and the X of that edge's vertex.
    #[new(Scale::latency(config))]
    landing: Delay<U<3>>,
    #[new(Scale::latency(config) - VERTEX_LAG)]
    vertex: Delay<Coordinate>,
    #[new(VERTEX_LAG)]
    from_mid: Delay<bool>,
    corrected: Wire<EdgeX>,
    rows: Wire<Rows>,

    /// Primitives take these in turn.
    #[init(vec![WalkSlot::new(Scale::latency(config) - 1); Self::slots(config)])]
    slots: Vec<WalkSlot>,
    #[new(Self::slots(config) - 1)]
    last_slot: Setting<U<2>>,
    filling: Reg<U<2>>,
    leaving: Reg<U<2>>,
    hand_over: Wire<bool>,
}

impl YCorrection {
    /// The copy, the three turns, and the last turn's product.
    pub const fn latency(config: Config) -> usize {
        1 + EDGES + Scale::latency(config)
    }

    const fn slots(config: Config) -> usize {
        (Scale::latency(config) + 1)
            .div_ceil(PERIOD)
            .next_power_of_two()
    }
}

#[apply(logic)]
impl Logic for YCorrection {
    #[hdl_gen]
    fn update(&mut self) {
        self.single.next = self.outline.val().style.kind == Kind::Span
            || self.outline.val().style.kind == Kind::Dot;
        for side in 0..3 {
            self.extension[side].next = 0.into();
            if self.outline.val().exact {
                self.extension[side].next = self.outline.val().sides[side].extension;
            }
        }

        comment!("Hold a copy, so that the next primitive can load.");
        self.progress.next = (self.progress.val() << 1) | 1;
        if self.outline.ready.val() {
            self.outline.ready.next = !self.outline.valid.val();
            self.progress.next = 0.into();
            self.held_style.next = self.outline.val().style;
            self.held_single.next = self.single.val();
            self.held_x_top.next = self.outline.val().x_top;
            self.held_x_mid.next = self.outline.val().x_mid;
            self.top_fraction.next = -self.outline.val().sides[0].y.get_bits::<16>(Fraction);
            self.mid_fraction.next = -self.outline.val().sides[1].y.get_bits::<16>(Fraction);
            if self.single.val() {
                self.top_fraction.next = 0.into();
                self.mid_fraction.next = 0.into();
            }
            for side in 0..3 {
                self.held_y[side].next =
                    self.outline.val().sides[side].y.get_bits::<17>(Sticky::<1>);
                self.slope[side].next = self.outline.val().sides[side]
                    .slope
                    .get_bits::<48>(Point::<32>)
                    | self.extension[side].val().get_bits::<48>(0).into();
            }
        }

        comment!("The edges go round without pause, so any 3 cycles correct them all.");
        self.turn.next = (self.turn.val() << 1) | (self.turn.val() >> 2);
        self.correction.value.next = self.slope[0].val().into();
        for side in 1..3 {
            if self.turn.val().get_bit(side) {
                self.correction.value.next = self.slope[side].val().into();
            }
        }
        self.correction.fraction.next = self.top_fraction.val().get_bits::<17>(Point::<16>);
        if self.turn.val().get_bit(2) {
            self.correction.fraction.next = self.mid_fraction.val().get_bits::<17>(Point::<16>);
        }
        self.landing.next = self.turn.val();
        self.from_mid.next = self.turn.val().get_bit(2);
        self.vertex.next = self.held_x_top.val();
        if self.from_mid.val() {
            self.vertex.next = self.held_x_mid.val();
        }
        self.product.next = self.correction.product.val().into();
        self.corrected.next = self.vertex.val().get_bits::<48>(Point::<32>) + self.product.val();

        for side in 0..3 {
            self.ceiling[side].next = self.held_y[side].val().get_bits::<17>(Ceiling);
        }
        for i in 0..2 {
            self.between[i].next = self.ceiling[i + 1].val().get_bits::<18>(0)
                + !self.ceiling[0].val().get_bits::<18>(0);
        }
        self.rows.next.style = self.held_style.val();
        self.rows.next.first = self.ceiling[0].val().get_bits::<16>(0);
        self.rows.next.more = self.between[1].val();
        self.rows.next.more_above_mid = self.between[0].val();
        if self.held_single.val() {
            self.rows.next.more = 0.into();
            self.rows.next.more_above_mid = 0x3FFFF.into();
        }
        self.rows.next.fraction = self.top_fraction.val();

        comment!("With all its products under way, the copy moves to a slot.");
        self.hand_over.next = false;
        for slot in 0..self.slots.len() {
            self.slots[slot].rows.next = self.rows.val();
            for side in 0..3 {
                self.slots[slot].step[side].next = self.slope[side].val();
            }
            self.slots[slot].start.next = self.corrected.val();
            self.slots[slot].landing.next = self.landing.val();
            self.slots[slot].claim.next = !self.outline.ready.val()
                && self.progress.val().all()
                && self.slots[slot].vacant.val()
                && (self.last_slot.val() == 0 || self.filling.val() == slot);
            if self.slots[slot].claim.val() {
                self.hand_over.next = true;
            }
            if slot == 0 || self.leaving.val() == slot {
                self.walk.next = self.slots[slot].walk.val();
                self.walk.valid.next = self.slots[slot].walk.valid.val();
            }
            self.slots[slot].walk.ready.next =
                self.walk.ready.val() && (self.last_slot.val() == 0 || self.leaving.val() == slot);
        }
        if self.hand_over.val() {
            self.outline.ready.next = true;
        }
        if self.last_slot.val() > 0 {
            if self.hand_over.val() {
                self.filling.next = (self.filling.val() + 1) & self.last_slot.val();
            }
            if self.walk.valid.val() && self.walk.ready.val() {
                self.leaving.next = (self.leaving.val() + 1) & self.last_slot.val();
            }
            if self.rst.val() {
                self.filling.next = 0.into();
                self.leaving.next = 0.into();
            }
        }

        if self.rst.val() {
            self.outline.ready.next = true;
            self.turn.next = 1.into();
        }
    }
}
