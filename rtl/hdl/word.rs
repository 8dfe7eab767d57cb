//! Fixed-width integers backed by a `u64`.

use std::cmp::Ordering;
use std::fmt;
use std::ops::{Add, BitAnd, BitOr, BitXor, Mul, Neg, Not, Shl, Shr, Sub};

use rust_hdl::core::prelude::{Bits, Synth, TypeDescriptor, TypeKind, VCDValue, VerilogLiteral};

use super::Value;

/// An integer of 1 to 64 bits. All arithmetic wraps at that width, and both operands have it; the
/// only way to another width is [`get_bits`](Self::get_bits). A literal operand is a `usize`.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub struct Word<const N: usize, const SIGNED: bool>(
    /// Extended to 64 bits, by sign or by zero.
    u64,
);

/// An unsigned word.
pub type U<const N: usize> = Word<N, false>;
/// A signed word.
pub type S<const N: usize> = Word<N, true>;

impl<const N: usize, const SIGNED: bool> Word<N, SIGNED> {
    /// The low `N` bits of `bits`.
    #[inline(always)]
    pub const fn new(bits: u64) -> Self {
        let spare = 64 - N;
        if SIGNED {
            Self(((bits << spare) as i64 >> spare) as u64)
        } else {
            Self(bits << spare >> spare)
        }
    }

    /// The `N` bits, with zeros above them.
    #[inline(always)]
    pub const fn raw(self) -> u64 {
        U::<N>::new(self.0).0
    }

    /// `W` bits from `offset` up. Bits above the word's top repeat its sign, or are zero, so this
    /// slices, narrows and widens.
    #[inline(always)]
    pub fn get_bits<const W: usize>(self, offset: impl Place) -> Word<W, SIGNED> {
        Word::new((self >> offset).0)
    }

    /// One bit.
    #[inline(always)]
    pub fn get_bit(self, index: impl Place) -> bool {
        (self >> index).0 & 1 == 1
    }

    /// Whether any bit is set.
    #[inline(always)]
    pub fn any(self) -> bool {
        self.0 != 0
    }

    /// Whether every bit is set.
    #[inline(always)]
    pub fn all(self) -> bool {
        !(!self).any()
    }

    /// The same bits as a signed word.
    #[inline(always)]
    pub fn to_signed_bits(self) -> S<N> {
        Word::new(self.0)
    }
}

/// A bit position, a shift or an array index: a literal, or an unsigned word.
pub trait Place: Copy {
    /// The number that it stands for.
    fn place(self) -> usize;
}

impl Place for usize {
    #[inline(always)]
    fn place(self) -> usize {
        self
    }
}

impl<const N: usize> Place for U<N> {
    #[inline(always)]
    fn place(self) -> usize {
        self.0 as usize
    }
}

/// The same bits as an unsigned word.
#[inline(always)]
pub fn unsigned_cast<const N: usize>(word: S<N>) -> U<N> {
    Word::new(word.0)
}

/// Lets a `bool` be widened like a word.
pub trait BitAsWord {
    /// As [`Word::get_bits`].
    fn get_bits<const W: usize>(self, offset: usize) -> U<W>;
}

impl BitAsWord for bool {
    #[inline(always)]
    fn get_bits<const W: usize>(self, offset: usize) -> U<W> {
        U::<1>::new(self.into()).get_bits(offset)
    }
}

impl<const N: usize, const SIGNED: bool> From<usize> for Word<N, SIGNED> {
    #[inline(always)]
    fn from(literal: usize) -> Self {
        Self::new(literal as u64)
    }
}

macro_rules! operators {
    ($($trait:ident::$method:ident = $apply:ident),*) => {$(
        impl<const N: usize, const SIGNED: bool> $trait for Word<N, SIGNED> {
            type Output = Self;

            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                Self::new(self.0.$apply(other.0))
            }
        }

        impl<const N: usize, const SIGNED: bool> $trait<usize> for Word<N, SIGNED> {
            type Output = Self;

            #[inline(always)]
            fn $method(self, literal: usize) -> Self {
                self.$method(Self::from(literal))
            }
        }
    )*};
}

operators!(
    Add::add = wrapping_add,
    Sub::sub = wrapping_sub,
    Mul::mul = wrapping_mul,
    BitAnd::bitand = bitand,
    BitOr::bitor = bitor,
    BitXor::bitxor = bitxor
);

impl<const N: usize, const SIGNED: bool> Not for Word<N, SIGNED> {
    type Output = Self;

    #[inline(always)]
    fn not(self) -> Self {
        Self::new(!self.0)
    }
}

impl<const N: usize, const SIGNED: bool> Neg for Word<N, SIGNED> {
    type Output = Self;

    #[inline(always)]
    fn neg(self) -> Self {
        Self::new(self.0.wrapping_neg())
    }
}

impl<const N: usize, const SIGNED: bool, P: Place> Shl<P> for Word<N, SIGNED> {
    type Output = Self;

    #[inline(always)]
    fn shl(self, places: P) -> Self {
        let places = places.place();
        Self::new(if places < 64 { self.0 << places } else { 0 })
    }
}

/// Arithmetic on a signed word.
impl<const N: usize, const SIGNED: bool, P: Place> Shr<P> for Word<N, SIGNED> {
    type Output = Self;

    #[inline(always)]
    fn shr(self, places: P) -> Self {
        let places = places.place();
        if SIGNED {
            Self((self.0 as i64 >> places.min(63)) as u64)
        } else {
            Self(if places < 64 { self.0 >> places } else { 0 })
        }
    }
}

impl<const N: usize, const SIGNED: bool> PartialOrd for Word<N, SIGNED> {
    #[inline(always)]
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        if SIGNED {
            (self.0 as i64).partial_cmp(&(other.0 as i64))
        } else {
            self.0.partial_cmp(&other.0)
        }
    }
}

impl<const N: usize, const SIGNED: bool> PartialEq<usize> for Word<N, SIGNED> {
    #[inline(always)]
    fn eq(&self, literal: &usize) -> bool {
        *self == Self::from(*literal)
    }
}

impl<const N: usize, const SIGNED: bool> PartialOrd<usize> for Word<N, SIGNED> {
    #[inline(always)]
    fn partial_cmp(&self, literal: &usize) -> Option<Ordering> {
        self.partial_cmp(&Self::from(*literal))
    }
}

impl<const N: usize, const SIGNED: bool> fmt::Debug for Word<N, SIGNED> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{N}'h{:x}", self.raw())
    }
}

impl<const N: usize, const SIGNED: bool> Synth for Word<N, SIGNED> {
    const BITS: usize = N;

    fn descriptor() -> TypeDescriptor {
        let (letter, kind) = if SIGNED {
            ('S', TypeKind::Signed(N))
        } else {
            ('U', TypeKind::Bits(N))
        };
        let name = format!("{letter}{N}");
        TypeDescriptor { name, kind }
    }

    fn vcd(self) -> VCDValue {
        Bits::<N>::from(self.raw()).vcd()
    }

    fn verilog(self) -> VerilogLiteral {
        super::literal::<N>(&self)
    }
}

impl<const N: usize, const SIGNED: bool> Value for Word<N, SIGNED> {
    #[inline(always)]
    fn sample(&self, leaves: &mut Vec<u64>) {
        leaves.push(self.raw());
    }
}
