//! Fragments, as they travel on one lane of the fragment port.

/// The width of one lane.
pub const LANE_BITS: usize = 192;

/// Where one field lies in a lane.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct LaneField {
    /// The field's name.
    pub name: &'static str,
    /// Its lowest bit.
    pub offset: usize,
    /// Its number of bits.
    pub width: usize,
}

const fn field(name: &'static str, offset: usize, width: usize) -> LaneField {
    LaneField {
        name,
        offset,
        width,
    }
}

/// The layout of a lane, lowest field first. `launch` counts launches modulo 128.
pub const LANE_FIELDS: [LaneField; 16] = [
    field("x", 0, 16),
    field("y", 16, 16),
    field("u", 32, 32),
    field("v", 64, 32),
    field("r", 96, 8),
    field("g", 104, 8),
    field("b", 112, 8),
    field("a", 120, 8),
    field("r2", 128, 8),
    field("g2", 136, 8),
    field("b2", 144, 8),
    field("f", 152, 8),
    field("z", 160, 16),
    field("coverage", 176, 8),
    field("launch", 184, 7),
    field("valid", 191, 1),
];

/// One pixel of a primitive, with everything that the engine worked out for it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[repr(C)]
pub struct Fragment {
    /// The pixel's column.
    pub x: i16,
    /// The pixel's row.
    pub y: i16,
    /// The texture's column, in 1/65536 texel.
    pub u: i32,
    /// The texture's row, in 1/65536 texel.
    pub v: i32,
    /// Diffuse red.
    pub r: u8,
    /// Diffuse green.
    pub g: u8,
    /// Diffuse blue.
    pub b: u8,
    /// Alpha.
    pub a: u8,
    /// Specular red.
    pub r2: u8,
    /// Specular green.
    pub g2: u8,
    /// Specular blue.
    pub b2: u8,
    /// Fog: 255 is clear air.
    pub f: u8,
    /// Depth.
    pub z: u16,
    /// How much of the pixel is covered: 255 for all but an aaedge.
    pub coverage: u8,
}

impl Fragment {
    /// Reads a lane, lowest word first.
    #[inline]
    pub fn from_lane([low, middle, high]: [u64; 3]) -> Self {
        let [.., r, g, b, a] = middle.to_le_bytes();
        let [r2, g2, b2, f, .., coverage, _] = high.to_le_bytes();
        Self {
            x: low as i16,
            y: (low >> 16) as i16,
            u: (low >> 32) as i32,
            v: middle as i32,
            r,
            g,
            b,
            a,
            r2,
            g2,
            b2,
            f,
            z: (high >> 32) as u16,
            coverage,
        }
    }

    /// The lane's bits, lowest word first, with `launch` and `valid` left zero.
    #[inline]
    pub fn to_lane(self) -> [u64; 3] {
        let join = |low: u32, high: u32| u64::from(low) | u64::from(high) << 32;
        let position = u32::from(self.x as u16) | u32::from(self.y as u16) << 16;
        let diffuse = u32::from_le_bytes([self.r, self.g, self.b, self.a]);
        let specular = u32::from_le_bytes([self.r2, self.g2, self.b2, self.f]);
        let depth_and_coverage = u32::from(self.z) | u32::from(self.coverage) << 16;
        [
            join(position, self.u as u32),
            join(self.v as u32, diffuse),
            join(specular, depth_and_coverage),
        ]
    }
}
