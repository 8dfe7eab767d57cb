//! The four quotients that all of a primitive's planes share.

use verite_hdl::*;

use super::divider::{Divider, division_latency};
use super::relay::{PERIOD, Relay};
use super::shape::Measures;
use super::sorting::Course;

/// A number from 0 to 1, both included.
pub type Weight = UFixed<32, 31>;

/// How large a primitive is.
#[apply(bundle)]
pub struct Sizes {
    /// The bits of the length.
    pub length: U<5>,
    /// 16 more than the bits that the area has beyond those.
    pub width: U<6>,
    pub has_area: bool,
    /// It has one sample along at most, and so needs no gradient that way.
    pub is_short: bool,
    /// If Q is halved no more often than this, rounding to the nearest cannot take it to zero.
    pub safe_halvings: U<5>,
    /// The widest row is more than a pixel, and surely so from 2.
    pub is_wide: bool,
    pub is_stock: bool,
    pub leftward: bool,
}

#[apply(bundle)]
pub struct Weights {
    /// How far along the first sample and the middle corner lie.
    pub lead: Weight,
    pub rise: Weight,
    /// One pixel over the length, times 2^(`sizes.length` - 5).
    pub along: Weight,
    /// One pixel over the widest row, times 2^(`sizes.width` - 21).
    pub across: Weight,
    pub sizes: Sizes,
}

/// The bits of the length and of the area.
#[apply(bundle)]
pub struct Normalised {
    pub length: U<5>,
    pub area: U<6>,
    pub course: Course,
}

const DIGITS: usize = 2;
/// From the normalised length and area to the last of the sizes, which comes 2 cycles after the others.
const SIZING: usize = 4;

/// Normalises the length and the area for a period, and divides for two more. Its outputs hold
/// until the next primitive's come.
#[apply(block)]
pub struct Weigher {
    pub rst: Input<bool>,
    pub measures: Inlet<Measures, Always>,
    pub sizes: Output<Sizes>,
    pub weights: OutputWire<Weights>,

    held: Reg<Measures>,
    #[new(PERIOD)]
    is_normalised: ClearedDelay<bool>,
    length: Reg<U<16>>,
    area: Reg<U<32>>,
    length_bits: Reg<U<5>>,
    area_bits: Reg<U<6>>,
    normalised: Reg<Normalised>,
    /// Errors add up with each row and column, and the bias for fx moves a sample outward.
    safe_along: Reg<U<6>>,
    safe_across: Reg<U<6>>,
    #[new(SIZING)]
    has_sizes: ClearedDelay<bool>,
    #[new(division_latency(DIGITS) - SIZING)]
    waiting: Relay<Sizes>,

    #[new(DIGITS)]
    lead: Divider<16>,
    #[new(DIGITS)]
    rise: Divider<16>,
    #[new(DIGITS)]
    along: Divider<16>,
    #[new(DIGITS)]
    across: Divider<32>,
}

impl Weigher {
    /// From the measures to `sizes`, and to `weights`.
    pub const SIZES_LATENCY: usize = PERIOD + 2;
    pub const LATENCY: usize = PERIOD + division_latency(DIGITS);
}

#[apply(logic)]
impl Logic for Weigher {
    #[hdl_gen]
    fn update(&mut self) {
        if !self.length.val().get_bit(15) {
            self.length.next = self.length.val() << 1;
            self.length_bits.next = self.length_bits.val() - 1;
        }
        if !self.area.val().get_bits::<2>(30).any() {
            self.area.next = self.area.val() << 2;
            self.area_bits.next = self.area_bits.val() - 2;
        } else if !self.area.val().get_bit(31) {
            self.area.next = self.area.val() << 1;
            self.area_bits.next = self.area_bits.val() - 1;
        }
        self.is_normalised.next = self.measures.valid.val();
        if self.measures.valid.val() {
            self.held.next = self.measures.val();
            self.length.next = self.measures.val().length.into();
            self.area.next = self.measures.val().area.into();
            self.length_bits.next = 16.into();
            self.area_bits.next = 32.into();
        }

        self.has_sizes.next = self.is_normalised.val();
        if self.is_normalised.val() {
            self.normalised.next.length = self.length_bits.val();
            self.normalised.next.area = self.area_bits.val();
            self.normalised.next.course = self.held.val().course;
        }
        self.sizes.next.length = self.normalised.val().length;
        self.sizes.next.width =
            self.normalised.val().area + 16 - self.normalised.val().length.get_bits::<6>(0);
        self.sizes.next.is_wide =
            self.normalised.val().area >= self.normalised.val().length.get_bits::<6>(0) + 5;
        self.sizes.next.has_area = self.normalised.val().area.any();
        self.sizes.next.is_stock = self.normalised.val().course.style.is_stock;
        self.sizes.next.leftward = self.normalised.val().course.leftward;
        self.sizes.next.is_short = self.normalised.val().length < 5;
        self.safe_along.next = -self.sizes.val().length.get_bits::<6>(0) + 30;
        if self.sizes.val().length < 7 {
            self.safe_along.next = 23.into();
        }
        if !self.sizes.val().is_wide {
            self.safe_across.next = 23.into();
        } else if self.sizes.val().width < 26 {
            self.safe_across.next = self.sizes.val().width - 7;
        } else {
            self.safe_across.next = -self.sizes.val().width + 45;
        }
        self.sizes.next.safe_halvings = self.safe_along.val().get_bits::<5>(0);
        if self.safe_across.val() < self.safe_along.val() {
            self.sizes.next.safe_halvings = self.safe_across.val().get_bits::<5>(0);
        }
        self.waiting.early.next = self.sizes.val();
        self.waiting.early.valid.next = self.has_sizes.val();

        comment!("With 31 fraction bits, each dividend starts one bit down.");
        self.lead.start.next = self.is_normalised.val();
        self.lead.is_negative.next = false;
        self.lead.high.next = self.held.val().reach.get_bits::<16>(1);
        self.lead.low.next = self.held.val().reach.get_bits::<16>(0) << 15;
        self.lead.divisor.next = self.held.val().length.into();
        self.rise.start.next = self.is_normalised.val();
        self.rise.is_negative.next = false;
        self.rise.high.next = self.held.val().rise.get_bits::<16>(1);
        self.rise.low.next = self.held.val().rise.get_bits::<16>(0) << 15;
        self.rise.divisor.next = self.held.val().length.into();
        self.along.start.next = self.is_normalised.val();
        self.along.is_negative.next = false;
        self.along.high.next = self
            .held
            .val()
            .length
            .get_bits::<12>(4)
            .any()
            .get_bits::<16>(0)
            << 14;
        self.along.low.next = 0.into();
        self.along.divisor.next = self.length.val();
        self.across.start.next = self.is_normalised.val();
        self.across.is_negative.next = false;
        self.across.high.next = self.length.val().get_bits::<32>(0) << 14;
        self.across.low.next = 0.into();
        self.across.divisor.next = self.area.val();

        self.weights.next.lead = self.lead.quotient.val().get_bits::<32>(0).into();
        self.weights.next.rise = self.rise.quotient.val().get_bits::<32>(0).into();
        self.weights.next.along = self.along.quotient.val().get_bits::<32>(0).into();
        self.weights.next.across = self.across.quotient.val().get_bits::<32>(0).into();
        self.weights.next.sizes = self.waiting.late.val();
    }
}
