//! The lens: what multiplies each corner's 1, u and v, so that Q, U and V fill their registers.

use verite_hdl::*;

use super::distances::Distance;
use super::parsed::{Slot, Style};
use super::relay::Relay;
use super::shape::Shape;
use super::sorting::{Job, Slots};
use super::weigher::{Sizes, Weigher};
use crate::engine::Share;

/// One corner's factor: `mantissa` / 2^(`shift` - 6).
#[apply(bundle)]
pub struct Factor {
    pub mantissa: Share,
    pub shift: U<5>,
}

/// All that is needed to fetch a primitive's attributes.
#[apply(bundle)]
pub struct Recipe {
    pub style: Style,
    pub pairs: U<6>,
    pub slots: Slots,
    pub factors: [Factor; 3],
    /// The largest of their shifts.
    pub deepest: U<5>,
    /// w is not named, or counts as constant, so the factors are not used.
    pub is_affine: bool,
}

/// The most doublings by which one corner counts as further away than another.
const MOST_DEPTH: usize = 17;
/// From the primitive until its depths are limited, and from there to its recipe.
const LIMITING: usize = Shape::LATENCY + Weigher::SIZES_LATENCY + 2;
const SHIFTING: usize = 5;

/// Compares the corners' distances while the weigher normalises, and then finds their shifts.
/// Between its relays it works on values that hold.
#[apply(block)]
#[new(latency: usize)]
pub struct Lens {
    pub rst: Input<bool>,
    pub stored_slot: Inlet<Slot, Always>,
    pub stored: Input<Distance>,
    pub primitive: Inlet<Job, Always>,
    pub pairs: Input<U<6>>,
    pub slot: Inlet<Slot, Always>,
    pub sizes: Input<Sizes>,
    /// It comes `latency` cycles after the primitive, and holds until the next one is due.
    pub recipe: OutletWire<Recipe, Always>,

    #[new(MOST_DEPTH)]
    most_depth: Constant<S<7>>,
    #[new(RamStyle::Block)]
    distances: Ram<Distance, 9>,
    #[new(RAM_LATENCY)]
    is_shifting: Delay<bool>,
    mantissas: [Reg<Share>; 3],
    exponents: [Reg<U<8>>; 3],
    excesses: [Reg<U<3>>; 3],
    is_like_next: [Reg<bool>; 2],
    nearer: Reg<U<8>>,
    nearest: Reg<U<8>>,
    gaps: [Reg<U<8>>; 3],
    #[new(Shape::LATENCY)]
    is_compared: ClearedDelay<bool>,
    /// Each `shift` is so far a corner's doublings from the nearest.
    #[new(LIMITING - Shape::LATENCY)]
    compared: Relay<Recipe>,
    #[new(LIMITING - Shape::LATENCY)]
    late_excesses: Relay<U<9>>,

    /// A sample may lie just outside a triangle. Beyond this depth, Q could be negative there.
    safe_depth: Reg<S<7>>,
    limit: Reg<S<7>>,
    unlimited: [Wire<U<5>>; 3],
    is_limited: [Reg<bool>; 3],
    depths: [Reg<U<5>>; 3],
    needs: [Reg<U<3>>; 3],
    greater_need: Reg<U<3>>,
    halvings: Reg<U<3>>,
    deeper: Reg<U<5>>,
    deepest: Reg<U<5>>,
    #[new(SHIFTING)]
    is_shifted: ClearedDelay<bool>,
    #[new(latency - LIMITING - SHIFTING)]
    finished: Relay<Recipe>,
}

