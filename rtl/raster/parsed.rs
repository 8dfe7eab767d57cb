//! What the parser makes of a word, for the stages behind it.

use verite_hdl::*;

use crate::engine::Kind;

/// Where a vertex is kept. The two upper quarters are the buffer in turn. Other vertices take
/// turns from [`RING_START`] up, and the first ones of fans, which must last longer, below that.
pub type Slot = U<9>;
pub const RING_START: usize = 64;
pub const RING_SLOTS: usize = 256 - RING_START;

/// What setup must know of a primitive besides its vertices.
#[apply(bundle)]
pub struct Style {
    pub kind: Kind,
    /// From bit 0: z, w, u, v, diffuse, specular, alpha and fog.
    pub named: U<8>,
    pub is_stock: bool,
}

/// A word that is part of a vertex.
#[apply(bundle)]
pub struct Piece {
    pub bits: U<32>,
    pub slot: Slot,
    /// One bit at most. From bit 0: the position, z, w, u, v, and the four words of fine colours.
    pub field: U<9>,
    pub is_last: bool,
    pub is_fine: bool,
    pub is_integer: bool,
}

/// What a word is to a command: its instruction, unless it is one of these.
#[apply(bundle)]
pub struct Role {
    pub is_header: bool,
    pub is_even: bool,
    pub is_odd: bool,
}

/// What a word does to the primitive that is being gathered.
#[apply(bundle)]
pub struct Step {
    /// It ends a vertex or is an index, and so gives the next corner.
    pub is_corner: bool,
    /// The index is of no vertex.
    pub is_missing: bool,
    pub keeps_hub: bool,
    /// The corner is the primitive's last.
    pub completes: bool,
    /// It ends a command.
    pub is_command: bool,
    /// It starts a new buffer.
    pub is_fence: bool,
    /// It completes a primitive, ends a command or starts a buffer.
    pub has_job: bool,
    /// Bit 0 for the scissor's low corner, and bit 1 for its high one.
    pub scissor: U<2>,
    /// Bit 0 for triangles whose corners come clockwise, and bit 1 for the others.
    pub culls: U<2>,
    pub style: Style,
}
