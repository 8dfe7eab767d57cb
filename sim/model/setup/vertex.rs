//! Vertices in fixed point, and the checks that keep them in range.

use core::fmt;
use core::ops::RangeInclusive;

use verite_isa::Parameter;

/// Positions snap to this many steps a pixel.
pub const SUBPIXELS: i32 = 16;

/// Where x and y may lie, in pixels.
pub const COORDINATE_RANGE: RangeInclusive<i32> = -2047..=2048;

/// A value that a vertex may carry, in the order of the parameters that iterate them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Attribute {
    /// Depth, 0 to 65535.
    Z,
    /// The distance from the eye, above 0 and in any unit. Naming it turns perspective on.
    W,
    /// Diffuse red. Like all colours, alpha and fog, it runs from 0 to 255.
    R,
    /// Alpha.
    A,
    /// Diffuse green.
    G,
    /// Diffuse blue.
    B,
    /// Specular red.
    R2,
    /// Fog.
    F,
    /// Specular green.
    G2,
    /// Specular blue.
    B2,
    /// The texture's column, −32767 to 32767 texels.
    U,
    /// The texture's row, likewise.
    V,
}

impl Attribute {
    /// All twelve.
    pub const ALL: [Self; 12] = {
        use Attribute::*;
        [Z, W, R, A, G, B, R2, F, G2, B2, U, V]
    };

    /// The name in program text.
    pub const fn name(self) -> &'static str {
        [
            "z", "w", "r", "a", "g", "b", "r2", "f", "g2", "b2", "u", "v",
        ][self as usize]
    }

    /// The parameter that iterates it.
    pub const fn parameter(self) -> Parameter {
        Parameter::ALL[self as usize]
    }

    /// The values that it may take, or `None` for w, which need only be positive.
    pub const fn range(self) -> Option<RangeInclusive<i32>> {
        match self {
            Self::W => None,
            Self::Z => Some(0..=65535),
            // One texel short of the register's range, so that rounding errors cannot wrap.
            Self::U | Self::V => Some(-32767..=32767),
            _ => Some(0..=255),
        }
    }
}

impl From<Parameter> for Attribute {
    fn from(parameter: Parameter) -> Self {
        Self::ALL[parameter as usize]
    }
}

impl fmt::Display for Attribute {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

/// Why a value cannot be part of a vertex.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum VertexError {
    /// It is infinite, or not a number.
    NotFinite {
        /// `x`, `y` or the attribute's name.
        name: &'static str,
    },
    /// It is too small or too large.
    OutOfRange {
        /// `x`, `y` or the attribute's name.
        name: &'static str,
        /// What it may be.
        range: RangeInclusive<i32>,
    },
    /// w is zero or negative.
    WNotPositive,
}

impl fmt::Display for VertexError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::NotFinite { name } => write!(f, "{name} is not a finite number"),
            Self::OutOfRange { name, range } => {
                let (start, end) = (range.start(), range.end());
                write!(
                    f,
                    "{name} is out of range: it must lie from {start} to {end}"
                )
            }
            Self::WNotPositive => f.write_str("w is out of range: it must be greater than 0"),
        }
    }
}

impl core::error::Error for VertexError {}

/// A w of any size: mantissa · 2^exponent, with the mantissa's top bit set. Only the ratios of a
/// primitive's w values matter, so no fixed point would suit every scene.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Distance {
    pub exponent: i32,
    pub mantissa: u32,
}

impl Distance {
    /// `value` · 2^`exponent`, where `value` is not zero.
    fn new(value: u64, exponent: i32) -> Self {
        let zeros = value.leading_zeros();
        Self {
            exponent: exponent + 32 - zeros as i32,
            mantissa: (value << zeros >> 32) as u32,
        }
    }

    fn from_positive(value: f64) -> Self {
        const FRACTION_BITS: u32 = f64::MANTISSA_DIGITS - 1;
        const LOWEST_EXPONENT: i32 = f64::MIN_EXP - f64::MANTISSA_DIGITS as i32;
        // Above the subnormals, one step of the biased exponent stays behind as the hidden bit.
        let steps = (value.to_bits() >> FRACTION_BITS).saturating_sub(1);
        let mantissa = value.to_bits() - (steps << FRACTION_BITS);
        Self::new(mantissa, LOWEST_EXPONENT + steps as i32)
    }

    /// A normal float's biased exponents, and what that adds to one of these.
    const FLOAT: RangeInclusive<i32> = 1..=254;
    const FLOAT_BIAS: i32 = 31 + 127;

    pub fn fits_float(self) -> bool {
        Self::FLOAT.contains(&(self.exponent + Self::FLOAT_BIAS))
    }

