//! The wiki's formulas: from a parameter at the corners to its start value and gradients.

use verite_hdl::*;

use super::fetch::{Turn, Values};
use super::product::Product;
use super::weigher::{Sizes, Weight, Weights};
use crate::engine::Kind;

/// A turn, with what the later stages need of its triangle.
#[apply(bundle)]
pub struct Tag {
    pub turn: Turn,
    pub sizes: Sizes,
    /// With stock slopes, how far the long edge strays to the left on each row, as 16.32.
    pub stray: U<16>,
    /// It moves by whole pixels, which makes every fx a number of sixteenths.
    pub has_whole_slope: bool,
}

/// From a turn until its change has been weighed.
const WEIGHING: usize = 1 + Product::LATENCY;

/// Makes a gradient a cycle. Across, that is how far the middle corner is off the long edge, over
/// the widest row. Along, it is the change over the length, and the start value comes with it.
#[apply(block)]
pub struct Draft {
    pub rst: Input<bool>,
    pub turn: Inlet<Turn, Always>,
    pub values: Input<Values>,
    pub weights: Input<Weights>,
    pub long_slope: Input<Fixed<48, 32>>,
    #[new(Self::LATENCY - 1)]
    pub tag: LateOutlet<Tag>,
    /// The gradient is `product` / 2^(`shift` - 21).
    pub product: OutputWire<Fixed<64, 31>>,
    #[new(Self::LATENCY)]
    pub shift: LateOutput<U<6>>,
    #[new(1 + Product::LATENCY)]
    pub start: LateOutput<S<32>>,

    taken: Stream<Reg<Turn>, Reg<bool>, Always>,
    sizes: Reg<Sizes>,
    slope_fraction: Reg<U<32>>,
    is_along: Wire<bool>,
    change: Reg<S<33>>,
    weight: Reg<Weight>,
    weighed: Product,
    first: Reg<S<32>>,
    /// Adding this subtracts the middle corner and 1, so the sum's complement is the offset.
    complement: Reg<S<32>>,
    #[new(WEIGHING - 1)]
    base: Delay<S<33>>,
    /// With one more bit, whose carry rounds.
    sum: Reg<S<34>>,
    #[new(WEIGHING)]
    late_change: Delay<S<33>>,
    #[new(WEIGHING + 1)]
    late_is_along: Delay<bool>,
    #[new(WEIGHING + 2)]
    gain: Delay<Weight>,
    operand: Reg<S<33>>,
    gained: Product,
}

impl Draft {
    pub const LATENCY: usize = WEIGHING + 2 + Product::LATENCY;
}

#[apply(logic)]
impl Logic for Draft {
    #[hdl_gen]
    fn update(&mut self) {
        self.is_along.next = self.turn.val().is_along;
        self.taken.next = self.turn.val();
        self.taken.valid.next = self.turn.valid.val() && !self.rst.val();
        self.sizes.next = self.weights.val().sizes;
        self.slope_fraction.next = self.long_slope.val().get_bits::<32>(0).into();
        self.tag.valid.next = self.taken.valid.val();
        self.tag.next.turn = self.taken.val();
        self.tag.next.sizes = self.sizes.val();
        self.tag.next.stray = self.slope_fraction.val().get_bits::<16>(0);
        comment!("No height is so great that a fraction could lie in the lower half alone.");
        self.tag.next.has_whole_slope = !self.slope_fraction.val().get_bits::<16>(16).any();

        self.change.next =
            self.values.val().last.get_bits::<33>(0) - self.values.val().first.get_bits::<33>(0);
        self.first.next = self.values.val().first;
        self.late_is_along.next = self.is_along.val();
        if self.is_along.val() {
            self.complement.next = 0.into();
            self.gain.next = self.weights.val().along;
            self.shift.next = self.weights.val().sizes.length.get_bits::<6>(0) + 16;
            comment!("The engine corrects all but colours, if it has a lead and a gradient.");
            self.weight.next = 0.into();
            if self.turn.val().is_colour
                || self.turn.val().kind == Kind::Line
                || self.weights.val().sizes.is_short
            {
                self.weight.next = self.weights.val().lead;
            }
        } else {
            self.complement.next = !self.values.val().middle;
            self.gain.next = self.weights.val().across;
            self.shift.next = self.weights.val().sizes.width;
            self.weight.next = self.weights.val().rise;
        }

        self.weighed.change.next = self.change.val();
        self.weighed.weight.next = self.weight.val();
        self.base.next =
            self.first.val().get_bits::<33>(0) + self.complement.val().get_bits::<33>(0);
        self.sum.next = ((self.base.val().get_bits::<34>(0) << 1) | 1)
            + self.weighed.product.val().get_bits::<34>(30);
        self.start.next = self.sum.val().get_bits::<32>(1);

        self.late_change.next = self.change.val();
        self.operand.next = !self.sum.val().get_bits::<33>(1);
        if self.late_is_along.val() {
            self.operand.next = self.late_change.val();
        }
        self.gained.change.next = self.operand.val();
        self.gained.weight.next = self.gain.val();
        self.product.next = self.gained.product.val();
    }
}
