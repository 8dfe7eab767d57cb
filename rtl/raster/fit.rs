//! Halves each plane until it fits the registers.

use verite_hdl::*;

use super::draft::Tag;
use crate::engine::Pair;

/// The most halvings of Q, U and V, before a sliver's gradients are saturated instead.
const MOST_HALVINGS: usize = 5;
/// From a product to its excess: its size, that size's length, and the difference.
const MEASURING: usize = 3;
/// Q, U and V follow each other, and are halved together.
const GROUP_TURNS: usize = 6;
const DECIDING: usize = MEASURING + GROUP_TURNS;

/// A gradient that is halved more often than the start value samples the plane nearer to the first
/// corner, so a sliver's values stay between its corners'.
#[apply(block)]
pub struct Fit {
    pub rst: Input<bool>,
    pub tag: Inlet<Tag, Always>,
    pub product: Input<Fixed<64, 31>>,
    pub shift: Input<U<6>>,
    pub start: Input<S<32>>,
    #[new(Self::LATENCY)]
    pub late_tag: LateOutlet<Tag>,
    pub gradient: Output<Fixed<40, 8>>,
    #[new(Self::LATENCY - DECIDING - 2)]
    pub fitted_start: LateOutput<S<32>>,
    /// Roundings must err upward: U or V is linear on the screen, or Q comes close to zero.
    #[new(Self::LATENCY - DECIDING - 2)]
    pub is_upward: LateOutput<bool>,

    #[new(MOST_HALVINGS)]
    most_halvings: Constant<U<5>>,
    size: Reg<S<22>>,
    size_bits: Reg<U<6>>,
    #[new(MEASURING - 1)]
    early_shift: Delay<U<6>>,
    difference: Wire<S<7>>,
    /// How often the gradient must be halved to have no more than 31 bits.
    excess: Reg<U<5>>,
    #[new(MEASURING)]
    measured: DelayedStream<Tag>,
    last_excess: Reg<U<5>>,
    /// A gradient across is halved at least as often as its parameter's gradient along.
    #[new(GROUP_TURNS - 1)]
    own_excess: Delay<U<5>>,
    group_excess: Reg<U<5>>,

    #[new(GROUP_TURNS)]
    deciding: Delay<Tag>,
    shared: Wire<U<5>>,
    halvings: Reg<U<5>>,
    start_halvings: Reg<U<3>>,
    decided: Reg<Tag>,
    late_decided: Reg<Tag>,
    /// How often the furthest corner's Q has been halved.
    faintness: Reg<U<5>>,
    #[new(DECIDING + 1)]
    late_start: Delay<S<32>>,
    #[new(DECIDING + 2 - MEASURING)]
    late_shift: Delay<U<6>>,
    #[new(DECIDING + 2)]
    late_product: Delay<S<62>>,
    coarse_start: Reg<S<32>>,
    start_shift: Reg<U<2>>,
    total: Reg<U<6>>,
    coarse: Reg<S<62>>,
    bit_shift: Reg<U<3>>,
    fine: Wire<S<47>>,
}

impl Fit {
    /// Then the halvings, the whole shift, and its two steps.
    pub const LATENCY: usize = DECIDING + 4;
}

#[apply(logic)]
impl Logic for Fit {
    #[hdl_gen]
    fn update(&mut self) {
        Stream::join(&mut self.tag, &mut self.late_tag);
        Stream::join(&mut self.tag, &mut self.measured);
        self.size.next =
            self.product.val().get_bits::<22>(41) ^ self.product.val().get_bits::<22>(63);
        self.size_bits.next = 0.into();
        for i in 0..22 {
            if self.size.val().get_bit(i) {
                self.size_bits.next = (i + 1).into();
            }
        }
        self.early_shift.next = self.shift.val();
        self.difference.next = (self.size_bits.val().get_bits::<7>(0)
            - self.early_shift.val().get_bits::<7>(0))
        .into();
        self.excess.next = 0.into();
        if self.difference.val() >= 0 {
            self.excess.next = self.difference.val().get_bits::<5>(0).into();
        }

        self.last_excess.next = self.excess.val();
        self.own_excess.next = self.last_excess.val();
        if self.measured.val().turn.is_along && self.excess.val() > self.last_excess.val() {
            self.own_excess.next = self.excess.val();
        }
        if self.measured.valid.val()
            && self.measured.val().turn.is_divided
            && (self.excess.val() > self.group_excess.val()
                || (self.measured.val().turn.pair == Pair::Zq
                    && !self.measured.val().turn.is_along))
        {
            self.group_excess.next = self.excess.val();
        }

        self.deciding.next = self.measured.val();
        self.shared.next = self.group_excess.val();
        if self.group_excess.val() > self.most_halvings.val() {
            self.shared.next = self.most_halvings.val();
        }
        self.halvings.next = self.own_excess.val();
        self.start_halvings.next = 0.into();
        if self.deciding.val().turn.is_divided {
            self.start_halvings.next = self.shared.val().get_bits::<3>(0);
            self.halvings.next = self.group_excess.val();
            if self.deciding.val().turn.is_along {
                self.halvings.next = self.shared.val();
            }
        }
        self.decided.next = self.deciding.val();

        self.late_start.next = self.start.val();
        self.coarse_start.next = self.late_start.val() >> (self.start_halvings.val() & 4);
        self.start_shift.next = self.start_halvings.val().get_bits::<2>(0);
        self.fitted_start.next = self.coarse_start.val() >> self.start_shift.val();
        self.faintness.next =
            self.decided.val().turn.deepest + self.start_halvings.val().get_bits::<5>(0);
        self.late_decided.next = self.decided.val();
        self.is_upward.next = self.late_decided.val().turn.is_texture
            && (self.late_decided.val().turn.is_affine
                || self.faintness.val() > self.late_decided.val().sizes.safe_halvings);
        self.late_shift.next = self.early_shift.val();
        self.total.next = self.late_shift.val() + self.halvings.val().get_bits::<6>(0);
        self.late_product.next = self.product.val().get_bits::<62>(2);
        self.coarse.next = self.late_product.val() >> (self.total.val() & 56);
        self.bit_shift.next = self.total.val().get_bits::<3>(0);
        self.fine.next = self.coarse.val().get_bits::<47>(0) >> self.bit_shift.val();
        self.gradient.next = self.fine.val().get_bits::<40>(0).into();
    }
}