    /// The bits of a normal float, rounded down.
    pub fn to_float(self) -> u32 {
        let biased =
            (self.exponent + Self::FLOAT_BIAS).clamp(*Self::FLOAT.start(), *Self::FLOAT.end());
        (biased as u32) << 23 | self.mantissa << 1 >> 9
    }

    /// The bits of a positive 16.16 number, rounded down.
    pub fn to_fixed(self) -> u32 {
        match -16 - self.exponent {
            ..=0 => i32::MAX as u32,
            shift => self.mantissa >> shift.min(31),
        }
    }
}

/// A position with some attributes, all in fixed point and in range.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Vertex {
    position: [i32; 2],
    /// One bit for each attribute.
    pub(super) named: u16,
    /// Each attribute but w, in its parameter's format.
    pub(crate) values: [i32; 12],
    pub(crate) w: Distance,
}

impl Vertex {
    /// A vertex at a position in pixels, snapped to the nearest 1/16.
    pub fn new(x: f64, y: f64) -> Result<Self, VertexError> {
        let snap = |name, value| to_fixed(name, value, COORDINATE_RANGE, SUBPIXELS);
        Self::from_subpixels(snap("x", x)?, snap("y", y)?)
    }

    /// A vertex at a position in 1/16 pixel.
    pub fn from_subpixels(x: i32, y: i32) -> Result<Self, VertexError> {
        let check = |name, value| in_range(name, value, COORDINATE_RANGE, SUBPIXELS);
        Ok(Self {
            position: [check("x", x)?, check("y", y)?],
            ..Self::default()
        })
    }

    /// The vertex with an attribute set, rounded to its parameter's format.
    #[inline(always)]
    pub fn with(self, attribute: Attribute, value: f64) -> Result<Self, VertexError> {
        let (name, one) = (attribute.name(), 1 << attribute.parameter().fraction_bits());
        match attribute.range() {
            Some(range) => self.with_fixed(attribute, to_fixed(name, value, range, one)?),
            None if !value.is_finite() => Err(VertexError::NotFinite { name }),
            None if value <= 0.0 => Err(VertexError::WNotPositive),
            None => Ok(self.with_w(Distance::from_positive(value))),
        }
    }

    /// The vertex with an attribute set from fixed point: 21.11 for z, and 16.16 for the others.
    #[inline(always)]
    pub fn with_fixed(mut self, attribute: Attribute, value: i32) -> Result<Self, VertexError> {
        let (name, one) = (attribute.name(), 1 << attribute.parameter().fraction_bits());
        match attribute.range() {
            Some(range) => {
                let value = in_range(name, value, range, one)?;
                self.values[attribute as usize] = match attribute.parameter().is_corrected() {
                    true => value,
                    // A display list holds 8.8. Rounding down keeps the nearest whole number.
                    false => value & !0xFF,
                };
                self.named |= 1 << attribute as u16;
                Ok(self)
            }
            None if value <= 0 => Err(VertexError::WNotPositive),
            None => Ok(self.with_w(Distance::new(value as u64, -16))),
        }
    }

    fn with_w(mut self, w: Distance) -> Self {
        self.w = w;
        self.named |= 1 << Attribute::W as u16;
        self
    }

    /// x and y, in 1/16 pixel.
    #[inline]
    pub fn position(&self) -> [i32; 2] {
        self.position
    }

    /// Whether the vertex carries an attribute.
    #[inline]
    pub fn names(&self, attribute: Attribute) -> bool {
        self.named >> attribute as u16 & 1 == 1
    }
}

/// Rounds to the nearest step, and ties upward, so that moving a shape never changes it.
#[inline]
fn to_fixed(
    name: &'static str,
    value: f64,
    range: RangeInclusive<i32>,
    one: i32,
) -> Result<i32, VertexError> {
    if !value.is_finite() {
        Err(VertexError::NotFinite { name })
    } else if value < f64::from(*range.start()) || value > f64::from(*range.end()) {
        Err(VertexError::OutOfRange { name, range })
    } else {
        // `floor` is a library call on processors that lack SSE4.
        let raised = value * f64::from(one) + 0.5;
        Ok(raised as i32 - i32::from(f64::from(raised as i32) > raised))
    }
}

#[inline]
fn in_range(
    name: &'static str,
    value: i32,
    range: RangeInclusive<i32>,
    one: i32,
) -> Result<i32, VertexError> {
    match (range.start() * one..=range.end() * one).contains(&value) {
        true => Ok(value),
        false => Err(VertexError::OutOfRange { name, range }),
    }
}
