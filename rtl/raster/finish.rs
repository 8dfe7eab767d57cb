//! Rounds each plane, and pairs the parameters up as writes.

use verite_hdl::*;

use super::draft::Tag;
use crate::Config;
use crate::engine::{Bank, Kind, Scale, Write};

/// From a turn along until the drift of the turn before it is known.
const DRIFTING: usize = Scale::latency(Config::V2200) - 1;
/// From a turn to its rounded gradient.
const ROUNDING: usize = DRIFTING + 4;

/// Gives three writes for each pair: the gradients across, those along, and the start values. One
/// that the type does not need has no half.
#[apply(block)]
pub struct Finish {
    pub rst: Input<bool>,
    pub tag: Inlet<Tag, Always>,
    pub gradient: Input<Fixed<40, 8>>,
    pub start: Input<S<32>>,
    pub is_upward: Input<bool>,
    pub write: Outlet<Write, Always>,

    /// The gradient along follows the edge that the engine walks, not the true one.
    #[new(Config::V2200, false)]
    strayed: Scale,
    #[new(DRIFTING)]
    drifting: Delay<Tag>,
    #[new(DRIFTING)]
    early_is_upward: Delay<bool>,
    is_drifting: Wire<bool>,
    is_negated: Wire<bool>,
    drift: Reg<S<25>>,
    /// What rounds, and the 1 that completes a negation.
    nudge: Reg<S<25>>,
    addend: Reg<S<25>>,
    #[new(ROUNDING - 2)]
    late_gradient: Delay<Fixed<40, 8>>,
    sum: Wire<S<41>>,
    unclamped: Reg<S<33>>,
    rounded: Reg<S<32>>,
    #[new(ROUNDING)]
    rounding: DelayedStream<Tag>,
    #[new(ROUNDING - DRIFTING)]
    late_is_upward: Delay<bool>,

    /// The engine cuts fx to 16 bits, and rounds both of its corrections down.
    allowance: Reg<S<17>>,
    offset: Wire<S<17>>,
    bias: Reg<S<17>>,
    was_level: Reg<bool>,
    /// A flat plane that errs upward needs no bias, and so comes out unchanged.
    is_exact: Reg<bool>,
    #[new(ROUNDING + 1)]
    late_start: Delay<S<32>>,
    biased: Reg<S<32>>,

    #[new(2)]
    even_gradient: Delay<S<32>>,
    #[new(2)]
    even_start: Delay<S<32>>,
    /// The pair's turns ended two cycles ago.
    #[new(2)]
    has_starts: ClearedDelay<bool>,
    #[new(2)]
    starting: Delay<Tag>,
    kind: Wire<Kind>,
    is_needed: Wire<bool>,
}

impl Finish {
    /// From a pair's first turn to its first write. The others come 1 and 3 cycles later.
    pub const LATENCY: usize = ROUNDING + 3;
}

#[apply(logic)]
impl Logic for Finish {
    #[hdl_gen]
    fn update(&mut self) {
        self.strayed.value.next = self.gradient.val().get_bits::<48>(8) << 16;
        self.strayed.fraction.next = self.tag.val().stray.get_bits::<17>(0).into();
        self.drifting.next = self.tag.val();
        self.early_is_upward.next = self.is_upward.val();
        self.is_drifting.next = self.drifting.val().turn.is_along
            && self.drifting.val().sizes.is_stock
            && self.drifting.val().sizes.is_wide;
        self.is_negated.next = self.is_drifting.val() && !self.drifting.val().sizes.leftward;
        self.drift.next = 0.into();
        if self.is_drifting.val() {
            self.drift.next = self.strayed.product.val().get_bits::<25>(24)
                ^ self
                    .is_negated
                    .val()
                    .get_bits::<25>(Repeated)
                    .to_signed_bits();
        }
        self.nudge.next = (self.is_negated.val().get_bits::<25>(0) | 128).into();
        if self.early_is_upward.val() {
            self.nudge.next = 255.into();
            if self.is_negated.val() {
                self.nudge.next = 256.into();
            }
        }
        self.addend.next = self.drift.val() + self.nudge.val();
        self.late_gradient.next = self.gradient.val();
        self.sum.next =
            self.late_gradient.val().get_bits::<41>(0) + self.addend.val().get_bits::<41>(0);
        self.unclamped.next = self.sum.val().get_bits::<33>(8);
        self.rounded.next = self.unclamped.val().get_bits::<32>(Saturated);
        Stream::join(&mut self.tag, &mut self.rounding);
        self.late_is_upward.next = self.early_is_upward.val();

        comment!("The turn across finds the allowance, and the turn along adds it to the start.");
        if !self.rounding.val().sizes.is_wide
            || self.rounding.val().has_whole_slope
            || self.rounding.val().turn.is_colour
        {
            self.allowance.next = 0.into();
        } else if self.late_is_upward.val() {
            self.allowance.next = (self.rounded.val().get_bits::<17>(15)
                ^ self.rounded.val().get_bits::<17>(31))
                & 0x7FFF;
        } else {
            self.allowance.next = self.rounded.val().get_bits::<17>(17);
        }
        comment!("The output truncates z and colours, so they get a half.");
        if self.late_is_upward.val() {
            self.offset.next = 64.into();
        } else if self.rounding.val().turn.is_texture {
            self.offset.next = 0.into();
        } else if self.rounding.val().turn.is_colour {
            self.offset.next = 0x8000.into();
        } else {
            self.offset.next = 0x400.into();
        }
        self.bias.next = self.allowance.val() + self.offset.val();
        self.was_level.next = !self.rounded.val().any();
        self.is_exact.next =
            self.late_is_upward.val() && self.was_level.val() && !self.rounded.val().any();
        self.late_start.next = self.start.val();
        self.biased.next = self.late_start.val()
            + (self.bias.val().get_bits::<32>(0)
                & !self
                    .is_exact
                    .val()
                    .get_bits::<32>(Repeated)
                    .to_signed_bits());

        self.even_gradient.next = self.rounded.val();
        self.even_start.next = self.biased.val();
        self.starting.next = self.rounding.val();
        self.has_starts.next = self.rounding.valid.val()
            && self.rounding.val().turn.is_odd
            && self.rounding.val().turn.is_along;
        self.kind.next = self.rounding.val().turn.kind;
        self.is_needed.next = self.kind.val() == Kind::Triangle
            || (self.rounding.val().turn.is_along && self.kind.val() != Kind::Dot);
        self.write.valid.next = !self.rst.val()
            && (self.has_starts.val()
                || (self.rounding.valid.val() && self.rounding.val().turn.is_odd));
        if self.has_starts.val() {
            self.write.next.bank = Bank::Start;
            self.write.next.pair = self.starting.val().turn.pair;
            self.write.next.to_even = self.starting.val().turn.to_even;
            self.write.next.to_odd = self.starting.val().turn.to_odd;
            self.write.next.even = self.even_start.val().into();
            self.write.next.odd = self.biased.val().into();
        } else {
            self.write.next.bank = Bank::Span;
            if self.rounding.val().turn.is_along && self.kind.val() != Kind::Span {
                self.write.next.bank = Bank::Edge;
            }
            self.write.next.pair = self.rounding.val().turn.pair;
            self.write.next.to_even = self.is_needed.val() && self.rounding.val().turn.to_even;
            self.write.next.to_odd = self.is_needed.val() && self.rounding.val().turn.to_odd;
            self.write.next.even = self.even_gradient.val().into();
            self.write.next.odd = self.rounded.val().into();
        }
    }
}
