//! Q, U and V at the corners, with perspective on. Only their ratios show, so all three are scaled
//! together to fill their registers.

use super::shape::{Shape, Slopes, bit_length};
use crate::divide::Reciprocal;
use verite_isa::Parameter;

/// The most doublings by which one corner counts as further away than another.
const MOST_DEPTH: i32 = 17;

/// What multiplies each corner's 1, u and v: `mantissa` / 2^`shift`.
pub(super) struct Lens {
    mantissas: [i32; 3],
    shifts: [i32; 3],
}

impl Lens {
    /// Nothing if w counts as constant.
    pub fn new(shape: &Shape) -> Option<Self> {
        let distances = shape.corners.map(|corner| {
            let reciprocal = Reciprocal::of((corner.w.mantissa >> 1) as i32);
            (reciprocal.mantissa, corner.w.exponent)
        });
        let limit = depth_limit(shape);
        if limit < 0 || distances == [distances[0]; 3] {
            return None;
        }
        let [mantissas, exponents] = [distances.map(|d| d.0), distances.map(|d| d.1)];
        let nearest = exponents[0].min(exponents[1]).min(exponents[2]);
        let depths = exponents.map(|exponent| (exponent - nearest).min(limit));
        let mut halvings = 0;
        for ((corner, mantissa), depth) in shape.corners.iter().zip(mantissas).zip(depths) {
            for texels in [Parameter::U, Parameter::V].map(|p| corner.values[p as usize]) {
                // An eighth more is room for the bits that this leaves out, and for errors.
                let reach = ((texels ^ (texels >> 31)) >> 19) * (mantissa + (mantissa >> 3));
                halvings = halvings.max(bit_length(reach as u32 >> 22) - depth);
            }
        }
        let shifts = depths.map(|depth| 10 + depth + halvings);
        Some(Self { mantissas, shifts })
    }

    #[inline(always)]
    pub fn scaled(&self, values: [i32; 3]) -> [i32; 3] {
        let scaled =
            |i: usize| (i64::from(values[i]) * i64::from(self.mantissas[i])) >> self.shifts[i];
        [scaled(0) as i32, scaled(1) as i32, scaled(2) as i32]
    }

    /// Whether, after more halvings, a corner's Q is so small that rounding could take it to zero.
    pub fn is_faint(&self, shape: &Shape, halvings: i32) -> bool {
        let (length, width) = (bit_length(shape.length), shape.width_bits());
        // Errors add up with each row and column, and the bias for fx moves a sample outward.
        let mut safe = (30 - length).min(23);
        if shape.is_wide() {
            safe = safe.min(29 - width).min(9 + width);
        }
        self.shifts.iter().any(|shift| shift - 10 + halvings > safe)
    }
}

/// A sample may lie just outside a triangle, whose edges stray. Beyond this many doublings of w,
/// Q could be negative there.
fn depth_limit(shape: &Shape) -> i32 {
    let slope_bits = match shape.slopes {
        _ if shape.area == 0 => return MOST_DEPTH,
        Slopes::Exact => 32,
        Slopes::Stock => 16,
    };
    MOST_DEPTH.min(slope_bits - 3 + shape.width_bits() - bit_length(shape.length))
}
