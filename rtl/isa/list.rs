//! The words of a display list. `docs/display-list.md` has the format.

use core::ops::BitOr;

use crate::{DrawCtl, Primitive};

/// Every list starts with this word: the bytes `VDL`, and the version.
pub const VERSION_WORD: u32 = u32::from_le_bytes(*b"VDL\x01");
/// The most commands or primitives in one packet.
pub const MOST_COUNT: u32 = (1 << 24) - 1;
/// The most vertices that the buffer holds.
pub const BUFFER_VERTICES: u32 = 128;

/// A packet's first word: its kind in bits 7:0, and for vertices their format and use.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Header(pub u32);

impl Header {
    /// A count and that many of the core's commands follow.
    pub const COMMANDS: Self = Self(b'C' as u32);
    /// A count of primitives follows, and then their vertices or indices.
    pub const DRAW: Self = Self(b'D' as u32);
    /// A count and that many vertices follow, which replace those in the buffer.
    pub const BUFFER: Self = Self(b'B' as u32);
    /// Two corners of a rectangle follow. A primitive wholly outside it is dropped.
    pub const SCISSOR: Self = Self(b'S' as u32);

    /// The vertices have z.
    pub const Z: Self = Self::naming(DrawCtl::Z);
    /// They have w, which turns perspective on.
    pub const W: Self = Self::naming(DrawCtl::Q);
    /// They have u.
    pub const U: Self = Self::naming(DrawCtl::U);
    /// They have v.
    pub const V: Self = Self::naming(DrawCtl::V);
    /// They have r, g and b.
    pub const DIFFUSE: Self = Self::naming(DrawCtl::DIFFUSE);
    /// They have r2, g2 and b2.
    pub const SPECULAR: Self = Self::naming(DrawCtl::SPECULAR);
    /// They have a.
    pub const ALPHA: Self = Self::naming(DrawCtl::ALPHA);
    /// They have f.
    pub const FOG: Self = Self::naming(DrawCtl::FOG);
    /// Colours are 8.8, two to a word, and not bytes.
    pub const FINE: Self = Self(1 << 16);
    /// w is an integer, and not a float.
    pub const INTEGER_W: Self = Self(1 << 17);
    /// Slopes keep the chip's 16 fraction bits.
    pub const STOCK: Self = Self(1 << 18);
    /// Each vertex is one word: its index in the buffer.
    pub const INDEXED: Self = Self(1 << 19);
    /// Each primitive after the first takes one more vertex, in place of the oldest.
    pub const STRIP: Self = Self(1 << 24);
    /// Likewise, but the first vertex stays.
    pub const FAN: Self = Self(1 << 25);
    /// Drops triangles that turn clockwise on the screen, and those without area.
    pub const CULL_CLOCKWISE: Self = Self(1 << 26);
    /// Drops triangles that turn the other way, and those without area.
    pub const CULL_COUNTERCLOCKWISE: Self = Self(1 << 27);

    /// The lowest of the three bits of the primitive's code.
    pub const PRIMITIVE_BIT: u32 = 20;
    /// The bits that say which attributes vertices have.
    pub const ATTRIBUTES: Self = Self(0xFF00);
    /// The bits that a `BUFFER` may have besides its kind.
    pub const FORMAT: Self = Self(0x3_FF00);
    /// The bits that a `DRAW` may have besides its kind.
    pub const OPTIONS: Self = Self(0xF7F_FF00);

    /// Each kind and flag with its name.
    pub const NAMED: [(&str, Self); 20] = [
        ("commands", Self::COMMANDS),
        ("draw", Self::DRAW),
        ("buffer", Self::BUFFER),
        ("scissor", Self::SCISSOR),
        ("z", Self::Z),
        ("w", Self::W),
        ("u", Self::U),
        ("v", Self::V),
        ("diffuse", Self::DIFFUSE),
        ("specular", Self::SPECULAR),
        ("alpha", Self::ALPHA),
        ("fog", Self::FOG),
        ("fine", Self::FINE),
        ("integer_w", Self::INTEGER_W),
        ("stock", Self::STOCK),
        ("indexed", Self::INDEXED),
        ("strip", Self::STRIP),
        ("fan", Self::FAN),
        ("cull_clockwise", Self::CULL_CLOCKWISE),
        ("cull_counterclockwise", Self::CULL_COUNTERCLOCKWISE),
    ];

    /// The attributes whose parameters `drawctl` iterates.
    pub const fn naming(drawctl: DrawCtl) -> Self {
        Self(drawctl.0 << 4 & Self::ATTRIBUTES.0)
    }

    /// The bits that choose a type of primitive.
    pub const fn of(primitive: Primitive) -> Self {
        Self((primitive as u32) << Self::PRIMITIVE_BIT)
    }

    /// Bits 7:0 alone.
    pub const fn kind(self) -> Self {
        Self(self.0 & 0xFF)
    }

    /// The type that it draws, or `None` for a reserved code.
    pub fn primitive(self) -> Option<Primitive> {
        let code = self.0 >> Self::PRIMITIVE_BIT & 7;
        Primitive::ALL.get(code as usize).copied()
    }

    /// What a `DRAW` writes to DrawCtl.
    pub const fn drawctl(self) -> DrawCtl {
        let exact = DrawCtl::EXACT.0 * !self.has(Self::STOCK) as u32;
        DrawCtl(DrawCtl::SHADOW.0 | (self.0 & Self::ATTRIBUTES.0) >> 4 | exact)
    }

    /// Whether any of these flags is set.
    #[inline]
    pub const fn has(self, flags: Self) -> bool {
        self.0 & flags.0 != 0
    }

    /// The position of a flag's bit.
    pub const fn bit(self) -> usize {
        self.0.trailing_zeros() as usize
    }
}

impl BitOr for Header {
    type Output = Self;

    #[inline]
    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}
