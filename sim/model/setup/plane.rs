//! From a parameter's values at the corners to its start value and gradients.

use super::shape::{Shape, bit_length};
use verite_isa::{Parameter, Primitive};

/// The fraction bits of a weight.
const WEIGHT_BITS: u32 = 31;
/// The bits that a gradient keeps below its register's, until it is rounded.
const GUARD_BITS: i32 = 8;
/// No gradient's size has more bits.
const GRADIENT_BITS: i32 = 31;
/// The most halvings of Q, U and V, before a sliver's gradients are saturated instead.
pub(super) const MOST_HALVINGS: i32 = 5;

/// A quotient from 0 to 1, rounded down. It is 0 if the divisor is.
#[inline]
fn weight(dividend: u32, divisor: u32) -> u32 {
    match divisor {
        0 => 0,
        // Two steps need no more than a 32-bit processor has.
        1..0x1_0000 => {
            let high = dividend << (WEIGHT_BITS - 16);
            ((high / divisor) << 16) | (((high % divisor) << 16) / divisor)
        }
        _ => ((u64::from(dividend) << WEIGHT_BITS) / u64::from(divisor)) as u32,
    }
}

/// The four quotients that all of a primitive's planes share.
pub(super) struct Weights {
    /// How far along the first sample lies.
    lead: u32,
    /// How far along the middle corner lies.
    rise: u32,
    /// One pixel over the length.
    along: Gain,
    /// One pixel over the widest row.
    across: Gain,
}

/// `factor` / 2^`shift`.
#[derive(Clone, Copy)]
struct Gain {
    factor: u32,
    shift: i32,
}

impl Weights {
    pub fn new(shape: &Shape) -> Self {
        let normalised = |value: u32| value.unbounded_shl(value.leading_zeros());
        let length = normalised(shape.length);
        Self {
            lead: weight(shape.lead.min(shape.length), shape.length),
            rise: weight(shape.rise, shape.length),
            along: Gain {
                factor: if shape.is_short() {
                    0
                } else {
                    weight(1 << 15, length >> 16)
                },
                shift: 26 + bit_length(shape.length),
            },
            across: Gain {
                factor: weight(length >> 1, normalised(shape.area)),
                shift: 26 + shape.width_bits(),
            },
        }
    }
}

/// A change for each pixel, as `product` / 2^`shift`.
#[derive(Clone, Copy)]
pub(super) struct Gradient {
    product: i64,
    shift: i32,
}

impl Gradient {
    #[inline(always)]
    fn new(change: i64, Gain { factor, shift }: Gain) -> Self {
        let product = change * i64::from(factor);
        Self { product, shift }
    }

    /// How often it must be halved to fit its register.
    #[inline(always)]
    pub fn excess(self) -> i32 {
        // No shift is so short that the lower word could matter.
        let high = (self.product >> 32) as i32;
        let size = (high ^ (high >> 31)) as u32;
        bit_length(size >> (self.shift + GRADIENT_BITS - 32).min(31))
    }

    #[inline(always)]
    fn with_guard_bits(self, halvings: i32) -> i64 {
        self.product >> (self.shift + halvings - GUARD_BITS)
    }
}

/// A plane before it is fitted to the registers. It follows the wiki's formulas.
#[derive(Clone, Copy)]
pub(super) struct Draft {
    parameter: Parameter,
    start: i32,
    pub along: Gradient,
    pub across: Gradient,
}

/// How a [`Draft`] is brought into the registers. Gradients that are halved more often than the
/// start value sample the plane nearer to the first corner, so values stay between the corners'.
#[derive(Clone, Copy)]
pub(super) struct Fit {
    /// The halvings of each of the three.
    pub start: i32,
    pub along: i32,
    pub across: i32,
    /// Whether to err upward, so that no sample is below the true plane.
    pub is_upward: bool,
}

/// One parameter over a [`Shape`], in its register's format. The gradients are per pixel.
#[derive(Clone, Copy, Debug)]
pub(super) struct Plane {
    pub start: i32,
    pub along: i32,
    pub across: i32,
}

impl Draft {
    #[inline(always)]
    pub fn new(shape: &Shape, weights: &Weights, parameter: Parameter, values: [i32; 3]) -> Self {
        let [first, middle, last] = values.map(i64::from);
        let change = last - first;
        let at = |weight: u32| {
            first + ((change * i64::from(weight) + (1 << (WEIGHT_BITS - 1))) >> WEIGHT_BITS)
        };
        // A line is loaded with its first pixel's position, which leaves nothing to correct.
        let engine_leads =
            parameter.is_corrected() && shape.primitive != Primitive::Line && !shape.is_short();
        Self {
            parameter,
            start: (if engine_leads {
                first
            } else {
                at(weights.lead)
            }) as i32,
            along: Gradient::new(change, weights.along),
            across: Gradient::new(middle - at(weights.rise), weights.across),
        }
    }

    #[inline(always)]
    pub fn fitted(&self, shape: &Shape, fit: Fit) -> Plane {
        let rounded = |gradient: i64| {
            let most = (1 << GUARD_BITS) - 1;
            let rounded =
                (gradient + if fit.is_upward { most } else { most / 2 + 1 }) >> GUARD_BITS;
            rounded.clamp(i32::MIN.into(), i32::MAX.into()) as i32
        };
        let across = self.across.with_guard_bits(fit.across);
        // The edge gradient follows the edge that the engine walks, not the true one.
        let drift = ((across >> GUARD_BITS) * i64::from(shape.stray())) >> (32 - GUARD_BITS);
        let drift = if shape.is_leftward() { drift } else { -drift };
        let along = rounded(self.along.with_guard_bits(fit.along) + drift);
        let across = rounded(across);

        // The engine cuts fx to 16 bits, and rounds both of its corrections down.
        let step = if shape.is_wide() && !shape.has_whole_slope() {
            across
        } else {
            0
        };
        let bias = match self.parameter {
            _ if fit.is_upward && along | across == 0 => 0,
            _ if fit.is_upward => 64 + ((step ^ (step >> 31)) >> 15 & 0x7FFF),
            Parameter::Q | Parameter::U | Parameter::V => step >> 17,
            // The output truncates.
            Parameter::Z => (1 << 10) + (step >> 17),
            _ => 1 << 15,
        };
        Plane {
            start: (self.start >> fit.start) + bias,
            along,
            across,
        }
    }
}
