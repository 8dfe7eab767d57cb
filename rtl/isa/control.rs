//! The flag words: DrawCtl, dX and the fault port.

use core::ops::BitOr;

/// The value of `%40`, which says what is shadowed and what is iterated.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct DrawCtl(pub u32);

impl DrawCtl {
    /// Writes to `%128..%175` also reach the engine. This is a code in bits 3:0, not a flag.
    pub const SHADOW: Self = Self(0xB);
    /// Iterate Z.
    pub const Z: Self = Self(1 << 4);
    /// Iterate Q, and divide U and V by it.
    pub const Q: Self = Self(1 << 5);
    /// Iterate U.
    pub const U: Self = Self(1 << 6);
    /// Iterate V.
    pub const V: Self = Self(1 << 7);
    /// Iterate R, G and B.
    pub const DIFFUSE: Self = Self(1 << 8);
    /// Iterate R2, G2 and B2.
    pub const SPECULAR: Self = Self(1 << 9);
    /// Iterate A.
    pub const ALPHA: Self = Self(1 << 10);
    /// Iterate F.
    pub const FOG: Self = Self(1 << 11);
    /// A write to one component of a colour reaches all three.
    pub const MONO: Self = Self(1 << 12);
    /// Slot 15 holds 16 more fraction bits of each slope.
    pub const EXACT: Self = Self(1 << 16);

    /// Each setting with its name in program text.
    pub const NAMED: [(&str, Self); 11] = [
        ("shadow", Self::SHADOW),
        ("z", Self::Z),
        ("q", Self::Q),
        ("u", Self::U),
        ("v", Self::V),
        ("diffuse", Self::DIFFUSE),
        ("specular", Self::SPECULAR),
        ("alpha", Self::ALPHA),
        ("fog", Self::FOG),
        ("mono", Self::MONO),
        ("exact", Self::EXACT),
    ];

    /// The position of a flag's bit.
    pub const fn bit(self) -> usize {
        self.0.trailing_zeros() as usize
    }

    /// Whether one of the [`NAMED`](Self::NAMED) settings is on.
    #[inline]
    pub const fn has(self, setting: Self) -> bool {
        let mask = if setting.0 == Self::SHADOW.0 {
            0xF
        } else {
            setting.0
        };
        self.0 & mask == setting.0
    }
}

impl BitOr for DrawCtl {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

/// What a launch draws.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Primitive {
    /// The pixels between the long edge and the two short ones.
    Triangle,
    /// One pixel a row, on the long edge.
    Line,
    /// One row, from XTop to XMid.
    Span,
    /// One pixel.
    Dot,
    /// One pixel a row, just outside the long edge, with its coverage.
    AaEdge,
}

impl Primitive {
    /// All five, in the order of their codes. Codes 5 to 7 are reserved.
    pub const ALL: [Self; 5] = [
        Self::Triangle,
        Self::Line,
        Self::Span,
        Self::Dot,
        Self::AaEdge,
    ];

    /// The name in program text.
    pub const fn name(self) -> &'static str {
        ["triangle", "line", "span", "dot", "aaedge"][self as usize]
    }
}

/// The value of dX: the primitive's type and orientation.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Dx(pub u32);

impl Dx {
    /// The bit that exchanges x and y in the fragments.
    pub const SWAPXY_BIT: u32 = 0;
    /// The lowest of the three bits of the type's code.
    pub const TYPE_BIT: u32 = 1;
    /// The bit that puts the long edge on the right, so that spans run leftward.
    pub const LEFTWARD_BIT: u32 = 31;

    /// Packs the three fields.
    pub const fn new(primitive: Primitive, leftward: bool, swapxy: bool) -> Self {
        Self(
            (leftward as u32) << Self::LEFTWARD_BIT
                | (primitive as u32) << Self::TYPE_BIT
                | (swapxy as u32) << Self::SWAPXY_BIT,
        )
    }

    /// The type, or `None` for a reserved code.
    #[inline]
    pub fn primitive(self) -> Option<Primitive> {
        let code = (self.0 >> Self::TYPE_BIT) & 7;
        Primitive::ALL.get(code as usize).copied()
    }

    /// Whether the long edge is on the right.
    #[inline]
    pub const fn leftward(self) -> bool {
        (self.0 >> Self::LEFTWARD_BIT) & 1 == 1
    }

    /// Whether X is the major direction.
    #[inline]
    pub const fn swapxy(self) -> bool {
        (self.0 >> Self::SWAPXY_BIT) & 1 == 1
    }
}

/// The value of the `fault` port. A bit stays set until reset.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Faults(pub u8);

impl Faults {
    /// A `tri` executed with shadowing off.
    pub const UNSHADOWED: Self = Self(1 << 0);
    /// An opcode or a primitive type was unknown.
    pub const UNKNOWN: Self = Self(1 << 1);
    /// A `fill` came too soon after a `tri`.
    pub const HAZARD: Self = Self(1 << 2);
    /// A display list had an unknown packet.
    pub const PACKET: Self = Self(1 << 3);
    /// It had an unknown version, or none.
    pub const VERSION: Self = Self(1 << 4);
    /// It had a vertex out of range.
    pub const VERTEX: Self = Self(1 << 5);
    /// It had a w that is not positive.
    pub const W: Self = Self(1 << 6);
    /// It had an index past the buffer.
    pub const INDEX: Self = Self(1 << 7);

    /// How many bits the core's port has. The others are a display list's.
    pub const CORE_BITS: usize = 3;

    /// Each fault with its name.
    pub const NAMED: [(&str, Self); 8] = [
        ("unshadowed", Self::UNSHADOWED),
        ("unknown", Self::UNKNOWN),
        ("hazard", Self::HAZARD),
        ("packet", Self::PACKET),
        ("version", Self::VERSION),
        ("vertex", Self::VERTEX),
        ("w", Self::W),
        ("index", Self::INDEX),
    ];

    /// The names of those that are set.
    pub fn names(self) -> impl Iterator<Item = &'static str> {
        let named = Self::NAMED.into_iter();
        named.filter_map(move |(name, fault)| (self.0 & fault.0 != 0).then_some(name))
    }
}

impl BitOr for Faults {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}
