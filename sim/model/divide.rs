//! The perspective divide of `docs/divide.md`.

/// T(i) above T(i) − T(i + 1), so that one look-up gives both.
static TABLE: [u32; 256] = {
    const fn entry(i: usize) -> u32 {
        let divisor = 256 + i as u32;
        ((1 << 28) + divisor / 2) / divisor
    }
    let mut table = [0; 256];
    let mut i = 0;
    while i < table.len() {
        table[i] = (entry(i) - LOWEST_ENTRY) << DROP_BITS | (entry(i) - entry(i + 1));
        i += 1;
    }
    table
};
const LOWEST_ENTRY: u32 = 1 << 19;
const DROP_BITS: u32 = 12;

/// The reciprocal of one Q, which U and V share.
#[derive(Clone, Copy, Debug)]
pub(super) struct Reciprocal {
    /// From 2¹⁵ to 2¹⁶.
    pub mantissa: i32,
    exponent: u32,
}

impl Reciprocal {
    #[inline]
    pub(super) fn of(q: i32) -> Self {
        let divisor = q.max(1) as u32;
        let zeros = divisor.leading_zeros();
        let normal = divisor << zeros;
        let (i, t) = (normal >> 23 & 0xFF, normal >> 12 & 0x7FF);
        let packed = TABLE[i as usize];
        let entry = (packed >> DROP_BITS) + LOWEST_ENTRY;
        let drop = packed % (1 << DROP_BITS);
        Self {
            mantissa: (((entry << 11) - drop * t + (1 << 14)) >> 15) as i32,
            exponent: 31 - zeros,
        }
    }

    #[inline]
    pub(super) fn times(self, u: i32) -> i32 {
        let quotient = (i64::from(u) * i64::from(self.mantissa)) << 8 >> self.exponent;
        quotient.clamp(i32::MIN.into(), i32::MAX.into()) as i32
    }
}

/// A 16.16 `u` divided by an 8.24 `q`, as 16.16, bit for bit as the engine does it.
#[inline]
pub fn divide(u: i32, q: i32) -> i32 {
    Reciprocal::of(q).times(u)
}