#[apply(logic)]
impl Logic for Lens {
    #[hdl_gen]
    fn update(&mut self) {
        self.distances.write.next = self.stored_slot.valid.val();
        self.distances.write_address.next = self.stored_slot.val();
        self.distances.write_data.next = self.stored.val();
        self.distances.read.next = true;
        self.distances.advance.next = true;
        self.distances.read_address.next = self.slot.val();
        self.is_shifting.next = self.slot.valid.val();
        if self.is_shifting.val() {
            for i in 0..2 {
                self.mantissas[i].next = self.mantissas[i + 1].val();
                self.exponents[i].next = self.exponents[i + 1].val();
                self.excesses[i].next = self.excesses[i + 1].val();
            }
            self.mantissas[2].next = self.distances.read_data.val().mantissa;
            self.exponents[2].next = self.distances.read_data.val().exponent;
            self.excesses[2].next = self.distances.read_data.val().excess;
        }

        comment!("How much further each corner is than the nearest.");
        self.nearer.next = self.exponents[0].val();
        if self.exponents[1].val() < self.exponents[0].val() {
            self.nearer.next = self.exponents[1].val();
        }
        self.nearest.next = self.nearer.val();
        if self.exponents[2].val() < self.nearer.val() {
            self.nearest.next = self.exponents[2].val();
        }
        for i in 0..3 {
            self.gaps[i].next = self.exponents[i].val() - self.nearest.val();
            self.compared.early.next.factors[i].mantissa = self.mantissas[i].val();
            self.compared.early.next.factors[i].shift = self.gaps[i].val().get_bits::<5>(Clamped);
        }
        self.is_compared.next = self.primitive.valid.val();
        self.compared.early.valid.next = self.is_compared.val();
        self.compared.early.next.style = self.primitive.val().course.style;
        self.compared.early.next.pairs = self.pairs.val();
        self.compared.early.next.slots = self.primitive.val().slots;
        self.compared.early.next.deepest = 0.into();
        self.compared.early.next.is_affine = !self.primitive.val().course.style.named.get_bit(1)
            || (self.is_like_next[0].val() && self.is_like_next[1].val());
        for i in 0..2 {
            self.is_like_next[i].next = self.mantissas[i].val() == self.mantissas[i + 1].val()
                && self.exponents[i].val() == self.exponents[i + 1].val();
        }
        self.late_excesses.early.valid.next = self.is_compared.val();
        self.late_excesses.early.next = self.excesses[0].val().get_bits::<9>(0)
            | (self.excesses[1].val().get_bits::<9>(0) << 3)
            | (self.excesses[2].val().get_bits::<9>(0) << 6);

        comment!("Slopes have 32 fraction bits, or 16.");
        self.safe_depth.next = (self.sizes.val().width.get_bits::<7>(0)
            - self.sizes.val().length.get_bits::<7>(0)
            - 3
            + ((!self.sizes.val().is_stock).get_bits::<7>(0) << 4))
            .into();
        self.limit.next = self.most_depth.val();
        if self.sizes.val().has_area && self.safe_depth.val() < self.most_depth.val() {
            self.limit.next = self.safe_depth.val();
        }

        self.unlimited[0].next = self.compared.late.val().factors[0].shift;
        self.unlimited[1].next = self.compared.late.val().factors[1].shift;
        self.unlimited[2].next = self.compared.late.val().factors[2].shift;
        self.finished.early.next = self.compared.late.val();
        for i in 0..3 {
            self.depths[i].next = self.unlimited[i].val();
            self.is_limited[i].next =
                unsigned_cast(self.limit.val().get_bits::<5>(0)) < self.unlimited[i].val();
            if self.is_limited[i].val() {
                self.depths[i].next = self.limit.val().get_bits::<5>(0).into();
            }
            self.needs[i].next = 0.into();
            if self.depths[i].val()
                < self
                    .late_excesses
                    .late
                    .val()
                    .get_bits::<3>(3 * i)
                    .get_bits::<5>(0)
            {
                self.needs[i].next = self.late_excesses.late.val().get_bits::<3>(3 * i)
                    - self.depths[i].val().get_bits::<3>(0);
            }
            self.finished.early.next.factors[i].shift =
                self.depths[i].val() + self.halvings.val().get_bits::<5>(0);
        }
        self.greater_need.next = self.needs[0].val();
        if self.needs[1].val() > self.needs[0].val() {
            self.greater_need.next = self.needs[1].val();
        }
        self.halvings.next = self.greater_need.val();
        if self.needs[2].val() > self.greater_need.val() {
            self.halvings.next = self.needs[2].val();
        }
        self.deeper.next = self.depths[0].val();
        if self.depths[1].val() > self.depths[0].val() {
            self.deeper.next = self.depths[1].val();
        }
        self.deepest.next = self.deeper.val();
        if self.depths[2].val() > self.deeper.val() {
            self.deepest.next = self.depths[2].val();
        }
        self.finished.early.next.deepest =
            self.deepest.val() + self.halvings.val().get_bits::<5>(0);
        self.finished.early.next.is_affine =
            self.compared.late.val().is_affine || self.limit.val() < 0;
        self.is_shifted.next = self.compared.late.valid.val();
        self.finished.early.valid.next = self.is_shifted.val();
        Stream::join(&mut self.finished.late, &mut self.recipe);
    }
}
